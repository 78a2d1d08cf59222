"""/char back, with its recap. That is only shown, so the log holds no second copy of it."""

from bot.cards.compose import Origin, compose
from bot.features.log.recap import recap
from bot.pipeline.context import ActionContext
from rules.core.absence.away import ComeBack, returning


async def come_back(context: ActionContext, action: ComeBack) -> None:
    table, user = context.table, context.user
    characters, missed = returning(table, action)
    await context.run_rules(action)
    if characters[0].owner != user.id:
        return
    with table.apart(user.id) as told:
        await recap(context, missed, acted=True)

    async def show() -> None:
        card = compose(told, Origin(context.stamp, view=missed), user)
        await context.interaction.followup.send(**await card.arguments(), ephemeral=True)

    context.after_reply.append(show)
