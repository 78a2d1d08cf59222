"""Finding, adding and dropping an action's documents, and telling which have changed."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from rules.core.engine.game import Game
from rules.core.engine.stored import Listing, Stored, age
from rules.core.model import CHARACTER, Document, Persona
from rules.core.model.documents import in_library
from rules.core.refusal import Refusal

D = TypeVar("D", bound=Document)
S = TypeVar("S", bound=msgspec.Struct)
CHARACTER_KEY = f"{Persona.kind}:{CHARACTER}"
STALE = "That is no longer in play. Use the command again for a fresh card."
encode = msgspec.json.Encoder().encode


class _Named(msgspec.Struct):
    name: str


_read_name = msgspec.json.Decoder(_Named).decode


def name_in(persona: bytes) -> str:
    """A stored persona's name, without decoding the rest."""
    return _read_name(persona).name


class LibraryNeeded(Exception):
    """The action has reached for the campaign's library, and is to start again with it."""


class Documents:
    """The half of the Table that holds documents. Each is decoded when it is first asked for."""

    def __init__(
        self, game: Game, stored: Mapping[str, bytes], seq: int, has_library: bool
    ) -> None:
        self.game = game
        self.seq = seq  # this action's number in the log
        self.has_library = has_library  # `stored` holds that too
        self._stored = Stored.of(stored)
        self._open: dict[str, Any] = {}  # None once dropped
        self._listed: dict[str, list[str]] = {}  # keys, by how they begin
        # Each skim as it last stood, with the bodies that it had been given by then.
        self._skims: dict[tuple[str, type], tuple[Listing, dict[str, bytes | None]]] = {}
        self._ids = 0
        self.characters_read: dict[str, None] = {}  # their keys, here or on any copy

    def find(self, kind: type[D], id: str = "") -> D | None:
        key = f"{kind.kind}:{id}"
        if key not in self._open:
            if key not in self._stored:
                self._reach_for(kind)
                return None
            if key.startswith(CHARACTER_KEY):
                self.characters_read[key] = None
            stored_as = self.game.documents[kind.kind]
            self._open[key] = msgspec.json.decode(self._stored[key], type=stored_as)
        found: D | None = self._open[key]
        return found

    def get(self, kind: type[D], id: str) -> D:
        """Find a document by an id that may have gone stale, refusing if it has."""
        found = self.find(kind, id)
        if found is None:
            raise Refusal(STALE)
        return found

    def ensure(self, kind: type[D], id: str = "") -> D:
        """Find a document, or begin a blank one, which is stored only once it differs."""
        return self.find(kind, id) or self.put(kind(id=id))

    def all(self, kind: type[D], prefix: str = "") -> list[D]:
        """Every document of a kind, oldest first."""
        opened, at = self._open.get, len(kind.kind) + 1
        keys = self._keys_of(kind, prefix)
        return [found for key in keys if (found := opened(key) or self.find(kind, key[at:]))]

    def each(self, kind: type[D], ids: Iterable[str]) -> list[D]:
        """Those of these documents that exist."""
        start, opened = f"{kind.kind}:", self._open.get
        return [found for id in ids if (found := opened(start + id) or self.find(kind, id))]

    def names(self, prefix: str) -> dict[str, str]:
        """The ids of personas by name, oldest first, without decoding the rest of their sheets."""
        found = {}
        for key in self._keys_of(Persona, prefix):
            if persona := self._open[key] if key in self._open else _read_name(self._stored[key]):
                found[persona.name] = key.partition(":")[2]
        return found

    def skim(self, kind: type[Document], shape: type[S], prefix: str = "") -> list[S]:
        """Every document of a kind, oldest first, as only those fields that `shape` has.

        The records are shared with other actions, so never edit one.
        """
        self._reach_for(kind)
        start, stored = f"{kind.kind}:{prefix}", self._stored
        listing, given = self._skims.get((start, shape)) or (stored.listing(start, shape), {})
        opened = {k: one and encode(one) for k, one in self._open.items() if k.startswith(start)}
        news = {k: body for k, body in opened.items() if body != given.get(k, stored.get(k))}
        listing = listing.after(news)
        self._skims[start, shape] = listing, opened
        return listing.records.copy()

    def _reach_for(self, kind: type[Document]) -> None:
        if not self.has_library and in_library(kind.kind):
            raise LibraryNeeded

    def _keys_of(self, kind: type[Document], prefix: str) -> list[str]:
        start = f"{kind.kind}:{prefix}"
        if start not in self._listed:
            self._reach_for(kind)
            keys = self._listed[start] = self._stored.listing(start).keys.copy()
            for key in self._open:
                if key not in self._stored and key.startswith(start):
                    insort(keys, key, key=age)
        return self._listed[start]

    def put(self, document: D) -> D:
        key = f"{document.kind}:{document.id}"
        if key not in self._open:
            self._reach_for(type(document))
            self._listed.clear()
        self._open[key] = document
        return document

    def drop(self, document: Document) -> None:
        self._open[f"{document.kind}:{document.id}"] = None

    def new_id(self, kind: type[Document], prefix: str = "") -> str:
        """An id made from the log's number, so that an old button never finds a newcomer."""
        while True:
            id = f"{prefix}{self.seq}.{self._ids}" if self._ids else f"{prefix}{self.seq}"
            self._ids += 1
            # An imported campaign brings ids from another log.
            if f"{kind.kind}:{id}" not in self._stored:
                return id

    def changes(self) -> dict[str, bytes | None]:
        changed = {}
        for key, document in self._open.items():
            after = None if document is None else encode(document)
            if after != self._stored.get(key) and (key in self._stored or not _blank(document)):
                changed[key] = after
        return changed

    def has_read(self, kind: type[Document], id: str) -> bool:
        return f"{kind.kind}:{id}" in self._open


def _blank(document: Document | None) -> bool:
    return document is None or msgspec.to_builtins(document).keys() <= {"id"}
