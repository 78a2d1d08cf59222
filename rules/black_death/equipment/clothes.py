"""Clothes, which count only for what they cost (p. 28)."""

from rules.black_death.gear import GROSCHEN

# The least worth of each apparent rank, in pfennigs.
RANKS = {
    "Peasant": 0,
    "Burgher": 15 * GROSCHEN,
    "Aristocrat": 150 * GROSCHEN,
    "Noble": 400 * GROSCHEN,
    "Royal": 1000 * GROSCHEN,
}


def apparent_rank(clothes: int) -> str:
    return next(rank for rank, worth in reversed(RANKS.items()) if clothes >= worth)
