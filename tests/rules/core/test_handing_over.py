"""Turns that the bot plays with no GM: for a quiet player, and by Fight it out."""

import re
from datetime import timedelta

import pytest

from benchmarks.player import LEADER
from bot.games.registry import DEFAULT_GAME, GAMES
from rules.core.engine import Moment
from rules.core.fight import lifecycle
from rules.core.fight.actions import EndTurn, Flee, ShowTracker
from rules.core.fight.turns import still_up
from rules.core.model import Button, Note, Persona, Rolled, decode_action
from rules.core.model.saga import Quest
from rules.core.model.sites import Band, Meeting, Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import Explore
from rules.core.solo import camping, card, fight_card, prospects
from rules.core.solo.actions import BreakOff, Choose, FightItOut, Join, Play, PlayFor
from rules.core.solo.waiting import Awaited
from tests.rules.core.test_bot_as_gm import BOB, begun, buttons, fight, stage, up


@pytest.fixture(params=list(GAMES))
def run(request):
    return begun(request.param)


def edit(run, change):
    table = run.table()
    change(table)
    run.save(table)


def hours_pass(run, hours):
    def age(table):
        since = table.get(Awaited, "").since
        since.update({id: at - timedelta(hours=hours) for id, at in since.items()})

    edit(run, age)


def said(events):
    return " ".join(event.text for event in events if isinstance(event, Note))


def hero(run, user=LEADER):
    return next(one for one in run.table().party(Persona) if one.owner == user.id)


def flight(run):
    return next(one for label, one in buttons(run).items() if label.startswith("Flee ("))


def with_bob(run):
    run.do(Join(next(iter(run.game.solo.callings)), "Love"), BOB)


def vote(run, user=BOB):
    """For the card's first choice. Returns whether that carried."""
    step = run.saga.step
    run.do(next(one for one in buttons(run).values() if isinstance(one, Choose)), user)
    return run.saga.step != step


def test_a_lone_vote_carries_after_a_day_and_until_the_quiet_one_acts(run):
    with_bob(run)
    assert not vote(run)
    assert f"Waiting for {hero(run).name}" in said(run.card())
    hours_pass(run, 23)
    assert not vote(run)
    hours_pass(run, 1)
    assert vote(run)
    assert hero(run).id in run.table().get(Awaited, "").since
    run.do(Play())
    awaited = run.table().find(Awaited)
    assert awaited is None or awaited.since.get(hero(run).id, run.table().now) == run.table().now


def leaders_turn(run):
    with_bob(run)
    fight(run)
    if up(run)[0].owner == BOB.id:
        run.do(EndTurn(run.table().fight.step, passing=True), BOB)
    run.do(Play(), BOB)
    assert [one.owner for one in up(run)] == [LEADER.id]
    return run.table().fight.step


def test_anyone_may_have_a_quiet_leaders_turn_played_after_a_day(run):
    def is_offered():
        order = run.do(ShowTracker(), BOB).events
        return PlayFor(step).code() in [e.action for e in order if isinstance(e, Button)]

    step = leaders_turn(run)
    assert not is_offered()
    with pytest.raises(Refusal, match="a day"):
        run.do(PlayFor(step), BOB)
    hours_pass(run, 24)
    assert is_offered()
    table = run.do(PlayFor(step), BOB)
    assert table.fight is None or table.fight.step != step


def test_in_company_it_plays_only_the_pressers_turns_until_taken_back(run):
    step = leaders_turn(run)
    table = run.do(FightItOut(step), BOB)
    assert (table.fight.step, [*table.fight.handed]) == (step, [hero(run, BOB).id])
    assert not run.do(FightItOut(step, stop=True), BOB).fight.handed
    run.do(FightItOut(step), BOB)
    table = run.do(EndTurn(step, passing=True))
    is_bobs = table.fight and any(one.owner == BOB.id for one in up(run))
    assert not is_bobs or run.reply[0].text.startswith("Stopped: ")


def outnumbered():
    """An OSR party against far more than it can beat, with the first move."""
    run = begun("osr")

    def begin(table):
        table.saga.screen = "fight"
        for one in table.party(Persona):
            one.extra_hp, one.hp = 20, one.hp + 20
        lifecycle.add_foes(table, lifecycle.open_fight(table, "party"), "Wood golem", 12)
        lifecycle.begin(table, table.fight)

    edit(run, begin)
    run.do(Play())
    return run


