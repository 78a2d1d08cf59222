"""Wearing, giving and dropping things, and the party chest."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules.core import offers, pack
from rules.core.action import Action
from rules.core.dice import formula
from rules.core.effects import total
from rules.core.events import Choice, Rolled
from rules.core.game import Chapter
from rules.core.names import Names, one_of
from rules.core.purse import split
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.verbs import Drop, Equip, Give, Loot, Take
from rules.core.whom import acting, named, several
from rules.microlite.creature import Creature, armour_class, calling, movement
from rules.microlite.tables import COINS, SILVER, Armour, Gear, Spell, Weapon, ware
from rules.microlite.things import (
    MOST_AT_ONCE,
    Chest,
    Slot,
    Thing,
    full_name,
    inventory,
    kind_of,
    pick,
    read_thing,
    short_name,
    single,
)

CHEST, RANSOM = "Party chest", "Ransom"
ON, OFF = "In use", "Put away"
MENU = 25

_DICE_OF_COINS = re.compile(r"(\d*d\d+) *(\D*)", re.IGNORECASE)


class ShowChest(Action, frozen=True):
    view = True
    private = True


class TakeChosen(Action, frozen=True):
    """From the chest's menu, where no count can be typed."""

    repeatable = True
    item: str = ""


class ShareCoins(Action, frozen=True):
    pass


class Withdraw(Action, frozen=True):
    hero: str


def as_hero(creature: Creature) -> Creature:
    if creature.foe:
        raise Refusal(f"{creature.name} has no sheet or pack. Name a character.")
    return creature


def acting_hero(table: Table, name: str = "") -> Creature:
    return as_hero(acting(table, Creature, name))


def pay(table: Table, hero: Creature, amount: int, why: str) -> None:
    """Into the purse or, if negative, out of it."""
    before, hero.purse = hero.purse, COINS.checked(hero.purse + amount)
    table.changed(hero, "purse", COINS.show(before), COINS.show(hero.purse), why)


def money(typed: str) -> int | None:
    """The sum that this names, if it is one and not a thing."""
    try:
        return COINS.parse(typed)
    except Refusal:
        return None


def slot_for(table: Table, thing: Thing) -> Slot:
    entry = ware(table.book, thing.id)
    if isinstance(entry, Armour):
        return "shield" if entry.shield else "body"
    return "hand" if isinstance(entry, Weapon) else ""


def is_permitted(table: Table, hero: Creature, thing: Thing, again: Action) -> bool:
    """ML-PROF. The GM waves forbidden gear through by answering, which runs `again` as theirs."""
    rules = calling(table, hero)
    if thing.allowed or rules.allows(ware(table.book, thing.id)):
        return True
    name = short_name(table.book, thing)
    if table.person.is_gm:
        thing.allowed = True
        table.note(f"The GM allows {hero.name} the {name}.", "small")
        return True
    table.headline(f"{name} is forbidden to {hero.name}'s class", "bad")
    choices = {"GM: wave it through": again, "GM: forbid it": None}
    offers.lapse(table, "gear", hero)
    offers.offer(table, "gear", f"May {hero.name} use it?", choices, about=hero, for_gm=True)
    return False


def put_away(hero: Creature, thing: Thing) -> None:
    pack.add(hero.pack, replace(pack.take(hero.pack, thing), worn=""))


def put_on(table: Table, hero: Creature, thing: Thing) -> Thing:
    slot = slot_for(table, thing)
    former = hero.wearing(slot)
    if former is not thing:
        thing = single(hero.pack, thing)
        thing.worn = slot
        if former:
            put_away(hero, former)
    return thing


def dress(table: Table, hero: Creature) -> None:
    """A new hero wears the first thing that suits each slot."""
    for thing in hero.pack[:]:
        slot = slot_for(table, thing)
        allowed = calling(table, hero).allows(ware(table.book, thing.id))
        if slot and allowed and not hero.wearing(slot):
            put_on(table, hero, thing)


def equip(table: Table, action: Equip) -> None:
    hero = acting_hero(table, action.actor)
    thing = pick(table, hero.pack, action.item, hero.name, spare=False)
    name = short_name(table.book, thing)
    if not slot_for(table, thing):
        raise Refusal(f"{name} is neither weapon nor armour. Try /item use.")
    before = total(armour_class(table, hero)), movement(table, hero)
    if action.slot and one_of(action.slot, (ON, OFF), "slot") == OFF:
        if not thing.worn:
            raise Refusal(f"{hero.name}'s {name} is already put away.")
        put_away(hero, thing)
        table.lead(f"{hero.name} puts away the {name}")
    elif is_permitted(table, hero, thing, replace(action, actor=hero.id)):
        put_on(table, hero, thing)
        table.lead(f"{hero.name} equips the {name}")
    after = total(armour_class(table, hero)), movement(table, hero)
    for what, was, now in zip(("AC", "move"), before, after, strict=True):
        if was != now:
            table.changed(hero, what, was, now)


