"""Exact odds, from the same syntax tree that is rolled."""

from dataclasses import dataclass
from fractions import Fraction

from rules.dice.parser import parse
from rules.dice.tree import COMPARISONS, Comparison, Expression, Number, Value


@dataclass(frozen=True)
class Forecast:
    """The spread of a total. For a lone comparison it is the spread of the sum that is judged."""

    expression: Expression
    spread: dict[Value, Fraction]  # In rising order.
    mean: Fraction
    explodes: bool  # If so, explosions were cut at EXPLOSION_DEPTH.
    success: Fraction | None = None
    passing: frozenset[Value] = frozenset()
    opposed: bool = False  # The target isn't a plain number, so the spread is left minus right.


def odds(text: str, *, bare_sides: int | None = None) -> dict[int, Fraction]:
    """The chance of each total that `roll` can give, in rising order, or DiceError."""
    found = forecast(text, bare_sides=bare_sides)
    if found.success is None:
        return {int(total): chance for total, chance in found.spread.items()}
    return {
        total: chance for total, chance in enumerate([1 - found.success, found.success]) if chance
    }


def forecast(text: str, *, bare_sides: int | None = None) -> Forecast:
    expression = parse(text, bare_sides)
    from rules.dice.exact.planner import Planner  # Loads icepool, which rolling never needs.

    planner = Planner()
    root = expression.root
    comparison = root if isinstance(root, Comparison) and expression.repeats == 1 else None
    plan, target = planner.judged(comparison) if comparison else (planner.total(expression), 0)
    die = planner.finish(plan)

    ways = die.denominator()
    spread = {value: Fraction(weight, ways) for value, weight in die.items()}
    mean = Fraction(sum(value * weight for value, weight in die.items()), ways)
    if not comparison:
        return Forecast(expression, spread, mean, planner.explodes)
    passes = COMPARISONS[comparison.sign]
    passing = {value: weight for value, weight in die.items() if passes(value, target)}
    success = Fraction(sum(passing.values()), ways)
    opposed = not isinstance(comparison.right, Number)
    return Forecast(
        expression, spread, mean, planner.explodes, success, frozenset(passing), opposed
    )
