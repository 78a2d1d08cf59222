"""When a campaign with no GM gives its channel to a new one."""

from bot.pipeline.context import ActionContext
from rules.core.model import CHARACTER
from rules.core.solo.actions import Play

MOST_LOOKS = 20  # at the first card, in a campaign that still counts as untouched


def gives_way(context: ActionContext) -> bool:
    """Whether its story is over, or has yet to find anyone to be about."""
    campaign, saga = context.campaign, context.table.saga
    if campaign is None or saga is None:
        return False
    is_lent = campaign.away_gms or campaign.away_gm_roles
    return bool(saga.ending) or not (is_lent or context.table.names(CHARACTER))


async def is_untouched(context: ActionContext) -> bool:
    """Whether nothing but /play has happened in it, so that erasing it loses nothing."""
    if not gives_way(context) or context.seq > MOST_LOOKS:
        return False
    entries = await context.store.entries(context.id)
    return all(entry.action_name == Play.__name__ for entry in entries)
