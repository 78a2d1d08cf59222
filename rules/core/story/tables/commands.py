"""/prep table, and /gm table for the GM's own tables and the book's."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.core.engine import Chapter, Table
from rules.core.engine.game import Prepared
from rules.core.model import Action, Form, Who
from rules.core.model.actions import ListPrep, RollTable
from rules.core.model.documents import seq_of
from rules.core.model.events import Blank
from rules.core.model.prep import Deck, OwnTable, Row
from rules.core.refusal import Refusal
from rules.core.story.tables import numbering
from rules.core.story.tables.foes_named import offer_fight
from rules.core.story.tables.keeping import Shelf, described, printed_names
from rules.core.story.tables.pasted import from_text
from rules.core.story.tables.rolling import Listing, Roller
from rules.core.story.writing import FORM_TEXT
from rules.core.text import Names, counted, listed, shortened

ROWS = "Rows: one to a line, with or without numbers"
ROWS_SHOWN = 12
MOST_ROLLS = 100
_BY_ID = "t~"  # and then its id: what a button holds in place of a name


class _Prep(Action, frozen=True):
    who = Who.GM
    private = True


class AskTable(_Prep, frozen=True):
    view = True
    name: str
    once: bool | None = None


class SaveTable(_Prep, frozen=True):
    stores_text = True
    name: str
    rows: str
    once: bool | None = None


class ShowTable(_Prep, frozen=True):
    view = True
    id: str
    whole: bool = False


class SetTable(_Prep, frozen=True):
    """Change how it is rolled, and put back any rows that were drawn."""

    id: str
    once: bool
    apart: bool


class TellResult(Action, frozen=True):
    """This and `KeepResult` read the roll from the log, so the bot handles them."""

    who = Who.GM
    secret_options = True  # so that it reaches the table from the GM's own channel
    seq: int


class KeepResult(Action, frozen=True):
    who = Who.GM
    seq: int


def _by_id(table: Table, name: str) -> OwnTable | None:
    is_id = name.startswith(_BY_ID) and seq_of(name)
    return table.get(OwnTable, name.removeprefix(_BY_ID)) if is_id else None


def _numbers(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def as_text(own: OwnTable) -> str:
    """A table in a form that reads back as the same one."""
    dice = numbering.written(own.dice)
    if len(own.rows[0].cells) == 1 and not any("|" in row.cells[0] for row in own.rows):
        return "\n".join([dice, *(f"{_numbers(row)}. {row.cells[0]}" for row in own.rows)])
    rows = [[dice, *own.columns], *([_numbers(row), *row.cells] for row in own.rows)]
    return "\n".join(" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows)


def ask_table(table: Table, action: AskTable) -> None:
    shelf = Shelf(table)
    own = _by_id(table, action.name) or shelf.find(action.name)
    name, text = (own.name, as_text(own)) if own else (shelf.checked_name(action.name), "")
    label = ROWS
    if len(text) > FORM_TEXT:
        text, label = "", "New rows: the old are too long to show here"
    blanks = [Blank("name", "Name", name), Blank("rows", label, text, long=True)]
    table.tell(Form(name, SaveTable("", "", action.once).code(), blanks))


def save_table(table: Table, action: SaveTable) -> None:
    shelf = Shelf(table)
    verb = "replaced" if shelf.find(action.name) else "saved"
    draft = from_text(action.rows, action.name)
    own = shelf.keep(action.name, draft, action.once)
    table.headline(f"Table {verb}: {own.name}", "good")
    _show(table, own, [*draft.notes, *shelf.loose_links(own)])


def _show(table: Table, own: OwnTable, notes: list[str], whole: bool = False) -> None:
    table.note(described(own), "bold")
    for line in [*notes, *_left(table, own)]:
        table.note(line, "small")
    if own.columns:
        table.note(" · ".join(own.columns), "bold")
    hidden = 0 if whole else max(len(own.rows) - ROWS_SHOWN, 0)
    for at, row in enumerate(own.rows):
        # The last row is where a bad paste shows.
        if not hidden or at < ROWS_SHOWN - 1 or row is own.rows[-1]:
            text = " · ".join(filter(None, row.cells))
            table.note(f"{_numbers(row)}: {text if whole else shortened(text, 120)}")
        elif at == ROWS_SHOWN - 1:
            table.note(f"({counted(hidden, 'more row')})", "small")
    table.button("Roll", RollTable(_BY_ID + own.id), main=True)
    table.button("Edit", AskTable(_BY_ID + own.id))
    if hidden:
        table.button("Every row", ShowTable(own.id, True))
    repeats = "Allow repeats" if own.once else "No repeats"
    table.button(repeats, SetTable(own.id, not own.once, own.apart))
    if own.columns:
        columns = "One roll for the row" if own.apart else "A roll for each column"
        table.button(columns, SetTable(own.id, own.once, not own.apart))
    if table.find(Deck, own.id):
        table.button("Shuffle", SetTable(own.id, own.once, own.apart))
    table.button("Prep", ListPrep())


def _left(table: Table, own: OwnTable) -> list[str]:
    if (deck := table.find(Deck, own.id)) is None:
        return []
    left = len(own.rows) - max(map(len, deck.drawn.values()), default=0)
    return [f"{left:,} of {counted(len(own.rows), 'row')} left to draw."]


def show_table(table: Table, action: ShowTable) -> None:
    own = table.get(OwnTable, action.id)
    table.headline(own.name)
    _show(table, own, [], action.whole)


def set_table(table: Table, action: SetTable) -> None:
    own = table.get(OwnTable, action.id)
    own.once, own.apart = action.once, action.apart and bool(own.columns)
    table.drop(Deck(id=own.id))
    table.headline(own.name)
    _show(table, own, [])


def _meant(table: Table, typed: str) -> OwnTable | None:
    """The GM's own table of that name, or None if it is for the book to answer."""
    own = [(one.name, one.id) for one in table.skim(OwnTable, Listing)]
    printed = [(name, name) for name in printed_names(table)]
    if not (own or printed):
        raise Refusal(f"{table.game.title} has no tables to roll. /prep table makes your own.")
    # The book's tables have other names too, which only its own handler knows.
    if printed and not Names(own, "table").matches(typed):
        return None
    found = Names(own + printed, "table").find(typed)
    return table.find(OwnTable, found) if found in dict(own).values() else None


