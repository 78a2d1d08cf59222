import pytest

from rules.core.calendar.clock import PassTime
from rules.core.inventory.belongings import TakeLot
from rules.core.inventory.pack import count_of
from rules.core.model import Attack, Buy, Equip, Sell
from rules.core.model.actions import Drop, Give, Loot, Take
from rules.core.refusal import Refusal
from rules.osr.model import arms
from rules.osr.model.creature import Chest
from rules.osr.model.entries import ware
from tests.support.rules_session import ANN, text

TRIED = ("leather", "chain", "plate", "shield", "quarterstaff", "longbow", "dagger", "mace")


@pytest.mark.parametrize(
    ("calling", "forbidden"),
    [
        ("Courtier", "chain plate shield quarterstaff"),
        ("Forestier", "chain plate"),
        ("Guerrier", ""),
        ("Marin", "plate"),
        ("Ministre", "longbow dagger"),
        ("Occultiste", "leather chain plate shield quarterstaff"),
        ("Paladin", ""),
        ("Vagabond", "chain plate shield quarterstaff"),
    ],
)
def test_gear_limits(evening, book, calling, forbidden):
    hero, table = evening.enter("Odo", calling), evening.table()
    assert [
        id for id in TRIED if arms.why_forbidden(table, hero, ware(book, id))
    ] == forbidden.split()


def test_the_gm_can_wave_forbidden_gear_through(evening):
    evening.enter("Abbot", "Ministre", gear="longsword")
    evening.fight("Goblin")
    assert not evening.do(Attack("Goblin 1", weapon="longsword")).rolled
    with pytest.raises(Refusal):
        evening.press("GM: allow it", ANN)
    evening.press("GM: allow it")
    assert "Longsword" in text(evening.do(Attack("Goblin 1")))


def test_buying_equips_and_selling_unequips(evening):
    evening.enter("Odo", "Guerrier", gear="shield, maul", dex=13)
    assert "AC 15" in text(evening.do(Buy("chain")))
    evening.do(Buy("torches", 2))
    with pytest.raises(Refusal, match="300 gp, and Odo has 38 gp"):
        evening.do(Buy("plate"))
    evening.do(Sell("chain"))
    odo = evening["Odo"]
    assert (odo.purse, odo.armor, count_of(odo.pack, "torch")) == (6800, "", 12)
    assert "AC 12" in text(evening.do(Equip("maul", slot="put away")))


def test_a_players_own_price_needs_the_gm(evening):
    purse = evening.quick("Odo", "Guerrier").purse
    evening.do(Sell("rations", 2, price="900 gp"), ANN)
    assert evening["Odo"].purse == purse
    evening.press("GM: agree")
    assert evening["Odo"].purse == purse + 90_000


def test_loot_moves_about_without_loss(evening):
    evening.enter("Fox", "Vagabond", money="0")
    evening.enter("Odo", "Guerrier", money="0")
    evening.do(Loot("10 gp 1 cp, 3 daggers, idol (50 gp), bullets (20)"))
    evening.do(Take("dagger", 2))
    evening.do(Take("idol"))
    evening.do(Take("2 gp"))
    evening.press("Share out the money")
    evening.do(Give("dagger", "Fox"))
    evening.do(Give("5 sp", "party chest"))
    evening.do(Sell("idol"))
    evening.press("GM: award the XP")
    party, fox, odo = evening.table().ensure(Chest), evening["Fox"], evening["Odo"]
    assert (party.purse, fox.purse, odo.purse, fox.xp) == (5050, 401, 550, (10 + 50) // 2)
    assert [count_of(held, "dagger") for held in (party.pack, fox.pack, odo.pack)] == [1, 1, 1]
    assert count_of(party.pack, "bullet") == 20
    for action in (Take("51 gp"), Drop("dagger", 2), Give("99 gp", "Fox"), Give("dagger", "Odo")):
        with pytest.raises(Refusal):
            evening.do(action)


@pytest.mark.parametrize(("cha", "most"), [(8, 0), (9, 1), (13, 2), (16, 3), (18, 5)])
def test_charisma_limits_hirelings(evening, cha, most):
    evening.enter("Odo", "Guerrier", cha=cha)
    for _ in range(most):
        evening.do(Buy("Torchbearer"))
    with pytest.raises(Refusal, match=f"{most} hireling"):
        evening.do(Buy("Torchbearer"))


def test_hirelings_fight_and_leave_when_unpaid_or_dismissed(evening):
    evening.enter("Odo", "Guerrier", money="3")
    evening.do(Buy("Man-at-arms"))
    assert "3 days passed" in text(evening.do(PassTime(days=9)))
    assert evening["Man-at-arms 1"].standing == "retired"
    evening.edit("Odo", "gold", 5)
    evening.do(Buy("Man-at-arms"))
    evening.fight("Post HD 1 HP 9 AC 14 dmg 1")
    evening.do(Attack("Post 1", "Man-at-arms 2"), dice=[13, 4])
    assert evening["Post 1"].hp == 5
    evening.do(Drop("Man-at-arms 2"))
    assert evening["Man-at-arms 2"].standing == "retired"


def test_coins_may_be_rolled_and_a_bad_sum_is_no_item(evening):
    evening.enter("Odo", "Guerrier", money="0")
    evening.do(Loot("2d6x10 gp, 1d4 sp, 3", whom="Odo"), dice=[3, 4, 2])
    assert (evening["Odo"].purse, evening["Odo"].pack) == (7320, [])
    with pytest.raises(Refusal, match="smallest coin"):
        evening.do(Loot("0.555 gp"))


def test_the_chests_menu_takes_one_sword_but_every_arrow(evening):
    evening.enter("Odo", "Guerrier")
    evening.do(Loot("2 longswords, 12 short arrows"))
    for name in ("Longsword", "Short arrow"):
        evening.do(TakeLot(name))
    assert [item.count for item in evening["Odo"].pack] == [1, 12]


def test_plain_arrows_fit_the_bow(evening):
    evening.enter("Odo", "Guerrier", gear="12 arrows, longbow")
    evening.do(Buy("Arrows", 8))
    evening.do(Buy("bolt"))
    held = evening["Odo"].pack
    assert (count_of(held, "long_arrow"), count_of(held, "light_quarrel")) == (20, 1)


@pytest.mark.parametrize(("gear", "hand"), [("dagger", ""), ("2 daggers", "dagger")])
def test_one_dagger_is_not_in_both_hands(evening, gear, hand):
    evening.enter("Odo", "Guerrier", gear=gear)
    evening.do(Equip("dagger", slot="off hand"))
    assert (evening["Odo"].hand, evening["Odo"].off_hand) == (hand, "dagger")
    assert arms.speed(evening.table(), evening["Odo"]) == 40
