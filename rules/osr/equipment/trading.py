"""/item buy and /item sell."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.core.engine import Chapter, Table
from rules.core.engine.options import refuse_unread
from rules.core.inventory import goods
from rules.core.inventory.hiring import HIRELING, is_hiring
from rules.core.inventory.trade import ask_price
from rules.core.model import Book, Buy, Choice, Sell
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, lists
from rules.osr.equipment import magic_items, treasure
from rules.osr.equipment.belongings import PACKS, ammunition_name, pieces
from rules.osr.equipment.hirelings import hire, require_room
from rules.osr.model.creature import Chest, Creature, Item
from rules.osr.model.entries import COINS, WARES, Ware, ware
from rules.osr.model.stat_blocks import Hireling


@lru_cache(64)
def _for_sale(book: Book) -> Names[Ware | Hireling]:
    named: list[tuple[str, Ware | Hireling]] = [p for kind in WARES for p in book[kind].named]
    return Names([*named, *book[Hireling].named], "item for sale")


def _listed_lot(entry: Ware, action: Buy) -> tuple[Item, int]:
    """What an order comes to, and its price. Part of a bundle is rounded up to a copper."""
    number = action.count if action.singly else None
    count = pieces(entry, action.item, number, usual=entry.bundle * action.count)
    return Item(id=entry.id, count=count), -(-entry.price * count // entry.bundle)


def _own_lot(table: Table, action: Buy) -> Item:
    label = goods.label(action.item)
    if magic := magic_items.named(table.book, label):
        if not action.price:
            raise Refusal(f"No shop stocks {magic.label}. Name a “price” for the GM to agree.")
        return replace(magic, count=action.count)
    item = Item(label=label, count=action.count)
    if not action.price:
        raise Refusal(f"The book has no price for {item.label}. Name one in “price”.")
    if not lists.unquoted(action.item):
        goods.tell_unlisted(table, [item])
    return item


def _offer_hirelings(table: Table, buyer: Creature, count: int) -> None:
    require_room(table, buyer, count)
    table.audience = table.user.id
    table.headline("Hire whom?")
    table.note(f"{buyer.name} has {COINS.show(buyer.purse)}.")
    kinds = (Choice(h.name, h.name, f"{COINS.show(h.wage)} a day") for h in table.book[Hireling])
    table.menu("Hire", Buy("", count=count, actor=buyer.id), "item", kinds)


def buy(table: Table, action: Buy) -> None:
    if is_hiring(table, action):
        return
    buyer = PACKS.acting(table, action.actor)
    if fold(action.item) in HIRELING:
        _offer_hirelings(table, buyer, action.count)
        return
    stock = _for_sale(table.book)
    action = goods.with_count(action, lambda t: stock.knows(t) or PACKS.is_one_item(table, t))
    name = ammunition_name(table, action.item, buyer.pack)
    # With a price, a name that the book doesn't know is something else the GM is selling.
    listed = not lists.unquoted(name) and (stock.knows(name) or not action.price)
    entry = stock.find(name) if listed and not magic_items.named(table.book, name) else None
    if isinstance(entry, Hireling):
        refuse_unread(action, "item count actor", "Hiring")
        hire(table, buyer, entry, action.count)
        return
    item, listed_at = _listed_lot(entry, action) if entry else (_own_lot(table, action), 0)
    price = COINS.parse(action.price) if action.price else listed_at
    lot = PACKS.described(table, item)
    if action.price and not table.user.is_gm:
        order = replace(action, item=name if entry else f'"{item.label}"')
        ask_price(table, buyer, order, PACKS.name(table, item), [price], COINS, lot=lot)
        return
    table.headline(f"{buyer.name} buys {lot} for {COINS.show(price)}")
    COINS.pay(table, buyer, -price)
    PACKS.receive(table, buyer, item)


def sell(table: Table, action: Sell) -> None:
    seller = PACKS.acting(table, action.actor)
    action = goods.with_count(action, PACKS.knows(table, seller.pack))
    held = PACKS.find(table, seller.pack, action.item, seller.name)
    if action.price and not table.user.is_gm:
        ask_price(
            table, seller, action, PACKS.name(table, held), [COINS.parse(action.price)], COINS
        )
        with table.privately(), table.in_detail():
            treasure.tell_worth(table, [held] if held.worth else [])
        return
    entry = ware(table.book, held.id)
    if action.price or held.worth:
        takings = COINS.parse(action.price) if action.price else held.worth * action.count
    elif magic := magic_items.price(table.book, held):
        takings = action.count * magic // 2
    elif entry:
        takings = action.count * entry.price // (2 * entry.bundle)  # OSR-SELL
    else:
        raise Refusal(f"The book has no price for {held.label}. Name one in “price”.")
    item = PACKS.part_with(table, seller, action.item, action.count)
    table.headline(f"{seller.name} sells {PACKS.described(table, item)} for {COINS.show(takings)}")
    if not item.worth:
        COINS.pay(table, seller, takings, "" if action.price else "half its price")
    else:
        table.ensure(Chest).pay(table, COINS, takings)  # it is the party's, as its XP is
        table.make_final()  # or selling and undoing would be a free appraisal
        treasure.add_to_haul(table, takings)


def suggest_wares(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for kind in WARES:
        yield from ((f"{entry.name}: {entry.cost}", entry.name) for entry in table.book[kind])
    for hireling in table.book[Hireling]:
        yield f"{hireling.name}, a hireling: {COINS.show(hireling.wage)} a day", hireling.name


CHAPTER = Chapter(
    handlers={Buy: buy, Sell: sell},
    reads={Buy: "item count price actor"},
    suggestions={"wares": suggest_wares},
)
