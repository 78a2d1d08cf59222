"""The panel's first screen, and running an evening from its menu and from /prep list."""

import re

import pytest

from bot.games.registry import GAMES
from tests.support.invariants import decoded, documents


@pytest.fixture(params=GAMES)
async def table(stage, request):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{request.param}
        ann: /char new name:Greta quick:true
        bob: /char new name:Odo quick:true
    """)
    return stage


async def kept(stage, kind):
    found = decoded(await documents(stage))
    return [one for key, one in found.items() if key.startswith(f"{kind}:")]


async def pick(stage, tool):
    await stage.say("gm: /gm panel")
    return await stage.say(f"gm: [Run the evening > {tool}]")


async def test_the_menu_runs_an_evening(table):
    await pick(table, "Say")
    said = await table.say("gm: {The words: The door creaks.}")
    assert ["The door creaks." in post.text for post in said.posted] == [True]
    await pick(table, "Ask for a check")
    await table.say("gm: {A skill, an ability or a save: STR | Who, if not the whole party: Odo}")
    assert await kept(table, "asked")
    await pick(table, "Hand out loot")
    assert "Dagger" in await table.say("gm: {Items and sums: Dagger}")
    await pick(table, "Rest")
    await table.say("gm: [One night]")
    assert (await kept(table, "calendar"))[0].day.day == 2
    assert not (await pick(table, "Recap")).private
    assert "journal" in str(await pick(table, "Journal")).lower()
    await pick(table, "Split the party")
    await table.say("gm: [In the open > Odo]")
    assert (await kept(table, "scenes"))[0].open
    await pick(table, "Close the scene")
    assert not (await kept(table, "scenes"))[0].open


async def test_every_kind_of_rest_has_a_length_that_works(table):
    for kind in (await pick(table, "Rest")).menus["Where or how"]:
        await pick(table, "Rest")
        await table.say(f"gm: [Where or how > {kind}]")
        before = await documents(table)
        await table.say("gm: [As long as the book says]")
        assert await documents(table) != before
        await table.say("gm: /gm undo")


async def test_each_kind_of_prep_is_made_by_a_button_and_listed(table):
    forms = {
        "fight": "Name: Crypt | Foes, such as 6 Skeletons and 1d6 Wolves: 2 Skeletons",
        "person": "Name, or none to have one made up: Marta",
        "site": "Name, or none to have one made up: Hollow",
        "table": "Name: Omens | Rows: A crow\\nA bell",
        "foe": "Name: Rattler | A foe to start from: Skeleton",
        "quest": "Title: Bell",
    }
    for noun, form in forms.items():
        await table.play(f"gm: /prep list\ngm: [New {noun}]\ngm: {{{form}}}")
    listed = (await pick(table, "Prep")).menus["Open"]
    assert sorted(listed) == ["Bell", "Crypt", "Hollow", "Marta", "Omens", "Rattler"]
    await pick(table, "Roll a table")
    assert "rolled" in await table.say("gm: [Which > Omens]")
    await pick(table, "Start a fight")
    await table.say("gm: [A saved fight > Crypt]")
    assert len((await kept(table, "fight"))[0].ids("foes")) == 2


@pytest.mark.parametrize(
    ("row", "foes"),
    [("2 Skeletons", 2), ("Out of the fog come 3 rattling skeletons!", 3), ("5 gp and rain", 0)],
)
async def test_a_result_that_names_foes_offers_the_fight(prague, row, foes):
    await prague.say("gm: /prep table name:Night", rows=f"{row}; {row}")
    rolled = await prague.say("gm: /gm table table:Night")
    assert ("Start the fight" in str(rolled)) == bool(foes)
    if foes:
        await prague.say("gm: [Start the fight]")
        assert len((await kept(prague, "fight"))[0].ids("foes")) == foes


async def test_a_crowded_panel_is_one_page_with_one_clock(prague):
    await prague.play("""
        gm: /prep site name:Hollow rooms:6
        gm: /disease infect:Black Death who:Odo
        gm: /gm loot what:500 Gr
        gm: /explore site:Hollow
        gm: /gm edit who:Greta field:CON value:0
    """)
    panel = await prague.say("gm: /gm panel")
    assert "Next page" not in str(panel) and "Black Death" in panel
    assert panel.answers[0].text.splitlines()[1].startswith("Greta: CON 0/") and ", down" in panel
    assert "Next page" not in str(await prague.say("gm: [In full]"))
    assert "Hollow" in await pick(prague, "The key")


async def test_the_panel_stays_for_the_next_choice_and_tells_the_time_in_a_site(prague):
    await prague.play("gm: /prep site name:Hollow rooms:6\ngm: /explore site:Hollow\nann: [Search]")
    panel = await prague.say("gm: /gm panel")
    assert re.findall(r"\d\d:\d\d", panel.answers[0].text) == ["08:10"]
    await prague.say("gm: [Run the evening > Prep]")
    assert "Hollow" in await prague.say("gm: [Run the evening > The key]")


async def test_nobody_is_to_act_once_the_foes_are_beaten(prague):
    await prague.play("""
        gm: /gm fight start foe:Wolf ambush:party
        gm: /gm edit who:Wolf 1 field:CON value:0
    """)
    panel = await prague.say("gm: /gm panel")
    assert "foes are beaten" in panel and "to act" not in panel


async def test_a_go_to_card_asks_once(prague):
    await prague.play("ann: /item buy item:Candle price:1 Gr\ngm: /gm panel")
    card = await prague.say("gm: [Go to > Greta]")
    assert card.answers[0].text.count("Candle") == 1
