"""Where things stand: bare /travel, the digest's lines and the map."""

from collections.abc import Sequence

from rules.black_death.damnation import moon
from rules.black_death.model import place, prices
from rules.black_death.model.atlas import Region, neighbours
from rules.black_death.model.seasons import season_of
from rules.black_death.travel import destinations, flowers, journeys, movement, resting, war
from rules.core.calendar import rest_proposals
from rules.core.engine import Table
from rules.core.model import Action, Who
from rules.core.model.actions import SetRegion, ShowPlace
from rules.core.model.events import Picture
from rules.core.model.pictures import Chart, Link, Spot
from rules.core.text import counted, written

RECONSTRUCTED = "The borders are a reconstruction, not the book's own map."


class RollCondition(Action, frozen=True):
    """Roll a region's condition, unless it is known already."""

    who = Who.GM
    region: str


def place_name(table: Table) -> str:
    where, region = table.ensure(place.Whereabouts), place.region_here(table).name
    spot = {"camp": "A military camp", "swamp": "A swamp"}.get(where.ground) or where.settlement
    return f"{spot}, {region}" if spot not in ("", region) else region


def show_map(table: Table, route: Sequence[str] = ()) -> None:
    """Draw the map. `route` is the regions still to enter, by default the journey's."""
    where, journey = table.ensure(place.Whereabouts), table.find(movement.Journey)
    route = route or ([step.to for step in journey.steps] if journey else [])
    spots = []
    for region in table.book[Region].by_id.values():
        if not region.withdrawn or region.id in (where.region, *where.trail, *route):
            condition = place.condition_of(table, region.id)
            marks = (condition.mark,) if condition and condition.mark else ()
            spots.append(Spot(region.id, region.name, *region.centre, region.mountains, marks))
    drawn = {spot.id for spot in spots}
    links = [
        Link(start, end, by_sea)
        for start, ends in neighbours(table.book).items()
        for end, by_sea in ends.items()
        if start < end and start in drawn and end in drawn
    ]
    today = table.calendar.day
    chart = Chart(
        title=place.region_here(table).name,
        caption=f"{season_of(today).name.capitalize()} · {written(today)}",
        spots=spots,
        links=links,
        party=where.region,
        trail=[*where.trail, where.region],
        route=[where.region, *route] if route else [],
    )
    table.tell(Picture(chart))


def _season(table: Table) -> str:
    season = season_of(table.calendar.day)
    starving = place.is_starving(table, season) and season.food_when_starving > season.food
    return season.name + (" of a starvation year" if starving else "")


def _tell_journey(table: Table, *, button: bool) -> None:
    journey = table.find(movement.Journey)
    if journey is None:
        return
    ahead = movement.marches_ahead(table, journey)
    days = counted(movement.days_to_go(table, journey), "day")
    waits = ahead and not journey.days_left and ahead[0].start > table.calendar.day
    wait = f", waiting for {season_of(ahead[0].start).name}" if waits else ""
    wait = ", held up until /gm fight end" if table.fight else wait
    table.note(f"Bound for {journeys.goal_of(table, journey)}, {days} off{wait}")
    if button:
        table.button("Travel on", journeys.TravelOn(table.calendar.day.toordinal()))


def status(table: Table) -> None:
    condition = place.condition_here(table)
    trouble = f" ({condition.name})" if condition and condition.mark else ""
    table.note(f"{place_name(table)}{trouble} · {_season(table)} · {movement.mp_left(table)}")
    _tell_journey(table, button=not table.calendar.remaining)
    resting.status(table)


def _offer_roll(table: Table) -> None:
    region = place.region_here(table)
    table.button(f"GM: roll {region.name}'s condition", RollCondition(region.id))


def tell_surroundings(table: Table) -> None:
    where = table.ensure(place.Whereabouts)
    if condition := place.condition_here(table):
        table.note(f"{condition.name}. {condition.text}")
    else:
        table.note("The region's condition has not been rolled.")
        _offer_roll(table)
    if size := place.size_here(table):
        garrison = table.ensure(place.Land).garrisons.get(where.settlement)
        soldiers = f", and the garrison is {garrison:,} strong" if garrison else ""
        table.note(f"In this {size.name}, artisans' skills total {size.artisans}{soldiers}.")
        if condition and condition.riots:
            table.button("GM: roll for a riot", SetRegion(condition=war.RIOT))
    table.note(prices.prices_line(table))
    flowers.offer_buttons(table)


def show_place(table: Table, action: ShowPlace) -> None:
    today = table.calendar.day
    table.headline(f"{place_name(table)} · {written(today)}")
    table.note(f"{_season(table).capitalize()} · {movement.mp_left(table)}")
    table.note(moon.next_moon(table))
    _tell_journey(table, button=True)
    resting.status(table)
    tell_surroundings(table)
    table.note(f"{place.region_here(table).text} {RECONSTRUCTED}".strip(), "small")
    show_map(table)
    destinations.offer_destinations(table)
    rest_proposals.offer_to_propose(table)
    table.button("GM: overrule", SetRegion())


def opening(table: Table) -> None:
    table.note("The party is on the road outside Prague. /travel shows the map.")
    with table.in_detail():
        table.note("Bohemia is at peace until the GM rolls its condition.")
        _offer_roll(table)
