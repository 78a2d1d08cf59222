"""Choosing another game before there are characters, and playing again after the end."""

import pytest

from bot.games.tables import campaign_of, table_of
from bot.store import Commit
from rules.core.model import Persona
from rules.core.model.saga import Quest, Saga
from rules.core.solo import decks
from rules.core.solo.actions import Skip
from tests.support.forged_presses import submit

DM = "ann in dm:"


async def campaigns(stage, who):
    """Each one's snapshot by name, and the name of the one that has the channel."""
    store, ann = stage.bot.services.store, stage.server.member("ann")
    if who == DM:
        ids, channel = await store.campaigns_owned(ann.id), ann.user.dm_channel
    else:
        ids, channel = (
            await store.campaigns_of(stage.server.guild.id),
            stage.server.channel("table"),
        )
    found = {id: await store.snapshot(id) for id in ids}
    here = found.get(await store.campaign_at(channel.id))
    return {campaign_of(one).name: one for one in found.values()}, here and campaign_of(here).name


async def finish(stage, who, joining=""):
    """Play a Microlite campaign whose story is then put at its end."""
    await stage.play(f"{who} /play game:Microlite20\n{joining or f'{who} [Amazon]'}")
    found, here = await campaigns(stage, who)
    table = table_of(found[here])
    saga = table.get(Saga, "")
    saga.ending, saga.screen, saga.done = "victory", "end", [saga.quest.plot]
    await stage.bot.services.store.commit(found[here], Commit(documents=table.changes()))
    await stage.say(f"{who} /play")


@pytest.mark.parametrize("who", [DM, "gm:"])
async def test_the_first_card_leads_to_every_game_and_leaves_nothing_behind(stage, who):
    await stage.restart(DM_CAMPAIGNS="1")
    assert "Landsknecht" in (await stage.say(f"{who} /play")).buttons
    await stage.play(f"{who} [Another game]\n{who} [Microlite20]")
    assert "Landsknecht" not in stage.seen_by(who.split()[0].strip(":"))
    await stage.play(f"{who} /play game:osr\n{who} [Guerrier]")
    found, here = await campaigns(stage, who)
    assert list(found) == [here] == ["Six-level OSR 1"]


async def test_only_a_manager_replaces_and_never_once_there_is_a_character(stage):
    await stage.say("gm: /play")
    for line in ("ann: [Another game]", "ann: /play game:osr"):
        assert "Manage Server" in await stage.say(line)
    await stage.play("gm: [Another game]\nann: [Cleric]")
    assert "already played here" in await stage.say("gm: [Microlite20]")
    assert "under way" in await stage.say("gm: /play game:osr")
    assert list((await campaigns(stage, "gm:"))[0]) == ["Black Death 1"]


async def test_a_player_who_led_may_play_again_but_never_keeps_the_campaign(stage):
    await finish(stage, "gm:", "ann: [Amazon]\nbob: [Join, or my sheet]\nbob: [Paladin]")
    assert "leader: ann" in await stage.say("bob: [Play again]")
    assert "Microlite20" in (await stage.say("ann: [Another game]")).buttons
    await stage.play("ann: [Play again]\nann: [Amazon]")
    assert (await campaigns(stage, "gm:"))[1] == "Microlite20 2"
    assert "who began" in await stage.say("ann: /campaign export")
    assert "Undone" in await stage.say("ann: /gm undo")


async def test_a_campaign_with_no_character_is_kept_if_anything_was_done_in_it(stage):
    await stage.play("gm: /play\ngm: /oracle question:Is it raining?\ngm: /play game:osr")
    found, here = await campaigns(stage, "gm:")
    assert (len(found), here) == (2, "Six-level OSR 1")


async def test_a_lent_campaign_is_never_replaced(stage):
    await stage.play("gm: /setup campaign name:Prague\ngm: /gm chair\ngm: [Hand it over]")
    await stage.play("gm: [Play]\ngm: /play game:osr")
    found, here = await campaigns(stage, "gm:")
    assert list(found) == [here] == ["Prague"]


@pytest.mark.parametrize("who", [DM, "gm:"])
async def test_playing_again_keeps_the_finished_campaign(stage, who):
    await finish(stage, who)
    assert "Won 1 of 1 quest" in stage.seen_by(who.split()[0].strip(":"))
    reader = DM if who == DM else "ann:"  # who needn't be the leader
    assert (await stage.say(f"{reader} [Chronicle]")).files
    before = (await campaigns(stage, who))[0]["Microlite20 1"].documents
    await stage.play(f"{who} [Another game]\n{who} [Black Death]\n{who} [Cleric]")
    found, here = await campaigns(stage, who)
    assert here == "Black Death 1" and found["Microlite20 1"].documents == before
    [file] = (await stage.say(f"{who} [Export the old one]")).files
    assert file.startswith("microlite20-1")


