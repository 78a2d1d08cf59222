"""Who can read a scene's thread as its people change, and what follows a death there."""

import pytest

from bot.games.registry import GAMES
from tests.rules.core.gm.test_scenes import fighters, state
from tests.scenarios.test_by_post import begin
from tests.support.invariants import documents

HERS, THEIRS = "in #table/private-greta", "in #table/private-greta-odo"


async def scene(stage):
    [only] = (await state(stage))["scenes:"].open
    return only


async def readers(stage):
    """The players who can read what the GM says in the one open scene."""
    word = f"Secret{len(stage.env.backend.messages[(await scene(stage)).channel])}"
    word += (name := (await scene(stage)).name)
    await stage.say(f"gm in #table/{name}: /say text:{word}")
    return {player for player in ("ann", "bob") if word in stage.seen_by(player)}


@pytest.mark.parametrize("ending", ["/scene close", "/gm undo"])
async def test_an_old_private_thread_is_used_again_only_for_the_same_players(prague, ending):
    await prague.play(f"gm: /scene open who:Greta private:true\ngm: {ending}")
    await prague.say(f"gm {HERS}: /scene open who:Greta")
    assert (await scene(prague)).name == "private-greta"
    await prague.say("gm: /scene close")
    opened = await prague.say(f"gm {HERS}: /scene open who:Odo")
    assert opened.private and (await scene(prague)).private and await readers(prague) == {"bob"}


async def test_a_private_scene_leaves_a_public_thread_and_an_open_one_a_private_thread(prague):
    await prague.say("gm in #table/loft: /scene open who:Greta private:true")
    assert await readers(prague) == {"ann"}
    await prague.play(f"gm: /scene close\ngm {HERS}: /scene open who:Odo private:false")
    assert await readers(prague) == {"ann", "bob"}


async def test_a_newcomer_moves_the_scene_with_its_fight_and_reads_nothing_older(prague):
    await prague.play(f"""
        gm: /scene open who:Greta private:true
        gm {HERS}: /say text:Hemlock
        gm {HERS}: /gm fight start foe:Wolf ambush:party
    """)
    joined = await prague.say(f"gm {HERS}: /scene open who:Odo")
    assert {"ann", "bob"} <= set(joined.pings) and await readers(prague) == {"ann", "bob"}
    assert fighters(await state(prague)) == [["Greta", "Wolf 1", "Odo"]]
    assert "Wolf 1" in prague.seen_by("bob") and "Hemlock" not in prague.seen_by("bob")


@pytest.mark.parametrize("where", ["", THEIRS])
async def test_whoever_leaves_reads_no_more_unless_that_is_undone(prague, where):
    await prague.say("gm: /scene open who:Greta, Odo private:true")
    before = await documents(prague)
    assert "/scene close" in await prague.say("gm: /scene open who:Odo")
    assert await documents(prague) == before
    left = await prague.say(f"gm {where}: /scene close who:Odo")
    assert "#table" in [post.channel for post in left.posted if "Back with the party" in post.text]
    await prague.say("gm in #table/private-greta-2: /gm undo")
    assert await documents(prague) == before
    await prague.say(f"gm {THEIRS}: /gm redo")
    assert await readers(prague) == {"ann"}


async def test_without_the_right_to_make_a_thread_nobody_is_moved(prague):
    await prague.say("gm: /scene open who:Greta private:true")
    table = prague.bot.get_channel(prague.server.channel("table").id)
    await table.set_permissions(table.guild.me, create_private_threads=False)
    await prague.env.settle()
    before = await documents(prague)
    assert "Create Private Threads" in await prague.say(f"gm {HERS}: /scene open who:Odo")
    assert await documents(prague) == before
    await prague.private_thread("vault", "ann", "bob")
    await prague.say("gm in #table/vault: /scene open who:Greta, Odo")
    assert (await scene(prague)).name == "vault"


async def test_a_scene_of_the_dead_waits_for_a_successor(stage):
    await begin(stage, "osr")
    await stage.play(f"""
        gm: /scene open who:Greta private:true
        gm {HERS}: /gm edit who:Greta field:HP value:=-10
        gm {HERS}: [GM: Greta dies]
    """)
    assert "Nobody is left in private-greta" in await stage.say("gm: /gm panel")
    await stage.say("gm: /scene open who:Odo")
    await stage.say(f"ann {HERS}: /char new name:Ursel quick:true")
    assert "In private-greta: Ursel" in await stage.say("gm: /gm panel")
    assert (await stage.say(f"ann {HERS}: /check what:Climb")).public
    assert "Ursel" not in stage.seen_by("bob")


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_player_joins_an_open_scene_but_is_announced_from_a_private_one(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        gm in #table/loft: /scene open who:Greta
        bob in #table/loft: /char new name:Odo quick:true
    """)
    assert len((await scene(stage)).characters) == 2
    await stage.say("gm in #table/loft: /scene open who:Greta private:true")
    made = await stage.say("cat in #table/loft: /char new name:Ilse quick:true")
    assert [post.channel for post in made.posted if "joins the party" in post.text] == ["#table"]
    assert len((await scene(stage)).characters) == 2


async def test_a_scene_that_a_move_empties_is_said_to_close(prague):
    await prague.say("gm: /scene open who:Greta private:true")
    assert "it is closed" in await prague.say("gm in #table/loft: /scene open who:Greta, Odo")


@pytest.mark.parametrize("where", ["den", "den/nook"])
@pytest.mark.parametrize("let_in", [["ann"], ["ann", "bob"], []])
async def test_a_restricted_channel_is_used_only_if_its_readers_match(prague, where, let_in):
    role = prague.server.role("Cellarers", "gm", *let_in)
    prague.server.channel(where)
    await prague.env.settle()
    den = prague.bot.get_channel(prague.server.channel("den").id)
    for reader in (den.guild.me, den.guild.get_role(role.id)):
        await den.set_permissions(reader, view_channel=True)
    await den.set_permissions(den.guild.default_role, view_channel=False)
    await prague.env.settle()
    await prague.play("gm in #den: /setup channel\ngm: /setup channel")
    await prague.say(f"gm in #{where}: /scene open who:Greta")
    opened = await scene(prague)
    stays = opened.channel == prague.server.channel(where).id
    assert opened.private and stays == (let_in == ["ann"])
