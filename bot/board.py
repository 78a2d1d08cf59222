"""The fight's one tracker message, edited in place after each reply."""

import logging
from contextlib import suppress

import discord
import msgspec

from bot.books import book_of
from bot.cards.compose import Source, compose
from bot.cards.message import Card
from bot.errands import Errands
from bot.games import GAMES
from bot.responder import UNREACHABLE
from bot.store import Commit, Shelf, Store
from bot.visit import campaign_of
from rules.core.dice import Dice
from rules.core.events import Headline
from rules.core.fight import Fight
from rules.core.table import Person, Table
from rules.core.tracker import ShowTracker

log = logging.getLogger(__name__)

# Kept beside the documents but never journalled, so that undo doesn't lose the message.
PIN = "pin:tracker"
UNEDITABLE = (50001, 50083, 160005)  # no access, and an archived or a locked thread
REMEMBERED = 5000


class Pin(msgspec.Struct):
    began: int
    channel: int
    message: int


class Board:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.errands = Errands(self._redraw)
        self._wanted_in: dict[int, int] = {}
        self._showing: dict[int, int] = {}

    def refresh(self, shelf: Shelf, channel: int) -> None:
        if "fight:" in shelf.documents or PIN in shelf.documents:
            self._wanted_in[shelf.id] = channel
            self.errands.ask(shelf.id)

    async def _redraw(self, id: int) -> None:
        channel = self._wanted_in.pop(id, 0)
        shelf = await self._store.shelf(id)
        if shelf is None or not channel:
            return
        stored = shelf.documents.get(PIN)
        pin = before = msgspec.json.decode(stored, type=Pin) if stored else None
        table = _table(shelf)
        fight = table.find(Fight)
        try:
            if pin and (fight is None or fight.began != pin.began):
                over, pin = pin, None
                self._showing.pop(id, None)
                with suppress(discord.Forbidden):
                    await self._edit(over, compose([Headline("The fight is over")], Source(id, 0)))
            if fight:
                table.run(ShowTracker())
                drawing = hash(msgspec.json.encode(table.events))
                if pin and self._showing.get(id) == drawing:
                    return
                card = compose(table.events, Source(id, 0, ShowTracker()))
                if pin is None or not await self._edit(pin, card):
                    where = self._client.get_partial_messageable(channel, guild_id=shelf.guild)
                    pin = Pin(fight.began, channel, (await where.send(**await card.arguments())).id)
                if len(self._showing) > REMEMBERED:
                    self._showing.clear()
                self._showing[id] = drawing
        except UNREACHABLE as error:
            # Each turn's card has the same buttons, so play goes on without it.
            log.warning("Campaign %s's tracker is out of date: %s", id, error)
        if pin != before:
            await self._keep(id, pin)

    async def _edit(self, pin: Pin, card: Card) -> bool:
        """False if the message can never be edited again."""
        message = self._client.get_partial_messageable(pin.channel).get_partial_message(pin.message)
        try:
            await message.edit(**await card.arguments(editing=True))
        except discord.HTTPException as error:
            if error.status == 404 or error.code in UNEDITABLE:
                return False
            raise
        return True

    async def _keep(self, id: int, pin: Pin | None) -> None:
        async with self._store.lock(id):
            if shelf := await self._store.shelf(id):
                encoded = msgspec.json.encode(pin) if pin else None
                await self._store.commit(shelf, Commit(documents={PIN: encoded}))


def _table(shelf: Shelf) -> Table:
    game = GAMES[campaign_of(shelf).game]
    return Table(
        game,
        book_of(game),
        shelf.documents,
        person=Person(0),
        seq=shelf.seq,
        now=discord.utils.utcnow(),
        dice=lambda: Dice(0),
    )
