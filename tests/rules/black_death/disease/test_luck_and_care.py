"""Luck, doctors and priests against disease, and the campaign rule."""

from contextlib import nullcontext

import pytest

from rules.black_death.disease import illness, lethality
from rules.black_death.disease.town_care import SeekHelp
from rules.core.gm.panel import everything_waiting
from rules.core.model import (
    Button,
    Check,
    Expose,
    Menu,
    People,
    Rolled,
    SickList,
    Travel,
    decode_action,
)
from rules.core.model.actions import Infect, SetRegion
from rules.core.refusal import Refusal
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import ANN, BOB, text, told


def greta(place="", disease="", rule="printed", condition="None", **fields):
    game = BlackDeathSession(disease=rule).add("Greta", **fields)
    if place:
        game.do(SetRegion(place, condition))
        game.do(Travel(place, cost=0))
    if disease:
        game.do(Infect(disease, "Greta"))
    return game


def seek(game, kind, by=ANN, dice=()):
    return game.do(SeekHelp(f"{game['Greta'].id} {kind}"), by, dice)


def test_luck_stands_in_for_con_by_a_button_before_the_gm_rolls():
    game = greta("Prague", luck=6).add("Odo", by=BOB)
    assert "Greta 83%, Odo 83%" in text(game.days(2))
    with pytest.raises(Refusal, match="isn't yours"):
        game.press("Luck against disease: Greta", BOB)
    game.press("Luck against disease: Greta", ANN)
    with pytest.raises(Refusal, match="declared already"):
        game.press("Luck against disease: Greta", ANN)
    assert "Greta 58%, Odo 83%" in everything_waiting(game.table())[0].text
    game.press("GM: test both", dice=(3, 3, 3, 3, 4))
    assert (game.ill("Greta"), game["Greta"].luck, game.ill("Odo")) == ([], 5, ["scarlatina"])
    assert not game["Greta"].conditions


@pytest.mark.parametrize(
    ("order", "disease", "luck", "needed", "left"),
    [
        ("dire", "cholera", 6, "under 6", 5),
        ("dire", "flux", 6, "under 4", 6),
        ("always", "flux", 6, "under 6", 5),
        ("always", "cholera", 4, "under 4", 4),
        ("never", "cholera", 6, "under 4", 6),
    ],
)
def test_a_standing_order_spends_luck_only_where_it_helps(order, disease, luck, needed, left):
    game = greta(disease=disease, luck=luck, orders={"luck_on_disease": order})
    assert told(game.days(dice=(6, 6)), Rolled)[0].needed == needed
    assert game["Greta"].luck == left


def test_luck_stands_in_against_a_pestilence():
    game = greta("Prague", condition="Pestilence", luck=6, skills={"endure": 5})
    game.press("GM: test for plague", dice=(3, 3, 3, 2))  # 11: Luck 6 for CON 4, and Endure 5
    assert (game.ill("Greta"), game["Greta"].luck) == ([], 5)


def test_the_prognosis_counts_luck_that_has_been_declared():
    game = greta(disease="cholera", CON=1, luck=6, orders={"luck_on_disease": "never"})
    assert illness.prognosis(game.table(), game["Greta"]).survival == 0
    game.do(SickList())
    game.days()
    game.press("Luck against disease: Greta", ANN)
    assert illness.prognosis(game.table(), game["Greta"]).survival == pytest.approx(10 / 36)


@pytest.mark.parametrize(("place", "total"), [("Pilsen", 7), ("Breslau", 9), ("Prague", 11)])
def test_a_hired_doctor_has_the_settlements_skill_and_is_paid_by_the_visit(place, total):
    game = greta(place, "cholera", "endure", purse=100)
    seek(game, "doctor")
    with pytest.raises(Refusal, match="has a doctor"):
        seek(game, "doctor")
    day = game.days(dice=(6, 6, 1, 2))
    assert told(day, Rolled)[1].needed == f"{total} or less"
    assert (game.score("Greta", "CON"), game["Greta"].purse) == (4, 100 - 24)
    game.days(dice=(1, 1))
    assert (game["Greta"].conditions, game["Greta"].purse) == ([], 100 - 24)


@pytest.mark.parametrize(
    ("rule", "disease", "heals"),
    [
        ("printed", "cholera", False),
        ("printed", "black_death", False),
        ("campaign", "black_death", False),
        ("campaign", "cholera", True),
        ("endure", "black_death", True),
    ],
)
def test_as_printed_healing_begins_once_the_disease_is_fought_off(rule, disease, heals):
    game = greta("Prague", disease, rule, skills={"healing": 8})
    fails = (6,) * (3 if disease == "black_death" else 2)
    game.days(dice=(*fails, 1, 1))
    assert game.score("Greta", "CON") == 3 + heals
    assert ("Healing betters" in text(game.do(SickList()))) == heals
    if not heals:
        with pytest.raises(Refusal, match="must fight off"):
            game.do(Check("healing"), ANN)
        game.change("Greta", illnesses=[])
        game.do(Check("healing"), ANN, dice=(1, 1))
        assert game.score("Greta", "CON") == 4


def test_the_button_that_waives_tests_is_spent_with_its_question():
    game = greta("Prague")
    [waive] = [b for b in told(game.days(2), Button) if b.label == "GM: no more tests this stay"]
    action = decode_action(waive.action, game.game.actions)
    assert not game.table().is_spent(action)
    game.press("GM: no test for Greta")
    assert game.table().is_spent(action)


