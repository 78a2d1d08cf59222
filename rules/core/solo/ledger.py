"""Telling what a step of the story has earned and cost, much of which the rules do quietly."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.engine import Table
from rules.core.solo.words import players, solo_of
from rules.core.text import listed


def is_open(table: Table) -> bool:
    """Whether the table may hear what each player has earned."""
    return not solo_of(table).earns_in_secret or len(players(table)) == 1


@contextmanager
def earnings(table: Table) -> Iterator[None]:
    """Tell the XP or AP that the players' characters gain meanwhile."""
    solo = solo_of(table)
    before = {one.id: solo.earned(one) for one in players(table)}
    yield
    earners: dict[int, list[str]] = {}
    for one in players(table):
        if one.id not in before or (gain := solo.earned(one) - before[one.id]) <= 0:
            continue
        if is_open(table):
            earners.setdefault(gain, []).append(one.name)
        else:
            with table.privately(one):
                table.note(f"{one.name}: +{solo.show_earned(gain)}")
    for gain, names in earners.items():
        table.note(f"{listed(names)}: +{solo.show_earned(gain)}")


@contextmanager
def money(table: Table) -> Iterator[None]:
    """Tell how the party's money changes meanwhile."""
    funds, show = solo_of(table).funds, table.game.npcs.coins.show
    before = funds(table)
    yield
    if (after := funds(table)) != before:
        table.note(f"The party's money: {show(before)} → {show(after)}")