def part_with(table: Table, hero: Creature, typed: str, count: int) -> Thing:
    thing = pack.take(hero.pack, pick(table, hero.pack, typed, hero.name, spare=True), count)
    thing.worn, thing.allowed = "", False
    return thing


def _bank(table: Table, hero: Creature, amount: int) -> None:
    pay(table, hero, -amount, "")
    before, hero.ransom = hero.ransom, COINS.checked(hero.ransom + amount)
    table.changed(hero, "ransom", COINS.show(before), COINS.show(hero.ransom))


def give(table: Table, action: Give) -> None:
    hero = acting_hero(table, action.actor)
    places = Names([(CHEST, CHEST), ("Chest", CHEST), ("Party", CHEST), (RANSOM, RANSOM)], "")
    place = next(iter(places.exactly(action.to)), "")
    amount = money(action.item)
    if place == RANSOM:
        if not amount:
            raise Refusal("A ransom is banked in coin. Give a sum, such as 100 silver.")
        table.headline(f"{hero.name} banks {COINS.show(amount * action.count)} as a ransom")
        _bank(table, hero, amount * action.count)
        return
    taker = table.the(Chest) if place else as_hero(named(table, Creature, action.to))
    if taker is hero or (isinstance(taker, Creature) and taker.standing != "active"):
        raise Refusal("Give it to another character who is in play, or to the party chest.")
    if amount is None:
        thing = part_with(table, hero, action.item, action.count)
        what = pack.stacked(full_name(table, thing), thing.count)
        pack.add(taker.pack, thing)
    else:
        what = COINS.show(amount * action.count)
        pay(table, hero, -amount * action.count, "")
        taker.purse = COINS.checked(taker.purse + amount * action.count)
    to = taker.name if isinstance(taker, Creature) else "the party chest"
    table.lead(f"{hero.name} gives {what} to {to}")
    if place:
        table.button(CHEST, ShowChest())


def withdraw(table: Table, action: Withdraw) -> None:
    hero = acting_hero(table, action.hero)
    if not hero.ransom:
        raise Refusal(f"{hero.name} has no ransom banked.")
    table.headline(f"{hero.name} takes back the ransom")
    _bank(table, hero, -hero.ransom)


def drop(table: Table, action: Drop) -> None:
    hero = acting_hero(table, action.actor)
    if (amount := money(action.item)) is not None:
        table.headline(f"{hero.name} parts with {COINS.show(amount * action.count)}")
        pay(table, hero, -amount * action.count, "")
        return
    thing = part_with(table, hero, action.item, action.count)
    table.headline(f"{hero.name} drops {pack.stacked(full_name(table, thing), thing.count)}")


def made(table: Table, typed: str, count: int, *, any_name: bool = False) -> list[Thing]:
    """Pearls are made one by one, since each rolls its own power."""
    first = read_thing(table, typed, count, any_name=any_name)
    if kind_of(table.book, first) != "pearl":
        return [first]
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Pearls come 1 to {MOST_AT_ONCE} at a time. Try another count.")
    return [replace(first, count=1), *(read_thing(table, typed) for _ in range(count - 1))]


def _hoard(table: Table, typed: str) -> int | None:
    """A sum, or dice of some coin: "3d6 silver"."""
    found = _DICE_OF_COINS.fullmatch(typed.strip())
    if not found or (worth := money(f"1 {found[2]}")) is None:
        return money(typed)
    dice = formula(found[1])
    faces = table.dice.faces(dice.dice, dice.sides)
    table.tell(Rolled("Coins", str(dice), faces, sum(faces)))
    return sum(faces) * worth


def loot(table: Table, action: Loot) -> None:
    if not action.what:
        show_chest(table, ShowChest())
        return
    heroes = [as_hero(h) for h in several(table, Creature, action.whom)] if action.whom else []
    chest = table.the(Chest)
    if (amount := _hoard(table, action.what)) is not None:
        amount *= action.count
        table.lead(f"Found: {COINS.show(amount)}", "good")
        if heroes:
            share_out(table, heroes, amount)
        else:
            chest.purse = COINS.checked(chest.purse + amount)
    else:
        if len(heroes) > 1:
            raise Refusal("A thing goes to one character. Name one, or nobody for the party chest.")
        things = made(table, action.what, action.count)
        table.headline(f"Found: {pack.stacked(short_name(table.book, things[0]), action.count)}")
        table.note(f"{heroes[0].name if heroes else CHEST}: {', '.join(inventory(table, things))}")
        for thing in things:
            pack.add(heroes[0].pack if heroes else chest.pack, thing)
    if not heroes:
        _chest_controls(table, chest)


