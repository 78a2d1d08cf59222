"""The house rule `pace`: a timer on whatever is owed.

The timers follow from the rest of the campaign. `wound_up` works them out after every action, and
they are saved beside its changes, so that undo neither sees them nor puts old ones back.
"""

from datetime import datetime, timedelta
from typing import Literal

from msgspec.structs import replace

from rules.core.absence.owed import HELD, Owed, all_owed
from rules.core.engine import Chapter, Option, Table
from rules.core.model import Action, Document, PersonaId, Record, Text, Who

PACE = Option(
    "pace",
    "Pace of play",
    {
        "live": "Everyone is at the table, and nothing is timed.",
        "daily": "By post. After a day the bot moves for the late. Long silence pauses play.",
        "slow": "By post. After 3 days the bot moves for the late. Long silence pauses play.",
    },
)
HALF_TIME = {"daily": timedelta(hours=12), "slow": timedelta(hours=36)}
MOVES_UNANSWERED = 2  # that the bot makes in a row before it pauses
BRIEF = timedelta(hours=1)


class Timer(Record, kw_only=True):
    group: Text = ""
    by: list[PersonaId] = []
    at: datetime | None = None  # None once it has stopped
    stage: Literal["running", "reminded", "paused"] = "running"
    unanswered: int = 0  # the bot's moves that led to it, since a person last acted


class Timers(Document, kw_only=True):
    kind = "timers"
    pace: Text = ""
    running: dict[Text, Timer] = {}  # by the key of what is owed

    @property
    def due(self) -> datetime | None:
        return min((timer.at for timer in self.running.values() if timer.at), default=None)


class RemindLate(Action, frozen=True):
    routine = True
    who = Who.NOBODY
    undoable = False
    keys: list[str]


class PausePlay(Action, frozen=True):
    routine = True
    who = Who.NOBODY
    undoable = False
    key: str


class TimeUp(Action, frozen=True):
    who = Who.NOBODY
    key: str


class CarryOn(Action, frozen=True):
    """End a pause, and have the bot make the move that it paused at."""

    routine = True
    undoable = False
    key: str


def timed_action(table: Table) -> tuple[str, Action] | None:
    """A group whose timer has run out, and what is to be done there."""
    timers = table.find(Timers)
    running = timers.running if timers else {}
    due = {key: timer for key, timer in running.items() if timer.at and timer.at <= table.now}
    for key, timer in due.items():
        if timer.stage == "running":
            alike = [k for k, t in due.items() if (t.group, t.stage) == (timer.group, timer.stage)]
            return timer.group, RemindLate(alike)
        return timer.group, (PausePlay if timer.unanswered >= MOVES_UNANSWERED else TimeUp)(key)
    return None


def _stored(table: Table) -> dict[str, Timer]:
    stored = table.find(Timers)
    return dict(stored.running) if stored and stored.pace == table.house_rule(PACE.id) else {}


def _kept(timers: dict[str, Timer], owed: Owed) -> Timer | None:
    """Someone who owes it afresh, as after an undo, has the whole time again."""
    timer = timers.get(owed.key)
    return timer if timer and {one.id for one in owed.by} <= set(timer.by) else None


def _fresh(table: Table, owed: Owed) -> Timer:
    if owed.brief:
        return Timer(group=owed.group, at=table.now + BRIEF, stage="reminded")
    return Timer(group=owed.group, at=table.now + HALF_TIME[table.house_rule(PACE.id)])


def wound_up(table: Table, action: Action) -> Timers | None:
    """The timers as they stand after an action, and after all that it set off."""
    pace = table.house_rule(PACE.id)
    if pace not in HALF_TIME:
        return None
    before, later = _stored(table), table.now + HALF_TIME[pace]
    ran_out = before.pop(action.key, None) if isinstance(action, TimeUp) else None
    is_lapse = isinstance(action, TimeUp) and action.key.endswith(HELD)
    unanswered = ran_out.unanswered + 1 if ran_out and not is_lapse else 0
    timers = Timers(pace=pace)
    for key, owed in all_owed(table).items():
        if (timer := _kept(before, owed)) is None:
            timer = _fresh(table, owed)
            timer.unanswered = unanswered
        elif isinstance(action, CarryOn) and key == action.key and owed.settle:
            timer = replace(timer, stage="reminded", at=table.now)
        elif isinstance(action, RemindLate) and key in action.keys:
            # From now, so that an outage never takes the second half away.
            timer = replace(timer, stage="reminded", at=later if owed.settle else None)
        elif isinstance(action, PausePlay) and timer.group == table.group:
            timer = replace(timer, stage="paused", at=None)
        timers.running[key] = replace(timer, by=[persona.id for persona in owed.by])
    return timers if timers.running else None


def heard_from(timers: Timers, group: str, now: datetime) -> None:
    """A person has acted in this group, which ends any pause."""
    for timer in timers.running.values():
        if timer.group == group:
            timer.unanswered = 0
            if timer.stage == "paused":
                timer.stage, timer.at = "running", now + HALF_TIME[timers.pace]


def by_post(table: Table) -> bool:
    return table.house_rule(PACE.id) in HALF_TIME


def deadline(table: Table, owed: Owed) -> datetime | None:
    """When its time is up, if it is timed. An action's own timers are saved only after it."""
    if not (owed.settle and by_post(table)):
        return None
    timer = _kept(_stored(table), owed)
    if timer is None or (timer.stage == "paused" and table.user.id):
        timer = _fresh(table, owed)
    half = HALF_TIME[table.house_rule(PACE.id)]
    return timer.at + half if timer.at and timer.stage == "running" else timer.at


CHAPTER = Chapter(documents=[Timers], house_rules=[PACE])
