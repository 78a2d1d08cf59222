"""Keeping those in a private scene out of what the rest of the table is told.

Days pass for everyone at once, by each game's own rules. What those tell is sorted afterwards, by
whom it names, so that no rule has to remember the scenes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.core.model import CHARACTER, EVERYONE, HENCHMAN, AnyEvent, Headline, People, Persona
from rules.core.model.scenes import Scene
from rules.core.text import written

if TYPE_CHECKING:
    from rules.core.engine.table import Table

_NAMING = ("text", "who", "what", "result", "label", "action")


def hideout(table: Table, persona: Persona) -> Scene | None:
    """The private scene that someone is in, unless it is this action's own."""
    scene = scenes.of_group(scenes.group_of(persona)) if (scenes := table.scenes) else None
    return scene if scene and scene.private and scene.id != table.group else None


def players_in(table: Table, scene: Scene) -> set[int]:
    present = [one for id in scene.characters if (one := table.find(Persona, id))]
    return {user for one in present for user in (one.owner, table.player_of(one))}


def private_cards(table: Table) -> dict[int, Scene]:
    """Each private scene, by the number of the card that is posted in it."""
    scenes = table.scenes.open if table.scenes else []
    return {-place: scene for place, scene in enumerate(scenes, 1) if scene.private}


def _words(event: AnyEvent) -> str:
    choices = (f"{choice.value} {choice.label}" for choice in getattr(event, "choices", ()))
    return "\n".join([*(getattr(event, field, "") for field in _NAMING), *choices])


def seclude(table: Table, events: Iterable[AnyEvent], *, one_rule: bool = False) -> None:
    """Move each public line that is about those in a private scene to that scene's card.

    Within what `one_rule` told, a line that names nobody goes on from the line before, and naming
    others too doesn't make it common.
    """
    scenes = private_cards(table)
    if not scenes:
        return
    cards: dict[str, int] = {}
    for one in (*table.all(Persona, CHARACTER), *table.all(Persona, HENCHMAN)):
        theirs = (n for n, scene in scenes.items() if (one.master or one.id) in scene.characters)
        cards[one.name] = cards[one.id] = next(theirs, 0)
    names = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
    naming, card, source = re.compile(rf"(?<!\w)(?:{names})(?!\w)"), 0, 0
    for event in events:
        if event.to is not EVERYONE:
            continue
        if named := [cards.get(name, 0) for name in naming.findall(_words(event))]:
            card = min(named) if one_rule or all(named) else 0
        elif not one_rule or isinstance(event, Headline) or event.card != source:
            card = 0
        source = event.card
        if not card or source < 0:
            continue
        is_there = scenes[card].id == table.group and source not in table.common_news
        # A mention would let an outsider into the thread.
        invites = isinstance(event, People) and {*event.users} - players_in(table, scenes[card])
        if not (is_there or invites):
            event.card = card


def tell_scenes(table: Table) -> None:
    """Once time has passed, sort what is left, and give each scene's card its title."""
    seclude(table, table.events)
    for card in {event.card for event in table.events if event.card < 0}:
        first = next(place for place, event in enumerate(table.events) if event.card == card)
        table.events.insert(first, Headline(f"Meanwhile: {written(table.calendar.day)}", card=card))


def keep_to_asker(table: Table) -> None:
    """A look at someone in a private scene is answered privately anywhere else."""
    seen = (table.find(Persona, id) for id in table.involved) if table.scenes else ()
    if any(one and hideout(table, one) for one in seen):
        for event in table.events:
            event.to = table.user.id if event.to is EVERYONE else event.to