def share_out(table: Table, heroes: list[Creature], amount: int) -> None:
    for hero, share in zip(heroes, split(amount, len(heroes)), strict=True):
        pay(table, hero, share, "")


def _chest_controls(table: Table, chest: Chest) -> None:
    names = list(dict.fromkeys(full_name(table, thing) for thing in reversed(chest.pack)))
    for start in range(0, min(len(names), 3 * MENU), MENU):
        label = "Take from the chest" if not start else "Take something older"
        table.menu(label, TakeChosen(), "item", (Choice(n, n) for n in names[start : start + MENU]))
    if chest.purse:
        table.button("Share the coins", ShareCoins())


def show_chest(table: Table, action: ShowChest) -> None:
    chest = table.the(Chest)
    table.headline(CHEST)
    table.note(COINS.show(chest.purse))
    for name in inventory(table, chest.pack):
        table.note(name)
    _chest_controls(table, chest)


def take(table: Table, action: Take) -> None:
    if not action.item:
        show_chest(table, ShowChest())
        return
    hero, chest = acting_hero(table, action.actor), table.the(Chest)
    if (amount := money(action.item)) is not None:
        amount *= action.count
        if amount > chest.purse:
            raise Refusal(f"The chest holds {COINS.show(chest.purse)}. Take no more than that.")
        chest.purse -= amount
        table.headline(f"{hero.name} takes {COINS.show(amount)} from the chest")
        pay(table, hero, amount, "")
        return
    stack = pick(table, chest.pack, action.item, "the party", spare=True)
    thing = pack.take(chest.pack, stack, action.count)
    table.headline(f"{hero.name} takes {pack.stacked(full_name(table, thing), thing.count)}")
    pack.add(hero.pack, thing)


def take_chosen(table: Table, action: TakeChosen) -> None:
    """Arrows and candles go by the bundle; anything dearer, one at a time."""
    stack = pick(table, table.the(Chest).pack, action.item, "the party", spare=True)
    entry = ware(table.book, stack.id)
    take(table, Take(action.item, stack.count if entry and 0 < entry.pennies < SILVER else 1))


def share_coins(table: Table, action: ShareCoins) -> None:
    if not table.person.is_gm:
        acting_hero(table)
    chest, party = table.the(Chest), several(table, Creature, "party")
    if not chest.purse:
        raise Refusal("The chest holds no coins.")
    table.headline(f"{COINS.show(chest.purse)} shared out", "good")
    share_out(table, party, chest.purse)
    chest.purse = 0


def suggest_carried(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for thing in acting_hero(table, filled.get("as", "")).pack:
        name = full_name(table, thing)
        yield pack.stacked(name, thing.count), name


def suggest_chest(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    chest = table.the(Chest)
    if chest.purse:
        yield COINS.show(chest.purse)
    yield from (full_name(table, thing) for thing in chest.pack)


def suggest_loot(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    yield from ("50 silver", "3d6 silver", "Longsword +1", "Longsword, 2 sockets", "Silver Dagger")
    book = table.book
    for gear in book[Gear]:
        if gear.kind != "service" and not gear.holds_spell:
            yield f"{gear.name} 6" if gear.kind == "crystal" else gear.name
    yield from (entry.name for entry in (*book[Weapon], *book[Armour]) if entry.id != "unarmed")
    for gear in (gear for gear in book[Gear] if gear.holds_spell):
        spells = (spell for spell in book[Spell] if gear.magic in (None, *spell.lists))
        yield from (f"{gear.name} of {spell.name}" for spell in spells)


CHAPTER = Chapter(
    entries=[Weapon, Armour, Gear],
    documents=[Chest],
    handlers={
        Equip: equip,
        Give: give,
        Drop: drop,
        Loot: loot,
        ShowChest: show_chest,
        Take: take,
        TakeChosen: take_chosen,
        ShareCoins: share_coins,
        Withdraw: withdraw,
    },
    suggestions={
        "carried": suggest_carried,
        "chest": suggest_chest,
        "slot": lambda table, filled: (ON, OFF),
        "recipient": lambda table, filled: (CHEST, RANSOM),
        "loot": suggest_loot,
    },
)
