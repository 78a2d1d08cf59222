"""Losing and regaining ability points, and dying (pp. 30, 34)."""

from collections.abc import Iterable, Mapping

from rules.black_death.creature import Creature
from rules.black_death.scores import current, full, sources, states_of
from rules.black_death.skills import Ability
from rules.core.effects import immunity
from rules.core.table import Table


def is_down(table: Table, creature: Creature) -> bool:
    return (
        creature.standing != "active"
        or any(creature.lost.get(a) and not current(table, creature, a) for a in ("CON", "WIL"))
        or any(state.out_of_fight for state in states_of(table, creature))
    )


def in_words(table: Table, creature: Creature) -> str:
    if is_down(table, creature):
        return "dead" if creature.standing == "dead" else "down"
    left, whole = current(table, creature, "CON"), full(table, creature, "CON")
    return "unhurt" if left == whole else "hurt" if 2 * left > whole else "bloodied"


def _set(table: Table, who: Creature, ability: Ability, score: int, why: str) -> None:
    before = current(table, who, ability)
    who.lost[ability] = full(table, who, ability) - score
    if not who.lost[ability]:
        del who.lost[ability]
    if score != before and who.is_foe:
        with table.privately():
            table.changed(who, ability, before, score, why)
    elif score != before:
        table.changed(who, ability, before, score, why)


def lose(
    table: Table, who: Creature, ability: Ability, amount: int, why: str, floor: int | None = None
) -> None:
    """At once, with no Luck. Only CON and WIL fall to 0 (ruling zero-other)."""
    score = current(table, who, ability)
    floor = int(ability not in ("CON", "WIL")) if floor is None else floor
    _set(table, who, ability, max(score - amount, min(floor, score)), why)


def restore(table: Table, who: Creature, ability: Ability, amount: int, why: str) -> None:
    score = min(current(table, who, ability) + amount, full(table, who, ability))
    _set(table, who, ability, score, why)


def wound(
    table: Table,
    victim: Creature,
    damage: Mapping[Ability, int],
    why: str,
    *,
    tags: Iterable[str] = (),
    by: Creature | None = None,
) -> None:
    """Harm from a blow, a blast or a spell."""
    if ward := immunity(sources(table, victim), set(tags)):
        table.note(f"{victim.name} is unharmed: {ward}.")
        return
    for ability, amount in damage.items():
        lose(table, victim, ability, amount, why)


def die(table: Table, who: Creature, cause: str, tags: Iterable[str] = ()) -> None:
    who.standing = "dead"
    table.headline(f"{who.name} dies: {cause}", "grim")
