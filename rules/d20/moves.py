"""What the two games' turns have in common: the list of moves, and the record of one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from rules.core.engine import Move, Table, Tally
from rules.core.fight.moves import last_resort, state_of
from rules.core.fight.turns import current
from rules.core.model import Attack, Persona

PATIENTS = 3  # for whom the menu offers a way of healing
USUAL_AC = 14
IN_AN_AREA = 4  # the foes whom a spell is taken to catch
A_HIT_DIE = 4.5


def arranged(table: Table, who: Persona, main: Move | None, rest: Iterable[Move]) -> Iterator[Move]:
    """Every move once, the main one first. With none likely, that is closing in."""
    main = main if main and main.action.fits_a_button else last_resort(table, current(table), who)
    yield main._replace(place="main")
    seen = {main.action}
    for move in rest:
        if move.action not in seen:
            seen.add(move.action)
            yield move


def hit_chance(bonus: int) -> float:
    """Against middling armour, since a foe's own is the GM's secret."""
    return min(max((21 + bonus - USUAL_AC) / 20, 0.05), 0.95)


def sleep_harm(foes: int) -> float:
    """What putting a crowd to sleep is worth, as damage. One foe is better struck."""
    return A_HIT_DIE * min(foes, IN_AN_AREA) if foes > 1 else 0


def main_attack(
    table: Table, target: Persona, verb: str, weapon: str, attack: Attack, harm: float = 0
) -> Move:
    """The likely attack, which the menu also aims at every other enemy."""
    hint = " · ".join(filter(None, [state_of(table, target), weapon]))
    return Move(f"{verb} {target.name}", attack, hint, verb=verb, harm=harm)


def spell_label(spell: str, caster: Persona, targets: Sequence[Persona]) -> str:
    if targets[1:]:
        kind = "friends" if targets[0].is_foe == caster.is_foe else "foes"
        return f"{spell} on {len(targets)} {kind}"
    return f"{spell} on {targets[0].name}" if targets else f"Cast {spell}"


def tally(results: Sequence[tuple[Persona, object]]) -> Tally:
    """Count a turn's attacks, given whom each was at and whether it hit."""
    if len(results) == 1:
        return Tally(1, int(bool(results[0][1])), results[0][0].id)
    counts: dict[str, Tally] = {}
    for target, hit in results:
        attacks, hits = counts[target.id][:2] if target.id in counts else (0, 0)
        counts[target.id] = Tally(attacks + 1, hits + bool(hit), target.id)
    first, *others = counts.values() or [Tally()]
    return first._replace(others=tuple(others)) if others else first


def off_the_record(table: Table) -> AbstractContextManager[None]:
    """In a fight, put the controls that follow behind More: only the live card has buttons."""
    return table.in_detail() if table.fight else nullcontext()
