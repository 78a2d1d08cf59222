"""Showing a logged card again: its details, its other pages, or a secret roll made public."""

from msgspec.structs import replace

from bot.cards.compose import Recall, has_more, visible
from bot.delivery.spent import unspent
from bot.games.tables import read_events
from bot.pipeline.context import ActionContext
from bot.pipeline.reply import own_buttons
from bot.store import LogEntry
from rules.core.engine import Table
from rules.core.gm.panel import ShowPanel
from rules.core.model import EVERYONE, GM, Action, Button, Menu, People, decode_action
from rules.core.model.actions import Reveal
from rules.core.model.events import AnyEvent
from rules.core.refusal import Refusal


async def logged(context: ActionContext, seq: int) -> LogEntry:
    entry = await context.store.entry(context.id, seq)
    if entry is None:
        raise Refusal("That is no longer in the log.")
    return entry


def action_of(context: ActionContext, entry: LogEntry) -> Action | None:
    """The action that an entry logs, if it is one of the game's."""
    if entry.action_name not in context.game.actions:
        return None
    return decode_action(entry.action.decode(), context.game.actions)


async def recall(context: ActionContext, action: Recall) -> None:
    table, user = context.table, context.user
    entries = [await logged(context, action.seq + n) for n in range(min(action.following, 1) + 1)]
    entries = [entry for entry in entries if not entry.undone] or entries
    first = entries[0]
    card = [e for entry in entries for e in read_events(entry.events) if e.card == action.card]
    seen = unspent(table, visible(card, user))
    own = own_buttons(first, user, getattr(action_of(context, first), "secret", ""))
    for later in entries[1:]:
        own += [replace(undo, label="Undo the foes' turn") for undo in own_buttons(later, user, "")]
    if not seen or (action.details and not own and not has_more(seen, user)):
        raise Refusal("There is nothing more on that card for you.")
    _show(table, seen, details=action.details, undone=first.undone)
    for button in own if action.details else ():
        table.tell(button)
    if user.is_gm and action.details and ShowPanel().code() not in _actions(seen):
        table.button("Panel", ShowPanel())


def _actions(events: list[AnyEvent]) -> set[str]:
    return {event.action for event in events if isinstance(event, Button)}


async def reveal(context: ActionContext, action: Reveal) -> None:
    entry = await logged(context, action.seq)
    if entry.user != context.user.id and not context.user.is_gm:
        raise Refusal("Only whoever rolled it, or the GM, can reveal it.")
    if entry.undone:
        raise Refusal("That roll was undone, so there is nothing to reveal.")
    context.quoted = [entry]
    for event in read_events(entry.events):
        # The roller's, who isn't the entry's user if the GM amended it.
        theirs = event.to not in (EVERYONE, GM) and not (event.sealed or event.local)
        if theirs and not isinstance(event, Button | Menu):
            event.to = EVERYONE
            context.table.events.append(event)
    context.table.note("Rolled in secret, and now revealed.", "small")


def _show(table: Table, events: list[AnyEvent], *, details: bool, undone: bool) -> None:
    for event in events:
        pings = isinstance(event, People) and event.ping
        dead = undone and isinstance(event, Button | Menu)
        if (details or not event.detail) and not (pings or dead):
            event.to, event.card = table.user.id, 0
            table.events.append(event)
    if undone:
        table.note("This was undone.", "bold")