def roll_table(table: Table, action: RollTable) -> None:
    own = _by_id(table, action.table) or _meant(table, action.table)
    if own is None:
        next(c.tables for c in table.game.chapters if c.tables).roll(table, action)
        return
    if not 1 <= action.count <= MOST_ROLLS:
        raise Refusal(f"Roll 1 to {MOST_ROLLS} times.")
    table.headline(own.name)
    roller = Roller(table)
    drawn = [roller.draw(own) for _ in range(action.count)]
    for drew in drawn:
        table.tell(drew)
    if roller.reshuffled:
        table.note(f"Used up, and shuffled afresh: {listed(roller.reshuffled)}.", "small")
    for line in _left(table, own):
        table.note(line, "small")
    if action.count == 1:
        offer_fight(table, drawn[0].result)
    table.button("Roll again", RollTable(_BY_ID + own.id, action.count))
    table.button("Tell the table", TellResult(table.seq))
    table.button("Keep in the journal", KeepResult(table.seq))


def _remove(table: Table, id: str) -> None:
    table.drop(table.get(OwnTable, id))
    table.drop(Deck(id=id))


def _prepared(table: Table) -> Iterator[Prepared]:
    for one in table.skim(OwnTable, Listing):
        yield Prepared("table", one.name, partial(_remove, id=one.id), ShowTable(one.id))


def _suggest_own(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    return (one.name for one in reversed(table.skim(OwnTable, Listing)))


def _suggest_all(table: Table, filled: Mapping[str, str]) -> list[str]:
    return [*_suggest_own(table, filled), *printed_names(table)]


CHAPTER = Chapter(
    documents=[OwnTable, Deck],
    handlers={
        AskTable: ask_table,
        SaveTable: save_table,
        ShowTable: show_table,
        SetTable: set_table,
        RollTable: roll_table,
    },
    suggestions={"table": _suggest_all, "own_table": _suggest_own},
    prep=_prepared,
)
