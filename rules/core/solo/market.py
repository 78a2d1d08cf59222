"""A town's market with no GM: each ware in the menu, and one press for the lot."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.core.engine import Table
from rules.core.engine.solo import Errand
from rules.core.model.saga import Saga
from rules.core.solo import outcomes
from rules.core.solo.words import holds, solo_of
from rules.core.text import listed

NAMED = 2
LATE = 2  # quests behind the party, before anyone offers it favours
# What money can buy once the smith has nothing better: a label, an outcome, and the result.
FAVOURS = {
    "spy": ("Pay a spy", "edge", "The spy comes back thinner, with a sketch of the place."),
    "candles": (
        "Endow a vigil",
        "doom:-1",
        "Forty candles burn, and something flinches.",
    ),
}


class Ware(NamedTuple):
    """Something that a town would sell to this party."""

    key: str
    name: str
    hint: str  # what it improves
    price: int
    give: Callable[[], None]


class Sale(NamedTuple):
    """What the party has no use for."""

    what: str
    takings: int
    make: Callable[[], None]


def errands(table: Table, saga: Saga, wares: Sequence[Ware], sale: Sale | None) -> Iterator[Errand]:
    means, show = solo_of(table).funds(table), table.game.npcs.coins.show
    wares = [ware for ware in wares if ware.key not in saga.visited]
    kit = _kit(wares, means + (sale.takings if sale else 0))
    selling = f"{show(sale.takings)} for {sale.what}" if sale else ""
    if kit:
        names = [one.name for one in sorted(kit, key=lambda one: -one.price)]
        hint = f"{show(sum(one.price for one in kit))} for {some_of(names)}"
        label = "Sell and restock" if sale else "Buy the suggested kit"
        hint = f"get {selling}; pay {hint}" if sale else hint
        yield Errand("kit", label, hint, partial(_trade, table, saga, kit, sale))
    if sale:
        sell = partial(_trade, table, saga, [], sale)
        yield Errand("sell", "Sell the loot", selling, sell, menu=bool(kit))
    for ware in wares:
        if ware.price <= means:
            label, buy = f"Buy {ware.name}", partial(_trade, table, saga, [ware], None)
            yield Errand(ware.key, label, f"{show(ware.price)}: {ware.hint}", buy, menu=True)


def some_of(names: Sequence[str]) -> str:
    """The first few, since a town's card has little room."""
    rest = len(names) - NAMED
    return listed([*names[:NAMED], f"{rest} more"] if rest > 1 else names)


def _kit(wares: Sequence[Ware], means: int) -> list[Ware]:
    kit = []
    for ware in wares:
        if ware.price <= means:
            kit.append(ware)
            means -= ware.price
    return kit


def _trade(table: Table, saga: Saga, wares: Sequence[Ware], sale: Sale | None) -> None:
    show = table.game.npcs.coins.show
    table.headline("At the market", "good")
    if sale:
        saga.visited.append("sell")
        sale.make()
        table.note(f"Sold for {show(sale.takings)}: {sale.what}.")
    for ware in wares:
        saga.visited.append(ware.key)
        solo_of(table).pay(table, ware.price)
        table.option(ware.name[0].upper() + ware.name[1:], f"{ware.hint}. {show(ware.price)}")
        with table.in_detail():
            ware.give()


def favours(table: Table, saga: Saga) -> Iterator[Errand]:
    price = solo_of(table).favour
    if len(saga.done) + len(saga.failed) < LATE or not holds(table, saga, [f"coin:{price}"]):
        return
    for key, (label, gain, _) in FAVOURS.items():
        if key not in saga.visited and outcomes.hints(table, [gain]):
            outcome = [f"pay:{price}", gain]
            hint = ", ".join(outcomes.hints(table, outcome))
            yield Errand(key, label, hint, partial(_favour, table, saga, key, outcome), menu=True)


def _favour(table: Table, saga: Saga, key: str, outcome: list[str]) -> None:
    label, _, text = FAVOURS[key]
    table.headline(label, "good")
    table.note(text)
    saga.visited.append(key)
    saga.screen, saga.pending = "", outcome
