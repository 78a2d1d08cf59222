"""/say: the line goes through the outbox, and the private answer to the command is deleted."""

import asyncio
from functools import partial

from bot.cards.message import Card
from bot.cards.pages import paginate
from bot.pipeline.context import ActionContext
from rules.core.model import Headline, Note
from rules.core.story.speech import Say

PATIENCE = 5
WAITS = "If this stays, I can't post here yet. Your line is kept until I can."


async def say(context: ActionContext, action: Say) -> None:
    await context.run_rules(action)
    context.reply_apart = True  # from a form too
    context.card = Card(
        paginate([Headline("Posting your line"), Note(WAITS, "small")])[0], private=True
    )
    context.after_reply.append(partial(_withdraw_answer, context))


async def _withdraw_answer(context: ActionContext) -> None:
    """Only once the line is up, or its speaker would be left with no word of it."""
    await asyncio.wait([context.services.outbox.jobs.ask(context.id)], timeout=PATIENCE)
    assert context.commit.entry
    if all(post.seq != context.commit.entry.seq for post in await context.store.unsent(context.id)):
        await context.interaction.delete_original_response()
