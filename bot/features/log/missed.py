"""What someone has missed: the log since they last acted, as far as they may know it."""

from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

from bot.cards.compose import visible
from bot.cards.pages import gist
from bot.features.log.outcomes import rolled_once
from bot.features.log.pages import batches
from bot.features.log.story import SPEECH
from bot.games.tables import read_events
from bot.pipeline.context import ActionContext
from bot.store import LogEntry
from rules.core.model import AnyEvent, Fight
from rules.core.model.actions import Recap

RECAPPED = 200
REACH = 5000
_NO_NEWS = ("RemindLate", "PausePlay", "CarryOn", "Undone", "PostFight")
# Everyone sees these, but doing one is no sign of having caught up.
_NOT_ACTING = (*_NO_NEWS, SPEECH, "Play", "SetOrder", "SwitchCharacter", "Explore")


class Missed(NamedTuple):
    """One action, with only what the reader may see of it."""

    seq: int
    action: str
    seen: list[AnyEvent]
    fight: str | None  # the group whose fight it was part of


def _is_acting(entry: LogEntry) -> bool:
    if entry.undone or entry.action_name in _NOT_ACTING:
        return False
    # Keeping a note isn't acting, but a move in a private scene is.
    return entry.public or any(event.local for event in read_events(entry.events))


async def last_act(context: ActionContext, action: Recap) -> int:
    """The entry after which a recap starts, or 0 if there is none within reach."""
    store, floor = context.store, max(context.seq - REACH, 0)
    # Whoever went away by their own hand had seen what came before.
    before = action.after + (not action.earlier) if action.after else None
    if action.earlier:  # pass over a run of their own moves, between which there is no news
        shown = await store.entries(context.id, before=before, public_only=True, limit=25)
        before = next((one.seq for one in shown if one.user != context.user.id), before)
    own = partial(store.entries, context.id, user=context.user.id, after=floor, limit=10)
    while entries := await own(before=before, or_fewer=True):
        if acted := next(filter(_is_acting, entries), None):
            return acted.seq
        before = entries[-1].seq
    return 0


def _fight_of(entry: LogEntry) -> str | None:
    keys = (key.partition(":") for key in entry.reads or ())
    return next((group for kind, _, group in keys if kind == Fight.kind), None)


def _is_news(entry: LogEntry) -> bool:
    if entry.action_name == "Play":  # it may only show a room again, or set the bot playing on
        return _fight_of(entry) is not None or any(e.story for e in read_events(entry.events))
    return entry.action_name not in _NO_NEWS


async def _news(context: ActionContext, after: int) -> AsyncIterator[LogEntry]:
    async for batch in batches(context, after=max(after, context.seq - REACH)):
        for entry in batch:
            known = entry.user == context.user.id and not _is_acting(entry)
            if not (entry.undone or known) and _is_news(entry):
                yield entry


async def missed_since(context: ActionContext, after: int, own: set[str]) -> list[Missed]:
    """Oldest first. What is hidden leaves no gap, number or count.

    Beyond what a recap lists, it goes back only for the sake of the reader's `own` characters.
    """
    missed: list[Missed] = []
    async for entry in _news(context, after):
        if len(missed) <= RECAPPED or not own.isdisjoint(entry.characters):
            seen = rolled_once(visible(read_events(entry.events), context.user))
            if gist(seen):
                # The reply first, since a card that only holds its question may lead the log.
                seen.sort(key=lambda event: event.card)
                missed.append(Missed(entry.seq, entry.action_name, seen, _fight_of(entry)))
        elif not own:
            break
    return missed[::-1]
