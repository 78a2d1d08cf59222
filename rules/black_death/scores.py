"""Scores as they stand now, derived on reading so that a corrected table corrects everyone."""

from collections.abc import Container, Iterator

from rules.black_death.blocks import Block, Special
from rules.black_death.callings import Calling
from rules.black_death.creature import Creature
from rules.black_death.gear import Gear
from rules.black_death.marks import Mutation
from rules.black_death.skills import Ability
from rules.black_death.traits import State, Trait
from rules.core.effects import Source, Term, modifiers, total
from rules.core.table import Table


def traits_of(table: Table, creature: Creature) -> Iterator[Trait]:
    book = table.book
    if creature.calling:
        yield book[Calling][creature.calling]
    if creature.block:
        yield (block := book[Block][creature.block])
        yield from (book[Special][id] for id in block.specials)
    for id in creature.mutations:
        yield book[Mutation][id]
    # Copies of an item don't stack (ruling item-stack).
    for id in dict.fromkeys(item.id for item in creature.items if item.id and not item.ruined):
        yield book[Gear][id]
    yield from states_of(table, creature)


def states_of(table: Table, creature: Creature) -> list[State]:
    return [table.book[State][c.trait] for c in creature.conditions if c.trait]


def sources(table: Table, creature: Creature) -> list[Source]:
    bearing: list[Source] = [*traits_of(table, creature), *creature.conditions]
    return [source for source in bearing if source.effects]


def bonuses(table: Table, creature: Creature, to: str, tags: Container[str] = ()) -> list[Term]:
    return modifiers(sources(table, creature), (to,), tags)


def base(table: Table, creature: Creature, ability: Ability) -> int:
    if ability in creature.abilities:
        return creature.abilities[ability]
    return table.book[Block][creature.block].abilities[ability]


def full(table: Table, creature: Creature, ability: Ability) -> int:
    """Undamaged. Traits never take a score below 1 (ruling mutation-repeat)."""
    score = base(table, creature, ability)
    return max(score + total(bonuses(table, creature, ability)), min(score, 1))


def current(table: Table, creature: Creature, ability: Ability) -> int:
    return max(full(table, creature, ability) - creature.lost.get(ability, 0), 0)


def points(table: Table, creature: Creature, skill: str) -> int:
    if skill in creature.skills or not creature.block:
        return creature.skills.get(skill, 0)
    return table.book[Block][creature.block].skills.get(skill, 0)


def kind_of(table: Table, creature: Creature) -> str:
    return table.book[Block][creature.block].kind if creature.block else "human"
