"""Taking the buttons whose moment has passed off cards that are already posted."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.cards.compose import Origin, compose
from bot.cards.message import Card, view_of
from bot.cards.pages import Control
from bot.cards.press import Stamp
from bot.delivery.messages import delete, edit, message_of, sharing
from bot.games.tables import read_events, table_of
from bot.store import LogEntry, Store
from rules.core.absence.pace import RemindLate
from rules.core.engine import Table
from rules.core.engine.documents import LibraryNeeded
from rules.core.gm.last_word import is_bare
from rules.core.model import EVERYONE, AnyEvent, Menu, decode_action
from rules.core.model.events import as_posted, tuck_away
from rules.core.model.scenes import MAIN
from rules.core.refusal import Refusal


def unspent(table: Table, events: Sequence[AnyEvent]) -> list[AnyEvent]:
    """The events, less the controls that could now only be refused."""
    left = (_thinned(table, e) if isinstance(e, Menu) and e.action else e for e in events)
    return [e for e in left if not (isinstance(e, Control) and _all_spent(table, e))]


def _thinned(table: Table, menu: Menu) -> Menu:
    """A menu without its spent choices, such as loot that has been taken."""
    with suppress(Refusal):
        action = decode_action(menu.action, table.game.actions)
        if type(action) in table.game.spent:
            left = [
                c for c in menu.choices if not table.is_spent(action.having({menu.field: c.value}))
            ]
            return replace(menu, choices=left)
    return menu


def _all_spent(table: Table, control: Control) -> bool:
    if isinstance(control, Menu) and not (control.action and control.choices):  # each is an Action
        return all(_is_spent(table, choice.value) for choice in control.choices)
    return _is_spent(table, control.action)


def _is_spent(table: Table, code: str) -> bool:
    with suppress(Refusal):  # the bot's own Actions, which the game doesn't know
        return table.is_spent(decode_action(code, table.game.actions))
    return False


def card_of(table: Table, campaign: int, entries: Sequence[LogEntry], number: int = 0) -> Card:
    """The public card that some log entries share, without its spent controls."""
    events = [e for entry in entries for e in read_events(entry.events) if e.card == number]
    stamp = Stamp(campaign, entries[-1].seq, entries[-1].mark)
    origin = Origin(stamp, entries[0].seq, number, following=len(entries) - 1)
    return compose(unspent(table, as_posted(events)), origin)


def _group_in(table: Table, channel: int | None) -> str:
    scene = table.scenes and table.scenes.in_channel(channel)
    return scene.id if scene else MAIN


async def _redraw_reminder(
    client: discord.Client, store: Store, campaign: int, entry: LogEntry, table: Table
) -> None:
    if where := await message_of(store, campaign, entry, 0):
        table.group = _group_in(table, where.channel)
        table.run(decode_action(entry.action.decode(), table.game.actions))
        tuck_away(table.events, entry.user)
        card = compose(table.events, Origin(Stamp(campaign, entry.seq, entry.mark), entry.seq))
        await edit(client, where, **await card.arguments(editing=True))


async def update_buttons(
    client: discord.Client, store: Store, campaign: int, seqs: Iterable[int]
) -> None:
    """Redraw the controls of these log entries' cards. After an undo, some may come back."""
    for seq in seqs:
        entry, snapshot = await store.entry(campaign, seq), await store.snapshot(campaign)
        if entry is None or snapshot is None or entry.undone:
            continue
        table, events = table_of(snapshot), as_posted(read_events(entry.events))
        if entry.action_name == RemindLate.__name__:
            with suppress(LibraryNeeded):  # to draw a room's exits, which are still owed
                await _redraw_reminder(client, store, campaign, entry, table)
            continue
        table.group = _group_in(table, entry.channel)
        front = (e for e in events if isinstance(e, Control) and e.to is EVERYONE and not e.detail)
        names = {kind.__name__ for kind in table.game.spent}
        for number in {e.card for e in front if e.action.partition("[")[0] in names}:
            if where := await message_of(store, campaign, entry, number):
                entries = [entry] if number else await sharing(store, campaign, entry)
                card = card_of(table, campaign, entries, number)
                if number and is_bare(unspent(table, [e for e in events if e.card == number])):
                    await delete(client, where)
                else:
                    await edit(client, where, view=view_of(card.rows))
