"""Treasure found, split and claimed, with its AP (p. 37; ruling ap-share)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.black_death.equipment import item_lists, item_names, treasure
from rules.black_death.equipment.belongings import (
    PACKS,
    SplitSpoils,
    TakeOne,
    offer_split,
    unsplit_jewels,
)
from rules.black_death.equipment.equipping import acquire
from rules.black_death.model import inventory
from rules.black_death.model.ap_and_dp import gain_ap
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature, combatants
from rules.black_death.model.gear import MONEY, WORTH_AN_AP, Gear, Item
from rules.black_death.model.harm import is_down
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.scores import stat_block_of
from rules.black_death.model.stat_blocks import Special, StatBlock
from rules.core.engine import Table, acting, offers, several
from rules.core.engine.game import Waiting
from rules.core.fight.foe_turns import called
from rules.core.fight.turns import still_up
from rules.core.inventory import goods, pack, purse
from rules.core.inventory.belongings import CHEST, OpenChest, is_chest
from rules.core.model import Action, Book, Fight, Who
from rules.core.model.actions import Loot
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, listed

SEARCH = "search"  # the topic of its offer
MOST_ROLLS = 1000
DRAWS_SHOWN = 100
TABLES: dict[str, Callable[[Table, treasure.Haul], None]] = {
    "Individual treasure": treasure.roll_coins,
    "Treasure hoard": partial(treasure.roll_coins, hoard=True),
    "Random jewel": treasure.roll_jewel,
    "Random hoard jewel": partial(treasure.roll_jewel, hoard=True),
    "Random magic item": treasure.roll_magic_item,
}
SHORT_NAMES = {
    "Treasure": "Individual treasure",
    "Coins": "Individual treasure",
    "Hoard": "Treasure hoard",
    "Jewels": "Random jewel",
    "Magic item": "Random magic item",
    "Magic items": "Random magic item",
    "Table I": "Individual treasure",
    "Table II": "Random jewel",
    "Table III": "Random magic item",
}


class StripFallen(Action, frozen=True):
    fight: int


class SearchFallen(Action, frozen=True):
    who = Who.NOBODY
    fight: int
    kinds: list[tuple[str, int]]  # the stat blocks that have treasure, and how many of each fell
    money: int
    ours: int  # what the party had given them


def even_shares(coin: int, holdings: Sequence[int]) -> list[int]:
    """Shares of coin that leave the holdings as even as they can be, and add up to the whole."""
    poorest = sorted(range(len(holdings)), key=holdings.__getitem__)
    while holdings[poorest[-1]] * len(poorest) > coin + sum(holdings[at] for at in poorest):
        poorest.pop()
    totals = purse.split(coin + sum(holdings[at] for at in poorest), len(poorest))
    ends = dict(zip(poorest, totals, strict=True))
    return [ends.get(at, had) - had for at, had in enumerate(holdings)]


def share_out(table: Table, money: int, jewels: list[Item], takers: list[Creature]) -> None:
    """Share treasure: jewels go whole, dearest first, to the poorest, and coin evens it out."""
    worths = [0] * len(takers)
    dealt: list[list[Item]] = [[] for _ in takers]
    for stack in sorted(jewels, key=lambda item: -inventory.gear_of(table, item).price):
        price = inventory.gear_of(table, stack).price
        counts = even_shares(stack.count, [worth // (price or 1) for worth in worths])
        for at, some in enumerate(counts):
            worths[at] += some * price
            dealt[at] += [replace(stack, count=some, unclaimed=False)] if some else []
    coins = even_shares(money, worths)
    for taker, coin, worth, stones in zip(takers, coins, worths, dealt, strict=True):
        MONEY.pay(table, taker, coin, f"+{MONEY.show(coin)}")
        for line in item_lists.listing(table, f"{taker.name} takes", stones):
            table.note(line)
        for stone in stones:
            inventory.stow(table, taker.pack, stone)
        whole = coin + worth
        gain_ap(table, taker, 2 * (whole // WORTH_AN_AP), f"{MONEY.show(whole)} of treasure")


def _sharers(table: Table) -> list[Creature]:
    if not table.user.is_gm:
        acting(table, Creature)
    return several(table, Creature, "party")


def nothing_to_split(table: Table) -> bool:
    return not (table.ensure(Chest).spoils or unsplit_jewels(table))


def is_split(table: Table, action: SplitSpoils) -> bool:
    return nothing_to_split(table) or table.ensure(Chest).splits != action.splits


def waiting(table: Table) -> Iterator[Waiting]:
    if not nothing_to_split(table):
        coin = table.ensure(Chest).spoils
        jewels = (item_names.counted_name(table, [item]) for item in unsplit_jewels(table))
        things = listed([*[MONEY.show(coin)] * bool(coin), *jewels])
        text = f"Treasure for the party to split: {things}."
        yield Waiting("chest:", text, lambda table: table.run(OpenChest()))


def split_spoils(table: Table, action: SplitSpoils) -> None:
    takers, box, jewels = _sharers(table), table.ensure(Chest), unsplit_jewels(table)
    if nothing_to_split(table):
        raise Refusal("That treasure has been split already. /item take shows the chest.")
    table.headline("The treasure is split", "good")
    share_out(table, box.spoils, jewels, purse.with_absent_fighters(table, Creature, takers))
    box.spoils, box.pack = 0, [item for item in box.pack if item not in jewels]
    box.splits += 1


def _tell_haul(table: Table, haul: treasure.Haul) -> None:
    things = [item_names.counted_name(table, [item]) for item in haul.items]
    found = listed([MONEY.show(haul.money)] * bool(haul.money) + things)
    table.note(f"Treasure: {found}", "bold", story=True)
    for gear in (inventory.gear_of(table, item) for item in haul.items):
        if gear.is_magic:
            table.note(f"{gear.name}: {gear.text}")
    # The number of rolls would give away the foes' levels.
    with table.privately():
        for draw in haul.draws[:DRAWS_SHOWN]:
            table.tell(draw)
        if len(haul.draws) > DRAWS_SHOWN:
            table.note(f"And {len(haul.draws) - DRAWS_SHOWN:,} more rolls.", "small")


def _offer_items(table: Table, label: str, items: list[Item]) -> None:
    table.menu(label, TakeOne(), "item", PACKS.choices(table, items))


def stash(table: Table, haul: treasure.Haul) -> None:
    """Put a haul in the party's chest, to be split or claimed."""
    _tell_haul(table, haul)
    box = table.ensure(Chest)
    box.spoils = MONEY.checked(box.spoils + haul.money)
    box.put(haul.items)
    if not nothing_to_split(table):
        offer_split(table)
    rest = [item for item in haul.items if not inventory.is_jewel(table, item)]
    _offer_items(table, "Claim", rest)


