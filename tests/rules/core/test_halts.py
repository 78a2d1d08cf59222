"""Whom a fight with no GM stops for, and whom it doesn't wait for."""

from benchmarks.player import LEADER
from rules.black_death.model import harm
from rules.core.engine import offers
from rules.core.fight import lifecycle
from rules.core.fight.actions import EndTurn
from rules.core.fight.turns import question_waiting
from rules.core.model import EVERYONE, Headline, Note, Persona
from rules.core.solo import director, prospects
from rules.core.solo.actions import BreakOff, FightItOut, Play
from rules.core.solo.waiting import PATIENCE, Awaited
from tests.rules.core.test_bot_as_gm import BOB, begun, buttons, fight, up
from tests.rules.core.test_handing_over import edit, flight, hero, outnumbered, with_bob


def drop_hero(run):
    edit(run, lambda table: setattr(table.get(Persona, hero(run).id), "hp", 0))


def bob_goes_quiet(run):
    def age(table):
        table.ensure(Awaited).since = {hero(run, BOB).id: table.now - PATIENCE}

    edit(run, age)


def test_a_hero_who_falls_is_asked_though_they_never_handed_over():
    run = outnumbered()
    drop_hero(run)
    step = run.table().fight.step
    assert run.do(Play()).fight.step == step
    assert flight(run) == BreakOff(step)
    table = run.do(buttons(run)["Fight on"])
    assert table.fight.step != step and prospects.why_halted(table, table.fight)


def test_a_quiet_player_is_played_for_until_they_act():
    run = outnumbered()
    with_bob(run)
    edit(run, lambda table: setattr(table.get(Persona, hero(run, BOB).id), "hp", 200))
    bob_goes_quiet(run)
    first = run.do(Play()).fight.round
    for _ in range(2):
        assert [one.owner for one in up(run)] == [LEADER.id]
        table = run.do(EndTurn(run.table().fight.step, passing=True))
    assert table.fight.round > first and prospects.is_quiet(table.fight, hero(run, BOB))
    assert not run.do(Play(), BOB).fight.handed
    assert not run.do(Play()).fight.handed


def test_taking_over_and_giving_back_are_each_told_once():
    def told(user):
        notes = [e for e in run.do(Play(), user).events if isinstance(e, Note)]
        return [e.to for e in notes if "others waiting" in e.text or "no longer played" in e.text]

    run = outnumbered()
    with_bob(run)
    bob_goes_quiet(run)
    assert [told(one) for one in (LEADER, LEADER, BOB, BOB)] == [[EVERYONE], [], [BOB.id], []]


def test_a_quiet_player_on_their_feet_does_not_keep_the_fallen_from_being_asked():
    run = outnumbered()
    with_bob(run)
    bob_goes_quiet(run)
    drop_hero(run)
    step = run.table().fight.step
    assert run.do(Play()).fight.step == step
    assert buttons(run)["Fight on"] == FightItOut(step)


def test_a_quiet_players_question_is_answered_for_them():
    run = begun("black-death")
    with_bob(run)
    fight(run)

    def wound(table):
        bob = table.get(Persona, hero(run, BOB).id)
        bob.luck, bob.orders["luck"] = 6, "ask"
        harm.wound(table, bob, {"CON": 1}, "a bite")

    edit(run, wound)
    asked = question_waiting(run.do(Play()))
    assert asked.about == hero(run, BOB).id
    bob_goes_quiet(run)
    assert asked not in offers.waiting(run.do(Play()))


def test_a_fight_that_ends_on_its_first_card_is_told_in_order():
    run = begun("osr")
    table = run.table()
    table.saga.screen = "fight"
    with director.as_gm(table):
        (foe,) = lifecycle.add_foes(table, lifecycle.open_fight(table, "foes"), "Goblin", 1)
        lifecycle.begin(table, table.fight)
    foe.hp = 0
    director.direct(table)
    titles = [one.text.split()[0] for one in table.events if isinstance(one, Headline)]
    assert titles[:2] == ["Ambush:", "Victory"]
