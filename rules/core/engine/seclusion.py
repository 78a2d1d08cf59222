"""Keeping those in a private scene out of what the rest of the table is told.

Days pass for everyone at once, by each game's own rules. What those tell is sorted afterwards, by
whom it names, so that no rule has to remember the scenes. They are told in the campaign's own
channel, wherever they were asked for.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.core.model import (
    CHARACTER,
    EVERYONE,
    HENCHMAN,
    AnyEvent,
    Button,
    Campaign,
    Headline,
    Menu,
    Note,
    People,
    Persona,
)
from rules.core.model.scenes import MAIN, Scene
from rules.core.text import listed, written

if TYPE_CHECKING:
    from rules.core.engine.table import Table

OUTSIDE = 10_000  # the card for the rest of the table, when hours pass inside a private scene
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


def cards_of_company(table: Table) -> dict[str, int]:
    """By name and by id, the card of each one's private scene, or else 0."""
    scenes = private_cards(table)
    cards: dict[str, int] = {}
    for one in (*table.all(Persona, CHARACTER), *table.all(Persona, HENCHMAN)):
        theirs = (n for n, scene in scenes.items() if (one.master or one.id) in scene.characters)
        cards[one.name] = cards[one.id] = next(theirs, 0)
    return cards


def _words(event: AnyEvent) -> str:
    choices = (f"{choice.value} {choice.label}" for choice in getattr(event, "choices", ()))
    return "\n".join([*(getattr(event, field, "") for field in _NAMING), *choices])


def step_out(table: Table) -> None:
    """Go on as if in the campaign's own channel, for what is no private scene's own business."""
    if table.witnesses is not None:
        table.group = MAIN


def _any_of(names: Iterable[str]) -> str:
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)"


def _part(event: AnyEvent, cards: Mapping[str, int]) -> list[AnyEvent]:
    """A line that lists people of several groups, as one line for each group."""
    if not isinstance(event, Note | Headline):
        return [event]
    name = _any_of(cards)
    item = rf"({name})(?: \([^()]*\))?"
    run = re.search(rf"{item}(?:(?:, | and ){item})+", event.text)
    if not run:
        return [event]
    groups: dict[int, list[str]] = {}
    for one in re.finditer(item, run[0]):
        groups.setdefault(cards[one[1]], []).append(one[0])
    before, after = event.text[: run.start()], event.text[run.end() :]
    if len(groups) == 1:
        return [event]
    # The table's own comes last, since whatever follows is for the table.
    return [replace(event, text=before + listed(groups[card]) + after) for card in sorted(groups)]


def _begins_afresh(event: AnyEvent) -> bool:
    return isinstance(event, Headline) or _words(event).startswith("The party ")


def seclude(table: Table, events: Iterable[AnyEvent], *, one_rule: bool = False) -> None:
    """Move each public line that is about those in a private scene to that scene's card.

    Within what `one_rule` told, a line that names nobody goes on from the line before, one that
    lists several groups is told to each, and no line about outsiders stays in a private scene.
    """
    scenes = private_cards(table)
    if not scenes:
        return
    cards = cards_of_company(table)
    lines = [event for event in events if event.to is EVERYONE]
    if one_rule:
        parts = {id(event): _part(event, cards) for event in lines}
        table.events[:] = [part for e in table.events for part in parts.get(id(e), [e])]
        lines = [part for event in lines for part in parts[id(event)]]
    naming, card, source = re.compile(_any_of(cards)), 0, 0
    for event in lines:
        is_inside = table.witnesses is not None and event.card not in table.common_news
        if named := [cards.get(name, 0) for name in naming.findall(_words(event))]:
            card = min(named) if one_rule or all(named) else 0
            card = card or OUTSIDE * (one_rule and is_inside and event.card >= 0)
        elif not one_rule or _begins_afresh(event) or event.card != source:
            card = 0
        elif card == OUTSIDE and not isinstance(event, Button | Menu | People):
            card = 0  # it may be the scene's own
        source = event.card
        if card == OUTSIDE:
            table.common_news.add(card)
            event.card = card
        elif card and source >= 0 and not (is_inside and scenes[card].id == table.group):
            # A mention would let an outsider into the thread.
            invites = isinstance(event, People) and {*event.users} - players_in(table, scenes[card])
            event.card = source if invites else card


@contextmanager
def sorted_at_once(table: Table) -> Iterator[None]:
    """Sort what follows by itself, so that a rule's later lines don't follow it into a scene."""
    told = len(table.events)
    yield
    if table.whole_party and table.scenes and table.events[told:]:
        table.spans_scenes = True
        seclude(table, table.events[told:], one_rule=True)


def tell_scenes(table: Table) -> None:
    """Once time has passed, sort what is left, and give each other group's card its title."""
    seclude(table, table.events)
    for card in {event.card for event in table.events if event.card < 0 or event.card == OUTSIDE}:
        first = next(place for place, event in enumerate(table.events) if event.card == card)
        table.events.insert(first, Headline(f"Meanwhile: {written(table.calendar.day)}", card=card))


def follow_concerned(table: Table) -> None:
    """Tell what befell only those of one other group there, if it or this one is private."""
    if not (scenes := table.scenes) or table.fight or table.card:
        return
    concerned = [table.find(Persona, id) for id in table.involved]
    groups = {scenes.group_of(one) if one and not one.is_foe else table.group for one in concerned}
    if len(groups) == 1:
        scene = scenes.of_group(group := groups.pop())
        if table.witnesses is not None or (scene and scene.private):
            table.group = group


def mention_no_outsider(table: Table, scene: Scene, cards: Container[int]) -> None:
    """Take outsiders off a private scene's cards, since a mention would let them in."""
    campaign = table.find(Campaign)
    inside = {*players_in(table, scene), *(campaign.gms if campaign else ()), table.user.id}
    for event in table.events:
        if isinstance(event, People) and event.to is EVERYONE and event.card in cards:
            event.users, event.roles = [user for user in event.users if user in inside], []
    table.events[:] = [
        e for e in table.events if not isinstance(e, People) or e.text or e.users or e.roles
    ]


def keep_to_asker(table: Table) -> None:
    """A look at someone in a private scene is answered privately anywhere else."""
    seen = (table.find(Persona, id) for id in table.involved) if table.scenes else ()
    if any(one and hideout(table, one) for one in seen):
        for event in table.events:
            event.to = table.user.id if event.to is EVERYONE else event.to
