"""Where absences, scenes and timers meet the rest of play."""

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_by_post import CELLAR, HALF, begin, log, persona, state
from tests.support.invariants import documents

every_game = pytest.mark.parametrize("game", GAMES)
OTHER = {"black-death": "Wolf", "microlite": "Ogre", "osr": "Ogre"}


async def fights(stage):
    return [key for key in await state(stage) if key.startswith("fight:")]


@every_game
async def test_undo_and_redo_keep_to_their_own_group(stage, game):
    await begin(stage, game)
    await stage.private_thread("cellar", "ann")
    await stage.play(f"""
        gm {CELLAR}: /scene open who:Greta private:true
        gm {CELLAR}: /gm edit who:Greta field:name value:Gretel
        gm: /gm edit who:Odo field:name value:Otto
    """)
    assert "Undone" in (await stage.say(f"gm {CELLAR}: /gm undo")).public
    assert await persona(stage, "Greta") and await persona(stage, "Otto")
    await stage.say("gm: /gm undo")
    await stage.say(f"gm {CELLAR}: /gm redo")
    assert await persona(stage, "Gretel") and await persona(stage, "Odo")
    assert "nothing left to redo here" in await stage.say(f"gm {CELLAR}: /gm redo")
    assert "Gretel" not in await stage.say("bob: /help")
    assert "Gretel" not in await stage.say("bob: [Catch me up]")


@every_game
async def test_a_stand_in_who_goes_away_leaves_the_character_sitting_out(stage, game):
    await begin(stage, game)
    assert "that player's character" in await stage.say("bob: /char away played_by:ann")
    await stage.play("""
        bob: /char away played_by:Greta
        gm: /gm fight start foe:Skeleton ambush:party
    """)
    gone = await stage.say("ann: /char away played_by:the bot")
    assert "sitting out: Odo" in gone and "gm" in gone.pings
    odo = await persona(stage, "Odo")
    assert not odo.away.stand_in and odo.id not in (await state(stage))["fight:"].ids()
    assert "away too" in await stage.say("bob: /char away played_by:Greta")


async def test_a_timed_moves_undo_takes_what_it_set_off(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        gm: /campaign option name:foes value:automatic
        bob: /char away
        gm: /gm fight start foe:2 Skeletons ambush:party
    """)
    before = (await state(prague))["fight:"], await persona(prague, "Greta")
    await prague.say("ann: /char orders")
    await prague.wait(HALF)
    prague.load_dice(6, 6, 5, 1, 6, 6, *[6] * 30)
    await prague.wait(HALF)
    assert (await log(prague))[-2:] == ["TimeUp", "MobAttack"]
    assert "Ask the GM" in await prague.say("ann: [GM: undo]")
    await prague.say("gm: [GM: undo]")
    assert ((await state(prague))["fight:"], await persona(prague, "Greta")) == before


@every_game
async def test_a_fight_briefs_the_gm_on_its_own_foes(stage, game):
    await begin(stage, game)
    await stage.private_thread("cellar", "ann")
    await stage.play(f"""
        gm {CELLAR}: /scene open who:Greta private:true
        gm {CELLAR}: /gm fight start foe:Skeleton
    """)
    told = [
        await stage.say(f"gm: /gm fight start foe:{OTHER[game]}"),
        await stage.say("gm: [Order]"),
    ]
    if game == "black-death":
        told.append(await stage.say("gm: [GM: the foes]"))
    assert not any("Skeleton" in reply for reply in told)


@every_game
async def test_a_fight_and_a_test_that_everyone_has_left(stage, game):
    await begin(stage, game)
    await stage.play(f"""
        gm {CELLAR}: /scene open who:Greta
        gm {CELLAR}: /gm fight start foe:Skeleton ambush:party
        gm {CELLAR}: /gm ask what:STR
    """)
    assert "Nobody is left to roll" in await stage.say(f"ann {CELLAR}: /char away")
    assert "broken off" in await stage.say(f"gm {CELLAR}: /gm fight end")
    await stage.play(f"ann {CELLAR}: /char back\ngm {CELLAR}: /gm ask what:STR")
    assert "Nobody is left to roll" in await stage.say(f"gm {CELLAR}: /scene close")


@every_game
async def test_days_wait_for_a_fight_in_another_scene(stage, game):
    await begin(stage, game)
    await stage.private_thread("cellar", "ann")
    await stage.play(f"""
        gm {CELLAR}: /scene open who:Greta private:true
        gm {CELLAR}: /gm fight start foe:Skeleton
    """)
    before = await documents(stage)
    for line in ("/gm time pass days:2", "/travel to:Saxony cost:3"):
        assert "fight is on in" in await stage.say(f"gm: {line}")
    assert await documents(stage) == before
    ended = await stage.say("gm: [End that fight]")
    assert not await fights(stage) and all(seen.private for seen in ended.answers)
    assert {seen.channel for seen in ended.posted} == {"#cellar"}


@every_game
async def test_a_stand_in_gives_nothing_away_without_leave(stage, game):
    await begin(stage, game)
    await stage.say("bob: /char away played_by:Greta")
    odo = await persona(stage, "Odo")
    asked = await stage.say(f"ann: /item give as:Odo item:{odo.pack[0].id} to:Greta")
    assert asked.pings == ["gm"] and await persona(stage, "Odo") == odo
    assert "for the GM" in await stage.say("ann: [GM: allow it]")
    await stage.say("gm: [GM: allow it]")
    assert await persona(stage, "Odo") != odo
    await stage.say("gm: /gm undo")
    assert await persona(stage, "Odo") == odo


async def test_a_stand_in_needs_leave_to_deal_with_demons(prague):
    await prague.play("""
        gm: /gm edit who:Odo field:Invocation value:3
        bob: /char away played_by:Greta
        ann: /cast as:Odo spell:A light using:Valac
    """)
    assert (await persona(prague, "Odo")).dp == 0
    await prague.say("gm: [GM: allow it]")
    assert (await persona(prague, "Odo")).dp > 0


@every_game
async def test_whoever_sits_out_is_no_target_and_leads_nobody(stage, game):
    await begin(stage, game)
    await stage.play("bob: /char away\ngm: /gm fight start foe:Skeleton")
    assert "sitting out" in await stage.say("gm: /attack as:Skeleton target:Odo")
    assert "sitting out" in await stage.say("gm: /gm ask what:STR who:Odo")
    await stage.play("gm: /gm fight end\ngm: /prep site name:Abbey\ngm: [Lead the party in]")
    assert "/char back" in await stage.say("bob: [Search]")


async def test_a_plague_waits_for_an_absent_player_and_leads_their_recap(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        bob: /char away played_by:Greta
        gm: /gm ask what:Climb who:Greta
    """)
    await prague.wait(HALF)
    (timed,) = (post for post in await prague.wait(HALF) if "Time is up" in post)
    assert "Needed" in timed
    await prague.play("gm: /gm undo\ngm: /disease who:Odo infect:Black Death")
    prague.load_dice(*[6] * 200)
    assert "could die of" not in await prague.say("gm: /gm time pass days:12")
    odo = await persona(prague, "Odo")
    assert odo.illnesses and not odo.is_dying
    recap = next(seen for seen in (await prague.say("bob: /char back")).answers if seen.private)
    own, _, rest = recap.text.partition("What happened")
    assert "would die of Black Death" in own and "CON" in own
    assert "Still waiting" not in rest and "Undone" not in rest
    assert "could die of" in await prague.say("gm: /gm time pass days:1")


