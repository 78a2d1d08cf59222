"""Whether someone can take an action, and the buttons for what they may want to do first."""

from rules.black_death.combat import feats, grapple, luck
from rules.black_death.creature import Creature
from rules.black_death.harm import is_down
from rules.black_death.scores import bearing
from rules.core.fight import Fight
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.verbs import Attack


def ready(table: Table, who: Creature) -> bool:
    """Refuses for anyone who can't act. False if the card now asks about a held wound instead."""
    grapple.loosen(table, who)
    if is_down(table, who):
        raise Refusal(f"{who.name} is down, and can't act until healed or helped.")
    for state in bearing(table, who).states:
        # Outside a fight there are no turns to lose.
        if state.helpless or (state.loses_turn and table.find(Fight)):
            raise Refusal(
                f"{who.name} can't act: {state.name}. The GM can lift it with /gm effect."
            )
    return not luck.must_answer(table, who)


def offer_moves(table: Table, who: Creature) -> None:
    if table.silent or not who.owner:
        return
    if who.condition("grappled"):
        table.button(f"Break free: {who.name}", Attack("", who.id, move="escape"))
    if who.condition("disarmed"):
        table.button(f"Pick up weapon: {who.name}", Attack("", who.id, move="recover"))
    if not feats.cannot_rage(table, who):
        table.button(f"Go berserk: {who.name}", Attack("", who.id, move="berserk"))
