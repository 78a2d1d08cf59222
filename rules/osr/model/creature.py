"""Characters, hirelings and foes as they are stored, and the numbers that follow from that."""

from collections.abc import Container, Iterator
from typing import Annotated

from msgspec import Meta

from rules.core.engine import Table
from rules.core.inventory import belongings, pack
from rules.core.inventory.purse import Bearer
from rules.core.model import Bound, Condition, Money, PersonaId, Term, Text, modifiers
from rules.core.model.effects import Source
from rules.d20.conditions import condition_sources
from rules.osr.model.entries import (
    TOP_LEVEL,
    Ability,
    CharacterClass,
    ConditionEntry,
    Feature,
    Level,
)
from rules.osr.model.ids import ClassId
from rules.osr.model.stat_blocks import Hireling, Monster, StatBlock, Tag

LOWEST_SCORE, HIGHEST_SCORE = 3, 18
MOST_PLUS = 3
# By score, from 3 (OSR-BONUS).
_BONUS = (-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)

Count = Annotated[int, Meta(ge=0, le=99)]


def bonus_for(score: int) -> int:
    return _BONUS[max(score - LOWEST_SCORE, 0)]


class Item(pack.Item, kw_only=True):
    id: Annotated[str, Bound(ids="weapons armor gear")] = ""
    # A treasure's, which only the GM and an appraiser know.
    worth: Annotated[Money, Bound(hidden=True)] = 0
    # A magic item is named by its label, and has one of these.
    plus: Annotated[int, Bound(0, MOST_PLUS)] = 0
    potion: Annotated[str, Bound(ids="potions")] = ""
    scroll: Annotated[str, Bound(ids="spells")] = ""
    # Until it is identified it has none of them, and this is its true name.
    nature: Annotated[str, Bound(free=True, hidden=True)] = ""


class Chest(belongings.Chest, kw_only=True):
    """What the party shares: its chest, and how it is faring on the road."""

    kind = "party"
    pack: list[Item] = []
    base_days: Annotated[int, Bound(0, 100_000)] = 0  # of rest at a home base, still to come
    unknowns: Annotated[int, Bound(0, 1_000_000)] = 0  # found so far, which numbers the next
    astray: bool = False  # half a day has been lost on the road
    comfortless: list[PersonaId] = []  # who gets no good of tonight's sleep


