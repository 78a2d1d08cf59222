from datetime import date
from fractions import Fraction

import pytest

from rules.black_death.model.place import Land, condition_here
from rules.black_death.model.prices import price_factor
from rules.core.calendar.clock import PassTime, SetDate
from rules.core.calendar.reminders import Remind
from rules.core.engine import offers
from rules.core.model import Buy, Note, Travel
from rules.core.model.actions import Infect, Rest, SetRegion, ShowPlace
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, BOB, text, told


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        ([2], "No affliction"),
        ([3], "Pestilence"),
        ([4], "Famine"),
        ([5, 1], "Rebellion"),
        ([5, 3], "Siege"),
        ([5, 4], "Battle"),
        ([6], "Death & Damnation"),
    ],
)
def test_the_table_of_conditions(road, faces, name):
    road.press("GM: roll Bohemia's condition", dice=faces)
    assert condition_here(road.table()).name == name


@pytest.mark.parametrize(
    ("place", "day", "condition", "food", "lodging", "arms", "other"),
    [
        ("Munich", "1620-04-01", "None", 2, 1, 1, 1),
        ("Munich", "1620-07-01", "None", Fraction(3, 2), 1, 1, 1),
        ("Munich", "1620-10-01", "None", 1, 1, 1, 1),
        ("Munich", "1621-01-01", "None", Fraction(3, 2), 1, 1, 1),
        ("Munich", "1620-04-01", "Famine", 3, 1, 1, 1),
        ("Munich", "1620-10-01", "Death and Damnation", 3, 1, 1, 1),
        ("Linz", "1620-10-01", "Rebellion", 2, 2, 4, 2),
        ("Vienna", "1620-04-01", "Siege", 6, 6, 3, 3),
        ("Castle Dracula", "1620-10-01", "Siege", 1, 1, 1, 1),
    ],
)
def test_prices(road, place, day, condition, food, lodging, arms, other):
    road.at(place, day, condition)
    factors = [
        price_factor(road.table(), market) for market in ("food", "lodging", "arms", "other")
    ]
    assert factors == [food, lodging, arms, other]


def test_multiplied_prices_reach_eighteenfold_in_the_shops(road):
    road.at("Vienna", "1621-01-01", "Siege")
    road.do(SetRegion(condition="Starvation year"))
    road.rule("price_stacking", "multiply")
    road.do(Buy("Rations"), ANN)
    assert road.groschen("Greta") == 1000 - 3 * 18


def test_drowned_crops_starve_that_fall_and_winter_and_each_season_earns_an_ap(road):
    road.do(SetDate("31 May 1620"))
    road.do(PassTime(1), dice=[1])
    seen = []
    for day in (date(1620, 8, 31), date(1620, 9, 1), date(1621, 2, 28), date(1621, 3, 1)):
        road.until(day)
        seen.append(price_factor(road.table(), "food"))
    assert seen == [Fraction(3, 2), 2, 3, 2] and road["Greta"].half_ap == 8


def test_a_condition_lasts_the_season(road):
    road.at("Linz", "30 November 1620", "Famine")
    road.do(PassTime(1), dice=[1])
    assert condition_here(road.table()).id == "none"


@pytest.mark.parametrize(
    ("place", "artisans", "garrison"), [("Linz", 7, 75), ("Buda", 9, 300), ("Prague", 11, 1500)]
)
def test_a_garrison_is_rolled_once(road, place, artisans, garrison):
    road.do(SetRegion(place, "None"))
    road.do(SetRegion(place, "Put the party here"), dice=[3])
    road.at("Paris")
    road.at(place)
    assert road.doc(Land).garrisons[place] == garrison
    assert f"total {artisans}, and the garrison is {garrison:,}" in text(road.do(ShowPlace()))


@pytest.mark.parametrize(
    ("place", "ground", "letter", "days"),
    [
        ("Prague", "", "C", [2, 9, 16]),
        ("Pilsen", "", "C", []),
        ("Pilsen", "Military camp", "C", [2, 9, 16]),
        ("Prague", "Swamp", "D", [8, 15]),
    ],
)
def test_lingering_is_proposed_weekly(road, place, ground, letter, days):
    road.at(place)
    if ground:
        road.do(SetRegion(condition=ground))
    source = {"C": "(crowded place)", "D": "(damp climate)"}[letter]
    due = [day for day in range(1, 18) if source in text(road.do(PassTime(1)))]
    assert due == days and not road["Greta"].illnesses


def test_pestilence_is_endure_on_4d_and_replaces_the_first_exposure(road):
    road.set("Odo", skills={"endure": 8})
    assert "Plague in Prague" in text(road.at("Prague", condition="Pestilence"))
    assert "9 days passed" in text(road.do(PassTime(30)))
    road.press("GM: test for plague", dice=[3] * 8)
    assert [i.disease for i in road["Greta"].illnesses] == ["black_death"]
    assert not road["Odo"].illnesses


