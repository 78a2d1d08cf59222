"""/setup: founding a campaign, binding its channels and naming its GMs."""

from collections.abc import Callable
from typing import Literal

import discord

from bot.delivery.channels import Chat, outsider_in
from bot.delivery.installs import in_own_dm, is_visiting
from bot.delivery.places import FORUMS, UNINVITED, Place, parent_of
from bot.games.registry import DEFAULT_GAME, GAMES
from bot.games.tables import campaign_of
from bot.pipeline.context import ActionContext
from bot.store import Store
from rules.core import limits
from rules.core.absence.pace import PACE
from rules.core.characters.welcome import invite
from rules.core.engine import Moment
from rules.core.gm.house_rules import SetHouseRule
from rules.core.gm.panel import ShowPanel
from rules.core.model import Action, Campaign, Choice, People, Who
from rules.core.model.actions import ListPrep
from rules.core.model.documents import Calendar
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, fold, written

Purpose = Literal["play", "news", "gm", "nothing"]
MOST_GMS = 25
LONGEST_NAME = 60
BY_POST = {"daily": "A day a move", "slow": "Three days a move"}
_THROUGH_PARENT = (
    "is still played in the thread, through its parent channel. "
    "To stop, free the parent with /setup channel use:nothing"
)


class SetUpCampaign(Action, frozen=True):
    who = Who.MANAGER
    anywhere = True
    name: str
    game: str = DEFAULT_GAME.id
    gm: int = 0
    gm_is_role: bool = False


class BindChannel(Action, frozen=True):
    routine = True
    who = Who.MANAGER
    channel: int
    purpose: Purpose = "play"


class NameGM(Action, frozen=True):
    routine = True
    who = Who.MANAGER
    gm: int
    is_role: bool = False
    remove: bool = False


async def campaigns_in(store: Store, guild: int | None) -> dict[str, int]:
    """The ids of a server's campaigns, by name."""
    return await _by_name(store, await store.campaigns_of(guild) if guild else [])


async def campaigns_here(context: ActionContext) -> dict[str, int]:
    """The server's or, in a DM, the person's own."""
    if guild := context.interaction.guild_id:
        return await campaigns_in(context.store, guild)
    return await _by_name(context.store, await context.store.campaigns_owned(context.user.id))


async def _by_name(store: Store, ids: list[int]) -> dict[str, int]:
    snapshots = [await store.snapshot(id) for id in ids]
    return {campaign_of(snapshot).name: snapshot.id for snapshot in snapshots if snapshot}


async def campaign_called(
    store: Store, guild: int | None, name: str, here: int | None
) -> int | None:
    known = await campaigns_in(store, guild)
    if name:
        return Names(known.items(), "campaign in this server").find(name)
    if here or len(known) < 2:
        return here or next(iter(known.values()), None)
    raise Refusal("This server has several campaigns. Say which, with the campaign option.")


async def found_campaign(context: ActionContext, campaign: Campaign, beside: bool = False) -> None:
    """Turn the context to a new campaign in this channel, if there is room for one.

    It may be meant to go `beside` the present one, from which it takes the channel.
    """
    interaction = context.interaction
    assert interaction.channel_id
    if in_own_dm(interaction):
        await context.check_room_in_dm()
        taken = set(map(fold, await campaigns_here(context)))
        names = (campaign.name, *(f"{campaign.name[: LONGEST_NAME - 4]} ({n})" for n in "234"))
        campaign.name = next(name for name in names if fold(name) not in taken)
    else:
        await _check_room_in_server(context, campaign, beside)
    if beside:
        context.commit.unbind = [interaction.channel_id]
    campaign.channel = interaction.channel_id
    context.create_campaign(interaction.id, campaign)
    context.commit.bind = [interaction.channel_id]


