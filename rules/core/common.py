"""The chapters that every game begins with."""

from collections.abc import Iterator, Mapping

from rules.core import (
    ask,
    clock,
    forecast,
    interview,
    lookup,
    muster,
    offers,
    overrule,
    panel,
    roster,
    tracker,
    welcome,
    whom,
)
from rules.core.documents import CHARACTER, Campaign, Homebrew, Persona
from rules.core.game import Chapter
from rules.core.table import Table


def _suggest_characters(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    """The dead and the retired too."""
    return (p.name for p in table.all(Persona, CHARACTER) if whom.controls(table, p))


def _suggest_homebrew(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    brewed = table.the(Homebrew).tables
    for kind in table.book.kinds:
        entries = (table.book[kind][id] for id in brewed.get(kind.file, ()))
        yield from (f"{entry.name} ({kind.noun})" for entry in entries if not entry.withdrawn)


COMMON = (
    Chapter(
        documents=[Campaign, Homebrew],
        suggestions={
            "anyone": whom.suggest_anyone,
            "characters": _suggest_characters,
            "homebrew": _suggest_homebrew,
            "party": whom.suggest_party,
            "as": whom.suggest_controlled,
        },
    ),
    ask.CHAPTER,
    clock.CHAPTER,
    forecast.CHAPTER,
    interview.CHAPTER,
    lookup.CHAPTER,
    muster.CHAPTER,
    offers.CHAPTER,
    overrule.CHAPTER,
    panel.CHAPTER,
    roster.CHAPTER,
    tracker.CHAPTER,
    welcome.CHAPTER,
)
