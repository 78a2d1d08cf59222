"""The twelve tricks (p. 25), and the classes' ways of fighting (pp. 5-15)."""

import pytest

from rules.black_death.combat.tricks import Trick
from rules.black_death.model.gear import Gear
from rules.core.calendar.clock import NewNight, PassTime
from rules.core.fight.actions import EndFight, NextTurn
from rules.core.model import Fight
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, BOB

JUST = (4, 3, 3)  # hits Fighting 10 to 12, by less than 3
WELL = (1, 2, 2)
FAIL, FAIL_2D, PASS = (6, 6, 5), (6, 5), (1, 1, 1)
MISS = (6, 6, 5)


def test_every_weapons_trick_is_one_of_the_twelve(yard):
    book = yard.table().book
    assert len(book[Trick]) == 12
    assert {gear.trick for gear in book[Gear]} == {"", *(trick.id for trick in book[Trick])}


@pytest.mark.parametrize(
    "weapon, save, dice, state",
    [
        ("katzbalger", "Dodge", FAIL, "imposed_on"),
        ("hand_axe", "Dodge", FAIL, "prone"),
        ("club", "Endure", FAIL, "stunned"),
        ("halberd", "STR", FAIL_2D, "prone"),
        ("rapier", "STR", FAIL_2D, "disarmed"),
        ("fists", "Break Chains", FAIL, "grappled"),
    ],
)
def test_a_trick_replaces_damage_and_allows_a_save(yard, weapon, save, dice, state):
    yard.duel(weapon, against=["dagger"])
    yard.attack("Ilse", *JUST, *PASS, move="trick")
    assert yard.states("Ilse") == []
    yard.attack("Ilse", *JUST, *dice, move="trick")
    assert (yard.rolls[1].what, yard.rolls[1].faces) == (f"Ilse, {save}", list(dice))
    assert yard.states("Ilse") == [state] and yard.score("Ilse") == 6


@pytest.mark.parametrize(
    "dice, con, button", [((3, 3, 3), 4, "as well"), (JUST, 6, "instead of wounding")]
)
def test_a_margin_of_three_gives_both(yard, dice, con, button):
    yard.duel("katzbalger")
    yard.attack("Greta", *(face - 1 for face in dice[:2]), dice[2], actor="Ilse")
    assert f"Grapple Greta {button}" in yard.buttons
    yard.attack("Ilse", *dice, *FAIL, move="impose")
    assert (yard.score("Ilse"), yard.states("Ilse")) == (con, ["imposed_on"])


def test_impose_costs_an_attack_and_helps_others_that_round(yard):
    yard.hero("Greta", "katzbalger")
    yard.fight("Bear", dice=[6, 1])
    yard.attack("Bear 1", *JUST, *FAIL, move="impose")
    yard.attack("Bear 1", *MISS)
    assert yard.rolls[0].needed == "13 or less"
    yard.do(NextTurn())
    yard.press("Roll their attacks", dice=MISS)
    assert "Bear 1: miss" in yard.card()
    yard.attack("Bear 1", *MISS)
    assert yard.rolls[0].needed == "12 or less"


def test_the_prone_are_easy_to_hit_until_their_turn(yard):
    yard.hero("Greta", "halberd")
    yard.fight("Wolf", dice=[6, 1])
    yard.attack("Wolf 1", *JUST, *FAIL_2D, move="trip")
    yard.attack("Wolf 1", *MISS)
    assert ("Prone", 1) in yard.rolls[0].because
    yard.do(NextTurn())
    assert yard.states("Wolf 1") == []


@pytest.mark.parametrize("face, ruined", [(2, False), (3, True)])
def test_crush_must_roll_over_the_piece(yard, face, ruined):
    yard.duel("falchion", against=["mail_suit", "buckler"])
    yard.attack("Ilse", 3, 3, 3, face, move="crush")
    assert yard.item("Ilse", "mail_suit").ruined == ruined
    yard.attack("Ilse", 3, 3, 3, 2, move="crush", using="buckler")
    yard.attack("Ilse", *MISS)
    assert yard.rolls[0].terms == ([] if ruined else [("Armor", 2)])


@pytest.mark.parametrize("sword, most", [("rapier", 3), ("zweihander", 2), ("claymore", 1)])
def test_snap_goes_by_weight(yard, sword, most):
    yard.duel("sword_breaker", against=[sword])
    yard.attack("Ilse", *JUST, most + 1, move="snap")
    assert not yard.item("Ilse", sword).ruined
    yard.attack("Ilse", *JUST, most, move="snap")
    assert yard.item("Ilse", sword).ruined


