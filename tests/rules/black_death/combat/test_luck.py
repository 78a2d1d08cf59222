"""No wound hangs unanswered, and every question about Luck is true when it is put (p. 33)."""

import pytest

from rules.black_death.model import harm
from rules.black_death.model.creature import Creature
from rules.core.characters.roster import SetOrder
from rules.core.engine import offers
from rules.core.fight.actions import EndFight, EndTurn, MobAttack
from rules.core.model import Attack, Award, Button, Note, decode_action
from rules.core.model.actions import BattleClash, BattleUnit
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, GM

HIT, MISS = (2, 3, 3), (6, 6, 5)
FOES_FIRST, GRETA_FIRST = (1, 6), (6, 1)


def greta(yard, order="", **scores):
    yard.hero("Greta", **{"luck": 6, **scores})
    if order:
        yard.do(SetOrder("Greta", "luck", order))


def live(yard):
    return " ".join(event.text for event in yard.live_card() if isinstance(event, Note))


def buttons(yard):
    return {event.label: event.action for event in yard.live_card() if isinstance(event, Button)}


def press(yard, label, *dice, by=ANN):
    """Press a button of the fight's card, and return whatever that sets off."""
    return yard.play(decode_action(buttons(yard)[label], yard.game.actions), by, dice).then


def foes_act(yard, *dice):
    yard.play(MobAttack(yard.table().fight.step), GM, dice)


def held(yard):
    return offers.waiting(yard.table(), harm.HELD_WOUND)


def damage(yard, amount, *dice):
    yard.play(Award("Damage", whom="Greta", amount=str(amount)), GM, dice)


def test_each_blow_of_a_mob_is_asked_about_with_its_own_stakes(yard):
    greta(yard, "ask", CON=2)
    yard.fight("Wolf", 9, FOES_FIRST)
    foes_act(yard, *HIT)
    assert len(yard.table().fight.acted) == 1
    assert "CON 2 → 1" in live(yard) and "Luck 6 avoids it on 1–5 (83%)" in live(yard)
    with pytest.raises(Refusal, match="waiting for an answer"):
        foes_act(yard)
    yard.play(press(yard, "Spend Luck: Greta", 6), GM, HIT)
    assert len(yard.table().fight.acted) == 2
    assert "CON 1 → 0" in live(yard) and "knock-out" in live(yard)
    assert "Luck 5 avoids it on 1–4 (67%)" in live(yard)
    press(yard, "Take it: Greta")
    assert (yard.score("Greta"), yard.states("Greta"), held(yard)) == (0, [], [])


def test_a_monster_stops_between_its_attacks_and_then_makes_the_rest(yard):
    greta(yard, "ask", CON=30)
    yard.fight("Bear", 1, FOES_FIRST)  # two claws
    foes_act(yard, *HIT)
    assert len(held(yard)) == 1 and "CON 30 → 29" in live(yard)
    yard.play(press(yard, "Take it: Greta"), GM, HIT)
    assert len(held(yard)) == 1 and "CON 29 → 28" in live(yard)
    assert press(yard, "Take it: Greta") is None
    assert yard.score("Greta") == 28 and yard.table().fight.slot.label == "Greta"


def test_a_typed_foes_attack_waits_for_the_answer_too(yard):
    greta(yard, "ask")
    yard.fight("Wolf", 2, FOES_FIRST)
    foes_act(yard, *HIT)
    yard.play(Attack("Greta", "Wolf 2"), GM, HIT)
    assert not yard.rolls and len(held(yard)) == 1


def test_six_trolls_fell_a_party_that_answers_nothing(yard):
    for name in ("Greta", "Ilse", "Odo", "Hans"):
        yard.hero(name, luck=6, CON=4)
    yard.fight("Troll", 6, ambush="foes")
    for _ in range(40):
        if "End the fight" in buttons(yard):
            break
        press(
            yard, next(b for b in ("Roll their attacks", "End turn") if b in buttons(yard)), by=GM
        )
        assert not held(yard)
    assert [yard.score(name) for name in ("Greta", "Ilse", "Odo", "Hans")] == [0] * 4


