"""When the scheduler next wakes a campaign, and what it does then."""

import msgspec

from bot.store import Commit
from rules.core.absence import pace
from rules.core.calendar.clock import Wake
from rules.core.engine import Table
from rules.core.model import Action
from rules.core.model.documents import Alarm
from rules.core.model.scenes import MAIN

TIMERS = f"{pace.Timers.kind}:"


def set_alarms(
    commit: Commit, table: Table, action: Action, *, actor: int, stored: bytes | None
) -> set[int]:
    """Add the timers to a commit whose log entry is complete, which keeps them out of undo.

    Returns the log numbers of the reminders to redraw.
    """
    timers = pace.wound_up(table, action, actor)
    body = msgspec.json.encode(timers) if timers else None
    if body != stored:
        commit.documents[TIMERS] = body
    if body != stored or f"{Alarm.kind}:" in commit.documents:
        alarm = table.find(Alarm)
        moments = (alarm.at if alarm else None, timers.due if timers else None)
        commit.due = min(filter(None, moments), default=None)
    return pace.outdated_reminders(table, timers) if body != stored else set()


def due_action(table: Table) -> tuple[str, Action] | None:
    """What real time has brought, and the group in which to play it."""
    alarm = table.find(Alarm)
    return (MAIN, Wake()) if alarm and alarm.at <= table.now else pace.timed_action(table)
