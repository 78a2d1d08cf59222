"""What is Black Death's own about /item give, take and drop, and the party chest."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.black_death.combat.can_act import able_to_trade
from rules.black_death.equipment import hirelings, item_lists, item_names
from rules.black_death.equipment.equipping import acquire, tell_load
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY, Item
from rules.black_death.model.inventory import gear_of, is_jewel
from rules.core.engine import Table
from rules.core.inventory.belongings import Belongings, ShareMoney, TakeLot
from rules.core.model import Action, Choice
from rules.core.model.actions import Drop, Give, Take
from rules.core.refusal import Refusal
from rules.core.text import fold


class TakeOne(TakeLot, frozen=True):
    """Take one thing, or one lot of ammunition, from a menu of the chest."""


class SplitChest(ShareMoney, frozen=True):
    """Share out the chest's own money, which earns no AP."""


class SplitSpoils(Action, frozen=True):
    """Share out the treasure that waits in the chest, with its AP."""

    routine = True
    splits: int = 0  # the chest's, as the card was drawn


def offer_split(table: Table, label: str = "Split") -> None:
    table.button(label, SplitSpoils(table.ensure(Chest).splits), main=True)


def unsplit_jewels(table: Table) -> list[Item]:
    return [i for i in table.ensure(Chest).pack if i.unclaimed and is_jewel(table, i)]


class Packs(Belongings[Creature, Item]):
    take_action, share_action = TakeOne, SplitChest

    def name(self, table: Table, item: Item) -> str:
        return item_names.full_name(table, item)

    def choice(self, table: Table, item: Item) -> Choice:
        name = self.name(table, item)
        return Choice(name, name, gear_of(table, item).text[:100])

    def lines(self, table: Table, items: list[Item]) -> Iterator[str]:
        if spoils := table.ensure(Chest).spoils:
            yield f"Treasure still to split: {MONEY.show(spoils)}"
        yield from item_lists.listing(table, "Gear", items)

    def sum_named(self, items: list[Item], typed: str, count: int) -> int | None:
        if any(fold(item.label) == fold(typed) for item in items):  # a thing may be called Groschen
            return None
        if typed.lstrip().startswith(("-", "−")):
            raise Refusal("I can't read a sum below nothing. Name one such as 3 Gr.")
        amount = MONEY.sum_in(typed, count)
        return None if amount is None else item_names.some_money(amount)

    def remove(self, table: Table, holder: Creature | None, typed: str, count: int) -> list[Item]:
        if holder:
            return item_names.remove(table, holder.pack, typed, count, holder.name)
        held = table.ensure(Chest).pack
        first = item_names.stacks_named(table, held, typed, "the party")[0]
        lot = gear_of(table, first).lot if first.unclaimed else 1  # a find's AP can't be divided
        items = item_names.remove(table, held, typed, ceil(count / lot) * lot, "the party")
        if is_jewel(table, first) and any(item.unclaimed for item in items):
            raise Refusal("That is treasure still to split. /item take alone shows the button.")
        return items

    def acquire(self, table: Table, who: Creature, items: list[Item]) -> None:
        acquire(table, who, items)

    def lot_size(self, table: Table, typed: str) -> int:
        stacks = item_names.stacks_named(table, table.ensure(Chest).pack, typed, "the party")
        return min(gear_of(table, stacks[0]).lot, sum(stack.count for stack in stacks))

    def offer_contents(self, table: Table, only: Sequence[Item] | None = None) -> None:
        if table.ensure(Chest).spoils or unsplit_jewels(table):
            offer_split(table, "Split the treasure")
        super().offer_contents(table, only)

    def give(self, table: Table, action: Give) -> None:
        giver = self.acting(table, action.actor)
        if follower := hirelings.follower_named(table, giver, action.item):
            hirelings.hand_over(table, follower, self.recipient(table, giver, action.to))
            return
        taker, had = self.recipient(table, giver, action.to), giver.purse
        super().give(table, action)
        ours = had - giver.purse
        if giver.is_foe:
            ours = min(ours, giver.given)
            giver.given -= ours
        if taker and taker.is_foe:
            taker.given += ours

    def drop(self, table: Table, action: Drop) -> None:
        who = self.acting(table, action.actor)
        if follower := hirelings.follower_named(table, who, action.item):
            table.headline(f"{who.name} dismisses {follower.name}")
            hirelings.dismiss(table, follower)
            return
        had = sum(item.count for item in who.pack)
        super().drop(table, action)
        if sum(item.count for item in who.pack) != had:
            tell_load(table, who)

    def take(self, table: Table, action: Take) -> None:
        if action.item.strip():
            able_to_trade(table, action.actor)
        super().take(table, action)


PACKS = Packs(Creature, Chest, MONEY)
