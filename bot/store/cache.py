"""A bounded cache that a slow read can't fill with something stale."""

from collections.abc import Awaitable, Callable, Mapping, Sized
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")

_OVERHEAD_BYTES = 200  # roughly what Python adds to each thing cached


def weigh(held: Mapping[str, Sized]) -> int:
    return sum(map(len, held.values())) + _OVERHEAD_BYTES * (len(held) + 2)


class Cache(Generic[V]):
    """Values by id. Past the budget, the least recently used go first."""

    def __init__(
        self,
        load: Callable[[int], Awaitable[V]],
        budget: int,
        weigh: Callable[[V], int] | None = None,
    ) -> None:
        self._load = load
        self._held: LRUCache[int, V] = LRUCache(budget, weigh)
        self._loading: dict[int, object] = {}

    async def get(self, key: int) -> V:
        if key in self._held:
            return self._held[key]
        # A write during the load takes the ticket away, and what was read is then not kept.
        ticket = self._loading.setdefault(key, object())
        try:
            value = await self._load(key)
            if self._loading.get(key) is ticket:
                self.put(key, value)
            return value
        finally:
            if self._loading.get(key) is ticket:
                del self._loading[key]

    def put(self, key: int, value: V) -> None:
        if key in self._held and self._held[key] is value:  # weighing it again would be slow
            return
        self.drop(key)
        with suppress(ValueError):  # larger than the whole budget
            self._held[key] = value

    def drop(self, key: int) -> None:
        self._loading.pop(key, None)
        self._held.pop(key, None)
