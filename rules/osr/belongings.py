"""Packs and the party chest: equipping, using, giving, dropping and loot."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from rules.core import pack, paper
from rules.core.action import Action
from rules.core.book import Book
from rules.core.events import Choice
from rules.core.game import Chapter, Moment
from rules.core.names import Names, clean, fold, one_of
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.verbs import Check, Drop, Equip, Give, Loot, Take, Use
from rules.core.whom import acting, named, several
from rules.core.words import counted
from rules.osr import arms, health
from rules.osr.creature import Creature, Item, Party, end
from rules.osr.experience import pay, share_coin
from rules.osr.hirelings import serving
from rules.osr.spells import burn_web
from rules.osr.tables import COINS, WARES, Armor, Gear, Skill, Ware, Weapon, ware

CHEST = "Party chest"
SLOTS = ("Main hand", "Off hand", "Put away")
MENU = 25
WHOLE_STACK = 0

_MONEY = re.compile(r"(?i)(?:[\d.,]+ ?(?:[gsc]p|gold|silver|copper)(?: (?:piece|coin)s?)?[ ,]*)+")
_TREASURE = re.compile(r"(?i)(.+?)(?: worth | ?\()(\d[^()]*)\)?")


class ShowChest(Action, frozen=True):
    view = True


class SplitCoin(Action, frozen=True):
    pass


@lru_cache(64)
def ware_names(book: Book) -> Names[Ware]:
    return book.names(*WARES, what="item")


def name_of(table: Table, item: Item) -> str:
    thing = ware(table.book, item.id)
    return thing.name if thing else item.label


def described(table: Table, item: Item) -> str:
    thing = ware(table.book, item.id)
    if thing and thing.unit:
        return f"{thing.name} ({counted(item.count, thing.unit)})"
    return pack.stacked(name_of(table, item), item.count)


def item_called(table: Table, name: str, count: int) -> Item:
    """The book's item of that name, or else a plain thing. One kit is a whole one."""
    thing = paper.recognised(name, ware_names(table.book))
    if thing is None:
        return Item(label=name, count=count)
    return Item(id=thing.id, count=thing.bundle if thing.unit and count == 1 else count)


def _names_of(table: Table, item: Item) -> tuple[str, ...]:
    thing = ware(table.book, item.id)
    return (thing.name, *thing.aliases) if thing else (item.label,)


def carried(table: Table, creature: Creature, typed: str) -> Item:
    return pack.find(creature.pack, typed, partial(_names_of, table), creature.name)


def part_with(table: Table, creature: Creature, typed: str, count: int) -> Item:
    item = pack.take(creature.pack, carried(table, creature, typed), count)
    arms.let_slip(creature)
    return item


def receive(table: Table, creature: Creature, item: Item) -> None:
    pack.add(creature.pack, item)
    if thing := ware(table.book, item.id):
        if arms.put_on_if_free(table, creature, thing):
            table.note(f"{creature.name}: {arms.bearing(table, creature)}")
        elif reason := arms.objection(table, creature, thing):
            table.note(f"{reason} /item equip asks the GM to allow it.", "bold")
        elif isinstance(thing, Weapon | Armor) and creature.calling and len(thing.id) < MENU:
            table.button(f"Equip {thing.name}", Equip(thing.name, creature.id))


def equip(table: Table, action: Equip) -> None:
    creature = acting(table, Creature, action.actor)
    if creature.breed:
        raise Refusal(f"{creature.name} has gear of their own. The GM can change their AC.")
    item = carried(table, creature, action.item)
    thing = ware(table.book, item.id)
    if thing is None:
        raise Refusal(f"{item.label} has no numbers in the book, so carrying it is enough.")
    slot = one_of(action.slot, SLOTS, "slot") if action.slot else SLOTS[0]
    if slot == "Put away":
        for place in ("hand", "off_hand", "armor"):
            if getattr(creature, place) == thing.id:
                setattr(creature, place, "")
        table.headline(f"{creature.name} puts away the {thing.name}")
    elif arms.objection(table, creature, thing):
        arms.ask_leave(table, creature, thing, off_hand=slot == "Off hand")
        return
    else:
        arms.put_on(creature, thing, off_hand=slot == "Off hand")
        if isinstance(thing, Weapon):
            end(table, creature, "disarmed")
        table.headline(f"{creature.name} equips the {thing.name}")
    table.note(arms.bearing(table, creature))
    if creature.off_hand and arms.in_hand(table, creature).two_handed:
        table.note("The off hand counts again with a one-handed weapon.", "small")


def use_item(table: Table, action: Use) -> None:
    creature = acting(table, Creature, action.actor)
    health.require_able(table, creature)
    item = carried(table, creature, action.item)
    thing = ware(table.book, item.id)
    if skill := next((s for s in table.book[Skill] if item.id and s.tool == item.id), None):
        table.run(Check(skill.name, creature.id, vs=action.target))
    elif isinstance(thing, Weapon | Armor):
        equip(table, Equip(action.item, creature.id))
    else:
        table.headline(f"{creature.name} uses {name_of(table, item)}")
        target = named(table, Creature, action.target) if action.target else None
        burnt = target and isinstance(thing, Gear) and thing.burns and burn_web(table, target)
        if not burnt:
            table.note((thing and thing.text) or "The GM says what comes of it.")
        if isinstance(thing, Gear) and thing.consumable:
            pack.take(creature.pack, item)
            table.note(f"{item.count} left.", "small")


def _is_chest(typed: str) -> bool:
    return fold(typed) in (fold(CHEST), "party", "thechest", "chest")


def _coin(typed: str, count: int) -> int | None:
    """A sum typed in place of an item: "5 gp", or "gold" with a count."""
    text = f"{count} {typed}" if typed.strip()[:1].isalpha() else typed
    return COINS.parse(text) if _MONEY.fullmatch(text.strip()[:100]) else None


