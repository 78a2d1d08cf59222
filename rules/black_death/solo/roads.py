"""The map with no GM: where quests lie, and the marches to them."""

from math import prod

from rules.black_death.characters.advancement import ADVANCE_COST
from rules.black_death.disease.illness import DISEASE
from rules.black_death.model import place, rolls, shared_bills
from rules.black_death.model.ap_and_dp import show_ap
from rules.black_death.model.atlas import Region, neighbours
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY
from rules.black_death.model.mutations import TITLES, title_for
from rules.black_death.travel import (
    encounters,
    food,
    meetings,
    movement,
    patrols,
    region_conditions,
    routes,
)
from rules.core.calendar import clock, moons
from rules.core.engine import Table, offers
from rules.core.model import Travel
from rules.core.model.documents import HouseRules
from rules.core.model.saga import Saga
from rules.core.solo import decks, peril
from rules.core.solo.quiet import quietly, run_quietly
from rules.core.text import counted, percent, written

MOST_PATROLS = 2
MOON_NEAR = 7  # days, within which the road's cards give its odds too
STRETCH, MOST_ENCOUNTERS = 21, 3  # a march has one more encounter for every so many days
REROLLS = 10  # of an encounter whose episodes have all been played


def begin(table: Table) -> None:
    table.ensure(HouseRules).chosen.setdefault(DISEASE.id, "campaign")
    with table.apart():
        region_conditions.roll_if_unknown(table, place.region_here(table).id)
    take_lodgings(table)


def town(table: Table) -> str:
    region = place.region_here(table)
    here = table.ensure(place.Whereabouts).settlement
    return here or next((one.name for one in region.settlements if one.size != "ruin"), region.name)


def take_lodgings(table: Table, *, in_town: bool = True) -> None:
    """Episodes stand in for a stay's daily dangers, so those are waived (ruling solo)."""
    towns = [one.name for one in place.region_here(table).settlements if one.size != "ruin"]
    with table.apart():
        region_conditions.begin_stay(table, towns[0] if towns and in_town else "")
    where = table.ensure(place.Whereabouts)
    where.spared = where.unmolested = True
    offers.lapse(table, "pestilence")
    table.halts.clear()


def status(table: Table) -> str:
    today, condition = table.calendar.day, place.condition_here(table)
    land = place.region_here(table).name
    land += f" ({condition.name.lower()})" if condition and condition.mark else ""
    days = (moons.next_new_moon(today) - today).days
    moon = f"new moon in {counted(days, 'day')}" if days else "new moon"
    in_town = table.get(Saga, "").screen != "episode"
    where = [written(today), land] if in_town else []
    means = f"party's money: {MONEY.show(shared_bills.funds(table))}"
    line = " · ".join([*where, means, *_ap(table), moon])
    return line[0].upper() + line[1:] + (_dread(table) if in_town or days <= MOON_NEAR else "")


def _ap(table: Table) -> list[str]:
    """Totals are private, so this too is only for someone who plays alone."""
    own = [one for one in table.party(Creature) if one.owner]
    if len(own) != 1 or not own[0].half_ap:
        return []
    short = f" of {show_ap(ADVANCE_COST)}" * (own[0].half_ap < ADVANCE_COST)
    return [f"{show_ap(own[0].half_ap)} AP{short}"]


def _dread(table: Table) -> str:
    """What the moon may do. DP are private, so this is told only to someone who plays alone."""
    party = table.party(Creature)
    own = [one for one in party if one.owner]
    if len(own) != 1 or not any(one.dp for one in party):
        return ""
    spared = prod(1 - rolls.chance(2, title_for(one.dp).marked_on) for one in party)
    risk = f"{percent(1 - spared)} that it marks one of you" if spared < 1 else "none at risk yet"
    worse = next((title for title in TITLES if title.least_dp > own[0].dp), None)
    brink = f" ({worse.name} at {worse.least_dp})" if worse else ""
    return f": {risk} · {own[0].name}: {title_for(own[0].dp).name}, {own[0].dp} damnation{brink}"


def regions(table: Table, seat: str, left: int) -> list[str]:
    """The lowland neighbours from which the great evil is still within reach in time."""
    links, here = neighbours(table.book), place.region_here(table).id
    steps, queue = {seat: 0}, [seat]
    for region in queue:
        fresh = [id for id in links[region] if id not in steps]
        steps |= dict.fromkeys(fresh, steps[region] + 1)
        queue += fresh
    near = [
        id for id, by_sea in links[here].items() if not (by_sea or table.book[Region][id].mountains)
    ]
    reach = max(left, min((steps.get(id, 0) for id in near), default=0))
    return [id for id in near if steps.get(id, 0) <= reach] or [here]


def _first_march(table: Table, region: str) -> routes.March | None:
    here, mode = place.region_here(table).id, movement.mode_of(table)
    found = routes.route(table.book, here, region, mode, movement.mp_budget(table))
    return found[0] if found else None


def journey(table: Table, region: str) -> str:
    if (leg := _first_march(table, region)) is None:
        return "It is close by"
    days = counted((leg.after.day - table.calendar.day).days, "day")
    return f"{days} to {table.book[Region][leg.step.to].name}"


def march(table: Table, region: str, provisioned: bool) -> list[str]:
    began, leg = table.calendar.day, _first_march(table, region)
    take_lodgings(table, in_town=False)
    met = []
    if leg:
        had = shared_bills.funds(table)
        if provisioned:
            table.ensure(Chest).purse += food.bill(table, movement.mode_of(table), leg)
        arrived = _walk(table, leg.step.to)
        days = counted((table.calendar.day - began).days, "day")
        spare = shared_bills.funds(table) - had
        left = f", with {MONEY.show(spare)} of the food money left over" if spare > 0 else ""
        table.note(f"{days} on the road{f', at the giver’s expense{left}' * provisioned}.")
        if not arrived:
            return []  # once that is answered, the march goes on to the next town
        condition = place.condition_here(table)
        met.append(f"land:{condition.id if condition else 'none'}")
        if condition and condition.patrol:
            met += [f"road:{condition.patrol}"] * table.dice.die(MOST_PATROLS)
    else:
        table.note("It is a day's walk.")
    stretches = min(1 + (table.calendar.day - began).days // STRETCH, MOST_ENCOUNTERS)
    return [*met, *(deck for _ in range(stretches) for deck in _encounter(table))]


def _walk(table: Table, region: str) -> bool:
    """Make the journey by the book. Returns False if it has stopped on the eve of a death."""
    run_quietly(table, Travel(table.book[Region][region].name))
    while table.find(movement.Journey) and table.calendar.remaining:
        for offer in offers.waiting(table, "death"):
            with quietly(table):
                offers.settle(table, offer, 0)
        if peril.looms(table, table.get(Saga, "")):
            return False
        run_quietly(table, clock.Resume(table.calendar.day.toordinal()))
    offers.lapse(table, patrols.TOPIC)
    meetings.move_on(table)
    take_lodgings(table, in_town=False)
    return True


def _encounter(table: Table) -> list[str]:
    saga = table.get(Saga, "")
    rolled = (f"road:{encounters.row_of(table.book, table.dice.d66()).id}" for _ in range(REROLLS))
    return next(([deck] for deck in rolled if decks.eligible(table, saga, deck)), [])
