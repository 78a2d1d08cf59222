"""With no GM, every price and gain is told, and a town has something for the money."""

import pytest

from benchmarks.player import Run
from rules.core.engine import User, offers
from rules.core.engine.interview import Draft
from rules.core.lookup import LookUp
from rules.core.model import Advance, Button, Check, Persona, Rolled, decode_action
from rules.core.model.saga import Quest
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.solo.actions import Choose, Join, Skip
from rules.core.solo.choices import choices
from rules.core.solo.director import as_gm
from rules.d20.solo.descent import Descent, funds, pay
from rules.microlite.game import MICROLITE
from rules.microlite.model.items import Chest, Item
from rules.osr.game import OSR
from rules.osr.model import harm
from rules.osr.model.entries import GP
from tests.rules.d20.test_solo import FIGHTERS, begun, both, choose, go_on


def told(table):
    return "\n".join(getattr(event, "text", "") for event in table.events if not event.detail)


def offered(run):
    return {one.key: one for one in choices(run.table(), run.saga)}


def then(run, **state):
    go_on(run, table := run.table(), screen="", **state)
    return told(table)


def come_home(run, quests=1):
    plots = [plot.id for plot in run.table().book[run.game.solo.plots] if not plot.great]
    return then(run, visited=[], quest=None, offered=[], done=plots[:quests])


def hero(run):
    return run.table().party(Persona)[0]


def press(run, label):
    [button] = [e for e in run.reply if isinstance(e, Button) and e.label.startswith(label)]
    return run.do(decode_action(button.action, run.game.actions))


def test_what_follows_a_fight_or_a_quest_is_told_in_figures():
    run = begun(OSR)
    text = then(run, pending=["gain:10", "threat", "xp"])
    assert "Gain 100 gp · threat +1" in text
    assert f"{hero(run).name}: +200 XP" in text


def test_a_bill_beyond_the_purse_and_a_robbery_say_what_they_take():
    run = begun(OSR)
    table = run.table()
    pay(table, funds(table) - 200 * GP)
    table.ensure(Descent).haul = 80 * GP
    run.save(table)
    assert "(100 gp) and half the XP" in then(run, pending=["robbed"])
    assert "all that you have (100 gp)" in then(run, pending=["pay:30"])


@both
def test_on_the_last_quest_threat_is_doom(game):
    run = begun(game)
    text = then(run, quest=Quest(plot=run.saga.evil), pending=["threat"])
    assert (run.saga.threat, run.saga.doom, "Doom +1" in text) == (0, 1, True)


@pytest.mark.parametrize("edge", [4, 5])
def test_a_villain_is_said_to_be_unready_only_when_ambushed(edge):
    run = begun(MICROLITE)
    text = then(run, edge=edge, pending=["showdown"])
    assert ("unready" in text) == (run.table().fight.ambush == "party") == (edge == 5)


@both
def test_the_rules_explain_edge(game):
    assert "Up to 3" in told(begun(game).do(LookUp("edge")))


@both
def test_a_friend_takes_a_companions_level_money_and_gear(game):
    run = begun(game)
    come_home(run)
    table = run.table()
    for one in table.party(Persona):
        one.level = 2
    run.save(table)
    before, leaver = funds(table), table.party(Persona)[-1]
    table = run.do(Join(FIGHTERS[game]), User(3, name="bob"))
    assert table.party(Persona)[-1].level == 2
    assert funds(table) >= before
    assert leaver.pack and not table.get(Persona, leaver.id).pack


def test_a_sorceress_learns_a_named_spell_with_each_level():
    run = Run(1, game=MICROLITE)
    run.do(Join("sorceress"))
    come_home(run)
    choose(run, "level")
    come_home(run, 2)
    assert "learns Scorching Ray" in told(choose(run, "level"))
    assert len(hero(run).spells) == 5 + 2


def test_an_occultiste_starts_armed_and_needs_no_master():
    run = Run(1, game=OSR)
    run.do(Join("occultiste"))
    assert "a_magic_missile" in hero(run).prepared
    table = run.table()
    table.party(Persona)[0].xp = 3000
    run.save(table)
    table = run.do(Advance())
    assert "initiated" not in told(table) and not offers.waiting(table)
    assert "learns Shield" in told(choose(run, "level"))


