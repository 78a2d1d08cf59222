"""Keeping those in a private scene out of what the rest of the table is told.

Days pass for everyone at once, by each game's own rules, and a GM's command may be aimed at several
groups. What those tell is sorted afterwards, by the tags on its names, so that no rule has to
remember the scenes. Days are told in the campaign's own channel, wherever they were asked for.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rules.core.engine import name_tags
from rules.core.model import (
    CHARACTER,
    EVERYONE,
    HENCHMAN,
    AnyEvent,
    Button,
    Campaign,
    Changed,
    Fight,
    Headline,
    Menu,
    Note,
    People,
    Persona,
    Rolled,
)
from rules.core.model.scenes import MAIN, Scene
from rules.core.text import written

if TYPE_CHECKING:
    from rules.core.engine.table import Table

OUTSIDE = 10_000  # the card for the rest of the table, when the reply is a private scene's
MEANWHILE = "Meanwhile: "  # and then the date: the title of each other group's card


def group_with(table: Table, persona: Persona) -> str:
    """The group that someone is with. Foes are wherever they are dealt with."""
    return table.scenes.group_of(persona) if table.scenes and not persona.is_foe else table.group


def hideout(table: Table, persona: Persona) -> Scene | None:
    """The private scene that someone is in, unless it is this action's own."""
    scene = scenes.of_group(scenes.group_of(persona)) if (scenes := table.scenes) else None
    return scene if scene and scene.private and scene.id != table.group else None


def may_name(table: Table, persona: Persona) -> bool:
    """Whether a list may include someone: it will be sorted, or its readers may know of them."""
    for_gm = table.user.is_gm and table.audience is not EVERYONE
    return bool(table.tagged) or for_gm or not hideout(table, persona)


def players_in(table: Table, scene: Scene) -> set[int]:
    present = [one for id in scene.characters if (one := table.find(Persona, id))]
    return {user for one in present for user in (one.owner, table.player_of(one))}


def private_cards(table: Table) -> dict[int, Scene]:
    """Each private scene, by the number of the card that is posted in it."""
    scenes = table.scenes.open if table.scenes else []
    return {-place: scene for place, scene in enumerate(scenes, 1) if scene.private}


def step_out(table: Table) -> None:
    """Go on as if in the campaign's own channel, for what is no private scene's own business."""
    if table.witnesses is not None:
        table.group = MAIN


def _cards_of(table: Table, personas: Iterable[Persona]) -> dict[str, int]:
    """By id, the card of each one's private scene, or else 0."""
    cards = {scene.id: card for card, scene in private_cards(table).items()}
    return {one.id: cards.get(group_with(table, one), 0) for one in personas}


def tag_company(table: Table) -> None:
    """What follows may be about anyone."""
    if private_cards(table):
        company = (*table.all(Persona, CHARACTER), *table.all(Persona, HENCHMAN))
        name_tags.tag(table, _cards_of(table, company))


def tag_if_apart(table: Table, personas: Iterable[Persona]) -> None:
    """A GM has named these. With those named before, they may not all be told in one place."""
    if table.user.is_gm and not table.whole_party and private_cards(table):
        cards = _cards_of(table, [*table.each(Persona, table.involved), *personas])
        if len({*cards.values()}) > 1:
            name_tags.tag(table, cards)


def _readers(table: Table, event: AnyEvent, known: Container[int]) -> list[int]:
    """The cards of those whom a line is about, ending with the one that later lines follow."""
    named = [card for card in name_tags.cards_in(table, event) if not card or card in known]
    if isinstance(event, Changed | Rolled):  # the numbers are those of the first one named
        return named[:1]
    if isinstance(event, Button):
        return sorted(named)[:1]
    if isinstance(event, Note | Headline) and not name_tags.lists_groups(event.text):
        return named[::-1]
    return sorted(named)


def _begins_afresh(event: AnyEvent) -> bool:
    return isinstance(event, Headline) or getattr(event, "text", "").startswith("The party ")