def aftermath(table: Table) -> None:
    """Search the fallen foes, if any of the party still stands. With foes about, the GM decides."""
    if table.silent or all(is_down(table, hero) for hero in combatants(table, "party")):
        return
    fight, box = table.get(Fight, table.group), table.ensure(Chest)
    if not offers.waiting(table, SEARCH):  # or an earlier fight's gear still waits on the GM
        box.left_lying = []
    box.lying_after, earlier = 0, sum(item.count for item in box.left_lying)
    kinds, money, ours = list[str](), 0, 0
    for foe in combatants(table, "foes"):
        if not is_down(table, foe) or foe.condition(ConditionId.BANISHED):
            continue
        if block := stat_block_of(table, foe):
            kinds += [block.id] * bool(block.treasure_rolls)
            for id in filter(None, (table.book[Special][id].spoils for id in block.specials)):
                pack.add(box.left_lying, Item(id=id))
        given = min(foe.given, foe.purse)
        money, ours = money + foe.purse - given, ours + given
        for item in foe.pack:
            # Looted gear uses the lists (ruling block-gear).
            plain = replace(item, slot="", reload=0, allowed=False, issued=False)
            pack.add(box.left_lying, replace(plain, label="") if item.id else plain)
        foe.pack, foe.purse, foe.given = [], 0, 0  # a person outlasts the fight
    search = SearchFallen(fight.began, list(Counter(kinds).items()), money, ours)
    if not (kinds or money or ours or sum(item.count for item in box.left_lying) > earlier):
        return
    if standing := still_up(table, [id for id in fight.ids("foes") if id not in fight.routed]):
        text = f"Not every foe is down: {called(fight, standing)}. Can the party search the fallen?"
        offers.offer(table, SEARCH, text, {"GM: roll loot": search, "GM: no loot": None})
    else:
        _search(table, search)


def search_fallen(table: Table, action: SearchFallen) -> None:
    table.headline("The fallen are searched")
    _search(table, action)


