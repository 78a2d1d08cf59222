"""The party's chest: common gear and money, and treasure waiting to be shared."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from rules.black_death.model.gear import Item
from rules.core.engine import Table
from rules.core.inventory import belongings
from rules.core.inventory.purse import Coinage
from rules.core.model import Money, Text
from rules.core.model.bounds import Bound
from rules.core.refusal import Refusal


class Chest(belongings.Chest, kw_only=True):
    kind = "chest"
    pack: list[Item] = []
    spoils: Money = 0  # found, but not yet split
    left_lying: list[Item] = []  # the gear of the last fight's fallen
    lying_after: int = 0  # which fight that was
    found: list[Text] = []  # the unique items that have appeared in this campaign
    splits: Annotated[int, Bound(0)] = 0  # so that an old card's Split stays spent

    def pay(self, table: Table, coins: Coinage, amount: int) -> None:
        if self.spoils and -amount > self.purse:
            holds = f"The chest holds {coins.show(self.purse)}. Take that or less."
            raise Refusal(f"{holds} Treasure must be split, not taken.")
        super().pay(table, coins, amount)

    def put(self, items: Iterable[Item]) -> None:
        super().put(replace(item, reload=0) for item in items)
