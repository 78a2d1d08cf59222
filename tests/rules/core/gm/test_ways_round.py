"""The ways between the opening card, the panel, prep and help."""

import pytest

from tests.rules.core.gm.test_tools import kept, pick, table
from tests.support.invariants import documents

__all__ = ["table"]


async def test_a_prepared_foe_opens_to_its_card_and_can_be_changed_and_fought(table):
    await table.play("gm: /gm foe name:Rattler like:Skeleton\ngm: /prep list")
    before = await documents(table)
    card = await table.say("gm: [Open > Rattler]")
    assert card.private and "Rattler" in card and "Forecast one" in card.buttons
    assert await documents(table) == before and "Undo" not in card.buttons
    await table.say("gm: [Edit]")
    assert "moonlight" in await table.say("gm: {Only what changes: hates moonlight}")
    await table.say("gm: [Fight one]")
    await table.play("gm: /prep list\ngm: [Open > Rattler]\ngm: [Fight one]")
    assert len((await kept(table, "fight"))[0].ids("foes")) == 2


async def test_each_kind_of_prep_leads_back(prague):
    forms = {
        "fight": "Name: Crypt | Foes: 2 Skeletons",
        "person": "Name: Marta",
        "site": "Name: Hollow",
        "table": "Name: Omens | Rows: A crow\\nA bell",
        "foe": "Name: Rattler | A foe to start from: Skeleton",
        "quest": "Title: Bell",
    }
    listed = await prague.say("gm: /prep list")
    for noun, form in forms.items():
        await prague.say(f"gm: [New {noun}]", on=listed)
        listed = await prague.say("gm: [Prep]", on=await prague.say(f"gm: {{{form}}}"))
    assert len(listed.menus["Open"]) == len(forms)


async def test_the_panel_is_on_the_opening_card_and_the_gms_more(stage):
    opening = await stage.say("gm: /setup campaign name:Prague")
    assert "Run the evening" not in (await stage.say("ann: [GM: panel]")).menus
    panel = await stage.say("gm: [GM: panel]", on=opening)
    assert panel.private and not any("night" in label for label in panel.buttons)
    await stage.say("ann: /char new name:Greta quick:true")
    made = await stage.say("ann: /check what:STR")
    assert "Panel" not in (await stage.say("ann: [More]", on=made)).buttons
    assert "On to game night 2" in (await stage.say("gm: [More] [Panel]", on=made)).buttons


async def test_the_panel_finishes_a_quest_and_enters_a_site(table):
    await table.play("gm: /prep site name:Hollow\ngm: /journal add kind:quest title:Bell text:Go.")
    await pick(table, "Open quests")
    assert (await table.say("gm: [Mark one done > Bell]")).private  # it was never revealed
    assert "No quest is open" in await pick(table, "Open quests")
    assert (await pick(table, "Travel")).text == (await table.say("gm: /travel")).text
    await pick(table, "Enter a site")
    assert (await table.say("gm: [Lead the party into > Hollow]")).public
    assert await kept(table, "visit")


async def test_the_panel_gives_a_disease(prague):
    await pick(prague, "Disease: give one")
    await prague.say("gm: {The disease: Black Death | Who catches it: Odo}")
    assert "Odo" in await pick(prague, "Disease: who is sick")


@pytest.fixture
async def cave(stage):
    await stage.play("""
        gm: /setup campaign name:Cave game:microlite
        ann: /char new name:Ada quick:true
        gm: /gm edit who:Ada field:STR value:14
    """)
    return stage


async def test_a_check_is_asked_at_a_difficulty(cave):
    await pick(cave, "Ask for a check")
    await cave.say("gm: {A skill: Fortitude | Difficulty: 14}")
    assert "DC 14" in await cave.say("ann: /check what:Fortitude")


async def test_helps_field_for_poison_heals_and_the_score_itself_warns(cave):
    await cave.say("gm: /help")
    assert "field:STR damage value:+3" in await cave.say("gm: [Help with… > Disease and poison]")
    assert "for good" not in await cave.say("gm: /gm edit who:Ada field:STR damage value:+3")
    await cave.say("gm: /gm time rest days:7")
    assert (await kept(cave, "persona"))[0].natural("STR") == 14
    lowered = await cave.say("gm: /gm edit who:Ada field:STR value:-3")
    assert "for good" in lowered and "“STR damage” +3" in lowered and "HP" in lowered


async def test_a_player_finds_print_orders_rest_and_what_cursed_means(cave):
    await cave.say("ann: /char sheet")
    assert "Ada, on paper" in await cave.say("ann: [Print]")
    assert "rest" in await cave.say("ann: /help")
    topic = await cave.say("ann: [Help with… > Play by post]")
    assert "Ada's standing orders" in await cave.say("ann: [Standing orders]", on=topic)
    await cave.play("ann: /help\nann: [Help with… > Play by post]\nann: [I'll be away]")
    assert (await kept(cave, "persona"))[0].away
    assert "every save" in await cave.say("ann: /rules topic:Cursed")


async def test_who_may_read_an_entry_is_said_above_its_secret(prague):
    await prague.play("""
        gm: /journal add title:Bell text:It rang. secret:By itself.
        gm: /journal reveal entry:Bell
    """)
    card = (await prague.say("gm: /journal show entry:Bell")).text
    assert card.index("It rang") < card.index("whole table") < card.index("For the GM alone")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Maul (damage 4)", "4 damage"),
        ("Maul: 4 damage to CON", "4 damage"),
        ("Halberd (damage 5, +2 to hit)", "Halberd (damage 5, +2 to hit)"),
        ("Spit (damage 2, +1 to hit, range 20 yd)", "20 y"),
    ],
)
async def test_a_weapon_is_read_as_a_card_prints_it(prague, typed, shown):
    card = await prague.say("gm: /gm foe name:Warden", stats=f"CON 8; Fighting 11; {typed}")
    assert shown in card and "Left to the GM" not in card


@pytest.mark.parametrize("game", ["osr", "microlite"])
async def test_a_pasted_foe_is_made_undead_and_fought_by_buttons(stage, game):
    await stage.play(f"gm: /setup campaign name:Fen game:{game}\nann: /char new name:Al quick:true")
    await stage.say("gm: /gm foe name:Gaunt stats:AC 6 [13], HD 2, Att 1 x claw (1d3)")
    card = await stage.say("gm: [It is undead]")
    assert "undead" in card.answers[0].text.lower() and "It is undead" not in card.buttons
    await pick(stage, "Start a fight")
    assert "Gaunt" in (await stage.say("gm: [One of your foes > Gaunt]")).public


async def test_a_person_speaks_by_a_button_and_their_class_is_no_foe_of_the_gms(stage):
    await stage.say("gm: /setup campaign name:Fen game:osr")
    assert "quick character" in await stage.say("ann: [More]")
    await stage.play("gm: /prep npc name:Aldric like:Ministre\ngm: [Speak as them]")
    said = await stage.say("gm: {The words: Peace.}")
    assert ["Aldric" in post.text and "Peace." in post.text for post in said.posted] == [True]
    assert (await stage.say("gm: /prep list")).menus["Open"] == ["Aldric"]


async def test_hirelings_are_not_offered_to_one_who_can_keep_none(stage):
    await stage.play("gm: /setup campaign name:Fen game:osr\nann: /char new name:Al quick:true")
    await stage.say("gm: /gm edit who:Al field:charisma value:13")
    assert "for good" in await stage.say("gm: /gm edit who:Al field:charisma value:3")
    refused = await stage.say("ann: /item buy item:hireling")
    assert not refused.menus and "/item drop" not in refused
