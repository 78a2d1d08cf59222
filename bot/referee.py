"""The one way from a command, a button or the scheduler to the rules, the store and the card."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot import access, room
from bot.board import Board
from bot.cards.compose import Source, is_private, notice, replies
from bot.cards.message import Card, modal_of
from bot.games import GAMES
from bot.outbox import Outbox
from bot.pace import Pace
from bot.responder import UNREACHABLE, Responder
from bot.store import Entry, Repeated, Store, StoreError, Unconfirmed
from bot.visit import Visit
from rules.core.action import Action, decode_action
from rules.core.dice import Dice
from rules.core.events import Button, Form
from rules.core.interview import Draft
from rules.core.refusal import Refusal
from rules.core.verbs import Reveal, Undo

log = logging.getLogger(__name__)

# Handles an Action that the rules can't. It may return the action to log in its place.
Clerk = Callable[[Visit, Any], Awaitable[Action | None]]
Locate = Callable[[], Awaitable[int | None]]

DRAIN_SECONDS = 8
# With more documents or events than this, even quick work could hold other tables up.
CROWD = 250


@dataclass
class Request:
    """An action, or for a button, the code and fields to make one once the game is known."""

    action: Action | str
    locate: Locate | None = None  # finds the campaign, if not by the channel
    fields: Mapping[str, Any] = field(default_factory=dict)
    press: int | None = None
    page: int | None = None


@dataclass
class Outcome:
    cards: list[Card]
    visit: Visit | None = None
    replace: bool = False  # redraw the card that was pressed
    modal: discord.ui.Modal | None = None


class Referee:
    store: Store
    outbox: Outbox
    board: Board
    check_back: Callable[[], None]  # asks the scheduler for a pulse within a minute

    def __init__(self, client: discord.Client, per_minute: int) -> None:
        self.client = client
        self.seeds: Callable[[], int] = lambda: secrets.randbits(63)
        self.dice: Callable[[int], Dice] = Dice
        self._clerks: dict[type[Action], Clerk] = {}
        self._clerical: dict[str, type[Action]] = {}
        self._pace = Pace(per_minute)
        self._playing: set[asyncio.Task[Any] | None] = set()
        self._closing = False
        # Few, so that slow work queues rather than starving the loop of the interpreter.
        self._workers = ThreadPoolExecutor(4, "slow-rules")
        self._slow_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def open(self, store: Store) -> None:
        self.store = store
        self.outbox = Outbox(self.client, store, self.check_back)
        self.board = Board(self.client, store)

    async def drain(self, seconds: float) -> None:
        """Wait for the actions now under way, and then for the errands that they start."""
        for _ in range(2):
            errands = (*self.outbox.errands.tasks.values(), *self.board.errands.tasks.values())
            if tasks := [task for task in (*self._playing, *errands) if task]:
                await asyncio.wait(tasks, timeout=seconds / 2)

    async def close(self) -> None:
        """Finish what was begun, then release the database."""
        self._closing = True
        if hasattr(self, "store"):
            await self.drain(DRAIN_SECONDS)
            await self.store.close()
        self._workers.shutdown(wait=False, cancel_futures=True)

    def employ(self, clerks: Mapping[type[Action], Clerk]) -> None:
        # Buttons name their Action, so no two may share a name.
        for kind in clerks:
            for known in (self._clerical, *(game.actions for game in GAMES.values())):
                if known.get(kind.__name__, kind) is not kind:
                    raise ValueError(f"Two Actions are called {kind.__name__}")
        self._clerks.update(clerks)
        self._clerical.update({kind.__name__: kind for kind in clerks})

    async def slowly(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """Run pure work off the event loop."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._workers, _in_thread, work, *arguments)

    async def play(self, interaction: discord.Interaction, asked: Action | Request) -> None:
        request = asked if isinstance(asked, Request) else Request(asked)
        responder = Responder(interaction)
        self._playing.add(task := asyncio.current_task())
        try:
            outcome = await self._judge(interaction, request)
            if outcome.modal:
                await responder.ask(outcome.modal)
                return
            try:
                message = await responder.send(outcome.cards, replace=outcome.replace)
            except Exception:
                # A map is drawn only now. What was saved still stands, and must be announced.
                message = None
                text = report_fault(interaction, bool(outcome.visit and outcome.visit.commit.entry))
                if not interaction.response.is_done():
                    await responder.send([notice(text)])
            if outcome.visit:
                await self._follow_up(outcome.visit, None if outcome.cards[0].private else message)
        finally:
            self._playing.discard(task)

    async def wake(self, id: int, action: Action) -> None:
        """The scheduler's way in."""
        async with self.store.lock(id):
            visit = Visit(self, None, await self.store.shelf(id))
            if visit.shelf is None:
                return
            visit.table.run(action)
            visit.seal(action, None)
            await self.store.commit(visit.shelf, visit.commit)
        self.outbox.errands.ask(id)

    async def campaign_at(self, interaction: discord.Interaction) -> int | None:
        if interaction.guild_id is None or interaction.channel_id is None:
            return None
        parent = getattr(interaction.channel, "parent_id", None)
        return await self.store.campaign_at(interaction.channel_id, parent)

    async def _judge(self, interaction: discord.Interaction, request: Request) -> Outcome:
        try:
            if self._closing:
                raise Refusal("I am shutting down. Try again in a moment.")
            self._pace.admit(interaction.user.id)
            id = await (request.locate() if request.locate else self.campaign_at(interaction))
            action = await self._read(interaction, request, id)
            async with self.store.lock(id) if id and not action.view else nullcontext():
                return await self._settle(await self._visit(interaction, id), action, request)
        except Refusal as refusal:
            text = str(refusal)
        except Repeated:
            text = "That is done already: it counts once."
        except Unconfirmed as error:
            log.warning("Interaction %s may not have been saved: %s", interaction.id, error)
            self.check_back()  # for any announcement or alarm that was
            text = f"I can't tell whether that was saved. {error} Look before you repeat it."
        except StoreError as error:
            log.warning("Interaction %s wasn't saved: %s", interaction.id, error)
            text = f"Nothing was changed. {error} Try again shortly, or tell whoever hosts me."
        except Exception:
            text = report_fault(interaction)
        return Outcome([notice(text)])

    async def _visit(self, interaction: discord.Interaction, id: int | None) -> Visit:
        shelf = await self.store.shelf(id) if id else None
        if id and (shelf is None or shelf.guild != interaction.guild_id):
            raise Refusal("That campaign is no longer here. /help says how to begin another.")
        return Visit(self, interaction, shelf)

    async def _read(
        self, interaction: discord.Interaction, request: Request, id: int | None
    ) -> Action:
        if isinstance(request.action, Action):
            return request.action
        game = (await self._visit(interaction, id)).game
        action = decode_action(request.action, game.actions | self._clerical)
        return action.having(request.fields) if request.fields else action

    async def _settle(self, visit: Visit, action: Action, request: Request) -> Outcome:
        interaction = visit.interaction
        if visit.shelf is None and not action.anywhere:
            raise Refusal(access.NO_CAMPAIGN if interaction.guild_id else access.NO_SERVER)
        access.authorise(action.who, visit.person, interaction)
        press = None if action.repeatable else request.press
        logged = await self.perform(visit, action)
        events = visit.table.events
        if form := next((event for event in events if isinstance(event, Form)), None):
            return Outcome([], modal=modal_of(form, visit.id, visit.seq))

        saving = bool(visit.id) and not (action.view or visit.only_looks)
        extra = []
        if saving and _offers_undo(visit.seal(logged, press), visit):
            extra.append(Button("Undo", Undo(visit.seq).code()))
        if saving and getattr(logged, "secret", "") == "secret":
            extra.append(Button("Reveal", Reveal(visit.seq).code()))
        if saving:
            room.check(visit.shelf.documents if visit.shelf else {}, visit.commit.documents)
        # Drawn before the commit, so that a card that can't be drawn saves nothing.
        source = Source(visit.id, visit.seq, None if saving else action)
        draw = partial(replies, events, source, visit.person, page=request.page or 0, extra=extra)
        cards = await asyncio.to_thread(draw) if len(events) > CROWD else draw()
        cards[0].files = visit.files
        if saving and visit.shelf:
            visit.shelf = await self.store.commit(visit.shelf, visit.commit)
        elif saving:
            assert interaction.guild_id
            visit.shelf = await self.store.create(visit.id, interaction.guild_id, visit.commit)
        return Outcome(cards, visit, _redraws(interaction.message, cards[0], action, request))

    async def perform(self, visit: Visit, action: Action) -> Action:
        """Run an action on the visit's table. Returns the action to log."""
        visit.table.address(action)
        if clerk := self._clerks.get(type(action)):
            return await clerk(visit, action) or action
        if action.slow:
            # One worker to a campaign, so that its run of forecasts delays nobody else's journey.
            async with self._slow_turns.setdefault(visit.id, asyncio.Lock()):
                await self.slowly(visit.table.run, action)
        elif len(visit.documents) > CROWD:
            await asyncio.to_thread(_in_thread, visit.table.run, action)
        else:
            visit.table.run(action)
        return action

    async def _follow_up(self, visit: Visit, message: int | None) -> None:
        interaction, shelf, entry = visit.interaction, visit.shelf, visit.commit.entry
        if shelf and entry:
            if message and interaction.channel_id:
                self.store.note_message(shelf.id, entry.seq, interaction.channel_id, message)
            if visit.commit.due:
                self.check_back()
            if visit.commit.posts:
                self.outbox.errands.ask(shelf.id)
            if visit.commit.documents:
                self.board.refresh(shelf, visit.public_channel)
        try:
            for errand in visit.afterwards:
                await errand()
            if shelf and visit.person.is_gm and (text := await self.outbox.complaint(shelf.id)):
                await interaction.followup.send(**await notice(text).arguments(), ephemeral=True)
        except (*UNREACHABLE, StoreError) as error:
            log.warning("Interaction %s's follow-up failed: %s", interaction.id, error)


def _in_thread(work: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return work(*arguments)
    except StopIteration as error:
        # Python 3.11 can't hand this to a future, so the campaign would stay locked for ever.
        raise RuntimeError("An iterator ran dry") from error


def _offers_undo(entry: Entry, visit: Visit) -> bool:
    """Not for drafts, which have Back, nor to a lone player who would be refused it."""
    if all(key.startswith(f"{Draft.kind}:") for key in entry.before or ()):
        return False
    return visit.person.is_gm or not (entry.rolled and is_private(visit.table.events))


def _redraws(pressed: discord.Message | None, card: Card, action: Action, request: Request) -> bool:
    """Private cards give way to the next private one; public ones only when they ask to."""
    if pressed is None or pressed.flags.ephemeral != card.private:
        return False
    return request.page is not None or action.in_place or (card.private and action.private)


def report_fault(interaction: discord.Interaction, saved: bool = False) -> str:
    """Log the exception being handled, under an id that the user is shown too."""
    fault = f"{interaction.id:x}"
    log.exception("Fault %s", fault)
    state = "but that was saved: don't repeat it" if saved else "and nothing was changed"
    return f"Something broke on my side, {state}. Tell whoever hosts me: {fault}."