def _search(table: Table, fallen: SearchFallen) -> None:
    haul, box, blocks = treasure.Haul(fallen.money), table.ensure(Chest), table.book[StatBlock]
    for id, count in fallen.kinds:
        for _ in range(count if id in blocks else 0):  # homebrew may have gone since
            treasure.roll(table, blocks[id].treasure_rolls, blocks[id].hoard, haul)
    if fallen.ours:
        table.note(f"The party takes back its own {MONEY.show(fallen.ours)}.")
        box.pay(table, MONEY, fallen.ours)
        table.button(CHEST, OpenChest())
    if haul.money or haul.items:
        stash(table, haul)
    if box.left_lying:
        box.lying_after = fallen.fight
        table.button("Take their gear", StripFallen(fallen.fight))


def strip_fallen(table: Table, action: StripFallen) -> None:
    _sharers(table)
    box = table.ensure(Chest)
    if box.lying_after != action.fight:
        raise Refusal("That gear has been taken, or left behind. /item take shows the chest.")
    items, box.left_lying, box.lying_after = box.left_lying, [], 0
    box.put(items)
    table.headline("The fallen are stripped")
    for line in item_lists.listing(table, "Into the party chest", items):
        table.note(line)
    _offer_items(table, "Take", items)


@lru_cache(16)
def _lootable(book: Book) -> Names[str | Gear | StatBlock]:
    named: list[tuple[str, str | Gear | StatBlock]] = [(name, name) for name in TABLES]
    named += SHORT_NAMES.items()
    named += item_names.obtainable(book)
    named += [(f"Treasure of {b.name}", b) for b in book[StatBlock] if b.treasure_rolls]
    return Names(named, "treasure")


def _haul_named(table: Table, what: str, count: int) -> treasure.Haul:
    names = _lootable(table.book)
    typed = what.strip() or "Individual treasure"
    money, things = goods.read_goods(table, typed, MONEY, names.knows, count)
    haul = treasure.Haul(0 if money is None else item_names.some_money(money))
    for name, number in things:
        if item := item_names.unlisted_item(table, name):
            pack.add(haul.items, item_names.so_many(table, item, number))
        elif not names.matches(name):
            raise goods.unlisted(name, names)
        elif isinstance(kind := names.find(name), Gear):
            _add_gear(table, haul, kind, number)
        else:
            _roll_treasures(table, haul, kind, 1 if number is None else number)
    return haul


def _add_gear(table: Table, haul: treasure.Haul, gear: Gear, number: int | None) -> None:
    item = Item(id=gear.id, unclaimed=gear.is_magic or gear.kind == "jewel")
    stack = pack.add(haul.items, item_names.so_many(table, item, number))
    treasure.record_unique(table, gear, -(-stack.count // gear.lot))


def _roll_treasures(table: Table, haul: treasure.Haul, kind: str | StatBlock, count: int) -> None:
    # Each roll leaves a draw, so this counts those of the whole list.
    if len(haul.draws) + count > MOST_ROLLS:
        raise Refusal(f"Roll at most {MOST_ROLLS:,} treasures at a time.")
    for _ in range(count):
        if isinstance(kind, StatBlock):
            treasure.roll(table, kind.treasure_rolls, kind.hoard, haul)
        else:
            TABLES[kind](table, haul)


def loot(table: Table, action: Loot) -> None:
    # Loot for the party is shared out at once, and only loot for the chest waits there.
    to_chest = not action.whom or (is_chest(action.whom) and "chest" in fold(action.whom))
    takers = [] if to_chest else several(table, Creature, action.whom)
    if any(taker.is_foe for taker in takers):
        table.audience = table.user.id
    haul = _haul_named(table, action.what, action.count)
    table.lead(f"Loot for {listed(taker.name for taker in takers) or 'the party'}", "good")
    if not takers:
        stash(table, haul)
        return
    _tell_haul(table, haul)
    jewels = [item for item in haul.items if inventory.is_jewel(table, item)]
    rest = [item for item in haul.items if item not in jewels]
    share_out(table, haul.money, jewels, takers)
    if len(takers) == 1:
        acquire(table, takers[0], rest)
    else:
        table.ensure(Chest).put(rest)
        _offer_items(table, "Claim", rest)


def suggest_loot(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    yield from TABLES
    yield from (gear.name for gear in table.book[Gear] if gear.id != "fists")
    yield from (f"Treasure of {b.name}" for b in table.book[StatBlock] if b.treasure_rolls)
