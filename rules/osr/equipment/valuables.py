"""Gems and the like, whose worth only the GM and a Vagabond know, and whose XP waits for a sale."""

from collections.abc import Iterator

from rules.core.engine import Chapter, Table
from rules.core.engine.game import Waiting
from rules.core.limits import MENU
from rules.core.model import Action, Choice, Who
from rules.core.refusal import Refusal
from rules.core.text import listed, stacked
from rules.osr.equipment import treasure
from rules.osr.model.creature import Chest, Creature, Item
from rules.osr.model.entries import COINS

NAMED = 3  # on the panel's line


class SellValuables(Action, frozen=True):
    """With neither field, or with a sum that is out of date, it shows what there is to sell."""

    who = Who.GM
    only: str = ""
    agreed: int = 0  # the worth of them all, as the GM was shown it


def _worth(items: list[Item]) -> int:
    return sum(item.worth * item.count for item in items)


def tell_gm(table: Table, items: list[Item]) -> None:
    if items and not table.bot_is_gm:
        with table.privately():
            treasure.tell_worth(table, items)
            table.note("Valuables earn 1 XP a gp, once sold.", "small")
            table.button("Sell the valuables", SellValuables())


def sell(table: Table, action: SellValuables) -> None:
    """Each at its full worth, and for the party, whoever carried it."""
    if not (held := treasure.valuables(table)):
        raise Refusal("The party has no valuables to sell.")
    sold = [item for item in held if item.label == action.only] if action.only else held
    if not sold or not (action.only or action.agreed == _worth(held)):
        table.audience = table.user.id
        _show(table)
        return
    what = f"Sold: {action.only}," if action.only else "The valuables sell"
    table.headline(f"{what} for {COINS.show(_worth(sold))}", "good")
    treasure.tell_worth(table, sold)
    chest = table.ensure(Chest)
    chest.pay(table, COINS, _worth(sold))
    chest.pack = [item for item in chest.pack if item not in sold]
    for member in table.company(Creature):
        member.pack = [item for item in member.pack if item not in sold]
    treasure.add_to_haul(table, _worth(sold))


def _show(table: Table) -> None:
    held = treasure.valuables(table)
    table.headline(f"Valuables, worth {COINS.show(_worth(held))}")
    treasure.tell_worth(table, held)
    table.note("The coin goes to the party chest, and earns 1 XP a gp.", "small")
    table.button("Sell them all", SellValuables(agreed=_worth(held)), main=True)
    if (labels := list(dict.fromkeys(item.label for item in held)))[1:]:
        choices = (Choice(label, label) for label in labels[:MENU])
        table.menu("Sell only", SellValuables(), "only", choices)


def _waiting(table: Table) -> Iterator[Waiting]:
    if not table.bot_is_gm and (held := treasure.valuables(table)):
        names = [stacked(item.label, item.count) for item in held[:NAMED]]
        names += [f"{len(held) - NAMED} more"] * (len(held) > NAMED)
        yield Waiting("valuables:", f"Valuables to sell, for their XP: {listed(names)}.", _show)


CHAPTER = Chapter(
    handlers={SellValuables: sell},
    waiting=_waiting,
    spent={SellValuables: lambda table, action: not treasure.valuables(table)},
)
