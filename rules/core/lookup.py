"""/rules: anything in the book, by name."""

from collections.abc import Iterable, Mapping

from rules.core.action import Action
from rules.core.book import Entry
from rules.core.events import Choice
from rules.core.game import Chapter
from rules.core.names import Names, fold
from rules.core.table import Table

MENU = 25


class Rule(Entry, frozen=True, kw_only=True):
    """One of the book's procedures, in our words."""

    file = "rules"
    noun = "rule"


class Ruling(Entry, frozen=True, kw_only=True):
    """What we do where the book is silent or contradicts itself. `invented` marks a gap."""

    file = "rulings"
    noun = "ruling"


class LookUp(Action, frozen=True):
    view = True
    private = True
    anywhere = True
    topic: str = ""


class Browse(Action, frozen=True):
    view = True
    private = True
    anywhere = True
    file: str = ""


def _visible(table: Table, kind: type[Entry]) -> Iterable[Entry]:
    # A GM's own monsters are a secret down to their names.
    return (table.printed if kind.secret and not table.person.is_gm else table.book)[kind]


def _entries(table: Table) -> Iterable[Entry]:
    return (entry for kind in table.book.kinds for entry in _visible(table, kind))


def look_up(table: Table, action: LookUp) -> None:
    if not action.topic.strip():
        table.headline(f"The rules of {table.game.title}")
        table.note("Give /rules the name of anything in the game, or browse below.")
        kinds = sorted(table.book.kinds, key=lambda kind: kind.file)
        for start in range(0, len(kinds), MENU):
            choices = [Choice(k.file, _title(k)) for k in kinds[start : start + MENU]]
            table.menu(f"{choices[0].label} to {choices[-1].label}", Browse(), "file", choices)
        return
    pairs = [(name, entry) for entry in _entries(table) for name in (entry.name, *entry.aliases)]
    if not Names(pairs, "").matches(action.topic):
        pairs += [(ruling.id, ruling) for ruling in table.book[Ruling]]
    names = Names(pairs, f"entry in {table.game.title}")
    found = names.exactly(action.topic) or [entry for _, entry in names.matches(action.topic)]
    if len({fold(entry.name) for entry in found}) > 1 and not names.exactly(action.topic):
        table.headline("Which one?")
        table.note(", ".join(entry.name for entry in found[:MENU]))
        distinct = {e.name: Choice(e.name, e.name, e.noun) for e in found}
        table.menu("Choose", LookUp(), "topic", distinct.values())
        return
    for entry in found or [names.find(action.topic)]:
        show_entry(table, entry)


def show_entry(table: Table, entry: Entry) -> None:
    table.headline(f"{entry.name} ({entry.noun})")
    if entry.text:
        table.note(entry.text)
    if entry.secret and table.in_campaign and not table.person.is_gm:
        table.note("In a campaign, its numbers are the GM's.", "small")
    else:
        for line in entry.facts(table.book):
            table.note(line)
    notes = [
        f"Page {entry.page}" if entry.page else "",
        "Invented by us, to fill a gap in the book" if entry.invented else "",
        f"Numbers from {entry.source}" if entry.source else "",
    ]
    if any(notes):
        table.note(" · ".join(filter(None, notes)), "small")


def _title(kind: type[Entry]) -> str:
    return kind.file.replace("_", " ").capitalize()


def browse(table: Table, action: Browse) -> None:
    kind = Names(((kind.file, kind) for kind in table.book.kinds), "table").find(action.file)
    names = sorted({entry.name for entry in _visible(table, kind)}, key=fold)
    table.headline(_title(kind))
    for start in range(0, len(names), MENU):
        part = names[start : start + MENU]
        table.note(", ".join(part))
        if start < 4 * MENU:
            table.menu(f"{part[0]} to {part[-1]}", LookUp(), "topic", (Choice(n, n) for n in part))


def suggest_topics(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    return (entry.name for entry in _entries(table))


CHAPTER = Chapter(
    entries=[Rule, Ruling],
    handlers={LookUp: look_up, Browse: browse},
    suggestions={"topic": suggest_topics},
)
