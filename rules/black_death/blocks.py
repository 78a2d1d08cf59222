"""Stat blocks, and the specials that they share (pp. 49-84)."""

from collections.abc import Iterable

from rules.black_death.skills import Ability, Skill
from rules.black_death.traits import Small, Trait
from rules.core.book import Entry


class Special(Trait, frozen=True, kw_only=True):
    file = "specials"
    noun = "special"
    secret = True
    brewable = True


class Block(Trait, frozen=True, kw_only=True):
    file = "monsters"
    noun = "monster"
    secret = True
    brewable = True
    kind: str  # animal, demon, fairy, human, monster or undead
    level: Small
    abilities: dict[Ability, Small]
    skills: dict[str, Small] = {}
    specials: tuple[str, ...] = ()

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        yield from super().references()
        yield from (("skills", Skill, id) for id in self.skills)
        yield from (("specials", Special, id) for id in self.specials)
