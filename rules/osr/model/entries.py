"""The entries of the tables in data/osr/, apart from spells and stat blocks."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.engine import formula
from rules.core.inventory.purse import Coin, Coinage
from rules.core.model import Book, Entry, Modifier
from rules.core.model.effects import Immune
from rules.core.text import Names, counted, listed

Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
Save = Literal["fortitude", "reflex", "will"]
SpellList = Literal["divine", "arcane"]
Limit = Literal["armor", "metal", "heavy", "shield", "two_handed", "unbruising"]

# In the order in which they are rolled.
ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "dex": "Dexterity",
    "con": "Constitution",
    "cha": "Charisma",
}
ABILITY_NAMES = Names(((name, id) for id, name in ABILITIES.items()), "ability")
SAVES: tuple[Save, ...] = ("fortitude", "reflex", "will")
LIMITS: dict[Limit, str] = {
    "armor": "armor",
    "metal": "metal armor",
    "heavy": "heavy armor",
    "shield": "shields",
    "two_handed": "two-handed melee weapons",
    "unbruising": "weapons that cut or pierce",
}
TOP_LEVEL = 6
TURN = 10  # minutes (OSR-TIME)
GP = 100
COINS = Coinage(
    Coin("pp", 5 * GP, ("platinum",), change=False),  # OSR-COIN
    Coin("ep", GP // 2, ("electrum",), change=False),
    Coin("gp", GP, ("gold", "g")),
    Coin("sp", 10, ("silver", "s")),
    Coin("cp", 1, ("copper", "c")),
    default="gp",
)


class Trait(Entry, frozen=True, kw_only=True):
    effects: tuple[Modifier | Immune, ...] = ()


class Feature(Trait, frozen=True, kw_only=True):
    file = "features"
    noun = "class feature"


class ConditionEntry(Trait, frozen=True, kw_only=True):
    file = "conditions"
    noun = "condition"
    # Helpless can't act or defend; stuck can't act; gone has left; won over is gone, for a foe.
    leaves: Literal["able", "helpless", "stuck", "gone", "won_over"] = "able"
    fragile: bool = False  # ends when its bearer attacks or casts
    brawl: bool = False  # ends with the fight
    stubborn: bool = False  # Dispel Magic can't end it


class Skill(Entry, frozen=True, kw_only=True):
    file = "skills"
    noun = "skill"
    ability: Ability
    free: bool = False  # everyone has a point in it (OSR-CLIMB)
    secret_roll: bool = False  # OSR-SECRET
    tool: str = ""
    heals: str = ""

    def facts(self, book: Book) -> Iterable[str]:
        yield f"Ability: {ABILITIES[self.ability]}"
        yield f"Classes: {listed(c.name for c in book[CharacterClass] if self.id in c.skills)}"
        if self.tool:
            yield f"Without {book[Gear][self.tool].name.lower()}: one step lower"
        if self.secret_roll:
            yield "Only the GM sees the result."

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        return [("tool", Gear, self.tool)] if self.tool else []


class Style(Entry, frozen=True, kw_only=True):
    file = "styles"
    noun = "combat style"
    repeats: bool = False  # OSR-REPEAT
    paired: bool = False  # needs two light weapons


class Move(Entry, frozen=True, kw_only=True):
    """A move declared with an attack. One with a `save` is a special attack."""

    file = "moves"
    noun = "attack move"
    to_hit: int = 0
    feature: str = ""
    ranged: bool = False
    save: Save | None = None
    danger: str = ""  # a tag for that save
    status: str = ""

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        if self.feature:
            yield "feature", Feature, self.feature
        if self.status:
            yield "status", ConditionEntry, self.status


class Ware(Entry, frozen=True, kw_only=True):
    brewable = True
    price: Annotated[int, Meta(ge=0, le=10**9)]  # in copper, for one bundle
    weight: Annotated[int, Meta(ge=0, le=10_000)] = 0  # in pounds, for one bundle
    bundle: Annotated[int, Meta(ge=1, le=1000)] = 1
    unit: str = ""  # what is counted, if not the thing itself

    @property
    def limits(self) -> tuple[Limit, ...]:
        """The class restrictions that this ware falls under."""
        return ()

    @property
    def cost(self) -> str:
        lot = counted(self.bundle, self.unit) if self.unit else self.bundle
        return COINS.show(self.price) + (f" for {lot}" if self.bundle > 1 else "")


class Gear(Ware, frozen=True, kw_only=True):
    file = "gear"
    noun = "gear"
    consumable: bool = False
    kit: bool = False  # bought and found whole, and used up by its `unit`
    burns: bool = False
    light: str = ""  # dice, for the turns that it shines
    fuel: str = ""  # what a light burns, if not itself
    thrown: str = ""  # the damage of a flask that hits
    harms: str = ""  # the tag of those alone whom that hurts
    bears: Annotated[int, Meta(ge=0, le=10_000)] = 0  # a pack animal's load, in pounds

    def __post_init__(self) -> None:
        for dice in (self.light, self.thrown):
            formula(dice or "1")

    def facts(self, book: Book) -> Iterable[str]:
        yield f"Price: {self.cost}" + (f" · {self.weight} lb" if self.weight else "")
        if self.light:
            fuel = f" on one {book[Gear][self.fuel].name.lower()}" if self.fuel else ""
            yield f"Shines for {self.light} turns{fuel}"
        if self.thrown:
            whom = f" to the {self.harms}" if self.harms else ""
            yield f"Thrown, it does {self.thrown}{whom}. Range 10/30/50 ft, at +1/0/−2"
        if self.bears:
            yield f"Carries {self.bears} lb"

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        return [("fuel", Gear, self.fuel)] if self.fuel else []


class Weapon(Ware, frozen=True, kw_only=True):
    file = "weapons"
    noun = "weapon"
    damage: str
    size: Literal["S", "M", "L"] = "M"
    tags: tuple[Literal["light", "bruising", "blade", "bow", "silver"], ...] = ()
    in_two_hands: str = ""
    ranges: tuple[int, int, int] | None = None
    ammunition: str = ""
    improvised: str = ""  # damage with no ammunition
    reload: Annotated[int, Meta(ge=1, le=10)] = 1  # it shoots once in this many rounds

    def __post_init__(self) -> None:
        for dice in (self.damage, self.in_two_hands or "1", self.improvised or "1"):
            formula(dice)

    @property
    def light(self) -> bool:
        return self.size == "S" or "light" in self.tags

    @property
    def two_handed(self) -> bool:
        return self.size == "L" or "bow" in self.tags

    @property
    def limits(self) -> tuple[Limit, ...]:
        edged: tuple[Limit, ...] = () if "bruising" in self.tags else ("unbruising",)
        return (*edged, "two_handed") if self.two_handed and not self.ammunition else edged

    def facts(self, book: Book) -> Iterable[str]:
        both = f", or {self.in_two_hands} in two hands" if self.in_two_hands else ""
        yield f"Damage {self.damage}{both} · {self.cost}" + (
            f" · {self.weight} lb" * bool(self.weight)
        )
        kinds = ["light"] * self.light + ["two-handed"] * self.two_handed
        yield ", ".join(dict.fromkeys([f"Size {self.size}", *kinds, *self.tags]))
        if self.source:
            yield "Its kinds are our own ruling: see Kinds of gear."
        if self.ranges:
            yield "Range {}/{}/{} ft, at +1/0/−2".format(*self.ranges)
        if self.ammunition:
            yield f"Ammunition: {book[Gear][self.ammunition].name}"
        if self.reload > 1:
            yield f"One shot in {self.reload} rounds"

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        return [("ammunition", Gear, self.ammunition)] if self.ammunition else []


class Armor(Ware, frozen=True, kw_only=True):
    file = "armor"
    noun = "armor"
    bonus: Annotated[int, Meta(ge=0, le=20)]
    tags: tuple[Literal["metal", "heavy", "shield"], ...] = ()
    speed: Literal[20, 30, 40] = 40

    @property
    def is_shield(self) -> bool:
        return "shield" in self.tags

    @property
    def limits(self) -> tuple[Limit, ...]:
        return ("shield",) if self.is_shield else ("armor", *self.tags)

    def facts(self, book: Book) -> Iterable[str]:
        yield " · ".join([f"AC +{self.bonus}", self.cost, f"{self.weight} lb", *self.tags])
        if not self.is_shield:
            yield f"Its wearer moves {self.speed} ft a round"


WARES: tuple[type[Ware], ...] = (Weapon, Armor, Gear)


def ware(book: Book, id: str) -> Ware | None:
    return book[Weapon].by_id.get(id) or book[Armor].by_id.get(id) or book[Gear].by_id.get(id)


class Level(Struct, frozen=True, array_like=True):
    xp: int
    attack: int
    fortitude: int
    reflex: int
    will: int


class CharacterClass(Entry, frozen=True, kw_only=True):
    file = "classes"
    noun = "class"
    requires: tuple[Ability, ...]
    prime: tuple[Ability, ...]
    hit_die: int
    levels: Annotated[tuple[Level, ...], Meta(min_length=TOP_LEVEL, max_length=TOP_LEVEL)]
    skill_points: int
    skills: tuple[str, ...]  # the likeliest first, which is the order they are suggested in
    styles: tuple[int, ...] = ()  # the levels that bring one
    features: dict[str, tuple[int, ...]] = {}  # the levels that bring or improve each
    forbids: tuple[Limit, ...] = ()
    magic: SpellList | None = None
    spells: tuple[tuple[int, ...], ...] = ()  # by class level, then by spell level
    needs: tuple[str, ...] = ()  # gear that is bought before any armor
    kit: tuple[tuple[str, ...], ...]  # of each group, the first that the purse allows

    def spell_slots(self, level: int) -> tuple[int, ...]:
        return self.spells[level - 1] if self.spells else ()

    def gains(self, book: Book, level: int) -> list[str]:
        gained = [
            book[Feature][id].name + (" improves" if levels[0] < level else "")
            for id, levels in self.features.items()
            if level in levels
        ]
        if level in self.styles:
            gained.append("a combat style")
        if spell_slots := self.spell_slots(level):
            counts = (f"{count} of level {n}" for n, count in enumerate(spell_slots, 1))
            gained.append(f"spells ({', '.join(counts)})")
        return gained

    def facts(self, book: Book) -> Iterable[str]:
        yield f"Needs 9 or more in {listed(ABILITIES[id] for id in self.requires)}"
        yield f"Prime requisite: {listed(ABILITIES[id] for id in self.prime)}"
        yield f"Hit die d{self.hit_die} · {counted(self.skill_points, 'skill point')} a level"
        yield f"Skills: {', '.join(sorted(book[Skill][id].name for id in self.skills))}"
        if self.forbids:
            yield f"No {listed((LIMITS[limit] for limit in self.forbids), 'or')}"
        for number, row in enumerate(self.levels, 1):
            saves = f"Fort {row.fortitude}, Ref {row.reflex}, Will {row.will}"
            line = f"Level {number}, {row.xp:,} XP: attack +{row.attack}, {saves}"
            yield "; ".join([line, *self.gains(book, number)])

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        yield from (("skills", Skill, id) for id in self.skills)
        yield from (("needs", Gear, id) for id in self.needs)
        yield from (("features", Feature, id) for id in self.features)


class Turning(Entry, frozen=True, kw_only=True):
    """A table for turning undead or calming animals, by level and then by Hit Dice.

    A cell is the number that a d20 needs, T for a sure success, or D to destroy.
    """

    file = "turning"
    noun = "table"
    tag: str  # the creatures that heed it
    first_level: int
    first_column: int  # 0 is under one Hit Die
    rows: tuple[tuple[int | Literal["T", "D"], ...], ...]

    def row(self, level: int) -> dict[int, int | str]:
        return dict(enumerate(self.rows[level - self.first_level], self.first_column))

    def needs(self, level: int) -> str:
        return ", ".join(f"{hd or '<1'} HD {cell}" for hd, cell in self.row(level).items())

    def facts(self, book: Book) -> Iterable[str]:
        for level in range(self.first_level, TOP_LEVEL + 1):
            yield f"Level {level}: {self.needs(level)}"


class Terrain(Entry, frozen=True, kw_only=True):
    file = "terrain"
    noun = "terrain"
    thirds: int  # of the usual miles
    off_road: bool = True

    def miles(self, speed: int) -> int:
        """The miles in a day, at so many feet a round: 12, 18 or 24 on level ground."""
        return speed * self.thirds // 5

    def facts(self, book: Book) -> Iterable[str]:
        yield "Miles a day: " + ", ".join(f"{self.miles(ft)} at {ft} ft" for ft in (20, 30, 40))
        if self.off_road:
            yield "Navigation is rolled each day."
