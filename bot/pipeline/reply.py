"""The messages that answer an action, and what follows once they are sent."""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial

import discord

from bot.cards.compose import Origin, is_blank, notice, replies
from bot.cards.message import Card
from bot.delivery import shared_cards
from bot.delivery.illustrations import illustrate
from bot.delivery.responder import UNREACHABLE, Responder
from bot.pipeline.context import ActionContext
from bot.pipeline.faults import report_fault
from bot.pipeline.follow_up import deliver, outdated_live_card
from bot.store import LogEntry, Message, StoreError
from rules.core.engine import User
from rules.core.model import Action, Button, Fight, People
from rules.core.model.actions import Reveal, Undo

logger = logging.getLogger(__name__)

NEWS_SECONDS = 3


@dataclass
class Reply:
    cards: list[Card]
    context: ActionContext | None = None
    replace: bool = False  # the first card takes the place of the one that was pressed
    shared: Card | None = None  # which of the cards, if any, is a document's shared card
    modal: discord.ui.Modal | None = None

    async def send(self, interaction: discord.Interaction, responder: Responder) -> None:
        if self.modal:
            await responder.ask(self.modal)
            return
        # A private question waits for the announcements, which would bury it.
        has_news = self.context and self.context.commit.posts and not self.shared
        first, last = (self.cards[:1], self.cards[1:]) if has_news else (self.cards, [])
        try:
            if self.context:
                await illustrate(self.context.store, self.context.id, self.cards)
            sent = await responder.send(first, replace=self.replace)
        except Exception:
            # A map is drawn only now. What was saved still stands, and must be announced.
            sent = []
            text = report_fault(interaction, bool(self.context and self.context.commit.entry))
            if not interaction.response.is_done():
                await responder.send([notice(text)])
        if self.context:
            try:
                await self._follow_up(self.context, sent)
            except (*UNREACHABLE, StoreError) as error:
                logger.warning("Interaction %s's follow-up failed: %s", interaction.id, error)
            if last:
                delivery = self.context.services.outbox.jobs.ask(self.context.id)
                await asyncio.wait([delivery], timeout=NEWS_SECONDS)
                await responder.follow_up(last)

    async def take_over_live_card(self, context: ActionContext) -> None:
        """If the fight's card was pressed, turn it into the record. Call it under the lock."""
        pressed, key = context.interaction.message, outdated_live_card(context)
        if pressed and key and not (self.cards[0].private or self.shared):
            where = await context.store.messages.find(context.id, key)
            if where and where.id == pressed.id:
                context.store.messages.note(context.id, key, None)
                self.replace = True

    def _unbury_live_card(self, context: ActionContext, sent: list[int]) -> None:
        """Even a reply that changes nothing in the fight pushes its card up the channel."""
        snapshot = context.snapshot
        if snapshot and f"{Fight.kind}:{context.table.group}" in snapshot.documents:
            public = [id for card, id in zip(self.cards, sent, strict=False) if not card.private]
            if public:
                newest = Message(context.interaction.channel_id or 0, public[-1])
                context.services.shared_cards.keep_below(snapshot, newest)

    async def _follow_up(self, context: ActionContext, sent: list[int]) -> None:
        interaction, shown = context.interaction, []
        entries = [entry for one in context.played if (entry := one.commit.entry)]
        for card, id in zip(self.cards, sent if entries else (), strict=False):
            where = Message(interaction.channel_id or 0, id)
            if card is self.shared:
                context.store.messages.note(context.id, context.table.card, where)
                # Replies to two presses can cross, and the older must not be the last word.
                if await context.store.snapshot(context.id) is context.snapshot:
                    shown.append(context.table.card)
            elif not card.private:
                for entry in entries:
                    context.store.messages.note(context.id, entry.seq, where)
        key = outdated_live_card(context)
        if key and (key == context.table.card or not all(card.private for card in self.cards)):
            await _move_live_card(context, key, follow=bool(sent))
            shown.append(key)
        self._unbury_live_card(context, sent)
        await deliver(context, *shown)
        for step in context.after_reply:
            await step()
        outbox, for_gm = context.services.outbox, context.snapshot and context.user.may("keep")
        if for_gm and (text := await outbox.complaint(context.id, interaction)):
            await interaction.followup.send(**await notice(text).arguments(), ephemeral=True)


