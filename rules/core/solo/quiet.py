"""Keeping the GM's share of the telling from the players, when the bot is the GM."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.engine import Table, offers
from rules.core.model import EVERYONE, GM, Action, AnyEvent, Button, Headline, Menu, Note, People
from rules.core.model.events import Picture

_FOR_THE_GM = re.compile(r"(?:^|(?<=[.!?] ))[^.!?“]*(?:\bGM\b|/gm )[^.!?]*[.!?]? ?")
_ANSWERS = ("Answer[", "AnswerSlowly[")


def without_gm(events: list[AnyEvent]) -> list[AnyEvent]:
    """The events, less the GM's controls and any sentence that sends people to a GM."""
    kept = []
    for event in events:
        if isinstance(event, Button | Menu) and GM in (event.by, event.to):
            continue
        if (
            isinstance(event, Button | Menu)
            and event.card
            and not event.action.startswith(_ANSWERS)
        ):
            continue  # such as Split, under treasure that has been shared out already
        if isinstance(event, Note) and not event.struck and not event.text.startswith("“"):
            event.text = _FOR_THE_GM.sub("", event.text).strip()
            if not event.text:
                continue
        kept.append(event)
    return kept


@contextmanager
def quietly(table: Table) -> Iterator[None]:
    """Put what follows behind More, but for its lasting news, and drop its controls.

    The present card has the way on, so the only buttons kept are a player's own questions.
    """
    with table.apart() as told:
        yield
    table.events += tucked(told)


def tucked(told: list[AnyEvent]) -> list[AnyEvent]:
    kept: list[AnyEvent] = []
    for event in told:
        if isinstance(event, Button) and event.action.startswith(_ANSWERS):
            kept.append(event)
        elif not isinstance(event, Button | Menu | People | Picture):
            event.detail |= not (event.story or event.card) or event.to is not EVERYONE
            if isinstance(event, Headline) and event.story and not event.card:
                event = Note(event.text, "bold", to=event.to, story=True, detail=event.detail)
            kept.append(event)
    return kept


def run_quietly(table: Table, action: Action) -> None:
    with quietly(table):
        table.run(action)


def run_openly(table: Table, action: Action) -> None:
    """Run an action whose outcome leads its own part of the card, and not the whole."""
    with table.apart() as told:
        table.run(action)
    table.events += told


def is_closed(table: Table, event: AnyEvent) -> bool:
    """Whether an event is a button for a question that has been answered since."""
    if not (isinstance(event, Button) and event.action.startswith(_ANSWERS)):
        return False
    return not any(f'["{offer.id}",' in event.action for offer in offers.waiting(table))