def test_it_stops_before_the_party_is_lost_and_offers_flight():
    run = outnumbered()
    table = run.do(buttons(run)["Fight it out"])
    assert run.reply[0].text.startswith("Stopped: ") and len(run.reply) <= 6
    assert still_up(table, table.fight.ids("party"))
    assert isinstance(flight(run), Flee | BreakOff)
    assert {"Fight it out", "Fight on"} & set(buttons(run))


def test_with_the_hero_down_the_companions_wait_to_be_told():
    run = outnumbered()

    def drop(table):
        who = table.get(Persona, hero(run).id)
        table.fight.handed[who.id] = prospects.as_it_stands(table, table.fight, who)
        who.hp = 0

    edit(run, drop)
    step = run.do(Play()).fight.step
    assert f"{hero(run).name} is down" in said(run.card())
    assert buttons(run)["Fight on"] == FightItOut(step)
    table = run.do(flight(run))
    assert table.fight is None or table.fight.step != step


def test_a_hero_who_is_losing_their_turns_is_asked_when_a_companion_drops():
    run = outnumbered()

    def drop(table):
        who = table.get(Persona, hero(run).id)
        table.fight.handed[who.id] = prospects.as_it_stands(table, table.fight, who)
        table.fight.done.append(who.id)
        table.party(Persona)[-1].hp = 0

    edit(run, drop)
    step = run.table().fight.step
    assert run.do(Play()).fight.step == step
    assert flight(run) == BreakOff(step)


@pytest.mark.parametrize("choice", ["Break off", "Fight on"])
def test_a_hopeless_fight_asks_before_it_is_left(choice):
    run = outnumbered()

    def drag_on(table):
        table.fight.round = prospects.FRUITLESS_ROUNDS + 1
        for foe in table.each(Persona, table.fight.ids("foes")):
            foe.hp = foe.max_hp

    edit(run, drag_on)
    assert run.do(Play()).fight and "threat +1" in said(run.card())
    threat = run.saga.threat
    table = run.do(buttons(run)[choice])
    leaves = choice == "Break off"
    assert (table.fight is None, run.saga.threat) == (leaves, threat + leaves)
    assert "Break off" not in buttons(run)


def test_a_final_fight_says_so(run):
    fight(run)
    assert fight_card.FINAL not in said(run.card())
    edit(run, lambda table: setattr(table.saga, "quest", Quest(plot=table.saga.evil)))
    assert run.card()[1].text == fight_card.FINAL


@pytest.mark.parametrize("ambush", ["", "foes"])
def test_a_meeting_offers_it_and_a_surprise_needs_no_press(run, ambush):
    stage(run, "site:")
    meeting = Meeting(foes=[Band("Skeleton", 3)], wandering=True, yards=2, ambush=ambush)
    edit(run, lambda table: setattr(table.get(Visit, table.group), "meeting", meeting))
    table = run.do(Explore())
    offered = {one.label: one.action for one in run.reply if isinstance(one, Button)}
    if not ambush:
        step = table.get(Visit, table.group).step
        assert offered["Fight it out"] == FightItOut(step).code()
        table = run.do(FightItOut(step))
        assert run.reply[0].text.startswith(("Victory over", "Stopped: "))
    else:
        assert "Fight" not in offered
    assert any("Skeleton ×3" in getattr(event, "text", "") for event in table.events)
    assert table.fight or table.get(Visit, table.group).meeting is None


def test_potions_are_kept_until_the_next_fight():
    run = begun("microlite")
    table = run.table()
    who = table.get(Persona, hero(run).id)
    table.game.solo.outcomes["potion"].apply(table, table.saga, [])
    who.wounds = 99
    table.saga.screen = "site"
    table.game.solo.tidy(table)
    before = table.game.combat.health(table, who)
    assert 0 < before < 0.4
    lifecycle.open_fight(table)
    table.fire(Moment.FIGHT)
    assert table.game.combat.health(table, who) > before


