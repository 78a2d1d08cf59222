"""Giving, taking and dropping, and the party's chest. What leaves one place arrives in another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec.structs import replace

from rules.core import limits
from rules.core.engine import Chapter, Table, acting, named, several
from rules.core.engine.resolve import standing_of
from rules.core.inventory import goods, hiring, pack
from rules.core.inventory.purse import Bearer, Coinage, with_absent_fighters
from rules.core.limits import MENU
from rules.core.model import Action, Choice, Document, Money
from rules.core.model.actions import Drop, Give, Take
from rules.core.model.bounds import Bound
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, lists, stacked

B = TypeVar("B", bound=Bearer)
T = TypeVar("T", bound=pack.Item)

CHEST = "Party chest"
MENUS = 3
ITEMS_A_LINE = 15


class Chest(Document, kw_only=True):
    """What the party owns in common. A game's subclass gives it a `kind` and types its pack."""

    pack: list[Any] = []
    purse: Money = 0
    sharings: Annotated[int, Bound(0)] = 0  # so that an old card's button stays spent

    def put(self, items: Iterable[Any]) -> None:
        for item in items:
            pack.add(self.pack, item)

    def pay(self, table: Table, coins: Coinage, amount: int) -> None:
        """Put money in or, if the amount is negative, take it out."""
        if -amount > self.purse:
            raise Refusal(f"The chest holds {coins.show(self.purse)}. Take that or less.")
        before, self.purse = self.purse, coins.checked(self.purse + amount)
        table.note(f"{CHEST}: {coins.show(before)} → {coins.show(self.purse)}")


class OpenChest(Action, frozen=True):
    view = True
    private = True


class TakeLot(Action, frozen=True):
    """Take something from the chest's menu, where no count can be typed."""

    repeatable = True

    item: str = ""


class ShareMoney(Action, frozen=True):
    routine = True
    sharings: int = 0  # the chest's, as the card was drawn


def is_chest(typed: str) -> bool:
    return fold(typed).removeprefix("the") in (fold(CHEST), "party", "chest")


def inherit(chest: Chest, leaver: Bearer) -> None:
    """Move all that someone owns to the chest. What it has no room for stays on their sheet."""
    chest.purse, leaver.purse = chest.purse + leaver.purse, 0
    while leaver.pack and len(chest.pack) < limits.ITEMS:
        chest.put([leaver.pack.pop(0)])


