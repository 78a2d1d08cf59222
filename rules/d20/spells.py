"""What the casting of a spell has in common in both games."""

from collections.abc import Sequence

from rules.core.engine import Table
from rules.core.fight.moves import note_spell_at
from rules.core.model import Persona
from rules.core.text import listed, shortened

NAMED = 3  # the most targets in a headline


def announce_spell(
    table: Table, caster: Persona, spell: str, targets: Sequence[Persona], thing: str = ""
) -> None:
    """Head the card with who casts what on whom, or on a `thing` that isn't a creature."""
    table.lead(_who_casts(caster, spell, targets, thing))
    note_spell_at(table, caster, spell, targets)
    if any(target.is_foe for target in targets):
        table.make_final()  # even with no dice, it shows what has a hold on them


def note_spell(table: Table, caster: Persona, spell: str, targets: Sequence[Persona]) -> None:
    """Tell of a spell in a line, as one among the deeds of a mob."""
    if not table.silent:
        table.note(f"{_who_casts(caster, spell, targets)}.")


def _who_casts(caster: Persona, spell: str, targets: Sequence[Persona], thing: str = "") -> str:
    names = [target.name for target in targets if target is not caster]
    whom = listed(names) if len(names) <= NAMED else f"{len(names)} targets"
    on = shortened(thing, 60) or whom
    return f"{caster.name} casts {spell}" + (f" on {on}" if on else "")
