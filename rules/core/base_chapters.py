"""The chapters that every game begins with."""

from collections.abc import Iterator, Mapping

from rules.core import free_roll, lookup, oracle
from rules.core.absence import away, late, owed, pace, waiting
from rules.core.calendar import clock, lying_up, reminders, rest_proposals
from rules.core.characters import notes, roster, welcome
from rules.core.engine import Chapter, Table, blind, interview, leave, offers, resolve
from rules.core.fight import (
    careful,
    choosing,
    distance,
    flow,
    foe_turns,
    forecast,
    lifecycle,
    live_card,
)
from rules.core.gm import edit, effects, group_check, house_rules, own_roll, panel, scenes, tools
from rules.core.inventory import hiring
from rules.core.model import CHARACTER, Amend, Campaign, Homebrew, Persona, Upgrade
from rules.core.model.actions import Infect
from rules.core.model.upgrades import Documents
from rules.core.sites import explore, key
from rules.core.story import (
    fights,
    offstage,
    people,
    prep,
    quests,
    reading,
    rewards,
    speech,
    writing,
)
from rules.core.story.tables import commands as tables


def _suggest_characters(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    """The characters that the user controls, the dead and the retired included."""
    return (p.name for p in table.all(Persona, CHARACTER) if resolve.owns(table, p))


def _suggest_homebrew(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    brewed = table.ensure(Homebrew).tables
    for kind in table.book.kinds:
        entries = (table.book[kind][id] for id in brewed.get(kind.file, ()))
        yield from (f"{entry.name} ({kind.noun})" for entry in entries if not entry.withdrawn)


def _drop_format(documents: Documents) -> None:
    """The store keeps the format's number itself."""
    if campaign := documents.get("campaign:"):
        campaign.pop("format", None)


BASE_CHAPTERS = (
    Chapter(
        documents=[Campaign, Homebrew],
        reads={Infect: "disease whom"},
        pressers={Amend: lambda table, action: table.user.id},
        upgrades=[
            Upgrade(to=2, documents=_drop_format, replaces=["document campaign.format"]),
            # A picture may now be a floor plan, and an audience several people.
            Upgrade(
                to=2,
                replaces=[
                    "event Picture.chart",
                    "event *.to",
                    "event *.by",
                    "document asked.*.Rolled.to",
                ],
            ),
        ],
        suggestions={
            "anyone": resolve.suggest_anyone,
            "characters": _suggest_characters,
            "homebrew": _suggest_homebrew,
            "people": lambda table, filled: resolve.people(table),
            "party": resolve.suggest_party,
            "as": resolve.suggest_controlled,
        },
    ),
    group_check.CHAPTER,
    own_roll.CHAPTER,
    blind.CHAPTER,
    clock.CHAPTER,
    lying_up.CHAPTER,
    rest_proposals.CHAPTER,
    reminders.CHAPTER,
    forecast.CHAPTER,
    interview.CHAPTER,
    leave.CHAPTER,
    lookup.CHAPTER,
    lifecycle.CHAPTER,
    notes.CHAPTER,
    offers.CHAPTER,
    edit.CHAPTER,
    effects.CHAPTER,
    house_rules.CHAPTER,
    free_roll.CHAPTER,
    oracle.CHAPTER,
    panel.CHAPTER,
    tools.CHAPTER,
    scenes.CHAPTER,
    roster.CHAPTER,
    live_card.CHAPTER,
    choosing.CHAPTER,
    flow.CHAPTER,
    foe_turns.CHAPTER,
    distance.CHAPTER,
    welcome.CHAPTER,
    reading.CHAPTER,
    fights.CHAPTER,
    tables.CHAPTER,
    prep.CHAPTER,
    writing.CHAPTER,
    quests.CHAPTER,
    rewards.CHAPTER,
    key.CHAPTER,
    explore.CHAPTER,
    people.CHAPTER,
    offstage.CHAPTER,
    hiring.CHAPTER,
    speech.CHAPTER,
    careful.CHAPTER,
    owed.CHAPTER,
    away.CHAPTER,
    pace.CHAPTER,
    late.CHAPTER,
    waiting.CHAPTER,
)
