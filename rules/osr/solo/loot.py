"""Treasure with no GM: finding it, bringing it home for XP, and spending it (OSR-SOLO)."""

from collections.abc import Iterator
from functools import partial

from rules.core.engine import Table, formula, offers
from rules.core.inventory import pack
from rules.core.model.saga import Saga
from rules.core.solo.market import Ware
from rules.core.solo.quiet import quietly
from rules.core.text import listed
from rules.d20.solo import company
from rules.d20.solo.descent import Descent, depth, is_regular
from rules.osr.characters import awards
from rules.osr.equipment import lore, magic_items, treasure
from rules.osr.model import arms, skills
from rules.osr.model.creature import MOST_PLUS, Chest, Creature, Item
from rules.osr.model.entries import ABILITIES, COINS, GP, Armor, Skill, Weapon, ware
from rules.osr.model.spells import Potion
from rules.osr.solo import characters

# The XP that a Guerrier needs to leave each depth's level behind.
STRIDES = (2000, 2000, 4000, 8000, 16_000, 16_000)
UNITS = (10, 20, 40, 80, 160, 160)  # gp, to one of an episode's money
A_FIND = 70  # in 100, of that, in gp
A_SCAR = 5  # of an episode's money, for each point that the surgeon gives back
TORCHES, SHOTS = 6, 20
_FINDS = (
    "a bag of old écus",
    "altar plate, stamped flat",
    "a dead man's rings, on a string",
    "a dowry that never arrived",
    "a regiment's back pay",
    "Spanish silver, still in the mint's paper",
    "a reliquary, less the saint",
    "pearls, sewn into a hem",
)


def unit(level: int) -> int:
    return UNITS[level - 1] * GP


def stride(table: Table) -> int:
    return STRIDES[depth(table).level - 1]


def loot(table: Table, finds: int) -> None:
    worth = finds * stride(table) * A_FIND // 100 * GP
    table.note(f"You find {table.dice.pick(_FINDS)}, worth {COINS.show(worth)}.", "bold")
    with quietly(table):
        COINS.share(table, table.party(Creature), worth)
    table.ensure(Descent).haul += worth


def ruling(table: Table, offer: offers.Offer) -> int:
    """Treasure found below earns nothing yet, so its sum is put by for the homecoming."""
    if offer.topic != treasure.TOPIC or table.get(Saga, "").screen == "town":
        return company.ruling(table, offer)
    table.ensure(Descent).haul += treasure.unrewarded(table)
    return -1