class Creature(Bearer, kw_only=True):
    """A character, who has a class, or a hireling or foe, who has a stat block."""

    class_id: Annotated[str, Bound(ids="classes", character="needs")] = ""
    stat_block: Annotated[str, Bound(ids="monsters hirelings", character="lacks")] = ""
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    xp: Annotated[int, Bound(0, 1_000_000_000)] = 0
    scores: Annotated[
        dict[Ability, Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]],
        Bound(character="needs"),
    ] = {}
    drained: dict[Ability, Count] = {}
    # As rolled, since Constitution can change (OSR-HP).
    hit_dice: Annotated[list[int], Bound(-9999, 99_999, character="needs")] = []
    hp: Annotated[int, Bound(-1_000_000, 1_000_000)] = 0
    extra_hp: Annotated[int, Bound(-1_000_000, 1_000_000)] = 0  # the GM's, as is the next
    extra_ac: Annotated[int, Bound(-999, 999)] = 0
    # Minutes from last midnight, negative before it, so that resetting the date changes neither.
    fell: int | None = None  # when hit points went below 0
    hurt: int | None = None  # the last wound that first aid hasn't been tried on
    engaged: int = 0  # the fight in which they came to blows
    morale: Annotated[int, Bound(0, 99)] = 0
    tags: list[Tag] = []
    skills: Annotated[dict[str, Count], Bound(keys="skills")] = {}
    points: Annotated[int, Bound(0, 999)] = 0  # skill points saved
    styles: Annotated[list[str], Bound(ids="styles")] = []
    specialties: Annotated[list[str], Bound(ids="weapons")] = []  # one for each specialization
    pack: Annotated[list[Item], Bound(most=500)] = []
    hand: Annotated[str, Bound(ids="weapons armor gear")] = ""
    off_hand: Annotated[str, Bound(ids="weapons armor gear")] = ""
    armor: Annotated[str, Bound(ids="armor")] = ""
    allowed: list[Text] = []  # forbidden gear that the GM has waved through
    known: Annotated[list[str], Bound(ids="spells")] = []  # an Occultiste's spells
    prepared: Annotated[list[str], Bound(ids="spells")] = []  # today's prayers, or the repertoire
    tomorrow: Annotated[list[str], Bound(ids="spells")] = []  # what replaces them at dawn
    cast: Annotated[list[str], Bound(ids="spells")] = []  # since dawn
    initiated: Annotated[int, Bound(0, 99)] = 0  # the level that an Occultiste's master has opened
    images: Annotated[int, Bound(0, 99)] = 0
    scars: dict[Ability, Count] = {}  # the points that they have taken from the scores

    def score(self, ability: Ability) -> int:
        return max(self.scores.get(ability, 10) - self.drained.get(ability, 0), LOWEST_SCORE)

    def bonus(self, ability: Ability) -> int:
        return bonus_for(self.score(ability))

    def term(self, ability: Ability) -> list[Term]:
        bonus = self.scores and bonus_for(self.score(ability))
        return [(ability.upper(), bonus)] if bonus else []

    @property
    def max_hp(self) -> int:
        con = self.bonus("con") if self.scores or self.drained else 0
        return max(sum([max(die + con, 1) for die in self.hit_dice]) + self.extra_hp, 1)


def class_of(table: Table, creature: Creature) -> CharacterClass:
    """A creature's class. Those with none save as a Guerrier (OSR-MONSTER)."""
    return table.book[CharacterClass][creature.class_id or ClassId.GUERRIER]


def stat_block_of(table: Table, creature: Creature) -> StatBlock:
    if creature.master and not creature.is_person:
        return table.book[Hireling][creature.stat_block]
    return table.book[Monster][creature.stat_block]


def level_row(table: Table, creature: Creature) -> Level:
    return class_of(table, creature).levels[creature.level - 1]


def hd_of(table: Table, creature: Creature) -> int:
    return stat_block_of(table, creature).hd if creature.stat_block else creature.level


def attack_bonus(table: Table, creature: Creature) -> int:
    return (stat_block_of if creature.stat_block else level_row)(table, creature).attack


def feature_rank(table: Table, creature: Creature, feature: str) -> int:
    """How far a class feature has come: 0 without it, 1 with it, and 2 once it has improved."""
    return sum(at <= creature.level for at in class_of(table, creature).features.get(feature, ()))


def features(table: Table, creature: Creature) -> list[Feature]:
    gained = class_of(table, creature).features
    return [table.book[Feature][id] for id, at in gained.items() if at[0] <= creature.level]


def condition_entries(
    table: Table, creature: Creature
) -> Iterator[tuple[Condition, ConditionEntry]]:
    for condition in list(creature.conditions):
        if condition.trait:
            yield condition, table.book[ConditionEntry][condition.trait]


def effect_sources(table: Table, creature: Creature) -> list[Source]:
    return condition_sources(creature, (entry for _, entry in condition_entries(table, creature)))


def condition_bonuses(
    table: Table, creature: Creature, to: str, tags: Container[str] = ()
) -> list[Term]:
    """What conditions add to a roll or a number."""
    return modifiers(effect_sources(table, creature), (to,), tags) if creature.conditions else []


def is_person(creature: Creature) -> bool:
    return bool(creature.class_id) or "person" in creature.tags


def earned_level(table: Table, character: Creature) -> int:
    return sum(row.xp <= character.xp for row in class_of(table, character).levels)
