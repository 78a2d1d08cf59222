"""Damnation's titles, and the mutations that it brings (pp. 34-36)."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.black_death.traits import State, Trait
from rules.core.book import Book, Entry

SINNER, HERETIC, DAMNED = 4, 10, 25


class Title(NamedTuple):
    name: str
    least_dp: int
    marked_on: int  # at most this on 2D, at a new moon
    hinders: int  # added to the roll of a prayer for them
    effect: str


TITLES = (
    Title("Saint", 0, 0, 0, "+1 magic resistance against Hell, and safe from the moon."),
    Title("Sinner", SINNER, 2, 1, "Prayers for them add 1 to the roll. The moon marks on 2."),
    Title("Heretic", HERETIC, 3, 3, "Prayers for them add 3 to the roll. The moon marks on 2-3."),
    Title(
        "Damned", DAMNED, 5, 0, "No prayer helps them, and they will rise. The moon marks on 2-5."
    ),
)


class Mutation(Trait, frozen=True, kw_only=True):
    file = "mutations"
    noun = "mutation"
    roll: int
    states: tuple[str, ...] = ()  # the conditions that it keeps, which go when it does

    @property
    def row(self) -> str:
        return f"{self.roll // 10}-{self.roll % 10}"

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        yield from super().references()
        yield from (("states", State, id) for id in self.states)

    def facts(self, book: Book) -> Iterable[str]:
        """Its text gives its effects."""
        yield f"Drawn at a new moon, on d66 {self.row}"


def title_for(dp: int) -> Title:
    return next(title for title in reversed(TITLES) if dp >= title.least_dp)


def title_of(dp: int) -> str:
    return title_for(dp).name