def bring_home(table: Table, won: bool) -> None:
    """Sell the gems and jewelry, and give the XP for those and for the coin."""
    descent, chest, party = table.ensure(Descent), table.ensure(Chest), table.party(Creature)
    jewels = sum(item.worth * item.count for item in chest.pack)
    chest.pack = [item for item in chest.pack if not item.worth]
    haul, descent.haul = descent.haul + jewels, 0
    with quietly(table):
        COINS.share(table, party, jewels)
        awards.share_xp(table, party, haul // GP)
    each = haul // GP // len(party)
    table.note(f"Brought home: {COINS.show(haul)}, for {each:,} XP each.", "bold", story=True)


def _regulars(table: Table) -> list[Creature]:
    regulars = (one for one in table.party(Creature) if is_regular(table, one))
    return sorted(regulars, key=lambda one: not one.owner)


def _worth(entry: Weapon | Armor, plus: int) -> float:
    if isinstance(entry, Armor):
        return entry.bonus + plus
    dice = formula(entry.damage)
    return dice.dice * (dice.sides + 1) / 2 + 2 * plus


def _gain(table: Table, one: Creature, item: Item) -> float:
    new = ware(table.book, item.id)
    if not isinstance(new, Weapon | Armor) or arms.why_forbidden(table, one, new):
        return 0
    if isinstance(new, Weapon):
        held = arms.in_hand(table, one)
        if new.ammunition or new.two_handed > held.two_handed:
            return 0
        own = 2 * (one.specialties.count(new.id) - one.specialties.count(held.id))
        return own + _worth(new, item.plus) - _worth(held, arms.magic_plus(table, one, held.id))
    worn = ware(table.book, one.off_hand if new.is_shield else one.armor)
    if isinstance(worn, Armor):
        return _worth(new, item.plus) - _worth(worn, arms.magic_plus(table, one, worn.id))
    return 0 if worn else _worth(new, item.plus)


def _equip(table: Table, one: Creature, item: Item) -> None:
    entry, before = ware(table.book, item.id), (one.hand, one.off_hand, one.armor)
    assert entry  # or there would be no gain in it
    arms.put_on(one, entry)
    replaced = {*before} - {one.hand, one.off_hand, one.armor} | {item.id}
    instead = ""
    if former := next((held for held in one.pack if held.id in replaced), None):
        instead = f", in place of {item_name(table, former)}"
        table.ensure(Chest).put([pack.take(one.pack, former)])
    pack.add(one.pack, item)
    arms.unequip_missing(one)
    table.note(f"{one.name} equips: {item.label or entry.name}{instead}.")


def hand_out(table: Table) -> None:
    chest, regulars = table.ensure(Chest), _regulars(table)
    for item in [item for item in chest.pack if item.nature]:
        true = lore.true_form(table, pack.take(chest.pack, item))
        table.note(f"{item.label} turns out to be: {true.label}.")
        chest.put([true])
    for item in chest.pack[:] if regulars else ():
        best = max(regulars, key=partial(_gain, table, item=item))
        if item.potion == "healing":
            pack.add(regulars[0].pack, pack.take(chest.pack, item, item.count))
        elif _gain(table, best, item) > 0:
            _equip(table, best, pack.take(chest.pack, item))


def potion(table: Table, count: int = 1) -> None:
    healing = table.book[Potion]["healing"]
    table.ensure(Chest).put([Item(label=healing.name, potion=healing.id, count=count)])


def provision(table: Table) -> None:
    party = table.party(Creature)
    pack.top_up(party[0].pack, Item(id="torch", count=TORCHES))
    pack.top_up(party[0].pack, Item(id="tinderbox", count=1))
    for one in party:
        for weapon in arms.carried(table, one):
            if weapon.ammunition:
                pack.top_up(one.pack, Item(id=weapon.ammunition, count=SHOTS))


def _price(table: Table, item: Item) -> int:
    entry = ware(table.book, item.id)
    plain = entry.price if isinstance(entry, Weapon | Armor) else 0
    return magic_items.price(table.book, item) or plain


def item_name(table: Table, item: Item) -> str:
    entry = ware(table.book, item.id)
    return item.label or (entry.name if entry else "oddments")


def resale(table: Table, item: Item) -> int:
    return _price(table, item) * item.count // 2


def wares(table: Table, level: int) -> Iterator[Ware]:
    """The town's smith grows more ambitious as the party does."""
    count, plus = 2 + level, min(level // 2, MOST_PLUS)
    price, give = count * table.book[Potion]["healing"].price, partial(potion, table, count)
    yield Ware("potions", f"{count} healing potions", "each heals 1d6+1, at need", price, give)
    yield from _tools(table)
    yield from _surgery(table, level)
    regulars = _regulars(table)
    stock: dict[str, list[Weapon | Armor]] = {
        "weapons": [*table.book[Weapon]],
        "armor": [one for one in table.book[Armor] if not one.is_shield],
    }
    for kind, entries in stock.items():
        items = [Item(id=e.id, plus=plus, label=f"{e.name} +{plus}" * bool(plus)) for e in entries]
        best = [(one, max(items, key=partial(_gain, table, one))) for one in regulars]
        if order := [(one, item) for one, item in best if _gain(table, one, item) > 0]:
            price = sum(_price(table, item) for _, item in order)
            name = f"+{plus} {kind}" if plus else f"better {kind}"
            better = "a better attack" if kind == "weapons" else "a better AC"
            hint = f"{better} for {listed(one.name for one, _ in order)}"
            yield Ware(kind, name, hint, price, partial(_deliver, table, order))


def _tools(table: Table) -> Iterator[Ware]:
    """For the skills that players have put points in."""
    for one in (one for one in _regulars(table) if one.owner):
        for skill in (skill for skill in table.book[Skill] if one.skills.get(skill.id)):
            if tool := skills.missing_tool(table, one, skill):
                name, hint = f"{tool.name.lower()} for {one.name}", f"{skill.name} +1 in 6"
                give = partial(pack.top_up, one.pack, Item(id=tool.id, count=tool.bundle))
                yield Ware(f"{tool.id}{one.id}", name, hint, tool.price, give)


def _surgery(table: Table, level: int) -> Iterator[Ware]:
    """With no GM, a scar need not be for life (OSR-SURGEON)."""
    for one in _regulars(table):
        if one.scars:
            gains = listed(f"{ABILITIES[id]} +{points}" for id, points in one.scars.items())
            price = sum(one.scars.values()) * A_SCAR * unit(level)
            mend = partial(characters.mend_scars, table, one)
            yield Ware(
                f"scars{one.id}", f"surgery for {one.name}", f"mends scars: {gains}", price, mend
            )


def _deliver(table: Table, order: list[tuple[Creature, Item]]) -> None:
    for one, item in order:
        _equip(table, one, item)
