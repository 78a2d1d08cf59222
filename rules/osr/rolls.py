"""Throwing dice and telling of it. A foe's rolls would give its numbers away, so go to the GM."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from rules.core.dice import Formula
from rules.core.effects import Term, modifiers, total
from rules.core.events import Rolled
from rules.core.table import Table
from rules.osr.creature import Creature, features, level_row, swayed
from rules.osr.tables import Save

_OPENLY = nullcontext()


class Saved(NamedTuple):
    passed: bool
    short_by: int


def discreetly(table: Table, creature: Creature) -> AbstractContextManager[None]:
    return table.privately() if creature.is_foe else _OPENLY


def given(mod: int) -> list[Term]:
    return [("modifier", mod)] if mod else []


def throw(table: Table, what: str, dice: Formula, terms: Sequence[Term] = ()) -> int:
    """Dice with no target, such as damage. A plain number isn't worth telling."""
    faces = table.dice.faces(dice.dice, dice.sides)
    result = sum(faces) + dice.plus + total(terms)
    if faces and not table.silent:
        added = [("bonus", dice.plus)] * bool(dice.plus) + list(terms)
        table.tell(Rolled(what, f"{dice.dice}d{dice.sides}", faces, result, added))
    return result


def meets(face: int, bonus: int, needed: int) -> bool:
    """A natural 1 always fails and a natural 20 always succeeds (OSR-HIT, OSR-SAVE)."""
    return face == 20 or (face != 1 and face + bonus >= needed)


def chance_to_meet(bonus: int, needed: int) -> float:
    return min(max(21 + bonus - needed, 1), 19) / 20


def roll_save(
    table: Table, creature: Creature, save: Save, danger: str = "", extra: Sequence[Term] = ()
) -> Saved:
    tags = (save, danger)
    terms = modifiers(features(table, creature), ("save",), tags)
    terms += [*swayed(table, creature, "save", tags), *extra]
    needed: int = getattr(level_row(table, creature), save)
    face, bonus = table.dice.die(20), total(terms)
    passed = meets(face, bonus, needed)
    name = f"{save.capitalize()} save"
    if creature.is_foe:
        table.note(f"{creature.name} {'makes' if passed else 'fails'} a {name}.")
    with discreetly(table, creature):
        table.tell(
            Rolled(
                f"{creature.name}, {name}",
                "d20",
                [face],
                face + bonus,
                terms,
                outcome="saved" if passed else "failed",
                needed=f"{needed} or more",
                chance=chance_to_meet(bonus, needed),
            )
        )
    return Saved(passed, 0 if passed else max(needed - face - bonus, 1))
