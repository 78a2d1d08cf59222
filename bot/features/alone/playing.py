"""/play: beginning a campaign with no GM, going on with one, and choosing among a person's own."""

from functools import partial
from itertools import count

import discord

from bot.cards.compose import Origin, compose
from bot.cards.press import Press, Stamp
from bot.delivery.installs import in_own_dm, is_visiting
from bot.delivery.messages import delete
from bot.features.alone.chair import ShowChair
from bot.features.alone.replacing import gives_way, is_untouched, kept_here, may_begin
from bot.features.files import keep_private
from bot.features.log.chronicle import Chronicle, chronicle
from bot.features.setup import campaigns_here, found_campaign
from bot.features.transfer.campaigns import DeleteCampaign, ExportCampaign
from bot.games.registry import DEFAULT_GAME, GAMES
from bot.games.tables import campaign_of, stamp_of, table_of
from bot.pipeline import access
from bot.pipeline.context import ActionContext
from rules.core.characters.roster import ShowSheet
from rules.core.engine import Game, Moment
from rules.core.model import Action, Campaign, People, Persona
from rules.core.model.documents import Calendar
from rules.core.model.saga import Saga
from rules.core.refusal import Refusal
from rules.core.solo.actions import ChooseGame, Play, PlayAgain, ReadStory
from rules.core.solo.party import leader_of
from rules.core.text import counted, fold, listed, written

PLAYABLE = [game for game in GAMES.values() if Play in game.handlers]
NAMES_LISTED = 4
MOST_LISTED = 12


class BeginOrGoOn(Action, frozen=True):
    """/play, wherever it is typed."""

    anywhere = True
    game: str = ""
    undo: bool = True


class BeginAnother(BeginOrGoOn, frozen=True):
    """A further campaign, once its leader has seen what becomes of those that there are."""


class SwitchCampaign(Action, frozen=True):
    """Make one of a person's campaigns the present one in their DM, or in its channel."""

    anywhere = True  # so that it works, for an export, while the host has turned play there off
    undoable = False


class ShowOwn(Action, frozen=True):
    view = True
    private = True
    anywhere = True


async def begin_or_go_on(context: ActionContext, action: BeginOrGoOn) -> Action | None:
    interaction, campaign = context.interaction, context.campaign
    wants_new = action != BeginOrGoOn()
    if wants_new and gives_way(context) and not await _has_one_going(context, action.game):
        return await _replace(context, action)
    if in_own_dm(interaction):
        if (wants_new or not campaign) and await campaigns_here(context):
            await _list_own(context, action)
            return None
    elif campaign and campaign.bot_is_gm and wants_new:
        raise Refusal(_under_way(campaign))
    if campaign is None:
        return await begin(context, action)
    if not campaign.bot_is_gm:
        _has_a_gm(context, campaign)
        return None
    access.check_switched_on(context.services.dm_campaigns, interaction)
    await context.run_rules(Play())
    return Play()


async def _has_one_going(context: ActionContext, game: str) -> bool:
    """Whether this DM has another unfinished campaign of a game, which may be what is meant."""
    if not in_own_dm(context.interaction):
        return False
    others = (table_of(one) for one in await kept_here(context) if one.id != context.id)
    return any(one.game.id == game and not (one.saga and one.saga.ending) for one in others)


async def _replace(context: ActionContext, action: BeginOrGoOn) -> Action | None:
    if await _has_room(context):
        return await begin(context, action)
    await choose_game(context, ChooseGame())
    return None


async def play_again(context: ActionContext, action: PlayAgain) -> Action | None:
    campaign = context.campaign
    if campaign and gives_way(context) and await may_begin(context):
        return await _replace(context, BeginOrGoOn(campaign.game, not campaign.no_undo))
    await choose_game(context, ChooseGame())  # which says what stands in the way
    return None


