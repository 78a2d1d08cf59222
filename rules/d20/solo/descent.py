"""How deep the party has come, and what it has yet to bring home."""

from typing import Annotated

from rules.core.engine import Table
from rules.core.inventory.purse import Bearer
from rules.core.model import Bound, Document, Money, PersonaId, Text
from rules.d20.solo.entries import Depth


class Descent(Document, kw_only=True):
    kind = "descent"
    # Quests that the party has come home from, and those of them that it won.
    past: Annotated[int, Bound(0, 1000)] = 0
    won: Annotated[int, Bound(0, 1000)] = 0
    haul: Money = 0  # treasure whose XP waits for the homecoming
    hired: PersonaId = ""
    graves: dict[Text, Text] = {}  # where each of the dead fell


def depth(table: Table) -> Depth:
    depths, descent = list(table.book[Depth]), table.find(Descent)
    return depths[min(descent.past if descent else 0, len(depths) - 1)]


def region(table: Table) -> str:
    return depth(table).id


def funds(table: Table) -> int:
    return sum(one.purse for one in table.party(Bearer))


def pay(table: Table, amount: int) -> None:
    """Take money from the party, as far as it has any, from each by their means."""
    left = funds(table)
    amount = min(amount, left)
    for one in (one for one in table.party(Bearer) if one.purse):
        share = amount * one.purse // left
        amount, left = amount - share, left - one.purse
        with table.in_detail():
            table.game.npcs.coins.pay(table, one, -share)


def is_regular(table: Table, one: Bearer) -> bool:
    """Whether someone is of the party for good, and so has a claim on its finds."""
    descent = table.find(Descent)
    return descent is None or one.id != descent.hired