def test_a_battle_sends_patrols_daily_until_the_gm_waives_them(road):
    road.at("Pilsen", condition="Battle")
    met = road.do(PassTime(9), dice=[2, 6, 1, 2, 3, 4, 1])
    assert road.today == date(1620, 3, 4)
    assert "×7 (2D 3+4)" in text(met) and "Catholics" in text(met)
    assert "atrol" not in text(met, ANN)
    assert "1 day passed" in text(road.do(Rest("Inn", 9), dice=[1] * 20))
    road.press("GM: no more patrols this stay")
    assert "8 days passed" in text(road.press("Continue", dice=[1] * 20))
    road.do(Travel("Petschau"))
    assert "1 day passed" in text(road.do(PassTime(9), dice=[1] * 20))


def test_a_sieges_guns_reach_only_the_settlement(road):
    road.at("Bohemia", condition="Siege")
    assert "9 days passed" in text(road.do(PassTime(9), dice=[1] * 30))
    assert "guns" not in text(road.do(Travel("Austria", forage=False), dice=[5, 2, 1, 6]))
    road.at("Pilsen", condition="Siege")
    assert "Greta and Odo must Dodge" in text(road.do(PassTime(9), dice=[3, 5, 1]))
    road.do(Travel("Bohemia"))
    with pytest.raises(Refusal, match="moment has passed"):
        road.press("GM: roll Dodge")


@pytest.mark.parametrize("condition", ["Famine", "Death & Damnation"])
def test_famine_triples_food_only_in_towns_and_cities(road, condition):
    road.at("Bohemia", "1 September 1620", condition)
    assert price_factor(road.table(), "food") == 1
    road.at("Pilsen", condition=condition)
    assert price_factor(road.table(), "food") == 3


def test_pestilence_in_mid_stay_replaces_that_weeks_exposure(road):
    road.at("Prague")
    road.do(PassTime(1))
    road.until(date(1620, 3, 8))
    road.do(SetRegion(condition="Pestilence"))
    assert "16 days in Prague" in text(road.do(PassTime(30)))


def test_a_places_exposure_lapses_when_the_party_leaves(road):
    road.at("Prague")
    road.do(PassTime(2))
    assert len(skipped(road.do(Travel("Pilsen")))) == 1
    with pytest.raises(Refusal, match="moment has passed"):
        road.press("GM: test both")


def skipped(card):
    return [e.text for e in told(card, Note, ANN) if "Skipped" in e.text and not e.detail]


def test_an_exposure_that_the_next_overtakes_is_said_to_be_skipped(road):
    road.at("Prague")
    assert not skipped(road.do(PassTime(30)))
    (line,) = skipped(road.press("Continue"))
    assert "2 days in Prague" in line and len(offers.waiting(road.table(), "exposure")) == 1


def test_a_plague_town_left_untested_is_said_to_be_skipped(road):
    road.at("Prague", condition="Pestilence")
    assert len(skipped(road.at("Moravia"))) == 1


def test_days_in_a_ruin_are_not_days_in_the_citys_crowds(road):
    road.at("Prague")
    with road.editing() as table:
        table.put(Visit(site="1", where="A crypt"))
    road.do(PassTime(10))
    assert not offers.waiting(road.table(), "exposure")
    with road.editing() as table:
        table.drop(table.find(Visit))
    left = road.today
    road.do(PassTime(10))
    assert (road.today - left).days == 2  # more than 24 hours (p. 33)


@pytest.mark.parametrize(("decree", "face", "food"), [("Starvation year", 6, 2), ("Good", 1, 1)])
def test_a_harvest_settled_in_spring_is_not_rolled_in_summer(road, decree, face, food):
    road.do(SetRegion(condition=decree))
    road.until(date(1620, 9, 1), dice=[face])
    assert price_factor(road.table(), "food") == food


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("1620-04-16", date(1620, 6, 1)),
        ("1620-05-30", date(1620, 6, 1)),
        ("1620-05-31", date(1620, 9, 1)),
    ],
)
def test_a_rest_ends_with_the_season_and_bills_twelve_weeks(road, start, end):
    road.at("Pilsen", start)
    card = road.do(Rest("Inn"), dice=[3, 1, 1, 2, 2])
    assert road.today == end and road.groschen("Greta") == 1000 - 84 * 3
    assert road["Odo"].purse == 12_000 - 83 * 2 and "Train" in text(card)


def test_a_rest_broken_into_can_still_be_seen_to_its_end(road):
    road.do(Remind("5", "A letter comes"))
    assert "Something waits for the GM" in text(road.do(Rest("Inn", 20)), ANN)
    assert "14 to go" in text(road.do(PassTime(1)))
    assert "The rest is over: 20 nights" in text(road.press("Continue"))


def test_setting_the_date_breaks_off_a_rest(road):
    road.do(Remind("5", "A letter comes"))
    road.do(Rest("Inn"), dice=[1])
    road.do(SetDate("1 July 1620"))
    road.do(PassTime(3))
    assert road.groschen("Greta") == 995