def _has_a_gm(context: ActionContext, campaign: Campaign) -> None:
    table = context.table
    table.audience = context.user.id
    table.headline(f"{campaign.name} has a GM")
    table.tell(People("GM:", campaign.gms, campaign.gm_roles))
    if context.user.is_gm:
        table.note("/gm panel runs it. Or I can run it for a night, until you take it back.")
        table.button("Hand it to the bot", ShowChair())
    else:
        table.note("They run the story, and /help shows what you can do in it.")
    if context.services.dm_campaigns and context.interaction.guild_id:
        table.note("For a game of your own, use /play in a DM with me.")


async def begin(context: ActionContext, action: BeginOrGoOn) -> Action:
    interaction, game = context.interaction, GAMES[action.game or DEFAULT_GAME.id]
    if not in_own_dm(interaction):
        _check_channel(context, allowed=await may_begin(context))
    if game not in PLAYABLE:
        raise Refusal(f"I can't run {game.title} by myself. It needs a person as its GM.")
    old = await _make_way(context)
    name = await _name(context, game)
    # A player who begins another gains no hold on the channel: it stays with whoever had it.
    by_player = interaction.guild_id and not interaction.permissions.manage_guild
    keeper = old.leader if old and by_player else context.user.id
    campaign = Campaign(name=name, game=game.id, leader=keeper, no_undo=not action.undo)
    beside = bool(old) or (in_own_dm(interaction) and isinstance(action, BeginAnother))
    await found_campaign(context, campaign, beside)
    table = context.table
    table.put(Calendar(day=game.first_day))
    with table.apart():  # what it tells is for a GM
        table.fire(Moment.OPENING)
    await context.run_rules(Play())
    if old and not isinstance(action, BeginAnother):
        table.note(_kept(old), "small")
    if not action.undo:
        table.note("In this campaign, no roll can be undone.", "small")
    return Play()


async def _make_way(context: ActionContext) -> Campaign | None:
    """Erase this channel's campaign if nothing was ever done in it, or return it, to be kept."""
    store, channel = context.store, context.interaction.channel_id or 0
    if not gives_way(context) or await store.campaign_at(channel) != context.id:
        return None
    if not await is_untouched(context):
        return context.campaign
    access.check_switched_on(context.services.dm_campaigns, context.interaction)
    if card := await store.messages.find(context.id, f"{Saga.kind}:"):
        context.after_reply.append(partial(delete, context.services.client, card))
    await store.erase(context.id)
    return None


def _kept(old: Campaign) -> str:
    return f"{old.name} is kept. /help, Your campaigns brings it back."


async def _has_room(context: ActionContext) -> bool:
    """Whether one more campaign would be within a DM's limit."""
    if not in_own_dm(context.interaction):
        return True
    owned = await context.store.campaigns_owned(context.user.id)
    return len(owned) - await is_untouched(context) < context.services.dm_campaigns


async def choose_game(context: ActionContext, action: ChooseGame) -> None:
    interaction, campaign, table = context.interaction, context.campaign, keep_private(context)
    context.read_only = True
    access.check_switched_on(context.services.dm_campaigns, interaction)
    allowed = await may_begin(context)
    if campaign and not allowed and leader_of(table) not in (0, context.user.id):
        table.note("Beginning a game in this channel needs Manage Server.")
        table.tell(People("Ask an admin, or the party's leader:", [leader_of(table)]))
        return
    if not in_own_dm(interaction):
        _check_channel(context, allowed=allowed)
    if campaign and not gives_way(context):
        raise Refusal(_under_way(campaign))
    if not await _has_room(context):
        table.headline("Make room for another")
        table.note(f"You can keep {counted(context.services.dm_campaigns, 'campaign')} here.")
        if campaign:
            table.note(f"I can hand you {campaign.name}'s export and chronicle, and then erase it.")
            table.button("Download, then erase", DeleteCampaign(), main=True)
        table.button("Your campaigns", ShowOwn())
        return
    table.headline("Which game?")
    for game in PLAYABLE:
        assert game.solo
        table.note(game.title, "bold")
        table.note(game.solo.pitch)
        table.button(game.title, BeginAnother(game.id, not (campaign and campaign.no_undo)))
    if campaign and not await is_untouched(context):
        table.note(_kept(campaign), "small")
        if context.user.may("keep"):
            table.button("Export the old one", ExportCampaign())


