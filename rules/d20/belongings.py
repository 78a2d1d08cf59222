"""Belongings in the d20 games: one stack to a name, foes that carry nothing, and /gm loot."""

from abc import abstractmethod
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec.structs import replace as replace_fields

from rules.core.engine import Chapter, Table, several
from rules.core.inventory import goods, pack
from rules.core.inventory.belongings import B, Belongings, OpenChest, T, is_chest
from rules.core.model import Action
from rules.core.model.actions import Loot
from rules.core.refusal import Refusal
from rules.core.text import fold, lists


class D20Belongings(Belongings[B, T]):
    """A game's subclass finds its items by name, and says what gaining or losing one does."""

    @abstractmethod
    def find(self, table: Table, items: list[T], typed: str, whose: str) -> T: ...

    @abstractmethod
    def part_with(self, table: Table, who: B, typed: str, count: int) -> T: ...

    @abstractmethod
    def receive(self, table: Table, who: B, item: T) -> None: ...

    @abstractmethod
    def found(self, table: Table, thing: goods.Thing) -> list[T]:
        """What one entry in the GM's list of loot describes."""

    @abstractmethod
    def is_trifle(self, table: Table, item: T) -> bool:
        """Whether a menu takes the whole stack, as of arrows, rather than one."""

    @abstractmethod
    def is_one_item(self, table: Table, text: str) -> bool:
        """Whether a text is all one item's name, though it holds "and", a comma or a number."""

    def read(self, table: Table, text: str, times: int = 1) -> goods.Goods:
        return goods.read_goods(table, text, self.coins, partial(self.is_one_item, table), times)

    def acting(self, table: Table, name: str = "") -> B:
        who = super().acting(table, name)
        if who.is_foe:
            raise Refusal(f"{who.name} has no sheet or pack. Name a character.")
        return who

    def recipient(self, table: Table, giver: B, typed: str) -> B | None:
        taker = super().recipient(table, giver, typed)
        if taker and taker.is_foe and not taker.is_person:
            raise Refusal("Give it to someone else in the party, or to the party chest.")
        return taker

    def remove(self, table: Table, holder: B | None, typed: str, count: int) -> list[T]:
        if holder:
            return [self.part_with(table, holder, typed, count)]
        held = table.ensure(self.chest).pack
        return [pack.take(held, self.find(table, held, typed, "the party"), count)]

    def acquire(self, table: Table, who: B, items: list[T]) -> None:
        for item in items:
            if who.is_person:  # whose stat block says what they fight with
                pack.add(who.pack, item)
            else:
                self.receive(table, who, item)

    def lot_size(self, table: Table, typed: str) -> int:
        stack = self.find(table, table.ensure(self.chest).pack, typed, "the party")
        return stack.count if self.is_trifle(table, stack) else 1

    def loot(self, table: Table, action: Loot) -> None:
        """Money is shared among those named. Things go to the chest, unless one is named."""
        if not lists.entries(action.what):
            table.run(OpenChest())
            return
        meant = action.whom and (fold(action.whom).endswith("party") or not is_chest(action.whom))
        named_ones = several(table, self.bearer, action.whom) if meant else []
        finders = [self.acting(table, finder.id) for finder in named_ones]
        alone = finders[0] if len(finders) == 1 else None
        money, things = self.read(table, action.what, action.count)
        before = deepcopy(table.ensure(self.chest).pack)
        haul = [] if money is None else [self.coins.show(money)]
        if money and finders:
            self.coins.share(table, finders, money)
        elif money:
            table.ensure(self.chest).pay(table, self.coins, money)
        for item in (item for thing in things for item in self.found(table, thing)):
            haul.append(self.described(table, item))
            if alone:
                self.receive(table, alone, item)
            else:
                pack.add(table.ensure(self.chest).pack, item)
        found = ", ".join(haul) or "Nothing, by the dice."
        table.lead(f"{alone.name if alone else 'The party'} finds loot", "good", found)
        if haul:
            with table.in_detail():  # in words that can stand alone in a recap
                table.note(f"Treasure: {found}", "bold", story=True)
        if not alone:
            held = table.ensure(self.chest).pack
            # A stack's count is the whole chest's, and changes as things are taken.
            self.offer_contents(
                table, [replace_fields(i, count=1) for i in held if i not in before]
            )

    def chapter(self) -> Chapter:
        chapter = super().chapter()
        spent: dict[type[Action], Callable[[Table, Any], bool]] = {
            self.share_action: self.is_shared,
            self.take_action: self.is_taken,
        }
        return replace(chapter, handlers={**chapter.handlers, Loot: self.loot}, spent=spent)
