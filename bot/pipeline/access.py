"""Who may submit an action. The same test serves commands, buttons and autocomplete."""

import re

import discord

from bot.games.tables import table_of
from bot.store import Snapshot
from rules.core.engine import User
from rules.core.model import Campaign, Who
from rules.core.model.action import GM_ONLY, Right
from rules.core.refusal import Refusal
from rules.core.solo.party import leader_of

SCHEDULER = User(0, is_gm=True, name="The clock")

NO_CAMPAIGN = (
    "No campaign is played in this channel. Someone with Manage Server can begin one with "
    "/setup campaign, or with /play if I am to be the GM, or bind one here with /setup channel."
)
NO_SERVER = (
    "That needs a campaign. /play begins one here, with me as its GM. Once you have a character in "
    "a server, /char sheet and /journal show look into it from here."
)
_TURN_TO_GM = re.compile(r" ?\b(The GM can|Ask the GM|Use /gm edit)\b[^.]*\.")


def user_of(
    interaction: discord.Interaction, campaign: Campaign | None, snapshot: Snapshot | None = None
) -> User:
    who = interaction.user
    if campaign and campaign.bot_is_gm:
        leads = who.id == campaign.leader or bool(
            snapshot and who.id == leader_of(table_of(snapshot))
        )
        return User(who.id, False, who.display_name, _rights(who, campaign, leads))
    is_gm = campaign is not None and _among(who, campaign.gms, campaign.gm_roles)
    return User(who.id, is_gm, who.display_name)


def _among(who: discord.User | discord.Member, users: list[int], roles: list[int]) -> bool:
    return who.id in users or (isinstance(who, discord.Member) and any(map(who.get_role, roles)))


def _rights(
    who: discord.User | discord.Member, campaign: Campaign, leads: bool
) -> frozenset[Right]:
    """A campaign, secrets and all, stays with whoever began it, or with the GMs who lent it."""
    keepers = campaign.away_gms if campaign.is_lent else [campaign.leader]
    held: dict[Right, bool] = {
        "lead": leads,
        "undo": leads and not campaign.no_undo,
        "keep": _among(who, keepers, campaign.away_gm_roles),
    }
    return frozenset(right for right in held if held[right])


def check_switched_on(dm_campaigns: int, interaction: discord.Interaction) -> None:
    if not (interaction.guild_id or dm_campaigns):
        raise Refusal(
            "Whoever hosts me has turned off play in DMs. Use /play in a server's channel. "
            "A campaign that you have here can still be exported or erased, from /help."
        )


def without_gm(refusal: str, campaign: Campaign, right: Right | None) -> str:
    """A refusal for a campaign that the bot runs, where there is no GM to turn to."""
    if refusal == GM_ONLY and right == "undo" and campaign.no_undo:
        return "This campaign was begun with no undo, so what is done stands."
    if refusal == GM_ONLY and right == "keep" and campaign.is_lent:
        return "That waits for this campaign's own GM, who has lent me the chair."
    if refusal == GM_ONLY and right == "keep":
        return "Only the leader who began this campaign can do that."
    if refusal == GM_ONLY and right:
        return "Only the party's leader can do that. /help says who that is."
    if refusal == GM_ONLY:
        return "That is for a GM, and I am the GM here. /play shows your choices."
    refusal = refusal.replace("their player or the GM", "their player")
    if "GM" not in refusal and not _TURN_TO_GM.search(refusal):
        return refusal
    return f"{_TURN_TO_GM.sub('', refusal)} I am the GM here: /play shows your choices.".strip()


def authorise(
    who: Who, user: User, interaction: discord.Interaction, right: Right | None = None
) -> None:
    if who is Who.GM and not user.may(right):
        raise Refusal(GM_ONLY)
    if who is Who.MANAGER and interaction.guild_id is None:
        raise Refusal("A campaign can't be set up in a DM. Use /setup in a server's channel.")
    if who is Who.MANAGER and not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask a server admin.")
    if who is Who.NOBODY:
        raise Refusal("That can't be done by hand. See /help for what can.")
