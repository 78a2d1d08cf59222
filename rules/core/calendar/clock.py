"""The one clock. Waiting, travelling and resting all live their days here."""

from collections.abc import Iterator
from datetime import timedelta

from rules.core import limits
from rules.core.calendar import digest, reminders
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.conditions import expire, move_deadlines
from rules.core.engine.game import Hook, Waiting
from rules.core.engine.name_tags import bare
from rules.core.engine.seclusion import seclude, sorted_at_once, step_out
from rules.core.fight.turns import AskFirst, FightInTheWay
from rules.core.model import CHARACTER, EVERYONE, MINUTES_A_DAY, Action, Fight, Note, Persona, Who
from rules.core.model.documents import Alarm, Calendar
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, written
from rules.core.text.dates import LAST_YEAR, read_moment, time_of_day
from rules.core.text.durations import span

DAY = (
    Moment.JOURNEY,
    Moment.EXPOSURE,
    Moment.DISEASE,
    Moment.TREATMENT,
    Moment.RECOVERY,
    Moment.EXPIRY,
    Moment.BILLS,
    Moment.SEASON,
    Moment.MOON,
)
WAITING_SINCE = ("waiting since",)  # in `table.totals`: when a GM's wait of under a day began


class PassTime(Action, frozen=True):
    whole_party = True
    who = Who.GM
    slow = True
    days: int = 0
    hours: int = 0
    minutes: int = 0


class Resume(Action, frozen=True):
    """Go on from the day on which the clock stopped."""

    whole_party = True
    who = Who.GM
    slow = True
    day: int
    one_day: bool = False


class SetDate(Action, frozen=True):
    whole_party = True
    who = Who.GM
    date: str


class NewNight(Action, frozen=True):
    whole_party = True
    who = Who.GM


class NewAdventure(Action, frozen=True):
    whole_party = True
    who = Who.GM


class Wake(Action, frozen=True):
    """The scheduler's, when real time reaches the campaign's alarm."""

    whole_party = True
    who = Who.NOBODY
    barrier = True


def pass_days(
    table: Table,
    days: int,
    *,
    to_the_end: bool = False,
    until: int | None = None,
    resting: bool = False,
) -> int:
    """Pass days one by one until something needs a person, then tell the digest.

    They replace any that were still to go. `to_the_end` also lives those that a hook adds
    meanwhile, as a delayed journey does. `until` is the last day's minute, if not the present one.
    `resting` heads the digest with the nights slept. Returns the days lived.
    """
    if not 0 <= days <= limits.DAYS:
        raise Refusal(f"Pass between 1 and {limits.DAYS:,} days at a time.")
    mind_the_fights(table)
    _mind_the_scenes(table)
    step_out(table)
    table.fire(Moment.CATCH_UP)
    calendar = table.calendar
    calendar.remaining = days
    calendar.ends_at = None if until is None else _on_day(calendar, days, until)
    with table.everyone():
        return _go_on(table, None if to_the_end else days, resting=resting)


def mind_the_fights(table: Table) -> None:
    """Days, rests and journeys can't pass between the rounds of another group's fight."""
    if table.unattended or not (scenes := table.scenes):
        return
    for fight in table.all(Fight):
        if fight.id != table.group:
            scene = scenes.of_group(fight.id) if table.user.is_gm else None
            where = f"in {scene.name}" if scene else "elsewhere"
            raise FightInTheWay(f"That time can't pass while a fight is on {where}.", fight.began)


def _mind_the_scenes(table: Table) -> None:
    """There is one calendar, so time can't pass for only some."""
    if not (table.scenes and table.guarded and table.user.is_gm):
        return
    with table.everyone():
        elsewhere = [
            p.name for p in table.party(Persona) if table.scenes.group_of(p) != table.group
        ]
    if elsewhere:
        raise AskFirst(f"Time passes for everyone, and these are elsewhere: {listed(elsewhere)}.")


def tell_who_goes(table: Table) -> None:
    """For a journey's card, when that isn't plain."""
    going = table.party(Persona)
    living = [p for p in table.all(Persona, CHARACTER) if p.standing == "active"]
    if table.scenes or len(going) < len(living):
        table.note(f"Going: {listed(persona.name for persona in going)}.")


def go_on_from(table: Table, day: int, days: int | None, watch: Hook | None = None) -> None:
    """Resume the clock from a button made on `day`. `watch` sees each day's end, and may halt."""
    if day != table.calendar.day.toordinal():
        raise Refusal(
            f"Time has moved since that card: it is {written(table.calendar.day)}. "
            "Use the latest card, or /gm panel."
        )
    if table.fight:
        raise Refusal("A fight is on. Close it with /gm fight end, and then go on.")
    mind_the_fights(table)
    step_out(table)
    left = _minutes_to_go(table.calendar)
    if days is None and not left:
        raise Refusal("No time is left to go. /gm time pass lives more.")
    if days or table.calendar.remaining:
        _go_on(table, days, watch)
    else:
        _pass_and_tell(table, left)


