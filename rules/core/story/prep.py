"""/prep list and /prep remove, over whatever the chapters have ready."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from rules.core.engine import Chapter, Table
from rules.core.engine.game import Ready
from rules.core.limits import MENU
from rules.core.model import Action, Choice, Entry, Homebrew, MakeFoe, Menu, Who
from rules.core.model.actions import ListPrep
from rules.core.refusal import Refusal
from rules.core.story import entries
from rules.core.story.actions import AskEntry, OpenForm, RemoveEntry, ShowEntry
from rules.core.story.people import class_and_level
from rules.core.text import Names, fold, shortened

NEWEST = 10  # of each kind, on the first page
MAKERS: dict[str, Action] = {
    **{noun: OpenForm(noun) for noun in ("fight", "person", "site", "table", "foe")},
    "quest": AskEntry(category="quest"),
}


class RemovePrep(Action, frozen=True):
    who = Who.GM
    private = True
    name: str


def everything(table: Table) -> list[Ready]:
    """Each kind's newest first."""
    chapters = (chapter.prep(table) for chapter in table.game.chapters if chapter.prep)
    return [one for found in chapters for one in reversed(list(found))]


def _plural(noun: str) -> str:
    return "People" if noun == "person" else f"{noun.capitalize()}s"


def _label(one: Ready) -> str:
    return f"{one.name} ({one.noun})"


def _offer(table: Table, found: list[Ready]) -> None:
    shown = ((one, one.show.code()) for one in found[:MENU])
    choices = [Choice(code, one.name, one.noun) for one, code in shown if len(code) <= 100]
    if choices:
        table.tell(Menu("Open", "", "", choices))


def list_prep(table: Table, action: ListPrep) -> None:
    kinds: dict[str, list[Ready]] = {}
    for one in everything(table):
        kinds.setdefault(one.noun, []).append(one)
    if action.kind in kinds:
        _list_kind(table, action, kinds[action.kind])
        return
    table.headline("Your prep")
    if not kinds:
        table.note("Nothing yet. Make something below, or bring in files with /prep import.")
    for noun, found in kinds.items():
        more = [f"and {len(found) - NEWEST:,} more"] * (len(found) > NEWEST)
        table.note(_plural(noun), "bold")
        table.note(" · ".join([*(one.name for one in found[:NEWEST]), *more]))
        if len(found) > MENU // len(kinds) or more:
            table.button(f"All {_plural(noun).lower()}", ListPrep(noun))
    _offer(table, [one for found in kinds.values() for one in found[: MENU // len(kinds)]])
    for noun, making in MAKERS.items():
        table.button(f"New {noun}", making)


def _list_kind(table: Table, action: ListPrep, found: list[Ready]) -> None:
    table.headline(f"{_plural(action.kind)}: {len(found):,}")
    page = found[action.start : action.start + MENU]
    for one in page:
        table.note(f"· {one.name}" + (f": {shortened(one.about, 60)}" if one.about else ""))
    _offer(table, page)
    if action.start:
        table.button("Newer", ListPrep(action.kind, max(action.start - MENU, 0)))
    if found[action.start + MENU :]:
        table.button("Older", ListPrep(action.kind, action.start + MENU))
    if making := MAKERS.get(action.kind):
        table.button(f"New {action.kind}", making)
    table.button("All prep", ListPrep())


def remove_prep(table: Table, action: RemovePrep) -> None:
    if not (found := everything(table)):
        raise Refusal("You have no prep to remove.")
    key = fold(action.name)
    named = [one for one in found if fold(one.name) == key]
    labelled = ((_label(one), one) for one in found)
    one = named[0] if len(named) == 1 else Names(labelled, "prep").find(action.name)
    one.remove(table)
    if not table.events:
        table.headline(f"Removed: {_label(one)}")


def withdraw(table: Table, brewed: Iterable[Entry]) -> None:
    """The book's own entry comes back. Any other stays, unlisted, for whoever has it."""
    tables = table.ensure(Homebrew).tables
    for entry in brewed:
        if entry.id in table.base_book[type(entry)]:
            del tables[entry.file][entry.id]
        else:
            tables[entry.file][entry.id]["withdrawn"] = True


class _ReadyEntry(Struct, gc=False):
    noun: str
    name: str
    id: str
    about: str = ""

    @property
    def show(self) -> Action:
        return ShowEntry(entries.by_id(self.id))

    def remove(self, table: Table) -> None:
        table.run(RemoveEntry(entries.by_id(self.id)))


class _ReadyFoe(Struct, gc=False):
    name: str
    foe: Entry
    noun: str = "foe"
    about: str = ""

    @property
    def show(self) -> Action:
        return MakeFoe(self.name)

    def remove(self, table: Table) -> None:
        withdraw(table, [self.foe])


def _entries_and_foes(table: Table) -> list[Ready]:
    written = [
        _ReadyEntry(one.category, name, one.id)
        for name, one in entries.by_name(entries.known(table)).items()
        if not one.author
        and (one.category == "person" or (one.category == "quest" and one.status == "open"))
    ]
    return [*written, *(_ReadyFoe(foe.name, foe) for foe in own_foes(table))]


def own_foes(table: Table) -> Iterator[Entry]:
    """The GM's, and not the block that a game makes for a person of some class."""
    for kind in (kind for kind in table.book.kinds if kind.secret):
        for foe in table.book.brewed[kind]:
            if not (foe.withdrawn or (foe.invented and class_and_level(table, foe.name))):
                yield foe


def _suggest(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    return map(_label, everything(table))


CHAPTER = Chapter(
    handlers={ListPrep: list_prep, RemovePrep: remove_prep},
    suggestions={"prep": _suggest},
    prep=_entries_and_foes,
)
