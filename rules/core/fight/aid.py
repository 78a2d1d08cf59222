"""Help for those of the party whom a fight has left on the ground."""

from collections.abc import Container

from rules.core.engine import Move, Table
from rules.core.fight.turns import victor
from rules.core.model import Fight, Persona
from rules.core.text import listed

WAYS = 2  # offered for each of the fallen


def left_to_the_foes(table: Table, fight: Fight) -> list[str]:
    """The fallen on a field that the foes hold, whom those who ran can't reach."""
    return fight.ids("party") if victor(table, fight) == "foes" else []


def offer_aid(table: Table, out_of_reach: Container[str]) -> None:
    with table.announcing("aid"):
        tell_aid(table, out_of_reach)


def tell_aid(table: Table, out_of_reach: Container[str] = ()) -> bool:
    """Offer any potions, cures and first aid that those still standing could give."""
    combat, company = table.game.combat, table.company(Persona)
    down = [one for one in company if combat.is_down(table, one)]
    helpers = [one for one in company if one not in down]
    ways: dict[str, list[tuple[Persona, Move]]] = {}
    for patient in (one for one in down if one.id not in out_of_reach):
        found = [(one, move) for one in helpers for move in combat.aid(table, one, patient)]
        if found := [(one, move) for one, move in found if move.action.fits_a_button]:
            ways[patient.name] = found
    if not ways:
        return False
    table.headline(f"{listed(ways)} {'need' if len(ways) > 1 else 'needs'} help", "bad")
    for place in range(WAYS):  # everyone's first before anyone's second, as room is short
        for helper, move in (found[place] for found in ways.values() if found[place:]):
            table.button(f"{helper.name}: {move.priced}", move.action, main=not place)
    return True
