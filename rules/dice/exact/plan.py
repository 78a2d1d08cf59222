"""A distribution not yet computed: bounds on it, from which later steps are priced."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from math import ceil, floor, lcm
from typing import Any

from icepool import Die as Die  # type: ignore[import-untyped]

from rules.dice.exact.work import Budget, pairing, tabulating
from rules.dice.limits import MAX_DIGITS, MAX_TOTAL, DiceError
from rules.dice.tree import COMPARISONS, EXTREMES, FUNCTIONS, OPERATORS, Value


@dataclass
class Plan:
    compute: Callable[[], Die]
    low: Value
    high: Value
    size: int  # No more totals than this.
    bits: int  # No weight is longer than this.
    grain: int = 1  # No total has a larger denominator.
    even: bool = True  # Whether every total is a multiple of 1/grain.

    def __post_init__(self) -> None:
        # Keeps arithmetic on totals at a fixed price, and their hashes apart.
        if max(1, self.reach) * self.grain >= MAX_TOTAL:
            raise DiceError(f"Odds need numbers of at most {MAX_DIGITS} digits. Use smaller ones.")
        if self.even:
            self.size = min(self.size, int((self.high - self.low) * self.grain) + 1)

    @property
    def reach(self) -> Value:
        return max(-self.low, self.high)

    @property
    def whole(self) -> bool:
        return self.grain == 1


def bits_of(die: Die) -> int:
    return int.bit_length(die.denominator())


def known(die: Die) -> Plan:
    """A die of whole numbers that is already worked out."""
    return Plan(lambda: die, die.min_outcome(), die.max_outcome(), len(die), bits_of(die))


def constant(value: Value) -> Plan:
    return Plan(lambda: Die([value]), value, value, 1, 0, value.denominator)


def mapped(die: Die, function: Callable[[Any], Value]) -> Die:
    weights: Counter[Value] = Counter()
    for value, weight in die.items():
        weights[function(value)] += weight
    return Die(weights)


def apply(name: str, plan: Plan, budget: Budget) -> Plan:
    """One of the notation's functions, or `int` for the cut to a whole total."""
    if plan.whole and name not in ("-", "abs"):
        return plan
    function: Callable[[Value], Value] = int if name == "int" else FUNCTIONS[name]
    ends = [function(plan.low), function(plan.high)]
    if name == "abs" and plan.low < 0 < plan.high:
        ends.append(0)
    budget.reserve(tabulating(plan.size, plan.bits, plan.whole))
    result = replace(
        plan, compute=lambda: mapped(plan.compute(), function), low=min(ends), high=max(ends)
    )
    return result if name in ("-", "abs") else replace(result, grain=1, even=True)


def combine(symbol: str, left: Plan, right: Plan, budget: Budget) -> Plan:
    """An operator, a comparison, `min` or `max` between two independent totals."""
    function = _operation(symbol)
    pairs = left.size * right.size
    low, high, grain, even = _bounds(symbol, function, left, right)
    plan = Plan(
        lambda: left.compute().binary_operator(right.compute(), function),
        *(low, high, pairs, left.bits + right.bits, grain, even),
    )
    whole = left.whole and right.whole and symbol != "/"
    called = 1 if symbol in "+-×" else 2  # The rest are Python functions, not built-ins.
    budget.reserve(called * pairing(pairs, left.bits, right.bits, whole))
    budget.reserve(tabulating(plan.size, plan.bits, whole))
    return plan


def _operation(symbol: str) -> Callable[[Value, Value], Value]:
    if symbol in EXTREMES:
        return lambda one, other: EXTREMES[symbol]((one, other))
    if symbol in COMPARISONS:
        return lambda one, other: int(COMPARISONS[symbol](one, other))
    return OPERATORS[symbol]


def _bounds(
    symbol: str, function: Callable[[Value, Value], Value], left: Plan, right: Plan
) -> tuple[Value, Value, int, bool]:
    """The low, high, grain and evenness of a combination."""
    even = left.even and right.even
    grain = common_grain(left, right) if symbol != "×" else left.grain * right.grain
    if symbol in COMPARISONS:
        return 0, 1, 1, True
    if symbol == "%":
        return min(0, right.low), max(0, right.high), grain, even
    ends = [right.low, right.high]
    if symbol in "//":  # A quotient is largest where the divisor is nearest to zero.
        nearest = Fraction(1, right.grain)
        ends += [end for end in (nearest, -nearest) if right.low <= end <= right.high]
        ends = [end for end in ends if end] or ends
    corners = [function(one, other) for one in (left.low, left.high) for other in ends]
    low, high = min(corners), max(corners)
    if symbol == "//":
        return low, high, 1, True
    if symbol == "/":
        if right.low == right.high:
            return low, high, left.grain * abs(right.low.numerator), left.even
        return floor(low), ceil(high), left.grain * ceil(right.reach * right.grain), False
    return low, high, grain, even


def common_grain(left: Plan, right: Plan) -> int:
    return lcm(left.grain, right.grain) if left.even and right.even else left.grain * right.grain


def summed(plan: Plan, count: int, budget: Budget) -> Plan:
    """`count` independent rolls of a whole total, added up."""
    if count < 2:
        return plan if count else constant(0)
    size = choices = plan.size
    span = int(plan.high - plan.low)
    for done in range(1, count):
        budget.reserve(pairing(size * plan.size, done * plan.bits, plan.bits))
        # Sparse totals are bounded by the ways to choose them, dense ones by their range.
        choices = choices * (plan.size + done) // (done + 1)
        size = min(choices, span * (done + 1) + 1)
        budget.reserve(tabulating(size, (done + 1) * plan.bits))

    def compute() -> Die:
        # icepool's own `count @ die` recurses once per die, which overflows the stack.
        return reduce(Die.__add__, [plan.compute()] * count)

    return Plan(compute, plan.low * count, plan.high * count, size, plan.bits * count)