async def _check_room_in_server(context: ActionContext, campaign: Campaign, beside: bool) -> None:
    interaction = context.interaction
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("A campaign is played in a server's channel, or in a DM with me.")
    if is_visiting(interaction):
        raise Refusal("I haven't been added to this server. /help has the invitation.")
    holder = await context.store.campaign_at(interaction.channel_id)
    if holder and not (beside and holder == context.id):
        # A button drawn before the campaign began doesn't know of it.
        here = context.campaign.name if context.campaign and holder == context.id else "A campaign"
        raise Refusal(
            f"{here} is already played here. Begin the new one in another channel, "
            "or first free this one with /setup channel use:nothing."
        )
    known = await campaigns_in(context.store, interaction.guild_id)
    if len(known) >= limits.CAMPAIGNS:
        raise Refusal(f"A server holds {limits.CAMPAIGNS} campaigns. Delete one first.")
    if fold(campaign.name) in map(fold, known):
        raise Refusal(
            f"This server already has a campaign called {campaign.name}. Choose another name, "
            "or bind that one here with /setup channel."
        )
    await _check_access(interaction, interaction.channel_id)


async def _check_access(interaction: discord.Interaction, id: int) -> None:
    """Replies work anywhere, so nothing else would show that announcements won't."""
    if (place := Place.named(interaction, id)) is None:
        return
    obstacle = place.obstacle()
    if place.type is discord.ChannelType.private_thread and not obstacle:
        try:
            await interaction.client.fetch_channel(id)
        except discord.Forbidden:
            obstacle = UNINVITED
    if obstacle:
        raise Refusal(f"{obstacle}, then try again.")


async def set_up_campaign(context: ActionContext, action: SetUpCampaign) -> None:
    campaign = Campaign(name=clean(action.name, limit=LONGEST_NAME), game=GAMES[action.game].id)
    _gm_list(context, campaign, action.gm, action.gm_is_role).append(action.gm or context.user.id)
    await found_campaign(context, campaign)
    table = context.table
    table.put(Calendar(day=table.game.first_day))
    table.headline(f"{campaign.name} begins", "grim")
    table.note(f"{table.game.title}, {written(table.game.first_day)}.")
    table.tell(People("GM:", campaign.gms, campaign.gm_roles))
    table.note("Play is live, unless the GM sets a pace by post.")
    paces = (Choice(pace, label, PACE.values[pace]) for pace, label in BY_POST.items())
    table.menu("Play by post", SetHouseRule(PACE.id), "value", paces)
    table.note("Players: make a character below.", "bold")
    invite(table)
    table.fire(Moment.OPENING)
    table.note("The GM's panel runs the evening. /help has the rest.", "small")
    table.button("GM: panel", ShowPanel())
    with table.in_detail():
        table.note("A quick character needs only a class and a name. Step by step, you choose all.")
        table.button("GM: prep", ListPrep())


def _gm_list(context: ActionContext, campaign: Campaign, gm: int, is_role: bool) -> list[int]:
    if is_role and gm == context.interaction.guild_id:
        raise Refusal("If everyone is the GM, nothing is secret. Name a member or another role.")
    return campaign.gm_roles if is_role else campaign.gms


async def name_gm(context: ActionContext, action: NameGM) -> None:
    table = context.table
    campaign = table.get(Campaign, "")
    reseat_gms(campaign)
    listed = _gm_list(context, campaign, action.gm, action.is_role)
    if action.remove and action.gm not in listed:
        raise Refusal("They aren't on this campaign's GM list, so there is nothing to remove.")
    listed[:] = [gm for gm in listed if gm != action.gm] + ([] if action.remove else [action.gm])
    if not 0 < len(campaign.gms + campaign.gm_roles) <= MOST_GMS:
        raise Refusal(f"A campaign has 1 to {MOST_GMS} GMs or roles. Add or remove another first.")
    context.undoable = False
    tell_the_table(context, lambda: _tell_gms(context, campaign))


def reseat_gms(campaign: Campaign) -> None:
    """Give the chair back to any GMs who have lent it to the bot."""
    campaign.gms += campaign.away_gms
    campaign.gm_roles += campaign.away_gm_roles
    campaign.away_gms, campaign.away_gm_roles = [], []


def tell_the_table(context: ActionContext, tell: Callable[[], None]) -> None:
    """The table must hear of a new GM, even if it was typed where they can't see."""
    assert context.campaign
    tell()
    if context.interaction.channel_id != context.campaign.channel:
        context.public_channel = context.campaign.channel
        with context.table.announcing():
            tell()


def _tell_gms(context: ActionContext, campaign: Campaign) -> None:
    context.table.headline(f"{campaign.name}: the GM list has changed")
    context.table.tell(People("Now:", campaign.gms, campaign.gm_roles))
    context.table.tell(People("Changed by", [context.user.id]))


