"""Loot with no GM: finding it, putting it on whoever gains most, and the market (ML-SOLO)."""

from collections.abc import Iterator
from functools import partial

from rules.core.engine import Table, formula
from rules.core.inventory import pack
from rules.core.solo.market import Ware
from rules.core.solo.quiet import quietly
from rules.d20.solo.descent import depth, is_regular
from rules.microlite.equipment import treasure
from rules.microlite.equipment.equipping import put_on
from rules.microlite.equipment.using import items_with_room
from rules.microlite.magic import casting
from rules.microlite.model.creature import Creature, class_allows, class_of
from rules.microlite.model.entries import SILVER, Armour, Gear, Spell, Weapon, ware
from rules.microlite.model.items import (
    Chest,
    Item,
    full_name,
    gear_of,
    gems_in,
    read_item,
    slot_for,
    weapon_of,
)

TRIES = 12  # at a find that someone can use
SMITHS_DEPTH = 3  # from which the smith will better a weapon
TORCHES, SHOTS = 6, 30
POTIONS = ("healing_potion", "healing_potion_2", "healing_potion_3", "healing_potion_4")
GEMS = ("ruby", "sapphire", "emerald", "obsidian")
# In silver.
A_POTION, A_GEM, A_PLUS, A_SOCKET, A_TRINKET = 10, 60, 60, 20, 20


def _heroes(table: Table) -> list[Creature]:
    """Those with a claim on a find, players first."""
    regulars = (hero for hero in table.party(Creature) if is_regular(table, hero))
    return sorted(regulars, key=lambda hero: not hero.owner)


def _worth(table: Table, hero: Creature, item: Item | None) -> float:
    """Roughly the damage or the AC that arms are good for, counting what a socket may hold."""
    if item is None:
        return 0
    entry, gems = ware(table.book, item.id), gems_in(table.book, item)
    if isinstance(entry, Armour):
        return entry.bonus + item.plus + sum(gem.ac for gem in gems) + item.sockets / 4
    weapon = weapon_of(table.book, item)
    dice, own = formula(weapon.damage), hero.family is not None and weapon.family == hero.family
    plain = dice.dice * (dice.sides + 1) / 2 + dice.plus
    return plain + 2 * (item.plus + own) + 2.5 * len(gems) + item.sockets


def _gain(table: Table, hero: Creature, item: Item) -> float:
    slot, held = slot_for(table, item), weapon_of(table.book, hero.wearing("hand"))
    if not (slot and class_allows(table, hero, item)):
        return 0
    if slot == "shield" and held.needs_both_hands:
        return 0
    if isinstance(new := ware(table.book, item.id), Weapon):
        crowded = new.needs_both_hands and not held.needs_both_hands and hero.wearing("shield")
        if held.spell or crowded or new.missile != held.missile:
            return 0
    return _worth(table, hero, item) - _worth(table, hero, hero.wearing(slot))


def _taker(table: Table, item: Item) -> Creature | None:
    """A player who would gain by some arms, or else whoever would gain most."""
    gainers = (hero for hero in _heroes(table) if _gain(table, hero, item) > 0)
    return max(gainers, key=lambda it: (bool(it.owner), _gain(table, it, item)), default=None)


def _socket(table: Table, gear: Gear) -> tuple[Creature, Item] | None:
    """Something in use that has room for a gem, a weapon for choice."""
    hosts = [(h, item) for h in _heroes(table) for item in items_with_room(table, h, gear)]
    fit = (pair for pair in hosts if pair[1].worn and (pair[1].worn == "hand" or not gear.adds))
    return next(fit, None)


def _equip(table: Table, hero: Creature, item: Item) -> None:
    if former := hero.wearing(slot_for(table, item)):
        old = pack.take(hero.pack, former)
        old.worn = ""
        table.ensure(Chest).put([old])
    put_on(table, hero, pack.add(hero.pack, item))
    table.note(f"{hero.name} equips: {full_name(table, item)}.", "bold")
    _load(table, hero)


def _student(table: Table, spell: Spell) -> Creature | None:
    for hero in _heroes(table):
        able = class_of(table, hero).magic in spell.lists and spell.least_caster <= hero.level
        if able and spell.known_as not in hero.spells:
            return hero
    return None


def hand_out(table: Table) -> None:
    chest, heroes = table.ensure(Chest), _heroes(table)
    for item in chest.pack[:] if heroes else ():
        gear = gear_of(table.book, item)
        if hero := _taker(table, item):
            _equip(table, hero, pack.take(chest.pack, item))
        elif gear and gear.kind == "gem" and (found := _socket(table, gear)):
            found[1].gems.append(pack.take(chest.pack, item))
            table.note(f"{found[0].name} sets a gem: {full_name(table, found[1])}.", "bold")
        elif gear and gear.kind == "potion":
            pack.add(heroes[0].pack, pack.take(chest.pack, item, item.count))
        elif gear and gear.kind == "scroll":
            spell = table.book[Spell][item.spell]
            if hero := _student(table, spell):
                pack.take(chest.pack, item)
                with quietly(table):
                    casting.learn(table, hero, spell)
                table.note(f"{hero.name} learns {spell.name} from a scroll.", "bold")