def _on_day(calendar: Calendar, days: int, minute: int) -> int:
    """The game time at a minute of the day that is so many from today."""
    return (calendar.day.toordinal() + days) * MINUTES_A_DAY + minute


def _minutes_to_go(calendar: Calendar) -> int:
    """What is left of the time that was asked for before the clock stopped."""
    last_day = _on_day(calendar, calendar.remaining, 0)
    if calendar.ends_at is not None and 0 <= calendar.ends_at - last_day < MINUTES_A_DAY:
        return max(calendar.ends_at - calendar.now, 0)
    return calendar.remaining * MINUTES_A_DAY


def _stop_for_reminder(table: Table, after: int, before: int) -> bool:
    """Set the clock to today's first reminder between two minutes, keeping where it was bound."""
    calendar, due = table.calendar, reminders.next_today(table, after)
    if due >= before:
        return False
    calendar.ends_at = calendar.now + _minutes_to_go(calendar)
    calendar.minute = due
    return True


def _go_on(
    table: Table, days: int | None, watch: Hook | None = None, *, resting: bool = False
) -> int:
    """Pass all the days that are still to go, or a number that count toward them."""
    calendar = table.calendar
    if (calendar.day + timedelta(days or calendar.remaining)).year > LAST_YEAR:
        raise Refusal(f"The calendar ends in {LAST_YEAR}. Move it back with /gm time set.")
    if days and not watch:
        calendar.remaining = max(calendar.remaining, days)
    lived, most, began = 0, limits.DAYS if days is None else days, calendar.now
    with table.tersely():
        _warn(table)
        while lived < most and (days or calendar.remaining) and not table.halts:
            if _stop_for_reminder(table, calendar.minute, MINUTES_A_DAY):
                _hours_pass(table)
                break
            if lived and table.between_days:
                table.between_days()
            begin_day(table)
            _stop_for_reminder(table, 0, calendar.minute)
            lived += 1
            with table.dated(calendar.day):
                for moment in DAY:
                    table.fire(moment)
            if watch:
                watch(table)
            _warn(table)
    _digest(table, calendar.now - began, lived, resting=resting and lived > 0)
    return lived


def begin_day(table: Table) -> None:
    calendar = table.calendar
    calendar.day += timedelta(1)
    calendar.warned = []
    calendar.remaining = max(calendar.remaining - 1, 0)
    if calendar.ends_at is not None and calendar.ends_at < _on_day(calendar, 1, 0):
        if calendar.ends_at >= _on_day(calendar, 0, 0):
            calendar.minute = calendar.ends_at % MINUTES_A_DAY
        calendar.ends_at = None


def _warn(table: Table) -> None:
    """Stop once for each danger of tomorrow; asking again goes through it."""
    others, table.halts = table.halts, []
    table.fire(Moment.EVE)
    fresh = [halt for halt in table.halts if bare(halt.reason) not in table.calendar.warned]
    table.calendar.warned += [bare(halt.reason) for halt in fresh]
    table.halts = others + fresh


def _digest(table: Table, minutes: int, days: int = 0, *, resting: bool = False) -> None:
    """Tell why the clock stopped, how things stand, and then the days in order."""
    calendar = table.calendar
    halts, table.halts = list(dict.fromkeys(table.halts)), []
    harm, rest = digest.in_order(table.events, one_day=days == 1)
    table.events = []
    left = _minutes_to_go(calendar)
    stopped = bool(halts and left)
    today, time = written(calendar.day), time_of_day(calendar.minute)
    title = f"Time stopped: {today}" if stopped else today
    slept = f"The party rests for {counted(days, 'night')}"
    table.headline(slept if resting else title, "grim" if stopped else "plain")
    reasons = [Note(halt.reason, "bold", to=halt.to, story=halt.story) for halt in halts]
    table.events += reasons
    for reason in reasons:
        seclude(table, [reason], one_rule=True)
    if stopped and all(reason.to is not EVERYONE or reason.card for reason in table.events[1:]):
        table.note("Something waits for the GM.", "bold")
    table.events += harm
    in_hours = minutes % MINUTES_A_DAY or left % MINUTES_A_DAY
    to_go = span(left) if in_hours else f"{calendar.remaining:,}"
    passed = (
        f"It is now {time} on {today}" if resting else f"{span(minutes) or 'No time has'} passed"
    )
    table.note(passed + f" · {to_go} to go" * bool(left))
    if in_hours and not resting:
        table.note(f"It is {time}.")
    offer_to_continue(table, main=True)
    table.button("Pass one day", Resume(calendar.day.toordinal(), one_day=True))
    table.fire(Moment.STATUS)
    table.events += rest


def offer_to_continue(table: Table, *, main: bool = False) -> None:
    """Add Continue to the card that settles what stopped the clock."""
    if _minutes_to_go(table.calendar):
        table.button("Continue", Resume(table.calendar.day.toordinal()), main=main)


