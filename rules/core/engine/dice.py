"""The dice of one action."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from rules.core.refusal import Refusal
from rules.core.text.numbers import tidy

T = TypeVar("T")

_FORMULA = re.compile(r"(?:([1-9]\d?)?[dw]([1-9]\d{0,2}))?([+-]?\d{1,4})?")
_NO_SIDES = re.compile(r"(?<=\d)[dw](?!\d)")


class Formula(NamedTuple):
    """Dice as a book's table gives them, such as 2d6+1."""

    dice: int
    sides: int
    plus: int = 0

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.plus

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@lru_cache(1024)
def formula(text: str, bare_sides: int | None = None) -> Formula:
    """Read dice such as 2d6+1. With `bare_sides`, 3D means three dice of that many sides."""
    bare = tidy(text).lower().replace(" ", "")
    found = _FORMULA.fullmatch(_NO_SIDES.sub(f"d{bare_sides}", bare) if bare_sides else bare)
    if not bare or not found or (found[2] and found[3] and found[3][0].isdigit()):
        raise Refusal(f"I can't read “{text}” as dice. Write them like 1d8 or 2d6+1.")
    dice, sides, plus = found.groups()
    return Formula(int(dice or 1) if sides else 0, int(sides or 0), int(plus or 0))


class Dice:
    """An action's seeded dice. Every draw goes through `die`, so that a test can load them."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)

    def die(self, sides: int = 6) -> int:
        return int(self.rng.random() * sides) + 1

    def faces(self, count: int, sides: int = 6) -> list[int]:
        return [self.die(sides) for _ in range(count)]

    def total(self, count: int, sides: int = 6) -> int:
        return sum(self.faces(count, sides))

    def d66(self) -> int:
        return self.die() * 10 + self.die()

    def pick(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]