def test_a_doctor_leaves_when_the_money_runs_out_or_the_party_does():
    game = greta("Pilsen", "cholera", "endure", purse=24)
    seek(game, "doctor")
    assert "calls no more" in text(game.days(2, dice=(6, 6, 1, 2, 6, 6)))
    game.change("Greta", purse=24)
    seek(game, "doctor")
    game.do(Travel("Bohemia"))
    game.days(dice=(6, 6))
    assert (game.score("Greta", "CON"), game["Greta"].purse) == (2, 24)
    with pytest.raises(Refusal, match="in a town or city"):
        seek(game, "priest")


@pytest.mark.parametrize(
    ("dp", "dice", "cured"),
    [(0, (2, 2, 3), True), (0, (2, 3, 3), False), (4, (2, 2, 3), False), (25, (1, 1, 1), False)],
)
def test_a_priest_prays_once_and_is_hindered_by_damnation(dp, dice, cured):
    game = greta("Pilsen", "black death", dp=dp, purse=300)
    with pytest.raises(Refusal, match="isn't yours"):
        seek(game, "priest", BOB)
    seek(game, "priest", dice=dice)
    assert (not game.ill("Greta"), game["Greta"].purse, game["Greta"].half_ap) == (cured, 156, 0)
    with pytest.raises(Refusal):
        seek(game, "priest")


def test_the_sick_list_offers_what_can_be_had():
    def offered(game):
        menus = told(game.do(SickList(), ANN), Menu, ANN)
        return [choice.value.split()[1] for menu in menus for choice in menu.choices]

    assert offered(greta("", "flux", purse=0)) == []
    assert offered(greta("Pilsen", "flux", purse=0, skills={"healing": 3})) == ["priest"]
    game = greta("Pilsen", "flux", purse=216 * 12)
    assert offered(game) == ["doctor", "priest", "medicine"]
    seek(game, "medicine")
    game.days(dice=(6, 6, 1))
    assert (game.ill("Greta"), game["Greta"].purse) == ([], 0)


def test_under_the_campaign_rule_an_exposure_calls_for_a_test_only_on_a_one():
    game = greta(rule="campaign", skills={"endure": 3})
    game.do(Expose("C"), ANN, dice=(2, 6, 6))
    game.do(Expose("C"), ANN, dice=(1, 3, 4))
    assert not game.ill("Greta")
    game.do(Expose("C"), ANN, dice=(1, 4, 4, 1))
    game.do(Infect("Cholera", "Greta"))
    cholera, plague = told(game.days(dice=(3, 4)), Rolled)
    assert (cholera.needed, plague.needed) == ("7 or less", "under 4")


@pytest.mark.parametrize(("face", "caught"), [(1, ["black_death"]), (2, [])])
def test_and_so_does_a_stricken_town(face, caught):
    game = greta("Prague", rule="campaign", condition="Pestilence")
    game.press("GM: test for plague", dice=(face, 6, 6, 6, 6))
    assert game.ill("Greta") == caught


async def test_set_up_offers_the_three_rules_in_plain_words(stage):
    opening = await stage.say("gm: /setup campaign name:Prague")
    assert len(opening.buttons) == 5 and "cost:" not in opening
    more = await stage.say("gm: [More]")
    assert all(f"{rule.name}, {rule.deaths} die" in more for rule in lethality.RULES.values())
    assert "1 time in 6" in await stage.say("gm: [GM: campaign disease]", on=opening)
    assert "CON + Endure" in await stage.say("gm: [More] [GM: gentler disease]", on=opening)
    assert "CON alone, as in the book" in await stage.say(
        "gm: [More] [GM: disease as printed]", on=opening
    )


async def test_help_is_hired_from_the_card_that_tells_of_the_illness(stage):
    await stage.play("""
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Courtier quick:true
        gm: /gm region condition:None
        gm: /travel to:Prague
        gm: /disease who:Greta infect:Cholera
    """)
    assert "will attend" in await stage.say("ann: [Help for the sick > Greta: hire a doctor]")
    stage.load_dice(1, 1, 1)
    prayer = await stage.say("ann: [Help for the sick > Greta: ask a priest]")
    assert "Greta is rid of Cholera" in prayer.public


@pytest.mark.parametrize(("hidden", "luck_left"), [(False, 5), (True, 6)])
def test_a_hidden_test_takes_no_luck_which_would_give_it_away(hidden, luck_left):
    game = greta(luck=6, orders={"luck_on_disease": "always"})
    with game.editing(dice=[1] * 4) as table, table.privately() if hidden else nullcontext():
        table.run(Expose("B", "Greta"))
    assert game["Greta"].luck == luck_left


@pytest.mark.parametrize(
    ("purse", "payers", "left"), [(0, "Odo", 56), (44, "Greta and Odo", 100), (144, "Greta", 200)]
)
def test_the_priests_price_and_payers_are_shown_first_and_a_payer_is_told(purse, payers, left):
    game = greta("Prague", "Cholera", purse=purse).add("Odo", by=BOB, purse=200)
    menus = told(game.do(SickList(), ANN), Menu, ANN)
    (choice,) = (one for menu in menus for one in menu.choices if one.value.endswith("priest"))
    assert "12 Gr" in choice.label and choice.hint.startswith(f"Paid by {payers}.")
    pinged = [user for event in told(seek(game, "priest"), People, BOB) for user in event.users]
    assert (game["Odo"].purse, BOB.id in pinged) == (left, left < 200)
