"""Buying, selling and bargaining, in a world with almost no set prices (ML-PRICE)."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.core.engine import Chapter, Option, Table, offers, own_character, times_used, use
from rules.core.inventory import goods, pack
from rules.core.inventory.hiring import HIRELING, is_hiring
from rules.core.inventory.trade import ask_price
from rules.core.model import Buy, Sell
from rules.core.refusal import Refusal
from rules.core.text import fold, stacked
from rules.microlite.equipment.belongings import PACKS
from rules.microlite.model.creature import Creature, acting_hero
from rules.microlite.model.entries import COINS, Skill, for_sale, ware
from rules.microlite.model.items import (
    Item,
    find_item,
    full_name,
    kind_of,
    make_items,
    read_item,
    short_name,
)
from rules.microlite.model.rolls import beats, skill_terms, standard_dc

SALES = Option(
    "sales",
    "Weapons and armour at the suggested price",
    {"confirmed": "The GM confirms each sale.", "open": "They change hands at once."},
)


def _suggested_price(table: Table, item: Item) -> int:
    entry = ware(table.book, item.id)
    special = item.plus or item.sockets or item.qualities
    if entry is None or entry.price is None or special:
        name = short_name(table.book, item)
        raise Refusal(f"{name} has no usual price. Name one with “price”, for the GM to confirm.")
    return entry.price


def _soured(id: str) -> str:
    return f"soured {id}"  # its key among the limited powers


def _todays_price(table: Table, hero: Creature, id: str, usual: int) -> int:
    """A tenth more for the rest of the day, for whoever has bargained badly."""
    return usual + usual // 10 * times_used(table, hero, _soured(id), "day")


def _bargains_well(table: Table, hero: Creature, item: Item) -> bool:
    if not use(table, hero, f"bargain {item.id}", "day"):
        raise Refusal(f"{hero.name} has already bargained for that today. Buy it or leave it.")
    terms = skill_terms(table, hero, table.book[Skill]["communication"])
    if beats(table, hero, "Bargain", terms, standard_dc(hero)):
        return True
    use(table, hero, _soured(item.id), "day")
    return False


def _is_agreed(table: Table, item: Item, trade: Buy | Sell) -> bool:
    """Whether a trade needs no word from the GM."""
    entry = ware(table.book, item.id)
    routine = bool(entry and entry.pennies) or table.house_rule(SALES.id) == "open"
    return table.user.is_gm or (routine and not trade.price)


def _ask_price(table: Table, hero: Creature, item: Item, trade: Buy | Sell, price: int) -> None:
    ask_price(table, hero, trade, short_name(table.book, item), [price], COINS)
    if (entry := ware(table.book, item.id)) and entry.availability:
        table.note(f"Availability: {entry.availability}. Cost: {entry.cost}.", "small")


def _ask_buyer(table: Table, hero: Creature, lot: str, haggled: Buy, price: int) -> None:
    """Show the price that bad bargaining has brought, before anyone pays it."""
    asked = COINS.show(price)
    table.lead(f"{hero.name} bargains badly for {lot}", "bad")
    again = Buy(haggled.item, haggled.count, hero.id, asked if haggled.price else "")
    offers.lapse(table, "dearer", hero)
    text = f"Today the seller wants {asked} for {lot}, and {hero.name} has to choose."
    offers.offer(table, "dearer", text, {f"Buy for {asked}": again, "Leave it": None}, about=hero)


def buy(table: Table, action: Buy) -> None:
    if is_hiring(table, action):
        return
    if fold(action.item) in HIRELING:
        raise Refusal(
            "This game has no list of hirelings. To hire someone whom the party has met, give "
            "/item buy their name. The GM can make a person with /prep npc."
        )
    hero = acting_hero(table, action.actor)
    action = goods.with_count(action, partial(PACKS.is_one_item, table))
    item = read_item(table, action.item, action.count)
    pack.add([], item)  # refuses an impossible count before anyone is asked
    if action.price:
        price = COINS.parse(action.price)
    else:
        price = _todays_price(table, hero, item.id, _suggested_price(table, item) * action.count)
    if (price - price // 10 if action.haggle else price) > hero.purse:
        has = COINS.show(hero.purse)
        raise Refusal(f"That costs {COINS.show(price)}, and {hero.name} has {has}.")
    lot = stacked(short_name(table.book, item), action.count)
    if action.haggle:
        if not _bargains_well(table, hero, item):
            _ask_buyer(table, hero, lot, action, price + price // 10)
            return
        price -= price // 10
    if not _is_agreed(table, item, action):
        _ask_price(table, hero, item, action, price)
        return
    bought = make_items(table, action.item, action.count)
    table.lead(f"{hero.name} buys {lot} for {COINS.show(price)}")
    COINS.pay(table, hero, -price)
    if kind_of(table.book, item) != "service":
        for each in bought:
            PACKS.receive(table, hero, each)


def sell(table: Table, action: Sell) -> None:
    hero = acting_hero(table, action.actor)
    action = goods.with_count(action, PACKS.knows(table, hero.pack))
    item = find_item(table, hero.pack, action.item, hero.name, spare=True)
    if not 1 <= action.count <= item.count:
        raise Refusal(f"{hero.name} has {item.count:,} of that to sell. Give a smaller count.")
    if action.price:
        price = COINS.parse(action.price)
    else:
        price = _suggested_price(table, item) * action.count // 2
    exact = Sell(full_name(table, item), action.count)
    if not _is_agreed(table, item, action):
        _ask_price(table, hero, item, exact, price)
        return
    PACKS.part_with(table, hero, exact.item, action.count)
    lot = stacked(short_name(table.book, item), action.count)
    table.lead(f"{hero.name} sells {lot} for {COINS.show(price)}")
    COINS.pay(table, hero, price)


def suggest_wares(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    hero = acting_hero(table, filled["as"]) if "as" in filled else own_character(table, Creature)
    for entry in for_sale(table.book):
        price = "no usual price"
        if (usual := entry.price) is not None:
            price = COINS.show(_todays_price(table, hero, entry.id, usual) if hero else usual)
        yield f"{entry.name}: {price}", entry.name


CHAPTER = Chapter(
    handlers={Buy: buy, Sell: sell},
    reads={Buy: "item count haggle price actor"},
    house_rules=[SALES],
    suggestions={"wares": suggest_wares},
)
