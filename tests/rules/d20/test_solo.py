import re

import pytest

from benchmarks.player import Run
from rules.core.engine import offers
from rules.core.model import CHARACTER, FOE, Persona, Rolled
from rules.core.model.saga import Quest, Saga
from rules.core.solo.actions import Choose, Join
from rules.core.solo.choices import choices
from rules.core.solo.decks import new_name
from rules.core.solo.director import as_gm, direct
from rules.core.solo.words import plot_of
from rules.d20.solo.descent import Descent, funds, pay
from rules.microlite.game import MICROLITE
from rules.microlite.model.creature import Creature as Hero
from rules.microlite.model.items import Chest, Item
from rules.osr.combat.attack import likely_weapon
from rules.osr.game import OSR
from rules.osr.magic.effects import may_sleep
from rules.osr.model.creature import Creature
from rules.osr.model.creature import Item as OsrItem
from rules.osr.model.entries import GP
from rules.osr.monsters.spawning import spawn_named
from rules.osr.solo.characters import toughen

FIGHTERS = {MICROLITE: "barbarian", OSR: "guerrier"}
both = pytest.mark.parametrize("game", FIGHTERS, ids=lambda game: game.id)


def begun(game):
    run = Run(1, game=game)
    run.do(Join(FIGHTERS[game]))
    return run


def go_on(run, table, **state):
    """Set the story's state, and let the bot play on from there."""
    saga = table.get(Saga, "")
    for name, value in state.items():
        setattr(saga, name, value)
    direct(table)
    run.save(table)


def choose(run, key):
    return run.do(Choose(run.saga.step, key))


@both
@pytest.mark.parametrize(("seed", "style"), [(1, "careful"), (2, "random"), (3, "random")])
def test_a_campaign_is_played_to_its_end_by_buttons_alone(game, seed, style):
    run = Run(seed, style, game).finish()
    assert [line for line in run.transcript if re.search(r"\bGM\b|/gm |[{}]", line)] == []
    evil = plot_of(run.table(), run.saga.evil)
    assert sum(line in (evil.won, evil.lost) for line in run.transcript) == (
        run.saga.ending in ("victory", "defeat", "death")
    )
    assert len(set(run.episodes[:30])) == len(run.episodes[:30])
    assert [offer for offer in offers.waiting(run.table()) if offer.for_gm] == []
    for one in run.table().all(Persona, CHARACTER):
        remembered = any(line.startswith(f"{one.name}, ") for line in run.transcript[-30:])
        assert remembered or not one.owner  # the last card may leave companions to the chronicle


@both
def test_one_press_gives_a_party_and_a_quest_and_the_next_a_roll(game):
    run = begun(game)
    assert [bool(one.owner) for one in run.table().party(Persona)] == [True, False, False, False]
    assert run.saga.quest
    assert any(isinstance(event, Rolled) for event in choose(run, "go").events)


@both
def test_every_check_is_rolled_at_the_odds_on_its_button(game):
    table = begun(game).table()
    for check in {way.check for one in table.book[game.solo.episodes] for way in one.choices}:
        if check:
            attempt = game.solo.attempt(table, check, 2)
            attempt.roll()
            rolled = [event for event in table.events if isinstance(event, Rolled)][-1]
            assert rolled.chance == attempt.chance, check


@both
def test_a_bill_is_shared_to_the_penny(game):
    table = begun(game).table()
    before = funds(table)
    pay(table, 7)
    assert funds(table) == before - 7
    pay(table, before)
    assert funds(table) == 0


@both
def test_a_hired_fighter_serves_for_one_descent(game):
    run = begun(game)
    go_on(run, run.table(), screen="", pending=["gain:40"])
    choose(run, "hire")
    assert len(run.table().party(Persona)) == 5
    go_on(run, run.table(), screen="", visited=[])
    assert len(run.table().party(Persona)) == 4


@both
def test_a_guard_waits_for_the_dead_to_be_replaced(game):
    run = begun(game)
    table = run.table()
    with as_gm(table):
        game.solo.kill(table, table.party(game.roster.persona)[0], "")
    go_on(run, table, screen="", pending=["fight_locals"])
    assert run.saga.pending == ["fight_locals"]
    run.do(Join(FIGHTERS[game]))
    assert run.saga.pending == []
    assert sum(bool(one.owner) for one in run.table().all(Persona, CHARACTER)) == 2


def test_treasure_is_xp_only_once_it_is_home():
    run = begun(OSR)
    table = run.table()
    go_on(run, table, screen="", pending=["gain:40", "play:gilded_saint"])
    assert run.table().get(Descent, "").haul == 400 * GP
    assert [one.xp for one in run.table().party(Creature)] == [0] * 4
    go_on(run, run.table(), screen="", visited=[], quest=None, failed=["salt_tax"])
    assert [one.xp for one in run.table().party(Creature)] == [100] * 4


def test_companions_level_up_alone_and_a_player_by_one_press():
    run = begun(MICROLITE)
    go_on(run, run.table(), screen="", visited=[], quest=None, done=["last_candle"])
    assert [hero.level for hero in run.table().party(Hero)] == [1, 2, 2, 2]
    choose(run, "level")
    assert run.table().party(Hero)[0].level == 2
    assert "level" not in [one.key for one in choices(run.table(), run.saga)]


def test_a_better_sword_is_taken_up_its_gem_set_and_the_old_one_sold():
    run = begun(MICROLITE)
    table = run.table()
    table.ensure(Chest).put([Item(id="longsword", plus=2, sockets=1), Item(id="ruby")])
    go_on(run, table)
    sword = run.table().party(Hero)[0].wearing("hand")
    assert (sword.plus, [gem.id for gem in sword.gems]) == (2, ["ruby"])
    before = funds(run.table())
    choose(run, "sell")
    assert funds(run.table()) > before
    assert run.table().ensure(Chest).pack == []


@both
@pytest.mark.parametrize("beat", [[], ["camp", "draw:finale"]], ids=["town", "last camp"])
def test_a_dead_companion_is_replaced_before_the_finale(game, beat):
    run = begun(game)
    table = run.table()
    with as_gm(table):
        game.solo.kill(table, table.party(game.roster.persona)[-1], "")
    go_on(run, table, screen="", agenda=list(beat), quest=Quest(plot=run.saga.evil))
    assert len(run.table().party(Persona)) == 4


@both
def test_nobody_met_has_a_companions_name(game):
    table = begun(game).table()
    met = {new_name(table, sex).split()[0] for sex in ("man", "woman") * 60}
    assert met.isdisjoint(one.name for one in table.party(Persona))


def test_a_bow_gives_way_to_a_sword_in_melee():
    table = begun(OSR).table()
    hero, other, *_ = table.party(Creature)
    hero.pack = [OsrItem(id="longbow"), OsrItem(id="long_arrow", count=9), OsrItem(id="longsword")]
    hero.hand = "longbow"
    assert likely_weapon(table, hero, other).id == "longsword"
    hero.pack.pop()
    assert likely_weapon(table, hero, other).id == "longbow"


def test_a_villain_with_extra_hp_is_beyond_sleep():
    table = begun(OSR).table()
    soldier = spawn_named(table, "Soldier")
    soldier.id = table.new_id(Creature, FOE)
    assert may_sleep(table, soldier)
    toughen(table, soldier, 4)
    assert not may_sleep(table, soldier)