def pass_minutes(table: Table, minutes: int) -> bool:
    """Move the clock within a day or into later ones. Returns False if it stopped on the way."""
    table.fire(Moment.CATCH_UP)
    calendar = table.calendar
    goal = calendar.now + minutes
    days, minute = divmod(calendar.minute + minutes, MINUTES_A_DAY)
    if days > limits.DAYS:
        raise Refusal(f"Pass up to {limits.DAYS:,} days at a time.")
    if days:
        calendar.ends_at = goal
        with table.everyone():
            _go_on(table, days)
            if calendar.now == goal:
                table.fire(Moment.HOURS)
        return calendar.now == goal
    due = reminders.next_today(table, calendar.minute)
    if due < minute:
        calendar.ends_at = max(calendar.ends_at or 0, goal)
    began, calendar.minute = calendar.now, min(due, minute)
    _hours_pass(table)
    if due <= minute:
        _digest(table, calendar.now - began)
    return calendar.now == goal


def _hours_pass(table: Table) -> None:
    with table.everyone():
        with sorted_at_once(table):
            _expire_and_remind(table)
        table.fire(Moment.HOURS)


def _tell_time(table: Table) -> None:
    table.note(f"It is {time_of_day(table.calendar.minute)} on {written(table.calendar.day)}.")


def _pass_and_tell(table: Table, minutes: int) -> None:
    """Pass time, and give it a heading unless a digest does."""
    table.fire(Moment.CATCH_UP)
    minute = table.calendar.minute
    undisturbed = minute + minutes < reminders.next_today(table, minute)
    if minutes < MINUTES_A_DAY:
        table.totals[WAITING_SINCE] = table.calendar.now
    pass_minutes(table, minutes)
    del table.totals[WAITING_SINCE]
    if undisturbed:
        table.lead(f"{span(minutes)} passed")
        _tell_time(table)


def pass_time(table: Table, action: PassTime) -> None:
    minutes = action.hours * 60 + action.minutes
    if min(action.days, action.hours, action.minutes) < 0 or not action.days + minutes:
        raise Refusal("Say how many days, hours or minutes pass. /gm time set goes backwards.")
    if is_long := action.days or minutes >= MINUTES_A_DAY:
        mind_the_fights(table)
    if minutes:
        _mind_the_scenes(table)
        if is_long:
            step_out(table)
        _pass_and_tell(table, minutes + action.days * MINUTES_A_DAY)
    else:
        pass_days(table, action.days)


def resume(table: Table, action: Resume) -> None:
    go_on_from(table, action.day, 1 if action.one_day else None)


def set_date(table: Table, action: SetDate) -> None:
    step_out(table)
    calendar = table.calendar
    before, was = calendar.day, calendar.now
    calendar.day, minute = read_moment(action.date, before, calendar.minute)
    calendar.minute = calendar.minute if minute is None else minute
    calendar.remaining, calendar.ends_at, calendar.warned = 0, None, []
    move_deadlines(table.all(Persona), calendar.now - was)
    table.headline(written(calendar.day))
    table.note(f"The calendar moves from {written(before)}. No days were lived through.")
    if minute is not None:
        _tell_time(table)
    table.fire(Moment.DATE_SET)
    table.fire(Moment.STATUS)


def _expire_and_remind(table: Table) -> None:
    expire(table, table.company(Persona))
    reminders.halt_for_due(table)


def new_night(table: Table, action: NewNight) -> None:
    step_out(table)
    table.calendar.night += 1
    table.headline(f"Game night {table.calendar.night} begins")
    table.fire(Moment.NEW_NIGHT)


def new_adventure(table: Table, action: NewAdventure) -> None:
    step_out(table)
    table.calendar.adventure += 1
    table.headline(f"Adventure {table.calendar.adventure} begins")
    table.fire(Moment.NEW_ADVENTURE)


def wake(table: Table, action: Wake) -> None:
    alarm = table.find(Alarm)
    if alarm and alarm.at <= table.now:
        table.fire(Moment.ALARM)


def _waiting(table: Table) -> Iterator[Waiting]:
    if left := _minutes_to_go(table.calendar):
        text = f"The clock stopped with {span(left)} to go."
        yield Waiting(
            "calendar:", text, button=("Continue", Resume(table.calendar.day.toordinal()))
        )


CHAPTER = Chapter(
    documents=[Calendar, Alarm],
    handlers={
        PassTime: pass_time,
        Resume: resume,
        SetDate: set_date,
        NewNight: new_night,
        NewAdventure: new_adventure,
        Wake: wake,
    },
    waiting=_waiting,
    spent={Resume: lambda table, action: action.day != table.calendar.day.toordinal()},
    hooks={Moment.EXPIRY: _expire_and_remind, Moment.AFTERMATH: offer_to_continue},
)
