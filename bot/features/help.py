"""/help, for whoever asks and wherever they are."""

import discord

from bot.cards.compose import Origin, compose
from bot.delivery.installs import in_own_dm, is_visiting, server_link
from bot.features.alone.chair import ShowChair
from bot.features.alone.playing import PLAYABLE, BeginOrGoOn, ShowOwn
from bot.features.alone.replacing import may_go_back
from bot.features.dice.macros import DeleteMacros
from bot.features.erasure.erase import DeleteMine
from bot.features.help_topics import ANYWHERE, GMS, PLAYERS, TOPICS, Lines, lines_in
from bot.features.setup import SetUpCampaign, campaigns_in
from bot.features.transfer.campaigns import DeleteCampaign, ExportCampaign
from bot.features.transfer.characters import ExportCharacter, own_characters
from bot.games.registry import GAMES
from bot.pipeline.context import ActionContext
from rules.core.absence.away import GoAway
from rules.core.absence.pace import PACE
from rules.core.characters.roster import SetOrder, ShowSheet
from rules.core.characters.welcome import invite
from rules.core.engine import Table, own_character
from rules.core.engine.suggestions import suggested
from rules.core.free_roll import RollDice
from rules.core.gm.house_rules import ShowHouseRules
from rules.core.gm.panel import ShowPanel
from rules.core.lookup import LookUp
from rules.core.model import Action, Campaign, Choice, Form, People, Persona, Who, actions
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.events import Blank
from rules.core.solo.party import leader_of
from rules.core.story.actions import ShowJournal
from rules.core.text import listed

CAMPAIGNS_LISTED = 10
OWN_GAME = "/play: your own game, in a DM with me"


class Help(Action, frozen=True):
    view = True
    private = True
    anywhere = True
    as_player: bool = False
    topic: str = ""


class HelpWithData(Action, frozen=True):
    view = True
    private = True
    anywhere = True


class NameCampaign(Action, frozen=True):
    who = Who.MANAGER
    view = True
    anywhere = True
    game: str


def _tell(table: Table, lines: Lines) -> None:
    for line in lines_in(table.game, lines):
        table.note(line)


def _offer_topics(table: Table, *, as_gm: bool) -> None:
    topics = (Choice(id, t.title, t.hint) for id, t in TOPICS.items() if as_gm or t.for_all)
    table.menu("Help with…", Help(as_player=not as_gm), "topic", topics)


def _show_topic(context: ActionContext, action: Help) -> None:
    table, topic = context.table, TOPICS[action.topic]
    as_gm = context.user.is_gm and not action.as_player
    table.headline(topic.title)
    _tell(table, topic.for_gm * as_gm + topic.for_all)
    _offer_topics(table, as_gm=as_gm)
    if action.topic == "post":
        if as_gm:
            table.button("Set the pace", ShowHouseRules(PACE.id), main=True)
        if own_character(table, Persona):
            table.button("Standing orders", SetOrder())
            table.button("I'll be away", GoAway())
    table.button("Back", Help(action.as_player))


async def show_help(context: ActionContext, action: Help) -> None:
    table, campaign = context.table, context.campaign
    if is_visiting(context.interaction):
        _offer_invitation(context)
        return
    if campaign and action.topic in TOPICS:
        _show_topic(context, action)
        return
    if campaign is None:
        await _outside(context)
    elif campaign.bot_is_gm:
        _with_no_gm(context, campaign)
    elif context.user.is_gm and not action.as_player:
        table.headline(f"You run {campaign.name}: {table.game.title}")
        if not table.party(Persona):
            table.note("First, each player types /help here and makes a character.", "bold")
        _tell(table, GMS)
        table.note("The menu has the rest, by topic.", "small")
        _offer_topics(table, as_gm=True)
        table.button("Panel", ShowPanel(), main=True)
        table.button("Players' help", Help(as_player=True))
    else:
        table.headline(f"{campaign.name}: {table.game.title}")
        table.tell(People("GM:", campaign.gms, campaign.gm_roles))
        _for_player(table)
        if context.services.dm_campaigns and context.interaction.guild_id:
            table.note(OWN_GAME)
    if campaign and (in_own_dm(context.interaction) or await may_go_back(context)):
        table.button("Your campaigns", ShowOwn())
    table.button("Rules", LookUp())
    table.button("Your data", HelpWithData())


def _with_no_gm(context: ActionContext, campaign: Campaign) -> None:
    table, user = context.table, context.user
    table.headline(f"{campaign.name}: I am the GM")
    if context.interaction.guild_id:
        table.tell(People("Leader:", [leader_of(table)]))
    table.note("Buttons are enough. /play brings back the present card.", "bold")
    table.button("Play", BeginOrGoOn(), main=True)
    if persona := own_character(table, Persona):
        table.button("Sheet", ShowSheet(persona.id))
    _tell(table, PLAYERS)
    _offer_topics(table, as_gm=False)
    if user.may("undo"):
        table.note("/gm undo, /gm redo: take it back")
    if user.may("keep"):
        table.note("/campaign: house rules and files")
        table.button("Be the GM", ShowChair())


