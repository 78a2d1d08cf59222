"""/travel to: the plan, and setting out on it."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from datetime import date
from itertools import pairwise
from math import ceil

from msgspec.structs import replace

from rules.black_death.model import prices, shared_bills
from rules.black_death.model.atlas import Region
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, MONEY
from rules.black_death.model.inventory import gear_of
from rules.black_death.model.place import Whereabouts
from rules.black_death.model.seasons import season_of
from rules.black_death.travel import (
    food,
    journeys,
    meetings,
    overview,
    place_names,
    routes,
    shelter,
)
from rules.black_death.travel.movement import Journey, budget_ahead, mode_of, mp_budget
from rules.black_death.travel.place_names import Place
from rules.black_death.travel.resting import Pupils
from rules.black_death.travel.routes import March, Step, TravelMode
from rules.core import limits
from rules.core.calendar import clock
from rules.core.engine import Table, offers, own_character
from rules.core.inventory.purse import split
from rules.core.model import Travel
from rules.core.refusal import Refusal
from rules.core.text import counted, written

PROPOSAL = "journey"
MOST_STOPS, MOST_MP = 12, 100
LONG = 14  # days; even the GM sees the plan of a longer journey before it begins


def travel(table: Table, action: Travel) -> None:
    if action.cost is not None and not table.user.is_gm:
        raise Refusal("Only the GM can overrule a journey's cost. Leave it out to propose one.")
    if not 0 <= (action.cost or 0) <= MOST_MP:
        raise Refusal(f"The cost is in Movement Points, from 0 to {MOST_MP}. A season has about 4.")
    if not action.to.strip():
        raise Refusal("Say where to, in “to”. /travel alone shows where you are.")
    goal = place_names.find(table, action.to)
    typed = action.mode.strip()
    mode = table.book[TravelMode].find(typed) if typed else mode_of(table)
    stops = place_names.several(table, action.via)
    if len(stops) > MOST_STOPS:
        raise Refusal(f"Name up to {MOST_STOPS} places on the way, or travel in stages.")
    here = table.ensure(Whereabouts).region
    offers.lapse(table, PROPOSAL)
    if table.user.is_gm:
        meetings.apply_storms(table, table.calendar.day)
    if action.cost == 0 or all(place.region.id == here for place in (*stops, goal)):
        _go_at_once(table, action, goal, mode)
    else:
        _go_by_road(table, action, [*stops, goal], mode)


def _propose(table: Table, action: Travel, goal: Place, mode: TravelMode, cost: str) -> None:
    journey = replace(action, to=goal.name, mode=mode.id, planned=True)
    hero = own_character(table, Creature)
    text = f"{hero.name if hero else 'A player'} would go to {goal.name} {cost}. The GM decides."
    if table.user.is_gm:
        text = f"Set out for {goal.name} {cost}?"
    offers.offer(table, PROPOSAL, text, {"Depart": journey, "Stay": None})


def _go_at_once(table: Table, action: Travel, goal: Place, mode: TravelMode) -> None:
    """Move within a region, for which the book charges nothing."""
    if not table.user.is_gm:
        table.headline(f"Proposed: {goal.name}")
        table.note("It is within the region, and takes no MP.")
        _propose(table, action, goal, mode, "at once")
        return
    table.ensure(Whereabouts).mode = mode.id
    journeys.move_at_once(table, goal.region.id, place_names.settlement_meant(table, goal))
    table.lead(f"The party is in {overview.place_name(table)}")
    overview.tell_surroundings(table)


def _go_by_road(table: Table, action: Travel, stops: list[Place], mode: TravelMode) -> None:
    goal = stops[-1]
    steps = _steps(table, stops, mode)
    journey = Journey(steps=steps, settlement=goal.arrival, forage=action.forage)
    old = table.find(Journey)
    if old and old.days_left and action.cost is None and old.steps[0].to == journey.steps[0].to:
        journey.steps[0], journey.days_left = old.steps[0], old.days_left
    elif old and old.days_left:
        lost = table.book[Region][old.steps[0].to].name
        table.note(f"Turning aside wastes the MP and food spent on the way to {lost}.")
    if action.cost:
        for step, mp in zip(journey.steps, split(action.cost, len(journey.steps)), strict=True):
            step.overruled = mp
    unseen = table.guarded and not action.planned and action.cost is None
    departs = table.user.is_gm and not (unseen and _timetable(table, journey, mode)[1] > LONG)
    if departs:
        table.ensure(Whereabouts).mode = mode.id
    days = _tell_plan(table, journey, mode, departs=departs)
    if not departs:
        table.lead(f"Proposed: {goal.name}, {counted(days, 'day')} away")
        overview.show_map(table, [step.to for step in journey.steps])
        _propose(table, action, goal, mode, f"{mode.phrase}, in {counted(days, 'day')}")
        return
    journeys.break_camp(table)
    table.ensure(Pupils).ids = []
    table.put(journey)
    clock.pass_days(table, days, to_the_end=True)
    journeys.head_with_arrival(table)
    overview.show_map(table)


def _steps(table: Table, stops: list[Place], mode: TravelMode) -> list[Step]:
    marches: list[March] = []
    ids = [table.ensure(Whereabouts).region, *(stop.region.id for stop in stops)]
    for start, end in pairwise(ids):
        budget = marches[-1].after if marches else mp_budget(table)
        found = routes.route(table.book, start, end, mode, budget)
        if found is None:
            raise Refusal(
                f"There is no way to {table.book[Region][end].name} {mode.phrase} on "
                f"{budget.allowance(mode)} MP a season. Try another mode, or full rations."
            )
        marches += found
    return [leg.step for leg in marches]


def _timetable(table: Table, journey: Journey, mode: TravelMode) -> tuple[list[March], int]:
    """The marches still to begin, and the days until the last one ends."""
    budget = budget_ahead(table, journey)
    marches = routes.timetable(journey.steps[bool(journey.days_left) :], mode, budget)
    arrival = marches[-1].after.day if marches else budget.day
    return marches, (arrival - table.calendar.day).days


def _tell_plan(table: Table, journey: Journey, mode: TravelMode, *, departs: bool) -> int:
    """Show a journey's marches and costs, and return the days that it takes."""
    begun, budget = bool(journey.days_left), budget_ahead(table, journey)
    marches, days = _timetable(table, journey, mode)
    if days > limits.DAYS:
        raise Refusal(f"That would take over {limits.DAYS:,} days. Travel in stages.")
    origins = [table.ensure(Whereabouts).region, *(step.to for step in journey.steps)][begun:]
    a_head = [
        _food_for_one(table, mode, leg, origin, first=leg is marches[0] and not begun)
        for leg, origin in zip(marches, origins, strict=False)
    ]
    mp = sum(leg.mp for leg in marches)
    goal = journeys.goal_of(table, journey)
    # Once the journey has begun, its digest gives the real marches and bill.
    with table.in_detail() if departs else nullcontext():
        table.note(f"To {goal} {mode.phrase}: {mp} MP, {counted(days, 'day')}", "bold")
        if begun:
            table.note(f"{table.book[Region][origins[0]].name}: under way · {written(budget.day)}")
        ready = budget.day
        for leg in marches:
            _tell_leg(table, leg, ready)
            ready = leg.after.day
        if mp:
            _tell_food(table, journey, mode, sum(a_head), mp)
    shelter.tell_plan(table, days)
    _tell_shortages(table, journey, mode)
    return days