def test_disarm_moves_nothing_over_twice_its_weight(yard):
    yard.duel("rapier", against=["halberd"])
    with pytest.raises(Refusal, match="twice the weight"):
        yard.attack("Ilse", move="disarm")


def test_a_disarmed_foe_spends_a_turn_on_its_weapon(yard):
    yard.hero("Greta", "rapier")
    yard.fight("Villager", dice=[6, 1])
    yard.attack("Villager 1", *JUST, *FAIL_2D, 3, 4, move="disarm")
    assert "7 feet away" in yard.card()
    yard.do(NextTurn())
    yard.press("Roll their attacks")
    assert "Picking up a weapon" in yard.card() and yard.item("Villager 1", "club").slot == "hand"


def test_a_grapple_holds_until_broken_or_the_holder_falls(yard):
    yard.duel("katzbalger", CON=1, theirs={"AGI": 5})
    yard.hero("Odo", by=BOB)
    yard.attack("Ilse", *JUST, *FAIL_2D, move="grapple")
    assert (yard.rolls[1].what, yard.rolls[1].dice) == ("Ilse, Escape", "2D")
    with pytest.raises(Refusal, match="has hold of"):
        yard.attack("Odo", actor="Ilse")
    yard.attack("Greta", 6, 6, 6, 6, actor="Ilse")
    assert yard.rolls[0].dice == "4D"
    yard.press("Break free: Ilse", BOB, [2, 3])
    assert yard.states("Ilse") == []
    yard.attack("Ilse", *JUST, *FAIL_2D, move="grapple")
    yard.attack("Greta", *JUST, actor="Odo")
    assert yard.states("Ilse") == []


def test_unhorse(yard):
    yard.duel("lance", against=["war_horse"])
    with pytest.raises(Refusal, match="isn't mounted"):
        yard.attack("Ilse", move="unhorse")
    yard.attack("", actor="Ilse", move="mount")
    yard.attack("Ilse", *JUST, *FAIL, move="unhorse")
    assert (yard.states("Ilse"), yard.score("Ilse")) == (["prone"], 5)


def test_parry_guards_or_helps_but_not_both(yard):
    yard.duel("rapier", "main_gauche", against=["dagger", "longbow"])
    yard.hold("Greta", "main_gauche", "off_hand")
    yard.attack("Greta", *MISS, actor="Ilse")
    assert yard.rolls[0].terms == [("Parry", 1)]
    yard.attack("Greta", *MISS, actor="Ilse", weapon="longbow")
    assert yard.rolls[0].terms == []
    yard.attack("Ilse", *MISS, move="parry")
    assert yard.rolls[0].needed == "12 or less"
    yard.attack("Greta", *MISS, actor="Ilse", weapon="dagger")
    assert yard.rolls[0].terms == []


def test_surprise_adds_to_initiative(yard):
    yard.hero("Greta", "brandestoc")
    yard.fight("Wolf", dice=[3, 3])
    assert [slot.rank[0] for slot in yard.table().get(Fight, "").order] == [8, 7]


def test_a_sweep_is_one_roll_against_each_ones_armor(yard):
    yard.duel("zweihander", against=["full_plate"])
    yard.fight("Wolf", 2)
    yard.attack("Wolf 1, Ilse, Wolf 2", *JUST, move="sweep")
    assert "2 of 3 hit" in yard.card() and "Ilse is missed" in yard.card()
    with pytest.raises(Refusal):
        yard.press("GM: take 1", ANN)
    yard.press("GM: take 1")
    assert [yard.score("Wolf 1"), yard.score("Wolf 2")] == [4, 4]
    yard.attack("Wolf 1", *JUST, move="sweep")
    yard.press("GM: leap back")
    assert [yard.score("Wolf 1"), yard.score("Wolf 2")] == [4, 4]


def test_a_sap_only_stuns_and_the_stunned_lose_one_turn(yard):
    yard.hero("Greta", "sap")
    yard.fight("Wolf", dice=[6, 1])
    yard.attack("Wolf 1", *WELL, *FAIL)
    assert (yard.score("Wolf 1"), yard.states("Wolf 1")) == (5, ["stunned"])
    yard.do(NextTurn(), dice=[1, 6])
    assert "losing the turn: Wolf 1" in yard.card()
    assert (yard.table().fight.round, yard.table().fight.slot.label) == (2, "Wolf")