def test_the_surgeon_gives_back_what_scars_took():
    run = begun(OSR)
    whole, table = hero(run).scores, run.table()
    one = table.party(Persona)[0]
    with as_gm(table):
        while not one.scars:
            harm.set_hp(table, one, -1, "a fall")
            harm.set_hp(table, one, 1, "tended")
    run.save(table)
    then(run, pending=["gain:200"])
    come_home(run)
    before = funds(run.table())
    choose(run, f"scars{one.id}")
    assert one.scores != hero(run).scores == whole
    assert before - funds(run.table()) == sum(one.scars.values()) * 100 * GP


def test_leaving_a_depth_says_its_price_and_halves_the_pay():
    run = begun(OSR)
    then(run, agenda=["play:gilded_saint", "rooms", "play:gilded_saint"])
    run.do(Skip(run.saga.step))
    table = press(run, "Leave early: threat +1, quest pays half")
    assert (table.find(Visit, table.group), run.saga.threat) == (None, 1)
    go_on(run, table := run.table(), screen="", pending=["win"])
    assert table.events[0].text.startswith("Quest won")
    assert "worth 2,800 gp" in told(table)  # two finds of the four, at 70% of 2,000


def test_one_press_sells_the_loot_and_buys_the_kit():
    run = begun(MICROLITE)
    table = run.table()
    pay(table, funds(table))
    table.ensure(Chest).put([Item(id="emerald"), Item(id="sapphire")])
    run.save(table)
    assert "Emerald" in offered(run)["kit"].hint
    choose(run, "kit")
    assert run.table().ensure(Chest).pack == []
    assert [item.count for item in hero(run).pack if item.id == "healing_potion"] == [2 + 3]
    assert funds(run.table()) > 0 and "kit" not in offered(run)


@both
def test_late_in_the_story_money_buys_edge_and_less_doom_once_a_visit(game):
    run = begun(game)
    come_home(run, 2)
    then(run, doom=2, pending=["gain:200"])
    choose(run, "spy")
    choose(run, "candles")
    assert (run.saga.edge, run.saga.doom, run.saga.screen) == (1, 1, "town")
    assert not {"spy", "candles"} & set(offered(run))


def test_a_party_too_poor_for_a_second_way_may_walk_on():
    run = begun(OSR)
    pay(table := run.table(), funds(table))
    go_on(run, table, screen="", agenda=["play:hill_chalk_arrow"])
    assert list(offered(run)) == ["0", "pass"]
    choose(run, "pass")
    assert (run.saga.screen, run.saga.threat) == ("town", 0)


def test_a_good_omen_is_no_sickness():
    run = begun(OSR)
    then(run, pending=["bless"])
    assert "healer" not in offered(run)


def test_each_player_takes_their_own_level_with_the_hit_die_already_shown():
    run, bob = begun(OSR), User(3, name="bob")
    run.do(Join(FIGHTERS[OSR]), bob)
    table = run.table()
    for one in table.party(Persona):
        one.xp = 2000 * bool(one.owner)
    run.save(table)
    [draft] = run.do(Advance(), bob).all(Draft)
    level = Choose(run.saga.step, "level")
    table = run.do(level, bob)
    first, second = (one for one in table.party(Persona) if one.owner)
    assert (first.level, second.level, run.saga.votes) == (1, 2, {})
    assert second.hit_dice[-1:] == draft.rolls["hp2"] and not table.all(Draft)
    with pytest.raises(Refusal, match=first.name):
        run.do(level, bob)
    assert run.do(level).party(Persona)[0].level == 2


def test_the_treasure_so_far_counts_every_find():
    run = begun(OSR)
    then(run, pending=["loot"], agenda=["play:gilded_saint"])
    go_on(run, table := run.table(), screen="", pending=["gain:10"], agenda=["play:gilded_saint"])
    haul = table.game.npcs.coins.show(table.ensure(Descent).haul)
    assert any(f"{haul} so far" in getattr(event, "text", "") for event in table.events)


@pytest.mark.parametrize("what", ["Search", "Reaction"])
def test_a_roll_that_a_gm_would_hide_is_shown(what):
    run = begun(OSR)
    run.do(Check(what))
    assert any(isinstance(event, Rolled) for event in run.reply)
