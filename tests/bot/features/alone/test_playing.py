"""Campaigns with no GM: who owns them, and what their leader may do."""

import pytest

from bot.games.tables import campaign_of, table_of
from bot.playground.script import ScriptError
from bot.store import Commit
from rules.core.model import Persona
from tests.support import invariants

DM = "ann in dm:"


async def owned(stage, name="ann"):
    store = stage.bot.services.store
    ids = await store.campaigns_owned(stage.server.member(name).id)
    return [await store.snapshot(id) for id in ids]


async def present(stage):
    store, channel = stage.bot.services.store, stage.server.member("ann").user.dm_channel
    return campaign_of(await store.snapshot(await store.campaign_at(channel.id)))


async def another(stage):
    await stage.play(f"{DM} /help\n{DM} [Your campaigns]\n{DM} [New: Black Death]")


async def test_help_begins_a_campaign_in_a_dm_that_outlives_a_restart(stage):
    await stage.play(f"{DM} /help\n{DM} [Play with no GM]")
    await stage.restart()
    await stage.say(f"{DM} /play")
    [snapshot] = await owned(stage)
    campaign = campaign_of(snapshot)
    assert (snapshot.guild, campaign.gms, campaign.leader) == (0, [], snapshot.owner)
    await stage.say(f"{DM} /char new name:Greta quick:true")
    assert "Greta" in await stage.say(f"{DM} /check what:Hear Noise")
    assert "Greta" in await stage.say(f"{DM} /char sheet")
    assert "/play" in await stage.say("bob in dm: /char sheet")
    with pytest.raises(ScriptError):
        await stage.say(f"{DM} /scene close")


async def test_a_person_keeps_three_and_commands_follow_the_last_played(stage):
    await stage.play(f"{DM} /play\n{DM} [Cleric]")
    await another(stage)
    await stage.say(f"{DM} [Cleric]")
    listing = await stage.say(f"{DM} /play game:Black Death")
    await stage.play(f"{DM} [New: Black Death]\n{DM} [Cleric]")
    await stage.wait(10)
    assert "3 campaigns" in await stage.say(f"{DM} [New: Black Death]", on=listing)
    assert len(await owned(stage)) == 3 and (await present(stage)).name == "Black Death 3"
    await stage.say(f"{DM} [Go on: Black Death 1]")
    assert (await present(stage)).name == "Black Death 1"
    await stage.play(f"{DM} /campaign delete\n{DM} [Erase it for good]")
    assert [campaign_of(one).name[-1] for one in await owned(stage)] == ["2", "3"]
    assert "Go on: Black Death 2" in (await stage.say(f"{DM} /play")).buttons


async def test_two_at_once_begin_one(stage):
    await stage.together(f"{DM} /play", f"{DM} /play")
    assert len(await owned(stage)) == 1


async def test_an_export_opens_beside_its_original_and_in_a_server(stage):
    stage.server.role("Managers", "ann")
    await stage.play(f"{DM} /play\n{DM} /char new name:Greta quick:true")
    [file] = (await stage.say(f"{DM} /campaign export")).files
    await stage.play(f"{DM} /campaign import file:{file}\n{DM} [Keep both]")
    assert len(await owned(stage)) == 2 and (await present(stage)).name == "Black Death 1 (2)"
    await stage.say(f"ann: /campaign import file:{file}")
    for ann in (DM, "ann:"):
        assert "Greta" in (await stage.say(f"{ann} /check what:Hear Noise")).public
        assert "I am the GM" in await stage.say(f"{ann} /gm panel")


async def test_a_host_can_turn_them_off_but_not_their_export(stage):
    await stage.say(f"{DM} /play")
    await stage.restart(DM_CAMPAIGNS="0")
    for line in (f"{DM} /play", "bob in dm: /play", f"{DM} /char new name:Ilse"):
        assert "turned off" in await stage.say(line)
    assert (await stage.say(f"{DM} /campaign export")).files
    await stage.play(f"{DM} /campaign delete\n{DM} [Erase it for good]")
    assert await owned(stage) == await owned(stage, "bob") == []


async def test_a_channel_needs_a_manager_who_then_leads_without_being_gm(stage):
    assert "Manage Server" in await stage.say("ann: /play")
    await stage.play("gm: /play\nann: /char new name:Greta quick:true")
    for command in ("/gm panel", "/gm log", "/gm edit who:Greta field:luck value:9"):
        assert "I am the GM here" in await stage.say(f"gm: {command}")
    assert "leader" in await stage.say("bob: /gm undo")
    for command in ("/campaign export", "/campaign option", "/gm chair"):
        assert "leader" in await stage.say(f"ann: {command}")
    assert (await stage.say("gm: /campaign chronicle")).files
    assert await stage.suggest("gm: /campaign option name:")
    assert not await stage.suggest("ann: /campaign option name:")
    assert (await stage.say("gm: /campaign option")).menus
    await stage.play("gm: /gm chair\ngm: [Take the chair]")
    assert "Greta" in await stage.say("gm: /gm panel")


