"""Where one rule meets another: held wounds, the margin, Luck on saves, flight and the saddle."""

import pytest

from rules.black_death.combat.trick_buttons import AddCondition
from rules.core.characters.roster import SetOrder
from rules.core.fight.actions import EndFight, NextTurn
from rules.core.gm.effects import AddEffect
from rules.core.model import Attack, Buy, Menu
from rules.core.model.actions import BattleClash, BattleUnit, EndBattle
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, text, told

HIT, FAIL = [1, 1, 1], [6, 6, 6]
GRETA_FIRST, FOES_FIRST = [6, 1], [1, 6]


def conditions_offered(yard, to=ANN):
    return [c.value for menu in told(yard.history[-1], Menu, to) for c in menu.choices]


def order(yard, name, value):
    yard.change("Greta", lambda who: who.orders.update({name: value}))


def test_a_margin_of_three_offers_the_gm_one_condition_with_its_save(yard):
    yard.hero("Greta", "katzbalger")  # STR 4 + Fighting 6 + weapon 2
    yard.fight("Ogre", dice=GRETA_FIRST)
    yard.attack("Ogre 1", 3, 3, 3)  # +1 Armor: margin 2
    assert not conditions_offered(yard)
    seq = yard.attack("Ogre 1", 3, 3, 2).seq
    assert conditions_offered(yard) == ["trip", "stun", "impose", "grapple"]
    trip = AddCondition(seq, yard["Greta"].id, yard["Ogre 1"].id, "trip")
    yard.do(trip, dice=[4, 4])  # STR 7
    assert yard.states("Ogre 1") == ["prone"]
    with pytest.raises(Refusal, match="has had its condition"):
        yard.do(trip)


def test_no_trick_touches_what_the_weapon_cannot_harm(yard):
    yard.hero("Greta", "halberd")
    yard.fight("Poltergeist")
    yard.attack("Poltergeist 1", *HIT)
    assert "unharmed" in yard.card()
    assert not conditions_offered(yard) and "Trip as well" not in yard.buttons


def test_a_foe_stunned_on_its_own_turn_does_not_attack(yard):
    yard.hero("Greta")
    yard.fight("Wolf", 2, FOES_FIRST)
    yard.do(AddEffect("Wolf 1", "Stunned"))
    yard.press("Roll their attacks")
    assert "Wolf ×2: miss" in yard.card() and "Unable to act: Wolf 1" in yard.card()


def test_a_holder_slain_while_the_wound_waits_holds_nobody(yard):
    yard.hero("Greta", luck=6)
    yard.fight("Ghoul", 2)
    yard.do(SetOrder("Greta", "luck", "ask"))
    yard.attack("Greta", *HIT, actor="Ghūl 1")
    yard.change("Ghūl 1", lambda who: who.lost.update(CON=5))
    yard.press("Take it: Greta", ANN, FAIL)
    assert (yard.score("Greta"), yard.states("Greta")) == (5, [])


def test_a_wound_settled_by_the_fights_end_can_be_tended(yard):
    yard.hero("Greta", luck=6, CON=2, healing=3)
    yard.do(SetOrder("Greta", "luck", "ask"))
    yard.fight("Wolf")
    yard.attack("Greta", *HIT, actor="Wolf 1")
    yard.do(EndFight(), dice=[6])
    assert yard.score("Greta") == 1
    assert "Greta: tend own wounds" in yard.buttons and "Attack" not in yard.buttons


def test_fire_draws_no_blood(yard):
    yard.hero("Greta", luck=6, CON=3)
    yard.do(SetOrder("Greta", "luck", "ask"))
    yard.fight("Dragon")
    yard.attack("Greta", *FAIL, actor="Dragon 1", move="Dragon fire")
    assert "CON 3 → 1" in (asked := repr(yard.live_card())) and "disease" not in asked
    yard.press("Take it: Greta", ANN)
    assert "bled" not in yard["Greta"].uses


@pytest.mark.parametrize(
    ("standing", "will", "luck", "stone"),
    [("dire", 2, 5, False), ("never", 2, 6, True), ("always", 6, 5, False)],
)
def test_a_standing_order_spends_luck_against_stone(yard, standing, will, luck, stone):
    yard.hero("Greta", luck=6, WIL=will)  # Luck 6 stands in for the lower of INT 4 and WIL
    order(yard, "luck", "never")
    order(yard, "luck_on_saves", standing)
    yard.fight("Cockatrice")
    yard.attack("Greta", *HIT, 3, 3, 4, actor="Cockatrice 1")
    assert (yard["Greta"].luck, "stone" in yard.states("Greta")) == (luck, stone)
    yard.do(EndFight())
    assert ("Greta: Turned to stone. /gm effect" in yard.card()) == stone


@pytest.mark.parametrize(("standing", "luck", "left"), [("dire", 6, 6), ("always", 6, 5)])
def test_only_always_spends_luck_on_a_lesser_save(yard, standing, luck, left):
    yard.hero("Greta", luck=luck)
    order(yard, "luck_on_saves", standing)
    yard.fight("Ghost", dice=[1, 1])
    assert yard["Greta"].luck == left


