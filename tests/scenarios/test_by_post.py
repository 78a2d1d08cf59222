"""Absences, timers and direct messages, through the real bot on its simulated clock."""

import pytest

from bot.games.registry import GAMES
from bot.pipeline.context import MOST_FOLLOWING
from tests.support.invariants import decoded, documents

HOUR = 3600
HALF = 12 * HOUR + 120  # of a day, and the scheduler's grace
CELLAR, LOFT = "in #table/cellar", "in #table/loft"


async def state(stage):
    return decoded(await documents(stage))


async def persona(stage, name):
    found = (one for key, one in (await state(stage)).items() if key.startswith("persona:"))
    return next(one for one in found if one.name == name)


async def log(stage):
    """The name of every action so far, oldest first."""
    store = stage.bot.services.store
    (id,) = await store.campaigns_of(stage.server.guild.id)
    return [entry.action_name for entry in reversed(await store.entries(id))]


async def pings_after(stage, seconds):
    """Let time pass, and return each channel's pings."""
    await stage.env.advance_time(seconds)
    sent = [seen for _, seen in stage._news() if not seen.edited]
    for seen in sent:
        print(seen.channel, seen.show())
    stage._check("Waiting")
    return [(seen.channel, name) for seen in sent for name in seen.pings]


async def begin(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        bob: /char new name:Odo quick:true
    """)


@pytest.mark.parametrize("game", GAMES)
async def test_whoever_is_away_sits_out_until_back(stage, game):
    await begin(stage, game)
    await stage.say("gm: /gm fight start foe:Skeleton ambush:party")
    await stage.say("ann: /char away")
    assert "Greta" not in [c.name for c in (await state(stage))["fight:"].combatants]
    assert "Greta" not in await stage.say("gm: /gm ask what:STR")
    assert "isn't yours" in await stage.say("bob: /char back who:Greta")
    back = await stage.say("ann: /char back")
    recap = next(seen for seen in back.answers if seen.private)
    assert "While you were away" in recap.text and "Odo" in recap.text
    assert "Greta" in [c.name for c in (await state(stage))["fight:"].combatants]
    assert "isn't away" in await stage.say("ann: /char back")


@pytest.mark.parametrize("game", GAMES)
async def test_the_bot_takes_turns_and_rolls_and_undo_leaves_it_undone(stage, game):
    await begin(stage, game)
    await stage.say("gm: /char away who:Greta played_by:the bot")
    asked = await stage.say("gm: /gm ask what:STR")
    assert asked.pings == ["bob"] and "1 of 2 rolled" in asked
    assert (await stage.say("bob: [Roll]")).pings == ["gm"]
    started = await stage.say("gm: /gm fight start foe:6 Skeletons ambush:party sides:true")
    greta = (await persona(stage, "Greta")).id
    assert started.pings == ["bob"] and greta in (await state(stage))["fight:"].done
    await stage.say("gm: /gm undo")
    assert greta not in (await state(stage))["fight:"].done


async def test_a_stand_in_plays_but_reads_no_secrets_and_retires_nobody(prague):
    assert "as a mention" in await prague.say("ann: /char away played_by:somebody")
    assert (await prague.say("ann: /char away played_by:Odo")).pings == ["bob"]
    assert (await prague.say("gm: /gm ask what:Climb who:Greta")).pings == ["bob"]
    assert "1 of 1 rolled" in await prague.say("bob: [Roll]")
    assert "DP" in await prague.say("ann: /char sheet")
    assert "DP" not in await prague.say("bob: /char sheet who:Greta")
    for command in ("retire", "delete", "export"):
        assert "Ask their player" in await prague.say(f"bob: /char {command} who:Greta")


@pytest.mark.parametrize("game", GAMES)
async def test_a_fight_with_no_people_in_it_stops_by_itself(stage, game):
    await begin(stage, game)
    await stage.play("""
        ann: /char orders
        ann: [When the bot takes my turn > wait]
        ann: /char away played_by:the bot
        bob: /char away
        gm: /campaign option name:foes value:automatic
    """)
    before = len(await log(stage))
    stage.load_dice(*[6 if game == "black-death" else 1] * 200)  # every blow misses
    await stage.say("gm: /gm fight start foe:Skeleton")
    assert len(await log(stage)) == before + 1 + MOST_FOLLOWING


async def test_live_play_has_no_timers(prague):
    await prague.say("gm: /gm ask what:Climb")
    assert "timers:" not in await documents(prague)
    assert await prague.bot.services.store.next_due() is None


async def test_turns_by_side_ping_each_person_once(prague):
    started = await prague.say("gm: /gm fight start foe:6 Skeletons ambush:party sides:true")
    assert sorted(started.pings) == ["ann", "bob"]
    ended = await prague.say("ann: [End turn]")
    assert "Still to act: Odo" in ended and ended.pings == []


async def test_timers_share_the_scheduler_with_the_real_moon_and_bar_no_undo(prague):
    await prague.play("""
        gm: /campaign option name:moon value:real
        gm: /campaign option name:pace value:slow
        gm: /gm ask what:Climb
        bob: [Roll]
    """)
    await prague.say("gm: /gm edit who:Odo field:name value:Otto")
    assert await pings_after(prague, 35 * HOUR) == []
    assert await pings_after(prague, 2 * HOUR) == [("#table", "ann")]
    assert await pings_after(prague, 36 * HOUR) == [("#table", "ann"), ("#table", "gm")]
    alarm = (await state(prague))["alarm:"]
    assert await prague.bot.services.store.next_due() == alarm.at
    await prague.play("gm: /gm undo\ngm: /gm undo")  # neither was a barrier
    assert await persona(prague, "Odo")


async def test_the_fights_card_follows_the_bots_move_and_pings_whoever_is_next(prague):
    await prague.say("gm: /campaign option name:pace value:daily")
    (first,) = (await prague.say("gm: /gm fight start foe:6 Skeletons ambush:party")).pings
    assert await pings_after(prague, HALF) == [("#table", first)]
    second = "bob" if first == "ann" else "ann"
    assert await pings_after(prague, HALF) == [("#table", first), ("#table", second)]
    seen = prague.seen_by("ann")
    assert seen.count("to act") == 1 and seen.index("Time is up") < seen.index("to act")


async def test_a_late_answer_to_a_held_wound_lets_the_fight_go_on(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        bob: /char away
        ann: /char orders
        ann: [Luck against wounds > ask]
        gm: /gm fight start foe:8 Skeletons ambush:foes
        gm: [Roll their attacks]
    """)
    (held,) = (k for k, one in (await state(prague)).items() if k.startswith("offer:"))
    assert await pings_after(prague, HALF) == [("#table", "ann")]
    await prague.wait(HALF)
    assert held not in await state(prague) and (await log(prague))[-2:] == ["TimeUp", "MobAttack"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_week_by_post_with_two_scenes_a_restart_and_a_silent_player(stage, game):
    await begin(stage, game)
    await stage.private_thread("cellar", "ann", "bob")
    await stage.play(f"""
        cat: /char new name:Ilse quick:true
        gm: /campaign option name:pace value:daily
        gm {CELLAR}: /scene open who:Greta, Odo private:true
        gm {LOFT}: /scene open who:Ilse
        gm {CELLAR}: /gm fight start foe:6 Skeletons ambush:party sides:true
        gm {LOFT}: /gm ask what:STR
    """)
    odo = (await persona(stage, "Odo")).id

    async def fight():
        return next(one for key, one in (await state(stage)).items() if key.startswith("fight:"))

    # Monday. Bob says nothing all week, and Cat needs reminding.
    await stage.say(f"ann {CELLAR}: [End turn]")
    assert sorted(await pings_after(stage, HALF)) == [("#cellar", "bob"), ("#loft", "cat")]
    assert (await stage.say(f"cat {LOFT}: [Roll]")).pings == ["gm"]
    assert await stage.restart() == []
    before = await fight()
    assert await pings_after(stage, HALF - HOUR) == [] and await fight() == before

    # Tuesday. The bot moves for him, and the GM takes that back.
    assert any("Time is up for Odo" in post for post in await stage.wait(HOUR))
    assert (await fight()).step > before.step
    await stage.say(f"gm {CELLAR}: /gm undo")
    assert await fight() == before
    assert await pings_after(stage, HALF - HOUR) == [] and await fight() == before
    assert await pings_after(stage, HOUR) == [("#cellar", "bob")]

    # Wednesday to Friday. Nobody answers in the cellar, while the loft plays on.
    for _ in range(3):
        await stage.say(f"cat {LOFT}: /roll 1d6")
        await pings_after(stage, 2 * HALF)
    assert (await log(stage)).count("TimeUp") == 3  # the undone one, and two in a row
    paused, entries = await fight(), await log(stage)
    assert await stage.bot.services.store.next_due() is None

    # The weekend. Nothing moves until someone does.
    assert await stage.wait(5 * HALF) == []
    assert (await fight(), await log(stage)) == (paused, entries)
    assert "Time is up" not in await stage.say("cat: /char sheet")
    assert "Time is up" not in await stage.say("cat: [Catch me up]")
    await stage.say("gm: /char away who:Odo")
    assert odo not in (await fight()).ids()
    assert await stage.bot.services.store.next_due() is not None


async def test_a_dm_shows_ones_own_share_and_says_where_to_act(prague):
    await prague.play("""
        gm: /journal add title:Miller text:He lies
        bob: /journal add title:Bridge text:It is out
    """)
    assert "DP" in await prague.say("ann in dm: /char sheet")
    assert "DP" not in await prague.say("ann in dm: /char sheet who:Odo")
    journal = await prague.say("ann in dm: /journal show")
    assert "Bridge" in journal and "Miller" not in journal
    assert "It is out" in await prague.say("ann in dm: /journal show entry:Bridge")
    await prague.say("ann in dm: /char sheet")
    before = await documents(prague)
    assert "go to #table" in await prague.say("ann in dm: [Roll a skill > Dodge]")
    assert (await prague.say("ann in dm: [All skills]")).private
    assert "needs a campaign" in await prague.say("dan in dm: /char sheet")
    assert await documents(prague) == before
    prague.server.guild.remove_member(prague.server.member("ann"))
    assert "no longer play" in await prague.say("ann in dm: /char sheet")


async def test_a_dm_asks_which_campaign_and_follows_who_plays_where(prague):
    store, ann = prague.bot.services.store, prague.server.member("ann").id
    await prague.play("""
        gm in #other: /setup campaign name:Vienna
        ann in #other: /char new name:Liesl quick:true
    """)
    assert len((await prague.say("ann in dm: /char sheet")).buttons) == 2
    sheet = await prague.say("ann in dm: [Vienna]")
    assert "Liesl" in sheet
    first, second = await store.campaigns_played(ann)

    await prague.say("gm in #other: /campaign assign who:Liesl player:@bob")
    assert await store.campaigns_played(ann) == [first]
    assert "no longer play" in await prague.say("ann in dm: [Catch me up]", on=sheet)
    await prague.say("gm in #other: /gm undo")
    assert await store.campaigns_played(ann) == [first, second]

    (file,) = (await prague.say("gm: /campaign export")).files
    await prague.play("""
        ann: /char delete
        ann: [Erase for good]
    """)
    assert await store.campaigns_played(ann) == [second]
    await prague.play(f"gm: /campaign import file:{file}\ngm: [Replace it]")
    assert await store.campaigns_played(ann) == [first, second]


async def test_a_group_in_a_site_is_reminded_once_and_never_moved(prague):
    await prague.play(f"""
        gm: /campaign option name:pace value:daily
        gm: /prep site name:Ossuary kind:crypt
        gm {CELLAR}: /scene open who:Greta
        gm {CELLAR}: /explore site:Ossuary
    """)
    visit = next(one for key, one in (await state(prague)).items() if key.startswith("visit:"))
    assert f"Greta, to make their next move in {visit.where}" in await prague.say("gm: /gm panel")
    assert [name for _, name in await pings_after(prague, HALF)] == ["ann"]
    assert await pings_after(prague, 4 * HALF) == []
    assert (await log(prague))[-2:] == ["Explore", "RemindLate"]


async def test_automatic_foes_that_were_undone_wait_for_the_press(prague):
    await prague.play("""
        gm: /campaign option name:foes value:automatic
        gm: /gm fight start foe:Skeleton ambush:foes
        gm: /gm undo
        gm: /gm edit who:Greta field:Luck value:1
    """)
    assert (await log(prague))[-3:] == ["MobAttack", "Undone", "Edit"]
    await prague.say("gm: [Roll their attacks]")
    assert (await log(prague))[-1] == "MobAttack"


async def test_a_question_that_follows_a_timed_answer_pings_again(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        bob: /char away
        ann: /char orders
        ann: [Luck against wounds > ask]
        gm: /gm fight start foe:12 Wolves ambush:foes
    """)
    assert "Round 1: Greta to answer" in await prague.say("gm: [Roll their attacks]")
    await pings_after(prague, HALF)
    asked = {key for key in await state(prague) if key.startswith("offer:")}
    assert await pings_after(prague, HALF) == [("#table", "ann")] * 2  # the time-out, the question
    now = await state(prague)
    assert now["fight:"].paused and asked.isdisjoint(now)
