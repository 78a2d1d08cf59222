"""/campaign import: into a free channel, or in place of the campaign that is played there."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import msgspec

from bot.features.files import HELD, attached, download, keep_private
from bot.features.pictures import QUOTA, shown_in
from bot.features.setup import LONGEST_NAME, campaigns_here, found_campaign
from bot.features.transfer import campaign_file, export_file, log_file
from bot.features.transfer.campaign_file import LARGEST, Opened, Pictures
from bot.features.transfer.campaigns import hand_over
from bot.features.validation.uploads import MIB
from bot.games.registry import GAMES
from bot.pipeline import access
from bot.pipeline.context import ActionContext, Changes
from bot.store import History, LogEntry, StoredPicture
from rules.core.engine import Table, offers
from rules.core.gm.panel import ShowPanel, everything_waiting
from rules.core.model import Action, Campaign, Persona, Who
from rules.core.model.scenes import MAIN, WHOLE, Scenes
from rules.core.refusal import Refusal
from rules.core.solo.actions import Play
from rules.core.text import clean, counted, fold, listed, written

NAMES_LISTED = 20
QUESTIONS_POSTED = 10
_MOVED_ON = "Play has moved on since I asked. Use /campaign import again."


class ImportCampaign(Action, frozen=True):
    anywhere = True
    barrier = True
    name: str = ""


class ReplaceCampaign(Action, frozen=True):
    """The file waits on the card that asks, so nothing is stored before the answer."""

    who = Who.GM
    right = "keep"
    barrier = True
    seq: int
    beside: bool = False  # in a DM, as a further campaign


class _Incoming(NamedTuple):
    opened: Opened
    history: History


def _name(typed: str) -> str:
    return clean(typed, "campaign's name", LONGEST_NAME)


def _described(opened: Opened) -> str:
    return f"{GAMES[opened.game].title}, {counted(opened.characters, 'character')}"


@asynccontextmanager
async def _opening(context: ActionContext, id: int) -> AsyncIterator[_Incoming]:
    interaction, file = context.interaction, attached(context, LARGEST)
    async with context.turn(bulky=True) as worker:
        home = interaction.guild_id or context.user.id
        job = await download(file), context.table.now, home, context.user.id
        opened = await worker.run(campaign_file.open_campaign, *job)
        del job
        history, mark = History(id), secrets.token_urlsafe(3)
        for page in opened.log:
            history.add(_entry(logged, mark) for logged in log_file.read_page(page))
            await asyncio.sleep(0.001)  # other tables' turn
        # Still in turn, so that only a few long logs are ever in memory.
        yield _Incoming(opened._replace(log=[]), history)


def _entry(logged: log_file.Logged, mark: str) -> LogEntry:
    return LogEntry(
        seq=logged.seq,
        user=logged.user,
        at=logged.at,
        action=logged.action.encode(),
        events=bytes(logged.events),
        seed=0,
        mark=mark,
        characters=logged.characters,
        reads=logged.reads,
        public=logged.public,
        undone=logged.undone,
    )


async def import_campaign(context: ActionContext, action: ImportCampaign) -> None:
    interaction = context.interaction
    assert interaction.channel_id
    access.check_switched_on(context.services.dm_campaigns, interaction)
    if context.campaign:
        access.authorise(Who.GM, context.user, interaction, "keep")
        context.need_library()
        asked = context.after(_asking(context, action.name and _name(action.name)))
        if isinstance(asked, Pictures):
            await _add_pictures(context, asked.by_digest)
            return
        context.table.events, context.files = asked.table.events, asked.files
        context.read_only = True
        return
    restorer = await context.store.restorer(interaction.channel_id, context.table.now)
    if interaction.guild_id and restorer != context.user.id:
        access.authorise(Who.MANAGER, context.user, interaction)
    await _import_as_new(context, action.name)


async def _import_as_new(context: ActionContext, name: str, beside: bool = False) -> None:
    incoming = context.after(_opening(context, context.interaction.id))
    opened, user = incoming.opened, context.user.id
    campaign = Campaign(name=_name(name or opened.name), game=opened.game, no_undo=opened.no_undo)
    campaign.gms, campaign.leader = ([], user) if opened.bot_is_gm else ([user], 0)
    await found_campaign(context, campaign, beside and not context.interaction.guild_id)
    _install(context, incoming)


@asynccontextmanager
async def _asking(context: ActionContext, name: str) -> AsyncIterator[ActionContext | Pictures]:
    assert context.campaign
    table, file = keep_private(context), attached(context, LARGEST)
    async with context.turn(bulky=True) as worker:
        found = await worker.run(campaign_file.repack, await download(file), table.now, name)
        if isinstance(found, Pictures):
            yield found
            return
        opened, held = found
        table.headline(f"Replace {context.campaign.name}?", "bad")
        table.note(f"The file holds {_name(opened.name)}: {_described(opened)}.")
        table.note("It would take the place of every character, setting and log entry here.")
        table.note("That can't be undone, and the buttons on older cards will stop working.")
        table.note("Download the first file below: it is the campaign as it stands.", "bold")
        await hand_over(context, worker)
    table.note("The second is yours, held until you answer.", "small")
    context.files[HELD + held.suffix] = held.data
    table.button("Replace it", ReplaceCampaign(context.seq))
    if not context.interaction.guild_id:
        table.button("Keep both", ReplaceCampaign(context.seq, beside=True), main=True)
    yield context


async def _add_pictures(context: ActionContext, given: dict[str, bytes]) -> None:
    shown, held = await shown_in(context), await context.store.pictures(context.id)
    missing = shown - held.keys()
    new = {digest: body for digest, body in given.items() if digest in missing}
    if not new:
        raise Refusal("This campaign lacks none of that volume's pictures. Is it the right one?")
    if sum(size for _, size in held.values()) + sum(map(len, new.values())) > QUOTA:
        raise Refusal(
            f"A campaign's pictures may take {QUOTA // MIB} MB, and these would pass that."
        )
    context.commit.pictures = {digest: StoredPicture(0, body) for digest, body in new.items()}
    context.undoable = False
    keep_private(context).headline(f"{counted(len(new), 'picture')} imported")
    _tell_missing(context.table, len(missing) - len(new))


def _tell_missing(table: Table, pictures: int) -> None:
    if pictures:
        lacked = counted(pictures, "picture")
        table.note(f"Still to come: {lacked}. Give /campaign import the export's other volumes.")


async def replace_campaign(context: ActionContext, action: ReplaceCampaign) -> None:
    assert context.campaign
    if action.beside:
        await _import_as_new(context, "", beside=True)
        return
    context.need_library()
    if action.seq != context.seq:
        raise Refusal(_MOVED_ON)
    incoming = context.after(_opening(context, context.id))
    name, game = _name(incoming.opened.name), GAMES[incoming.opened.game]
    if fold(name) not in map(fold, await campaigns_here(context)):
        context.campaign.name = name
    context.campaign.game, context.game = game.id, game
    context.commit.pictures = dict.fromkeys(await context.store.pictures(context.id))
    _install(context, incoming)


def _install(context: ActionContext, incoming: _Incoming) -> None:
    assert context.campaign
    opened, context.commit.history = incoming
    ours = {scene.channel for scene in context.table.ensure(Scenes).open}
    gone: Changes = {key: None for key in context.documents if export_file.travels(key)}
    for digest, body in opened.pictures.items():
        context.commit.pictures[digest] = StoredPicture(0, body)
    context.skipped, context.undoable = opened.last_number, False
    context.rewind({**gone, **opened.documents, "campaign:": msgspec.json.encode(context.campaign)})

    table = context.table
    table.headline(f"{context.campaign.name} is imported", "grim")
    table.note(f"{_described(opened)}, {written(table.calendar.day)}.")
    unplayed = [persona.name for persona in table.party(Persona) if not persona.owner]
    if unplayed and not context.campaign.bot_is_gm:
        more = [f"{len(unplayed) - NAMES_LISTED} more"] * (len(unplayed) > NAMES_LISTED)
        table.note(f"Without a player: {listed(unplayed[:NAMES_LISTED] + more)}.")
        table.note("The GM hands each one over with /campaign assign.")
    _tell_missing(table, opened.missing)
    _place_scenes(context, ours)
    if context.campaign.bot_is_gm:
        table.button("Play", Play(), main=True)
    else:
        table.button("GM: panel", ShowPanel())
    # Every other shared card is posted afresh, since none now has a message.
    waiting = {item.key for item in everything_waiting(table)}
    context.finished_cards = opened.documents.keys() - waiting
    _ask_again(table)


def _place_scenes(context: ActionContext, ours: set[int]) -> None:
    """A scene keeps its channel only if that is surely this campaign's."""
    assert context.campaign
    table, placeless = context.table, False
    for scene in table.ensure(Scenes).open:
        parent = getattr(context.services.client.get_channel(scene.channel), "parent_id", None)
        if not scene.channel or not (scene.channel in ours or parent == context.campaign.channel):
            scene.channel, placeless = 0, True
    if placeless:
        table.note("A scene waits for a thread. There, the GM names anyone in it in /scene open.")


def _ask_again(table: Table) -> None:
    """Post the questions that the table could see. Secret ones stay in the GM's panel."""
    on_live_card = table.game.combat.pauses if table.fight else ()
    public = [
        offer
        for offer in offers.waiting(table)
        if not offer.secret and offer.group in (MAIN, WHOLE) and offer.topic not in on_live_card
    ]
    for offer in public[-QUESTIONS_POSTED:]:
        about = table.find(Persona, offer.about)
        with table.announcing():
            table.headline("Asked before the import" + (f": {about.name}" if about else ""))
            offers.show_offer(table, offer)
    if len(public) > QUESTIONS_POSTED:
        table.note("Older questions wait in the GM's panel.", "small")
