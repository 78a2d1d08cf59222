"""Giving, dropping and looting items, and finding them by name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import lru_cache

from msgspec.structs import replace

from rules.core.engine import Chapter, Moment, Table, acting
from rules.core.inventory import goods, pack
from rules.core.inventory.belongings import OpenChest
from rules.core.model import Book, Entry, Equip
from rules.core.model.actions import Drop, Loot
from rules.core.text import Names, counted, fold, lists
from rules.d20.belongings import D20Belongings
from rules.osr.equipment import hoards, magic_items, treasure, valuables
from rules.osr.equipment.hirelings import hirelings_of
from rules.osr.model import arms, harm
from rules.osr.model.creature import Chest, Creature, Item
from rules.osr.model.entries import COINS, GP, WARES, Armor, Gear, Ware, Weapon, ware
from rules.osr.model.spells import Potion

_QUARRELS = ("light_quarrel", "heavy_quarrel")
_SHOTS = {"arrow": ("short_arrow", "long_arrow"), "bolt": _QUARRELS, "quarrel": _QUARRELS}
_TREASURE = re.compile(r"(?i)(.+?)(?: \(?worth | ?\()(\d[^()]*?)(?: each)?\)?")


@lru_cache(64)
def ware_names(book: Book) -> Names[Ware]:
    return book.names(*WARES, what="item")


def ammunition_name(table: Table, name: str, carried: Iterable[Item]) -> str:
    """Turn plain “arrows” or “bolts” into those that fit the bow carried. Keep other names."""
    sorts = _SHOTS.get(fold(name).removesuffix("s"))
    if sorts is None:
        return name
    weapons = table.book[Weapon]
    wanted = (weapons[item.id].ammunition for item in carried if item.id in weapons)
    return table.book[Gear][next((id for id in wanted if id in sorts), sorts[0])].name


def pieces(entry: Ware, name: str, number: int | None, *, usual: int) -> int:
    """How many a typed count comes to. "2 thieves' tools" are kits, and "2 lockpicks" are not."""
    if number is None:
        return usual
    kits = isinstance(entry, Gear) and entry.kit and entry.unit not in fold(name)
    return number * entry.bundle if kits else number


def item_named(table: Table, thing: goods.Thing, carried: Iterable[Item] = ()) -> Item:
    """The book's item of that name, or else a plain one."""
    names, name = ware_names(table.book), ammunition_name(table, thing.name, carried)
    if magic := magic_items.named(table.book, name):
        return replace(magic, count=1 if thing.number is None else thing.number)
    entry = None if lists.unquoted(name) else names.recognised(name)
    if entry is None:
        return Item(label=goods.label(name), count=1 if thing.number is None else thing.number)
    usual = entry.bundle if entry.unit else 1
    return Item(id=entry.id, count=pieces(entry, name, thing.number, usual=usual))


class Packs(D20Belongings[Creature, Item]):
    def name(self, table: Table, item: Item) -> str:
        entry = ware(table.book, item.id)
        return item.label or (entry.name if entry else "")

    def described(self, table: Table, item: Item) -> str:
        entry = ware(table.book, item.id)
        if entry and entry.unit:
            return f"{entry.name} ({counted(item.count, entry.unit)})"
        return super().described(table, item)

    def find(self, table: Table, items: list[Item], typed: str, whose: str) -> Item:
        def names(item: Item) -> tuple[str, ...]:
            entry = ware(table.book, item.id)
            usual = (entry.name, *entry.aliases) if entry else ()
            return (item.label, *usual * (item.id not in plain)) if item.label else usual

        # "Longsword" means the magic one only to someone who has no plain one.
        plain = {item.id for item in items if not item.label}
        return pack.find(items, typed, names, whose)

    def part_with(self, table: Table, who: Creature, typed: str, count: int) -> Item:
        item = pack.take(who.pack, self.find(table, who.pack, typed, who.name), count)
        arms.unequip_missing(who)
        return item

    def receive(self, table: Table, who: Creature, item: Item) -> None:
        pack.add(who.pack, item)
        entry = ware(table.book, item.id)
        if not isinstance(entry, Weapon | Armor) or not who.class_id:
            return
        if arms.put_on_if_free(table, who, entry):
            table.note(f"{who.name}: {arms.equipment_text(table, who)}")
        elif reason := arms.why_forbidden(table, who, entry):
            table.note(f"{reason} /item equip asks the GM to allow it.", "bold")
        elif entry.id in (who.hand, who.armor) and item.plus:
            table.note(f"{who.name}: {arms.equipment_text(table, who)}")
        elif (ready := Equip(self.name(table, item), who.id)).fits_a_button:
            table.button(f"Equip {ready.item}", ready)

    def is_one_item(self, table: Table, text: str) -> bool:
        return ware_names(table.book).knows(text) or magic_items.knows(table.book, text)

    def found(self, table: Table, thing: goods.Thing) -> list[Item]:
        """Read loot such as "daggers" or "silver chalice worth 50 gp"."""
        if unknown := magic_items.unidentified(table, thing):
            return unknown
        if priced := _TREASURE.fullmatch(thing.name):
            number = 1 if thing.number is None else thing.number
            return [Item(label=goods.label(priced[1]), count=number, worth=COINS.parse(priced[2]))]
        item = item_named(table, thing)
        if not (item.id or item.potion or item.scroll or lists.unquoted(thing.name)):
            raise goods.unlisted(thing.name, ware_names(table.book))
        return [item]

    def is_trifle(self, table: Table, item: Item) -> bool:
        gear = table.book[Gear].by_id.get(item.id)
        return gear is not None and (gear.bundle > 1 or gear.price < GP)

    def loot(self, table: Table, action: Loot) -> None:
        coin, known = treasure.coin_held(table), deepcopy(treasure.valuables(table))
        super().loot(table, replace(action, what=hoards.rolled_in(table, action.what)))
        new = [item for item in treasure.valuables(table) if item not in known]
        if new and not table.bot_is_gm:
            table.note("Valuables earn XP once they are sold.", "small")
        treasure.tell_appraisers(table, new)
        valuables.tell_gm(table, new)
        if found := treasure.coin_held(table) - coin:
            treasure.add_to_haul(table, found)

    def open_chest(self, table: Table, action: OpenChest) -> None:
        super().open_chest(table, action)
        if table.user.is_gm:
            valuables.tell_gm(table, [item for item in table.ensure(Chest).pack if item.worth])

    def drop(self, table: Table, action: Drop) -> None:
        master = self.acting(table, action.actor)
        if hired := Names(((h.name, h) for h in hirelings_of(table, master)), "").exactly(
            action.item
        ):
            table.headline(f"{master.name} dismisses {hired[0].name}")
            harm.leave_play(table, hired[0])
        else:
            super().drop(table, action)


PACKS = Packs(Creature, Chest, COINS)


def _stock_the_chest(table: Table) -> None:
    table.ensure(Chest).pack = [Item(id="mule"), Item(id="tent")]


def suggest_hirelings(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    master = acting(table, Creature, filled.get("as", ""))
    return ((f"{hired.name}, a hireling", hired.name) for hired in hirelings_of(table, master))


def suggest_loot(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    kinds: tuple[type[Entry], ...] = (hoards.Hoard, *WARES, Potion)
    return (entry.name for kind in kinds for entry in table.book[kind])


CHAPTER = Chapter(
    entries=[Weapon, Armor, Gear, Potion, hoards.Hoard],
    hooks={Moment.OPENING: _stock_the_chest},
    suggestions={
        "carried": suggest_hirelings,
        "loot": suggest_loot,
    },
)
