"""Every way of answering /gm ask, and the sick list across scenes."""

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_by_post import CELLAR, HALF, LOFT, begin, log, persona, state


async def results(stage):
    return next(one for one in (await state(stage)).values() if one.kind == "asked").results


@pytest.mark.parametrize("game", GAMES)
async def test_a_typed_check_answers_the_ask_so_that_no_timer_rolls_again(stage, game):
    await begin(stage, game)
    await stage.play("""
        gm: /campaign option name:pace value:daily
        gm: /gm ask what:STR who:Greta
        bob: /check what:STR
        ann: /check what:INT
    """)
    assert await results(stage) == []
    assert (await stage.say("ann: /check what:strength")).pings == ["gm"]
    (result,) = await results(stage)
    await stage.say("ann: /check what:STR")
    await stage.wait(3 * HALF)
    assert await results(stage) == [result] and "RemindLate" not in await log(stage)


async def test_a_typed_answer_keeps_the_gms_terms_and_secrecy(prague):
    asked = await prague.say("gm: /gm ask what:Climb difficulty:4D mod:-1 secret:blind")
    assert "Difficulty 4D · Modifier -1" in asked
    typed = await prague.say("ann: /check what:Climb difficulty:2D")
    assert "rolls Climb blind" in typed and "Needed" not in prague.seen_by("ann")
    (result,) = await results(prague)
    assert result.roll.dice == "4D" and result.roll.terms == [("modifier", 1)]  # harder by one


async def test_a_secret_answer_to_an_open_test_stays_off_its_card(prague):
    await prague.play("gm: /gm ask what:Climb\nann: /check what:Climb secret:secret")
    assert "Greta has rolled" in prague.seen_by("bob") and "Needed" not in prague.seen_by("bob")


async def test_an_asked_healing_test_heals_nobody_but_a_named_patient_is_treated(prague):
    await prague.play("gm: /gm edit who:Odo field:CON value:-1\ngm: /gm ask what:Healing who:Odo")
    assert (await persona(prague, "Odo")).lost == {"CON": 1}
    prague.load_dice(*[1] * 12)
    await prague.say("bob: [Roll]")
    odo = await persona(prague, "Odo")
    assert odo.lost == {"CON": 1} and not odo.treated
    await prague.say("bob: /check what:Healing vs:Odo")
    assert not (await persona(prague, "Odo")).lost


@pytest.mark.parametrize("game", GAMES)
async def test_the_sick_list_names_other_scenes_but_private_ones_only_to_their_own(stage, game):
    await begin(stage, game)
    await stage.private_thread("loft", "bob")
    await stage.play(f"""
        gm: /disease who:Greta, Odo infect:Flux
        gm {CELLAR}: /scene open who:Greta
        gm {LOFT}: /scene open who:Odo private:true
    """)
    seen = await stage.say("ann: /disease")
    assert "Greta (in " in seen and "Odo" not in seen and "Nobody is sick" not in seen
    for asker in ("bob", "gm"):
        assert "Odo (in " in await stage.say(f"{asker}: /disease")
    assert "Odo (in " not in stage.seen_by("ann")


@pytest.mark.parametrize("game", GAMES)
async def test_a_disease_given_as_an_effect_points_to_infecting(stage, game):
    await begin(stage, game)
    assert "/disease" in await stage.say("gm: /gm effect who:Greta name:plague")
    assert not (await persona(stage, "Greta")).conditions
    await stage.say("gm: [Do it anyway]")
    assert [one.name for one in (await persona(stage, "Greta")).conditions] == ["plague"]


async def test_the_days_card_leads_with_the_sick_and_gives_advice_that_fits(prague):
    assert "infect:Cholera" in await prague.say("gm: /disease exposure:Cholera")
    fever = await prague.say("gm: /disease who:Odo infect:Camp Fever")
    assert "can't restore WIL" in fever and "lost CON" not in fever
    await prague.say("gm: /disease who:Greta infect:Black Death")
    prague.load_dice(*[6] * 40)
    day = (await prague.say("gm: /gm time pass days:1")).text
    assert day.index("Greta has Black Death: CON") < day.index("1 day passed")
