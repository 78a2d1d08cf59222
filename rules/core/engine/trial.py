"""Finding out whether an action would be refused, without leaving half of it done."""

from collections.abc import Callable

from rules.core.engine.dice import Dice
from rules.core.engine.table import Table, User
from rules.core.model import GM, Action, Rolled
from rules.core.refusal import Refusal


def tried(table: Table, action: Action) -> Table | None:
    """A copy of the table after an action, on dice of its own, or None if that is refused."""
    trial = table.copier()()
    trial.dice = Dice(0)
    try:
        trial.run(action)
    except Refusal:
        return None
    return trial


def first_rolls(table: Table, deed: Callable[[Table], object]) -> list[Rolled]:
    """What a deed would roll on a copy, with dice of its own. One that is refused rolls nothing."""
    trial = table.copier()()
    trial.dice, trial.silent, trial.user = Dice(0), False, User(GM, is_gm=True)
    try:
        deed(trial)
    except Refusal:
        return []
    return [event for event in trial.events if isinstance(event, Rolled)]


def chance_of(table: Table, deed: Callable[[Table], object]) -> float | None:
    """The odds of the first test that a deed would roll, if it has any that are told."""
    rolls = first_rolls(table, deed)
    return next((roll.chance for roll in rolls if roll.chance is not None), None)
