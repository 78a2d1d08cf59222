"""The log as the GM pages through it, and as a player catches up on it."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from bot.cards.compose import visible
from bot.cards.pages import gist
from bot.features.log.details import logged
from bot.games.tables import read_events
from bot.pipeline.context import ActionContext
from bot.pipeline.reply import own_buttons
from bot.store import LogEntry
from rules.core.engine import Table, named
from rules.core.gm.edit import RENAMED, Edit
from rules.core.gm.panel import ShowPanel
from rules.core.model import (
    CHARACTER,
    Action,
    AnyEvent,
    Button,
    Changed,
    Choice,
    Menu,
    Note,
    People,
    Persona,
    Who,
)
from rules.core.model.actions import ShowLog
from rules.core.text import listed, shortened

PAGE = 15
LINE = 80
BATCH = 250  # read at once: a few milliseconds of the loop
_IMPORTS = ("ImportCampaign", "ReplaceCampaign")  # which touch everyone, and are about nobody


class OpenEntry(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    seq: int
    back: int = 0  # the page, and the filter, that it was opened from
    whom: str = ""


async def batches(
    context: ActionContext, *, before: int | None = None, **only: Any
) -> AsyncIterator[list[LogEntry]]:
    """The log, newest first, without ever holding all of it."""
    while batch := await context.store.entries(context.id, before=before, limit=BATCH, **only):
        yield batch
        if len(batch) < BATCH:
            return
        before = batch[-1].seq


async def former_names(context: ActionContext, persona: Persona) -> set[str]:
    edits = [
        read_events(entry.events)
        async for batch in batches(context, character=persona.id)
        for entry in batch
        if entry.action_name == Edit.__name__
    ]
    changes = (event for events in edits for event in events if isinstance(event, Changed))
    return {change.before for change in changes if change.what == RENAMED}


def _summary(table: Table, entry: LogEntry, events: Sequence[AnyEvent]) -> str:
    """A card's title and, where that doesn't say who or what, its first outcome too."""
    told = gist(events) or "No card"
    about = [found for id in entry.characters[:5] if (found := table.find(Persona, id))]
    names = [one.name for one in about]
    rest = [event for event in events[1:] if not isinstance(event, People)]
    if told[0] in "-−0123456789":
        more = gist(rest)
    elif names and entry.action_name not in _IMPORTS and not any(name in told for name in names):
        by_mob = entry.action_name == "MobAttack"  # whose title has named the foes already
        unsaid = (one.name for one in about if not (by_mob and one.is_foe))
        more = gist(event for event in rest if isinstance(event, Changed)) or listed(unsaid)
    else:
        more = ""
    told = shortened(f"{told}: {more}", LINE) if more else told
    made = f"{CHARACTER}{entry.seq}" in entry.characters
    return f"New character: {told}" if made else told


async def show_log(context: ActionContext, action: ShowLog) -> None:
    table = context.table
    persona = named(table, Persona, action.whom) if action.whom else None
    whom = persona.id if persona else ""
    entries = await context.store.entries(
        context.id, before=action.before or None, limit=PAGE + 1, character=whom or None
    )
    table.headline(f"The log: {persona.name}" if persona else "The log")
    choices = []
    for entry in entries[:PAGE]:
        events = visible(read_events(entry.events), context.user)
        line = f"{entry.seq} · {_summary(table, entry, events)}"
        if entry.undone:
            table.tell(Note(f"{line} (undone)", struck=[(0, len(line))]))
        elif entry.user:
            table.tell(People(f"{line}{'' if entry.public else ' (private)'} ·", [entry.user]))
        else:
            table.note(line)
        choices.append(Choice(str(entry.seq), line))
    if not entries:
        table.note("Nothing is logged here yet.")
    table.menu("Open an entry", OpenEntry(0, action.before, whom), "seq", choices)
    party = (Choice(member.id, member.name) for member in table.party(Persona))
    table.menu("Only one character", ShowLog(), "whom", party)
    if len(entries) > PAGE:
        table.button("Older", ShowLog(whom, entries[PAGE - 1].seq), main=True)
    if action.before:
        table.button("Newest", ShowLog(whom))
    if whom:
        table.button("Everyone", ShowLog())
    table.button("Panel", ShowPanel())


async def open_entry(context: ActionContext, action: OpenEntry) -> None:
    table, entry = context.table, await logged(context, action.seq)
    table.headline(f"Entry {entry.seq}{', undone' if entry.undone else ''}")
    when = f"{entry.at:%Y-%m-%d %H:%M} UTC"
    table.tell(People(f"{when} ·", [entry.user]) if entry.user else Note(when))
    for event in visible(read_events(entry.events), context.user):
        if not isinstance(event, Button | Menu) and not (isinstance(event, People) and event.ping):
            event.to, event.card = context.user.id, 0
            table.events.append(event)
    for button in own_buttons(entry, context.user, ""):
        table.tell(button)
    table.button("Back", ShowLog(action.whom, action.back))
