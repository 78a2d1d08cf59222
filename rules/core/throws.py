"""Throwing dice and telling of it. A foe's rolls would give its numbers away, so go to the GM."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from rules.core.dice import Formula
from rules.core.documents import FOE, Persona
from rules.core.effects import Term, total
from rules.core.events import Rolled
from rules.core.table import Table

_OPENLY = nullcontext()


def discreetly(table: Table, who: Persona | None) -> AbstractContextManager[None]:
    return table.privately() if who and who.id.startswith(FOE) else _OPENLY


def nonzero(terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if term[1]]


def given(mod: int) -> list[Term]:
    """The `mod` option, as part of a sum."""
    return nonzero([("modifier", mod)])


def throw(
    table: Table,
    what: str,
    dice: Formula,
    terms: Sequence[Term] = (),
    *,
    by: Persona | None = None,
    highest: bool = False,
) -> int:
    """Dice with no target, such as damage. A plain number isn't worth telling."""
    if not dice.dice:
        return dice.plus + total(terms)
    faces = [dice.sides] * dice.dice if highest else table.dice.faces(dice.dice, dice.sides)
    result = sum(faces) + dice.plus + total(terms)
    if not table.silent:
        added = nonzero([("", dice.plus), *terms])
        with discreetly(table, by):
            table.tell(Rolled(what, f"{dice.dice}d{dice.sides}", faces, result, added))
    return result


def d20_chance(face: int, *, naturals: bool) -> float:
    """Of that face or better. With `naturals`, a 1 always fails and a 20 always succeeds."""
    return min(max(21 - face, naturals), 20 - naturals) / 20


def tell_attack(table: Table, attacker: Persona, rolled: Rolled) -> None:
    """Of a foe's attack, the table sees the die but not what is added to it."""
    if attacker.id.startswith(FOE):
        bare = Rolled(rolled.what, rolled.dice, rolled.faces, sum(rolled.faces), stand_in=True)
        bare.outcome = rolled.outcome
        table.tell(bare)
    with discreetly(table, attacker):
        table.tell(rolled)
