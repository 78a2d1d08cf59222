"""Keeping and dropping like dice by rank, without listing the ways they can fall.

icepool's pools do this too, but recurse once per face and keep every pool in a global cache.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb

from rules.dice.exact.plan import Die, Plan, bits_of
from rules.dice.exact.single import Score
from rules.dice.exact.work import Budget, pairing, tabulating
from rules.dice.tree import Kind, Modifier, Value


def only_ranks(modifier: Modifier) -> bool:
    return modifier.kind in (Kind.KEEP, Kind.DROP) and not modifier.pick.ranges


def ranked(
    die: Die, count: int, modifiers: Sequence[Modifier], score: Score, budget: Budget
) -> Plan:
    budget.spend(count * len(modifiers) / 2 + count + 2 * len(die))
    live = set(range(count))
    for modifier in modifiers:
        picked = modifier.pick.among(list(live), range(count))
        live = picked if modifier.kind is Kind.KEEP else live - picked
    counted = [rank in live for rank in range(count)]
    faces = [(score(value), weight) for value, weight in die.items()]
    if 2 * sum(live) < len(live) * (count - 1):  # Dropped dice first, so that totals stay few.
        counted.reverse()
        faces.reverse()
    kept = [0, *accumulate(counted)]

    low, high = min(faces)[0], max(faces)[0]
    bits = count * bits_of(die)

    def totals(dice: int) -> int:
        return min(int(high - low) * dice + 1, comb(len(faces) + dice - 1, dice))

    for placed in range(count):
        # Four more pairs stand for working out each step's weight.
        steps = len(faces) * (count - placed + 1) * (totals(kept[placed]) + 4)
        budget.reserve(pairing(steps, bits / 2, bits / 2))
    budget.reserve(tabulating(totals(len(live)), bits))
    return Plan(
        lambda: _place(faces, kept), low * len(live), high * len(live), totals(len(live)), bits
    )


def _place(faces: Sequence[tuple[Value, int]], kept: Sequence[int]) -> Die:
    """Go through the faces in order, deciding how many of the unplaced dice show each."""
    count = len(kept) - 1
    by_placed: list[Counter[Value]] = [Counter({0: 1}), *(Counter() for _ in range(count))]
    for worth, weight in faces:
        for placed in reversed(range(count)):
            ways = 1
            for showing in range(1, count - placed + 1):
                ways = ways * weight * (count - placed - showing + 1) // showing
                gain = worth * (kept[placed + showing] - kept[placed])
                after = by_placed[placed + showing]
                for total, so_far in by_placed[placed].items():
                    after[total + gain] += so_far * ways
    return Die(by_placed[count])