def _food_for_one(table: Table, mode: TravelMode, leg: March, origin: str, *, first: bool) -> int:
    factor = prices.factor_of(food.price_rises(table, leg, origin, first=first))
    return ceil(mode.groschen * GROSCHEN * leg.mp * factor)


def _tell_leg(table: Table, leg: March, ready: date) -> None:
    season = season_of(leg.start)
    reasons: list[str] = [leg.step.way] if leg.step.way != "road" else []
    reasons += [f"{season.name} +{season.toll}"] if season.toll else []
    why = "the GM's cost" if leg.step.overruled is not None else ", ".join(reasons)
    if (leg.start - ready).days > 1:
        table.note(f"Wait {counted((leg.start - ready).days, 'day')} for {season.name}.", "small")
    name = table.book[Region][leg.step.to].name
    table.note(f"{name}: {leg.mp} MP{f' ({why})' if why else ''} · {written(leg.after.day)}")


def _tell_food(table: Table, journey: Journey, mode: TravelMode, a_head: int, mp: int) -> None:
    company = table.company(Creature)
    total = sum(ceil(a_head / 2) if food.on_half_rations(table, who) else a_head for who in company)
    table.note(
        f"Food: {MONEY.show(a_head)} a head at known prices, {MONEY.show(total)} in all. "
        f"The party starts with {MONEY.show(shared_bills.funds(table))}."
    )
    hunter = food.forager(table, journey.forage)
    halved = f" {hunter.name} forages each march, for half." if hunter else ""
    table.note(f"That is {mode.pounds * mp:,} lb each.{halved}", "small")


def _tell_shortages(table: Table, journey: Journey, mode: TravelMode) -> None:
    """Warn of missing mounts or a boat. The GM may know of a ferry, or borrowed horses."""
    clock.tell_who_goes(table)
    company = table.company(Creature)
    items = [*table.ensure(Chest).pack, *(item for who in company for item in who.pack)]
    mounts = sum(item.count for item in items if gear_of(table, item).mount)
    if mode.mounted and mounts < len(company):
        table.note(f"Everyone needs a mount, and the party has {mounts} for {len(company)}.")
    if any(step.way == "sea" for step in journey.steps) and all(i.id != "boat" for i in items):
        table.note("The crossing needs a boat. The GM sets any fare.")


def suggest_modes(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for mode in table.book[TravelMode]:
        yield f"{mode.name} · {mode.mp} MP a season, {mode.groschen} Gr of food each", mode.name
