"""Announcements: written with the action that caused them, and sent until they arrive."""

import logging
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress

import discord
import msgspec
from cachetools import LRUCache

from bot.cards.compose import Origin, Recall, compose
from bot.cards.message import Card
from bot.cards.pages import paginate
from bot.delivery.channels import Chat, outsider_in
from bot.delivery.coalescer import Coalescer
from bot.delivery.directory import Directory
from bot.delivery.illustrations import illustrate
from bot.delivery.messages import post_key
from bot.delivery.places import Place
from bot.delivery.responder import UNREACHABLE
from bot.delivery.shared_cards import SharedCards
from bot.games.tables import campaign_of, stamp_of, table_of
from bot.store import Message, Post, Snapshot, Store
from rules.core.engine import User
from rules.core.model import EVERYONE, GM, AnyEvent, Button, Campaign, Headline, Note
from rules.core.text import counted

logger = logging.getLogger(__name__)

LOCKED_THREAD = 160005
# Discord objects to this message, not to the channel: too large, malformed, or filtered by AutoMod.
OBJECTIONS = (40005, 50035, 200000, 240000)


class PostBody(msgspec.Struct, omit_defaults=True):
    events: list[AnyEvent]
    card: int
    for_gm: bool = False
    in_scene: bool = False  # it goes to its own channel or nowhere
    direct: bool = False  # it goes to each GM as a direct message, if they take those


class _Undeliverable(Exception):
    """Trying again won't help until someone acts."""


def posts_for(
    id: int,
    campaign: Campaign,
    seq: int,
    events: Sequence[AnyEvent],
    channel: int,
    *,
    to_gm: bool,
    with_reply: bool,
    in_scene: Container[int] = (),
    actor: int = 0,
    apart: Mapping[int, int],
) -> list[Post]:
    """An action's announcements, the copies for the GM's channel, and perhaps its public reply.

    `in_scene` has the cards that belong to the scene in that channel, and `apart` the channels of
    those that go to other scenes.
    """
    home = campaign.channel
    cards: dict[int, list[AnyEvent]] = {}
    for event in events:
        cards.setdefault(event.card, []).append(event)
    posted = [card for card in sorted(cards) if card or with_reply]
    bodies = [PostBody(cards[c], c, in_scene=c in in_scene or c in apart) for c in posted]
    if campaign.gm_channel and to_gm:
        secret = [c for c, told in cards.items() if any(e.to is not EVERYONE for e in told)]
        bodies += [PostBody(cards[card], card, for_gm=True) for card in secret]
    elif to_gm and actor not in campaign.gms:  # a GM who acts is answered privately
        urgent: list[AnyEvent] = [e for e in events if isinstance(e, Note) and e.urgent]
        bodies += [PostBody(urgent, 0, for_gm=True, direct=True)] * bool(urgent)
    return [
        Post(
            campaign=id,
            seq=seq,
            index=index,
            channel=apart.get(body.card, home if in_scene and not body.in_scene else channel),
            body=msgspec.json.encode(body),
        )
        for index, body in enumerate(bodies)
    ]


def _stand_in(origin: Origin) -> Card:
    read = Recall(origin.seq, origin.card, details=False)
    events: list[AnyEvent] = [
        Headline("News that Discord would not post"),
        Button("Read it", read.code(), main=True),
    ]
    return compose(events, origin)


def _channel_for(post: Post, body: PostBody, campaign: Campaign) -> int:
    if body.direct:
        return 0
    if body.for_gm:
        return campaign.gm_channel
    if body.in_scene:
        return post.channel
    # A post that has failed follows the campaign to wherever it is now played.
    here = campaign.channel if post.failure else post.channel
    return (body.card and campaign.news_channel) or here


def _reason(error: discord.HTTPException, place: Place | None) -> str:
    if error.status == 404:
        return "the channel is gone"
    if error.code == LOCKED_THREAD:
        return "the thread is locked"
    if error.status == 403:
        lacking = place and place.lacking() and place.obstacle()
        return lacking or "I may not send messages there"
    return f"Discord refused it ({error.text})"


def _has_scene(snapshot: Snapshot, channel: int) -> bool:
    scenes = table_of(snapshot).scenes
    return bool(scenes and scenes.in_channel(channel))


