"""The end of each campaign's log as it was written, which undo and a card's buttons read most."""

from collections import deque
from collections.abc import Iterator
from operator import attrgetter

from cachetools import LRUCache
from msgspec.structs import replace

from bot.store.messages import Places
from bot.store.queries import Wanted
from bot.store.records import Commit, LogEntry, Snapshot

ALL_BYTES = 8 * 2**20
TAIL_BYTES = 2**18
TAIL_ENTRIES = 64  # fewer than undo reaches back, so none has lost its before-images
_OVERHEAD_BYTES = 1000


def _weigh(entry: LogEntry) -> int:
    images = sum(len(key) + len(body or b"") for key, body in (entry.before or {}).items())
    return len(entry.action) + len(entry.events) + images + _OVERHEAD_BYTES


class _Tail:
    """Every entry above `floor`, newest first."""

    def __init__(self, floor: int) -> None:
        self.floor = floor
        self.entries: deque[LogEntry] = deque()
        self.size = _OVERHEAD_BYTES

    def add(self, entry: LogEntry) -> None:
        self.entries.appendleft(_copy(entry, images=True))
        self.size += _weigh(entry)
        while len(self.entries) > TAIL_ENTRIES or self.size > TAIL_BYTES:
            oldest = self.entries.pop()
            self.floor, self.size = oldest.seq, self.size - _weigh(oldest)

    def numbered(self, *seqs: int) -> Iterator[LogEntry]:
        for seq in seqs:
            if entry := next((one for one in self.entries if one.seq == seq), None):
                yield entry


def _copy(entry: LogEntry, *, images: bool) -> LogEntry:
    if entry.before is None or (entry.before and not images):
        return replace(entry, before=None)
    return replace(entry, before=dict(entry.before))


class Tails:
    """Filled only by commits that have succeeded, so no slow read can leave one stale."""

    def __init__(self) -> None:
        self._held: LRUCache[int, _Tail] = LRUCache(ALL_BYTES, attrgetter("size"))

    def follow(self, before: Snapshot, commit: Commit) -> None:
        tail = self._held.pop(before.id, None) or _Tail(before.seq)
        part: Commit | None = commit
        while part:
            if part.erases or part.barrier:  # they rewrite older entries, so begin again
                return
            for entry in tail.numbered(*part.undone):
                entry.undone = True
            if part.entry:
                tail.add(part.entry)
            part = part.then
        self._held[before.id] = tail

    def place(self, saved: Places) -> None:
        """Note which message each entry's reply is."""
        for (campaign, card), at in saved.items():
            if at and isinstance(card, int) and (tail := self._held.get(campaign)):
                for entry in tail.numbered(card):
                    entry.channel, entry.message = at.channel, at.id

    def drop(self, campaign: int) -> None:
        self._held.pop(campaign, None)

    def find(self, campaign: int, wanted: Wanted) -> list[LogEntry] | None:
        """What the database would answer, or None if older entries could add to that."""
        if (tail := self._held.get(campaign)) is None:
            return None
        found = [entry for entry in tail.entries if wanted.admits(entry)][: wanted.limit]
        enough = len(found) == wanted.limit or (found and wanted.or_fewer)
        if not enough and wanted.after < tail.floor:
            return None
        return [_copy(entry, images=wanted.images or wanted.changes_only) for entry in found]