def _offer_invitation(context: ActionContext) -> None:
    table = context.table
    table.headline("Totentanz")
    table.note("I am on your account, but not in this server.", "bold")
    table.note("A campaign needs me here, and someone with Manage Server can add me. Until then:")
    _tell(table, ANYWHERE)
    table.button("Rules", LookUp())
    table.button("Your data", HelpWithData())
    context.card = compose(table.events, Origin(context.stamp), context.user)
    link = server_link(context.interaction.application_id)
    context.card.rows.insert(0, [discord.ui.Button(label="Add me to a server", url=link)])


async def _outside(context: ActionContext) -> None:
    table, interaction = context.table, context.interaction
    manages = interaction.guild_id and interaction.permissions.manage_guild
    table.headline("Totentanz")
    table.note(f"I referee {listed(game.title for game in GAMES.values())}.")
    in_dms = bool(context.services.dm_campaigns)
    if manages or (in_dms and in_own_dm(interaction)):
        table.button("Play with no GM", BeginOrGoOn(), main=True)
        games = (Choice(game.id, game.title, game.solo.pitch) for game in PLAYABLE if game.solo)
        table.menu("Choose a game, with no GM", BeginOrGoOn(), "game", games)
    if manages:
        table.note("No campaign is played in this channel.", "bold")
        table.note("Play at once with me as the GM, or begin a game to run yourself.")
        for game in GAMES.values():
            table.button(f"Begin {game.title}", NameCampaign(game.id))
        if known := list(await campaigns_in(context.store, interaction.guild_id)):
            table.note(
                f"Or bring one here with /setup channel: {listed(known[:CAMPAIGNS_LISTED])}."
            )
        table.note("/campaign import opens an export.", "small")
    elif interaction.guild_id:
        table.note("No campaign is played in this channel.", "bold")
        table.note(
            "Ask someone with Manage Server to type /help here, or go where yours is played."
        )
    else:
        if await context.store.campaigns_played(context.user.id):
            table.button("Sheet", ShowSheet(), main=not in_dms)
            table.button("Journal", ShowJournal())
        if in_dms and in_own_dm(interaction):
            table.note("Play here by yourself, with me as the GM.", "bold")
        table.note("With friends, type /help in a server's channel. These work anywhere:")
    if in_dms and not in_own_dm(interaction):
        table.note(OWN_GAME)
    _tell(table, ANYWHERE)
    if not manages:
        table.button(f"Roll {table.game.usual_dice}", RollDice(table.game.usual_dice))


def _for_player(table: Table) -> None:
    if persona := own_character(table, Persona):
        table.note(f"You are playing {persona.name}.", "bold")
        checks = suggested(table, "check", {})
        table.menu("Make a check", actions.Check("", persona.id), "what", checks)
        table.button("Sheet", ShowSheet(persona.id), main=True)
    else:
        table.note("You have no character in play. Make one below, or with /char new.", "bold")
        invite(table)
    _tell(table, PLAYERS)
    _offer_topics(table, as_gm=False)
    table.button(CATCH_UP, Recap())


async def name_campaign(context: ActionContext, action: NameCampaign) -> None:
    founding = SetUpCampaign("", action.game)
    title = f"A {GAMES[action.game].title} campaign"
    context.table.tell(Form(title, founding.code(), [Blank("name", "Name")]))


async def help_with_data(context: ActionContext, action: HelpWithData) -> None:
    table = context.table
    table.headline("Your data")
    table.note(
        "I keep your Discord id, your macros, your characters, and a log of what is done in each "
        "campaign. I never read messages. Nothing is erased until someone asks."
    )
    table.button("Erase my macros", DeleteMacros())
    if context.campaign:
        table.button("Erase my characters here", DeleteMine())
        if own_characters(table):
            table.button("Export my character", ExportCharacter())
    if context.interaction.guild_id:
        table.button("Erase all my characters in this server", DeleteMine(whole_server=True))
    else:
        table.note("To erase characters in a server, use /help there.", "small")
    if in_own_dm(context.interaction) and await context.store.campaigns_owned(context.user.id):
        table.note(
            "The campaigns in this DM are yours alone. Each is exported or erased by itself."
        )
        table.button("Your campaigns", ShowOwn())
    if context.user.may("keep"):
        table.button("Export the campaign", ExportCampaign())
        table.button("Erase the campaign", DeleteCampaign())
    table.button("Back", Help())
