"""What the cards of a game with no GM say of a price, a blow and a lesson."""

from datetime import timedelta

import pytest

from rules.black_death.combat import tricks
from rules.black_death.model.creature import Creature
from rules.core.model import EVERYONE, Note, Rolled
from rules.core.solo import director, outcomes
from rules.core.solo.actions import Choose
from tests.rules.core.test_bot_as_gm import begun, fight


@pytest.fixture
def run():
    return begun("black-death")


def test_a_sweeps_damage_is_on_its_card(run):
    foe = fight(run).ids("foes")[0]
    table = run.table()
    target = table.get(Creature, foe)
    tricks.offer_to_leap(table, table.party(Creature)[0], [target], [])
    with director.as_gm(table):
        assert director.answer(table)
    front = [e for e in table.events if e.to is EVERYONE and not e.detail]
    assert any(isinstance(e, Note) and f"{target.name} takes 1" in e.text for e in front)


def test_a_gain_after_a_failure_at_the_same_thing_shows_both_rolls(run):
    table = run.table()
    next(one for one in table.party(Creature) if one.owner).half_ap = 100
    run.save(table)
    rolls = [e for e in run.do(Choose(run.saga.step, "advance")).events if isinstance(e, Rolled)]
    failed = {roll.what for roll in rolls if roll.tone == "bad"}
    shown = [roll for roll in rolls if not roll.detail]
    assert shown == [roll for roll in rolls if roll.what in failed]
    assert {roll.tone for roll in shown} == {"good", "bad"}


@pytest.mark.parametrize(
    ("outcome", "warned"),
    [(["edge"], True), (["days:3"], True), (["lose"], False), (["next:sequel"], False)],
)
def test_a_price_counts_the_moon_in_the_days_before_the_next_scene(run, outcome, warned):
    table = run.table()
    saga = table.saga
    saga.agenda, saga.quest.grows = ["days:3", "draw:climax"], table.calendar.day + timedelta(3)
    assert ("new moon" in outcomes.price(table, saga, outcome)) == warned
    saga.agenda.reverse()
    assert ("new moon" in outcomes.price(table, saga, outcome)) == ("days:3" in outcome)


@pytest.mark.parametrize(("doom", "hint"), [(0, "no doom to lift"), (1, "doom −1")])
def test_a_price_says_when_there_is_no_doom_to_lift(run, doom, hint):
    table = run.table()
    table.saga.doom = doom
    assert outcomes.price(table, table.saga, ["doom:-2"]) == hint
