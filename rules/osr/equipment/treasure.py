"""Treasure: what it is worth, and the XP that waits until it is brought home (OSR-XP)."""

from rules.core.engine import Table, offers
from rules.core.model import Action, Who
from rules.d20.solo.descent import Descent
from rules.osr.model.creature import Chest, Creature, Item, feature_rank
from rules.osr.model.entries import COINS, GP

TOPIC = "haul"


class BringHome(Action, frozen=True):
    """Award the XP for coin that the party already has."""

    who = Who.NOBODY
    coin: int


def unrewarded(table: Table) -> int:
    """The coin, found or from treasure sold, whose XP the GM has yet to award or refuse."""
    waiting = (offers.choice_of(table, offer) for offer in offers.waiting(table, TOPIC))
    return sum(action.coin for action in waiting if isinstance(action, BringHome))


def add_to_haul(table: Table, coin: int) -> None:
    """Change the sum that waits for its XP. It has one question, so it is paid for once."""
    coin += unrewarded(table)
    offers.lapse(table, TOPIC)
    if coin >= GP:
        # With no GM, earlier finds have been put by already.
        descent = table.find(Descent) if table.saga else None
        haul = coin + (descent.haul if descent else 0)
        text = (
            f"The party's treasure, {COINS.show(haul)} so far, is worth {haul // GP:,} XP among "
            "them once it is brought home."
        )
        offers.offer(table, TOPIC, text, {"GM: award the XP": BringHome(coin), "GM: no XP": None})


def coin_held(table: Table) -> int:
    return table.ensure(Chest).purse + sum(member.purse for member in table.company(Creature))


def valuables(table: Table) -> list[Item]:
    packs = [table.ensure(Chest).pack, *(member.pack for member in table.company(Creature))]
    return [item for held in packs for item in held if item.worth]


def tell_worth(table: Table, items: list[Item]) -> None:
    for item in items:
        each = " each" if item.count > 1 else ""
        table.note(f"{item.label}: worth {COINS.show(item.worth)}{each}")


def tell_appraisers(table: Table, items: list[Item]) -> None:
    """Tell each Vagabond, who always knows, what some new treasure is worth."""
    appraisers = (c for c in table.party(Creature) if feature_rank(table, c, "appraise"))
    for owner in dict.fromkeys(appraiser.owner for appraiser in appraisers):
        with table.privately(owner):
            tell_worth(table, items)