async def test_the_leader_undoes_only_what_they_could_see(stage):
    await stage.play("gm: /play\nann: /char new name:Greta quick:true")
    await stage.play("ann: /item buy item:Torch\nann: /journal add title:Hoard text:Under the oak")
    await stage.say("ann: /char orders")
    undone = await stage.say("gm: /gm undo")
    assert "Undone" in undone.public
    assert "Redone" in (await stage.say("gm: /gm redo")).public
    await stage.say("ann: /roll dice:1d6 label:Poison secret:secret")
    [secret] = await stage.bot.services.store.entries(
        await stage.bot.services.store.campaign_at(stage.server.channel("table").id), limit=1
    )
    refused = await stage.say(f"gm: /gm undo number:{secret.seq}")
    assert refused.private and "Poison" not in refused and "Ask the GM" not in refused


async def test_a_table_can_forgo_undo(stage):
    await stage.play("gm: /play undo:false\ngm: /char new name:Greta quick:true")
    assert "no undo" in await stage.say("gm: /gm undo")
    [file] = (await stage.say("gm: /campaign export")).files
    await stage.say(f"gm in dm: /campaign import file:{file}")
    assert "no undo" in await stage.say("gm in dm: /gm undo")


async def test_a_gm_lends_the_chair_but_not_their_secrets(stage):
    await stage.play("gm: /setup campaign name:Prague\nann: /char new name:Greta quick:true")
    assert "has a GM" in await stage.say("ann: /play")
    await stage.say("gm: /gm chair leader:ann")
    assert "I am the GM" in (await stage.say("gm: [Hand it over]")).public
    assert "I am the GM here" in await stage.say("gm: /gm panel")
    for command in ("/campaign export", "/campaign delete", "/gm chair"):
        assert "own GM" in await stage.say(f"ann: {command}")
    assert "nothing left" in await stage.say("ann: /gm undo")
    await stage.say("ann: /item buy item:Torch")
    assert "Undone" in await stage.say("ann: /gm undo")
    await stage.say("gm: /gm chair")
    assert "GM: gm" in (await stage.say("gm: [Take the chair]")).public
    assert "Greta" in await stage.say("gm: /gm panel")
    assert "Only this campaign's GM" in await stage.say("ann: /gm undo")


async def test_a_lent_campaign_keeps_its_house_rules(stage):
    await stage.play("gm: /setup campaign name:Prague\ngm: /char new name:Greta quick:true")
    before = (await stage.say("gm: /campaign option")).text
    await stage.play("gm: /gm chair\ngm: [Hand it over]\ngm: [Play]")
    assert (await stage.say("gm: /campaign option")).text == before


async def test_in_someone_elses_dm_play_says_where_to_go(stage):
    emit = stage.env.backend.emit

    def as_if_brought_along(event, payload):
        if event == "INTERACTION_CREATE":
            payload["context"] = 2
        emit(event, payload)

    stage.env.backend.emit = as_if_brought_along
    assert "open a DM with me" in await stage.say(f"{DM} /play")
    assert "Play with no GM" not in (await stage.say(f"{DM} /help")).buttons
    assert await owned(stage) == []


async def test_a_dm_gets_announcements_and_live_cards_and_lends_to_its_owner_alone(stage):
    await stage.play(f"{DM} /play\n{DM} /char new name:Greta quick:true\n{DM} /gm chair")
    assert "GM: ann" in await stage.say(f"{DM} [Take the chair]")
    month = await stage.say(f"{DM} /gm time pass days:30")
    assert any("moon" in post.lower() for post in month.posts)
    await stage.say(f"{DM} /gm fight start foe:Wolf")
    assert "Wolf" in stage.seen_by("ann") and "Wolf" not in stage.seen_by("bob")
    assert await stage.bot.services.store.unsent() == []
    await stage.say(f"{DM} /gm chair leader:bob")
    assert "Nobody else" in await stage.say(f"{DM} [Hand it over]")


async def test_a_sheet_in_a_server_is_still_within_reach(stage):
    await stage.play("gm: /setup campaign name:Prague\nann: /char new name:Greta quick:true")
    await stage.play(f"{DM} /play\n{DM} /help\n{DM} [Your campaigns]")
    assert "Greta" in await stage.say(f"{DM} [My sheets in servers]")


async def test_a_level_may_be_chosen_from_the_towns_menu(stage):
    await stage.play("gm: /play game:osr\ngm: [Guerrier]")
    before = await invariants.snapshot(stage)
    table = table_of(before)
    table.party(Persona)[0].xp = 2000
    await stage.bot.services.store.commit(before, Commit(documents=table.changes()))
    await stage.play("gm: /play\ngm: [Choose my own gains]\ngm: [Suggest the rest]")
    assert table_of(await invariants.snapshot(stage)).party(Persona)[0].level == 2
