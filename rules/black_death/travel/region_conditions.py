"""A region's condition, entering it, and the turn of the season (pp. 38-39)."""

from rules.black_death.characters.awards import AwardEntry
from rules.black_death.disease.exposure import withdraw_place_tests
from rules.black_death.model import place
from rules.black_death.model.ap_and_dp import gain_ap, show_ap
from rules.black_death.model.atlas import Region
from rules.black_death.model.creature import Creature
from rules.black_death.model.seasons import SPRING, SUMMER, season_of
from rules.black_death.travel import cold, exposures, war
from rules.black_death.travel.lodging import Stay
from rules.black_death.travel.movement import Journey
from rules.core.engine import Table, offers
from rules.core.model import Drew

WAR = 5
TRAIL = 12


def draw_condition(table: Table, face: int = 0) -> tuple[place.RegionCondition, str]:
    """Roll a region's condition, and return it with the dice that gave it."""
    face = face or table.dice.die()
    rows = [condition for condition in table.book[place.RegionCondition] if face in condition.rolls]
    if face != WAR:
        return rows[0], str(face)
    form = table.dice.die()
    return next(row for row in rows if form in row.war_rolls), f"{face}, then {form}"


def set_condition(table: Table, region: str, condition: place.RegionCondition) -> None:
    land, season = table.ensure(place.Land), season_of(table.calendar.day).number
    if land.season != season:
        land.season, land.conditions = season, {}
    land.conditions[region] = condition.id


def roll_if_unknown(table: Table, id: str) -> None:
    """Learn this season's condition in a region, if it isn't known yet."""
    if place.condition_of(table, id):
        return
    condition, dice = draw_condition(table)
    set_condition(table, id, condition)
    table.tell(Drew(f"Condition of {table.book[Region][id].name}", dice, condition.name))
    if condition.mark:
        table.note(condition.text, "small")


def begin_stay(table: Table, settlement: str = "", ground: place.Ground = "") -> None:
    where = table.ensure(place.Whereabouts)
    where.settlement, where.ground, where.plague_test = settlement, ground, None
    where.spared = where.unmolested = False
    where.since = table.calendar.day if settlement or ground else None
    exposures.skip_pestilence(table)
    offers.lapse(table, war.BLAST)
    withdraw_place_tests(table)
    if size := place.size_here(table):
        garrisons = table.ensure(place.Land).garrisons
        if settlement not in garrisons:
            garrisons[settlement] = table.dice.die() * size.garrison
        exposures.notice_pestilence(table)


def enter(table: Table, region: str, settlement: str = "") -> None:
    where = table.ensure(place.Whereabouts)
    if region != where.region:
        where.trail, where.region = [*where.trail, where.region][-TRAIL:], region
    roll_if_unknown(table, region)
    begin_stay(table, settlement)


def roll_for_new_season(table: Table) -> None:
    """Roll the region's condition, unless on the march or none ever was (ruling condition-span)."""
    journey = table.find(Journey)
    if table.ensure(place.Land).conditions and not (journey and journey.days_left):
        roll_if_unknown(table, table.ensure(place.Whereabouts).region)
        exposures.notice_pestilence(table)


def turn_season(table: Table) -> None:
    today = table.calendar.day
    season = season_of(today)
    if today != season.start:
        return
    table.note(f"{season.name.capitalize()} begins.", "bold")
    half_ap = table.book[AwardEntry]["season"].half_ap
    if living := [hero for hero in table.party(Creature) if not hero.is_dying]:
        table.note(f"A season survived: {show_ap(half_ap)} AP each.")
    if season.name == SPRING:
        cold.shelter(table)
    elif season.name == SUMMER and table.ensure(place.Land).decreed != today.year:
        face = table.dice.die()
        table.ensure(place.Land).starving = today.year if face == 1 else 0  # ruling starvation
        table.tell(Drew("Summer rains", str(face), rains(face)))
    roll_for_new_season(table)
    with table.in_detail():  # last, or the weather would follow someone into a private scene
        for hero in living:
            gain_ap(table, hero, half_ap, "a season survived")


def rains(face: int) -> str:
    return "the crops drown, and a starvation year follows" if face == 1 else "the crops stand"


def date_set(table: Table) -> None:
    """Follow the GM's moving the calendar: no days were lived, so none count toward exposure."""
    where = table.ensure(place.Whereabouts)
    if where.since:
        where.since = table.calendar.day
    if stay := table.find(Stay):
        table.drop(stay)
        table.note("The rest is broken off. /gm time rest begins another.")
    roll_for_new_season(table)
