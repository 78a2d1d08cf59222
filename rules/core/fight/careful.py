"""The turn that the bot takes for a character, by their standing orders."""

from rules.core.engine import Chapter, Option, Table
from rules.core.engine.trial import tried
from rules.core.fight.actions import EndTurn, Flee
from rules.core.fight.moves import likely_target, moves_of
from rules.core.fight.turns import question_waiting, ready
from rules.core.model import Action, Fight, Persona

TACTICS = Option(
    "tactics",
    "When the bot takes my turn",
    {
        "careful": "Make the usual attack, but run when badly hurt.",
        "bold": "Never run. Use spells and healing potions where they help, or else attack.",
        "wait": "Do nothing.",
    },
)
BADLY_HURT = 1 / 3


def careful_move(table: Table, fight: Fight, who: Persona, tactics: str = "") -> Action | None:
    """What someone's orders have them do now, or None to let the turn go by."""
    tactics, combat = tactics or table.order(who, TACTICS.id), table.game.combat
    if tactics == "wait" or (target := likely_target(table, fight, who)) is None:
        return None
    is_hurt = combat.health(table, who) <= BADLY_HURT
    for move in combat.bold_moves(table, who, target, is_hurt) if tactics == "bold" else ():
        if tried(table, move):
            return move
    if tactics == "careful" and is_hurt:
        after = tried(table, Flee(who.id))
        # Where speed alone decides, a run that must fail is no use.
        if after and (combat.escapes or who.id in after.get(Fight, fight.id).fled):
            return Flee(who.id)
    main, buttons, menu = moves_of(table, fight, who)
    usual = next((move for move in (*buttons, *menu) if move.careful), main).action
    return usual if not isinstance(usual, EndTurn) and tried(table, usual) else None


def take_careful_turn(table: Table, fight: Fight, who: Persona, tactics: str = "") -> None:
    """Play someone's whole turn, if it is still theirs to take. The caller moves the fight on."""
    if question_waiting(table) or all(one is not who for one in ready(table, fight)):
        return
    table.involved[who.id] = None
    if who.id not in fight.acted:
        if move := careful_move(table, fight, who, tactics):
            with table.apart() as told:  # so that each one's outcome leads their own part
                table.run(move)
            table.events += told
        else:
            table.note(f"{who.name} lets the turn go by.")
    if fight.held and fight.held.persona == who.id:
        fight.held = None
    fight.done.append(who.id)


CHAPTER = Chapter(orders=[TACTICS])