async def test_an_absent_osr_character_is_not_said_to_be_spared_by_the_gm(stage):
    await begin(stage, "osr")
    await stage.say("bob: /char away played_by:the bot")
    spared = await stage.say("gm: /gm edit who:Odo field:HP value:=-10")
    assert "player is away" in spared and "spared by the GM" not in spared


async def test_an_osr_disease_waits_for_an_absent_player(stage):
    await begin(stage, "osr")
    await stage.play("bob: /char away played_by:the bot\ngm: /disease who:Odo infect:Plague")
    await stage.say("gm: [GM: its effect on Odo (Plague) > Fatal in 2d12 days]")
    sick = await persona(stage, "Odo")
    assert "would die of" in await stage.say("gm: /gm time pass days:40")
    odo = await persona(stage, "Odo")
    assert odo.hp == sick.hp and [c.name for c in odo.conditions] == [sick.conditions[0].name]


async def test_a_table_about_to_pause_is_told_so(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        gm: /gm fight start foe:6 Skeletons ambush:party
    """)
    posts = [post for _ in range(5) for post in await prague.wait(HALF) if "Still waiting" in post]
    assert ["pause play" in post for post in posts] == [False, False, True]


async def test_the_bot_reloads_a_sling_rather_than_punch(prague):
    await prague.play("""
        cat: /char new name:Mila class:Hunter quick:true
        gm: /gm edit who:Mila field:Marksmanship value:8
        gm: /gm edit who:Mila field:Fighting value:0
    """)
    for item in (await persona(prague, "Mila")).pack:
        if item.id != "sling":
            await prague.say(f"cat: /item drop item:{item.id}")
    await prague.play("""
        cat: /item equip item:Sling
        cat: /char away played_by:the bot
        ann: /char away
        bob: /char away
    """)
    prague.load_dice(*[5] * 200)  # every blow misses
    assert "Sling" in await prague.say("gm: /gm fight start foe:Wolf ambush:party")
    await prague.say("gm: [Roll their attacks]")
    assert "eload" in prague.seen_by("gm") and "Fists" not in prague.seen_by("gm")


async def test_a_gm_with_no_character_reads_the_journal_in_a_dm(prague):
    await prague.say("gm: /journal add title:Miller text:He lies")
    assert "Miller" in await prague.say("gm in dm: /journal show")