def test_cold_and_disease_together_are_warned_of(road):
    road.set("Greta", lost={"CON": 2})
    road.do(Infect("Cholera", "Greta"))
    road.do(SetRegion(condition="Out in the cold"))
    assert "Greta could die tomorrow. The danger: the cold and Cholera" in text(
        road.do(PassTime(9)), BOB
    )
    assert road.today == date(1620, 3, 1) and road["Greta"].lost == {"CON": 2}


def test_a_siege_gun_is_dodge_or_2d(road):
    road.at("Pilsen", condition="Siege")
    assert "300 die in Pilsen, and 5 of them" in text(road.do(PassTime(9), dice=[3, 5, 1]))
    road.press("GM: roll Dodge", dice=[6, 6, 6, 1, 2, 1, 1, 1])
    assert (road["Greta"].lost, road["Odo"].lost) == ({"CON": 3}, {})


def test_a_riot_is_2d_villagers(road):
    road.at("Pilsen", condition="Rebellion")
    road.history.append(road.do(ShowPlace()))
    assert "quiet" in text(road.press("GM: roll for a riot", dice=[2]))
    assert "Rioter ×9" in text(road.press("GM: another hour", dice=[1, 4, 5]))


def test_cold_takes_a_con_a_day_and_stops_before_it_kills(road):
    road.set("Odo", skills={"endure": 12})
    road.do(SetRegion(condition="Out in the cold"))
    stopped = road.do(PassTime(30), dice=[4] * 200)
    assert road.today == date(1620, 3, 5) and "Greta could die tomorrow" in text(stopped)
    assert (road["Greta"].lost, road["Odo"].lost) == ({"CON": 4}, {})
    road.press("Continue", dice=[4] * 200)
    assert road["Greta"].condition("dying") and road["Greta"].standing == "active"
    road.do(SetRegion(condition="Sheltered"))
    assert not road["Odo"].conditions


def test_a_seasons_rest_bills_twelve_weeks_and_the_trader_lodges_at_the_kontor(road):
    road.at("Pilsen", "1 December 1620")
    road.do(Rest("inn"), dice=[2, 3, 4])
    assert road.today == date(1621, 3, 1) and road.groschen("Greta") == 1000 - 84 * 2
    assert road["Odo"].purse == 12_000 - 83 * 7


def test_training_is_paid_once_and_needs_3d_above_the_points(road):
    assert "Train" not in text(road.do(Rest("Flophouse", 83)))
    road.do(Rest("Flophouse"))
    before = road.groschen("Greta")
    road.pick("Greta trains in", "fighting", ANN, road.press("Train", ANN), dice=[2, 2, 2])
    assert road["Greta"].skills["fighting"] == 6 and road.groschen("Greta") == before - 48
    road.pick("Odo trains in", "fighting", BOB, road.press("Train", BOB), dice=[1, 2, 2])
    assert road["Odo"].skills["fighting"] == 5
    with pytest.raises(Refusal, match="nobody to train"):
        road.press("Train", ANN)


def test_running_out_of_money_stops_the_clock_and_then_the_cold_bites(road):
    road.do(SetDate("1 December 1620"))
    road.set("Greta", purse=12 * 20)
    road.set("Odo", purse=0)
    assert "The money has run out" in text(road.do(Rest("Inn"), dice=[2]))
    assert road.today == date(1620, 12, 6) and not road["Greta"].lost
    assert "freezing to death" in text(road.press("Continue", dice=[4] * 200))


def test_the_plagues_odds_are_told_and_it_replaces_one_week_only(road):
    road.set("Odo", skills={"endure": 10})
    road.at("Prague")
    road.do(PassTime(2))
    # 4D is 14 or less in 721 of 1,296 ways.
    assert "Greta over 99%, Odo 44%" in text(road.do(SetRegion(condition="Pestilence")))
    assert "9 days in Prague" in text(road.do(PassTime(30)))


def test_prices_name_only_what_raises_them(road):
    road.rule("price_stacking", "multiply")
    road.at("Munich", "1620-07-01", "Famine")
    road.do(SetRegion(condition="Starvation year"))
    assert "food ×4.5 (summer, famine)" in text(road.do(ShowPlace()))
    road.do(SetRegion(condition="Good harvest"))
    road.at("Munich", "1620-10-01", "Famine")
    assert "food ×3 (famine)" in text(road.do(ShowPlace()))


@pytest.mark.parametrize(
    ("place", "day", "line"),
    [
        ("Munich", "1620-10-01", "Prices: as listed'"),
        ("Linz", "1620-07-01", "Prices: food ×1.5 (summer) · arms ×2 (town)'"),
    ],
)
def test_the_line_of_prices(road, place, day, line):
    road.at(place, day)
    assert line in text(road.do(ShowPlace()))


@pytest.mark.parametrize(("face", "crops"), [(1, "the crops drown"), (2, "the crops stand")])
def test_the_summers_rains_are_told(road, face, crops):
    road.do(SetDate("31 May 1620"))
    assert crops in text(road.do(PassTime(1), dice=[face]), ANN)
