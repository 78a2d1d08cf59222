"""The end of the log is answered from memory, just as the database would answer it."""

import random

import pytest

from bot.store import Commit, History, Message, Repeated, tails
from rules.core.limits import UNDO_DEPTH
from tests.bot.store.samples import CAMPAIGN, CHANNEL, GUILD, act, entry, seqs


def any_entry(rng, seq):
    return entry(
        seq,
        user=rng.randrange(2),
        public=rng.random() < 0.7,
        characters=tuple(rng.sample("abc", rng.randrange(3))),
        reads=rng.choice([None, (), ("calendar:",)]),
        before=rng.choice([None, {}, {"odo": b"%d" % seq}, {"odo": None}]),
    )


def any_commit(rng, last):
    old = rng.randint(max(last - 9, 0), last)
    history = History(CAMPAIGN)
    history.add([entry(1, events=b"[1]")])
    rare = [
        {"undone": [old]},
        {"undone": [old]},
        {"then": Commit(entry=any_entry(rng, last + 2), undone=[last + 1])},
        {"then": Commit(entry=any_entry(rng, last + 2), barrier=True)},
        {"barrier": True},
        {"purged": [old]},
        {"redacted": [entry(old, events=b"[0]")]},
        {"images": {old: {"odo": b"redacted"}}},
        {"purge_characters": ["a"]},
        {"history": history} if last else {},
    ]
    return Commit(entry=any_entry(rng, last + 1), **rng.choice(rare) if rng.random() < 0.3 else {})


def any_filters(rng, last):
    return {
        "after": rng.choice([0, max(last - rng.randrange(9), 0)]),
        "before": rng.choice([None, last - rng.randrange(4)]),
        "limit": rng.choice([1, 3, 200]),
        "character": rng.choice([None, None, "a"]),
        "user": rng.choice([None, None, 0]),
        **{name: rng.random() < 0.3 for name in ("public_only", "images", "changes_only")},
    }


async def test_memory_and_the_database_agree_whatever_is_committed(store, monkeypatch):
    monkeypatch.setattr(tails, "TAIL_ENTRIES", 6)
    rng = random.Random(1)
    for _ in range(150):
        snapshot = await store.snapshot(CAMPAIGN)
        last = (await store.commit(snapshot, any_commit(rng, snapshot.seq))).seq
        if rng.random() < 0.5:
            store.messages.note(CAMPAIGN, last, Message(CHANNEL, last))
        asked = [any_filters(rng, last) for _ in range(3)]
        answers = [await store.entries(CAMPAIGN, **filters) for filters in asked]
        with monkeypatch.context() as restarted:
            restarted.setattr(store, "_tails", tails.Tails())
            assert answers == [await store.entries(CAMPAIGN, **filters) for filters in asked]


async def test_recent_entries_need_no_read_and_are_the_readers_own(store, monkeypatch):
    await act(store, {"odo": b"1"})
    monkeypatch.setattr(store._database, "read", None)
    first = await store.entry(CAMPAIGN, 1)
    first.events, first.before["odo"] = b"[0]", b"0"
    assert await store.entries(CAMPAIGN, images=True) == [entry(1, before={"odo": None})]


async def test_settling_for_fewer_still_reaches_every_entry(store, monkeypatch):
    monkeypatch.setattr(tails, "TAIL_ENTRIES", 2)
    for _ in range(4):
        await act(store)
    assert await seqs(store, or_fewer=True) == [4, 3]
    assert await seqs(store, or_fewer=True, before=3) == [2, 1]


async def test_a_failed_commit_and_an_erased_campaign_leave_nothing(store):
    await act(store, interaction=1)
    with pytest.raises(Repeated):
        await act(store, interaction=1)
    await act(store, interaction=2)
    assert [one.interaction for one in await store.entries(CAMPAIGN)] == [2, 1]
    await store.erase(CAMPAIGN)
    assert await store.entry(CAMPAIGN, 2) is None


async def test_what_is_held_is_bounded(store, monkeypatch):
    assert tails.TAIL_ENTRIES < UNDO_DEPTH
    monkeypatch.setattr(tails, "TAIL_BYTES", 10_000)
    monkeypatch.setattr(tails, "ALL_BYTES", 20_000)
    store._tails = held = tails.Tails()
    for campaign in range(1, 6):
        await store.create(campaign, GUILD, Commit())
        for size in (20_000, 3000, 3000, 3000):
            await act(store, campaign=campaign, events=b" " * size)
        assert len(await store.entries(campaign)) == 4
    kept = [one for tail in held._held.values() for one in tail.entries]
    assert 0 < sum(len(one.events) for one in kept) <= 20_000


async def test_an_outline_has_the_entries_that_stand(store):
    await act(store, action=b"Say[]", events=b"[1]")
    await act(store, public=False)
    await act(store)
    await act(store, also={"undone": [3]})
    span = {"after": 0, "before": 4, "limit": 9}
    assert [row[0] for row in await store.outline(CAMPAIGN, **span, public_only=False)] == [2, 1]
    [row] = await store.outline(CAMPAIGN, **span, public_only=True)
    assert tuple(row) == (1, int(entry(1).at.timestamp()), b"Say[]", b"[1]")
