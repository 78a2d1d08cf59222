"""/roll, and its Roll again button."""

from rules.core.action import Action, Secrecy
from rules.core.events import Note, Tone
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.words import shortened
from rules.dice import DiceError, roll

MAX_LABEL = 100
_WORKING = 900


class RollDice(Action, frozen=True):
    anywhere = True
    repeatable = True
    dice: str = ""
    label: str = ""
    secret: Secrecy = ""


def roll_dice(table: Table, action: RollDice) -> None:
    if action.secret == "blind" and not table.in_campaign:
        raise Refusal("A blind roll goes to the GM, and there is no campaign here. Roll in secret.")
    try:
        result = roll(action.dice or table.game.usual_dice, table.dice.rng)
    except DiceError as error:
        raise Refusal(str(error)) from error
    label = shortened(action.label or result.label, MAX_LABEL)
    tone: Tone = "plain"
    table.headline(f"{result.outcome} · {label}" if label else result.outcome, tone)
    text, struck = result.working(_WORKING)
    table.tell(Note(text, struck=list(struck)))
