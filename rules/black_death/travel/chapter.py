"""Travel, the land and its seasons, encounters and rest."""

from rules.black_death.travel import markets, place
from rules.core.game import Chapter

CHAPTERS = (
    Chapter(
        entries=[place.Plight],
        documents=[place.Whereabouts, place.Land],
        house_rules=[markets.PRICE_STACKING],
    ),
)
