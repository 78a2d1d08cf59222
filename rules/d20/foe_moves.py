"""The menu behind the fight's Order button, from which the GM plays one foe by hand."""

from rules.core.engine import Chapter, Moment, Table
from rules.core.fight.foe_turns import foes_up
from rules.core.fight.moves import moves_of
from rules.core.fight.turns import current, victor
from rules.core.model import Choice, Menu


def _offer_moves(table: Table) -> None:
    fight = current(table)
    if not table.user.is_gm or victor(table, fight):
        return
    for foe in foes_up(table, fight)[:1]:
        main, buttons, menu = moves_of(table, fight, foe)
        moves = {move.action.code(): move for move in (main, *buttons, *menu)}
        choices = [Choice(code, move.priced, move.hint) for code, move in moves.items()]
        table.tell(Menu(f"Play {foe.name} yourself", "", "", choices))


CHAPTER = Chapter(hooks={Moment.OVERVIEW: _offer_moves})
