"""Help for those of the party whom a fight has left on the ground."""

from rules.core.engine import Move, Table
from rules.core.model import Persona
from rules.core.text import listed

WAYS = 2  # offered for each of the fallen


def offer_aid(table: Table) -> None:
    with table.announcing("aid"):
        tell_aid(table)


def tell_aid(table: Table) -> None:
    """Offer the potions, cures and first aid that those still standing could give."""
    combat, company = table.game.combat, table.company(Persona)
    down = [one for one in company if combat.is_down(table, one)]
    helpers = [one for one in company if one not in down]
    ways: dict[str, list[tuple[Persona, Move]]] = {}
    for patient in down:
        found = [(one, move) for one in helpers for move in combat.aid(table, one, patient)]
        if found := [(one, move) for one, move in found if move.action.fits_a_button]:
            ways[patient.name] = found
    if not ways:
        return
    table.headline(f"{listed(ways)} {'need' if len(ways) > 1 else 'needs'} help", "bad")
    for place in range(WAYS):  # everyone's first before anyone's second, as room is short
        for helper, move in (found[place] for found in ways.values() if found[place:]):
            table.button(f"{helper.name}: {move.priced}", move.action, main=not place)