def test_luck_is_kept_where_it_would_not_better_a_save(yard):
    yard.hero("Greta", luck=4)
    order(yard, "luck_on_saves", "always")
    yard.fight("Ghost", dice=[1, 1])
    assert yard["Greta"].luck == 4


def test_a_gaze_and_a_sight_come_before_the_first_blow(yard):
    yard.hero("Greta")
    yard.fight("Basilisk", dice=GRETA_FIRST)
    assert yard.states("Greta") == ["eyes_shut"] and "Look at Basilisk 1" in yard.moves()
    yard.attack("Basilisk 1", *FAIL, 6)
    assert yard.rolls[0].dice == "4D" and "On 4D: Eyes shut." in yard.card(ANN)
    yard.do(EndFight())
    assert yard.states("Greta") == []
    yard.fight("Revenant", dice=[6, 6, *GRETA_FIRST])
    assert yard.states("Greta") == ["fleeing"]


def test_an_ambushed_gazer_has_no_gaze_in_the_free_round(yard):
    yard.hero("Greta")
    yard.fight("Basilisk", ambush="party")
    assert yard.states("Greta") == []
    yard.do(NextTurn(), dice=GRETA_FIRST)
    assert yard.states("Greta") == ["eyes_shut"]


def test_nobody_sneaks_up_on_what_cannot_be_surprised(yard):
    yard.hero("Greta", "katzbalger", class_id="robber")
    yard.fight("Schweynwal", ambush="party")
    yard.attack("Schweynwal 1", *HIT)
    assert yard.score("Schweynwal 1") == 8


def test_poison_works_on_in_the_unconscious(yard):
    yard.duel()
    yard.fight("Wolf", ambush="party", by_sides=True)
    for state in ("Unconscious", "Poisoned"):
        yard.do(AddEffect("Ilse", state))
    yard.do(NextTurn())
    assert yard.score("Ilse") == 5


def test_cavalry_on_either_side_begins_in_the_saddle(yard):
    yard.hero("Greta", "war_horse")
    yard.change("Greta", lambda who: setattr(who, "purse", 10_000))
    yard.do(Buy("Reiter", actor="Greta"))
    yard.fight("Lancer", dice=[6, 1, 1])
    assert yard.states("Reiter 1") == yard.states("Lancer 1") == ["mounted"]
    yard.do(yard.moves()["Mount"], ANN)
    assert yard.states("Greta") == ["mounted"]


def test_a_minotaur_charges_in_the_first_round_only(yard):
    yard.hero("Greta", CON=20)
    yard.fight("Minotaur", dice=FOES_FIRST)
    yard.press("Roll their attacks", dice=FAIL)
    assert yard.rolls[0].needed == "14 or less"
    yard.do(NextTurn(), dice=FOES_FIRST)
    yard.press("Roll their attacks", dice=FAIL)
    assert yard.rolls[0].needed == "13 or less"


def test_an_empty_gun_has_its_button_when_the_turn_comes(yard):
    yard.hero("Greta", "musket")
    yard.fight("Ogre", ambush="party")
    assert "Reload" not in yard.moves()
    yard.attack("Ogre 1", *FAIL)
    yard.do(NextTurn(), dice=GRETA_FIRST)
    yard.press("Reload", ANN)
    assert yard.item("Greta", "musket").reload == 1


def test_the_weapon_named_is_the_one_picked_up(yard):
    yard.hero("Greta", "dagger", "spear")
    yard.fight("Ogre")
    for weapon in ("dagger", "spear"):
        yard.attack("Ogre 1", *FAIL, weapon=weapon, move="throw")
    yard.do(Attack("", "Greta", "spear", "recover"))
    assert [c.name for c in yard["Greta"].conditions] == ["Dagger on the ground"]


def test_the_gm_finds_the_foes_numbers_under_order(yard):
    yard.hero("Greta", "katzbalger")
    yard.fight("Harpy", 2, FOES_FIRST)
    yard.attack("Harpy 2", *HIT)
    assert "the foes" not in text(yard.press("Order", ANN), ANN)
    yard.history.append(yard.press("Order"))
    yard.history.append(yard.press("GM: the foes"))
    assert "Harpy 2: CON 3/5" in yard.card() and "Shriek" in yard.buttons
    assert yard.card(ANN) == ""


def test_a_hero_answers_a_held_wound_before_the_next_clash_or_the_battles_end(yard):
    yard.hero("Greta", luck=6, CON=2)
    yard.do(SetOrder("Greta", "luck", "ask"))
    yard.do(BattleUnit("Sweden", "Greta"))
    yard.do(BattleUnit("Empire", "Pikeman", 20))
    yard.do(BattleClash("Greta"), dice=[6, 1, 1, 6])
    yard.do(BattleClash("Greta"))
    assert "a wound to answer first" in yard.card() and not yard.rolls
    yard.do(EndBattle(), dice=[6])
    assert (yard.score("Greta"), yard["Greta"].luck) == (1, 5)
