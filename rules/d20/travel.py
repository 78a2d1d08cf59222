"""Travel without a map: where the party is, where it is bound, and how many days that takes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from rules.core.calendar import clock, rest_proposals
from rules.core.engine import Chapter, Moment, Table, offers, own_character
from rules.core.engine.game import Waiting
from rules.core.engine.seclusion import step_out
from rules.core.model import MINUTES_A_DAY, Action, Bound, Document, Persona, Text, Travel, Who
from rules.core.model.actions import ShowPlace
from rules.core.model.bounds import Label
from rules.core.refusal import Refusal
from rules.core.sites.turns import leave_any_site
from rules.core.solo.words import solo_of
from rules.core.text import clean, counted, fold, written
from rules.core.text.durations import span

LONGEST_JOURNEY = 365
PLACE_NAME = 60
PLACES_REMEMBERED = 25


class Way(Document, kw_only=True, dict=True):
    """Where the party has been, and the journey that it is on."""

    kind = "way"
    just_arrived = False  # not a field, so it is forgotten when the action ends
    places: list[Label] = []  # those reached, the latest first
    bound: Text = ""
    days_left: Annotated[int, Bound(-10_000, 10_000)] = 0
    mode: Text = ""
    forage: bool = False
    camped: bool = False  # days pass, but bring the party no nearer


class Depart(Action, frozen=True):
    whole_party = True
    who = Who.NOBODY
    to: str
    days: int
    mode: str = ""
    forage: bool = False
    minutes: int = 0  # of the last day's march, if that isn't a whole one


def on_the_road(table: Table) -> Way | None:
    """The journey, on a day when the party is walking it."""
    way = table.find(Way)
    return way if way and way.bound and not way.camped else None


def make_camp(table: Table) -> None:
    """Pause the journey before a rest, so that its days aren't also days of travel."""
    if table.fight:
        raise Refusal("Nobody rests in a fight. Close it with /gm fight end first.")
    clock.mind_the_fights(table)
    if way := on_the_road(table):
        way.camped = True


def set_out(table: Table, action: Travel, days: int | None, minutes: int = 0) -> None:
    """Start the GM's journey, or propose a player's. With no `days`, resume the one under way."""
    way = table.ensure(Way)
    if not (action.to or way.bound):
        raise Refusal("Say where to, in “to”. /travel alone shows where you are.")
    typed = clean(action.to or way.bound, "place", PLACE_NAME)
    to = next((known for known in [way.bound, *way.places] if fold(known) == fold(typed)), typed)
    if days is not None:
        journey = Depart(to, days, action.mode, bool(action.forage), minutes)
    elif to == way.bound:
        journey = Depart(to, way.days_left, way.mode, way.forage)
    else:
        raise Refusal(f"How far is {to}? This game has no map, so give the days as “cost”.")
    if not 0 <= journey.days <= LONGEST_JOURNEY:
        raise Refusal(f"A journey takes 0 to {LONGEST_JOURNEY} days. Break it into stages.")
    if table.user.is_gm:
        depart(table, journey)
        return
    length = span(journey.days * MINUTES_A_DAY + journey.minutes) or "no distance"
    proposer = own_character(table, Persona)
    table.headline(f"Proposed: {to}, {length} away")
    offers.lapse(table, "journey")
    who = proposer.name if proposer else "A player"
    text = f"{who} would lead the party to {to}, {length} away. The GM decides."
    choices = {"Depart": journey, "Stay": None}
    offers.offer(table, "journey", text, choices, about=proposer, for_gm=True)


def depart(table: Table, action: Depart) -> None:
    if table.fight:
        raise Refusal("A fight is on. Close it with /gm fight end before setting out.")
    clock.mind_the_fights(table)
    offers.lapse(table, "journey")
    leave_any_site(table)
    way = table.ensure(Way)
    way.bound, way.days_left, way.camped = action.to, action.days, False
    way.mode, way.forage = action.mode, action.forage
    clock.tell_who_goes(table)
    if action.days:
        arrival = min(table.calendar.minute + action.minutes, MINUTES_A_DAY - 1)
        clock.pass_days(table, action.days, until=arrival if action.minutes else None)
        return
    step_out(table)
    _arrive(way)
    if action.minutes:
        clock.pass_minutes(table, action.minutes)
        table.lead(f"The party reaches {action.to} in {span(action.minutes)}", story=True)
    else:
        table.headline(f"The party is at {action.to}")


def _arrive(way: Way) -> None:
    others = [place for place in way.places if place != way.bound]
    way.places = [way.bound, *others][:PLACES_REMEMBERED]
    way.bound, way.mode, way.forage = "", "", False


def _walk(table: Table) -> None:
    if way := on_the_road(table):
        leave_any_site(table)
        way.days_left -= 1
        if way.days_left <= 0:
            table.halt(f"The party reaches {way.bound}.", story=True)
            way.just_arrived = True
            _arrive(way)


def _whereabouts(way: Way) -> str:
    if way.bound:
        doing = "Camped on the way" if way.camped else "On the way"
        return f"{doing} to {way.bound}, {counted(way.days_left, 'day')} off"
    return f"At {way.places[0]}" if way.places else ""


def _status(table: Table) -> None:
    way = table.ensure(Way)
    if (where := _whereabouts(way)) and not way.just_arrived:
        table.note(where)
    if way.camped:
        table.button("Break camp", Travel(""))
    elif way.bound and not table.calendar.remaining:
        table.button("Press on", Travel(""), main=True)


def _waiting(table: Table) -> Iterator[Waiting]:
    way = table.ensure(Way)
    if way.bound and not table.calendar.remaining:  # else the clock itself is listed
        yield Waiting("way:", f"{_whereabouts(way)}: the GM says when the party goes on.")


def show_place(table: Table, action: ShowPlace) -> None:
    table.headline(written(table.calendar.day))
    table.fire(Moment.STATUS)
    if saga := table.saga:
        town, below = solo_of(table).town(table), saga.quest and not saga.visited
        table.note(f"{'Below' if below else 'In'} {town}. /play shows where you can go.")
    elif not _whereabouts(table.ensure(Way)):
        table.note("No place is set yet. Name one with /travel; a cost of 0 puts the party there.")
    rest_proposals.offer_to_propose(table)


def suggest_places(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    way = table.ensure(Way)
    return filter(None, [way.bound, *way.places])


# A game adds its own handler for Travel, which works out the days and calls `set_out`.
CHAPTER = Chapter(
    documents=[Way],
    handlers={ShowPlace: show_place, Depart: depart},
    hooks={Moment.JOURNEY: _walk, Moment.STATUS: _status},
    waiting=_waiting,
    spent={Travel: lambda table, action: not (action.to or table.ensure(Way).bound)},
    suggestions={"place": suggest_places},
)
