"""What concerns a private scene and the rest of the table at once, whatever people are called."""

import re

import pytest

from bot.delivery import shared_cards
from bot.games.registry import GAMES
from bot.games.tables import stamp_of, table_of
from rules.core import limits
from rules.core.engine import name_tags
from rules.core.model import Changed, Note
from tests.rules.core.gm.test_scenes import state
from tests.scenarios.test_days_apart import ANYWHERE, CELLAR, mentioned_in_thread, told
from tests.support.invariants import documents, snapshot

TAGS = re.compile("[\ufdd0-\ufdef]")


async def part(stage, game="black-death", inside="Greta", outside="Odo"):
    """Ann's character is in a private scene, and Bob's in none. Returns their ids."""
    await stage.say(f"gm: /setup campaign name:Prague game:{game}")
    await stage.say("ann: /char new quick:true", name=inside)
    await stage.say("bob: /char new quick:true", name=outside)
    people = {one.name: one.id for key, one in (await state(stage)).items() if "persona" in key}
    await stage.private_thread("cellar", "ann")
    await stage.say(f"gm {CELLAR}: /scene open private:true", who=people[inside])
    return people[inside], people[outside]


@ANYWHERE
@pytest.mark.parametrize("game", GAMES)
async def test_a_command_for_both_groups_is_told_to_each(stage, game, where):
    await part(stage, game)
    reward = "3 AP" if game == "black-death" else "XP amount:100"
    for line, news in (
        ("/gm award what:Damage amount:1", "Damage to"),
        (f"/gm award what:{reward}", "P"),
        ("/gm effect name:Hexed value:1", "Hexed: +1"),
    ):
        before = await documents(stage)
        home, thread = told(await stage.say(f"{where}: {line} who:Greta, Odo"))
        assert news in home and "Odo" in home and "Greta" not in home
        assert news in thread and "Greta" in thread and "Odo" not in thread
        after = await documents(stage)
        assert after != before and not TAGS.search(b"".join(after.values()).decode())
    await stage.say("bob: /journal recap")
    assert "Hexed" not in "".join(re.findall("Greta.*", stage.seen_by("bob")))
    assert not TAGS.search(stage.seen_by("gm"))


@pytest.mark.parametrize(("where", "who", "side"), [(f"gm {CELLAR}", "Odo", 0), ("gm", "Greta", 1)])
async def test_a_fight_here_doesnt_keep_anothers_news(stage, where, who, side):
    await part(stage)
    await stage.say(f"{where}: /gm fight start foe:Wolf ambush:party")
    for whom in (who, f"Wolf 1, {who}", f"Greta, Odo, {who[:2]}"):
        cards = told(await stage.say(f"{where}: /gm effect name:Hexed who:{whom}"))
        assert f"{who}: Hexed" in cards[side] and who not in cards[1 - side]
        assert "Wolf" not in cards[side]


@ANYWHERE
async def test_each_group_is_asked_on_a_card_of_its_own(stage, where):
    await part(stage)
    asked = await stage.say(f"{where}: /gm ask what:Climb who:Greta, Odo")
    home, thread = told(asked)
    assert "Odo" in home and "Greta" not in home and "Greta" in thread and "Odo" not in thread
    assert mentioned_in_thread(asked) == {"ann"} and "bob" in asked.pings
    await stage.play(f"ann {CELLAR}: [Roll]\nbob: [Roll]")
    cards = [one for key, one in (await state(stage)).items() if key.startswith("asked:")]
    assert [len(card.results) for card in cards] == [1, 1]


async def test_only_the_other_group_may_be_asked(stage):
    await part(stage)
    asked = await stage.say("gm: /gm ask what:Climb who:Greta")
    home, thread = told(asked)
    assert asked.private and not home and "Greta" in thread


async def test_a_shared_card_mentions_nobody_who_has_left_the_scene(prague):
    await prague.play("""
        gm: /scene open who:Greta, Odo private:true
        gm in #table/private-greta-odo: /gm ask what:Climb
        gm: /scene close who:Odo
    """)
    stored = await snapshot(prague)
    [key] = (key for key in stored.documents if key.startswith("asked:"))
    card = shared_cards.draw(table_of(stored), key, stamp_of(stored))
    assert card.page.pings == [prague.server.member("ann").id]


