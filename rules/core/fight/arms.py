"""Which of a character's weapons the fight's card puts on its main button."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

W = TypeVar("W")


class Arm(NamedTuple):
    harm: float  # to expect of it in a turn
    missile: bool
    in_hand: bool
    costs_a_hand: bool = False  # taking it up means doing without a shield or a second weapon


def best_weapon(weapons: Sequence[tuple[W, Arm]], *, apart: bool) -> W:
    """The deadliest of some weapons that can all get at the target.

    At close quarters nobody draws a missile weapon, or gives up their guard, if a blade will do.
    """
    blades = [pair for pair in weapons if not pair[1].missile]
    guarded = [pair for pair in blades if pair[1].in_hand or not pair[1].costs_a_hand] or blades
    shots = [
        pair for pair in weapons if pair[1].missile and (apart or pair[1].in_hand or not blades)
    ]
    return max(
        (*guarded, *shots),
        key=lambda pair: (pair[1].harm, pair[1].missile == apart, pair[1].in_hand),
    )[0]
