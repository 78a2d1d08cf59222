import pytest

from rules.core.model import Attack, Headline, MakeFoe
from rules.core.refusal import Refusal
from rules.osr.model.stat_blocks import Monster
from tests.support.rules_session import told


@pytest.mark.parametrize(
    "line",
    [
        "HD 4+1, AC 14, damage 2d6, morale 10",
        "ml:10; DMG 2D6; ac=14; hd 4 + 1",
        "4+1 HD, DAC 5, dmg 2d6, ML 10",
        "AC 5 [14], HD 4+1, damage 2d6, ML 10.",
        "hit dice 4d8+1 BFAC 15 damage 2d6 morale 10",
        "4+1, 14, 2d6, 10",
    ],
)
def test_a_line_is_read_however_it_is_written(evening, line):
    evening.do(MakeFoe("Thing", line))
    foe = evening.table().book[Monster].find("Thing")
    assert (foe.line, foe.notes) == ("HD 4+1, AC 14, damage 2d6, morale 10", ())


@pytest.mark.parametrize(
    "line",
    [
        "HD 2",
        "HD 2 AC 12 dmg 1d6 ML 13",
        "HD 2 HD 3 AC 12 dmg 1d6",
        "HD 2 AC 12 dmg 99x1d6",
        "HD 200 AC 12 dmg 1d6",
        "HD 2 AC 12 dmg 1d0",
        "HD 2 AC 12 dmg 1d6, casts Wish",
        "HD 0+1 AC 12 dmg 1d6",
    ],
)
def test_a_bad_line_is_refused(evening, line):
    with pytest.raises(Refusal):
        evening.do(MakeFoe("Thing", line))


@pytest.mark.parametrize(
    ("hd", "bonus", "xp"),
    [("1/2", 0, 10), ("1-1", 0, 10), ("1", 1, 25), ("3**", 3, 205), ("9", 8, 1075)],
)
def test_a_foe_is_kept_and_its_hit_dice_set_its_attack_and_worth(evening, hd, bonus, xp):
    evening.enter("Odo", "Guerrier")
    evening.do(MakeFoe("Thing", f"HD {hd} HP 5 AC 12 dmg 2x1"))
    evening.fight("things")
    card = evening.do(Attack("Odo", "Thing 1"), dice=[10 - bonus, 9 - bonus])
    assert told(card, Headline)[0].text.startswith("1 of 2 HIT")
    assert evening.table().book[Monster].find("Thing").xp == xp


@pytest.mark.parametrize(
    ("spells", "notes"),
    [
        ("casts Sleep/Magic Missile/Web", ()),
        ("casts sleep, magic missile, web", ()),
        ("Spells: sleep, magic missile and web", ()),
        ("Spells: sleep, magic missile, web, wish", ("Spells: sleep, magic missile, web, wish",)),
    ],
)
def test_spells_are_read_from_any_list(evening, spells, notes):
    evening.do(MakeFoe("Witch", f"AC 11, HD 3, Att 1 staff (1d4), ML 7, {spells}"))
    foe = evening.table().book[Monster].find("Witch")
    assert (foe.spells, foe.notes) == (("a_sleep", "a_magic_missile", "a_web"), notes)