def _useful(table: Table) -> Item:
    """A gem if there is a socket for it, or else arms that better someone's own, if any do."""
    dice = table.dice
    gem = table.book[Gear][dice.pick(GEMS)]
    if _socket(table, gem) and dice.die(2) == 1:
        return Item(id=gem.id)
    kind, level = dice.pick(["weapon", "weapon", "armour"]), 2 * depth(table).level + 1
    for _ in range(TRIES):
        if _taker(table, item := read_item(table, treasure.roll_arms(table, kind, level))):
            return item
    return Item(id=gem.id)


def loot(table: Table, finds: int) -> None:
    for _ in range(finds):
        item = _useful(table)
        if not (slot_for(table, item) or _socket(table, table.book[Gear][item.id])):
            table.note(f"Found: {full_name(table, item)}, to keep for a socket.")
        table.ensure(Chest).put([item])
        hand_out(table)


def _potion(table: Table) -> Gear:
    return table.book[Gear][POTIONS[min(depth(table).level, len(POTIONS)) - 1]]


def potion(table: Table, count: int = 1) -> None:
    table.ensure(Chest).put([Item(id=_potion(table).id, count=count)])


def _load(table: Table, hero: Creature) -> None:
    if shot := weapon_of(table.book, hero.wearing("hand")).ammunition:
        pack.top_up(hero.pack, Item(id=shot, count=SHOTS))


def provision(table: Table) -> None:
    heroes = table.party(Creature)
    pack.top_up(heroes[0].pack, Item(id="torch", count=TORCHES))
    for hero in heroes:
        _load(table, hero)
        if staff := hero.wearing("hand"):
            staff.power = staff.capacity


def _price(table: Table, item: Item) -> int:
    entry, gear = ware(table.book, item.id), gear_of(table.book, item)
    if gear and gear.kind:
        return (A_GEM if gear.kind == "gem" else A_TRINKET) * SILVER
    magic = A_PLUS * item.plus**2 + A_SOCKET * item.sockets + A_GEM * len(item.gems)
    return ((entry.price or 0) if entry else 0) + magic * SILVER


def resale(table: Table, item: Item) -> int:
    return _price(table, item) * item.count // 2


def _deliver(table: Table, item: Item) -> None:
    table.ensure(Chest).put([item])


def wares(table: Table, level: int) -> Iterator[Ware]:
    gear = _potion(table)
    price = 3 * A_POTION * formula(gear.dice).dice * SILVER
    hint = f"each heals {gear.dice}, and is drunk at need"
    yield Ware("potions", "three healing potions", hint, price, partial(potion, table, 3))
    ruby = table.book[Gear]["ruby"]
    if found := _socket(table, ruby):
        hint, give = (
            f"+{ruby.dice} fire damage with each hit",
            partial(_deliver, table, Item(id=ruby.id)),
        )
        yield Ware("gem", f"a ruby for {found[0].name}", hint, A_GEM * level * SILVER, give)
    stock = [Item(id=one.id) for one in table.book[Armour] if one.price]
    for hero in _heroes(table):
        best = max(stock, key=partial(_gain, table, hero))
        if _gain(table, hero, best) > 0:
            name, give = (
                full_name(table, best).lower(),
                partial(_equip, table, hero, Item(id=best.id)),
            )
            worn = hero.wearing(slot_for(table, best))
            hint = f"+{table.book[Armour][best.id].bonus} AC"
            hint += f", in place of {full_name(table, worn).lower()}" if worn else ""
            label = f"{name} for {hero.name}"
            yield Ware(f"armour{hero.id}", label, hint, _price(table, best), give)
    if level >= SMITHS_DEPTH:
        yield from _smithing(table, level)


def _smithing(table: Table, level: int) -> Iterator[Ware]:
    for hero in _heroes(table):
        weapon = hero.wearing("hand")
        if weapon and not weapon_of(table.book, weapon).spell and weapon.plus < level - 1:
            plus, name = weapon.plus + 1, f"a keener weapon for {hero.name}"
            hint = f"+{plus} to hit and damage, from +{weapon.plus}"
            price = A_PLUS * (plus**2 - weapon.plus**2 + 1) * SILVER
            yield Ware(f"smith{hero.id}", name, hint, price, partial(_whet, weapon))


def _whet(weapon: Item) -> None:
    weapon.plus += 1