@pytest.mark.parametrize(("where", "who", "side"), [(f"gm {CELLAR}", "Odo", 0), ("gm", "Greta", 1)])
async def test_a_fights_card_doesnt_ask_about_anothers_wound(stage, where, who, side):
    await part(stage)
    await stage.say(f"{where}: /gm fight start foe:Wolf ambush:party")
    for line in (f"/gm award what:Damage who:{who} amount:40", "/gm fight next") * 2:
        reply = await stage.say(f"{where}: {line}")
        assert who not in told(reply)[1 - side] and "bob" not in mentioned_in_thread(reply)


async def test_a_refusal_names_people_plainly(stage):
    await part(stage)
    refused = await stage.say("gm: /gm effect who:Greta, Odo name:Hexed remove:true")
    assert "Greta" in refused and not TAGS.search(refused.raw)


async def sicken(stage, inside, outside):
    """What each channel is told while both have the plague, with their names taken out."""
    ids = await part(stage, inside=inside, outside=outside)
    await stage.say("gm: /gm time set date:30 July 1620")
    stage.seed(3)
    for where, id in zip((f"gm {CELLAR}", "gm"), ids, strict=True):
        await stage.say(f"{where}: /disease infect:Plague", who=id)
    await stage.say("gm: /gm time pass days:3")
    replies = [await stage.say(f"gm: [{press}]") for press in ("Do it anyway", "Pass one day")]
    return [told(reply) for reply in replies]


@pytest.mark.parametrize(
    "names",
    [("August", "Plague"), ("Plague", "Untreated"), ("Hans", "Hans (the), Elder"), ("CON", "The")],
)
async def test_names_that_are_also_words_are_sorted_as_any_others(new_stage, names):
    async with new_stage() as stage:
        usual = await sicken(stage, "Greta", "Odo")
    async with new_stage() as stage:
        odd = await sicken(stage, *names)
    assert all("Greta" not in home and "Odo" not in thread for home, thread in usual)
    renamed = [
        tuple(card.replace("Greta", names[0]).replace("Odo", names[1]) for card in cards)
        for cards in usual
    ]
    assert odd == renamed


async def test_a_risk_to_both_groups_gives_each_its_own_odds(stage):
    await part(stage)
    await stage.play("gm: /gm region condition:Swamp\ngm: /gm time pass days:60")
    home, thread = told(await stage.say("gm: [Do it anyway]"))
    assert "ill: Odo" in home and "Greta" not in home and "ill: Greta" in thread
    assert "Greta" not in (await stage.say("bob: /disease")).public


def tagged(name, card):
    return f"{name_tags.unspoken([card])}{name}\ufdd0"


def test_a_sentence_about_several_groups_names_nobody_in_another_private_scene():
    greta, ilse, odo = tagged("Greta", -1), tagged("Ilse", -limits.SCENES), tagged("Odo", 0)
    parts = name_tags.for_each(Note(f"{greta} lends {odo} the mule of {ilse}."), [-1, 0])
    assert {card: name_tags.bare(part.text) for card, part in parts.items()} == {
        -1: "Greta lends Odo the mule of a companion.",
        0: "A companion lends Odo the mule of a companion.",
    }
    healed = name_tags.for_each(Changed(odo, "CON", "1", "2", f"by {greta}"), [0])
    assert healed[0].because == "by a companion"


@pytest.mark.parametrize("patient", ["Odo", "Greta"])
async def test_a_nights_care_is_told_where_the_patient_is(stage, patient):
    await part(stage)
    await stage.play(f"""
        gm: /gm edit who:{patient} field:Healing value:9
        gm: /gm edit who:{patient} field:Luck value:0
        gm: /gm award what:Damage who:{patient} amount:2
        gm: /gm time pass days:1
    """)
    stage.load_dice(1, 1, 1)
    home, thread = told(await stage.say("gm: [Do it anyway]"))
    assert "Greta" not in home and f"{patient}: CON" in (home if patient == "Odo" else thread)


async def test_closing_a_scene_sends_anothers_news_to_its_own_thread(stage):
    await part(stage, "osr")
    await stage.play(f"""
        gm: /scene open who:Odo private:true
        gm: /gm effect who:Odo name:Hexed value:1 minutes:5
        gm {CELLAR}: /explore
        gm {CELLAR}: [Or into a new > Crypt]
        ann {CELLAR}: [Search]
    """)
    closed = await stage.say(f"gm {CELLAR}: /scene close")
    places = {seen.channel for seen in closed.answers + closed.posted if "Hexed" in seen.text}
    assert places == {"#private-odo-2"}
