"""The seven abilities and the 45 skills (pp. 3, 16)."""

from collections.abc import Iterable
from typing import Literal, get_args

from rules.core.book import Book, Entry

Ability = Literal["STR", "AGI", "CON", "INT", "WIL", "PER", "CHA"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)


class Skill(Entry, frozen=True, kw_only=True):
    file = "skills"
    noun = "skill"
    ability: Ability

    def facts(self, book: Book) -> Iterable[str]:
        yield f"3D against {self.name} + {self.ability}"