def test_a_summary_names_wounds_from_before_the_press():
    run = outnumbered()

    def all_but_won(table):
        table.get(Persona, hero(run).id).hp -= 1
        for foe in table.each(Persona, table.fight.ids("foes")):
            foe.hp = 0
        foe.hp, table.fight.done = 1, [foe.id]

    edit(run, all_but_won)
    run.do(FightItOut(run.table().fight.step))
    assert run.reply[0].text.startswith("Victory")
    assert run.reply[2].text.startswith(f"{hero(run).name}: ")


def test_a_hero_who_is_up_again_is_stopped_for_only_on_their_own_turn():
    run = outnumbered()
    table = run.table()
    who, fought = table.get(Persona, hero(run).id), table.fight
    who.hp = 0
    fought.handed[who.id] = prospects.as_it_stands(table, fought, who)
    who.hp = 5
    fought.done.append(who.id)
    assert not prospects.why_halted(table, fought)
    assert prospects.why_stop(table, fought, who)


def test_a_dead_player_is_told_so_sees_the_same_card_and_can_join_the_fight():
    run = outnumbered()
    with_bob(run)
    name = hero(run, BOB).name
    edit(run, lambda table: run.game.solo.kill(table, table.get(Persona, hero(run, BOB).id), ""))
    edit(run, lambda table: setattr(table.get(Persona, hero(run).id), "hp", 1))
    run.do(Play())
    with pytest.raises(Refusal, match=f"{name} is dead"):
        run.do(FightItOut(run.table().fight.step), BOB)
    card.draw(table := run.table(BOB), table.saga)
    assert any(one.label.startswith("Flee (") for one in table.events if isinstance(one, Button))
    run.do(Play(), BOB)
    join = next(one for one in run.reply if isinstance(one, Button))
    table = run.do(decode_action(join.action, run.game.actions), BOB)
    assert hero(run, BOB).id in table.fight.ids("party")


@pytest.mark.parametrize(
    ("yards", "labels"),
    [(0, ["Fight on", r"Flee \((under )?\d%\)"]), (500, [r"Flee \(100%\)", "Fight on"])],
)
def test_flight_shows_its_odds_and_is_not_first_when_forlorn(yards, labels):
    run = begun(DEFAULT_GAME.id)
    fight(run)

    def drop(table):
        who = table.get(Persona, hero(run).id)
        table.fight.handed[who.id] = prospects.as_it_stands(table, table.fight, who)
        table.fight.distance = yards
        table.fight.done.append(who.id)
        table.party(Persona)[-1].standing = "dead"
        for one in table.party(Persona):
            one.skills["flee"] = 0
            one.abilities.update(dict.fromkeys(one.abilities, 1))

    edit(run, drop)
    assert all(map(re.fullmatch, labels, list(buttons(run))[:2]))


def test_in_company_a_fight_that_is_fought_out_is_summed_up():
    run = begun("osr")
    with_bob(run)

    def begin(table):
        table.saga.screen = "fight"
        lifecycle.add_foes(table, lifecycle.open_fight(table, "party"), "Goblin", 1)
        lifecycle.begin(table, table.fight)
        table.get(Persona, table.fight.ids("foes")[0]).hp = 1
        for one in table.party(Persona):
            if one.owner == BOB.id:
                table.fight.handed[one.id] = prospects.as_it_stands(table, table.fight, one)

    edit(run, begin)
    table = run.do(FightItOut(run.table().fight.step))
    assert run.reply[0].text.startswith("Victory over") and "I played 1 round." in said(run.reply)
    assert any(isinstance(event, Rolled) for event in table.events)
    assert not any(isinstance(event, Rolled) for event in run.reply)


@pytest.mark.parametrize(
    ("threat", "moon_in", "offer"), [(4, 9, "4 → 5"), (3, 1, "3 → 5"), (4, 1, "")]
)
def test_a_rest_says_where_it_leaves_the_threat(threat, moon_in, offer):
    run = begun("osr")
    stage(run, "site:crypt")
    table = run.table()
    table.get(Visit, table.group).meeting = None
    table.saga.threat, table.saga.quest.grows = threat, table.calendar.day + timedelta(moon_in)
    table.party(Persona)[0].hp -= 1
    camping.tell_hurts(table)
    labels = [event.label for event in table.events if isinstance(event, Button)]
    assert labels == [f"Rest and heal (threat {offer} of 6)"] * bool(offer)
