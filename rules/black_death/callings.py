"""The 28 classes (pp. 4-16). A class's effects are its special ability."""

from typing import Literal

from rules.black_death.traits import Trait


class Calling(Trait, frozen=True, kw_only=True):
    file = "classes"
    noun = "class"
    rank: Literal["Peasant", "Burgher", "Clergy", "Aristocrat"]
    primary: str
    secondary: tuple[str, str, str]
