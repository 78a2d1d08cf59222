"""The one way from a command, a button or the scheduler to the rules, the store and the card."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord
import msgspec

from bot.cards.compose import is_private, notice
from bot.cards.press import Stamp
from bot.delivery.directory import names_anyone
from bot.delivery.responder import Responder
from bot.games.registry import GAMES
from bot.pipeline import access, alarms, direct
from bot.pipeline.autocomplete import with_values
from bot.pipeline.context import CROWD, ActionContext, Handler, Postponed
from bot.pipeline.faults import explain
from bot.pipeline.forms import Forms
from bot.pipeline.presses import Taps, check_history
from bot.pipeline.rate_limit import RateLimit
from bot.pipeline.reply import Reply, deliver_unasked, reply_to
from bot.pipeline.services import Services
from bot.store import Repeated, Unconfirmed
from rules.core.fight.actions import Anyway
from rules.core.gm.scenes import OpenScene
from rules.core.model import Action, Button, Form, Who, decode_action
from rules.core.model.actions import CloseScene
from rules.core.model.scenes import MAIN, Scenes
from rules.core.refusal import Refusal

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 8


@dataclass
class Request:
    """An action, or for a button, the code and fields to make one once the game is known."""

    action: Action | str
    locate: Callable[[], Awaitable[int | None]] | None = None  # the campaign, if not the channel's
    fields: Mapping[str, Any] = field(default_factory=dict)
    stamp: Stamp | None = None  # of the card that was pressed
    page: int | None = None
    privately: bool = False
    apart: bool = False  # the card that was pressed stays


class Referee:
    """Checks who is asking, runs the action under its campaign's lock, commits and replies."""

    def __init__(
        self, services: Services, handlers: Mapping[type[Action], Handler], per_minute: int
    ) -> None:
        self.services = services
        self.handlers = dict(handlers)
        self.forms = Forms()
        self._actions = {game: game.actions_with(handlers) for game in GAMES.values()}
        self._rate_limit = RateLimit(per_minute)
        self._taps = Taps()
        self._playing: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def drain(self, seconds: float) -> None:
        """Wait for the actions now under way, and then for the deliveries that they start."""
        senders = (self.services.outbox.jobs, self.services.shared_cards.jobs)
        for _ in range(2):
            sending = (task for sender in senders for task in sender.tasks.values())
            if tasks := [task for task in (*self._playing, *sending) if task]:
                await asyncio.wait(tasks, timeout=seconds / 2)

    async def close(self) -> None:
        """Finish what was begun, then release the database."""
        self._closing = True
        if hasattr(self.services, "store"):
            await self.drain(DRAIN_SECONDS)
            await self.services.store.close()
        self.services.workers.close()
        self.services.quick_workers.close()

    async def play(self, interaction: discord.Interaction, asked: Action | Request) -> None:
        request = asked if isinstance(asked, Request) else Request(asked)
        responder = Responder(interaction)
        self._playing.add(task := asyncio.current_task())
        try:
            reply = await self._run_or_refuse(interaction, request)
            await reply.send(interaction, responder)
        finally:
            self._playing.discard(task)

    async def wake(self, id: int, action: Action | None = None) -> bool:
        """Run an action for the scheduler: by default, the next that is due. False if none is."""
        store = self.services.store

        async def run(context: ActionContext) -> ActionContext | None:
            due = (MAIN, action) if action else alarms.due_action(context.table)
            if due is None:
                return None
            # With no interaction to answer, what would be the reply is posted.
            (context.table.group, chosen), context.reply_apart = due, True
            await context.run_rules(chosen)
            context.build_commit(chosen)
            await context.play_following()
            await context.save()
            return context

        async with store.lock(id):
            snapshot = await store.snapshot(id)
            if snapshot is None or (snapshot.owner and not self.services.dm_campaigns):
                return False
            context = await ActionContext(self.services, None, snapshot).attempt(run)
        if context:
            await deliver_unasked(context)
        return context is not None

    async def _run_or_refuse(self, interaction: discord.Interaction, request: Request) -> Reply:
        services = self.services
        try:
            if self._closing:
                raise Refusal("I am shutting down. Try again in a moment.")
            self._rate_limit.admit(interaction.user.id)
            id = await (request.locate() if request.locate else services.campaign_at(interaction))
            action = request.action
            if isinstance(action, str):
                game = (await self._context(interaction, id, request.stamp)).game
                action = decode_action(action, self._actions[game])
                action = action.having(request.fields) if request.fields else action
            if not (id or interaction.guild_id or action.anywhere) and direct.only_looks(action):
                played = await direct.campaigns_played(services.store, interaction.user.id)
                if played[1:]:
                    return Reply([direct.choice_of(services.client, played, action)])
                id = played[0].id if played else None
            if id and not interaction.guild_id:
                await direct.admit(services.store, interaction, id)
            try:
                return await self._attempt(interaction, id, action, request)
            except Postponed as postponed:
                async with postponed.preparation as prepared:
                    again = (prepared, postponed.seed)
                    return await self._attempt(interaction, id, action, request, again)
        except Exception as error:
            if isinstance(error, Unconfirmed):
                services.check_back()  # for any announcement or alarm that was saved
            card = notice(explain(error, interaction))
            is_form = interaction.type is discord.InteractionType.modal_submit
            if is_form and request.stamp and not isinstance(error, Repeated | Unconfirmed):
                code = str(request.action)
                self.forms.offer_again(card, interaction, code, request.fields, request.stamp)
            return Reply([card])

    async def _attempt(
        self,
        interaction: discord.Interaction,
        id: int | None,
        action: Action,
        request: Request,
        again: tuple[object, int | None] | None = None,
    ) -> Reply:
        async with self.services.store.lock(id) if id and not action.view else nullcontext():
            context = await self._context(interaction, id, request.stamp)
            if again:
                context.start_again(*again)
            try:
                return await context.attempt(lambda one: self._run_and_commit(one, action, request))
            except Refusal as refusal:
                if id and context.campaign and context.campaign.bot_is_gm:
                    text = access.without_gm(str(refusal), context.campaign, action.right)
                    raise Refusal(text) from refusal
                raise

    async def _context(
        self, interaction: discord.Interaction, id: int | None, stamp: Stamp | None
    ) -> ActionContext:
        snapshot = await self.services.store.snapshot(id) if id else None
        if id and (snapshot is None or interaction.guild_id not in (snapshot.guild, None)):
            raise Refusal("That campaign is no longer here. /help says how to begin another.")
        if snapshot and stamp and stamp.campaign:
            await check_history(self.services.store, snapshot, stamp)
        return ActionContext(self.services, interaction, snapshot)

    async def _run_and_commit(
        self, context: ActionContext, action: Action, request: Request
    ) -> Reply:
        interaction = context.interaction
        _admit(context, action)
        await _refuse_if_moved(context, action, request.stamp)
        if request.stamp and context.snapshot and not action.repeatable:
            await self._taps.check(context.store, context.id, interaction)
        if isinstance(request.action, Action):
            action = with_values(context, action)
        if request.privately:
            context.table.audience = context.user.id
        logged = await self.run_handler(context, action)
        events = context.table.events
        if form := next((event for event in events if isinstance(event, Form)), None):
            direct.refuse_from_afar(interaction, context.snapshot)
            return self.forms.show(interaction.user.id, form, context.stamp)

        if context.snapshot and context.snapshot.owner and not (action.view or context.read_only):
            await _make_present(context, action, request.stamp)
        saving = bool(context.id) and not (action.view or context.read_only or context.is_idle)
        in_own_scene = isinstance(action, OpenScene | CloseScene)
        if (saving or _asks_first(context)) and not in_own_scene:
            _refuse_in_closed_scene(context)
        if saving:
            _prepare(context, action, request.stamp)
            context.build_commit(logged)
            await context.play_following()
        if names_anyone(events):  # only now, so that the log keeps ids and no names
            guild = context.snapshot.guild if context.snapshot else interaction.guild_id
            events[:] = await self.services.directory.named(guild, events)
        # Drawn before the commit, so that a card that can't be drawn saves nothing.
        draw = partial(reply_to, context, action, logged, request.page)
        reply = await asyncio.to_thread(draw) if len(events) > CROWD else draw()
        reply.replace &= not request.apart
        if saving:
            await context.save()
            self._taps.note(interaction, context.stamp.seq)
            await reply.take_over_live_card(context)
        return reply

    async def run_handler(self, context: ActionContext, action: Action) -> Action:
        """Run an action on the context's table. Returns the action to log."""
        context.table.set_audience(action)
        if handler := self.handlers.get(type(action)):
            return await handler(context, action) or action
        await context.run_rules(action)
        return action