async def deliver_unasked(context: ActionContext) -> None:
    """Post what the scheduler's action told, and then the fight's card below it."""
    key, services = outdated_live_card(context), context.services
    await deliver(context, key)  # an edit of the live card would ping nobody
    if key:
        await asyncio.wait([services.outbox.jobs.ask(context.id)], timeout=NEWS_SECONDS)
        drawn_from = (context.stamp, context.played[-1].table)
        await services.shared_cards.move(
            context.id, key, context.public_channel, send=None, drawn_from=drawn_from, always=False
        )


async def _move_live_card(context: ActionContext, key: str, *, follow: bool) -> None:
    """Post the fight's card below the reply. A follow-up needs no permission in the channel."""
    interaction, channel = context.interaction, context.public_channel
    here = follow and channel == interaction.channel_id
    await context.services.shared_cards.move(
        context.id,
        key,
        channel,
        send=partial(interaction.followup.send, wait=True) if here else None,
        drawn_from=(context.stamp, context.played[-1].table),
        always=key in (*context.changed, context.table.card),
    )


def reply_to(context: ActionContext, action: Action, logged: Action, page: int | None) -> Reply:
    """Draw the answer to an action whose handler has run."""
    table, entry, pressed = context.table, context.commit.entry, context.interaction.message
    origin = Origin(context.stamp, view=action)
    if entry:
        origin = Origin(context.stamp, entry.seq, following=len(context.played) - 1)
    events = [event for one in context.played for event in one.table.events]
    if context.reply_apart:  # its mentions are for wherever the public share is posted
        events = [event for event in events if not (isinstance(event, People) and event.ping)]
    extra = own_buttons(entry, context.user, getattr(logged, "secret", "")) if entry else []
    cards = replies(
        events,
        origin,
        context.user,
        page=page or 0,
        extra=extra,
        privately=context.reply_apart,
    )
    cards[0] = context.card or cards[0]
    cards[0].files = context.files
    on_public_card = pressed is not None and not pressed.flags.ephemeral
    in_place = action.in_place and on_public_card
    is_new = table.card in context.commit.documents and table.card not in context.documents
    last = context.played[-1].table
    if (in_place or is_new) and (shared := shared_cards.draw(last, table.card, context.stamp)):
        own = [] if is_blank(events, context.user) else cards
        return Reply([shared, *own], context, in_place, shared)
    alike = pressed is not None and on_public_card != cards[0].private
    wanted = page is not None or (cards[0].private and (action.private or action.in_place))
    return Reply(cards, context, alike and wanted)


def own_buttons(entry: LogEntry, user: User, secrecy: str) -> list[Button]:
    """Undo and Reveal, for whoever may use them on this entry."""
    theirs = user.is_gm or entry.user == user.id
    # The leader takes back what the bot did only with the action that led to it.
    if entry.undone or not (theirs or (user.may("undo") and entry.public and entry.user)):
        return []
    buttons = [Button("Reveal", Reveal(entry.seq).code())] if theirs and secrecy == "secret" else []
    # A draft has Back, and an undo has Redo.
    drafting = entry.before and all(key.startswith("draft:") for key in entry.before)
    own_way_back = drafting or entry.action_name == "Undone"
    # With no dice, /play has only noted who is here, and taking that back would set them aside.
    only_came = entry.action_name == "Play" and not entry.rolled
    has_undo = entry.before is not None and not (own_way_back or only_came)
    if has_undo and (user.may("undo") or not entry.rolled):
        buttons.insert(0, Button("Undo", Undo(entry.seq).code()))
    return buttons
