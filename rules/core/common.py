"""The chapters that every game begins with."""

from rules.core import (
    clock,
    forecast,
    interview,
    lookup,
    muster,
    offers,
    overrule,
    roster,
    tracker,
    whom,
)
from rules.core.documents import Campaign, Homebrew
from rules.core.game import Chapter

COMMON = (
    Chapter(
        documents=[Campaign, Homebrew],
        suggestions={
            "anyone": whom.suggest_anyone,
            "party": whom.suggest_party,
            "as": whom.suggest_controlled,
        },
    ),
    clock.CHAPTER,
    forecast.CHAPTER,
    interview.CHAPTER,
    lookup.CHAPTER,
    muster.CHAPTER,
    offers.CHAPTER,
    overrule.CHAPTER,
    roster.CHAPTER,
    tracker.CHAPTER,
)
