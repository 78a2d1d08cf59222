"""Passing time for the fallen, when nobody can help them."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from rules.core.calendar.clock import PassTime
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.game import Waiting
from rules.core.fight.moves import state_of
from rules.core.model import Action, Condition, Persona
from rules.core.model.actions import Rest
from rules.core.text.durations import span

ALL_DOWN = "Nobody is on their feet."


def _minutes_left(table: Table, condition: Condition) -> int | None:
    if condition.secret:  # a public button would give its length away
        return None
    if condition.until is not None:
        return max(condition.until - table.calendar.now, 1)
    return ceil(condition.rounds / table.game.rounds_a_minute) if condition.rounds else None


def _recoveries(table: Table) -> Iterator[int]:
    """The minutes after which someone who is down would be up, as their conditions run out."""
    is_down = table.game.combat.is_down
    for one in table.company(Persona):
        timed = [(_minutes_left(table, c), c) for c in one.conditions if is_down(table, one)]
        for wait in filter(None, (minutes for minutes, _ in timed)):
            left = [c for minutes, c in timed if minutes is None or minutes > wait]
            if not is_down(table, replace(one, conditions=left)):
                yield wait


def _way_on(table: Table) -> tuple[str, Action]:
    if wait := min(_recoveries(table), default=0):
        return f"GM: wait {span(wait)}", PassTime(minutes=wait)
    return "GM: rest a night", Rest(days=1)


def offer_time(table: Table) -> None:
    """Show the fallen, and let the GM pass the time that would get one of them up."""
    for one in table.company(Persona):
        if table.game.combat.is_down(table, one):
            table.note(f"{one.name}: {state_of(table, one)}")
    table.button(*_way_on(table), main=True)


def _all_down(table: Table) -> bool:
    company = [] if table.fight or table.saga else table.company(Persona)
    return bool(company) and all(table.game.combat.is_down(table, one) for one in company)


def _after_fight(table: Table) -> None:
    if not table.silent and _all_down(table):
        table.note(ALL_DOWN, "bold")
        table.button(*_way_on(table), main=True)


def _waiting(table: Table) -> Iterator[Waiting]:
    if _all_down(table):
        yield Waiting("down:", ALL_DOWN, offer_time, _way_on(table))


CHAPTER = Chapter(hooks={Moment.FOUGHT: _after_fight}, waiting=_waiting)
