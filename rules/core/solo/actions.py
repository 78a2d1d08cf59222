"""The Actions of play with no GM."""

from rules.core.model import Action


class Play(Action, frozen=True):
    """Begin the game, or bring back its present card."""

    redraws = True


class Join(Action, frozen=True):
    """Make a character of some class or, with none, see the classes, and then any causes."""

    calling: str = ""
    cause: str = ""


class Choose(Action, frozen=True):
    """Decide on one of the present card's choices, or vote for it."""

    slow = True
    step: int
    key: str


class Skip(Action, frozen=True):
    """Pass over the present episode and, with a theme, every later one that has it."""

    step: int
    theme: str = ""


class FightItOut(Action, frozen=True):
    """Have the bot take the presser's turns, until the fight ends or turns against the party."""

    slow = True
    step: int  # the fight's or, on meeting foes in a site, the visit's
    stop: bool = False  # take them back


class BreakOff(Action, frozen=True):
    """Lead the whole party out of a fight that has stopped to ask."""

    slow = True
    step: int


class PlayFor(Action, frozen=True):
    """Have the bot take the turn, or give the answer, that a fight waits for."""

    step: int


class ChooseGame(Action, frozen=True):
    """See the games that could take the place of this one. The bot answers it, as it knows them."""

    view = True
    anywhere = True


class PlayAgain(Action, frozen=True):
    """Begin another campaign of the same game. The bot answers this too."""

    anywhere = True


class ReadStory(Action, frozen=True):
    """Download the chronicle as the table saw it, which any player may. The bot has the log."""

    view = True
