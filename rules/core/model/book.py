"""A game's tables, checked and indexed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from rules.core.model.documents import Homebrew
from rules.core.model.fitting import Misfit, read_as
from rules.core.refusal import Refusal
from rules.core.text import Names, listed

# Table name, then entry id, then that entry's fields: the shape of the TOML files.
Tables = Mapping[str, Mapping[str, Any]]


class Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Anything in a book that has a name."""

    file: ClassVar[str]  # its table, data/<game>/<file>.toml
    noun: ClassVar[str]  # what one is called on a card
    secret: ClassVar[bool] = False  # in a campaign, its numbers are the GM's
    listed: ClassVar[bool] = True  # /rules shows it
    brewable: ClassVar[bool] = False  # homebrew may add or replace entries

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    page: int = 0
    text: str = ""
    invented: bool = False  # ours, where the book is silent
    source: str = ""  # where borrowed numbers come from
    unique: bool = False  # there is only one, so in a fight it gets no number
    withdrawn: bool = False  # removed homebrew, kept for whoever still has it

    def facts(self, book: Book) -> Iterable[str]:
        """The lines of numbers that /rules shows."""
        return ()

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        """Each entry that this one relies on, as (field, kind, id)."""
        return ()

    def faults(self, book: Book) -> Iterable[tuple[str, str]]:
        """Whatever else is wrong with it, as (field, a sentence)."""
        return ()


E = TypeVar("E", bound=Entry)


class BookError(Refusal):
    """A fault in a table, naming the entry and field."""


class Index(Generic[E]):
    """One of the book's tables: by id with [], by typed name with `find`, in order by iterating."""

    def __init__(self, kind: type[E], entries: Iterable[E]) -> None:
        self.by_id = {entry.id: entry for entry in entries}
        self._current = [entry for entry in self.by_id.values() if not entry.withdrawn]
        self.named = [(entry.name, entry) for entry in self._current]
        self.named += [(alias, entry) for entry in self._current for alias in entry.aliases]
        self.names = Names(self.named, kind.noun)

    def __getitem__(self, id: str) -> E:
        return self.by_id[id]

    def __contains__(self, id: str) -> bool:
        return id in self.by_id

    def __iter__(self) -> Iterator[E]:
        return iter(self._current)

    def __len__(self) -> int:
        return len(self._current)

    def find(self, text: str) -> E:
        """Find an entry by typed name, or by the id that a button carries."""
        exact = self.names.exactly(text)
        if len(exact) == 1:
            return exact[0]
        return self.by_id.get(text) or self.names.find(text)


class Book:
    """Every table of one game, by kind: `book[Weapon]["rapier"]`."""

    def __init__(self, kinds: Sequence[type[Entry]], tables: Tables, base: Book | None = None):
        self.kinds = kinds
        known = {kind.file for kind in kinds}
        if unknown := sorted(set(tables) - known):
            raise BookError(f"There is no table called {unknown[0]}.")
        self._indexes: dict[type[Entry], Index[Any]] = {}
        self._names: dict[object, Names[Any]] = {}
        self.brewed: dict[type[Entry], list[Entry]] = {}  # what is laid over the base, in order
        for kind in kinds:
            added = [_read(kind, *row) for row in tables.get(kind.file, {}).items()]
            self.brewed[kind] = added if base else []
            kept = base[kind].by_id.values() if base else ()
            self._indexes[kind] = base[kind] if base and not added else Index(kind, [*kept, *added])
        self._verify(kind for kind in kinds if kind.file in tables)
        self.amended = lru_cache(64)(self._amended)

    def __getitem__(self, kind: type[E]) -> Index[E]:
        return self._indexes[kind]

    def names(self, *kinds: type[E], what: str) -> Names[E]:
        """Several tables searched as one."""
        if (kinds, what) not in self._names:
            named = (pair for kind in kinds for pair in self[kind].named)
            self._names[kinds, what] = Names(named, what)
        return self._names[kinds, what]

    def _amended(self, homebrew: bytes) -> Book:
        return Book(self.kinds, msgspec.json.decode(homebrew, type=Homebrew).tables, self)

    def _verify(self, kinds: Iterable[type[Entry]]) -> None:
        for kind in kinds:
            for entry in self[kind].by_id.values():
                for field, target, id in entry.references():
                    if id not in self[target]:
                        where = f"{kind.file}.{entry.id}, field {field}"
                        meant = [one.id for _, one in self[target].names.matches(id)[:3]]
                        hint = f" Did you mean {listed(meant, 'or')}?" if meant else ""
                        fault = f"there is no {target.noun} with the id {id}.{hint}"
                        raise BookError(f"In {where}: {fault}")
                for field, fault in entry.faults(self):
                    raise BookError(f"In {kind.file}.{entry.id}, field {field}: {fault}")


def _read(kind: type[E], id: str, fields: Any) -> E:
    try:
        return read_as({**fields, "id": id} if isinstance(fields, dict) else fields, kind)
    except Misfit as misfit:
        field = misfit.field and f", field {misfit.field}"
        raise BookError(f"In {kind.file}.{id}{field}: {misfit.why}") from misfit
