"""Keeping a reply's question below the announcements that would bury it."""

from collections.abc import Sequence

from rules.core.engine import Table, offers
from rules.core.gm.panel import everything_waiting
from rules.core.model import EVERYONE, AnyEvent, Button, Fight, Headline, Menu, Note

QUESTION_TITLES = ("What next?", "Waiting for an answer")


def is_bare(card: Sequence[AnyEvent]) -> bool:
    """Whether a question's own card has nothing left but its title."""
    return all(isinstance(event, Headline) and event.text in QUESTION_TITLES for event in card)


def ask_last(table: Table) -> None:
    """If an action both announces and asks something, give the question a last card of its own."""
    public = [event for event in table.events if event.to is EVERYONE]
    last = max((event.card for event in public), default=0)
    if not last:
        return
    reply = [event for event in public if not event.card]
    controls = [event for event in reply if isinstance(event, Button | Menu) and not event.detail]
    # A fight's own card always moves to the bottom.
    changed = {key for key in table.changes() if not key.startswith(f"{Fight.kind}:")}
    if not controls or not any(item.key in changed for item in everything_waiting(table)):
        return
    asked = {offers.question(table, offer) for offer in offers.waiting(table)}
    questions = [event for event in reply if isinstance(event, Note) and event.text in asked]
    if table.settling and not questions:  # the room's card, which follows a fight's, is the way on
        return
    title = QUESTION_TITLES[bool(questions)]
    table.events.insert(0, Headline(title, card=last + 1))
    for event in (*questions, *controls):
        event.card = last + 1
