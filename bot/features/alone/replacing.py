"""When a campaign with no GM gives its channel to a new one."""

from bot.features.setup import campaigns_here
from bot.games.tables import campaign_of
from bot.pipeline.context import ActionContext
from bot.store import Snapshot
from rules.core.model import CHARACTER, Campaign
from rules.core.solo.actions import Play

MOST_LOOKS = 20  # at the first card, in a campaign that still counts as untouched


def gives_way(context: ActionContext) -> bool:
    """Whether its story is over, or has yet to find anyone to be about."""
    campaign, saga = context.campaign, context.table.saga
    if campaign is None or saga is None:
        return False
    return bool(saga.ending) or not (campaign.is_lent or context.table.names(CHARACTER))


async def may_begin(context: ActionContext) -> bool:
    """In a server that takes Manage Server, or having led the story that has just ended here."""
    interaction, campaign = context.interaction, context.campaign
    if not interaction.guild_id or interaction.permissions.manage_guild:
        return True
    saga = context.table.saga if campaign and _is_the_bots(campaign) else None
    if not (saga and saga.ending and context.user.may("lead")):
        return False
    return await context.store.campaign_at(interaction.channel_id or 0) == context.id


def _is_the_bots(campaign: Campaign) -> bool:
    return campaign.bot_is_gm and not campaign.is_lent


async def kept_here(context: ActionContext) -> list[Snapshot]:
    """The campaigns that take turns at this DM or, in a server, those with no GM at this channel.

    There are none where a person's campaign has the channel, since that must never be displaced.
    """
    store, channel = context.store, context.interaction.channel_id or 0
    found = [await store.snapshot(id) for id in (await campaigns_here(context)).values()]
    kept = [one for one in found if one]
    if not context.interaction.guild_id:
        return kept
    kept = [o for o in kept if _is_the_bots(it := campaign_of(o)) and it.channel == channel]
    return kept if await store.campaign_at(channel) in (None, *(one.id for one in kept)) else []


async def may_go_back(context: ActionContext) -> bool:
    """Whether the asker could give this server's channel to an earlier campaign."""
    return context.interaction.permissions.manage_guild and len(await kept_here(context)) > 1


async def is_untouched(context: ActionContext) -> bool:
    """Whether nothing but /play has happened in it, so that erasing it loses nothing."""
    if not gives_way(context) or context.seq > MOST_LOOKS:
        return False
    entries = await context.store.entries(context.id)
    return all(entry.action_name == Play.__name__ for entry in entries)
