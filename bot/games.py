"""The one registry of games."""

from dataclasses import replace

from bot import rolls
from rules.black_death.game import BLACK_DEATH
from rules.microlite.game import MICROLITE
from rules.osr.game import OSR

GAMES = {
    game.id: replace(game, chapters=(*game.chapters, rolls.CHAPTER))
    for game in (BLACK_DEATH, MICROLITE, OSR)
}
DEFAULT_GAME = GAMES[BLACK_DEATH.id]
