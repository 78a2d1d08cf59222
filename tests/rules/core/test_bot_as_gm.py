"""What the bot as GM does alike in every game."""

import re
from unittest import mock

import pytest

from benchmarks.player import LEADER, Run
from bot.games.registry import GAMES
from rules.core.absence.away import GoAway
from rules.core.engine import User
from rules.core.engine.dice import Dice
from rules.core.fight.actions import EndTurn, NextTurn, ShowTracker
from rules.core.fight.turns import ready
from rules.core.model import Button, Persona, Rolled, decode_action
from rules.core.model.journal import JournalEntry
from rules.core.model.saga import Quest, Saga
from rules.core.model.sites import Band, Meeting, Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import Explore
from rules.core.sites.card import options
from rules.core.sites.delve import Delve
from rules.core.solo import decks, director, outcomes
from rules.core.solo.actions import Choose, FightItOut, Join, PlayFor, Skip

BOB = User(3, name="bob")


def begun(game):
    run = Run(1, game=GAMES[game])
    run.do(Join(next(iter(run.game.solo.callings))))
    if run.saga.screen == "cause":
        run.do(Choose(run.saga.step, "Money"))
    return run


@pytest.fixture(params=list(GAMES))
def run(request):
    return begun(request.param)


def stage(run, word):
    table = run.table()
    with director.as_gm(table):
        outcomes.carry_out(table, table.saga, word)
    director.direct(table)
    run.save(table)
    return table


def fight(run):
    """Against the quest's own villain, who outlasts a first round."""
    table = run.table()
    table.saga.threat, table.saga.edge = 4, outcomes.AMBUSH_EDGE
    run.save(table)
    return stage(run, "showdown").fight


def buttons(run):
    found = [event for event in run.card() if isinstance(event, Button)]
    assert len(found) <= 5
    return {one.label: decode_action(one.action, run.game.actions) for one in found}


def up(run):
    table = run.table()
    return [one for one in ready(table, table.fight) if one.owner]


@pytest.mark.parametrize("how", ["button", "end turn", "next", "away"])
def test_the_leader_moves_a_fight_on_past_a_quiet_player(run, how):
    run.do(Join(next(iter(run.game.solo.callings)), "Love"), BOB)
    fight(run)
    if any(one.owner == LEADER.id for one in up(run)):
        run.do(EndTurn(run.table().fight.step, passing=True))
    [quiet], step = up(run), run.table().fight.step
    assert quiet.owner == BOB.id
    for user, offered in (LEADER, True), (BOB, False):
        order = [e.action for e in run.do(ShowTracker(), user).events if isinstance(e, Button)]
        assert (PlayFor(step).code() in order) == offered
    assert PlayFor(step) not in buttons(run).values() and "Order" in buttons(run)
    with pytest.raises(Refusal, match="no character"):
        run.do(PlayFor(step), User(4, name="cat"))
    actions = {
        "button": PlayFor(step),
        "end turn": EndTurn(step, passing=True),
        "next": NextTurn(),
        "away": GoAway(quiet.name),
    }
    table = run.do(actions[how])
    if table.fight and table.fight.step == step and how == "next":  # it asks first
        table = run.do(EndTurn(step))
    assert table.fight is None or table.fight.step != step
    assert bool(table.get(Persona, quiet.id).away) == (how == "away")


def test_a_lone_player_sees_the_odds_and_may_fight_it_out(run):
    step = fight(run).step
    offered = buttons(run)
    assert re.search(r" \(\d+%\)$", next(iter(offered)))
    with pytest.raises(Refusal):
        run.do(FightItOut(step), BOB)
    table = run.do(offered["Fight it out"])
    assert re.match(r"Victory over|Beaten by|Stopped: ", run.reply[0].text)
    assert table.fight is None or table.fight.step != step
    assert any(isinstance(event, Rolled) for event in table.events)
    assert not any(isinstance(event, Rolled) for event in run.reply)


def at_the_last(run, deck):
    table = run.table()
    saga = table.saga
    if deck == "finale":
        saga.quest = Quest(plot=saga.evil, region=saga.quest.region)
    saga.agenda = ["lose"]
    decks.draw(table, saga, [deck])
    run.save(table)


def test_a_skipped_climax_is_neither_rolled_nor_punished(run):
    plot = run.saga.quest.plot
    at_the_last(run, "climax")
    table = run.do(Skip(run.saga.step))
    assert not any(isinstance(event, Rolled) for event in run.reply) and table.fight is None
    assert (run.saga.failed, run.saga.doom, run.saga.screen) == ([plot], 0, "town")


def test_a_veiled_finale_waits_and_a_skipped_one_closes_the_journal(run):
    at_the_last(run, "finale")
    run.do(Skip(run.saga.step, "torture"))
    assert (run.saga.screen, run.saga.ending) == ("episode", None)
    table = run.do(Skip(run.saga.step))
    evil = table.book[run.game.solo.plots][run.saga.evil].name
    assert table.get(Saga, "").ending == "untold"
    assert [one.status for one in table.all(JournalEntry) if one.title == evil] == ["failed"]


def test_a_locked_door_leads_with_its_best_odds(run):
    table = stage(run, "site:crypt")
    delve = Delve(table, table.get(Visit, table.group))
    delve.visit.meeting = None
    way, door = next(iter(delve.ways().items()))
    door.state = "locked"
    moves = [o for o in options(delve) if o.action.at == way and o.action.deed in ("go", "break")]
    odds = [int(re.search(r"(\d+)%", one.label)[1]) for one in moves]
    assert odds[0] == max(odds) > 0 and not moves[0].hint
    assert odds[0] == round(100 * max(delve.chance("pick"), delve.chance("break")))


@pytest.mark.parametrize(("face", "rests"), [(6, True), (1, False)])
def test_a_room_shows_the_hurt_and_a_rest_heals_them_for_threat(run, face, rests):
    for word in ("site:crypt", "hurt"):
        stage(run, word)
    table, threat = run.do(Explore()), run.saga.threat
    combat = run.game.combat
    hurt = [one for one in table.party(Persona) if combat.health(table, one) < 1]
    assert hurt and any(f"{hurt[0].name}: " in getattr(e, "text", "") for e in run.reply)
    rest = next(e for e in run.reply if isinstance(e, Button) and e.label.startswith("Rest"))
    with mock.patch.object(Dice, "die", lambda dice, sides=6: min(face, sides)):
        table = run.do(decode_action(rest.action, run.game.actions))
    assert all(combat.health(table, one) == 1 for one in table.party(Persona)) == rests
    assert (run.saga.threat - threat, table.find(Visit).meeting is None) == (rests, rests)


def test_an_ambush_that_is_over_at_once_leaves_no_fight_button(run):
    stage(run, "site:crypt")
    table = run.table()
    table.get(Visit, "").meeting = Meeting(foes=[Band("Skeleton")], wandering=True, ambush="foes")
    run.save(table)

    def routed(table, saga, fight):
        fight.routed = fight.ids("foes")
        return True

    with mock.patch.multiple(director, is_decided=routed, is_won=lambda *_: True):
        table = run.do(Explore())
    labels = [event.label for event in run.reply if isinstance(event, Button)]
    assert table.fight is None and "Fight" not in labels and "Explore on" in labels