def _admit(context: ActionContext, action: Action) -> None:
    """Refuse an action that isn't for this place, or for this person."""
    interaction, snapshot = context.interaction, context.snapshot
    if snapshot is None and not action.anywhere:
        raise Refusal(access.NO_CAMPAIGN if interaction.guild_id else access.NO_SERVER)
    if not direct.only_looks(action):
        direct.refuse_from_afar(interaction, snapshot)
    if snapshot and not (action.anywhere or action.view or action.right == "keep"):
        access.check_switched_on(context.services.dm_campaigns, interaction)
    access.authorise(action.who, context.user, interaction, action.right)


def _asks_first(context: ActionContext) -> bool:
    """Whether it offers to do anyway what a closed scene's thread would then refuse."""
    codes = (event.action for event in context.table.events if isinstance(event, Button))
    return any(code.startswith(Anyway.__name__) for code in codes)


async def _refuse_if_moved(context: ActionContext, action: Action, pressed: Stamp | None) -> None:
    """A button outlives its campaign's stay in a channel. It may still look, export or set up."""
    interaction, campaign = context.interaction, context.campaign
    plays = not (action.view or action.anywhere or action.right == "keep")
    if not (pressed and campaign and interaction.guild_id and plays) or action.who is Who.MANAGER:
        return
    if await context.services.campaign_at(interaction) == context.id:
        return
    if await context.store.campaign_at(campaign.channel) != context.id:
        how = "/help, Your campaigns" if campaign.bot_is_gm else "/setup channel"
        way = f"Someone with Manage Server can bring it back with {how}."
    elif interaction.channel_id == campaign.news_channel:
        return
    else:
        way = "Go on with it in its own channel."
    raise Refusal(f"That button is from {campaign.name}, which is no longer played here. {way}")


