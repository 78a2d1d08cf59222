"""Free rolls, their odds and people's macros: the same in every game, and outside any."""

from bot.rolls.rolling import RollDice, roll_dice
from rules.core.game import Chapter

CHAPTER = Chapter(handlers={RollDice: roll_dice})
