"""A spreadsheet of foes, one to a row. The game says what its columns mean."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from bot.features.prep.reader import Reader, Report, Upload
from bot.features.prep.secrets import is_secret
from bot.features.prep.sheets import Rows, is_workbook
from rules.core import limits
from rules.core.engine import Table
from rules.core.fight.homebrew_foes import LONGEST_NAME
from rules.core.model import Book, Entry
from rules.core.model.actions import AcRuns
from rules.core.model.fitting import read_as
from rules.core.model.foe_sheet import NOTES, FoeSheet, Row
from rules.core.refusal import Refusal
from rules.core.text import clean, fold, listed, shortened
from rules.core.text.names import slug

_NAME = "name"
_NAMES = ("name", "monster name", "creature name", "monster", "creature", "foe", "enemy", "npc")
_NOTES = ("notes", "note", "special", "specials", "powers", "description", "tactics")
_OF_ANY_GAME = {
    "hd",
    "hitdice",
    "ac",
    "aac",
    "armorclass",
    "armourclass",
    "con",
    "stats",
    "statline",
}
_HEADER_WITHIN = 20  # rows
_NOTHING = re.compile(r"(?i)[-–—]*|nil|none|n/a")
# Sheets that feed a typesetter spell some signs out.
_SPELT = {
    r"\minus ": "-",
    r"\half": "½",
    r"\x ": " x ",
    r"\?": "/",
    r"\+": "+",
    r"\,": " ",
    "--": "-",
    "−": "-",
}
_WHOLE_WITH_POINT = re.compile(r"^([+-]?\d+)[.,]00?$")
_WAYS: dict[AcRuns, tuple[str, str]] = {
    "descending": ("AC descends", "descending: a 7 there is AC 12 here"),
    "ascending": ("AC ascends", "ascending from 10, as it does here"),
    "basic_fantasy": ("AC is Basic Fantasy's", "Basic Fantasy's: a 13 there is AC 12 here"),
}


class _Columns(NamedTuple):
    header: list[str]
    uses: dict[str, int]
    notes: list[int]

    def row(self, cells: list[str]) -> Row:
        given = {at: text for at, cell in enumerate(cells) if (text := _plain(cell))}
        notes = [f"{self.header[at]}: {given[at]}" for at in self.notes if at in given]
        return Row({use: given[at] for use, at in self.uses.items() if at in given}, notes)

    def described(self) -> Iterator[str]:
        taken = {at: use for use, at in self.uses.items()}
        yield "Columns: " + ", ".join(
            self.header[at] if fold(self.header[at]) == fold(use) else f"{self.header[at]} as {use}"
            for at, use in sorted(taken.items())
        )
        if self.notes:
            yield f"Kept as text for you: {', '.join(self.header[at] for at in self.notes)}"
        idle = [h for at, h in enumerate(self.header) if h and at not in (*taken, *self.notes)]
        if idle:
            yield f"Not used: {', '.join(idle)}"


class _Found(NamedTuple):
    where: str
    name: str
    row: Row


def _plain(cell: str) -> str:
    if _NOTHING.fullmatch(cell):
        return ""
    for spelt, sign in _SPELT.items():
        cell = cell.replace(spelt, sign)
    return _WHOLE_WITH_POINT.sub(r"\1", cell)


def _columns(header: list[str], headings: Mapping[str, Sequence[str]]) -> _Columns:
    # "HD (hp)" and "Speed (ft)" are known by what comes before the brackets.
    keys = [fold(re.sub(r"(?<=\w) ?[(\[].*", "", heading)) for heading in header]
    uses: dict[str, int] = {}
    for use, words in {_NAME: _NAMES, **headings}.items():
        places = (at for word in words for at, key in enumerate(keys) if key == fold(word))
        if use != NOTES and (free := [at for at in places if at not in uses.values()]):
            uses[use] = free[0]
    noted = set(map(fold, (*_NOTES, *headings.get(NOTES, ()))))
    notes = [
        at
        for at, key in enumerate(keys)
        if at not in uses.values() and (key in noted or is_secret(header[at]))
    ]
    return _Columns(header, uses, notes)


def _header(rows: Rows, sheet: FoeSheet, book: Book) -> tuple[int, _Columns] | None:
    headings = sheet.headings(book)
    for at, cells in enumerate(rows[:_HEADER_WITHIN]):
        columns = _columns(cells, headings)
        if _NAME in columns.uses and any(use in columns.uses for use in sheet.telling):
            return at, columns
    return None


def _rows(upload: Upload, sheet: FoeSheet, book: Book, report: Report) -> list[_Found]:
    found, several = [], len(upload.sheets) > 1
    for title, rows in upload.sheets.items():
        if not (header := _header(rows, sheet, book)):
            report.notes.append(f"Sheet {title} is passed over: it has no columns of foes.")
            continue
        top, columns = header
        report.notes += [f"{title}: " * several + line for line in columns.described()]
        for number, cells in enumerate(rows[top + 1 :], top + 2):
            row = columns.row(cells)
            if row.cells and cells != columns.header:
                numbers = dict(row.cells)
                name, where = numbers.pop(_NAME, ""), f"{title}, " * several + f"Row {number}"
                found.append(_Found(where, name, Row(numbers, row.notes)))
    if not found:
        raise Refusal(
            f"I find no foes of this game there. Put one foe in each row, under a row of headings "
            f"that has Name, and {listed(sheet.telling, 'or')}."
        )
    return found


def _letters() -> Iterator[str]:
    return map("".join, chain.from_iterable(product(ascii_uppercase, repeat=n) for n in count(1)))


def _own_name(typed: str, used: set[str], in_sheet: set[str]) -> str:
    """A name that no earlier row has. It gets a letter, since a fight numbers its foes."""
    whole = clean(typed, limit=limits.TEXT)
    name, letters = shortened(whole, LONGEST_NAME), _letters()
    next(letters)  # the first is A, unmarked
    while fold(name) in used or (name != whole and fold(name) in in_sheet):
        letter = next(letters)
        name = f"{shortened(whole, LONGEST_NAME - 1 - len(letter))} {letter}"
    used.add(fold(name))
    return name


def _entry(name: str, fields: dict[str, Any], old: Entry | None) -> tuple[str, dict[str, Any]]:
    if old is None:
        return f"own_{slug(name)}", {**fields, "name": name}
    kept = {key: getattr(old, key) for key in ("name", "aliases", "text", "unique")}
    return old.id, fields | kept


def _ac_runs(upload: Upload, guess: AcRuns, report: Report) -> AcRuns:
    runs = next((way for way in _WAYS if way == upload.choice), guess)
    if guess:
        report.notes.insert(0, f"AC is taken as {_WAYS[runs][1]}.")
        report.choices = {label: way for way, (label, _) in _WAYS.items() if way != runs}
    return runs


def read(table: Table, upload: Upload, report: Report) -> None:
    book, sheet = table.book, table.game.foe_sheet
    found = _rows(upload, sheet, book, report)
    runs = _ac_runs(upload, sheet.ac_runs([one.row for one in found]), report)
    known = {fold(foe.name): foe for foe in book[sheet.kind]}
    in_sheet = {fold(one.name) for one in found}
    used: set[str] = set()
    entries: dict[str, dict[str, Any]] = {}
    renamed, guesses = [], []
    for where, typed, row in found:
        with report.reading(f"{where} ({shortened(typed, 40)})" if typed else where):
            if not fold(typed):
                raise Refusal("it has no name.")
            if fold(typed) in ("total", "totals", "sum", "average"):
                raise Refusal("it sums up the others.")
            # Before its numbers are read, so that mending one row renames no other.
            name = _own_name(typed, used, in_sheet)
            if sum(map(len, row.cells.values())) > limits.STAT_LINE:
                raise Refusal(f"its stats are over {limits.STAT_LINE:,} characters long.")
            old = known.get(fold(name))
            namesake = table.base_book[sheet.kind].by_id.get(old.id) if old else None
            block, doubts = sheet.block(book, row._replace(name=name), runs, namesake)
            id, fields = _entry(name, block, old)
            new = read_as({**fields, "id": id}, sheet.kind)
            if old is None and len(known) + len(report.added) >= limits.FOE_KINDS:
                raise Refusal(f"a campaign keeps {limits.FOE_KINDS:,} kinds of foe.")
            report.count(name, old, new)
            entries |= {id: fields} if new != old else {}
            guesses += [f"{name}: {doubt}" for doubt in dict.fromkeys(doubts)]
            renamed += [name] * (fold(name) != fold(typed))
    if renamed:
        report.notes.append(f"Renamed {len(renamed):,}, as repeated or long: {', '.join(renamed)}")
    report.notes += guesses
    if entries:
        table.add_homebrew({sheet.kind.file: entries})


def heads_foes(cells: list[str]) -> bool:
    keys = set(map(fold, cells))
    return bool(keys & set(map(fold, _NAMES)) and keys & _OF_ANY_GAME)


def fit(upload: Upload) -> int:
    if upload.suffix not in (".csv", ".tsv", ".txt") and not is_workbook(upload.data):
        return 0
    for rows in upload.sheets.values():
        if any(map(heads_foes, rows[:_HEADER_WITHIN])):
            return 3
    return 0


READER = Reader("foe", fit, read)