async def read_story(context: ActionContext, action: ReadStory) -> None:
    await chronicle(context, Chronicle())


def _under_way(campaign: Campaign) -> str:
    return (
        f"{campaign.name} is under way, and a bare /play goes on with it. "
        "Begin another in a free channel, or with /play game: in a DM with me."
    )


def _check_channel(context: ActionContext, *, allowed: bool = False) -> None:
    interaction = context.interaction
    alone = " To play alone, open a DM with me and use /play." * bool(context.services.dm_campaigns)
    if is_visiting(interaction) or not interaction.guild_id:
        raise Refusal(
            f"I can't run a game here.{alone} With friends, use /play in a server that I am in."
        )
    if not (allowed or interaction.permissions.manage_guild):
        raise Refusal(f"Beginning a game in this channel needs Manage Server. Ask an admin.{alone}")


async def _name(context: ActionContext, game: Game) -> str:
    taken = set(map(fold, await campaigns_here(context)))
    return next(name for n in count(1) if fold(name := f"{game.title} {n}") not in taken)


async def switch_campaign(context: ActionContext, action: SwitchCampaign) -> Action | None:
    assert context.campaign
    in_server = bool(context.interaction.guild_id)
    if in_server:
        _check_channel(context)
        if context.id not in [one.id for one in await kept_here(context)]:
            raise Refusal("Another campaign has this channel now. /setup channel can free it.")
        context.commit.bind = [context.campaign.channel]
    context.table.headline(f"{context.campaign.name} is the present campaign")
    if context.campaign.bot_is_gm and (in_server or context.services.dm_campaigns):
        return await begin_or_go_on(context, BeginOrGoOn())
    context.table.note("Commands here now go to it. /help lists them.")
    return None


async def show_own(context: ActionContext, action: ShowOwn) -> None:
    if not in_own_dm(context.interaction):
        _check_channel(context)
    await _list_own(context, BeginOrGoOn())


async def _list_own(context: ActionContext, wanted: BeginOrGoOn) -> None:
    """A button for each campaign. Pressing any campaign's button makes it the DM's present one."""
    table, store, most = context.table, context.store, context.services.dm_campaigns
    table.audience, context.read_only = context.user.id, True
    table.headline("Your campaigns")
    found = (await kept_here(context))[-MOST_LISTED:]
    row: list[discord.ui.Button[discord.ui.View]] = []
    for place, snapshot in enumerate(found):
        there, name = table_of(snapshot), campaign_of(snapshot).name
        party = listed([one.name for one in there.party(Persona)][:NAMES_LISTED])
        ended = " (ended)" * bool(there.saga and there.saga.ending)
        table.note(name + ended + " (the present one)" * (snapshot.id == context.id), "bold")
        table.note(" · ".join(filter(None, [written(there.calendar.day), party])))
        press = Press(stamp_of(snapshot), place, "", SwitchCampaign().code())
        row.append(discord.ui.Button(label=f"Go on: {name}", custom_id=press.custom_id()))
    in_dm = in_own_dm(context.interaction)
    if in_dm and await store.campaigns_played(context.user.id):
        press = Press(Stamp(), 0, "", ShowSheet().code())  # with no campaign, it looks in servers
        row.append(discord.ui.Button(label="My sheets in servers", custom_id=press.custom_id()))
    if not in_dm:
        table.note("Going on with one gives it this channel. The others are kept.", "small")
    elif len(found) >= most:
        kept = f"You can keep {counted(most, 'campaign')} here" if most else "Play in DMs is off"
        table.note(f"{kept}. /campaign delete erases the present one.", "small")
    else:
        for game in [GAMES[wanted.game]] if wanted.game else PLAYABLE:
            another = BeginAnother(game.id, wanted.undo)
            table.button(f"New: {game.title}", another, main=bool(wanted.game))
    wide = 1 if in_dm else 4
    context.card = compose(table.events, Origin(context.stamp), context.user)
    context.card.rows[:0] = [[*row[at : at + wide]] for at in range(0, len(row), wide)]
