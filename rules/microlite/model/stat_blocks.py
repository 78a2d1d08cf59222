"""A foe's stat block, as data/microlite/foes.toml and homebrew give it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.engine import formula
from rules.core.engine.game import Motive
from rules.core.fight.homebrew_foes import Notes, noted
from rules.core.model import Book, Entry
from rules.core.text import listed
from rules.d20.foe_command import MOTIVES
from rules.d20.stat_line import HARMLESS
from rules.microlite.model.entries import SAVES, Bonus, Element, Large, Small, Tag

MOST_ATTACKS = 12
Overcomes = Literal["bludgeoning", "piercing", "slashing", "silver", "good", "magic"]


class FoeAttack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=32)]
    bonuses: Annotated[tuple[Bonus, ...], Meta(min_length=1, max_length=MOST_ATTACKS)]  # by blow
    damage: str
    element: Element = ""
    missile: bool = False
    range: Large = 120  # in feet, if it is a missile
    instead: bool = False  # made in place of the others, not with them
    plain: bool = False  # it doesn't bring the foe's rider

    def __post_init__(self) -> None:
        formula(self.damage)

    def __str__(self) -> str:
        bonuses = "/".join(f"{bonus:+}" for bonus in self.bonuses)
        damage = f"{self.damage} {self.element}".strip() if self.damage != HARMLESS else "no damage"
        missile = f" (missile, {self.range} ft)" if self.missile else ""
        return f"{'Or: ' * self.instead}{self.name} {bonuses}, {damage}{missile}"


_RIDERS = {
    "paralysis": "paralysis for 1d4+1 rounds",
    "drain": "1d4 STR drained",
    "venom": "1d4 DEX lost to poison",
}


class StatBlock(Entry, frozen=True, kw_only=True):
    file = "foes"
    noun = "foe"
    secret = True
    brewable = True
    hd: Annotated[int, Meta(ge=1, le=99)]
    el: Small = 0  # its Encounter Level, if that isn't its Hit Dice (ML-EL)
    hp: Annotated[int, Meta(ge=1, le=9999)]
    ac: Small
    init: Bonus = 0
    attacks: Annotated[tuple[FoeAttack, ...], Meta(min_length=1, max_length=MOST_ATTACKS)]
    saves: tuple[Bonus, Bonus, Bonus]
    tags: tuple[Tag, ...] = ()
    dr: Small = 0
    dr_unless: tuple[Overcomes, ...] = ()
    immune: tuple[Element, ...] = ()
    rider: Literal["", "paralysis", "drain", "venom"] = ""
    rider_dc: Small = 0
    stench: Small = 0  # its DC
    heals: Small = 0
    casts: Annotated[int, Meta(ge=0, le=9)] = 0  # arcane spells up to this level
    int_bonus: Bonus = 0
    speed: Annotated[int, Meta(ge=0, le=999)] = 30  # feet in a move
    motive: Motive = "spread"
    notes: Notes = ()

    @property
    def danger(self) -> str:
        """What a save against its rider is made against."""
        return "poison" if self.rider == "venom" else self.rider

    def facts(self, book: Book) -> Iterator[str]:
        level = f" · EL {self.el}" if self.el else ""
        yield f"HD {self.hd} · HP {self.hp} · AC {self.ac} · Init {self.init:+}{level}"
        yield from map(str, self.attacks)
        yield " · ".join(f"{n.title()} {b:+}" for n, b in zip(SAVES, self.saves, strict=True))
        yield f"Moves {self.speed} ft"
        if self.motive in MOTIVES:
            yield MOTIVES[self.motive]
        if self.tags:
            yield ", ".join(self.tags).capitalize()
        if self.dr:
            unless = f", unless it is {listed(self.dr_unless, 'or')}" if self.dr_unless else ""
            yield f"Ignores {self.dr} of each weapon's damage{unless}"
        if self.immune:
            yield f"Immune to {listed(self.immune)}"
        if self.rider:
            bringing = [attack.name.lower() for attack in self.attacks if not attack.plain]
            which = f" with {listed(bringing, 'or')}" * (len(bringing) < len(self.attacks))
            yield f"On a hit{which}: Fortitude DC {self.rider_dc}, or {_RIDERS[self.rider]}"
        if self.stench:
            yield f"Stench: Fortitude DC {self.stench} once a fight, or sickened"
        if self.heals:
            yield f"Heals {self.heals} a round"
        if self.casts:
            yield f"Casts arcane spells up to level {self.casts}, with INT {self.int_bonus:+}"
        yield from noted(self.notes)
