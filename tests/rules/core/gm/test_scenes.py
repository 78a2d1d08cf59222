"""Scenes: parts of the party with their own fights and checks, and one calendar."""

import discord
import pytest

from bot.games.registry import GAMES
from rules.core import limits
from tests.support import campaigns
from tests.support.invariants import decoded, documents

CELLAR, LOFT = "in #table/cellar", "in #table/loft"


async def state(stage):
    return decoded(await documents(stage))


def fighters(documents):
    fights = (one for key, one in documents.items() if key.startswith("fight:"))
    return sorted([c.name for c in fight.combatants] for fight in fights)


@pytest.fixture
async def split(prague):
    """Greta is in a private scene, and Odo in none."""
    await prague.private_thread("cellar", "ann")
    await prague.say(f"gm {CELLAR}: /scene open who:Greta private:true")
    return prague


@pytest.mark.parametrize("game", GAMES)
async def test_several_fights_run_at_once_each_with_its_own_people(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        bob: /char new name:Odo quick:true
        cat: /char new name:Ilse quick:true
        gm {CELLAR}: /scene open who:Greta
        gm {LOFT}: /scene open who:Odo
    """)
    for where, player in ((CELLAR, "ann"), (LOFT, "bob"), ("", "cat")):
        started = await stage.say(f"gm {where}: /gm fight start foe:Skeleton ambush:party")
        assert started.pings == [player]
    assert fighters(await state(stage)) == [[n, "Skeleton 1"] for n in ("Greta", "Ilse", "Odo")]
    await stage.restart()
    before = await documents(stage)
    turn = await stage.say(f"ann {CELLAR}: /attack target:Skeleton 1")
    assert {seen.channel for seen in turn.messages + turn.posted} == {turn.channel}
    after = await documents(stage)
    assert len([k for k in after if k.startswith("fight:") and after[k] != before[k]]) == 1
    await stage.say(f"gm {LOFT}: /gm fight end")
    assert fighters(await state(stage)) == [[n, "Skeleton 1"] for n in ("Greta", "Ilse")]


async def test_the_party_is_those_present_and_others_cannot_act(split):
    assert (await split.say(f"gm {CELLAR}: /gm ask what:Climb")).pings == ["ann"]
    assert (await split.say("gm: /gm ask what:Swim")).pings == ["bob"]
    assert "isn't in this scene" in await split.say(f"gm {CELLAR}: /check what:Climb as:Odo")
    assert "in a scene elsewhere" in await split.say("ann: /check what:Climb")
    assert "Greta" in await split.say("ann: /char sheet")
    panel = await split.say("gm: /gm panel")
    assert "In cellar: Greta" in panel
    rolled = await split.say("gm: [Roll the rest: Climb]")
    assert "Climb" not in rolled.public and (await state(split))["asked:5"].results


async def test_a_private_scene_stays_out_of_the_others_records(split):
    await split.play(f"""
        gm: /setup channel use:news channel:#news
        ann {CELLAR}: /roll dice:1d6 label:whisper
        gm {CELLAR}: /gm fight start foe:Wolf
        gm {CELLAR}: /gm fight end
        gm {CELLAR}: /gm loot what:Rapier
        gm: /gm undo
        gm: /gm redo
    """)
    more = await split.say("bob: [More]")
    told = [more.text, (await split.say("bob: /journal recap")).text]
    told += [reply.text for reply in await split.play("bob: /help\nbob: [Catch me up]")]
    told += [(await campaigns.export(split, "gm: /campaign chronicle full:true")).decode()]
    assert not [word for word in ("whisper", "Wolf", "Rapier") if word in "".join(told)]
    assert b"Wolf" in await campaigns.export(split, "gm: /campaign chronicle secrets:true")
    await split.say(f"ann {CELLAR}: /help")
    assert "Wolf" in await split.say(f"ann {CELLAR}: [Catch me up]")


async def test_a_private_thread_makes_a_private_scene_unasked(prague):
    kind = discord.ChannelType.private_thread.value
    home, gm = prague.server.channel("table").id, prague.server.member("gm").id
    prague.env.backend.create_thread(home, "vault", gm, type=kind)
    await prague.env.settle()
    await prague.play(f"gm in #table/vault: /scene open who:Greta\ngm {LOFT}: /scene open who:Odo")
    assert [scene.private for scene in (await state(prague))["scenes:"].open] == [True, False]


async def test_time_passes_for_everyone_after_a_warning(split):
    await split.say("gm: /disease who:Odo infect:Typhus")
    before = await documents(split)
    warned = await split.say(f"gm {CELLAR}: /gm time pass days:3")
    assert warned.private and "Odo" in warned and await documents(split) == before
    split.load_dice(*[1] * 20)
    passed = await split.say(f"gm {CELLAR}: [Do it anyway]")
    assert [post.channel for post in passed.posted if "New moon" in post.text] == ["#table"]
    assert not (await state(split))["persona:c~3"].illnesses
    assert "Going: Greta and Odo" in await split.say("bob: /travel to:Saxony")


async def test_closing_ends_its_fight_after_asking_and_undo_reopens_it(split):
    await split.say(f"gm {CELLAR}: /gm fight start foe:Wolf")
    before = await documents(split)
    assert "A fight is on" in await split.say("gm: /scene close")
    closed = await split.say("gm: [Do it anyway]")
    assert "Wolf" not in closed.public and "Back with the party: Greta" in closed.public
    assert not fighters(await state(split))
    assert (await split.say("gm: /gm ask what:Climb")).pings == ["ann", "bob"]
    await split.say("gm: /gm undo")
    undone = await split.say("gm: /gm undo")
    assert await documents(split) == before and "Wolf" not in undone.public


async def test_an_imported_scene_waits_for_a_channel_and_keeps_its_fight(split):
    await split.play(f"gm {CELLAR}: /gm fight start foe:Wolf\ngm: /campaign export")
    imported = await split.say("gm in #copy: /campaign import file:prague-campaign.json name:Copy")
    assert not [post for post in imported.posted if "Wolf" in post.text]
    await split.say("gm in #copy/pit: /scene open who:Greta")
    assert "Wolf" in await split.say("gm in #copy/private-greta-2: /gm panel")


@pytest.mark.parametrize("private", [False, True])
async def test_the_bot_makes_a_scenes_thread_and_its_card_closes_it(prague, private):
    opened = await prague.say(f"gm: /scene open who:Greta private:{str(private).lower()}")
    [scene], [card] = (await state(prague))["scenes:"].open, opened.posted
    thread = prague.env.backend.get_thread(scene.channel)
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    assert (thread.type, scene.private) == (kind.value, private)
    assert opened.private and card.channel != opened.channel and "Greta" in card.text
    if private:
        members = {
            name
            for name in ("gm", "ann", "bob")
            if prague.server.member(name).id in thread.thread_members
        }
        assert members == {"gm", "ann"}
    name = "private-greta" if private else "scene-greta"
    assert name in await prague.say(f"gm in #table/{name}: /gm panel")
    await prague.say(f"gm in #table/{name}: [GM: close the scene]", on=opened)
    assert not (await state(prague))["scenes:"].open


async def test_without_the_right_to_make_threads_the_gm_is_told_what_to_do(prague):
    table = prague.bot.get_channel(prague.server.channel("table").id)
    await table.set_permissions(table.guild.me, create_public_threads=False)
    await prague.env.settle()
    assert "Create Public Threads" in await prague.say("gm: /scene open who:Greta")
    assert "scenes:" not in await documents(prague)


async def test_nobody_leaves_a_fight_for_a_scene(prague):
    await prague.say("gm: /gm fight start foe:Wolf")
    assert "in a fight" in await prague.say("gm: /scene open who:Greta")
    assert not prague.server.channel("table").threads
    assert "in a fight" in await prague.say(f"gm {CELLAR}: /scene open who:Greta")
    assert "scenes:" not in await documents(prague)


async def test_erasing_a_character_takes_them_out_of_their_scenes_fight(split):
    await split.play(f"""
        gm {CELLAR}: /scene open who:Odo
        gm in #table/private-greta-odo-2: /gm fight start foe:Wolf
        ann: /char delete
        ann: [Erase for good]
    """)
    assert fighters(await state(split)) == [["Odo", "Wolf 1"]]
    assert b"Greta" not in b"".join((await documents(split)).values())


async def test_there_are_only_so_many_scenes(split, monkeypatch):
    monkeypatch.setattr(limits, "SCENES", 1)
    assert "Close one first" in await split.say(f"gm {LOFT}: /scene open who:Odo")
    assert len((await state(split))["scenes:"].open) == 1


async def test_a_scene_that_everyone_has_left_closes_with_its_tests(split):
    await split.play(f"gm {CELLAR}: /gm ask what:STR\nann {CELLAR}: [Roll]")
    assert any(key.startswith("asked:") for key in await state(split))
    await split.say(f"gm {LOFT}: /scene open who:Greta, Odo")
    after = await state(split)
    assert [scene.name for scene in after["scenes:"].open] == ["loft"]
    assert not any(key.startswith("asked:") for key in after)


async def test_an_import_over_itself_leaves_a_scene_in_its_thread(split):
    await split.say(f"gm {CELLAR}: /gm fight start foe:Wolf ambush:party")
    await campaigns.replace(split, await campaigns.export(split))
    assert (await split.say(f"ann {CELLAR}: /attack target:Wolf 1")).public


async def test_the_bot_takes_no_chair_while_the_party_is_split(split):
    assert "/scene close" in await split.say("gm: /gm chair")


async def test_what_the_days_bring_to_a_private_scene_is_told_there(split):
    await split.play(f"""
        gm {CELLAR}: /disease who:Greta infect:Great Pox
        gm: /disease who:Odo infect:Typhus
        gm: /gm time pass days:1
    """)
    split.load_dice(*[1] * 20)
    passed = await split.say("gm: [Do it anyway]")
    assert "Camp Fever" in passed.public and "Greta" not in passed.public
    [told] = [post for post in passed.posted if "Great Pox" in post.text]
    assert told.channel != "#table" and "Odo" not in told.text
    for player, knows in (("bob", False), ("ann", True)):
        await split.say(f"{player}: /help")
        assert ("rid of Great Pox" in await split.say(f"{player}: [Catch me up]")) == knows


async def test_only_its_own_people_look_into_a_private_scene(split):
    await split.say(f"gm {CELLAR}: /disease who:Greta infect:Cholera")
    for command in ("/disease", "/char sheet", "/char print"):
        assert "in a private scene" in await split.say(f"bob: {command} who:Greta")
    for who in ("ann", "gm"):
        seen = await split.say(f"{who}: /disease who:Greta")
        assert seen.private and "Cholera" in seen
    await split.say("gm: /scene close")
    assert "Cholera" in await split.say("bob: /disease who:Greta")


async def test_a_private_scene_stays_private_when_it_is_opened_again(split):
    await split.say(f"gm {CELLAR}: /gm fight start foe:Wolf ambush:party")
    assert "private:false" in await split.say(f"gm {LOFT}: /scene open who:Greta")
    await split.say("gm: /scene open who:Greta")
    [scene] = (await state(split))["scenes:"].open
    assert scene.private and split.bot.get_channel(scene.channel).is_private()
    assert "scene is over" in await split.say(f"gm {CELLAR}: /gm fight start foe:Wolf")


async def test_a_closed_scenes_thread_plays_nobody_until_it_has_another(split):
    await split.say(f"gm {CELLAR}: /scene close")
    before = await documents(split)
    for line in ("/gm fight start foe:Wolf", "/say text:Poison him"):
        refused = await split.say(f"gm {CELLAR}: {line}")
        assert "scene is over" in refused and refused.private and not refused.posted
    assert await documents(split) == before
    assert "Odo" in await split.say(f"gm {CELLAR}: /gm panel")
    assert (await split.say(f"bob {LOFT}: /check what:Climb")).public
    await split.say(f"gm {CELLAR}: /gm undo")
    assert (await state(split))["scenes:"].open
    await split.play(f"gm {CELLAR}: /gm redo\ngm {CELLAR}: /scene open who:Greta")
    assert (await split.say(f"ann {CELLAR}: /check what:Climb")).public


async def test_the_bots_threads_have_their_own_names_and_play_only_scenes(prague):
    await prague.play("""
        gm: /scene open who:Greta
        gm: /gm undo
        gm: /scene open who:Greta
        gm: /scene close
        gm: /scene open who:Greta private:true
    """)
    names = {thread.name for thread in prague.server.channel("table").threads}
    assert names == {"scene-greta", "scene-greta-2", "private-greta-2"}
    assert "scene is over" in await prague.say("bob in #table/scene-greta: /check what:Climb")


async def test_the_panel_splits_the_party_in_private_from_a_menu(prague):
    await prague.play("gm: /gm panel\ngm: [Run the evening > Split the party]")
    await prague.say("gm: [In private > Greta, Odo]")
    [scene] = (await state(prague))["scenes:"].open
    assert len(scene.characters) == 2 and scene.private
    assert prague.bot.get_channel(scene.channel).is_private()
