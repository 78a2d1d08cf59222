import re

import pytest

from rules.core.action import GM_ONLY
from rules.core.verbs import Amend
from tests.tables.forge import submit
from tests.tables.watch import decoded, documents, shelf


@pytest.fixture
async def table(stage):
    await stage.play("""
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        bob: /char new name:Odo class:Doctor quick:true
    """)
    return stage


async def test_undo_takes_back_the_last_action_and_strikes_its_card(table):
    await table.say("gm: /gm time set date:1 June 1630")
    await table.restart()
    reply = await table.say("gm: /gm undo")
    assert "Undone: 1 June 1630" in reply and "~~1 June 1630~~" in table.seen_by("ann")
    assert "2 March 1620" in await table.say("gm: /gm time pass days:1")


async def test_later_actions_on_the_same_documents_are_listed_and_rewound_together(table):
    first = await table.say("gm: /gm edit who:Greta field:name value:Gretchen")
    await table.play("""
        gm: /gm effect who:Gretchen name:Hexed value:-1
        gm: /gm effect who:Odo name:Blessed value:1
    """)
    asked = await table.say("gm: [Undo]", on=first)
    assert asked.private and "Hexed" in asked and "Blessed" not in asked
    await table.say("gm: [Undo all 2]")
    greta = await table.say("ann: /check what:Climb")
    assert "Greta" in greta and "Hexed" not in greta
    assert "Blessed" in await table.say("bob: /check what:Climb")


async def test_unmaking_a_character_rewinds_what_they_did(table):
    await table.say("gm: /gm fight start foe:Wolf")
    assert "Wolf" in await table.say("gm: /gm undo number:2")


async def test_players_undo_only_their_own_diceless_actions(table):
    note = await table.say("ann: /char note text:the miller lies")
    assert "Undone" in await table.say("ann: [Undo]", on=note)
    assert "miller" not in table.seen_by("bob")
    moved = await table.say("gm: /gm time set date:1 June 1630")
    assert "Ask the GM" in await table.say("ann: [Undo]", on=moved)
    made = await table.say("cat: /char new name:Ilse class:Fool quick:true")
    assert "Undo" not in made.buttons
    rolled = await table.say("cat: /check what:Dodge using:Luck")
    assert "Ask the GM" in await table.say("cat: [Undo]", on=rolled)


async def test_an_action_is_undone_once(table):
    moved = await table.say("gm: /gm time set date:1 June 1630")
    await table.say("gm: /gm undo")
    assert "already" in await table.say("gm: [Undo]", on=moved)


async def test_set_up_is_beyond_undo(stage):
    await stage.say("gm: /setup campaign name:Prague")
    assert "nothing left to undo" in await stage.say("gm: /gm undo")


async def test_an_older_action_is_undone_and_unrelated_later_ones_stand(table):
    before = await documents(table)
    hexed = await table.say("gm: /gm effect who:Greta name:Hexed value:-1")
    await table.play("gm: /gm effect who:Odo name:Blessed value:1\nbob: /char note text:mine")
    later = await documents(table)
    assert "Undone" in await table.say("gm: [Undo]", on=hexed)
    assert await documents(table) == later | {"persona:c~2": before["persona:c~2"]}


@pytest.mark.parametrize(
    "later",
    [
        "gm: /gm fight start foe:Wolf",
        "cat: /char new name:Greta quick:true",
        "gm: /gm edit who:Odo field:name value:Greta",
    ],
)
async def test_undoing_a_renaming_takes_with_it_whatever_used_either_name(table, later):
    before = await documents(table)
    renamed = await table.say("gm: /gm edit who:Greta field:name value:Gretchen")
    await table.say(later)
    await table.say("gm: [Undo]", on=renamed)
    await table.say("gm: [Undo all 2]")
    assert await documents(table) == before


async def test_a_bite_wounds_infects_and_kills_and_undo_reverses_all_three(table):
    await table.play("gm: /gm edit who:Greta field:luck value:0\ngm: /gm fight start foe:Wolf")
    await table.say("gm: /gm edit who:Greta field:CON value:1")
    before = await documents(table)
    table.load_dice(1, 1, 1)
    bite = await table.say("gm: /attack as:Wolf 1 target:Greta")
    await table.play("gm: /disease who:Greta infect:Typhus")
    table.load_dice(1, 1, 1)
    await table.play("gm: /attack as:Wolf 1 target:Greta\ngm: [GM: Greta dies]")
    assert "Camp Fever" in table.seen_by("ann")
    greta = decoded(await documents(table))["persona:c~2"]
    assert greta.lost["CON"] and greta.standing == "dead"
    await table.say("gm: [Undo]", on=bite)
    await table.say("gm: [Undo all 4]")
    assert await documents(table) == before


@pytest.mark.parametrize("swing", ["/attack target:Wolf 1", "/item use item:Club target:Wolf 1"])
async def test_an_amendment_replaces_its_roll_and_one_undo_takes_back_both(table, swing):
    await table.play("gm: /gm loot what:Club who:Greta\ngm: /gm fight start foe:Wolf count:2")
    before = await documents(table)
    first = await table.say(f"ann: {swing}")
    choice = await table.say("gm: [GM: retarget]")
    amended = await table.say("gm: [Wolf 2]")
    assert "Greta → Wolf 2" in amended.public and "same dice" in amended
    assert re.search(r"\dD [\d+]+", first.text)[0] in amended
    assert (await table.say("gm: [Wolf 2]", on=choice)).private
    await table.say("gm: /gm undo")
    assert await documents(table) == before


async def test_a_player_cannot_move_a_roll_to_another_target(table):
    await table.say("gm: /gm fight start foe:Wolf count:2")
    card = await table.say("ann: /attack target:Wolf 1")
    before = await shelf(table)
    assert GM_ONLY in await submit(table, "ann", Amend(before.seq, "target", "Wolf 2"), card)
    assert await shelf(table) == before


@pytest.mark.parametrize(
    "later", ["ann: /item drop item:Lancer 1", "gm: /gm edit who:Odo field:name value:Ulf"]
)
async def test_a_fight_comes_back_only_with_everyone_who_was_in_it(table, later):
    await table.play("""
        gm: /gm loot what:500 Gr who:Greta
        ann: /item buy item:Lancer
        gm: /gm fight start foe:Wolf
    """)
    before = await documents(table)
    ended = await table.say("gm: /gm fight end")
    await table.say(later)
    await table.say("gm: [Undo]", on=ended)
    await table.say("gm: [Undo all 2]")
    assert await documents(table) == before


async def test_a_secret_roll_that_the_gm_amended_can_still_be_revealed(table):
    card = await table.say("ann: /roll")
    await table.say("ann: /check what:Climb secret:secret")
    amended = await submit(table, "gm", Amend((await shelf(table)).seq, "using", "Luck"), card)
    assert amended.private and "same dice" in amended
    assert "Needed" in (await table.say("gm: [Reveal]", on=amended)).public
