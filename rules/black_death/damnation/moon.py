"""The new moon, by the campaign's calendar or by the real sky (p. 35; ruling moon-clock)."""

from datetime import date, timedelta

from rules.black_death.damnation import mutating
from rules.black_death.model import rolls
from rules.black_death.model.creature import Creature
from rules.black_death.model.mutations import marks_are_secret, title_for
from rules.core.calendar import moons
from rules.core.engine import Option, Table
from rules.core.engine.seclusion import private_cards
from rules.core.model import Document, Headline
from rules.core.model.documents import Alarm
from rules.core.text import counted, written

REMEMBERED = 250  # twenty years of moons
LATE = timedelta(hours=1)


class Moons(Document, kw_only=True):
    """The new moons already rolled, so that setting the calendar back repeats none."""

    kind = "moons"
    rolled: list[date] = []


def _set_alarm(table: Table) -> None:
    if _by_the_real_sky(table):
        # The search skips its first minute.
        table.put(Alarm(at=moons.new_moon_after(table.now - timedelta(minutes=1))))
    elif alarm := table.find(Alarm):
        table.drop(alarm)
    table.note(next_moon(table))


MOON = Option(
    "moon",
    "Which new moons bring mutations",
    {
        "game": "Those of the campaign's calendar, as its days pass.",
        "real": "Those of the real sky. The bot posts each by itself.",
    },
    _set_alarm,
)


def _by_the_real_sky(table: Table) -> bool:
    return table.house_rule(MOON.id) == "real"


def next_moon(table: Table) -> str:
    if alarm := table.find(Alarm):
        return f"Next new moon: {written(alarm.at.date())}, {alarm.at:%H:%M} UTC, in the real sky"
    return f"Next new moon: {written(moons.next_new_moon(table.calendar.day))}"


def status(table: Table) -> None:
    table.note(next_moon(table), "small")


def watch_calendar(table: Table) -> None:
    today = table.calendar.day
    if moons.is_new_moon(today) and not _by_the_real_sky(table):
        if _roll_moon(table, today):
            with table.in_detail():  # it has a post of its own
                table.note("New moon.", "small")
        else:
            table.note("New moon, rolled for once already.", "small")


def watch_sky(table: Table) -> None:
    """Roll the real new moon. After an outage, only the latest one counts."""
    alarm = table.get(Alarm, "")
    moon, missed = alarm.at, 0
    while (coming := moons.new_moon_after(moon)) <= table.now:
        moon, missed = coming, missed + 1
    alarm.at = coming
    remark = f"In the real sky, at {moon:%H:%M} UTC."
    if table.now - moon > LATE:
        remark += " I was away, and am catching up."
    if missed:
        remark += f" Only the latest moon is rolled: {counted(missed, 'earlier one')} went by."
    _roll_moon(table, moon.date(), remark)


def _roll_moon(table: Table, day: date, remark: str = "") -> bool:
    """Test everyone and announce it, unless this moon has had its turn."""
    past = table.ensure(Moons)
    if day in past.rolled:
        return False
    past.rolled = [*past.rolled[1 - REMEMBERED :], day]
    with table.announcing("moons"):
        table.tell(Headline(f"New moon, {written(day)}", "grim", details="My roll", story=True))
        living = [hero for hero in table.party(Creature) if not hero.is_dying]
        # Those in a private scene come last, so that the table's summary says nothing of them.
        apart = {id for scene in private_cards(table).values() for id in scene.characters}
        marked = [hero for hero in living if hero.id not in apart and _roll_for_mark(table, hero)]
        if marks_are_secret(table):
            table.note("The dark keeps its counsel. Each of you knows what it brought you.")
        elif not marked:
            table.note(f"Satan marks nobody{' here' * bool(apart)} this month.")
        if remark:
            table.note(remark, "small")
        for hero in (hero for hero in living if hero.id in apart):
            _roll_for_mark(table, hero)
    return True


def _roll_for_mark(table: Table, hero: Creature) -> bool:
    """Test one character. Each has a private line, so the card doesn't show who rolled."""
    title = title_for(hero.dp)
    who = f"{hero.name} ({title.name}, {hero.dp} DP)"
    table.involved[hero.id] = None
    with table.privately(hero):
        if not title.marked_on:
            table.note(f"{who} is safe, with no roll.")
            return False
        faces = table.dice.faces(2)
        marked = sum(faces) <= title.marked_on
        needed, odds = f"over {title.marked_on} to be spared", 1 - rolls.chance(2, title.marked_on)
        rolls.tell_dice(table, who, faces, not marked, ("spared", "marked"), needed, odds)
    drawn = mutating.draw(table, hero) if marked else None
    if drawn:
        mutating.gain(table, hero, drawn)
    return drawn is not None