def test_hildebrands_shield_stops_every_trick_but_a_grapple(yard):
    yard.duel("club", against=["hildebrands_shield"])
    with pytest.raises(Refusal, match="proof against"):
        yard.attack("Ilse", move="stun")
    yard.attack("Ilse", 1, 1, 1, *FAIL, move="grapple")
    assert yard.states("Ilse") == ["grappled"]


def test_buttons_carry_an_aim_through(yard):
    yard.duel("longbow", class_id="archer")
    yard.attack("Ilse", move="aim")
    yard.press("Keep aiming: Greta", ANN)
    yard.press("Shoot Ilse: Greta", ANN)
    assert yard.rolls[0].dice == "2D" and yard.states("Greta") == []


def test_a_wound_spoils_an_aim(yard):
    yard.duel("longbow", class_id="archer")
    yard.attack("Ilse", move="aim")
    yard.attack("Greta", *JUST, actor="Ilse")
    assert yard.states("Greta") == []


def test_berserk_lasts_six_rounds_and_then_exhausts(yard):
    yard.hero("Greta", "club", class_id="barbarian")
    yard.fight("Bear", dice=[6, 1])
    yard.attack("", 2, 2, move="berserk")  # not over WIL 4
    with pytest.raises(Refusal, match="this round"):
        yard.attack("", move="berserk")
    yard.do(NextTurn())
    yard.do(NextTurn(), dice=[6, 1])
    yard.attack("Bear 1", 2, 3, 4, 4, 4, move="berserk")
    assert yard.score("Bear 1") == 4
    for _ in range(5):
        yard.do(NextTurn())
        yard.do(NextTurn(), dice=[6, 1])
        assert yard.states("Greta") == ["berserk"]
    yard.do(NextTurn())
    assert yard.states("Greta") == ["exhausted"]
    yard.do(EndFight())
    yard.do(PassTime(minutes=30))
    assert yard.states("Greta") == []


def test_level_one_foes_flee_a_berserker_and_may_count_as_defeated(yard):
    yard.hero("Greta", class_id="barbarian")
    yard.fight("Wolf", 2, dice=[6, 1])
    yard.press("Go berserk", ANN, [6, 6, 4, 4, 4, 5])  # courage is CON 5 + WIL 3
    assert [yard.states("Wolf 1"), yard.states("Wolf 2")] == [[], ["fleeing"]]
    yard.do(EndFight())
    yard.press("GM: give ½ AP")
    assert yard["Greta"].half_ap == 1


def test_a_robber_stuns_for_two_rounds_in_place_of_the_extra_point(yard):
    yard.duel("club", class_id="robber")
    yard.attack("Ilse", *WELL, *FAIL, move="sneak, stun")
    assert (yard["Ilse"].conditions[0].rounds, yard.score("Ilse")) == (2, 5)


def test_a_sea_dog_knocks_out_for_minutes(yard):
    yard.duel("club", class_id="sea_dog")
    yard.attack("Ilse", *JUST, *FAIL, 4, move="from behind, stun")
    yard.do(PassTime(minutes=3))
    assert yard.states("Ilse") == ["unconscious"]
    yard.do(PassTime(minutes=1))
    assert yard.states("Ilse") == []


@pytest.mark.parametrize("held", ["dagger", "cloak"])
def test_a_rakehells_knife_or_cloak_is_a_buckler(yard, held):
    yard.duel(against=["rapier", held], theirs={"class_id": "rakehell"})
    yard.hold("Ilse", held, "off_hand")
    yard.attack("Ilse", *MISS)
    assert yard.rolls[0].terms == [("Armor", 1)]


def test_a_picaro_keeps_the_better_roll_once_a_night(yard):
    yard.duel(class_id="picaro")
    yard.attack("Ilse", *JUST, *MISS, using="reroll")
    assert yard.score("Ilse") == 5
    yard.attack("Ilse", *MISS)
    assert "Picaro's reroll" not in yard.buttons
    yard.do(NewNight())
    yard.attack("Ilse", *MISS)
    assert "Picaro's reroll" in yard.buttons


def test_wit_takes_will_but_never_the_last_and_it_returns_hourly(yard):
    yard.duel(wit=6, against=["full_plate"])
    for _ in range(4):
        yard.attack("Ilse", *JUST, weapon="wit")
    will = [yard.score("Ilse", "WIL")]
    for minutes in (59, 1, 90, 30):
        yard.do(PassTime(minutes=minutes))
        will.append(yard.score("Ilse", "WIL"))
    assert will == [1, 1, 2, 3, 4] and yard.states("Ilse") == []
