"""Damnation's titles, and the mutations that it brings (pp. 34-36)."""

from rules.black_death.traits import Trait

SINNER, HERETIC, DAMNED = 4, 10, 25


class Mutation(Trait, frozen=True, kw_only=True):
    file = "mutations"
    noun = "mutation"
    roll: int


def title_of(dp: int) -> str:
    return (
        "Saint"
        if dp < SINNER
        else "Sinner"
        if dp < HERETIC
        else "Heretic"
        if dp < DAMNED
        else "Damned"
    )
