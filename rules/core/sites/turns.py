"""Dungeon turns. They are counted on the visit, and the calendar catches up later."""

from rules.core.calendar import clock
from rules.core.engine import Table
from rules.core.engine.conditions import expire, move_deadlines
from rules.core.engine.name_tags import bare
from rules.core.model import EVERYONE, MINUTES_A_DAY, Persona
from rules.core.model.sites import Visit
from rules.core.sites.delve import Delve, company_of
from rules.core.text import counted
from rules.core.text.dates import time_of_day


def spend_turn(delve: Delve) -> None:
    table, visit, minutes = delve.table, delve.visit, delve.dungeon.turn_minutes
    visit.turns += 1
    visit.minutes += minutes
    # The calendar stands still, so those who are here have their deadlines brought nearer.
    company = table.company(Persona)
    move_deadlines(company, -minutes)
    expire(table, company)
    if visit.light_left == 1:
        lose_light(delve)
    else:
        visit.light_left = max(visit.light_left - 1, 0)
        strike_light(delve)


def count_wait(table: Table) -> None:
    """A wait that the GM calls for takes turns, and burns whatever is lit."""
    if not (since := table.totals.pop(clock.WAITING_SINCE, 0)):
        return
    for visit in table.all(Visit):
        length = table.game.dungeon.turn_minutes
        turns = table.calendar.now // length - since // length  # so that short waits add up
        visit.turns += turns
        if visit.id != table.group:  # it would tell of another scene; they relight as they move
            visit.light_left = max(visit.light_left - turns, 0)
            continue
        with table.group_only():
            while 0 < visit.light_left <= turns:
                turns -= visit.light_left
                lose_light(Delve(table, visit))
        visit.light_left = max(visit.light_left - turns, 0)
        table.note(time_there(table, visit), "small")


def _light(table: Table, visit: Visit) -> str:
    """The party's light, by its bearer's name unless they have fallen or gone."""
    bearer, _, light = visit.light.rpartition("'s ")
    named = (one for one in company_of(table, visit) if bare(one.name) == bare(bearer))
    is_borne = any(not table.game.combat.is_down(table, one) for one in named)
    return visit.light if is_borne or not bearer else f"The party's {light}"


def lose_light(delve: Delve) -> None:
    spent, delve.visit.light_left = _light(delve.table, delve.visit), 0
    strike_light(delve, replacing=spent)
    if not delve.visit.light_left:
        delve.table.note(f"{spent} goes out.")
        delve.alarmed |= delve.in_the_dark


def strike_light(delve: Delve, replacing: str = "") -> None:
    """Light something, if the party is in the dark and anyone has the means."""
    table, visit = delve.table, delve.visit
    for who in delve.able() if delve.in_the_dark else ():
        if light := delve.dungeon.light(table, who):
            name, minutes = light
            visit.light = f"{delve.dungeon.bearer(table, who, name).name}'s {name.lower()}"
            visit.light_left = max(minutes // delve.dungeon.turn_minutes, 1)
            again = visit.light == replacing
            news = "burns out, and another is lit" if again else "lights the way"
            table.note(f"{visit.light} {news}.", "small")
            return


def _credit(table: Table, minutes: int) -> None:
    """The calendar is about to move. Each group has lived some of that time already."""
    for visit in table.all(Visit):
        lived = min(visit.minutes, minutes)
        visit.minutes -= lived
        move_deadlines(company_of(table, visit), lived)


def catch_up(table: Table) -> None:
    """Before other time passes, put the turns on the calendar. Any past midnight stay owed.

    Groups explore side by side, so only the longest time counts.
    """
    longest = max((visit.minutes for visit in table.all(Visit)), default=0)
    if minutes := min(longest, MINUTES_A_DAY - 1 - table.calendar.minute):
        _credit(table, minutes)
        table.calendar.minute += minutes


def burn_out(table: Table) -> None:
    """No torch outlasts a night."""
    for visit in table.all(Visit):
        visit.light_left = 0


def end_visit(table: Table, visit: Visit) -> None:
    minutes = visit.minutes
    _credit(table, minutes)
    table.drop(visit)
    if minutes:
        clock.pass_minutes(table, minutes)


def rejoin(table: Table, visit: Visit, others: Visit) -> None:
    """Merge a group into another. Whichever has spent less time waits for the rest."""
    minutes = max(visit.minutes, others.minutes)
    for one in visit, others:
        move_deadlines(company := company_of(table, one), one.minutes - minutes)
        expire(table, company)
    others.minutes, others.turns = minutes, max(visit.turns, others.turns)
    table.drop(visit)


def leave_any_site(table: Table) -> None:
    """A journey begins, which takes everyone, so nobody is in a site."""
    catch_up(table)
    for visit in table.all(Visit):
        table.drop(visit)


def minutes_inside(table: Table, visit: Visit) -> int:
    """The turns, and any time that has passed otherwise, as in a rest."""
    by_turns = visit.turns * table.game.dungeon.turn_minutes
    if visit.entered is None:
        return by_turns
    return max(by_turns, table.calendar.now + visit.minutes - visit.entered)


def time_there(table: Table, visit: Visit) -> str:
    minute = (table.calendar.minute + visit.minutes) % MINUTES_A_DAY
    left = counted(visit.light_left, "turn")
    light = f" · {_light(table, visit)}: {left}" if visit.light_left else ""
    nights = -((minute - minutes_inside(table, visit)) // MINUTES_A_DAY)
    day = f"Day {nights + 1} · " * (nights > 0)
    return f"{day}Turn {visit.turns} · {time_of_day(minute)}{light}"


def tell_status(table: Table) -> None:
    if visit := table.find(Visit, table.group):
        table.note(f"{visit.where} · {time_there(table, visit)}")
        if visit.note and table.user.is_gm and table.audience is not EVERYONE:
            with table.privately():
                table.note(f"Your note: {visit.note}")
