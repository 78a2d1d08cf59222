"""What a game says of a spreadsheet of foes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.core.model.actions import AcRuns
from rules.core.model.book import Book, Entry

NOTES = "notes"  # the use of a column that is kept for the GM under its heading


class Row(NamedTuple):
    cells: Mapping[str, str]  # by use, leaving out the empty
    notes: Sequence[str]
    name: str = ""


class Reading(NamedTuple):
    fields: dict[str, Any]
    doubts: Sequence[str] = ()  # what had to be guessed, to tell the GM


@dataclass(frozen=True, kw_only=True)
class FoeSheet:
    kind: type[Entry]
    # Each use of a column with its headings, the best first. Of two for one use, the other is idle.
    headings: Callable[[Book], Mapping[str, Sequence[str]]]
    telling: Sequence[str]  # a sheet of foes has a column for one of these uses
    # A row's fields, given any foe of that name that comes with the game.
    block: Callable[[Book, Row, AcRuns, Any], Reading]
    # Which way its AC seems to run, if it has any that could run another.
    ac_runs: Callable[[Sequence[Row]], AcRuns] = lambda rows: ""
