"""Luck against wounds, knock-outs and death (pp. 30, 33)."""

import pytest

from rules.black_death.model import harm
from rules.black_death.model.creature import Creature
from rules.core.calendar.clock import NewNight, PassTime
from rules.core.characters.roster import SetOrder
from rules.core.engine import offers
from rules.core.fight.actions import EndFight, NextTurn
from rules.core.gm.effects import AddEffect
from rules.core.model import Use
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, BOB

JUST, FAIL = (4, 3, 3), (6, 6, 5)


def waiting(yard):
    topics = [offer.topic for offer in offers.waiting(yard.table())]
    return [topic for topic in topics if topic in (harm.HELD_WOUND, harm.TAKEN_WOUND, harm.DEATH)]


@pytest.mark.parametrize("face, con", [(5, 6), (6, 4)])
def test_an_ordinary_wound_lands_and_luck_must_be_rolled_under(yard, face, con):
    yard.duel("katzbalger", theirs={"luck": 6})
    yard.attack("Ilse", *JUST)
    assert yard.score("Ilse") == 4 and "1–5 (83%)" in yard.card()
    with pytest.raises(Refusal, match="Ilse's player"):
        yard.press("Spend Luck: Ilse", ANN)
    yard.press("Spend Luck: Ilse", BOB, [face])
    assert (yard.score("Ilse"), yard["Ilse"].luck) == (con, 5)
    with pytest.raises(Refusal, match="answered already"):
        yard.press("Spend Luck: Ilse", BOB)


def test_luck_lifts_what_came_with_the_wound(yard):
    yard.duel("katzbalger", theirs={"luck": 6})
    yard.attack("Ilse", 1, 2, 2, *FAIL, move="impose")
    assert yard.states("Ilse") == ["imposed_on"]
    yard.press("Spend Luck: Ilse", BOB, [1])
    assert (yard.states("Ilse"), yard.score("Ilse")) == ([], 6)


@pytest.mark.parametrize(
    "button, dice, con, luck",
    [("Take it", [], 1, 4), ("Spend Luck", [4], 1, 3), ("Spend Luck", [3], 3, 3)],
)
def test_a_wound_is_held_for_whoever_asked(yard, button, dice, con, luck):
    yard.duel("katzbalger", theirs={"luck": 4, "CON": 3})
    yard.do(SetOrder("Ilse", "luck", "ask"))
    yard.attack("Ilse", *JUST)
    assert yard.score("Ilse") == 3 and "1–3 (50%)" in yard.card()
    yard.attack("Greta", actor="Ilse", by=BOB)
    assert "a wound to answer first" in yard.card() and not yard.rolls
    yard.press(f"{button}: Ilse", BOB, dice)
    assert (yard.score("Ilse"), yard["Ilse"].luck) == (con, luck)
    assert ("(bleeding wound)" in yard.card()) == (con == 1)


@pytest.mark.parametrize("order", ["dire", "ask"])
@pytest.mark.parametrize(
    "kit, trick, state", [((), "grapple", "grappled"), (["club"], "stun", "stunned")]
)
@pytest.mark.parametrize("face", [1, 6])
def test_a_grip_or_a_stun_is_cancelled_with_its_wound(yard, order, kit, trick, state, face):
    yard.duel(*kit, theirs={"luck": 6})
    yard.do(SetOrder("Ilse", "luck", order))
    yard.attack("Ilse", 1, 2, 2, face, *FAIL, move=trick)
    if order == "ask":
        assert (yard.states("Ilse"), yard.score("Ilse")) == ([], 6) and trick in yard.card()
        yard.press("Spend Luck: Ilse", BOB, [face, *FAIL])
    assert (yard.states("Ilse"), yard.score("Ilse")) == (([], 6) if face == 1 else ([state], 5))
    assert yard["Ilse"].luck == 5


@pytest.mark.parametrize(
    "order, con, after, luck",
    [("never", 3, 1, 6), ("dire", 3, 3, 5), ("always", 6, 6, 5)],
)
def test_standing_orders_ask_nobody(yard, order, con, after, luck):
    yard.duel("katzbalger", theirs={"luck": 6, "CON": con})
    yard.do(SetOrder("Ilse", "luck", order), BOB)
    yard.attack("Ilse", *JUST, 2)
    assert (yard.score("Ilse"), yard["Ilse"].luck, waiting(yard)) == (after, luck, [])


