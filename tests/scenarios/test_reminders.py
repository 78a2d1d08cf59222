"""Play by post's cards: what they say is owed, whom they ping, and their buttons."""

import re

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_by_post import HALF, HOUR, begin, log, persona, pings_after, state

DAILY = "gm: /campaign option name:pace value:daily"
FIGHT = "gm: /gm fight start foe:6 Skeletons ambush:party"


async def posted(stage, seconds, title):
    (post,) = (post for post in await stage.wait(seconds) if title in post)
    return post


def deadline_in(text):
    return int(re.findall(r"<t:(\d+):R>", text)[-1])


@pytest.mark.parametrize("game", GAMES)
async def test_a_test_shows_its_deadline_and_its_reminder_rolls_it(stage, game):
    await begin(stage, game)
    await stage.say(DAILY)
    asked = await stage.say("gm: /gm ask what:STR")
    assert asked.buttons[-2:] == ["Catch me up", "More"]
    due = (await state(stage))["timers:"].due.timestamp()
    assert deadline_in(asked.raw) == int(due) + 12 * HOUR
    assert "I will roll STR for Greta and Odo" in await posted(stage, HALF, "Still waiting")
    assert (await stage.say("ann: [Catch me up]")).private
    await stage.say("ann: [Roll STR]")
    assert "nobody left" in await stage.say("ann: [Roll]")
    assert (await stage.say("bob: [Roll STR]")).pings == ["gm"]
    assert "timers:" not in await state(stage)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("pace", "pings"), [("live", []), ("daily", ["gm"])])
async def test_the_gm_is_pinged_for_the_foes_turn_only_by_post(stage, game, pace, pings):
    await begin(stage, game)
    await stage.play(f"gm: /campaign option name:pace value:{pace}\nbob: /char away")
    turn = await stage.say(f"{FIGHT} sides:true")
    assert ("Catch me up" in turn.buttons) == ("<t:" in turn.raw) == bool(pings)
    for _ in range(2):  # an ambush may win the next round's initiative too
        if "Waiting for the GM" not in turn:
            turn = await stage.say("ann: [End turn]")
    assert "Waiting for the GM" in turn and turn.pings == pings


async def test_a_question_for_the_gm_pings_at_once_and_is_repeated_with_its_buttons(stage):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:microlite
        ann: /char new name:Greta class:Barbarian quick:true
        {DAILY}
    """)
    assert (await stage.say("ann: /check what:Find a trap")).pings == ["gm"]
    reminder = await posted(stage, HALF, "Still waiting")
    assert "May they try" in reminder
    assert "[GM: allow it]" in stage.seen_by("gm").rpartition("Still waiting")[2]
    await stage.say("gm: [GM: allow it]")
    assert "timers:" not in await state(stage)


async def test_a_sites_reminder_has_its_exits_and_spares_the_fallen(prague):
    await prague.play(f"""
        {DAILY}
        gm: /prep site name:Ossuary kind:crypt
        gm: /explore site:Ossuary
        gm: /gm effect who:Odo name:Unconscious
    """)
    before = await state(prague)
    assert await pings_after(prague, HALF) == [("#table", "ann")]
    after = await state(prague)
    assert {key for key in after if after[key] != before[key]} == {"timers:"}
    first = re.search(r"\[([^]>]+)\]", prague.seen_by("ann").rpartition("Still waiting")[2])[1]
    await prague.say(f"ann: [{first}]")
    assert (await log(prague))[-1] == "SiteMove"


@pytest.mark.parametrize("label", ["bot plays Greta", "sit Greta out"])
async def test_a_time_out_names_the_move_and_one_press_excuses_its_player(prague, label):
    await prague.play(f"""
        {DAILY}
        bob: /char away
        ann: /char orders
        ann: [When the bot takes my turn > bold]
        {FIGHT}
    """)
    reminder = await posted(prague, HALF, "Still waiting")
    assert re.search(r"play for Greta \(.*Skeleton.*; orders: bold\)", reminder)
    assert ("#table", "ann") in await pings_after(prague, HALF)
    assert "isn't yours" in await prague.say(f"bob: [GM: {label}]")
    await prague.say(f"gm: [GM: {label}]")
    assert (await persona(prague, "Greta")).away.bot == label.startswith("bot")
    await prague.say("ann: [I'm back]")
    assert (await persona(prague, "Greta")).away is None


async def test_several_late_players_are_excused_from_a_menu(prague):
    await prague.play(f"{DAILY}\ngm: /gm ask what:Climb")
    await prague.wait(HALF)
    await prague.wait(HALF)
    await prague.say("gm: [GM: until they are back > Bot plays Odo]")
    assert (await persona(prague, "Odo")).away.bot and not (await persona(prague, "Greta")).away


async def test_a_pause_pings_the_table_and_any_player_carries_on(prague):
    await prague.play(f"{DAILY}\n{FIGHT}")
    for _ in range(5):
        await prague.wait(HALF)
    assert {name for _, name in await pings_after(prague, HALF)} == {"ann", "bob", "gm"}
    assert "Join with" in await prague.say("dan: [Carry on]")
    for who in ("ann", "bob"):
        caught_up = await prague.say(f"{who}: [Catch me up]")
        assert "paused" in caught_up and ", due" not in caught_up
    await prague.say("ann: [Carry on]")
    assert (await log(prague)).count("TimeUp") == 3
    assert await prague.bot.services.store.next_due() is not None


async def test_an_unanswered_trick_lapses_in_an_hour(prague):
    await prague.play(f"""
        {DAILY}
        bob: /char away
        gm: /gm edit who:Greta field:Fighting value:8
        gm: /gm fight start foe:Bear ambush:party
    """)
    prague.load_dice(*[1] * 3)
    await prague.say("ann: /attack target:Bear")
    held = (await state(prague))["fight:"]
    assert held.held
    lapsed = await posted(prague, HOUR + 120, "follow-up lapses")
    assert "Time is up for" not in lapsed and "bot plays" not in prague.seen_by("gm")
    now = await state(prague)
    assert now["fight:"].step > held.step
    assert [timer.unanswered for timer in now["timers:"].running.values()] == [0]


async def test_a_player_whose_character_sinks_is_pinged(prague):
    await prague.play(f"{DAILY}\ngm: /disease who:Greta infect:Black Death")
    prague.load_dice(*[6] * 40)
    assert "ann" in (await prague.say("gm: /gm time pass days:1")).pings
