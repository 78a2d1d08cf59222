"""The journal, through its commands."""

import pytest

from tests.support import campaigns
from tests.support.invariants import snapshot

WIDOW = "gm: /journal add title:The Widow Anna kind:person text:Keeps the Old Mill. secret:A ghoul."


async def library(stage):
    return (await stage.bot.services.store.with_library(await snapshot(stage))).library


async def test_a_players_entry_is_shared_and_only_theirs_to_change(prague):
    added = await prague.say("ann: /journal add title:Old Mill text:It smells of pitch. kind:place")
    assert "It smells of pitch." in added.public and "by Greta" in added.public
    read = await prague.say("bob: /journal show entry:old mill")
    assert read.private and "pitch" in read and "Edit" not in read.buttons
    before = await library(prague)
    assert "Only its writer" in await prague.say("bob: /journal remove entry:Old Mill")
    assert "char note" in await prague.say("ann: /journal add title:Mine text:a secret:b")
    assert await library(prague) == before
    await prague.say("ann: /journal remove entry:Old Mill")
    assert not await library(prague)


async def test_a_hidden_entry_leaves_no_trace_for_players(prague):
    lines = ["/journal show", "/journal show entry:widow", "/journal show entry:The Widow Anna"]
    lines += ["/journal edit entry:The Widow Anna", "/journal reveal entry:The Widow Anna"]
    before = [(await prague.say(f"ann: {line}")).text for line in lines]
    assert (await prague.say(WIDOW)).private
    assert [(await prague.say(f"ann: {line}")).text for line in lines] == before
    assert not await prague.suggest("ann: /journal show entry:")
    assert "Nice" in (await prague.say("ann: /journal add title:The Widow Anna text:Nice")).public
    assert "Nice" in await prague.say("gm: /journal show entry:The Widow Anna (2)")


async def test_the_secret_stays_the_gms_once_it_is_revealed(prague):
    await prague.say(WIDOW)
    assert "Keeps the Old Mill." in (await prague.say("gm: [Reveal to everyone]")).public
    assert "no journal entry" in await prague.say("ann: /journal show entry:ghoul")
    await prague.play("ann: /journal show entry:widow\nann: [Show the table]")
    assert "A ghoul" not in prague.seen_by("ann")
    assert "A ghoul" in await prague.say("gm: /journal show entry:ghoul")


async def test_an_entry_revealed_to_some_is_theirs_alone_after_a_restart(prague):
    await prague.play(f"cat: /char new name:Ilse quick:true\n{WIDOW}")
    passed = await prague.say("gm: /journal reveal entry:widow to:Greta and Odo")
    assert passed.pings == ["ann", "bob"] and "Widow" not in passed.public
    await prague.restart()
    for reader in ("ann", "bob"):
        assert "Keeps the Old Mill." in await prague.say(f"{reader}: [Read it]")
        assert "Keeps the Old Mill." in await prague.say(f"{reader}: /journal show entry:widow")
    await prague.play("cat: [Read it]\ncat: /journal show\ncat: /help\ncat: [Catch me up]")
    assert "Widow" not in prague.seen_by("cat") and "ghoul" not in prague.seen_by("ann")


async def test_forms_write_and_edit_an_entry(prague):
    await prague.say("gm: /journal add title:Bells kind:clue")
    await prague.say(r"gm: {What the players may read: One\n\nTwo | For you alone: Three}")
    await prague.say("gm: /journal edit entry:bells")
    edited = await prague.say("gm: {Title: The Bells}")
    assert all(part in edited for part in ("The Bells", "Clue", "One\nTwo", "Three"))
    assert "Three" not in await prague.say("gm: /journal edit entry:bells secret:-")


async def test_entries_link_both_ways_but_never_to_what_is_hidden(prague):
    await prague.play(f"""
        {WIDOW}
        gm: /journal add title:Ghoul text:It digs.
        gm: /journal add title:Mil text:Not a whole word.
        ann: /journal add title:Old Mill text:Ruined.
    """)
    assert "See also" not in (await prague.say("ann: /journal show entry:Old Mill")).menus
    links = (await prague.say("gm: /journal show entry:widow")).menus["See also"]
    assert sorted(links) == ["Ghoul", "Old Mill"]
    await prague.play("gm: /journal reveal entry:Ghoul\ngm: /journal reveal entry:widow")
    await prague.say("ann: /journal show entry:Old Mill")
    assert (await prague.say("ann: [See also > The Widow Anna]")).menus["See also"] == ["Old Mill"]


async def test_a_search_ignores_case_and_accents(prague):
    await prague.play("""
        ann: /journal add title:One text:Jörg's LANTERN was found.
        ann: /journal add title:Two text:The lantern of jorg.
        ann: /journal add title:Three text:Only a lantern.
    """)
    found = await prague.say("bob: /journal show entry:lantern JORG")
    assert found.menus["Open an entry"] == ["Two", "One"]


