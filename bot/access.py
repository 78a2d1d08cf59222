"""Who may submit an action. The same test serves commands, buttons and autocomplete."""

import discord

from rules.core.action import GM_ONLY, Who
from rules.core.documents import Campaign
from rules.core.refusal import Refusal
from rules.core.table import Person

SCHEDULER = Person(0, is_gm=True, name="The clock")

NO_CAMPAIGN = (
    "No campaign is played in this channel. Someone with Manage Server can begin one with "
    "/setup campaign, or bind one here with /setup channel."
)
NO_SERVER = "That needs a campaign, in a server's channel. /roll, /odds and /rules work anywhere."


def person_of(interaction: discord.Interaction, campaign: Campaign | None) -> Person:
    user = interaction.user
    is_gm = campaign is not None and (
        user.id in campaign.gms
        or (isinstance(user, discord.Member) and any(map(user.get_role, campaign.gm_roles)))
    )
    return Person(user.id, is_gm, user.display_name)


def authorise(who: Who, person: Person, interaction: discord.Interaction) -> None:
    if who is Who.GM and not person.is_gm:
        raise Refusal(GM_ONLY)
    if who is Who.MANAGER and not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask a server admin.")
    if who is Who.NOBODY:
        raise Refusal("That can't be done by hand. See /help for what can.")


def is_open_to_all(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel
