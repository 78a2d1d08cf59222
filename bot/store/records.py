"""What goes into the store and comes out of it."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct, UnsetType

from rules.core.engine.stored import Stored
from rules.core.model.documents import in_library
from rules.core.model.scenes import IN_SCENE, MAIN

if TYPE_CHECKING:
    from bot.store.history import History


class Repeated(Exception):
    """The same request has come before; nothing changed."""


class StoreError(Exception):
    """The database can't do what was asked; the message is one plain line."""


class Unreachable(StoreError):
    """The database is locked or away, so trying again at once would only wait again."""


class Unconfirmed(Unreachable):
    """The connection was lost during the commit itself, which may have gone through."""


class Snapshot(Struct, frozen=True, dict=True):
    """One campaign's documents at one instant."""

    id: int
    guild: int
    seq: int  # the number of its last log entry, or 0
    documents: Mapping[str, bytes]
    mark: str = ""  # its last log entry's
    library: Mapping[str, bytes] | None = None  # its other documents, if they have been asked for
    owner: int = 0  # the person whose DM it is played in, if it has no server

    @cached_property
    def whole(self) -> Stored:
        """Its documents, with those of the library if they have been asked for."""
        own = Stored.of(self.documents)
        return own if self.library is None else own.with_library(Stored.of(self.library))

    def after(self, commit: Commit) -> Snapshot:
        own: dict[str, bytes | None] = {}
        bulky: dict[str, bytes | None] = {}
        for key, body in commit.documents.items():
            (bulky if in_library(key) else own)[key] = body
        documents, last = Stored.of(self.documents).after(own), commit.entry or self
        known = None if self.library is None else Stored.of(self.library).after(bulky)
        snapshot = Snapshot(self.id, self.guild, last.seq, documents, last.mark, known, self.owner)
        return snapshot.after(commit.then) if commit.then else snapshot


class LogEntry(Struct, kw_only=True):
    """One action in a campaign's log."""

    seq: int
    user: int
    at: datetime
    action: bytes
    events: bytes
    seed: int  # 63 bits
    interaction: int | None = None  # unique
    mark: str = ""  # random, to tell it from an entry of the same number in another history
    characters: tuple[str, ...] = ()  # the personas whom it is about
    # Its scene, and the characters, calendar and fight that it read. None where that isn't known.
    reads: tuple[str, ...] | None = None
    before: dict[str, bytes | None] | None = None  # what it changed; None if it can't be undone
    rolled: bool = False
    public: bool = True  # the table saw some of it
    undone: bool = False
    channel: int | None = None
    message: int | None = None

    @property
    def action_name(self) -> str:
        return self.action.partition(b"[")[0].decode()

    @property
    def groups(self) -> list[str]:
        """The group that it was played in and, if that differs, the one that it was typed in."""
        noted = (key for key in (self.reads or ())[:2] if key.startswith(IN_SCENE))
        return [key.removeprefix(IN_SCENE) for key in noted] or [MAIN]


class Message(Struct, frozen=True):
    """Where a card is in Discord."""

    channel: int
    id: int


class Post(Struct, kw_only=True):
    """An announcement waiting in the outbox."""

    campaign: int
    seq: int
    index: int
    channel: int
    body: bytes
    failure: str | None = None

    @property
    def nonce(self) -> str:
        """The same across restarts, so that Discord drops a second sending."""
        identity = f"{self.campaign}:{self.seq}:{self.index}"
        return blake2b(identity.encode(), digest_size=12).hexdigest()


class Restorer(Struct, frozen=True):
    """Someone who erased a campaign, and may import one into its channel until a time."""

    channel: int
    user: int
    until: datetime


class StoredPicture(Struct, frozen=True):
    user: int  # whose share it counts against; 0 for the GM's
    body: bytes


class Commit(Struct, kw_only=True):
    """Changes to one campaign, saved together or not at all."""

    documents: dict[str, bytes | None] = {}  # None deletes
    pictures: dict[str, StoredPicture | None] = {}  # by digest, likewise
    entry: LogEntry | None = None
    posts: list[Post] = []
    undone: list[int] = []  # marks these entries undone and cancels their unsent posts
    barrier: bool = False  # drops every before-image, so that undo can't reach back past it
    bind: list[int] = []  # takes these channels from any other campaign
    unbind: list[int] = []
    due: datetime | UnsetType | None = UNSET  # when the scheduler next wakes the campaign
    then: Commit | None = None  # the next action's, saved in the same transaction
    # The rest erase, wiping from the disk what they remove.
    history: History | None = None  # replaces the log, and forgets every card and unsent post
    purged: list[int] = []  # drops these entries whole, with their before-images and posts
    redacted: list[LogEntry] = []  # overwrites their action and events, and cancels their posts
    images: dict[int, dict[str, bytes | None]] = {}  # overwrites these entries' before-images
    purge_characters: list[str] = []  # the log can no longer be filtered by these

    @property
    def erases(self) -> bool:
        parts = self.history, self.purged, self.redacted, self.images, self.purge_characters
        return any(parts)