@pytest.mark.parametrize(
    ("game", "reward", "gained"),
    [
        ("black-death", "200 Gr and 3 AP", "3 AP"),
        ("microlite", "200 gp, 5 XP each", "0 → 5"),
        ("osr", "200 gp and 500 xp", "0 → 5"),
    ],
)
async def test_a_finished_quest_offers_its_reward_once(stage, game, reward, gained):
    await stage.play(f"""
        gm: /setup campaign name:Here game:{game}
        ann: /char new name:Greta quick:true
        gm: /journal add title:Find the bell text:It is lost. reward:{reward}
        gm: [Reveal to everyone]
    """)
    assert "Only its writer" in await stage.say("ann: /journal quest entry:bell")
    done = await stage.say("gm: /journal quest entry:bell")
    assert (await stage.say("ann: [GM: give the reward]")).private
    paid = await stage.say("gm: [GM: give the reward]")
    assert gained in paid and "200" in await stage.say("ann: /item take")
    assert (await stage.say("gm: [GM: give the reward]", on=done)).private


@pytest.mark.parametrize("game", ["black-death", "microlite", "osr"])
async def test_a_finished_quest_has_a_form_for_experience(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Here game:{game}
        ann: /char new name:Greta quick:true
        gm: /journal add title:Find the bell text:It is lost. kind:quest
        gm: [Reveal to everyone]
    """)
    done = await stage.say("gm: /journal quest entry:bell")
    assert not any("options" in control for seen in done.messages for control in seen.controls)
    await stage.say("gm: [GM: award experience]")
    await stage.say("gm: {Experience for each, as a number: 7}")
    assert ("AP 7" if game == "black-death" else "XP 7") in await stage.say("ann: /char sheet")


@pytest.mark.parametrize(("game", "coin"), [("black-death", "Gr"), ("osr", "gp")])
async def test_a_reward_is_read_when_saved_and_paid_as_it_now_stands(stage, game, coin):
    await stage.play(f"""
        gm: /setup campaign name:Here game:{game}
        ann: /char new name:Greta quick:true
        bob: /char new name:Jakob quick:true
        gm: /gm edit who:Greta field:money value:0
        gm: /gm edit who:Jakob field:money value:0
    """)
    refused = await stage.say("gm: /journal add title:Bell text:Lost. reward:the abbot's thanks")
    assert "couldn't pay" in refused
    await stage.play(f"""
        gm: /journal add title:Bell text:Lost. reward:10 {coin}
        gm: /journal reveal entry:Bell
        gm: /journal quest entry:Bell
        gm: /journal edit entry:Bell reward:50 {coin} each and 3 XP
    """)
    assert f"is 50 {coin} each" in await stage.say("gm: /gm panel")
    paid = await stage.say("gm: [GM: give the reward]")
    assert str(paid).count(f"0 {coin} → 50 {coin}") == 2


async def test_every_change_is_undone_and_redone(prague):
    states = [await library(prague)]
    for line in (WIDOW, "gm: /journal reveal entry:widow", "gm: /journal remove entry:widow"):
        await prague.say(line)
        states.append(await library(prague))
    await prague.restart()
    for state in states[-2::-1]:
        await prague.say("gm: /gm undo")
        assert await library(prague) == state
    await prague.say("gm: /gm redo")
    assert await library(prague) == states[1]


async def test_titles_and_searches_follow_undo_import_erasure_and_a_restart(prague):
    async def titles():
        listed = (await prague.say("gm: /journal show")).menus["Open an entry"]
        assert (await prague.say("gm: /journal show entry:pitch")).menus["Open an entry"] == listed
        return listed

    await prague.play("""
        gm: /journal add title:Mill text:Pitch.
        gm: /journal add title:Barn secret:Pitch. text:Hay.
        ann: /journal add title:Diary text:Pitch.
    """)
    file = await campaigns.export(prague)
    assert await titles() == ["Diary", "Barn", "Mill"]
    await prague.say("gm: /journal edit entry:Barn title:Byre")
    assert await titles() == ["Diary", "Byre", "Mill"]
    await prague.say("gm: /gm undo")
    assert await titles() == ["Diary", "Barn", "Mill"]
    await prague.play("ann: /char delete\nann: [Erase for good]")
    assert await titles() == ["Barn", "Mill"]
    await campaigns.replace(prague, file)
    assert await titles() == ["Diary", "Barn", "Mill"]
    await prague.restart()
    assert await titles() == ["Diary", "Barn", "Mill"]


async def test_an_ordinary_command_never_reads_the_library(prague):
    await prague.say(WIDOW)
    await prague.restart()
    prague.bot.services.store.with_library = None
    await prague.play("ann: /check what:Climb\ngm: /gm time pass days:1\nann: /char sheet")
    assert not [key for key in (await snapshot(prague)).documents if "journal" in key]


async def test_erasing_a_character_takes_their_entries_and_no_others(prague):
    await prague.play(f"""
        {WIDOW}
        gm: /journal reveal entry:widow to:Greta
        ann: /journal add title:Diary text:My own words.
        bob: /journal add title:Receipt text:Odo's own.
        ann: /char delete
        ann: [Erase for good]
    """)
    left = b"".join((await library(prague)).values())
    assert b"Widow" in left and b"Receipt" in left and b"Diary" not in left and b"c~2" not in left
    log = await prague.bot.services.store.entries((await snapshot(prague)).id, images=True)
    assert "My own words" not in repr(log)
