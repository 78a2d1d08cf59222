"""Feeding a march: foraging, rations, money and hunger (p. 40; rulings travel-food, underfed)."""

from contextlib import nullcontext
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.black_death.model import place, prices, rolls, shared_bills
from rules.black_death.model.chest import Chest
from rules.black_death.model.conditions import keep_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, MONEY, Gear, Item
from rules.black_death.model.harm import is_down
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.place import FAMINE_DICE, Whereabouts
from rules.black_death.model.seasons import season_of
from rules.black_death.travel.routes import March, TravelMode
from rules.core.engine import Option, Table, lift
from rules.core.engine.seclusion import sorted_at_once
from rules.core.inventory import pack
from rules.core.text import counted, listed

RATIONS = "rations"
BY_ORDER, BY_WANT = "order", "want"  # its sources; with neither, the GM imposed it

FORAGING = Option(
    "foraging",
    "Foraging on the road",
    {
        "yes": "Offer to hunt and gather. The party's best forager rolls, to halve the food bill.",
        "no": "Leave it to others.",
    },
)
APPETITE = Option(
    "rations",
    "Rations on the road",
    {
        "full": "Eat properly.",
        "half": "Pay half and go underfed: checks are 1 harder, and the party loses 1 MP.",
    },
)


class FoodShare(NamedTuple):
    eater: Creature
    own_rations: int
    common_rations: int
    money: int


def on_half_rations(table: Table, who: Creature) -> bool:
    """Whether someone eats half rations, by standing order or at the GM's word."""
    hunger = who.condition(ConditionId.UNDERFED)
    return table.order(who, APPETITE.id) == "half" or bool(hunger and not hunger.source)


def going_hungry(table: Table) -> bool:
    hungers = (who.condition(ConditionId.UNDERFED) for who in table.company(Creature))
    return any(hunger and hunger.source == BY_WANT for hunger in hungers)


def price_rises(table: Table, leg: March, origin: str, *, first: bool = True) -> list[prices.Rise]:
    """The rises in food's price where a march begins. Only the first can be in a settlement."""
    season = season_of(leg.start)
    size = place.size_here(table) if first else None
    return prices.rises(table, "food", season, place.condition_of(table, origin, season), size)


def shares(
    table: Table, mode: TravelMode, leg: March, part: Fraction, hungry: bool
) -> list[FoodShare]:
    """What each must find for a march. Carried rations are eaten first, at their list price."""
    factor = prices.factor_of(price_rises(table, leg, table.ensure(Whereabouts).region))
    ration = table.base_book[Gear][RATIONS].price
    common = pack.count_of(table.ensure(Chest).pack, RATIONS)
    found = []
    for who in table.company(Creature):
        half = hungry or on_half_rations(table, who)
        need = mode.groschen * GROSCHEN * leg.mp * part / (2 if half else 1)
        own = min(pack.count_of(who.pack, RATIONS), need // ration)
        shared = min(common, need // ration - own)
        common -= shared
        found.append(FoodShare(who, own, shared, ceil((need - (own + shared) * ration) * factor)))
    return found


def bill(table: Table, mode: TravelMode, leg: March, part: Fraction = Fraction(1)) -> int:
    return sum(share.money for share in shares(table, mode, leg, part, hungry=False))


def forager(table: Table, wanted: bool | None) -> Creature | None:
    """The likeliest forager, if any. The journey's own word overrules standing orders."""
    willing = table.company(Creature) if wanted is not False else []
    if wanted is None:
        willing = [who for who in willing if table.order(who, FORAGING.id) == "yes"]
    able = (who for who in willing if not is_down(table, who))
    return max(able, key=lambda who: rolls.make_task(table, who, "survival").chance, default=None)


def forage(table: Table, mode: TravelMode, leg: March, wanted: bool | None) -> Fraction:
    """Forage for a march, and return the part of its food that is still to be bought."""
    who = forager(table, wanted)
    if who is None or leg.step.way == "sea" or not leg.mp:
        return Fraction(1)
    condition = place.condition_of(table, table.ensure(Whereabouts).region, season_of(leg.start))
    dice = max(mode.forage_dice, FAMINE_DICE if condition and condition.famine else 0)
    if rolls.check(table, who, "survival", dice=dice).passed:
        table.note(f"{who.name} forages well, which halves the food bill.")
        return Fraction(1, 2)
    table.note(f"{who.name} forages, and finds little.")
    return Fraction(1)


def buy(table: Table, mode: TravelMode, leg: March, part: Fraction, hungry: bool) -> None:
    """Buy and eat a march's food. The hungry pay what they can."""
    due = shares(table, mode, leg, part, hungry)
    if not due:
        return
    for share in due:
        _eat(share.eater.pack, share.own_rations)
        _eat(table.ensure(Chest).pack, share.common_rations)
    with shared_bills.itemised(table, "food"):
        paid = shared_bills.collect(table, ((share.eater, share.money) for share in due), "Food")
    eaten = sum(share.own_rations + share.common_rations for share in due)
    carried = f" and {counted(eaten, 'week')} of carried rations" if eaten else ""
    with table.in_detail() if paid and not eaten else nullcontext():  # the whole bill is told last
        table.note(f"Food for {len(due)}: {MONEY.show(paid)}{carried}.")


def _eat(items: list[Item], count: int) -> None:
    while count:
        stack = next(item for item in items if item.id == RATIONS)
        count -= pack.take(items, stack, min(count, stack.count)).count


def set_hunger(table: Table, *, want: bool = False, marching: bool = True) -> None:
    """Settle who is underfed from now on. What the GM imposed is the GM's to lift."""
    began, ended = [], []
    for who in table.company(Creature):
        hunger = who.condition(ConditionId.UNDERFED)
        if hunger and not hunger.source:
            continue
        if want or (marching and on_half_rations(table, who)):
            source = BY_WANT if want else BY_ORDER
            keep_condition(table, who, ConditionId.UNDERFED, source=source)
            began += [] if hunger else [who.name]
        elif hunger:
            lift(table, who, hunger, quietly=True)
            ended.append(who.name)
    with sorted_at_once(table):
        if began:
            table.note(f"Underfed: {listed(began)}. Checks are 1 harder, and the party loses 1 MP.")
        if ended:
            table.note(f"No longer underfed: {listed(ended)}.")
