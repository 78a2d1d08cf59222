"""Each shape of event as lines of Discord markdown. All their text is escaped here."""

import re
from itertools import pairwise

from rules.core.model import AnyEvent, Changed, Drew, Headline, Note, People, Rolled, Term
from rules.core.text import percent, shortened

LINE = 1400  # before escaping, which can double it
FACES = 24

# discord.py's own escaper misses masked links, timestamps, mentions and several line openings.
_INLINE = re.compile(r"[\\*_~`|]|<(?=\S)|(?<=\])\(|:(?=//)|@(?=everyone|here)")
_OPENING = re.compile(r"^\s*(?:(\d+)(?=\.\s)|(?=[#>-]|\+\s))", re.MULTILINE)


def escaped(text: str) -> str:
    """Escape text so that Discord shows it as typed."""
    return _OPENING.sub(lambda found: f"{found[1] or ''}\\", _inline(text))


def _inline(text: str) -> str:
    # A template would be looked up on every call, and most lines hold nothing to escape.
    return _INLINE.sub(lambda found: f"\\{found[0]}", text)


def _signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def _because(terms: list[Term]) -> str:
    return ", ".join(f"{label} {_signed(value).removeprefix('+')}" for label, value in terms)


def _working(roll: Rolled) -> str:
    faces = "+".join(map(str, roll.faces[:FACES])) + ("+…" if len(roll.faces) > FACES else "")
    terms = "".join(f", {_signed(value)} {label}".rstrip() for label, value in roll.terms)
    plain = roll.faces == [roll.total] and not terms
    return f"{roll.dice} {faces}{terms}" + ("" if plain else f" = {roll.total}")


def _needed(roll: Rolled) -> str:
    because = f" ({_because(roll.because)})" if roll.because else ""
    chance = "" if roll.chance is None else f" · {percent(roll.chance)}"
    return f"\nNeeded {roll.needed}{because}{chance}" if roll.needed else ""


def title_of(event: AnyEvent) -> str:
    """The plain words with which this event can head a card, if any."""
    if isinstance(event, Headline):
        return event.text
    if isinstance(event, Rolled) and event.outcome:
        return f"{event.what}: {event.outcome}"
    return ""


def plain(event: AnyEvent) -> str:
    """An event in one run of unescaped text, as the log lists it."""
    match event:
        case Headline() | Note() | People():
            return event.text
        case Rolled():
            return f"{title_of(event) or event.what} · {_working(event)}{_needed(event)}"
        case Changed():
            why = f" ({event.because})" if event.because else ""
            return f"{event.who}: {event.what} {event.before} → {event.after}{why}"
        case Drew():
            return f"{event.table} (rolled {event.roll}): {event.result}"
    return ""


def line_of(event: AnyEvent, *, titled: bool = False) -> str:
    """`titled` leaves out what the card's title already says."""
    match event:
        case Headline():
            return "" if titled else f"**{_inline(shortened(event.text, LINE))}**"
        case Rolled() if event.outcome:
            working = _inline(shortened(_working(event) + _needed(event), LINE))
            return working if titled else f"**{_inline(title_of(event))}** · {working}"
        case Note():
            return _note(event)
        case People():
            named = [f"<@{user}>" for user in event.users] + [f"<@&{r}>" for r in event.roles]
            return f"{escaped(event.text)} {', '.join(named)}" if event.text else ""
    return escaped(shortened(plain(event), LINE))


def _note(note: Note) -> str:
    text = shortened(note.text, LINE)
    if note.bold_to:
        return f"**{_inline(text[: note.bold_to].strip())}**{_inline(text[note.bold_to :])}"
    cuts = [0, *(min(cut, len(text)) for span in note.struck for cut in span), len(text)]
    parts = [text[start:end] for start, end in pairwise(cuts)]
    line = "~~".join([escaped(parts[0]), *map(_inline, parts[1:])])
    if note.at:
        line += f" <t:{int(note.at.timestamp())}:R>"
    emphasis = {"plain": "", "bold": "**", "small": "*"}[note.style]
    return f"{emphasis}{line.strip()}{emphasis}" if emphasis and line else line
