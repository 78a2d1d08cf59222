"""Finding journal entries, as far as the asker may know of them, and making them."""

import re
import string
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import TypeVar

from msgspec import Struct

from rules.core import limits
from rules.core.engine import Table
from rules.core.engine.resolve import Face, faces
from rules.core.model import CHARACTER, Persona
from rules.core.model.documents import seq_of
from rules.core.model.journal import Category, JournalEntry, Status
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, fold

PARAGRAPH = 1300  # a card cuts a longer line short
_ACCENTS = re.compile("[\u0300-\u036f]+")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


class Heading(Struct, gc=False):
    """An entry without its text, which is far quicker to read by the thousand."""

    id: str
    title: str
    category: Category = "note"
    author: str = ""
    shared: bool = False
    known_to: tuple[str, ...] = ()
    learnt: date | None = None
    met: bool = False
    status: Status = "open"
    persona: str = ""
    key: str = ""  # its title, folded

    def __post_init__(self) -> None:
        self.key = fold(self.title)


H = TypeVar("H", bound=Heading)


def readers_characters(table: Table) -> set[str]:
    """The asker's characters, living or not: what one was shown, their player still knows."""
    return {one.id for one in table.all(Persona, CHARACTER) if one.owner == table.user.id}


def readable(table: Table, headings: list[H]) -> list[H]:
    """Those of these entries that the asker may read."""
    if table.user.is_gm:
        return headings
    mine = readers_characters(table)
    return [h for h in headings if h.shared or (h.known_to and not mine.isdisjoint(h.known_to))]


def known(table: Table) -> list[Heading]:
    """The entries that the asker may read, oldest first."""
    return readable(table, table.skim(JournalEntry, Heading))


def all_know(table: Table, entry: Heading | JournalEntry | Face) -> bool:
    """Whether the whole table knows of it or, in a private scene, everyone present does."""
    is_common = not entry.hidden if isinstance(entry, Face) else entry.shared
    if is_common or not entry.known_to:
        return is_common
    return bool(table.witnesses and {*table.witnesses} <= {*entry.known_to})


def known_to_all(table: Table) -> list[Heading]:
    """Those of the asker's entries of which `all_know`."""
    return [one for one in known(table) if one.shared or (one.known_to and all_know(table, one))]


def people_met(table: Table) -> list[Heading]:
    """Those whose names the table knows, though it may not have been shown their entries."""
    seen = {face.id for face in faces(table) if all_know(table, face)}
    people = [one for one in table.skim(JournalEntry, Heading) if one.category == "person"]
    return [
        one
        for one in people
        if all_know(table, one) or (one.persona in seen if one.persona else one.met)
    ]


def by_name(headings: list[Heading]) -> dict[str, Heading]:
    """A player may take a title that the GM has kept hidden, so the later one gets a number."""
    if len({heading.key for heading in headings}) == len(headings):
        return {heading.title: heading for heading in headings}
    found: dict[str, Heading] = {}
    taken: set[str] = set()
    for heading in headings:
        name, number = heading.title, 1
        while (key := fold(name)) in taken:
            number += 1
            name = f"{heading.title} ({number})"
        taken.add(key)
        found[name] = heading
    return found


def exactly(headings: list[Heading], name: str) -> Heading | None:
    """The entry that `by_name` calls so, as a chosen suggestion does."""
    stem = fold(name).rstrip(string.digits)  # only titles that share it affect its numbering
    return by_name([one for one in headings if stem in one.key]).get(name)


def titles(headings: list[Heading]) -> Names[Heading]:
    return Names(by_name(headings).items(), "journal entry")


def by_id(id: str) -> str:
    """What a button holds in place of a title, which may itself be a number."""
    return f"j~{id}"


def entry_named(table: Table, name: str) -> JournalEntry:
    """By title or `by_id`. A hidden entry is refused in the same words as a missing one."""
    if not (name.startswith("j~") and seq_of(name)):
        headings = known(table)
        heading = exactly(headings, name) or titles(headings).find(name)
        return table.get(JournalEntry, heading.id)
    entry = table.find(JournalEntry, name.removeprefix("j~"))
    if entry and (
        table.user.is_gm or entry.shared or readers_characters(table) & {*entry.known_to}
    ):
        return entry
    raise Refusal("That is no longer in the journal. /journal show lists what is.")


def paragraphs(text: str, what: str = "text") -> list[str]:
    """Someone's writing as lines that each fit a card, with no empty ones."""
    if len(text) > limits.ENTRY_TEXT:
        raise Refusal(f"That {what} is too long. Keep it to {limits.ENTRY_TEXT:,} characters.")
    lines: list[str] = []
    for line in _CONTROLS.sub("", unicodedata.normalize("NFC", text)).splitlines():
        line = " ".join(line.split())
        lines += textwrap.wrap(line, PARAGRAPH) if len(line) > PARAGRAPH else filter(None, [line])
    if len(lines) > limits.ENTRY_LINES:
        raise Refusal(f"That {what} is too long. Keep it to {limits.ENTRY_LINES} lines.")
    return lines


def free_title(table: Table, typed: str, own_id: str = "") -> str:
    title = clean(typed, "title", limits.TITLE)
    key = fold(title)
    for heading in known(table):
        if heading.key == key and heading.id != own_id:
            raise Refusal(
                f"The journal already has “{heading.title}”. Choose another title, or change "
                "that entry with /journal edit."
            )
    return title


def new_entry(table: Table, title: str, category: Category = "note") -> JournalEntry:
    """Begin a hidden entry, under a title that the caller has checked."""
    entry = JournalEntry(id=table.new_id(JournalEntry), title=title, category=category)
    return table.put(entry)


def searchable(lines: Iterable[str]) -> str:
    """Text without case or accents. `fold` is too slow for a whole journal."""
    text = "\n".join(lines).casefold()
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")


def suggest_entries(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, heading in reversed(by_name(known(table)).items()):
        yield f"{name} · {heading.category}", name


def suggest_hidden(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, heading in reversed(by_name(known(table)).items()):
        if not heading.shared:
            yield f"{name} · {heading.category}", name
