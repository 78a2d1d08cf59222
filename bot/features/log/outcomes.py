"""How a logged action came out, in a line for each blow or roll: who, to whom, and what it did."""

import re
from collections.abc import Iterator, Sequence

from bot.cards.lines import plain, title_of
from bot.features.log.story import is_housekeeping, news_of
from rules.core.engine.seclusion import MEANWHILE
from rules.core.model import AnyEvent, Changed, Headline, Note, Rolled

HEALTH = ("HP", "CON")
_STOPPED = "Time stopped"
_TIME_MOVED = re.compile(r"(\d[^.:]*|No time has) passed|The calendar moves")
_DATE = re.compile(r"\d+ \w+ \d+")


def rolled_once(seen: Sequence[AnyEvent]) -> list[AnyEvent]:
    """A test's card repeats each roll by name alone. Put the one that names the skill instead."""
    rolls = [event for event in seen if isinstance(event, Rolled) and event.outcome]
    named = {(roll.what.partition(",")[0], roll.outcome): roll for roll in rolls if roll.detail}
    repeats = [roll for roll in rolls if not roll.detail and (roll.what, roll.outcome) in named]
    for repeat in repeats:
        named[repeat.what, repeat.outcome].detail = False
    return [event for event in seen if not any(event is repeat for repeat in repeats)]


def _parts(seen: Sequence[AnyEvent]) -> list[list[AnyEvent]]:
    """Each headline with what follows it. A roll under none is a part of its own."""
    parts: list[list[AnyEvent]] = []
    for event in seen:
        is_small = isinstance(event, Note) and event.style == "small"
        if not plain(event) or is_small or is_housekeeping(event):
            continue
        if event.detail and not isinstance(event, Changed):
            continue
        headed = bool(parts) and isinstance(parts[-1][0], Headline)
        if not parts or isinstance(event, Headline) or (title_of(event) and not headed):
            parts.append([])
        parts[-1].append(event)
    return parts


def _effects(rest: Sequence[AnyEvent]) -> list[str]:
    """What a move in a fight did: its wounds or, with none, whatever else it reports."""
    notes = [event for event in rest if isinstance(event, Note) and not event.story]
    harm = [note.text for note in notes if note.style == "bold" or " takes " in note.text]
    lost = [e for e in rest if isinstance(e, Changed) and e.what in HEALTH]
    # The GM sees a foe's wound twice, in words and in figures.
    unsaid = [e for e in lost if not any(line.startswith(f"{e.who} ") for line in harm)]
    harm += [f"{e.who}: {e.what} {e.before} → {e.after}" for e in unsaid]
    return harm or [note.text for note in notes if "→" not in note.text][:2]


def _is_date(event: AnyEvent) -> bool:
    return isinstance(event, Headline) and bool(_DATE.fullmatch(event.text))


def _other_groups(seen: Sequence[AnyEvent]) -> Iterator[list[AnyEvent]]:
    """Each other group's share of an action, as far as the reader saw it."""
    for title in seen:
        if title.card and isinstance(title, Headline) and title.text.startswith(MEANWHILE):
            yield [event for event in seen if event.card == title.card and event is not title]


def _line(head: AnyEvent, rest: Sequence[AnyEvent], *, in_fight: bool) -> str:
    words = news_of(head)
    if _is_date(head):  # say how the calendar got there
        notes = (e.text for e in rest if isinstance(e, Note) and _TIME_MOVED.match(e.text))
        return ": ".join([words, *notes][:2])
    after = _effects(rest) if in_fight else []
    if not after and ":" not in words:  # a title with a colon has its result in it
        after = [*filter(None, map(title_of, rest))][:1]
    return ". ".join(part.rstrip(".") for part in (words, *after)) if after else words


def _lines(parts: list[list[AnyEvent]], *, in_fight: bool) -> list[str]:
    """The first part, and any later one that has dice in it. Lasting news is told apart."""
    diced = [part for part in parts[1:] if in_fight or any(isinstance(e, Rolled) for e in part)]
    told = [part for part in (*parts[:1], *diced) if not part[0].story]
    told = [part for part in told if not plain(part[0]).startswith(_STOPPED)]
    return [_line(head, rest, in_fight=in_fight) for head, *rest in told]


def outcomes(seen: Sequence[AnyEvent], *, in_fight: bool) -> list[str]:
    cards = [_parts([event for event in seen if not event.card])]
    # What days did to the reader's own is summed up under their names.
    if not any(_is_date(event) or plain(event).startswith(_STOPPED) for event in seen):
        cards += map(_parts, _other_groups(seen))
    if any(cards):
        lines = [_lines(parts, in_fight=in_fight) for parts in cards]
        return [*lines[0], *(line for other in lines[1:] for line in other if line not in lines[0])]
    # A test and its rolls are shown on a shared card, so the log has them only as details.
    titles = (title_of(event) for event in seen if not (event.story or is_housekeeping(event)))
    return [*filter(None, titles)][:1]
