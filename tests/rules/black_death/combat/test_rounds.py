"""Initiative, mobs, the aftermath and the forecast."""

import pytest

from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import is_down
from rules.black_death.model.scores import current_score, full_score
from rules.core.engine import offers
from rules.core.fight.actions import EndFight, MobAttack, NextTurn
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import AddToFight, RemoveFromFight
from rules.core.fight.turns import victor
from rules.core.gm.effects import AddEffect
from rules.core.model import Fight, Rolled
from tests.support.rules_session import BOB, told


def order(yard):
    return [slot.label for slot in yard.table().get(Fight, "").order]


def test_initiative_is_rolled_each_round_and_ties_go_to_agility(yard):
    yard.duel(AGI=3, theirs={"AGI": 5})
    yard.fight("Wolf", 2, dice=[4, 2, 3])
    assert order(yard) == ["Ilse", "Wolf", "Greta"]
    yard.do(NextTurn())
    yard.do(NextTurn())
    yard.do(NextTurn(), dice=[6, 1, 3])
    assert order(yard) == ["Greta", "Wolf", "Ilse"]


def test_an_ambush_is_one_free_round_from_concealment(yard):
    yard.hero("Greta", "dagger", class_id="robber")
    yard.fight("Wolf", ambush="party")
    assert order(yard) == ["Greta"]
    yard.attack("Wolf 1", 3, 3, 4)
    yard.do(NextTurn())
    yard.attack("Wolf 1", 3, 3, 4)
    assert len(order(yard)) == 2 and yard.score("Wolf 1") == 2


def test_a_schweynwal_is_never_surprised(yard):
    yard.hero("Greta")
    yard.fight("Schweynwal", ambush="party")
    assert len(order(yard)) == 2


def weapons(yard):
    return {roll.what.rpartition(", ")[2] for roll in yard.rolls if "→" in roll.what}


def test_brigands_loose_a_volley_and_then_close_in(yard):
    yard.duel()
    yard.fight("Brigands", 4, ambush="foes")
    yard.press("Roll their attacks", dice=[1] + [6] * 12 + [1, 1, 6])
    blows = [roll.what for roll in yard.rolls if "→" in roll.what]
    # They end the first round and begin the second, in one press.
    assert [what.rpartition(", ")[2] for what in blows] == ["Light crossbow"] * 4 + ["Hand axe"] * 4
    assert sorted("Greta" in what for what in blows[:4]) == [0, 0, 1, 1]
    assert all(roll.detail for roll in told(yard.history[-1], Rolled))


def test_a_foe_out_of_arrows_closes_in_and_takes_up_its_shield(yard):
    yard.hero("Greta")
    yard.fight("Skeleton", ambush="foes")
    yard.do(AddEffect("Skeleton 1", "Held at bay"))
    yard.change("Skeleton 1", lambda who: setattr(who.pack[-1], "count", 1))
    yard.press("Roll their attacks", dice=[6, 6, 6, 6, 1])
    assert weapons(yard) == {"Short bow"} and not yard.item("Skeleton 1", "rondache").slot
    yard.do(AddEffect("Skeleton 1", "Held at bay", remove=True))
    yard.do(NextTurn())
    yard.press("Roll their attacks")
    assert weapons(yard) == {"Spear"} and yard.item("Skeleton 1", "rondache").slot


def test_a_dragon_breathes_once_and_then_bites(yard):
    yard.hero("Greta", CON=12)
    yard.fight("Dragon", ambush="foes")
    yard.press("Roll their attacks", dice=[6, 6, 6, 6, 1])
    assert "Dragon fire" in yard.card() and yard.score("Greta") == 10
    yard.do(NextTurn())
    yard.press("Roll their attacks")
    assert "1 attack" in yard.card()