def give(table: Table, action: Give) -> None:
    giver = acting(table, Creature, action.actor)
    taker = None if _is_chest(action.to) else named(table, Creature, action.to)
    if taker and (taker is giver or taker.standing != "active" or taker.is_foe):
        raise Refusal("Give it to someone else in the party, or to the party chest.")
    party = table.the(Party)
    if (coin := _coin(action.item, action.count)) is not None:
        what = COINS.show(coin)
        pay(table, giver, -coin)
        if taker:
            pay(table, taker, coin)
        else:
            party.purse = COINS.checked(party.purse + coin)
    else:
        item = part_with(table, giver, action.item, action.count)
        what = described(table, item)
        if taker:
            receive(table, taker, item)
        else:
            pack.add(party.chest, item)
    table.lead(f"{giver.name} gives {what} to {taker.name if taker else 'the party chest'}")


def drop(table: Table, action: Drop) -> None:
    creature = acting(table, Creature, action.actor)
    if (coin := _coin(action.item, action.count)) is not None:
        table.headline(f"{creature.name} parts with {COINS.show(coin)}")
        pay(table, creature, -coin)
    elif hired := Names(((h.name, h) for h in serving(table, creature)), "").exactly(action.item):
        table.headline(f"{creature.name} dismisses {hired[0].name}")
        health.depart(table, hired[0])
    else:
        item = part_with(table, creature, action.item, action.count)
        table.headline(f"{creature.name} drops {described(table, item)}")


def show_chest(table: Table, action: ShowChest) -> None:
    party = table.the(Party)
    table.headline("The party chest")
    table.note(f"Coin: {COINS.show(party.purse)}")
    for start in range(0, len(party.chest), MENU):
        table.note(", ".join(described(table, item) for item in party.chest[start : start + MENU]))
    # The newest first, since fresh loot is what is usually wanted.
    choices = {name_of(table, item): described(table, item) for item in reversed(party.chest)}
    table.menu("Take", Take(count=WHOLE_STACK), "item", (Choice(*pair) for pair in choices.items()))
    if party.purse:
        table.button("Split the coin", SplitCoin())


def take(table: Table, action: Take) -> None:
    if not action.item:
        show_chest(table, ShowChest())
        return
    creature, party = acting(table, Creature, action.actor), table.the(Party)
    if (coin := _coin(action.item, action.count)) is not None:
        party.purse = COINS.checked(party.purse - coin)
        table.headline(f"{creature.name} takes {COINS.show(coin)} from the chest")
        pay(table, creature, coin)
        return
    stack = pack.find(party.chest, action.item, partial(_names_of, table), "the party chest")
    item = pack.take(party.chest, stack, action.count or stack.count)
    table.headline(f"{creature.name} takes {described(table, item)} from the chest")
    receive(table, creature, item)


def split_coin(table: Table, action: SplitCoin) -> None:
    if not table.person.is_gm:
        acting(table, Creature)
    party = table.the(Party)
    if not party.purse:
        raise Refusal("The chest has no coin left in it.")
    table.headline(f"{COINS.show(party.purse)} is split")
    share_coin(table, several(table, Creature, "party"), party.purse)
    party.purse = 0


def loot(table: Table, action: Loot) -> None:
    """Such as "120 gp, 2 daggers, silver chalice worth 50 gp"."""
    party = table.the(Party)
    finder = (
        named(table, Creature, action.whom) if action.whom and not _is_chest(action.whom) else None
    )
    found = []
    for part in paper.parts(action.what):
        if (coin := _coin(part, action.count)) is not None:
            found.append(COINS.show(coin))
            if finder:
                pay(table, finder, coin)
            else:
                party.purse = COINS.checked(party.purse + coin)
            continue
        priced = _TREASURE.fullmatch(clean(part, "item", 100))
        # A bare number in brackets is a count.
        treasure = (
            None if priced and part.endswith(f"({priced[2]})") and priced[2].isdecimal() else priced
        )
        [(name, count)] = paper.things(treasure[1] if treasure else part)
        item = item_called(table, name, count * action.count)
        if treasure:
            item = Item(label=name, count=count * action.count, worth=COINS.parse(treasure[2]))
        found.append(described(table, item))
        if finder:
            receive(table, finder, item)
        else:
            pack.add(party.chest, item)
    if found:
        table.lead(f"{finder.name if finder else 'The party'} finds loot", "good", ", ".join(found))
    if not finder:
        show_chest(table, ShowChest())


def _stock_the_chest(table: Table) -> None:
    table.the(Party).chest = [Item(id="mule"), Item(id="tent")]


def suggest_carried(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    creature = acting(table, Creature, filled.get("as", ""))
    yield from ((described(table, item), name_of(table, item)) for item in creature.pack)
    yield from ((f"{hired.name}, a hireling", hired.name) for hired in serving(table, creature))


def suggest_chest(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((described(table, item), name_of(table, item)) for item in table.the(Party).chest)


CHAPTER = Chapter(
    entries=[Weapon, Armor, Gear],
    documents=[Party],
    handlers={
        Equip: equip,
        Use: use_item,
        Give: give,
        Drop: drop,
        Loot: loot,
        ShowChest: show_chest,
        Take: take,
        SplitCoin: split_coin,
    },
    hooks={Moment.OPENING: _stock_the_chest},
    suggestions={
        "carried": suggest_carried,
        "chest": suggest_chest,
        "slot": lambda table, filled: SLOTS,
        "recipient": lambda table, filled: [CHEST],
        "loot": lambda table, filled: (t.name for kind in WARES for t in table.book[kind]),
    },
)