def test_luck_of_one_is_not_offered_and_returns_with_the_night(yard):
    yard.duel("lucky_rabbits_foot", theirs={"luck": 1})
    yard.attack("Ilse", *JUST)
    assert waiting(yard) == []
    yard.do(NewNight())
    assert [yard["Greta"].luck, yard["Ilse"].luck] == [7, 6]


def test_an_ordinary_offer_lapses_when_its_victim_attacks(yard):
    yard.duel(theirs={"luck": 6})
    yard.attack("Ilse", *JUST)
    yard.attack("Greta", *FAIL, actor="Ilse")
    assert waiting(yard) == []


@pytest.mark.parametrize("moving_on", [EndFight(), NewNight()])
def test_luck_is_tried_for_a_wound_left_unanswered(yard, moving_on):
    yard.hero("Greta", CON=2, luck=6)
    yard.do(SetOrder("Greta", "luck", "ask"))
    yard.fight("Wolf", dice=[1, 6])
    yard.press("Roll their attacks", dice=[2, 3, 3])
    yard.do(moving_on, dice=[6])
    assert (yard.score("Greta"), waiting(yard)) == (1, [])
    assert ("(bleeding wound)" in yard.card()) == isinstance(moving_on, EndFight)


def test_a_held_wound_is_answered_before_a_potion_is_drunk(yard):
    yard.duel("katzbalger", against=["antidote"], theirs={"luck": 4, "CON": 3})
    yard.do(SetOrder("Ilse", "luck", "ask"))
    yard.attack("Ilse", *JUST)
    yard.do(Use("antidote"), BOB)
    assert "a wound to answer first" in yard.card() and yard.item("Ilse", "antidote")


def test_zero_knocks_out_and_the_gm_confirms_the_next_blow(yard):
    yard.duel("halberd", against=["dagger"], theirs={"CON": 2})
    yard.attack("Ilse", *JUST)
    assert yard.score("Ilse") == 0 and "knocked out" in yard.card()
    with pytest.raises(Refusal, match="is down"):
        yard.attack("Greta", actor="Ilse")
    yard.attack("Ilse")
    assert not yard.rolls and yard["Ilse"].standing == "active"
    with pytest.raises(Refusal, match="the GM"):
        yard.press("GM: spare Ilse", BOB)
    yard.press("GM: spare Ilse")
    assert yard.states("Ilse") == []
    yard.attack("Ilse")
    yard.press("GM: Ilse dies")
    assert (yard["Ilse"].standing, yard["Ilse"].pack) == ("dead", [])
    assert "Quick character" in yard.buttons
    with pytest.raises(Refusal, match="is dead"):
        yard.attack("Ilse")


def test_curtana_never_kills(yard):
    yard.duel("curtana", theirs={"CON": 1})
    yard.attack("Ilse", *JUST)
    yard.attack("Ilse")
    assert yard.states("Ilse") == [] and "never kills" in yard.card()


def test_a_dragon_fang_poisons(yard):
    yard.duel("dragon_fang")
    yard.attack("Ilse", *JUST, *FAIL, 3)
    assert yard.score("Ilse") == 2


def test_a_sleeper_is_hit_without_a_roll_and_wakes(yard):
    yard.duel()
    yard.do(AddEffect("Ilse", "Asleep"))
    yard.attack("Ilse")
    assert (yard.score("Ilse"), yard.states("Ilse"), yard.rolls) == (5, [], [])


def test_poison_is_fatal_on_the_round_after_zero(yard):
    yard.duel(CON=1, luck=6)
    yard.do(AddEffect("Greta", "Poisoned"))
    yard.fight("Wolf", dice=[6, 3, 1])
    assert (yard.score("Greta"), waiting(yard)) == (0, [])
    yard.do(NextTurn())
    yard.do(NextTurn())
    assert waiting(yard) == ["death"]


def test_time_does_not_outlast_poison_or_kill_unasked(yard):
    yard.hero("Greta")
    yard.do(AddEffect("Greta", "Poisoned"))
    yard.do(PassTime(hours=1))
    assert waiting(yard) == ["death"] and yard.table().party(Creature)