def test_a_mob_reloads_on_one_line_and_has_one_shot_at_the_fleeing(yard):
    yard.hero("Greta", CON=20)
    yard.fight("Brigands", 3, ambush="foes")
    yard.do(AddEffect("Brigand 1, Brigand 2, Brigand 3", "Held at bay"))
    yard.press("Roll their attacks", dice=[6] * 9 + [1, 6])
    assert "Reloading: Brigand 1, Brigand 2, Brigand 3" in yard.card()
    yard.do(AddEffect("Greta", "Fleeing"))
    yard.do(NextTurn(), dice=[1, 6])
    yard.press("Roll their attacks")
    assert "3 attacks" in yard.card() and "The party is in flight" in yard.card()
    assert "End the fight" in yard.buttons
    yard.press("Roll their attacks")
    assert "With nobody in reach: Brigand 1, Brigand 2, Brigand 3" in yard.card()


def test_a_mob_leaves_the_fallen_alone(yard):
    yard.hero("Greta", CON=1)
    yard.fight("Bear", 3, ambush="foes")
    yard.press("Roll their attacks", dice=[3, 3, 3])
    assert "1 attack, 1 hit" in yard.card() and yard.states("Greta") == []


@pytest.mark.parametrize(
    "foe, half_ap", [("Wolf", 1), ("Bear", 2), ("Basilisk", 6), ("Lich", 10), ("Dragon", 14)]
)
def test_everyone_has_the_full_ap_for_each_foe_defeated(yard, foe, half_ap):
    yard.duel()
    yard.fight(foe, 3, ambush="party")
    yard.do(AddToFight("Wolf", side="party"))
    for name in (f"{foe} 1", f"{foe} 2", "Wolf 4" if foe == "Wolf" else "Wolf 1"):
        yard.change(name, lambda who: who.lost.update(CON=99))
    yard.do(EndFight())
    assert f"Defeated: {foe} ×2." in yard.card()
    assert {yard[name].half_ap for name in ("Greta", "Ilse")} == {2 * half_ap}


def test_the_forecast_tells_a_rout_from_a_massacre_and_changes_nothing(yard):
    yard.hero("Greta", "halberd", "full_plate", fighting=10, luck=6)
    before = dict(yard.documents)
    won, lost = (
        yard.do(Forecast(*foes)).events[0].text for foes in (("Villager", 1), ("Dragon", 9))
    )
    assert won.startswith("Victory in 100%") and lost.startswith("Victory in 0%")
    assert yard.documents == before


@pytest.mark.parametrize("seed", range(6))
def test_any_fight_ends_with_every_score_and_offer_in_order(yard, seed):
    yard.seed = seed
    callings = ["Barbarian", "Fool", "Musketeer", "Knight", "Robber", "Archer", "Dragoon"]
    for number in range(3):
        yard.quick(f"Hero {number}", callings[(seed + number) % 7], BOB)
    yard.fight(["Brigands", "Ghūl", "Goblin", "Manticore", "Cambion", "Skeleton"][seed], 3)
    for _ in range(400):
        table = yard.table()
        fight = table.get(Fight, "")
        if victor(table, fight):
            break
        up = table.get(Creature, fight.slot.ids[0])
        foes = [id for id in fight.ids("foes") if not is_down(table, table.get(Creature, id))]
        if up.is_foe:
            yard.do(MobAttack(fight.step))
        else:
            with yard.editing() as table:
                table.game.combat.act(table, *(table.get(Creature, id) for id in (up.id, foes[0])))
            yard.do(NextTurn())
        for offer in offers.waiting(yard.table()):
            if yard.table().find(offers.Offer, offer.id):
                yard.do(offers.Answer(offer.id, yard.seq % len(offer.choices)))
    else:
        pytest.fail("the fight never ended")
    yard.do(EndFight())
    table = yard.table()
    for hero in table.party(Creature):
        assert (
            0 <= current_score(table, hero, "CON") <= full_score(table, hero, "CON")
            and 1 <= hero.luck <= 6
        )
        assert not {"prone", "grappled", "disarmed"} & {c.trait for c in hero.conditions}
    assert not offers.waiting(table, "held wound")


def test_a_slain_foe_that_is_taken_out_still_brings_its_ap(yard):
    yard.duel()
    yard.fight("Bear", 3, ambush="party")
    yard.change("Bear 1", lambda who: who.lost.update(CON=99))
    yard.do(RemoveFromFight("Bear 1, Bear 2"))
    yard.do(EndFight())
    assert yard["Greta"].half_ap == 2