async def test_naming_a_game_plays_again_and_an_old_button_cannot_displace_it(stage):
    await finish(stage, "gm:")
    asked = await stage.say("gm: [Another game]")
    await stage.play("gm: /play game:osr\ngm: [Guerrier]")
    assert "already played here" in await stage.say("gm: [Black Death]", on=asked)
    found, here = await campaigns(stage, "gm:")
    assert (len(found), here) == (2, "Six-level OSR 1")


async def test_a_full_dm_hands_over_the_export_before_it_makes_room(stage):
    await stage.restart(DM_CAMPAIGNS="1")
    await finish(stage, DM)
    for line in ("/play game:osr", "[Play again]"):
        assert "Download, then erase" in (await stage.say(f"{DM} {line}")).buttons
    assert len((await stage.say(f"{DM} [Download, then erase]")).files) == 2
    await stage.play(f"{DM} [Erase it for good]\n{DM} [Play again]\n{DM} [Six-level OSR]")
    assert list((await campaigns(stage, DM))[0]) == ["Six-level OSR 1"]


@pytest.mark.parametrize("who", [DM, "gm:"])
async def test_play_again_keeps_the_game_and_a_button_brings_the_old_campaign_back(stage, who):
    await finish(stage, who)
    await stage.play(f"{who} [Play again]\n{who} [Amazon]")
    assert (await campaigns(stage, who))[1] == "Microlite20 2"
    await stage.play(f"{who} /help\n{who} [Your campaigns]")
    assert "Chronicle" in (await stage.say(f"{who} [Go on: Microlite20 1]")).buttons
    found, here = await campaigns(stage, who)
    assert (len(found), here) == (2, "Microlite20 1")


async def test_a_player_is_sent_to_the_leader_and_a_gms_campaign_is_never_displaced(stage):
    await finish(stage, "gm:")
    assert "leader" in await stage.say("ann: [Play again]")
    await stage.play("gm: [Play again]\ngm: [Amazon]\ngm: /help")
    assert "Your campaigns" not in (await stage.say("ann: /help")).buttons
    listed = await stage.say("gm: [Your campaigns]")
    await stage.play("gm: /setup channel use:nothing\ngm: /setup campaign name:Prague")
    await stage.say("gm: [Go on: Microlite20 1]", on=listed)
    assert (await campaigns(stage, "gm:"))[1] == "Prague"


async def test_naming_a_game_that_is_under_way_in_a_dm_begins_no_second(stage):
    await stage.play(f"{DM} /play\n{DM} [Cleric]\n{DM} /play game:osr\n{DM} [New: Six-level OSR]")
    assert "Go on: Black Death 1" in (await stage.say(f"{DM} /play game:black")).buttons
    assert len((await campaigns(stage, DM))[0]) == 2


async def test_undoing_the_ending_takes_its_last_card_away(stage):
    await stage.play("gm: /play game:Microlite20\ngm: [Amazon]")
    found, here = await campaigns(stage, "gm:")
    table = table_of(found[here])
    saga = table.get(Saga, "")
    saga.quest, saga.agenda = Quest(plot=saga.evil, region=saga.quest.region), ["lose"]
    decks.draw(table, saga, ["finale"])
    await stage.bot.services.store.commit(found[here], Commit(documents=table.changes()))
    await submit(stage, "gm", Skip(saga.step), await stage.say("gm: /play"))
    await stage.say("gm: [Chronicle]")
    for command, cards in (("undo", 0), ("redo", 1)):
        await stage.say(f"gm: /gm {command}")
        assert stage.seen_by("gm").count("It ended on") == cards


async def test_a_shelved_campaigns_button_is_refused_until_it_is_brought_back(stage):
    await finish(stage, "gm:")
    await stage.say("gm: [Play again]")
    old = await stage.say("gm: [Amazon]")
    await stage.say("gm: /help")
    listed = await stage.say("gm: [Your campaigns]")
    assert "Microlite20 1 (ended)" in listed and "2 (ended)" not in listed
    await stage.say("gm: [Go on: Microlite20 1]")
    before = (await campaigns(stage, "gm:"))[0]["Microlite20 2"].documents
    refused = await stage.say("gm: [Set out]", on=old)
    assert "no longer played here" in refused and "Your campaigns" in refused
    found, here = await campaigns(stage, "gm:")
    assert here == "Microlite20 1" and found["Microlite20 2"].documents == before
    await stage.say("gm: [Go on: Microlite20 2]", on=listed)
    assert "The road to" in await stage.say("gm: [Set out]")


async def test_anothers_character_is_refused_with_no_word_of_a_gm(stage):
    await stage.play("gm: /play game:Microlite20\ngm: [Amazon]")
    found, here = await campaigns(stage, "gm:")
    hero = next(one for one in table_of(found[here]).party(Persona) if one.owner)
    refused = await stage.say(f"ann: /check what:STR as:{hero.name}")
    assert "Ask their player." in refused and "GM" not in refused
