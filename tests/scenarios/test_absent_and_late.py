"""Shares for those who come and go, and what the timers do about the late."""

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_by_post import HALF, begin, log, persona, pings_after, state
from tests.scenarios.test_reminders import DAILY, FIGHT


async def earned(stage, *names):
    found = [await persona(stage, name) for name in names]
    return [one.half_ap if hasattr(one, "half_ap") else one.xp for one in found]


async def fell(stage, game, count=1):
    field = "CON" if game == "black-death" else "HP"
    for number in range(1, count + 1):
        await stage.say(f"gm: /gm edit who:Skeleton {number} field:{field} value:0")


async def test_whoever_is_next_is_pinged_after_a_restart(prague):
    await prague.say(DAILY)
    (first,) = (await prague.say(FIGHT)).pings
    await prague.wait(HALF)
    await prague.restart()
    second = "bob" if first == "ann" else "ann"
    assert await pings_after(prague, HALF) == [("#table", first), ("#table", second)]


@pytest.mark.parametrize("game", GAMES)
async def test_a_share_goes_to_whoever_fought_and_not_to_whoever_came_after(stage, game):
    await begin(stage, game)
    await stage.play("""
        cat: /char new name:Ilse quick:true
        dan: /char new name:Veit quick:true
        cat: /char away
        gm: /gm fight start foe:4 Skeletons ambush:party sides:true
        ann: [End turn]
    """)
    assert "Keeping a share" in await stage.say("ann: /char away")
    assert "Keeping a share" not in await stage.say("dan: /char away")  # before his first turn
    await fell(stage, game, 4)
    await stage.say("cat: /char back")
    assert (await persona(stage, "Ilse")).id not in (await state(stage))["fight:"].ids()
    ended = await stage.say("gm: [End the fight]")
    greta, odo, ilse, veit = await earned(stage, "Greta", "Odo", "Ilse", "Veit")
    assert greta == odo > 0 and ilse == veit == 0
    assert game != "microlite" or "÷ 2 heroes" in ended


async def test_a_latecomer_earns_microlites_xp_without_dividing_it(stage):
    await begin(stage, "microlite")
    await stage.play("""
        ann: /char away
        gm: /gm fight start foe:2 Skeletons ambush:party
        ann: /char back
    """)
    await fell(stage, "microlite", 2)
    assert "dividing it: Greta" in await stage.say("gm: [End the fight]")
    assert await earned(stage, "Greta", "Odo") == [2, 2]


@pytest.mark.parametrize("game", GAMES)
async def test_a_won_fight_ends_at_the_gms_deadline(stage, game):
    await begin(stage, game)
    await stage.play(f"{DAILY}\ngm: /gm fight start foe:2 Skeletons ambush:party")
    await fell(stage, game, 2)
    assert await pings_after(stage, HALF) == [("#table", "gm")]
    assert {name for _, name in await pings_after(stage, HALF)} == {"ann", "bob", "gm"}
    assert "fight:" not in await state(stage) and all(await earned(stage, "Greta", "Odo"))
    await stage.say("gm: [GM: undo]")
    assert "fight:" in await state(stage) and await earned(stage, "Greta", "Odo") == [0, 0]


async def test_a_reminder_names_only_what_is_still_owed(prague):
    await prague.play(f"{DAILY}\ngm: /gm ask what:Swim")
    await prague.wait(HALF)
    await prague.say("ann: [Roll Swim]")
    assert "I will roll Swim for Odo" in prague.seen_by("gm")
    await prague.say("bob: /check what:Swim")
    seen = prague.seen_by("gm")
    assert "No longer waiting" in seen and "Still waiting" not in seen and "I will" not in seen


async def test_the_gm_is_pinged_once_at_a_second_miss_running(prague):
    async def miss():
        await prague.say("gm: /gm ask what:Swim who:Greta")
        await prague.say("gm: /roll 1d6")
        await prague.wait(HALF)
        return any("twice running" in post and "@gm" in post for post in await prague.wait(HALF))

    await prague.say(DAILY)
    assert not await miss()
    await prague.say("ann: /roll 1d6")
    assert [await miss() for _ in range(3)] == [False, True, False]
    assert (await log(prague)).count("TimeUp") == 4


async def test_the_away_card_hands_the_character_to_the_bot(prague):
    await prague.play(f"{FIGHT}\nann: /char away")
    assert "isn't yours" in await prague.say("bob: [Let the bot play me]")
    await prague.say("ann: [Let the bot play me]")
    greta = await persona(prague, "Greta")
    assert greta.away.bot and greta.id in (await state(prague))["fight:"].ids()
