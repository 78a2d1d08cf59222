"""Showing a logged card again: its details, its other pages, or a secret roll made public."""

from collections.abc import Mapping

from bot.cards.compose import Recall, visible
from bot.referee import Clerk
from bot.store import Entry
from bot.visit import Visit, read_events
from rules.core.action import Action
from rules.core.events import EVERYONE, GM, Button, Menu, People
from rules.core.refusal import Refusal
from rules.core.verbs import Reveal


async def logged(visit: Visit, seq: int) -> Entry:
    entry = await visit.store.entry(visit.id, seq)
    if entry is None:
        raise Refusal("That is no longer in the log.")
    return entry


async def recall(visit: Visit, action: Recall) -> None:
    entry = await logged(visit, action.seq)
    card = [event for event in read_events(entry.events) if event.card == action.card]
    seen = [event for event in visible(card, visit.person) if action.details or not event.detail]
    if not seen or (action.details and all(e.to is EVERYONE and not e.detail for e in seen)):
        raise Refusal("There is nothing more on that card for you to see.")
    for event in seen:
        pings = isinstance(event, People) and event.ping
        if not pings and not (entry.undone and isinstance(event, Button | Menu)):
            event.to, event.card = visit.person.id, 0
            visit.table.events.append(event)
    if entry.undone:
        visit.table.note("This was undone.", "bold")


async def reveal(visit: Visit, action: Reveal) -> None:
    entry = await logged(visit, action.seq)
    if entry.user != visit.person.id and not visit.person.is_gm:
        raise Refusal("Only whoever rolled it, or the GM, can reveal it.")
    if entry.undone:
        raise Refusal("That roll was undone, so there is nothing to reveal.")
    for event in read_events(entry.events):
        # The roller's, who isn't the entry's user if the GM amended it.
        theirs = event.to not in (EVERYONE, GM) and not event.sealed
        if theirs and not isinstance(event, Button | Menu):
            event.to = EVERYONE
            visit.table.events.append(event)
    visit.table.note("Rolled in secret, and now revealed.", "small")


CLERKS: Mapping[type[Action], Clerk] = {Recall: recall, Reveal: reveal}
