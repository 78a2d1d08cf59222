"""Heroes and foes as stored, and the numbers that follow from them."""

from collections.abc import Container
from typing import Annotated

from rules.core.engine import Table, acting
from rules.core.inventory.purse import Bearer
from rules.core.model import Bound, Condition, Money, Record, Term, Text, immunity, modifiers, total
from rules.core.model.bounds import Label
from rules.core.model.effects import Source
from rules.core.refusal import Refusal
from rules.d20.conditions import condition_sources
from rules.d20.reach import yards
from rules.microlite.model.entries import (
    Armour,
    Attribute,
    CharacterClass,
    ConditionEntry,
    Family,
    ware,
)
from rules.microlite.model.ids import ConditionId
from rules.microlite.model.items import Item, Slot, gems_in, weapon_of
from rules.microlite.model.stat_blocks import StatBlock

CLASS_SKILL = 3
HP_A_LEVEL = 3
XP_A_LEVEL = 10
SQUARES = {None: 2, "light": 1, "medium": 0, "heavy": -2}  # by the armour worn

# ML-POISON, and what d20 takes for granted of the dead.
_WARDS = {"undead": ("poison", "mind", "fear", "paralysis", "drain"), "devil": ("poison",)}


class SpellState(Record, kw_only=True):
    """What a spell's condition remembers of its casting."""

    level: Annotated[int, Bound(0, 999, hidden=True)] = 0
    dc: Annotated[int, Bound(-999, 9999, hidden=True)] = 0
    option: Text = ""
    rounds: int = 0  # fought through, towards the next whole minute


class Disease(Record, kw_only=True):
    name: Label
    dc: Annotated[int, Bound(-999, 9999)]
    dice: Annotated[str, Bound(dice=True)]
    attribute: Attribute
    saves: int = 0  # made running


class Creature(Bearer, kw_only=True):
    """A hero, who has a class, or a foe, who has a stat block."""

    class_id: Annotated[str, Bound(ids="classes", character="needs")] = ""
    stat_block: Annotated[str, Bound(ids="foes", character="lacks")] = ""
    level: Annotated[int, Bound(0, 999)] = 1  # or Hit Dice
    scores: Annotated[dict[Attribute, int], Bound(0, 999, character="needs")] = {}
    drained: Annotated[dict[Attribute, int], Bound(0, 99_999)] = {}
    # Above or below level + class bonus (ML-RANK).
    ranks: Annotated[dict[str, int], Bound(-999, 999, keys="skills")] = {}
    wounds: Annotated[int, Bound(0, 1_000_000)] = 0
    fatigue: Annotated[int, Bound(0, 1_000_000)] = 0
    xp: Annotated[int, Bound(0, 10_000_000)] = 0
    family: Family | None = None
    spells: Annotated[list[str], Bound(ids="spells")] = []
    lasting: dict[Text, SpellState] = {}  # by the condition's name
    diseases: list[Disease] = []
    pack: Annotated[list[Item], Bound(most=500)] = []
    ransom: Money = 0
    reputation: Text = ""
    promises: Annotated[list[Label], Bound(most=100)] = []
    died: Annotated[int, Bound(clock="day")] = 0  # the day's ordinal
    overrides: Annotated[dict[Text, int], Bound(-9999, 9999)] = {}  # a foe's hp, ac and el

    def natural(self, attribute: Attribute) -> int:
        """The score after damage, but before spells."""
        return max(self.scores[attribute] - self.drained.get(attribute, 0), 0)

    def wearing(self, slot: Slot) -> Item | None:
        for item in self.pack:
            if item.worn == slot:
                return item
        return None

    def casting_of(self, id: str) -> SpellState | None:
        """How the spell behind a condition of theirs was cast, if they are under one."""
        condition = self.condition(id)
        return self.lasting.get(condition.name) if condition else None

    @property
    def is_dying(self) -> bool:
        return not self.is_foe and not self.natural("STR")

    @property
    def xp_needed(self) -> int:
        return XP_A_LEVEL * self.level


def bonus_for(score: int) -> int:
    return (score - 10) // 2


def stat_block_of(table: Table, foe: Creature) -> StatBlock:
    return table.book[StatBlock][foe.stat_block]


def class_of(table: Table, hero: Creature) -> CharacterClass:
    return table.book[CharacterClass][hero.class_id]


def require_hero(creature: Creature) -> Creature:
    if creature.is_foe:
        raise Refusal(f"{creature.name} has no sheet or pack. Name a character.")
    return creature


def acting_hero(table: Table, name: str = "") -> Creature:
    return require_hero(acting(table, Creature, name))


def class_allows(table: Table, hero: Creature, item: Item) -> bool:
    return class_of(table, hero).allows(ware(table.book, item.id))


def is_from_foe(table: Table, condition: Condition) -> bool:
    """Whether a condition's numbers are secret, because no hero here caused it."""
    return not (maker := table.find(Creature, condition.source)) or maker.is_foe


def tags_of(table: Table, creature: Creature) -> tuple[str, ...]:
    return stat_block_of(table, creature).tags if creature.is_foe else ("humanoid",)


def condition_entries(table: Table, creature: Creature) -> list[ConditionEntry]:
    if not creature.conditions:
        return []
    known = table.book[ConditionEntry].by_id
    return [known[c.trait] for c in creature.conditions if c.trait in known]


