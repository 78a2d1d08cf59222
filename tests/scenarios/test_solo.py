"""A campaign with no GM, through the real bot."""

from datetime import timedelta
from random import Random

import pytest

from bot.features.log import story
from bot.features.validation.rehearsal import rehearse
from bot.games.tables import read_events, table_of
from rules.core.fight.turns import ready
from rules.core.model import Headline, Rolled
from rules.core.model.saga import Saga
from rules.core.model.sites import Site
from tests.support import invariants

DM = "ann in dm:"
LOOKS = ("More", "Order", "My sheet", "Undo", "Rest", "End turn")


async def snapshot(stage):
    store = stage.bot.services.store
    [id] = await store.campaigns_owned(stage.server.member("ann").id)
    return await store.with_library(await store.snapshot(id))


async def documents(stage):
    found = await snapshot(stage)
    return {**found.documents, **found.library}


def newest_buttons(stage):
    for message in reversed(stage.server.member("ann").user.dm_channel.history()):
        labels = [getattr(one, "label", "") for row in message.components for one in row.children]
        if labels := [one for one in labels if one and not one.startswith(LOOKS)]:
            return labels
    return []


@pytest.mark.parametrize("seed", [1, 2])
async def test_the_newest_card_always_leads_on(stage, seed):
    stage.seed(seed)
    rng = Random(seed)
    await stage.say(f"{DM} /play")
    for _ in range(120):
        saga = table_of(await snapshot(stage)).get(Saga, "")
        if saga.done or saga.failed or saga.ending:
            return
        await stage.wait(10)
        buttons = newest_buttons(stage)  # a random walk may never find a site's far end
        reply = await stage.say(f"{DM} [{'Leave' if 'Leave' in buttons else rng.choice(buttons)}]")
        assert "GM" not in str(reply)
    pytest.fail("the first quest never ended")


@pytest.mark.parametrize(
    ("game", "calling"), [("Microlite20", "Amazon"), ("Six-level OSR", "Guerrier")]
)
async def test_a_d20_game_leads_on_into_its_dungeon_and_can_be_imported(stage, game, calling):
    rng = Random(1)
    await stage.play(f"{DM} /play game:{game}\n{DM} [{calling}]\n{DM} [Set out]")
    for _ in range(12):
        await stage.wait(10)
        assert "GM" not in str(await stage.say(f"{DM} [{rng.choice(newest_buttons(stage))}]"))
    table = table_of(await snapshot(stage))
    assert any(key.startswith(Site.kind) for key in await documents(stage))
    rehearse(table.game, await documents(stage), table.now)


async def test_the_leader_takes_back_each_kind_of_press(stage):
    await stage.say(f"{DM} /play")
    for press in ("Cleric", "Love", "Skip this episode", "Set out"):
        before = await documents(stage)
        await stage.say(f"{DM} [{press}]")
        assert await documents(stage) != before
        await stage.say(f"{DM} /gm undo")
        assert await documents(stage) == before
        await stage.wait(10)
        await stage.say(f"{DM} [{press}]")


async def test_a_gm_hands_over_in_mid_fight_and_takes_the_chair_back(stage):
    await stage.play(
        """
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        gm: /gm fight start foe:Grimalkin
        gm: /gm chair leader:@ann
        gm: [Hand it over]
        ann: [Play]
        """
    )
    table = table_of(await invariants.snapshot(stage))
    assert table.saga.quest
    assert table.fight is None or [one.name for one in ready(table, table.fight)] == ["Greta"]
    await stage.play("gm: /gm chair\ngm: [Take the chair]")
    assert "has a GM" in await stage.say("ann: /play")


async def test_the_first_roll_comes_within_six_presses(stage):
    stage.seed(1)
    await stage.say(f"{DM} /play")
    for press in ("Landsknecht", "Money"):
        await stage.say(f"{DM} [{press}]")
    await stage.say(f"{DM} [{newest_buttons(stage)[0]}]")
    store = stage.bot.services.store
    entries = await store.entries((await snapshot(stage)).id, limit=3)
    told = [event for entry in entries for event in read_events(entry.events)]
    assert any(isinstance(event, Rolled) and not event.detail for event in told)


async def test_a_blind_roll_that_nobody_would_see_is_refused(stage):
    await stage.play(f"{DM} /play\n{DM} [Landsknecht]\n{DM} [Money]")
    seq = (await snapshot(stage)).seq
    for command in ("/check what:Stealth", "/roll dice:1d6"):
        assert "Use secret" in await stage.say(f"{DM} {command} secret:blind")
    assert (await snapshot(stage)).seq == seq


async def test_friends_join_and_a_majority_decides(stage):
    async def saga():
        return table_of(await invariants.snapshot(stage)).saga

    await stage.play("gm: /play\ngm: [Landsknecht]\ngm: [Money]\ngm: [Skip this episode]")
    for name in ("ann", "bob"):
        await stage.play(f"{name}: [Join, or my sheet]\n{name}: [Cleric]\n{name}: [Love]")
    await stage.say("ann: [Set out]")
    assert ((await saga()).screen, [*(await saga()).votes.values()]) == ("town", ["go"])
    await stage.say("bob: [Set out]")
    assert ((await saga()).screen, (await saga()).votes) == ("episode", {})


