"""What a saved action owes to Discord besides its reply: announcements, and cards to redraw."""

from bot.delivery.shared_cards import LIVE
from bot.delivery.spent import update_buttons
from bot.pipeline.context import ActionContext
from rules.core.model import Fight
from rules.core.model.documents import seq_of
from rules.core.model.saga import Saga

MOST_EDITS = 5  # of old cards after one action; Discord allows about one a second


def outdated_live_card(context: ActionContext) -> str:
    """The key of the story's card or the fight's, if anything may have outdated it."""
    key = (
        f"{Saga.kind}:" if context.played[-1].table.saga else f"{Fight.kind}:{context.table.group}"
    )
    stored = context.snapshot.documents if context.snapshot else {}
    touched = key in context.changed or (context.changed and key in stored)
    return key if touched or key == context.table.card else ""


async def deliver(context: ActionContext, *shown: str) -> None:
    """Start what the saved commit owes to Discord, but for the shared cards already `shown`."""
    if not (context.snapshot and context.commit.entry):
        return
    services, live = context.services, outdated_live_card(context)
    if context.commit.due:
        services.check_back()
    if any(one.commit.posts for one in context.played):
        services.outbox.jobs.ask(context.id)
    keys = {k for k in context.changed if k.partition(":")[0] in context.game.cards}
    # Redrawing it for a question alone would show which blind rolls left one.
    if live and any(key[:6] != "offer:" for key in context.changed):
        keys.add(live)
    if "campaign:" in context.changed:  # the chair may have changed hands
        keys.update(key for key in context.documents if key.startswith(LIVE))
    keys = keys.difference(shown, context.finished_cards)
    services.shared_cards.refresh(context.id, sorted(keys), context.public_channel)
    # The cards that asked the questions which have just closed, or opened again.
    asked_in = {
        seq_of(key.removeprefix("offer:")) for key in context.changed if key[:6] == "offer:"
    }
    older = [seq for seq in asked_in | context.spent_cards if seq < context.commit.entry.seq]
    if older:
        await update_buttons(
            services.client, context.store, context.id, sorted(older)[-MOST_EDITS:]
        )
