"""The house rule `pace`: a timer on whatever is owed.

The timers follow from the rest of the campaign. `wound_up` works them out after every action, and
they are saved beside its changes, so that undo neither sees them nor puts old ones back.
"""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec.structs import replace

from rules.core.absence.owed import HELD, Owed, all_owed
from rules.core.engine import Chapter, Option, Table
from rules.core.model import Action, Bound, Document, Persona, PersonaId, Record, Text, Who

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
MISSES = 2  # running, after which the GM is asked about a player
BRIEF = timedelta(hours=1)


class Timer(Record, kw_only=True):
    group: Text = ""
    by: list[PersonaId] = []
    at: datetime | None = None  # None once it has stopped
    stage: Literal["running", "reminded", "paused"] = "running"
    unanswered: int = 0  # the bot's moves that led to it, since a person last acted
    reminder: Annotated[int, Bound(0, 999_999_999)] = 0  # its number in the log


class Timers(Document, kw_only=True):
    kind = "timers"
    pace: Text = ""
    running: dict[Text, Timer] = {}  # by the key of what is owed
    # The keys of what each character has let run out since their player last acted.
    missed: dict[PersonaId, list[Text]] = {}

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


def _missed(table: Table, actor: int) -> dict[str, list[str]]:
    """The count of misses, less those whose player has now acted or been excused."""
    stored = table.find(Timers)
    return {
        id: keys
        for id, keys in (stored.missed.items() if stored else ())
        if (one := table.find(Persona, id)) and table.takes_part(one)
        if table.player_of(one) not in (0, actor)
    }


def has_vanished(table: Table, persona: Persona, key: str) -> bool:
    """Whether this is the miss at which to ask the GM. One that was undone counts only once."""
    before = _missed(table, 0).get(persona.id, [])
    return len(before) == MISSES - 1 and key not in before


def wound_up(table: Table, action: Action, actor: int) -> Timers | None:
    """The timers as they stand after an action by a user, or by 0, and all that it set off."""
    pace = table.house_rule(PACE.id)
    if pace not in HALF_TIME:
        return None
    before, later = _stored(table), table.now + HALF_TIME[pace]
    ran_out = before.pop(action.key, None) if isinstance(action, TimeUp) else None
    is_lapse = isinstance(action, TimeUp) and action.key.endswith(HELD)
    unanswered = ran_out.unanswered + 1 if ran_out and not is_lapse else 0
    timers = Timers(pace=pace, missed=_missed(table, actor))
    if isinstance(action, TimeUp) and ran_out and not is_lapse:
        for id in ran_out.by:
            timers.missed[id] = [*dict.fromkeys([*timers.missed.get(id, ()), action.key])][:MISSES]
    for key, owed in all_owed(table).items():
        if (timer := _kept(before, owed)) is None:
            timer = _fresh(table, owed)
            timer.unanswered = unanswered
        elif isinstance(action, RemindLate) and key in action.keys:
            # From now, so that an outage never takes the second half away.
            at = later if owed.settle else None
            timer = replace(timer, stage="reminded", at=at, reminder=table.seq)
        elif isinstance(action, PausePlay) and timer.group == table.group:
            timer = replace(timer, stage="paused", at=None)
        timers.running[key] = replace(timer, by=[persona.id for persona in owed.by])
    if actor:
        _heard_from(timers, table.group, table.now)
    return timers if timers.running or timers.missed else None


def outdated_reminders(table: Table, timers: Timers | None) -> set[int]:
    """The log numbers of the reminders that these new timers make untrue."""
    stored, now = table.find(Timers), timers.running if timers else {}
    return {
        old.reminder
        for key, old in (stored.running.items() if stored else ())
        if old.reminder and (key not in now or (now[key].by, now[key].at) != (old.by, old.at))
    }


def _heard_from(timers: Timers, group: str, now: datetime) -> None:
    """A person has acted in this group, which ends any pause."""
    for timer in timers.running.values():
        if timer.group == group:
            timer.unanswered = 0
            if timer.stage == "paused":
                timer.stage, timer.at = "running", now + HALF_TIME[timers.pace]


def by_post(table: Table) -> bool:
    return table.house_rule(PACE.id) in HALF_TIME


def is_paused(table: Table, key: str) -> bool:
    timer = _stored(table).get(key)
    return timer is not None and timer.stage == "paused"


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
