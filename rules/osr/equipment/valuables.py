"""Gems and the like, whose worth only the GM and a Vagabond know, and whose XP waits for a sale."""

from collections.abc import Iterator

from rules.core.engine import Chapter, Table
from rules.core.engine.game import Waiting
from rules.core.model import Action, Who
from rules.core.refusal import Refusal
from rules.core.text import listed, stacked
from rules.osr.equipment import treasure
from rules.osr.model.creature import Chest, Creature, Item
from rules.osr.model.entries import COINS

NAMED = 3  # on the panel's line


class SellValuables(Action, frozen=True):
    who = Who.GM


def _worth(items: list[Item]) -> int:
    return sum(item.worth * item.count for item in items)


def tell_gm(table: Table, items: list[Item]) -> None:
    if items and not table.bot_is_gm:
        with table.privately():
            treasure.tell_worth(table, items)
            table.note("Valuables earn 1 XP a gp, once sold.", "small")
            table.button("Sell the valuables", SellValuables())


def sell_all(table: Table, action: SellValuables) -> None:
    """Each at its full worth, with the coin going to whoever held it."""
    if not (held := treasure.valuables(table)):
        raise Refusal("The party has no valuables to sell.")
    table.headline(f"The valuables sell for {COINS.show(_worth(held))}", "good")
    treasure.tell_worth(table, held)
    chest = table.ensure(Chest)
    if takings := _worth(chest.pack):
        chest.pay(table, COINS, takings)
        chest.pack = [item for item in chest.pack if not item.worth]
    for member in table.company(Creature):
        COINS.pay(table, member, _worth(member.pack))
        member.pack = [item for item in member.pack if not item.worth]
    treasure.add_to_haul(table, _worth(held))


def _show(table: Table) -> None:
    held = treasure.valuables(table)
    table.headline(f"Valuables, worth {COINS.show(_worth(held))}")
    tell_gm(table, held)


def _waiting(table: Table) -> Iterator[Waiting]:
    if not table.bot_is_gm and (held := treasure.valuables(table)):
        names = [stacked(item.label, item.count) for item in held[:NAMED]]
        names += [f"{len(held) - NAMED} more"] * (len(held) > NAMED)
        yield Waiting("valuables:", f"Valuables to sell, for their XP: {listed(names)}.", _show)


CHAPTER = Chapter(
    handlers={SellValuables: sell_all},
    waiting=_waiting,
    spent={SellValuables: lambda table, action: not treasure.valuables(table)},
)
