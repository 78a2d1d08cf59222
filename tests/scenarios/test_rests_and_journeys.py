"""Cards about passing days: resting, asking to rest, and seeing a journey before it is spent."""

import itertools
import re
from datetime import timedelta

import pytest

from tests.scenarios.test_by_post import persona, state
from tests.support import campaigns


async def today(stage):
    await stage.say("gm: /gm time pass minutes:1")  # a calendar is stored once it has moved
    return (await state(stage))["calendar:"].day


async def test_a_nights_figures_chain_and_the_failed_save_is_on_the_card(stage):
    await campaigns.begin(stage, "microlite")
    await stage.say("gm: /gm award what:Damage amount:5 who:Greta")
    await stage.say("gm: /disease who:Greta infect:Marsh fever, DC 40, 1 STR")
    stage.load_dice(*[2] * 9)
    card = (await stage.say("gm: /gm time rest")).public
    steps = re.findall(r"Greta: HP (\d+) → (\d+)", card)
    assert len(steps) == 3 and all(a[1] == b[0] for a, b in itertools.pairwise(steps))
    assert card.count("2 March 1200") == 1
    assert card.index("Fortitude: failure") < card.index("Greta: STR")


async def test_a_scar_leads_a_weeks_rest_with_its_roll(stage):
    await campaigns.begin(stage, "osr")
    await stage.say("gm: /gm edit who:Greta field:HP value:=-3")
    stage.load_dice(*[2] * 9)
    card = (await stage.say("gm: /gm time rest days:7")).public
    parts = ("is scarred", "Fortitude save: failure", "It is now", "Greta: HP -3")
    places = [card.index(part) for part in parts]
    assert places == sorted(places) and card.count("8 May 1600") == 1


@pytest.mark.parametrize(("game", "kind", "nights"), [("microlite", "Bed", 2), ("osr", "Night", 4)])
async def test_resting_until_healed_takes_the_nights_that_the_wounds_need(
    stage, game, kind, nights
):
    """At level 1 a night heals 1 HP, and bed rest 2. The first night leaves 3 or 4 to heal."""
    await campaigns.begin(stage, game)
    await stage.say("gm: /gm award what:Damage amount:5 who:Greta")
    first = await stage.say(f"gm: /gm time rest kind:{kind}")
    began = await today(stage)
    assert "GM" in await stage.say("ann: [Rest until healed]", on=first)
    last = await stage.say("gm: [Rest until healed]", on=first)
    greta = await persona(stage, "Greta")
    assert greta.hp == greta.max_hp if game == "osr" else not greta.wounds
    assert await today(stage) - began == timedelta(nights)
    assert not any("healed" in label for label in last.buttons)


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_a_player_proposes_a_rest_and_only_the_gm_begins_it(stage, game):
    await campaigns.begin(stage, game)
    began = await today(stage)
    await stage.play("ann: /travel\nann: [Propose a rest]\nann: [GM: rest a night]")
    assert await today(stage) == began
    await stage.say("gm: [GM: rest a night]")
    assert await today(stage) == began + timedelta(1)


async def test_preparing_says_why_it_asked_nothing(stage):
    await stage.play("""
        gm: /setup campaign name:Prague game:osr
        gm: /char enter name:Mab class:Occultiste abilities:9 18 9 9 9 9 other:Sleep
        gm: /gm time rest
    """)
    assert "nothing to choose" in await stage.say("gm: [Prepare spells]")


async def test_the_map_offers_places_and_a_long_journey_is_shown_before_it_is_spent(prague):
    began = await today(prague)
    assert {"Pilsen", "Saxony"} <= set((await prague.say("gm: /travel")).menus["Travel to"])
    plan = await prague.say("gm: [Travel to > Saxony]")
    assert "46 days" in plan and "Food:" in plan.public
    assert await today(prague) == began and "journey:" not in await state(prague)
    await prague.say("gm: [Depart]")
    assert await today(prague) > began