def _refuse_in_closed_scene(context: ActionContext) -> None:
    """A scene's thread never plays the main party, who may not be able to read it.

    Asked once the action has run, so that it may undo the closing.
    """
    here, campaign = context.interaction.channel, context.campaign
    if not (isinstance(here, discord.Thread) and campaign and context.snapshot):
        return
    if here.id in (campaign.channel, campaign.gm_channel) or context.commit.bind:
        return
    scenes = context.table.find(Scenes) or Scenes()
    # The bot makes threads only for scenes. Undoing the opening leaves no other trace of one.
    had_one = here.id in scenes.left or here.owner_id == here.guild.me.id
    stored = context.snapshot.documents.get(f"{Scenes.kind}:", b"{}")
    before = msgspec.json.decode(stored, type=Scenes)
    if had_one and not (before.in_channel(here.id) or scenes.in_channel(here.id)):
        raise Refusal(
            "This thread's scene is over, or has moved. Play on in its new thread, or in the "
            "campaign's own channel. The GM can begin another scene with /scene open."
        )


async def _make_present(context: ActionContext, action: Action, pressed: Stamp | None) -> None:
    """Commands in a DM go to whichever of its campaigns was last played."""
    assert context.campaign
    if await context.store.campaign_at(context.campaign.channel) != context.id:
        context.commit.bind = [context.campaign.channel]
        if pressed and pressed.campaign == context.id and not action.anywhere:
            switched = f"That button was from {context.campaign.name}, so commands now go to it."
            context.table.note(f"{switched} /help, Your campaigns switches back.", "bold")


def _prepare(context: ActionContext, action: Action, pressed: Stamp | None) -> None:
    """Note what a press has spent, or that the table's share of the reply goes apart."""
    if pressed and type(action) in context.game.spent:
        context.spent_cards.add(pressed.seq)
    elsewhere = context.public_channel != context.interaction.channel_id
    is_blind = getattr(action, "secret", "") == "blind"
    hides = (is_blind and not pressed) or (action.secret_options and (elsewhere or not pressed))
    if hides or (elsewhere and context.crosses_scenes):
        context.reply_apart = not is_private(context.table.events)
