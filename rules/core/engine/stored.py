"""Listing and skimming stored documents, which every action would otherwise do afresh."""

from bisect import insort
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import msgspec

REMEMBERED = 8_000_000  # bytes of documents, for each shape: the largest library


class _Skimmed(dict[bytes, Any]):
    """Documents in one shape, by their bodies. It is emptied when full, so a hit costs nothing."""

    def __init__(self, shape: type[msgspec.Struct]) -> None:
        self._decode = msgspec.json.Decoder(shape).decode
        self._size = 0

    def __missing__(self, body: bytes) -> Any:
        if self._size > REMEMBERED:
            self.clear()
            self._size = 0
        self._size += len(body)
        return self.setdefault(body, self._decode(body))


skimmed = cache(_Skimmed)


def keys_by_age(stored: tuple[str, ...], added: Iterable[str], start: str) -> list[str]:
    """Those of the stored and the added keys that begin so, oldest first."""
    keys = list(_stored_keys(stored, start))
    for key in added:
        if key.startswith(start):
            insort(keys, key, key=_age)
    return keys


@lru_cache(128)
def _stored_keys(stored: tuple[str, ...], start: str) -> tuple[str, ...]:
    return tuple(sorted([key for key in stored if key.startswith(start)], key=_age))


@lru_cache(8192)
def _age(key: str) -> str:
    """Sorts as the numbers in its id do. Strings compare several times as fast as tuples."""
    return "".join(chr(len(part)) + part for part in key.partition(":")[2].split("."))
