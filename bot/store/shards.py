"""Which servers belong to this process."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    count: int
    ids: frozenset[int]

    def own(self, guild: int) -> bool:
        return (guild >> 22) % self.count in self.ids  # Discord's formula