class Outbox:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        directory: Directory,
        shared_cards: SharedCards,
        check_back: Callable[[], None],
    ) -> None:
        self._client = client
        self._directory = directory
        self._shared_cards = shared_cards
        self._check_back = check_back
        self._store = store
        self.jobs = Coalescer(self._deliver)
        # Per campaign, how many stuck posts its GM has been told of. Absent means not looked yet.
        self._told: LRUCache[int, int] = LRUCache(50_000)
        self._warned: LRUCache[int, str] = LRUCache(5000)  # by channel, of what the bot lacks there

    async def _deliver(self, id: int) -> None:
        self._check_back()  # for whatever this round leaves unsent
        snapshot = await self._store.snapshot(id)
        if snapshot is None:
            return
        campaign = campaign_of(snapshot)
        closed: dict[int, str] = {}
        for place, post in enumerate(await self._store.unsent(id)):
            latest = await self._store.snapshot(id)
            if place and not closed and (latest is None or latest.seq != snapshot.seq):
                # An undo may have cancelled the rest, or /setup moved them.
                self.jobs.ask(id)
                return
            body = msgspec.json.decode(post.body, type=PostBody)
            if body.for_gm and not self._sees(snapshot.guild):
                continue
            channel, message = _channel_for(post, body, campaign), None
            await self._tell_gms(body, campaign)
            if channel and channel not in closed:
                try:
                    message = await self._send(post, body, channel, snapshot)
                except _Undeliverable as why:
                    closed[channel] = str(why)
                except UNREACHABLE as error:
                    logger.warning("Campaign %s's post waits for the next round: %s", id, error)
                    return
            if channel in closed and (not body.in_scene or _has_scene(snapshot, channel)):
                await self._fail(
                    post,
                    closed[channel],
                    not body.in_scene and channel == post.channel != campaign.channel,
                )
            else:
                public = Message(channel, message) if message and not body.for_gm else None
                await self._store.sent(post, post_key(post.seq, body.card), public)
                if public:
                    self._shared_cards.keep_below(snapshot, public)

    async def _tell_gms(self, body: PostBody, campaign: Campaign) -> None:
        """Send a direct post. One try is enough, since the same words are behind More."""
        for gm in campaign.gms if body.direct else ():
            for page in paginate([Headline(campaign.name), *body.events]):
                with suppress(*UNREACHABLE):
                    channel = await self._client.create_dm(discord.Object(gm))
                    await channel.send(**await Card(page).arguments())

    async def _fail(self, post: Post, failure: str, can_move: bool) -> None:
        if post.failure != failure:
            await self._store.failed(post, failure)
            self._told.pop(post.campaign, None)
            if can_move and not post.failure:
                self.jobs.ask(post.campaign)

    def _sees(self, guild: int) -> bool:
        """Whether the gateway has described a server, so that we know who reads its channels."""
        known = self._client.get_guild(guild)
        return known is not None and not known.unavailable

    async def _send(self, post: Post, body: PostBody, channel: int, snapshot: Snapshot) -> int:
        if body.for_gm:
            known = self._client.get_channel(channel)
            if not isinstance(known, Chat):
                raise _Undeliverable("the GM's channel is gone")
            if reader := await outsider_in(known, campaign_of(snapshot)):
                raise _Undeliverable(f"{reader} can now read the GM's channel")
        origin = Origin(stamp_of(snapshot), post.seq, body.card)
        events = await self._directory.named(snapshot.guild, body.events)
        card = compose(events, origin, User(GM, is_gm=True) if body.for_gm else None)
        await illustrate(self._store, snapshot.id, [card])
        if body.for_gm:
            card.page.pings = []
        # Partial, because archived threads aren't cached.
        where = self._client.get_partial_messageable(channel, guild_id=snapshot.guild or None)
        try:
            try:
                sent = await where.send(**await card.arguments(), nonce=post.nonce)
            except discord.HTTPException as error:
                if error.code not in OBJECTIONS:
                    raise
                # It would be refused for ever, and hold up every post behind it.
                sent = await where.send(**await _stand_in(origin).arguments(), nonce=post.nonce)
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            raise _Undeliverable(_reason(error, Place.cached(self._client, channel))) from error
        return sent.id

    async def complaint(self, id: int, interaction: discord.Interaction) -> str | None:
        """After a GM's command: retry what is stuck, and say once what is, or soon will be."""
        warning = await self._warning(id, interaction)
        return await self._retry(id, in_dm=not interaction.guild_id) or warning

    async def _warning(self, id: int, interaction: discord.Interaction) -> str | None:
        channel, place = interaction.channel_id or 0, Place.here(interaction)
        obstacle = place.obstacle() if place else ""
        if self._warned.get(channel, "") == obstacle:
            return None
        self._warned[channel] = obstacle
        parent = getattr(interaction.channel, "parent_id", None)
        if obstacle and await self._store.campaign_at(channel, parent) == id:
            return f"I can answer commands here, but can't post or update cards. {obstacle}."
        return None

    async def _retry(self, id: int, in_dm: bool) -> str | None:
        if self._told.get(id) == 0:
            return None
        told = self._told.get(id)
        if stuck := await self._stuck(id):
            await self.jobs.ask(id)
            stuck = await self._stuck(id)
        self._told[id] = len(stuck)
        if not stuck or told == len(stuck):
            return None
        remedy = "Fix that, or choose another channel with /setup channel"
        if in_dm:
            remedy = "Allow direct messages from a server that we share"
        return (
            f"{counted(len(stuck), 'announcement')} could not be posted: {stuck[0].failure}. "
            f"Nothing is lost. {remedy}, and I will post after your next command."
        )

    async def _stuck(self, id: int) -> list[Post]:
        return [post for post in await self._store.unsent(id) if post.failure]
