"""A journey, one day at a time."""

from datetime import timedelta

from rules.black_death.model import shared_bills
from rules.black_death.model.atlas import Region
from rules.black_death.model.gear import MONEY
from rules.black_death.model.place import Whereabouts
from rules.black_death.travel import food, meetings, movement, patrols, region_conditions, routes
from rules.black_death.travel.lodging import Stay
from rules.core.calendar import clock
from rules.core.engine import Table, offers
from rules.core.engine.seclusion import sorted_at_once
from rules.core.model import EVERYONE, Action, Headline, Note, Who
from rules.core.refusal import Refusal
from rules.core.sites.turns import leave_any_site

REACHES = "The party reaches"


class TravelOn(Action, frozen=True):
    whole_party = True
    who = Who.GM
    slow = True
    day: int


def under_way(table: Table) -> movement.Journey | None:
    """The journey, unless a rest or a fight holds it where it is."""
    journey = table.find(movement.Journey)
    return journey if journey and not (table.find(Stay) or table.fight) else None


def goal_of(table: Table, journey: movement.Journey) -> str:
    return journey.settlement or table.book[Region][journey.steps[-1].to].name


def break_camp(table: Table) -> None:
    if table.fight:
        raise Refusal("A fight is on. Close it with /gm fight end before setting out.")
    clock.mind_the_fights(table)
    if stay := table.find(Stay):
        table.drop(stay)
        table.calendar.remaining = 0


def abandon(table: Table) -> None:
    if journey := table.find(movement.Journey):
        table.drop(journey)
        table.note(f"The journey to {goal_of(table, journey)} is given up.")
        patrols.report(table)
        _tell_shelter(table, journey)
        table.calendar.remaining = 0
        food.set_hunger(table, marching=False)


def _tell_shelter(table: Table, journey: movement.Journey) -> None:
    if journey.paid:
        table.note(f"Shelter on the winter road cost {MONEY.show(journey.paid)}.")


def has_moved_on(table: Table, action: TravelOn) -> bool:
    return not table.find(movement.Journey) or action.day != table.calendar.day.toordinal()


def travel_on(table: Table, action: TravelOn) -> None:
    journey = table.find(movement.Journey)
    if journey is None or has_moved_on(table, action):
        raise Refusal("The party has moved on since that card. /travel shows where things stand.")
    break_camp(table)
    clock.pass_days(table, max(movement.days_to_go(table, journey), 1), to_the_end=True)
    head_with_arrival(table)


def head_with_arrival(table: Table) -> None:
    """Make the arrival the card's title, if today's date also heads its own news below."""
    shown = [e for e in table.events if e.to is EVERYONE and not (e.detail or e.card)]
    arrival = next((e for e in shown if isinstance(e, Note) and e.text.startswith(REACHES)), None)
    if arrival and isinstance(shown[0], Headline) and table.calendar.day in (e.day for e in shown):
        shown[0].text, shown[0].story = arrival.text.removesuffix("."), True
        table.events.remove(arrival)


def food_due(table: Table) -> int:
    """The most that the march beginning tomorrow costs in food, if one does."""
    journey = under_way(table)
    if journey is None or journey.days_left:
        return 0
    mode = movement.mode_of(table)
    leg = routes.march(journey.steps[0], mode, movement.mp_budget(table))
    return food.bill(table, mode, leg) if leg and leg.start == table.calendar.day else 0


def warn_of_hunger(table: Table) -> None:
    """Stop the clock before a march that the party can't pay for. Continue goes on regardless."""
    bill = food_due(table)
    if bill and bill > shared_bills.funds(table) and not food.going_hungry(table):
        ahead = table.book[Region][table.get(movement.Journey, "").steps[0].to]
        table.halt(
            f"Food as far as {ahead.name} costs {MONEY.show(bill)}, and "
            f"{shared_bills.funds_in_words(table)}. Find more, or Continue and go underfed if "
            "foraging doesn't make it up."
        )


def travel_a_day(table: Table) -> None:
    meetings.apply_storms(table, table.calendar.day - timedelta(1))
    meetings.move_on(table)
    offers.lapse(table, patrols.TOPIC)
    if journey := under_way(table):
        leave_any_site(table)
        _march(table, journey)
    if not table.find(Stay):
        movement.keep_clock_running(table)


def _march(table: Table, journey: movement.Journey) -> None:
    if not journey.days_left:
        _set_off(table, journey)
    if journey.days_left:
        journey.days_left -= 1
        if not journey.days_left:
            _arrive(table, journey)


def _set_off(table: Table, journey: movement.Journey) -> None:
    """Pay for a march as its first day is lived, so that a plan can change until then."""
    eve = table.calendar.day - timedelta(1)
    mode, step = movement.mode_of(table), journey.steps[0]
    leg = routes.march(step, mode, movement.mp_budget(table, eve))
    if leg is None:
        table.halt(f"No season gives enough MP to enter {table.book[Region][step.to].name}.")
        abandon(table)
        return
    if leg.start != eve:
        return
    with sorted_at_once(table):
        part = food.forage(table, mode, leg, journey.forage)
    want = food.bill(table, mode, leg, part) > shared_bills.funds(table)
    food.set_hunger(table, want=want)
    spending = movement.season_spending(table, eve)
    spending.lean |= want or leg.after.fasting
    slower = routes.march(step, mode, movement.mp_budget(table, eve))
    if slower is None or slower.start != eve:
        table.note("The party is too weak to go further this season.")
        return
    food.buy(table, mode, slower, part, want)
    spending.spent += slower.mp
    journey.days_left = (slower.after.day - eve).days
    region_conditions.begin_stay(table)


def _arrive(table: Table, journey: movement.Journey) -> None:
    patrols.halt_to_report(table)
    step = journey.steps.pop(0)
    name = table.book[Region][step.to].name
    if journey.steps:
        table.note(f"The party enters {name}.")
        region_conditions.enter(table, step.to)
        patrols.roll_on_entering(table)
    else:
        table.drop(journey)
        _tell_shelter(table, journey)
        town = f"{journey.settlement}, in " if journey.settlement not in ("", name) else ""
        table.halt(f"{REACHES} {town}{name}.", story=True)
        food.set_hunger(table, marching=False)
        region_conditions.enter(table, step.to, journey.settlement)
    meetings.check_for_encounter(table, at_sea=step.way == "sea")


def move_at_once(table: Table, region: str, settlement: str) -> None:
    """Put the party somewhere, with no MP, food or encounter."""
    break_camp(table)
    abandon(table)
    where = table.ensure(Whereabouts)
    if (region, settlement, "") != (where.region, where.settlement, where.ground):
        with table.in_detail():  # the card goes on to describe it
            region_conditions.roll_if_unknown(table, region)
        region_conditions.enter(table, region, settlement)
