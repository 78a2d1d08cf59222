"""Campaigns, with their logs and outboxes."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec.structs import replace

from bot.store import queries
from bot.store.cache import Cache, weigh
from bot.store.database import Database
from bot.store.macros import Macros
from bot.store.messages import Messages, message_steps
from bot.store.players import player_steps
from bot.store.records import Commit, LogEntry, Message, Post, Restorer, Snapshot, StoreError
from bot.store.rewrite import Converter, rewrite
from bot.store.schema import TABLES, microseconds, moment_of
from bot.store.shards import Shards
from bot.store.sqlite import Sqlite
from bot.store.steps import Step, commit_steps, step
from bot.store.tails import Tails
from bot.store.urls import parse_url
from bot.store.writer import Writer
from rules.core.engine.stored import Stored
from rules.core.model import FORMAT
from rules.core.model.documents import in_library
from rules.core.refusal import Refusal

logger = logging.getLogger(__name__)

SNAPSHOT_CACHE_BYTES = 48 * 2**20
LIBRARY_CACHE_BYTES = 24 * 2**20  # their listings, which go with them, can take twice as much
CACHED_IDS = 20_000
_LAST_SEQ = 2**31 - 1


def require_asyncpg() -> None:
    if not find_spec("asyncpg"):
        raise StoreError("PostgreSQL needs the `postgres` extra. Run: pip install asyncpg")


class Store:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database = database
        self._shards = shards
        self._writer = Writer(database)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._snapshots = Cache(
            self._read_snapshot, SNAPSHOT_CACHE_BYTES, lambda s: weigh(s.documents if s else {})
        )
        self._libraries = Cache(self._read_library, LIBRARY_CACHE_BYTES, weigh)
        self._bindings = Cache(self._read_binding, CACHED_IDS)
        self._guilds = Cache(self._read_campaigns, CACHED_IDS)
        self._marks: LRUCache[tuple[int, int], str] = LRUCache(CACHED_IDS)
        self._tails = Tails()
        self.macros = Macros(database, self._writer)
        self.messages = Messages(database, CACHED_IDS)

    @classmethod
    async def open(
        cls, url: str, *, shard_count: int = 1, shard_ids: Sequence[int] | None = None
    ) -> "Store":
        """Claim the database, or these shards of it, and bring its schema up to date."""
        shards = Shards(shard_count, frozenset(shard_ids or range(shard_count)))
        place = parse_url(url)
        if isinstance(place, Path):
            return cls(await asyncio.to_thread(Sqlite, place), shards)
        require_asyncpg()
        from bot.store.postgres import Postgres

        return cls(await Postgres.open(place, shards), shards)

    async def close(self) -> None:
        """Finish every queued write, then let go of the database."""
        try:
            if places := self.messages.take():
                await self._writer.write(message_steps(places))
        except StoreError as error:
            logger.warning("The newest cards can't be struck through if undone. %s", error)
        await self._writer.close()
        self._tails = Tails()  # another process may now write to those logs
        await self._database.close()

    # Campaigns

    async def campaign_at(self, channel: int, parent: int | None = None) -> int | None:
        """The campaign bound to a channel or, failing that, to a thread's parent."""
        campaign = await self._bindings.get(channel)
        if campaign is None and parent is not None:
            return await self._bindings.get(parent)
        return campaign

    async def campaigns_of(self, guild: int) -> list[int]:
        return list(await self._guilds.get(guild))

    async def campaigns_played(self, user: int) -> list[int]:
        """The servers' campaigns in which someone is a GM or has a character, in play or not."""
        return list(await self._database.read(queries.CAMPAIGNS_PLAYED, user=user))

    async def campaigns_owned(self, user: int) -> list[int]:
        return list(await self._database.read(queries.CAMPAIGNS_OWNED, owner=user))

    async def channels_of(self, campaign: int) -> list[int]:
        return list(await self._database.read(queries.CHANNELS_OF, campaign=campaign))

    async def snapshot(self, campaign: int) -> Snapshot | None:
        """Refuses a campaign of another format. Lists of campaigns and posts leave those out."""
        return await self._snapshots.get(campaign)

    async def with_library(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot with its other documents, which are as new as it while the lock is held."""
        return replace(snapshot, library=await self._libraries.get(snapshot.id))

    async def picture(self, campaign: int, digest: str) -> bytes | None:
        found = await self._database.read(queries.PICTURE, campaign=campaign, digest=digest)
        return found[0] if found else None

    async def pictures(self, campaign: int) -> dict[str, tuple[int, int]]:
        """Whose each picture is, and its size, by digest."""
        found = await self._database.read(queries.PICTURES, campaign=campaign)
        return {digest: (user, size) for digest, user, size in found}

    def lock(self, campaign: int) -> AbstractAsyncContextManager[None]:
        """Hold this from reading a snapshot until its commit returns."""
        lock = self._locks.get(campaign)
        if lock is None:
            lock = self._locks[campaign] = asyncio.Lock()
        return lock

    async def create(self, campaign: int, guild: int, commit: Commit, owner: int = 0) -> Snapshot:
        """Start a server's campaign, or else a person's.

        An id that is taken raises `Repeated`, as does a channel, unless the commit also unbinds it.
        """
        # There is no lock to hold yet, so the database decides between two begun at once.
        first = [
            step(
                "insert",
                "campaign",
                id=campaign,
                guild=guild,
                seq=0,
                due=None,
                format=FORMAT,
                mark="",
                owner=owner or None,
            )
        ]
        first += [step("delete", "binding", channel=id) for id in commit.unbind]
        first += [step("insert", "binding", campaign=campaign, channel=id) for id in commit.bind]
        first += [step("delete", "restorer", channel=id) for id in commit.bind]
        try:
            return await self._save(Snapshot(campaign, guild, 0, {}, owner=owner), commit, first)
        finally:
            self._guilds.drop(guild)

    async def commit(self, snapshot: Snapshot, commit: Commit) -> Snapshot:
        """Save durably and return the new snapshot. The caller holds the campaign's lock."""
        return await self._save(snapshot, commit, [])

    async def _save(self, snapshot: Snapshot, commit: Commit, first: list[Step]) -> Snapshot:
        job = [*first, *commit_steps(snapshot.id, commit)]
        messages = self.messages.take()
        if commit.history:
            messages = {key: at for key, at in messages.items() if key[0] != snapshot.id}
        job += message_steps(messages)
        after = snapshot.after(commit)
        job += player_steps(snapshot.id, snapshot.documents, after.documents, commit)

        def settle(saved: bool) -> None:
            for channel in commit.bind + commit.unbind:
                self._bindings.drop(channel)
            if commit.history:
                self._forget_cards(snapshot.id)
            if saved:
                self._cache(after, commit)
                self._marks[after.id, after.seq] = after.mark
                self._tails.follow(snapshot, commit)
                self._tails.place(messages)
            else:
                # A connection lost mid-commit leaves the outcome unknown, so read it afresh.
                self._drop(snapshot.id)
            self.messages.settle(messages, saved)

        await self._writer.write(job, settle, scrub=commit.erases and not first)
        return after

    def _cache(self, saved: Snapshot, commit: Commit) -> None:
        if saved.library is not None:
            self._libraries.put(saved.id, saved.library)
            saved = replace(saved, library=None)
        elif any(map(in_library, commit.documents)):
            self._libraries.drop(saved.id)
        self._snapshots.put(saved.id, saved)

    def _drop(self, campaign: int) -> None:
        for held in (self._snapshots, self._libraries, self._tails):
            held.drop(campaign)

    def _forget_cards(self, campaign: int) -> None:
        """Drop what is held in memory of a campaign's marks and messages."""
        self.messages.forget(campaign)
        for key in [key for key in self._marks if key[0] == campaign]:
            del self._marks[key]

    async def erase(self, campaign: int, restorer: Restorer | None = None) -> None:
        """Delete every trace of a campaign. The caller holds its lock."""
        snapshot = await self.snapshot(campaign)
        if snapshot is None:
            return
        channels = await self.channels_of(campaign)
        self._forget_cards(campaign)

        def settle(_: bool) -> None:
            self._drop(campaign)
            self._guilds.drop(snapshot.guild)
            for channel in channels:
                self._bindings.drop(channel)

        parts = [name for name, table in TABLES.items() if "campaign" in table.c]
        job = [step("delete", name, campaign=campaign) for name in parts]
        if restorer:
            row = {"channel": restorer.channel, "user": restorer.user}
            job.append(step("upsert", "restorer", **row, until=microseconds(restorer.until)))
        await self._writer.write(
            [step("delete", "campaign", id=campaign), *job], settle, scrub=True
        )

    async def restorer(self, channel: int, now: datetime) -> int | None:
        """The user who erased this channel's campaign, while they may still bring it back."""
        found = await self._database.read(queries.RESTORER, channel=channel, now=microseconds(now))
        return found[0] if found else None

    async def forget_restorers(self, now: datetime) -> None:
        """Erase those whose time is up."""
        if lapsed := await self._database.read(queries.LAPSED_RESTORERS, now=microseconds(now)):
            job = [step("delete", "restorer", channel=channel) for channel in lapsed]
            await self._writer.write(job, scrub=True)

    async def other_formats(self) -> dict[int, int]:
        """This process's campaigns that aren't in today's format, each with its own."""
        found = await self._database.read(queries.OTHER_FORMATS)
        return {row.id: row.format for row in found if self._shards.own(row.guild)}

    async def upgrade(self, campaign: int, converter: type[Converter]) -> None:
        """Rewrite a campaign in today's format, whole or not at all. Only before play begins."""
        await rewrite(self._database, campaign, converter)
        self._drop(campaign)

    async def due(self, now: datetime) -> list[int]:
        """This process's campaigns that the scheduler should wake, longest overdue first."""
        found = await self._database.read(queries.DUE, now=microseconds(now))
        return [campaign for campaign, guild in found if self._shards.own(guild)]

    async def next_due(self) -> datetime | None:
        """The earliest alarm of any campaign."""
        (earliest,) = await self._database.read(queries.NEXT_DUE)
        return None if earliest is None else moment_of(earliest)

    async def _read_snapshot(self, campaign: int) -> Snapshot | None:
        found = await self._database.read_for(queries.SNAPSHOT, campaign)
        if not found:
            return None
        row = found[0]
        if row.format != FORMAT:
            why = "is from a newer Totentanz" if row.format > FORMAT else "could not be upgraded"
            raise Refusal(
                f"This campaign {why}, so I can't open it. Nothing in it is lost. "
                f"Tell whoever hosts me: campaign {campaign}."
            )
        documents = Stored({key: body for *_, key, body in found if key is not None})
        return Snapshot(campaign, row.guild, row.seq, documents, row.mark, owner=row.owner or 0)

    async def _read_library(self, campaign: int) -> Mapping[str, bytes]:
        return Stored(dict(await self._database.read(queries.LIBRARY, campaign=campaign)))

    async def _read_binding(self, channel: int) -> int | None:
        found = await self._database.read_for(queries.CAMPAIGN_AT, channel)
        return found[0].campaign if found else None

    async def _read_campaigns(self, guild: int) -> list[int]:
        return [row.id for row in await self._database.read_for(queries.CAMPAIGNS_OF, guild)]

    # The log

    async def mark(self, snapshot: Snapshot, seq: int) -> str | None:
        """The mark of a log entry, or None if there is no such entry."""
        if seq >= snapshot.seq:
            return snapshot.mark if seq == snapshot.seq else None
        if (known := self._marks.get((snapshot.id, seq))) is not None:
            return known
        found = await self._database.read(queries.MARK, campaign=snapshot.id, seq=seq)
        return found[0] if found else None

    async def log_bytes(self, campaign: int) -> int:
        """The size of all that a campaign's log tells. It reads the whole log."""
        (size,) = await self._database.read(queries.LOG_BYTES, campaign=campaign)
        return size or 0

    async def entry(self, campaign: int, seq: int) -> LogEntry | None:
        """One entry, with its before-images if it still has them."""
        found = await self.entries(campaign, after=seq - 1, before=seq + 1, images=True)
        return found[0] if found else None

    async def entries(
        self,
        campaign: int,
        *,
        after: int = 0,
        before: int | None = None,
        limit: int = 200,
        character: str | None = None,
        user: int | None = None,
        public_only: bool = False,
        images: bool = False,
        changes_only: bool = False,
        or_fewer: bool = False,
    ) -> list[LogEntry]:
        """The newest entries strictly between `after` and `before`, newest first.

        `changes_only` keeps to those that have before-images, and reads them. `or_fewer` settles
        for any that are in memory, and is for a caller that goes on until it is given none.
        """
        span = (min(n, _LAST_SEQ) for n in (after, _LAST_SEQ if before is None else before, limit))
        only = character, user, public_only, images, changes_only, or_fewer
        wanted = queries.Wanted._make((*span, *only))
        # Copied first, since a commit during the read may save them too late for it to see.
        unsaved = self.messages.unsaved.copy()
        if (entries := self._tails.find(campaign, wanted)) is None:
            found = await self._database.read(wanted.query, campaign=campaign, **wanted._asdict())
            entries = [queries.entry_from(row) for row in found]
        for entry in entries:
            if place := unsaved.get((campaign, entry.seq)):
                entry.channel, entry.message = place.channel, place.id
        return entries

    async def outline(
        self, campaign: int, *, after: int, before: int, limit: int, public_only: bool
    ) -> Sequence[tuple[int, int, bytes, bytes]]:
        """Of entries that stand, newest first, only the number, Unix time, action and events."""
        query = queries.PUBLIC_OUTLINE if public_only else queries.OUTLINE
        span = {"after": after, "before": before, "limit": limit}
        return await self._database.read(query, campaign=campaign, **span)

    # The outbox

    async def unsent(self, campaign: int | None = None) -> list[Post]:
        """One campaign's posts in order, failed or not; or all that this process should send."""
        if campaign is not None:
            found = await self._database.read(queries.POSTS_OF, campaign=campaign)
        else:
            waiting = await self._database.read(queries.WAITING_POSTS)
            found = [row for row in waiting if row.format == FORMAT and self._shards.own(row.guild)]
        return [Post(**row.PostRow.model_dump()) for row in found]

    async def sent(self, post: Post, key: str = "", message: Message | None = None) -> None:
        """Take a post out of the outbox, remembering where it went if there is a `message`."""
        job = [step("delete", "outbox", **_place_of(post))]
        if message:
            job += self.messages.note_now(post.campaign, key, message)
        await self._writer.write(job)

    async def failed(self, post: Post, why: str) -> None:
        await self._writer.write([step("update", "outbox", **_place_of(post), failure=why)])


def _place_of(post: Post) -> dict[str, int]:
    return {"campaign": post.campaign, "seq": post.seq, "index": post.index}
