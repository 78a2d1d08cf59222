"""Small inputs of the sort that break dice bots."""

import re
from datetime import date, timedelta

import pytest

from bot.games.books import book_of
from bot.games.tables import read_events
from rules.black_death.game import BLACK_DEATH
from rules.black_death.model.gear import Gear
from rules.core.model import Rolled
from tests.support.invariants import commands, decoded, documents, snapshot

MARKUP = ["`x", "@here", "<@&1>", "# Ulf", "[x](http://y)"]


async def test_a_roll_too_long_for_a_message_still_gives_its_total(stage):
    reply = await stage.say("ann: /roll", dice="500d1+500d1+1000", label="*_" * 40)
    assert re.search("2,?000", reply.answers[0].text.splitlines()[0])


async def test_a_negative_modifier_is_applied_and_shown(prague):
    prague.load_dice(3, 4, 5)
    assert "3+4+5, +2 modifier = 14" in await prague.say("ann: /check what:Fighting mod:-2")


@pytest.mark.parametrize("name", MARKUP)
async def test_a_name_stays_text_on_posts_and_edits(prague, name):
    await prague.say("gm: /gm fight start foe:Wolf")
    renamed = await prague.say("gm: /gm edit who:Odo field:name", value=name)
    assert name in renamed.answers[-1].text and set(renamed.pings) <= {"bob"}
    [struck] = [seen for seen in (await prague.say("gm: /gm undo")).edits if "~~" in seen.text]
    assert name in struck.text and not struck.pings


async def test_rat_and_rat_king(prague):
    await prague.play("""
        gm: /gm edit who:Odo field:name value:Rat
        cat: /char new name:Rat King quick:true
    """)
    assert "Greta → Rat\n" in await prague.say("ann: /attack target:rat")
    assert "Greta → Rat King" in await prague.say("ann: /attack target:Rat King")
    asked = await prague.say("ann: /attack target:ra")
    assert asked.private and "Rat or Rat King" in asked


async def test_a_long_pack_pages_and_can_be_thinned(prague):
    gear = [entry.name for entry in book_of(BLACK_DEATH)[Gear]][:150]
    for name in gear:
        await prague.say("gm: /gm loot who:Greta", what=name)
    pages = [await prague.say("ann: /char sheet")]
    while "Next page" in pages[-1].buttons:
        pages.append(await prague.say("ann: [Next page]", on=pages[-1]))
    assert len(pages) > 1 and any(gear[-1] in page for page in pages)
    assert gear[-1] in (await prague.say("ann: /item drop", item=gear[-1])).public


async def test_each_campaign_keeps_its_own_character(prague):
    await prague.play("""
        gm in #other: /setup campaign name:Brno
        ann in #other: /char new name:Ilse quick:true
        ann in #other: /char new name:Agnes quick:true
        gm in #other: [Approve]
        ann: /char new name:Ulf quick:true
        gm: [Approve]
        ann in #other: /char switch who:Ilse
    """)
    assert "Ulf, Climb" in await prague.say("ann: /check what:Climb")
    assert "Ilse, Climb" in await prague.say("ann in #other: /check what:Climb")


async def test_a_secret_check_stays_secret_through_its_buttons_and_errors(prague):
    await prague.say("cat: /char new name:Ilse class:Picaro quick:true")
    seen = prague.seen_by("bob")
    prague.load_dice(6, 6, 6)
    card = await prague.say("cat: /check what:Climb secret:secret")
    others = set(card.buttons) - {"Reveal"}
    assert others
    for button in sorted(others):
        await prague.say(f"cat: [{button}]", on=card)
    await prague.play("cat: /check what:Clmb using:nonsense secret:secret\ngm: /gm undo")
    assert prague.seen_by("bob") == seen


async def test_a_player_gets_no_hint_of_what_is_hidden(prague):
    async def all_that_bob_can_learn():
        learnt = [
            await prague.suggest(f"bob: /{name} {option['name']}:")
            for name, options in commands(prague).items()
            for option in options
            if option.get("autocomplete") and not name.startswith("setup")
        ]
        for line in ("/char sheet who:Greta", "/char sheet", "/disease", "/travel", "/help"):
            learnt.append((await prague.say(f"bob: {line}")).text)
        return [*learnt, (await prague.say("bob: /char export")).files]

    await prague.say("gm: /gm fight start foe:Wolf")
    before = await all_that_bob_can_learn(), (await prague.say("bob: [Catch me up]")).text
    await prague.play("""
        gm: /gm sin who:Greta sin:Murder points:9
        gm: /gm foe name:The Miller like:Wolf
        gm: /gm time remind date:3 text:The miller strikes
        gm: /gm table table:Encounter
        gm: /roll secret:secret label:the miller
        ann: /char note text:I killed the miller
        ann: /check what:Climb secret:secret
    """)
    assert (await all_that_bob_can_learn(), (await prague.say("bob: [Catch me up]")).text) == before
    assert "miller" not in prague.seen_by("bob").lower()


async def test_travelling_65_days_ill_brings_each_test_and_moon_once_and_in_order(prague):
    await prague.play("""
        gm: /gm edit who:Greta field:money value:9000
        gm: /gm edit who:Odo field:money value:9000
        gm: /disease who:Greta infect:Typhus
    """)
    prague.load_dice(*[6] * 2000)  # she never recovers, and the road is empty
    await prague.say("gm: /travel to:Transylvania")
    replies = [await prague.say("gm: [Depart]")]
    while decoded(await documents(prague))["calendar:"].day < date(1620, 5, 5):
        await prague.play("gm: /gm edit who:Greta field:WIL value:3")
        replies.append(await prague.say("gm: [Continue]", on=replies[-1]))
    log = await prague.bot.services.store.entries((await snapshot(prague)).id)
    events = [event for entry in reversed(log) for event in read_events(entry.events)]
    tests = [event.day for event in events if isinstance(event, Rolled) and "Fever" in event.what]
    assert tests[:65] == [date(1620, 3, 2) + timedelta(day) for day in range(65)]
    moons = re.findall("New moon.*", "\n".join(post for reply in replies for post in reply.posts))
    assert moons == [f"New moon, {day} 1620" for day in ("4 March", "2 April", "2 May")]


async def test_four_characters_rest_one_night(prague):
    await prague.play("""
        cat: /char new name:Ilse quick:true
        dan: /char new name:Ulf quick:true
        gm: /gm time rest days:1
    """)
    assert str(decoded(await documents(prague))["calendar:"].day) == "1620-03-02"


@pytest.mark.parametrize(
    ("game", "shown"), [("black-death", "AP 7"), ("microlite", "XP 7/"), ("osr", "XP 7/")]
)
async def test_a_bare_number_is_awarded_to_each_in_every_game(stage, game, shown):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        bob: /char new name:Odo quick:true
        gm: /gm award what:7
    """)
    assert shown in await stage.say("ann: /char sheet")
    assert shown in await stage.say("bob: /char sheet")
