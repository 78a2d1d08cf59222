"""A bounded cache that a slow read can't fill with something stale."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

V = TypeVar("V")


class Cache(Generic[V]):
    """Values by id. Past the budget, the least recently used go first."""

    def __init__(
        self,
        load: Callable[[int], Awaitable[V]],
        budget: int,
        weigh: Callable[[V], int] = lambda _: 1,
    ) -> None:
        self._load = load
        self._budget = budget
        self._weigh = weigh
        self._weight = 0
        self._held: OrderedDict[int, tuple[V, int]] = OrderedDict()
        self._loading: dict[int, object] = {}

    async def get(self, key: int) -> V:
        if held := self._held.get(key):
            self._held.move_to_end(key)
            return held[0]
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
        self.drop(key)
        if (weight := self._weigh(value)) > self._budget:
            return
        self._held[key] = (value, weight)
        self._weight += weight
        while self._weight > self._budget:
            self._weight -= self._held.popitem(last=False)[1][1]

    def drop(self, key: int) -> None:
        self._loading.pop(key, None)
        if held := self._held.pop(key, None):
            self._weight -= held[1]
