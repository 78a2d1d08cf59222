"""Cards that belong to a document, such as a group check's, and are redrawn as it changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
import msgspec
from cachetools import LRUCache

from bot.cards.compose import Origin, compose
from bot.cards.message import Card
from bot.cards.press import Stamp
from bot.delivery.coalescer import Coalescer
from bot.delivery.messages import delete, edit
from bot.delivery.responder import UNREACHABLE
from bot.games.tables import stamp_of, table_of
from bot.store import Message, Snapshot, Store
from rules.core.engine import Table
from rules.core.engine.offers import Answer
from rules.core.engine.seclusion import mention_no_outsider
from rules.core.model import Button, Campaign, Fight
from rules.core.model.events import AnyEvent
from rules.core.model.saga import Saga

logger = logging.getLogger(__name__)

LIVE = (f"{Fight.kind}:", f"{Saga.kind}:")  # how the keys of live cards begin

Send = Callable[..., Awaitable[discord.abc.Snowflake]]


class _Shown(NamedTuple):
    """What a shared card last said, and whom it has pinged on that occasion."""

    drawing: int
    occasion: tuple[str, ...]
    pinged: frozenset[int]


def _events(table: Table, key: str) -> list[AnyEvent] | None:
    kind, _, id = key.partition(":")
    document = table.find(table.game.documents[kind], id)
    if document is None:
        return None
    group, table.group = table.group, document.shown_to
    with table.apart() as events:
        table.game.cards[kind](table, document)
        if table.events and (footer := table.game.footers.get(kind)):
            footer(table, document)
        if (scene := table.scene) and scene.private:
            mention_no_outsider(table, scene, {0})
    table.group = group
    return events or None


def _occasion(card: Card, events: list[AnyEvent]) -> tuple[str, ...]:
    """A new title calls for a new ping, and so does a new question under the same title."""
    codes = (event.action for event in events if isinstance(event, Button))
    return card.page.title, *(code for code in codes if code.startswith(Answer.__name__))


def _home_of(table: Table, key: str, usual: int) -> int:
    """The channel for a card: its scene's, and never another scene's."""
    kind, _, id = key.partition(":")
    document = table.find(table.game.documents[kind], id)
    if not (document and table.scenes):
        return usual
    if scene := table.scenes.of_group(document.shown_to):
        return scene.channel
    return table.get(Campaign, "").channel if table.scenes.in_channel(usual) else usual


def draw(table: Table, key: str, stamp: Stamp) -> Card | None:
    """A document's card as it stands on this table, or None if the document is gone."""
    events = _events(table, key)
    return None if events is None else compose(events, Origin(stamp))


class SharedCards:
    """Keeps each shared card in one message that says what is true now."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.jobs = Coalescer(self._redraw)
        self._wanted: dict[int, dict[str, int]] = {}  # by campaign: keys, each with its channel
        self._buried: dict[int, dict[str, Message]] = {}  # likewise, each with what buried it
        self._live: LRUCache[tuple[int, str], _Shown] = LRUCache(5000)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def refresh(self, campaign: int, keys: Iterable[str], channel: int) -> None:
        """Edit these cards where they are, in the background, posting any that has no message."""
        if wanted := dict.fromkeys(keys, channel):
            self._wanted.setdefault(campaign, {}).update(wanted)
            self.jobs.ask(campaign)

    def forget(self, campaign: int) -> None:
        """Its cards are another history's, so even one that would say the same is posted anew."""
        for key in [key for key in self._live if key[0] == campaign]:
            del self._live[key]

    def keep_below(self, snapshot: Snapshot, news: Message) -> None:
        """Post again, in the background, any live card that this message has buried."""
        if keys := [key for key in snapshot.documents if key.startswith(LIVE)]:
            self._buried.setdefault(snapshot.id, {}).update(dict.fromkeys(keys, news))
            self.jobs.ask(snapshot.id)

    async def _redraw(self, id: int) -> None:
        for key, channel in self._wanted.pop(id, {}).items():
            await self._update(id, key, channel, self._edit)
        for key, news in self._buried.pop(id, {}).items():
            await self._update(id, key, news.channel, self._post, always=True, below=news)

    async def _is_above(self, id: int, key: str, news: Message) -> bool:
        where = await self._store.messages.find(id, key)
        return where is not None and where.channel == news.channel and where.id < news.id

    async def move(
        self,
        campaign: int,
        key: str,
        channel: int,
        *,
        send: Send | None,
        drawn_from: tuple[Stamp, Table],
        always: bool,
    ) -> None:
        """Post a live card afresh and delete its old message, if it has changed or `always`."""
        show = partial(self._post, send=send)
        await self._update(campaign, key, channel, show, drawn_from, always)

    async def _update(
        self,
        id: int,
        key: str,
        channel: int,
        show: Callable[[int, str, int, Card], Awaitable[None]],
        drawn_from: tuple[Stamp, Table] | None = None,
        always: bool = False,
        below: Message | None = None,
    ) -> None:
        async with self._turns.setdefault(id, asyncio.Lock()):
            # Asked only now, or a card that was just being posted would be replaced, ping and all.
            if below and not await self._is_above(id, key, below):
                return
            if (snapshot := await self._store.snapshot(id)) is None:
                return
            stamp = stamp_of(snapshot)
            table = drawn_from[1] if drawn_from and drawn_from[0] == stamp else table_of(snapshot)
            is_live = table.game.documents[key.partition(":")[0]].is_live
            try:
                if (events := _events(table, key)) is None:
                    await self._close(id, key, is_live)
                    return
                if not (channel := _home_of(table, key, channel)):
                    return
                card, last = compose(events, Origin(stamp)), self._live.get((id, key))
                drawing = hash(msgspec.json.encode(events))
                if last and last.drawing == drawing and not always:
                    return
                occasion = _occasion(card, events)
                pinged = last.pinged if last and last.occasion == occasion else frozenset()
                card.page.pings = [user for user in card.page.pings if user not in pinged]
                await show(id, key, channel, card)
                if is_live:
                    self._live[id, key] = _Shown(drawing, occasion, pinged | {*card.page.pings})
            except UNREACHABLE as error:
                self._live.pop((id, key), None)
                logger.warning("Campaign %s's card for %s is out of date: %s", id, key, error)

    async def _edit(self, id: int, key: str, channel: int, card: Card) -> None:
        where = await self._store.messages.find(id, key)
        if not (where and await edit(self._client, where, **await card.arguments(editing=True))):
            await self._post(id, key, channel, card)

    async def _post(
        self, id: int, key: str, channel: int, card: Card, send: Send | None = None
    ) -> None:
        send = send or self._client.get_partial_messageable(channel).send
        sent = await send(**await card.arguments())
        # Looked up only now, since a press may have turned the old one into a record meanwhile.
        old = await self._store.messages.find(id, key)
        self._store.messages.note(id, key, Message(channel, sent.id))
        if old:
            await delete(self._client, old)

    async def _close(self, id: int, key: str, is_live: bool) -> None:
        self._live.pop((id, key), None)
        if where := await self._store.messages.find(id, key):
            self._store.messages.note(id, key, None)
            await (delete(self._client, where) if is_live else edit(self._client, where, view=None))