async def bind_channel(context: ActionContext, action: BindChannel) -> None:
    table, channel = context.table, action.channel
    campaign = table.get(Campaign, "")
    holder = await context.store.campaign_at(channel)
    if holder not in (None, context.id) and action.purpose in ("play", "gm"):
        raise Refusal("Another campaign is played there. Free it with /setup channel use:nothing.")
    inherited = action.purpose == "nothing" and await _played_through_parent(context, channel)
    if action.purpose == "nothing" and holder != context.id and channel != campaign.news_channel:
        if inherited and holder is None:
            raise Refusal(f"{campaign.name} {_THROUGH_PARENT}.")
        raise Refusal(f"{campaign.name} doesn't use that channel. Check the campaign and channel.")
    if action.purpose == "gm":
        await _check_gm_channel(context, channel, played_in=holder == context.id)
    if action.purpose != "nothing":
        await _check_access(context.interaction, channel)
    context.undoable = False
    if campaign.gm_channel == channel:
        campaign.gm_channel = 0
    said = await _assign(context, campaign, channel, action.purpose)
    if inherited and holder in (None, context.id):
        said = f"has no special use for that thread now, but {_THROUGH_PARENT}"
    context.campaign = campaign
    here = channel == context.interaction.channel_id
    table.headline("Channel set")
    table.note(f"{campaign.name} {said.replace('that', 'this') if here else said}.")


async def _played_through_parent(context: ActionContext, id: int) -> bool:
    parent = parent_of(context.interaction, id)
    return parent is not None and await context.store.campaign_at(parent) == context.id


async def _check_gm_channel(context: ActionContext, id: int, played_in: bool) -> None:
    if not context.user.is_gm:
        raise Refusal("Only this campaign's GM can choose where its secrets go.")
    channel = context.interaction.client.get_channel(id)
    if not isinstance(channel, Chat):
        raise Refusal("Secrets need a private channel, not a thread or a forum. Choose one.")
    assert context.campaign
    if reader := await outsider_in(channel, context.campaign):
        raise Refusal(
            f"{reader[0].upper()}{reader[1:]} can read that channel. Choose one that only GMs and "
            "I can see, or name them a GM with /setup gm."
        )
    announced_in = id in (context.campaign.channel, context.campaign.news_channel)
    if announced_in or (played_in and id != context.campaign.gm_channel):
        raise Refusal(
            "The players read that channel. Choose one that only GMs can see, "
            "or first free it with /setup channel use:nothing."
        )


def _is_forum(context: ActionContext, id: int) -> bool:
    return getattr(context.interaction.client.get_channel(id), "type", None) in FORUMS


async def _assign(
    context: ActionContext, campaign: Campaign, channel: int, purpose: Purpose
) -> str:
    """Give the channel its purpose, and return what the card says of it."""
    commit = context.commit
    match purpose:
        case "play" if _is_forum(context, channel):
            commit.bind = [channel]
            if getattr(context.interaction.channel, "parent_id", None) == channel:
                campaign.channel = context.interaction.channel_id or 0
                return "is played in every post of that forum. Reminders come to this post"
            return (
                "is played in every post of that forum. Reminders go where they did, "
                "until you use /setup channel in one of the posts"
            )
        case "news" if _is_forum(context, channel):
            raise Refusal("A forum takes messages only in its posts. Choose one of them.")
        case "play":
            campaign.channel, commit.bind = channel, [channel]
            return "is played in that channel, and in its threads"
        case "news":
            campaign.news_channel = channel
            return "posts new moons and other announcements in that channel"
        case "gm":
            # Left bound, the old one would become a table that the players can't see.
            commit.unbind = [campaign.gm_channel] if campaign.gm_channel else []
            campaign.gm_channel, commit.bind = channel, [channel]
            return "copies its secrets to that channel"
        case "nothing":
            if campaign.news_channel == channel:
                campaign.news_channel = 0
            bound = set(await context.store.channels_of(context.id))
            others = [
                id for id in bound - {channel, campaign.gm_channel} if not _is_forum(context, id)
            ]
            if campaign.channel == channel and others:
                campaign.channel = min(others)
            commit.unbind = [channel]
            return "no longer uses that channel. Nothing is erased"