async def test_the_leader_plays_for_others_and_alone_fights_it_out(stage):
    await stage.play(
        """
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        bob: /char new name:Hans class:Landsknecht quick:true
        gm: /gm fight start foe:Villager count:6
        gm: /gm chair leader:@ann
        gm: [Hand it over]
        ann: [Play]
        """
    )
    assert "leader" in await stage.say("bob: /gm fight next")
    assert any("Hans" in str(one) for one in await stage.suggest("ann: /char away who:"))
    for lines in ("ann: [Order]\nann: [Play for]", "ann: /char away who:Hans\nann: [Fight it out]"):
        *first, last = lines.split("\n")
        await stage.play("\n".join(first))
        before = await invariants.snapshot(stage)
        await stage.say(last)
        assert (await invariants.snapshot(stage)).documents != before.documents
        await stage.say("ann: /gm undo")
        assert (await invariants.snapshot(stage)).documents == before.documents


async def test_the_chronicle_heads_a_fight_with_its_outcome(stage):
    stage.seed(1)
    await stage.play(
        f"""
        {DM} /play
        {DM} [Landsknecht]
        {DM} [Money]
        {DM} /gm chair
        {DM} [Take the chair]
        {DM} /gm fight start foe:Villager count:3
        {DM} /gm chair
        {DM} [Hand it over]
        {DM} [Play]
        """
    )
    while table_of(await snapshot(stage)).fight:
        await stage.wait(10)
        await stage.say(f"{DM} [{newest_buttons(stage)[0]}]")
    [last] = await stage.bot.services.store.entries((await snapshot(stage)).id, limit=1)
    told = story.story_of(last, read_events(last.events), story.routine_actions())
    assert [one.text for one in told if isinstance(one, Headline)] == ["A fight won"]


async def test_an_old_button_says_that_it_has_switched_campaigns(stage):
    await stage.play(f"{DM} /play\n{DM} [Landsknecht]")
    await stage.play(f"{DM} /help\n{DM} [Your campaigns]\n{DM} [New: Microlite]")
    assert "from Black Death 1" in await stage.say(f"{DM} [Money]")
    assert "That button" not in await stage.say(f"{DM} [Skip this episode]")


async def test_undo_passes_over_a_look_at_the_room_and_shows_the_room_before(stage):
    stage.seed(1)
    await stage.play(f"{DM} /play game:osr\n{DM} [Guerrier]\n{DM} [Set out]\n{DM} [Skip this]")
    before, ways = await documents(stage), newest_buttons(stage)
    await stage.say(f"{DM} [{ways[0]}]")
    after = await documents(stage)
    await stage.play(f"{DM} /play\n{DM} /gm undo")
    assert await documents(stage) == before != after
    assert ways[0] in newest_buttons(stage)
    await stage.say(f"{DM} [Redo]")
    assert await documents(stage) == after
    await stage.wait(10)
    await stage.play(f"{DM} /gm undo\n{DM} [{ways[0]}]")
    assert await documents(stage) != before


async def test_a_day_later_a_friend_goes_on_without_the_leader(stage):
    await stage.play("gm: /play\ngm: [Landsknecht]\ngm: [Money]\ngm: [Skip this episode]")
    await stage.play("bob: [Join, or my sheet]\nbob: [Cleric]\nbob: [Love]")
    assert "Waiting for" in await stage.say("bob: [Set out]")
    await stage.wait(timedelta(days=1).total_seconds())
    await stage.say("bob: [Set out]")
    assert table_of(await invariants.snapshot(stage)).saga.screen == "episode"


async def test_a_hopeless_fight_is_left_only_when_the_player_says_so(stage):
    stage.seed(1)
    await stage.play(
        """
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        gm: /gm fight start foe:Ignis Fatuus
        gm: /gm chair leader:@ann
        gm: [Hand it over]
        """
    )
    assert "Nothing has harmed the foes" in await stage.say("ann: [Play]")  # Greta is lured
    before = await invariants.snapshot(stage)
    await stage.say("ann: [Break off]")
    assert table_of(before).fight and not table_of(await invariants.snapshot(stage)).fight
    await stage.say("ann: /gm undo")
    assert (await invariants.snapshot(stage)).documents == before.documents


async def test_the_kit_is_one_press_and_one_undo(stage):
    stage.seed(1)
    await stage.play(f"{DM} /play game:osr\n{DM} [Occultiste]")
    before = await documents(stage)
    assert "3 healing potions" in await stage.say(f"{DM} [Buy the suggested kit]")
    assert "Buy the suggested kit" not in newest_buttons(stage)
    await stage.say(f"{DM} /gm undo")
    assert await documents(stage) == before


async def test_a_quiet_player_comes_back_to_the_fight_that_play_finished(stage):
    stage.seed(1)
    await stage.play(
        """
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        bob: /char new name:Hans class:Landsknecht quick:true
        gm: /gm fight start foe:Villager count:3
        gm: /gm chair leader:@ann
        gm: [Hand it over]
        ann: [Play]
        ann: [Fight it out]
        """
    )
    await stage.wait(timedelta(days=2).total_seconds())
    assert table_of(await invariants.snapshot(stage)).fight
    await stage.say("ann: /play")
    assert not table_of(await invariants.snapshot(stage)).fight
    back = await stage.say("bob: /play")
    assert "no longer played" in back and "[Undo]" not in back
    await stage.say("bob: /char sheet")
    assert "The party beat" in await stage.say("bob: [Catch me up]")
