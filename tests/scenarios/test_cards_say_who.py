"""Cards say who did what to whom, for how much, and whether it worked."""

import re

import pytest

from bot.games.registry import GAMES

SCORES = "STR 4, AGI 4, CON 6, INT 4, WIL 4, PER 4, CHA 4"


@pytest.fixture
async def pair(stage):
    """Greta has a bilbo and no money. Odo, a healer, has 100 Gr."""
    await stage.play(f"""
        gm: /setup campaign name:Prague
        ann: /char enter name:Greta class:Landsknecht abilities:{SCORES} gear:Bilbo money:0 Gr
        gm: [Approve]
        bob: /char enter name:Odo class:Doctor abilities:{SCORES} skills:Healing 8 money:100 Gr
        gm: [Approve]
    """)
    return stage


@pytest.mark.parametrize("game", GAMES)
async def test_a_campaign_opens_without_jargon_and_tells_of_a_new_character(stage, game):
    assert "cost:" not in await stage.say(f"gm: /setup campaign name:Prague game:{game}")
    [post] = (await stage.say("ann: /char new name:Greta quick:true")).posted
    assert post.text.startswith("Greta joins the party") and "\n" not in post.text


@pytest.mark.parametrize("game", GAMES)
async def test_damage_by_hand_names_its_victim(stage, game):
    await stage.play(f"gm: /setup campaign name:Prague game:{game}")
    await stage.say("ann: /char new name:Greta quick:true")
    assert "Damage to Greta: 1" in await stage.say("gm: /gm award what:Damage amount:1 who:Greta")
    assert "Damage to Greta: 1" in await stage.say("gm: /gm log")


async def test_an_award_says_for_whom_and_an_advancement_is_told(pair):
    assert "5 AP each for the party" in await pair.say("gm: /gm award what:Deadly obstacle")
    assert "5 AP for Odo: Deadly" in await pair.say("gm: /gm award what:Deadly obstacle who:Odo")
    assert "1 AP taken from Greta" in await pair.say("gm: /gm award what:-1 who:Greta")
    await pair.say("bob: /char advance")
    pair.load_dice(*[6] * 6)
    [post] = (await pair.say("bob: [Suggest the rest]")).posted
    assert post.text.startswith("Odo advances in ") and "\n" not in post.text


@pytest.mark.parametrize(("face", "said"), [(1, "Odo heals Greta"), (6, "Odo fails to heal Greta")])
async def test_a_nights_try_at_healing_says_whether_it_worked(pair, face, said):
    await pair.say("gm: /campaign option name:disease value:endure")
    await pair.say("gm: /gm edit who:Greta field:CON value:-3")
    await pair.say("gm: /disease who:Greta infect:Cholera")
    pair.load_dice(6, 6, 6)
    await pair.say("bob: /check what:Healing")  # yesterday's try, by the morning
    await pair.say("gm: /gm edit who:Greta field:Luck value:0")
    pair.load_dice(6, 6, *[face] * 4)
    assert said in await pair.say("gm: /gm time pass days:1")


async def test_a_weapons_numbers_are_named(pair):
    assert "Bilbo (damage 2, +1 to hit)" in await pair.say("ann: /char sheet")


async def test_a_tables_row_tells_its_die_from_its_number(pair):
    pair.load_dice(1, 2)
    rooms = await pair.say("gm: /gm table table:Trap count:2")
    assert "Trap (rolled 1): Falling stones" in rooms and "Trap (rolled 2): Spiked" in rooms


async def test_a_shop_shows_the_price_that_it_then_charges(pair):
    async def quoted():
        labels = await pair.suggest("bob: /item buy item:Bilbo")
        return int(re.search(r"Bilbo · (\d+) Gr", str(labels))[1])

    listed = await quoted()
    await pair.say("gm: /gm region condition:Battle")  # which doubles prices (p. 39)
    assert await quoted() == 2 * listed
    shelf = await pair.say("bob: /item buy item:Sword")
    options = [o for menu in shelf.answers[0].controls for o in menu.get("options", ())]
    [hint] = [option["description"] for option in options if option["label"] == "Bilbo"]
    assert hint.startswith(f"{2 * listed} Gr")
    assert f"paid {2 * listed} Gr" in await pair.say("bob: [Bilbo]")


async def test_a_bed_is_quoted_at_its_rate_once_that_is_rolled(pair):
    pair.load_dice(3)
    await pair.say("bob: /item buy item:Inn")
    assert "Inn · 3 Gr a night" in str(await pair.suggest("bob: /item buy item:Inn"))


async def test_a_bill_for_many_nights_says_once_who_paid_for_whom(pair):
    pair.load_dice(6, 6)  # 12 pfennigs, which is 1 Gr, a night
    rest = await pair.say("gm: /gm time rest days:3")
    assert "Lodging: Odo paid 3 Gr for Greta; from their own purses, Odo 3 Gr." in rest.public


async def test_a_marchs_food_says_who_paid_for_whom(pair):
    await pair.say("gm: /gm edit who:Odo field:money value:2000 Gr")
    await pair.say("gm: /campaign option name:encounter_chance value:0")
    await pair.say("gm: /travel to:Saxony")
    march = await pair.say("gm: [Depart]")
    covered, own = re.search(r"Food: Odo paid (.+) for Greta; .*Odo (.+)\.", march.public).groups()
    assert covered == own