def seclude(table: Table, events: Iterable[AnyEvent], *, one_rule: bool = False) -> None:
    """Move each public line that is about those in a private scene to that scene's card.

    Within what `one_rule` told, a line that names nobody goes on from the line before, one that
    names several groups is told to each, and no line about outsiders stays in a private scene.
    """
    scenes = private_cards(table)
    if not scenes:
        return
    parts: dict[int, list[AnyEvent]] = {}
    following: list[int] = []
    source = 0
    for event in [event for event in events if event.to is EVERYONE]:
        if event.card < 0:  # sorted already
            following = []
            continue
        is_inside = table.witnesses is not None and event.card not in table.common_news
        if cards := _readers(table, event, scenes):
            cards = cards if one_rule or all(cards) else []
            following = cards if isinstance(event, Headline) else cards[-1:]
        elif one_rule and event.card == source and not _begins_afresh(event):
            if is_inside and following == [0] and not isinstance(event, Button | Menu | People):
                following = []  # after an outsider's line, words may be the scene's own again
            cards = following
        else:
            following = []
        source, told = event.card, name_tags.for_each(event, cards)
        for card, part in told.items():
            _address(table, part, card, scenes.get(card), is_inside=is_inside)
        if cards[1:]:
            parts[id(event)] = list(told.values())
    if parts:
        table.events[:] = [part for e in table.events for part in parts.get(id(e), [e])]


def _address(
    table: Table, event: AnyEvent, card: int, scene: Scene | None, *, is_inside: bool
) -> None:
    """Move a line to a private scene's card or, with none, out of the scene that it was told in."""
    if scene is None:
        if is_inside:
            table.common_news.add(OUTSIDE)
            event.card = OUTSIDE
    elif not (is_inside and scene.id == table.group):
        # A mention would let an outsider into the thread.
        invites = isinstance(event, People) and {*event.users} - players_in(table, scene)
        event.card = event.card if invites else card


@contextmanager
def renumbering(table: Table) -> Iterator[None]:
    """Keep what has been sorted with its scene, while closing one shifts the others' cards."""
    before = private_cards(table)
    yield
    if table.tagged:
        after = {scene.id: card for card, scene in private_cards(table).items()}
        table.events[:] = map(name_tags.untagged, table.events)
        for event in (event for event in table.events if event.card in before):
            event.card = after.get(before[event.card].id, 0)
        name_tags.tag(table, _cards_of(table, table.each(Persona, table.tagged)))


@contextmanager
def sorted_at_once(table: Table) -> Iterator[None]:
    """Sort what follows by itself, so that a rule's later lines don't follow it into a scene."""
    told, spans = len(table.events), table.whole_party and table.scenes is not None
    if spans:
        tag_company(table)
    yield
    if spans and table.events[told:]:
        table.spans_scenes = True
        seclude(table, table.events[told:], one_rule=True)


def _share_title(table: Table) -> None:
    """A title that names nobody, such as an award's, is for all whom the card goes on to name."""
    public = [event for event in table.events if event.to is EVERYONE]
    title = next(iter(public), None)
    if isinstance(title, Headline) and not name_tags.cards_in(table, title):
        cards = {card for event in public for card in name_tags.cards_in(table, event)}
        title.text += name_tags.unspoken(sorted({0, *cards}))


def tell_scenes(table: Table) -> None:
    """Sort what is left, and give each other group's card its title."""
    if not table.spans_scenes:
        if not (table.fight or table.card):
            step_out(table)  # to where everyone can press More for their own secrets
        _share_title(table)
    seclude(table, table.events, one_rule=not table.spans_scenes)
    for card in {event.card for event in table.events if event.card < 0 or event.card == OUTSIDE}:
        first = next(place for place, event in enumerate(table.events) if event.card == card)
        table.events.insert(first, Headline(MEANWHILE + written(table.calendar.day), card=card))


def follow_concerned(table: Table) -> None:
    """Tell what befell only those of one other group there, if it or this one is private."""
    if not (scenes := table.scenes) or table.card or table.then:
        return
    concerned = [table.find(Persona, id) for id in table.involved]
    groups = {group_with(table, one) if one else table.group for one in concerned}
    if len(groups) != 1 or (group := groups.pop()) == table.group:
        return
    scene, fight = scenes.of_group(group), f"{Fight.kind}:{table.group}"
    if (table.witnesses is not None or (scene and scene.private)) and fight not in table.changes():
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
