"""The Actions that move a fight on, besides attacking, casting and the rest."""

from rules.core.model import Action, Who
from rules.core.model.action import ActionCode


class ShowTracker(Action, frozen=True):
    """Look at the whole order, with everyone's conditions."""

    view = True
    private = True


class ChooseTarget(Action, frozen=True):
    """Look at what one's own character can do this turn."""

    view = True
    private = True


class ActNow(Action, frozen=True):
    """Look at what one's own character could do ahead of their turn."""

    view = True
    private = True


class ChooseFoeMove(Action, frozen=True):
    """Look at all that the foes who are up can do, their spells included."""

    who = Who.GM
    view = True
    private = True


class AimSpell(Action, frozen=True):
    """Look at the foes on whom each of a caster's spells could be cast."""

    view = True
    private = True
    actor: str


class PostFight(Action, frozen=True):
    """Post the fight's card again, at the bottom of the channel."""

    routine = True
    private = True


class TakeTurn(Action, frozen=True):
    """Make the main move of the presser's own character, when a whole side is up."""

    step: int


class EndTurn(Action, frozen=True):
    step: int
    passing: bool = False


class NextTurn(Action, frozen=True):
    who = Who.GM
    right = "lead"


class MobAttack(Action, frozen=True):
    """Play every foe that is up, until a player is."""

    who = Who.GM
    step: int


class AutomateFoes(Action, frozen=True):
    """Have the foes act as soon as they are up, for one fight."""

    who = Who.GM
    began: int
    on: bool = True


class PlayAbsent(Action, frozen=True):
    """Take the next turn, roll or answer that is owed by a character whom the bot plays."""


class Reorder(Action, frozen=True):
    who = Who.GM
    first: str


class Flee(Action, frozen=True):
    actor: str = ""


class CloseIn(Action, frozen=True):
    """Spend the turn running at the other side or, with `back`, away from it."""

    actor: str = ""
    back: bool = False


class Anyway(Action, frozen=True):
    """Go ahead with an action that looked like a slip."""

    action: ActionCode


class AnywaySlowly(Anyway, frozen=True):
    slow = True


class EndFight(Action, frozen=True):
    who = Who.GM
    began: int = 0
    settle: bool = False  # give its XP and loot unasked, and go back to any room
