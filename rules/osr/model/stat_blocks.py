"""Stat blocks of monsters and hirelings, who have Hit Dice in place of a class."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.engine import formula
from rules.core.engine.game import Motive
from rules.core.fight.homebrew_foes import Notes, noted
from rules.core.model import Book, Entry
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.d20.foe_command import MOTIVES
from rules.osr.model.entries import COINS, TOP_LEVEL, Ability, ConditionEntry, Save
from rules.osr.model.spells import Spell

Tag = Literal["evil", "undead", "person", "animal", "domestic", "monstrous"]
TAGS: tuple[Tag, ...] = ("evil", "undead", "person", "animal", "domestic", "monstrous")

FEARLESS = 12
MOST_ATTACKS = 12
USUAL_MOVE = 40
# Basic Fantasy's awards, for under 1 Hit Die and then for 1 to 9.
XP = (10, 25, 75, 145, 240, 360, 500, 670, 875, 1075)
XP_PER_SPECIAL = (3, 12, 25, 30, 40, 45, 55, 65, 70, 75)

BlowNumbers = Annotated[tuple[int, ...], Meta(min_length=1, max_length=MOST_ATTACKS)]
Haunt = Literal["abbey", "castle", "tower", "village", "crypt", "mine", "underworld", "wilds"]


class Power(Entry, frozen=True, kw_only=True):
    """Something that a foe does besides its damage (OSR-POWERS)."""

    file = "powers"
    noun = "foe's power"
    working: Literal["hit", "last_hit", "gaze", "breath", "regenerate", "resist"]
    save: Save | None = None
    danger: str = ""  # a tag for that save
    dice: str = ""  # of damage, drain or healing
    drains: Ability | None = None
    status: str = ""
    rounds: str = ""  # dice for how long that lasts, as is the next; with neither, until cured
    turns: str = ""
    yields_to: str = ""  # the tag of the plain weapons that it can't resist

    def __post_init__(self) -> None:
        for dice in (self.dice, self.rounds, self.turns):
            formula(dice or "1")

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        return [("status", ConditionEntry, self.status)] if self.status else []


class StatBlock(Entry, frozen=True, kw_only=True):
    hit_dice: str  # as rolled: 2d8+1
    ac: Annotated[int, Meta(ge=0, le=40)]
    damage: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_ATTACKS)]
    morale: Annotated[int, Meta(ge=2, le=FEARLESS)]
    hp: Annotated[int, Meta(ge=0, le=9999)] = 0  # 0 rolls them
    specials: Annotated[int, Meta(ge=0, le=20)] = 0
    tags: tuple[Tag, ...] = ()
    move: Annotated[int, Meta(ge=0, le=999)] = USUAL_MOVE  # feet
    range: Annotated[int, Meta(ge=0, le=9999)] = 0  # feet that it shoots or throws
    motive: Motive = "spread"

    def __post_init__(self) -> None:
        for dice in self.damage:
            formula(dice)
        if not formula(self.hit_dice).dice:
            raise Refusal("Hit Dice are dice, such as 2d8+1.")

    @property
    def hd(self) -> int:
        """The number of Hit Dice, where 0 means under one."""
        dice, sides, plus = formula(self.hit_dice)
        return 0 if dice == 1 and (sides < 8 or plus < 0) else dice

    @property
    def xp(self) -> int:
        row = min(self.hd, len(XP) - 1)
        return XP[row] + self.specials * XP_PER_SPECIAL[row]

    @property
    def attack(self) -> int:
        return min(self.hd, 8)

    @property
    def line(self) -> str:
        """The stat block as one line, which /gm foe could read back."""
        dice, sides, plus = rolled = formula(self.hit_dice)
        hd = f"{dice}{f'{plus:+}' if plus else ''}" if sides == 8 else str(rolled)
        parts = [f"HD {hd}{'*' * self.specials}", *[f"HP {self.hp}"] * bool(self.hp)]
        parts += [f"AC {self.ac}", f"damage {'/'.join(self.damage)}", f"morale {self.morale}"]
        parts += [f"move {self.move}"] * (self.move != USUAL_MOVE)
        parts += [f"range {self.range}"] * bool(self.range)
        parts += [f"motive {self.motive}"] * (self.motive != "spread")
        return ", ".join([*parts, *self.tags])


class Monster(StatBlock, frozen=True, kw_only=True):
    file = "monsters"
    noun = "foe"
    secret = True
    brewable = True
    spells: Annotated[tuple[str, ...], Meta(max_length=MOST_ATTACKS)] = ()  # each cast once
    notes: Notes = ()
    powers: Annotated[tuple[str, ...], Meta(max_length=MOST_ATTACKS)] = ()
    # The blows, counted from 1, that bring a power which would otherwise follow every hit.
    brought_by: Annotated[dict[str, BlowNumbers], Meta(max_length=MOST_ATTACKS)] = {}
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1  # of the dungeon
    appearing: str = "1"  # dice
    haunts: tuple[Haunt, ...] = ()  # with none, it is never met by chance
    # As a printed line states them, in place of what its Hit Dice give.
    stated_xp: Annotated[int, Meta(ge=0, le=10**6)] | None = None
    stated_attack: Annotated[int, Meta(ge=-20, le=40)] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        formula(self.appearing)

    @property
    def xp(self) -> int:
        return super().xp if self.stated_xp is None else self.stated_xp

    @property
    def attack(self) -> int:
        return super().attack if self.stated_attack is None else self.stated_attack

    def brings(self, power: Power, blow: int) -> bool:
        """Whether a hit with that blow, counted from 1, brings a power that follows hits."""
        if power.id in self.brought_by:
            return blow in self.brought_by[power.id]
        return power.working == "hit" or blow == len(self.damage)

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        yield from (("spells", Spell, id) for id in self.spells)
        yield from (("powers", Power, id) for id in self.powers)

    def facts(self, book: Book) -> Iterable[str]:
        yield self.line
        if self.stated_attack is not None:
            yield f"Attacks at {self.stated_attack:+}"
        if self.spells:
            yield f"Casts {listed(book[Spell][id].name for id in self.spells)}"
        for power in (book[Power][id] for id in self.powers):
            blows = listed(map(str, self.brought_by.get(power.id, ())))
            yield f"{power.name}{f' (attack {blows})' * bool(blows)}: {power.text}"
        if self.haunts:
            yield f"Level {self.level} · {self.appearing} appear · haunts {listed(self.haunts)}"
        if self.motive in MOTIVES:
            yield MOTIVES[self.motive]
        yield from noted(self.notes)
        off_the_table = self.hd >= len(XP) and self.stated_xp is None
        beyond = " (the table ends at 9 HD; award more if you like)" * off_the_table
        yield f"Worth {self.xp:,} XP{beyond}"


class Hireling(StatBlock, frozen=True, kw_only=True):
    file = "hirelings"
    noun = "hireling"
    brewable = True
    wage: Annotated[int, Meta(ge=0, le=10**9)]  # copper a day
    fights: bool = True

    def facts(self, book: Book) -> Iterable[str]:
        yield self.line
        yield f"Wage: {COINS.show(self.wage)} a day. Hire with /item buy."
