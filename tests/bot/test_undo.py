import pytest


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
