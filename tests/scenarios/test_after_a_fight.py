"""By post, the end of a fight: who is paid, who is called, and what a redo brings back."""

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_absent_and_late import fell
from tests.scenarios.test_by_post import HALF, begin, persona
from tests.scenarios.test_reminders import DAILY

LOOT = {"black-death": "40 Gr", "microlite": "40 silver", "osr": "40 gp"}


async def purses(stage):
    return [(await persona(stage, name)).purse for name in ("Greta", "Odo")]


async def win_a_room(stage):
    await begin(stage, "microlite")
    await stage.play(f"""
        {DAILY}
        gm: /prep site name:Ossuary
        gm: [Read or change a room > 1]
        gm: [Rewrite]
        gm: {{Foes, such as 3 Skeletons: 2 Skeletons}}
        gm: /explore site:Ossuary
        ann: [Fight]
    """)
    await fell(stage, "microlite", 2)


@pytest.mark.parametrize("game", GAMES)
async def test_whoever_fought_before_leaving_shares_the_next_money_only(stage, game):
    async def share():
        before = await purses(stage)
        await stage.say(f"gm: /gm loot what:{LOOT[game]}")
        await stage.say(f"bob: [{'Split' if game == 'black-death' else 'Share out the money'}]")
        return [now - then for now, then in zip(await purses(stage), before, strict=True)]

    await begin(stage, game)
    await stage.play("""
        gm: /gm fight start foe:2 Skeletons ambush:party sides:true
        ann: [End turn]
        ann: /char away
    """)
    await stage.play("gm: /gm fight end\nann: /char away")
    greta, odo = await share()
    assert greta == odo > 0
    assert await share() == [0, 2 * odo]


async def test_the_party_is_pinged_as_the_gm_leads_it_in_and_the_panel_awaits_it(prague):
    await prague.play(f"{DAILY}\ngm: /prep site name:Ossuary kind:crypt")
    (entered,) = (await prague.say("gm: [Lead the party in]")).answers
    assert sorted(entered.pings) == ["ann", "bob"] and entered.files and not entered.edited
    assert "@ann" not in await prague.say("gm: /explore")
    panel = await prague.say("gm: /gm panel")
    assert "next move" in panel and "Nothing is waiting" not in panel


@pytest.mark.parametrize("end", ["[End the fight]", "/gm fight end"])
async def test_the_party_is_pinged_as_a_rooms_fight_ends_and_as_that_is_redone(stage, end):
    await win_a_room(stage)
    assert sorted((await stage.say(f"gm: {end}")).pings) == ["ann", "bob"]
    await stage.say("gm: /gm undo")
    assert sorted((await stage.say("gm: [Redo]")).pings) == ["ann", "bob"]


async def test_a_redone_ending_shows_its_rewards(stage):
    await win_a_room(stage)
    await stage.play("gm: [End the fight]\ngm: /gm undo")
    card = (await stage.say("gm: [Redo]")).messages[0].text
    assert "Redone: The fight is over" in card and "XP" in card and "silver" in card


async def test_a_redone_time_out_says_that_the_fight_ended_and_shows_the_room_once(stage):
    await win_a_room(stage)
    await stage.wait(HALF)
    await stage.wait(HALF)
    await stage.say("gm: /gm undo")
    redone = await stage.say("gm: [Redo]")
    assert (
        "The fight is over" in redone and "".join([redone.text, *redone.posts]).count("Ways:") == 1
    )


async def test_a_redo_keeps_a_private_scenes_result_in_it(prague):
    cellar = "in #table/cellar"
    await prague.private_thread("cellar", "ann")
    await prague.play(f"""
        gm {cellar}: /scene open who:Greta private:true
        gm {cellar}: /gm loot what:4321 Gr
        gm {cellar}: /gm undo
    """)
    assert "321" in await prague.say(f"gm {cellar}: [Redo]")
    assert "321" in await prague.say(f"ann {cellar}: /journal recap")
    assert "321" not in await prague.say("bob: /journal recap")