def test_wounds_are_taken_back_from_the_next_card_at_falling_odds(yard):
    greta(yard)
    yard.fight("Wolf", 2, FOES_FIRST)
    foes_act(yard, *HIT, *HIT)
    assert (yard.score("Greta"), yard["Greta"].luck) == (4, 6)
    assert "on 1–5 (83%): CON 4 → 5" in live(yard)
    press(yard, "Spend Luck", 5)
    assert "on 1–4 (67%): CON 5 → 6" in live(yard)
    press(yard, "Spend Luck", 5)
    assert (yard.score("Greta"), yard["Greta"].luck) == (5, 4)
    assert "Spend Luck" not in buttons(yard) and yard.table().fight.slot.label == "Greta"


@pytest.mark.parametrize("attacks", [True, False])
def test_a_wound_stands_once_its_victims_turn_is_over(yard, attacks):
    greta(yard)
    yard.fight("Wolf", 1, FOES_FIRST)
    foes_act(yard, *HIT)
    if attacks:
        yard.play(Attack("Wolf 1"), ANN, (*MISS, *GRETA_FIRST))
    else:
        yard.play(EndTurn(yard.table().fight.step), ANN, GRETA_FIRST)
    assert yard.table().fight.slot.label == "Greta" and "Spend Luck" not in buttons(yard)


def test_the_last_rounds_wound_is_offered_when_the_fight_ends(yard):
    greta(yard)
    yard.fight("Wolf", 1, FOES_FIRST)
    foes_act(yard, *HIT)
    yard.play(EndFight())
    assert "CON 5 → 6" in yard.card()
    yard.press("Spend Luck: Greta", ANN, [1])
    assert yard.score("Greta") == 6


def test_outside_a_fight_only_the_newest_terms_have_a_button(yard):
    greta(yard)
    damage(yard, 2)
    [first] = [e.action for e in yard.history[-1].events if isinstance(e, Button)]
    damage(yard, 1)
    assert "(83%): CON 3 → 5" in yard.card()
    assert yard.table().is_spent(decode_action(first, yard.game.actions))
    yard.press("Spend Luck: Greta", ANN, [1])
    assert yard.score("Greta") == 5 and "(67%): CON 5 → 6" in yard.card()


def test_an_unanswered_wound_is_settled_before_the_gms_next(yard):
    greta(yard, "ask", CON=3)
    damage(yard, 1)
    assert yard.score("Greta") == 3
    damage(yard, 1)
    assert (yard.score("Greta"), yard["Greta"].luck, len(held(yard))) == (2, 6, 1)
    assert "faces CON 2 → 1" in yard.card()


@pytest.mark.parametrize("order", ["dire", "ask"])
def test_a_battle_leaves_no_wound_hanging(yard, order):
    greta(yard, order, CON=2, fighting=0)
    yard.do(BattleUnit("Us", "Greta"))
    yard.do(BattleUnit("Them", "Pikeman", 40))
    yard.play(BattleClash("Pikemen"), GM, (1, 6, 6, 1, 6))
    if order == "ask":
        yard.play(BattleClash("Pikemen"))
        assert not yard.rolls and "CON 2 → 1" in yard.card()
        yard.press("Spend Luck: Greta", ANN, [6])
    assert (yard.score("Greta"), yard["Greta"].luck, held(yard)) == (1, 5, [])


@pytest.mark.parametrize(("con", "luck_left"), [(1, 5), (6, 6)])
def test_the_bot_spends_an_absent_players_luck_only_on_a_dire_wound(yard, con, luck_left):
    greta(yard, "ask", CON=con)
    yard.fight("Wolf", 1, FOES_FIRST)
    foes_act(yard, *HIT)
    with yard.editing(dice=[1]) as table:
        offers.answer_carefully(table, *offers.waiting(table, harm.HELD_WOUND))
    assert yard["Greta"].luck == luck_left


def test_luck_on_a_later_wound_from_one_foe_says_that_it_is_another(yard):
    greta(yard, "always")
    with yard.editing(dice=[6, 1]) as table:
        for _ in range(2):
            harm.wound(table, table.get(Creature, yard["Greta"].id), {"CON": 1}, "Salt Wight")
    assert "fails against the wound" in yard.card() and "avoids another wound" in yard.card()
    assert yard.score("Greta") == 5