class Belongings(ABC, Generic[B, T]):
    """The /item commands that move things. A game's subclass says how its items do so."""

    # Posted buttons hold an Action's name, so a game may keep its own for these.
    take_action: type[TakeLot] = TakeLot
    share_action: type[ShareMoney] = ShareMoney

    def __init__(self, bearer: type[B], chest: type[Chest], coins: Coinage) -> None:
        self.bearer, self.chest, self.coins = bearer, chest, coins

    @abstractmethod
    def name(self, table: Table, item: T) -> str:
        """An item's name, as `remove` would recognise it."""

    @abstractmethod
    def remove(self, table: Table, holder: B | None, typed: str, count: int) -> list[T]:
        """Take things of one name out of someone's pack or, with no holder, out of the chest."""

    @abstractmethod
    def acquire(self, table: Table, who: B, items: list[T]) -> None:
        """Put things in someone's pack, with whatever follows from having them."""

    @abstractmethod
    def lot_size(self, table: Table, typed: str) -> int:
        """How many of a thing in the chest its menu takes at once."""

    def described(self, table: Table, item: T) -> str:
        return stacked(self.name(table, item), item.count)

    def _described_together(self, table: Table, items: list[T]) -> str:
        return self.described(table, replace(items[0], count=sum(item.count for item in items)))

    def choice(self, table: Table, item: T) -> Choice:
        return Choice(self.name(table, item), self.described(table, item))

    def choices(self, table: Table, items: Iterable[T]) -> list[Choice]:
        """One choice for each name among the items."""
        found: dict[str, Choice] = {}
        for item in items:
            found.setdefault(self.name(table, item), self.choice(table, item))
        return list(found.values())

    def lines(self, table: Table, items: list[T]) -> Iterator[str]:
        for start in range(0, len(items), ITEMS_A_LINE):
            yield ", ".join(self.described(table, i) for i in items[start : start + ITEMS_A_LINE])

    def sum_named(self, items: list[T], typed: str, count: int) -> int | None:
        """The money that was typed in place of one of these items, if it was money."""
        return self.coins.sum_in(typed, count)

    def knows(self, table: Table, items: list[T]) -> lists.IsWhole:
        """Tells whether a text is the whole name of one of these items."""
        return lambda text: Names(((self.name(table, i), i) for i in items), "item").knows(text)

    def acting(self, table: Table, name: str = "") -> B:
        return acting(table, self.bearer, name)

    def holder(self, table: Table, name: str = "") -> B:
        """Whoever may hand things over, as a person can even where foes carry nothing."""
        who = acting(table, self.bearer, name)
        return who if who.is_person else self.acting(table, name)

    def recipient(self, table: Table, giver: B, typed: str) -> B | None:
        """Whom a gift is for, or None for the chest."""
        taker = None if is_chest(typed) else named(table, self.bearer, typed)
        if taker is giver:
            raise Refusal(f"{giver.name} has that already. Name someone else, or the party chest.")
        if taker and taker.standing != "active":
            raise Refusal(f"{taker.name} is {standing_of(taker)}. Try the party chest.")
        return taker

    def give(self, table: Table, action: Give) -> None:
        giver, chest = self.holder(table, action.actor), table.ensure(self.chest)
        taker = self.recipient(table, giver, action.to)
        if (amount := self.sum_named(giver.pack, action.item, action.count)) is not None:
            what = self.coins.show(amount)
            if giver.is_person:  # who has whatever the GM says, and shows nobody their purse
                giver.purse = max(giver.purse - amount, 0)
            else:
                self.coins.pay(table, giver, -amount)
            if taker is None:
                chest.pay(table, self.coins, amount)
            elif taker.is_foe:  # whose purse is the GM's secret
                taker.purse = self.coins.checked(taker.purse + amount)
            else:
                self.coins.pay(table, taker, amount)
        else:
            action = goods.with_count(action, self.knows(table, giver.pack))
            items = self.remove(table, giver, action.item, action.count)
            what = self._described_together(table, items)
            if taker:
                self.acquire(table, taker, items)
            else:
                chest.put(items)
        table.lead(
            f"{giver.name} gives {what} to {taker.name if taker else 'the party chest'}",
            story=giver.is_foe or bool(taker and taker.is_foe),
        )
        if not taker:
            table.button(CHEST, OpenChest())

    def drop(self, table: Table, action: Drop) -> None:
        who = self.acting(table, action.actor)
        if hiring.is_dismissal(table, who, action.item):
            return
        if (amount := self.sum_named(who.pack, action.item, action.count)) is not None:
            table.headline(f"{who.name} parts with {self.coins.show(amount)}")
            self.coins.pay(table, who, -amount)
        else:
            action = goods.with_count(action, self.knows(table, who.pack))
            items = self.remove(table, who, action.item, action.count)
            table.headline(f"{who.name} leaves behind: {self._described_together(table, items)}")

    def take(self, table: Table, action: Take) -> None:
        if not action.item.strip():
            table.submit(OpenChest())
            return
        who, chest = self.acting(table, action.actor), table.ensure(self.chest)
        if (amount := self.sum_named(chest.pack, action.item, action.count)) is not None:
            table.headline(f"{who.name} takes {self.coins.show(amount)} from the chest")
            chest.pay(table, self.coins, -amount)
            self.coins.pay(table, who, amount)
        else:
            action = goods.with_count(action, self.knows(table, chest.pack))
            items = self.remove(table, None, action.item, action.count)
            table.headline(
                f"{who.name} takes {self._described_together(table, items)} from the chest"
            )
            self.acquire(table, who, items)

    def take_lot(self, table: Table, action: TakeLot) -> None:
        self.take(table, Take(action.item, self.lot_size(table, action.item)))

    def is_taken(self, table: Table, action: TakeLot) -> bool:
        """Whether a menu's choice has left the chest or, with none made, everything has."""
        held = table.ensure(self.chest).pack
        return not any(action.item in ("", self.name(table, item)) for item in held)

    def share_money(self, table: Table, action: ShareMoney) -> None:
        if not table.user.is_gm:
            self.acting(table)
        chest = table.ensure(self.chest)
        if not chest.purse:
            raise Refusal("The chest has no money left in it.")
        table.headline(f"{self.coins.show(chest.purse)} shared out", "good")
        party = several(table, self.bearer, "party")
        self.coins.share(table, with_absent_fighters(table, self.bearer, party), chest.purse)
        chest.purse, chest.sharings = 0, chest.sharings + 1

    def is_shared(self, table: Table, action: ShareMoney) -> bool:
        chest = table.ensure(self.chest)
        return not chest.purse or chest.sharings != action.sharings

    def offer_contents(self, table: Table, only: Sequence[Any] | None = None) -> None:
        """A menu of the chest's things, or of `only` some of them."""
        chest = table.ensure(self.chest)
        # The newest first, since fresh loot is what is usually wanted.
        choices = self.choices(table, reversed(chest.pack if only is None else only))[
            : MENU * MENUS
        ]
        for start in range(0, len(choices), MENU):
            label = f"Take something older ({start // MENU})" if start else "Take"
            table.menu(label, self.take_action(), "item", choices[start : start + MENU])
        if chest.purse:
            table.button("Share out the money", self.share_action(chest.sharings))

    def open_chest(self, table: Table, action: OpenChest) -> None:
        chest = table.ensure(self.chest)
        table.headline(CHEST)
        table.note(f"Money: {self.coins.show(chest.purse)}")
        for line in self.lines(table, chest.pack):
            table.note(line)
        table.note("/item give puts things in, and /item take takes a sum or several.", "small")
        self.offer_contents(table)

    def _suggest(self, table: Table, items: list[T], money: int = 0) -> Iterator[tuple[str, str]]:
        if money:
            yield self.coins.show(money), self.coins.show(money)
        yield from ((choice.label, choice.value) for choice in self.choices(table, items))

    def chapter(self) -> Chapter:
        def carried(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
            return self._suggest(table, self.holder(table, filled.get("as", "")).pack)

        def stored(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
            chest = table.ensure(self.chest)
            return self._suggest(table, chest.pack, chest.purse)

        return Chapter(
            documents=[self.chest],
            handlers={
                Give: self.give,
                Drop: self.drop,
                Take: self.take,
                OpenChest: self.open_chest,
                self.take_action: self.take_lot,
                self.share_action: self.share_money,
            },
            suggestions={"carried": carried, "chest": stored, "recipient": lambda *_: [CHEST]},
        )
