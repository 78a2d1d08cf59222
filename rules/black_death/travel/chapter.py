"""This topic's share of the game."""

from rules.core.game import Chapter

CHAPTERS: tuple[Chapter, ...] = ()