def effect_sources(table: Table, creature: Creature) -> list[Source]:
    borne = condition_sources(creature, condition_entries(table, creature))
    return borne if creature.is_foe else [class_of(table, creature), *borne]


def bonuses(table: Table, who: Creature, to: Container[str], tags: Container[str]) -> list[Term]:
    if who.conditions:
        return modifiers(effect_sources(table, who), to, tags)
    return [] if who.stat_block else modifiers([class_of(table, who)], to, tags)


def score(creature: Creature, attribute: Attribute) -> int:
    natural = creature.natural(attribute)
    if not natural or not creature.conditions:
        return natural
    return max(natural + total(modifiers(creature.conditions, (attribute,), ())), 1)


def bonus(creature: Creature, attribute: Attribute) -> int:
    """An attribute's bonus. A foe's is in its stat block, so only changes show (ML-WEAKENED)."""
    if not creature.stat_block:
        return bonus_for(score(creature, attribute))
    if not creature.conditions:
        return 0
    return int(total(modifiers(creature.conditions, (attribute,), ())) / 2)


def skill_rank(table: Table, creature: Creature, skill: str) -> int:
    own = not creature.is_foe and class_of(table, creature).skill == skill
    return creature.level + CLASS_SKILL * own + creature.ranks.get(skill, 0)


def max_hp(table: Table, creature: Creature) -> int:
    if creature.stat_block:
        return creature.overrides.get("hp") or table.book[StatBlock].by_id[creature.stat_block].hp
    return creature.natural("STR") + HP_A_LEVEL * creature.level


def hp(table: Table, creature: Creature) -> int:
    return max(max_hp(table, creature) - creature.wounds - creature.fatigue, 0)


def encounter_level(table: Table, foe: Creature) -> int:
    return foe.overrides.get("el", stat_block_of(table, foe).el or foe.level)


def is_unconscious(table: Table, creature: Creature) -> bool:
    # A forecast asks this some 100,000 times, so it takes the shortest way.
    if creature.wounds + creature.fatigue >= max_hp(table, creature):
        return True
    return bool(creature.drained) and creature.is_dying


def is_down(table: Table, creature: Creature) -> bool:
    if is_unconscious(table, creature):
        return True
    if not creature.conditions:
        return False
    asleep = creature.is_foe and creature.condition(ConditionId.ASLEEP)  # ML-TACTICS
    return bool(asleep) or any(state.out for state in condition_entries(table, creature))


def why_helpless(table: Table, creature: Creature) -> str:
    """A word for why a creature can't defend itself, or empty text if it can."""
    if is_unconscious(table, creature):
        return "unconscious"
    if creature.drained and not (creature.natural("DEX") and creature.natural("INT")):
        return "helpless"
    for state in condition_entries(table, creature):
        if state.helpless:
            return state.name.lower()
    return ""


def require_able(table: Table, creature: Creature) -> None:
    if why := why_helpless(table, creature):
        raise Refusal(f"{creature.name} is {why} and can't act. The GM can change that.")


def is_immune(table: Table, creature: Creature, danger: str) -> bool:
    if not danger:
        return False
    if not creature.is_foe:
        return immunity(effect_sources(table, creature), (danger,)) is not None
    foe = stat_block_of(table, creature)
    return danger in foe.immune or any(danger in _WARDS.get(kind, ()) for kind in foe.tags)


def _armour_worn(table: Table, worn: Item | None) -> list[Term]:
    if worn is None:
        return []
    armour = table.book[Armour][worn.id]
    runes = sum(gem.ac for gem in gems_in(table.book, worn)) if worn.gems else 0
    return [(armour.name, armour.bonus + worn.plus + runes)]


def armour_terms(table: Table, creature: Creature, tags: Container[str] = ()) -> list[Term]:
    """The parts of the Armour Class against an attack with these tags."""
    if creature.is_foe:
        terms = [("AC", creature.overrides.get("ac", stat_block_of(table, creature).ac))]
        body, shield = [], []
    else:
        terms = [("base", 10)]
        body = _armour_worn(table, creature.wearing("body"))
        free = not weapon_of(table.book, creature.wearing("hand")).needs_both_hands  # ML-SHIELD
        shield = _armour_worn(table, creature.wearing("shield") if free else None)
    terms.append(("DEX", bonus(creature, "DEX")))
    # Conjured armour and shields replace weaker real ones (ML-STACK).
    for part, worn in (("armour", body), ("shield", shield)):
        conjured = modifiers(creature.conditions, (part,), tags) if creature.conditions else []
        terms += [max(worn + conjured, key=lambda term: term[1])] if conjured else worn
    return terms + bonuses(table, creature, ("ac",), tags)


def movement(table: Table, hero: Creature) -> int:
    """How far a hero moves, in squares of five feet."""
    worn = hero.wearing("body")
    weight = table.book[Armour][worn.id].weight if worn else None
    return max(6 + bonus(hero, "DEX") + SQUARES[weight], 1)


def speed(table: Table, creature: Creature) -> int:
    """The yards in a creature's move."""
    if creature.conditions and (
        creature.condition(ConditionId.ENTANGLED) or why_helpless(table, creature)
    ):
        return 0
    if creature.is_foe:
        return yards(stat_block_of(table, creature).speed)
    return yards(5 * movement(table, creature))


def party_level(table: Table) -> int:
    return max((hero.level for hero in table.party(Creature)), default=1)
