"""A region's condition: rolling it, its daily dangers, and the turn of the season (pp. 38-39)."""

from rules.black_death import checks, harm
from rules.black_death.characters.awards import Deed
from rules.black_death.creature import Creature
from rules.black_death.tallies import gain_ap
from rules.black_death.travel import exposures, meetings, place
from rules.black_death.travel.encounters import Encounter
from rules.black_death.travel.lodging import Stay
from rules.black_death.travel.movement import Journey
from rules.black_death.travel.place import Ground, Land, Plight, Whereabouts
from rules.black_death.travel.seasons import SPRING, SUMMER, season_of
from rules.core import offers
from rules.core.action import Action, Who
from rules.core.events import Drew
from rules.core.table import Table

WAR = 5
TRAIL = 12


class Blast(Action, frozen=True):
    who = Who.NOBODY


def draw_plight(table: Table, face: int = 0) -> tuple[Plight, str]:
    """With the dice that gave it."""
    face = face or table.dice.die()
    rows = [plight for plight in table.book[Plight] if face in plight.rolls]
    if face != WAR:
        return rows[0], str(face)
    form = table.dice.die()
    return next(row for row in rows if form in row.war_rolls), f"{face}, then {form}"


def afflict(table: Table, region: str, plight: Plight) -> None:
    land, season = table.the(Land), season_of(table.calendar.day).number
    if land.season != season:
        land.season, land.plights = season, {}
    land.plights[region] = plight.id


def survey(table: Table) -> None:
    """Learn this season's condition where the party is, if it isn't known yet."""
    if place.plight_here(table):
        return
    region = place.region_here(table)
    plight, dice = draw_plight(table)
    afflict(table, region.id, plight)
    table.tell(Drew(f"Condition of {region.name}", dice, plight.name))
    if plight.mark:
        table.note(plight.text, "small")


def settle(table: Table, settlement: str = "", ground: Ground = "") -> None:
    """Begin a stay in the party's region."""
    where = table.the(Whereabouts)
    where.settlement, where.ground, where.tested, where.spared = settlement, ground, False, False
    where.since = table.calendar.day if settlement or ground else None
    offers.lapse(table, "pestilence")
    if rank := place.rank_here(table):
        garrisons = table.the(Land).garrisons
        if settlement not in garrisons:
            garrisons[settlement] = table.dice.die() * rank.garrison
        exposures.notice_pestilence(table)


def enter(table: Table, region: str, settlement: str = "") -> None:
    where = table.the(Whereabouts)
    if region != where.region:
        where.trail, where.region = [*where.trail, where.region][-TRAIL:], region
    survey(table)
    settle(table, settlement)


def watch_for_patrol(table: Table, plight: Plight | None) -> None:
    if plight and plight.patrol and table.dice.die() == 1:
        meetings.stop_the_clock(table)
        meetings.meet(table, table.book[Encounter][plight.patrol], alone=False)


def daily_dangers(table: Table) -> None:
    """Those on the road meet them once a region instead (ruling daily-rolls)."""
    plight = place.plight_here(table)
    if plight is None or not table.party(Creature):
        return
    stay = table.find(Stay)
    if plight.siege and place.rank_here(table):
        _bombard(table)
    elif stay.roofless if stay else not table.find(Journey):
        watch_for_patrol(table, plight)


def _bombard(table: Table) -> None:
    town = table.the(Whereabouts).settlement
    dead, risen, shot = table.dice.faces(3)
    with table.in_detail():
        table.note(f"{dead * 100} die in {town}, and {risen} of them will not lie still.", "small")
    if shot == 1:
        table.halt(f"The besiegers' guns find the party's street in {town}.")
        offers.lapse(table, "blast")
        choices = {"GM: roll Dodge": Blast(), "GM: it falls wide": None}
        offers.offer(table, "blast", "Everyone must Dodge or take 2D damage.", choices)


def blast(table: Table, action: Blast) -> None:
    table.headline("The shot lands", "grim")
    for who in table.company(Creature):
        if not checks.check(table, who, "dodge", tags=("injury",)).passed:
            faces = table.dice.faces(2)
            why = f"the blast, 2D {faces[0]}+{faces[1]}"
            harm.wound(table, who, {"CON": sum(faces)}, why, tags=("injury",))


def renew(table: Table) -> None:
    """A campaign that has never rolled a condition isn't troubled with one now."""
    journey = table.find(Journey)
    if table.the(Land).plights and not (journey and journey.days_left):
        survey(table)
        exposures.notice_pestilence(table)


def turn_season(table: Table) -> None:
    today = table.calendar.day
    season = season_of(today)
    if today != season.start:
        return
    table.note(f"{season.name.capitalize()} begins.", "bold")
    for hero in table.party(Creature):
        gain_ap(table, hero, table.book[Deed]["season"].half_ap, "a season survived")
    if season.name == SPRING:
        exposures.shelter(table)
    elif season.name == SUMMER:
        face = table.dice.die()
        table.the(Land).starving = today.year if face == 1 else 0  # ruling starvation
        table.tell(Drew("Summer rains", str(face), rains(face)))
    renew(table)


def rains(face: int) -> str:
    return "the crops drown, and a starvation year follows" if face == 1 else "the crops stand"


def date_set(table: Table) -> None:
    """No days were lived, so none count toward an exposure."""
    where = table.the(Whereabouts)
    if where.since:
        where.since = table.calendar.day
    renew(table)
