"""Listing and skimming stored documents, which every action would otherwise do afresh."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from rules.core.model.documents import in_library

Changes = Mapping[str, bytes | None]  # None deletes
Shape = type[msgspec.Struct] | None

MOST_FOLLOWED = 50  # changes; after more, listing again is left to whoever next asks


@lru_cache(8192)
def age(key: str) -> str:
    """Sorts as the numbers in its id do. Strings compare several times as fast as tuples."""
    return "".join(chr(len(part)) + part for part in key.partition(":")[2].split("."))


def _skimmed(body: bytes, shape: Shape) -> Any:
    return shape and msgspec.json.decode(body, type=shape)


class Listing(NamedTuple):
    """Some documents' keys, oldest first, and each document as only the fields of one shape."""

    shape: Shape
    keys: list[str]
    records: list[Any]

    def after(self, changes: Changes) -> Listing:
        if not changes:
            return self
        keys, records = self.keys.copy(), self.records.copy()
        for key, body in changes.items():
            at = bisect_left(keys, age(key), key=age)
            place = slice(at, at + (keys[at : at + 1] == [key]))
            keys[place] = [] if body is None else [key]
            records[place] = [] if body is None else [_skimmed(body, self.shape)]
        return Listing(self.shape, keys, records)


class Stored(dict[str, bytes]):
    """Documents at one instant, with the listings that have been asked for. Never edit either.

    A listing lasts only as long as its documents are held, and so can't go stale or outlive them.
    """

    __slots__ = ("_listings",)

    def __init__(self, documents: Mapping[str, bytes]) -> None:
        super().__init__(documents)
        # The snapshot's, then the library's.
        self._listings: tuple[dict[tuple[str, Shape], Listing], ...] = {}, {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Stored, (dict(self),)

    @staticmethod
    def of(documents: Mapping[str, bytes]) -> Stored:
        return documents if isinstance(documents, Stored) else Stored(documents)

    def listing(self, start: str, shape: Shape = None) -> Listing:
        """The documents whose keys begin so."""
        known = self._listings[in_library(start)]
        if (start, shape) not in known:
            keys = sorted([key for key in self if key.startswith(start)], key=age)
            known[start, shape] = Listing(shape, keys, [_skimmed(self[k], shape) for k in keys])
        return known[start, shape]

    def with_library(self, library: Stored) -> Stored:
        """Both together. What is listed there is kept by whichever of the two it came from."""
        whole = Stored(library)
        whole.update(self)
        whole._listings = self._listings[0], library._listings[1]
        return whole

    def after(self, changes: Changes) -> Stored:
        """The next instant, for which only the changed documents are skimmed again."""
        if not changes:
            return self
        later = Stored(self)
        for key, body in changes.items():
            if body is None:
                later.pop(key, None)
            else:
                later[key] = body
        if len(changes) <= MOST_FOLLOWED:
            for known, kept in zip(self._listings, later._listings, strict=True):
                for (start, shape), listing in known.copy().items():  # a thread may be adding one
                    own = {key: body for key, body in changes.items() if key.startswith(start)}
                    kept[start, shape] = listing.after(own)
        return later
