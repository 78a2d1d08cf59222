"""The campaign as a Markdown file to read: its story by game night, and then its journal."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from bot.cards.compose import visible
from bot.cards.lines import escaped, plain, title_of
from bot.features.files import Runner, file_name, keep_private, writing_turn
from bot.features.log import story
from bot.features.log.pages import batches
from bot.games.tables import Setting, read_events
from bot.pipeline.context import ActionContext
from bot.store import LogEntry
from rules.core.engine import User
from rules.core.model import EVERYONE, Action, AnyEvent, People, Who
from rules.core.model.journal import JournalEntry
from rules.core.story.entries import people_met
from rules.core.story.reading import PLURALS
from rules.core.text import counted, written

# A volume ends at whichever comes first, so that it is quick to make, to upload and to open.
VOLUME_ENTRIES = 20_000
VOLUME_BYTES = 4 * 2**20
SECRET = " *(secret)*"


class Chronicle(Action, frozen=True):
    who = Who.GM
    right = "keep"
    view = True
    secrets: bool = False
    before: int = 0
    full: bool = False  # every line of the log


class _Passage(NamedTuple):
    seq: int
    at: datetime
    action: str
    text: bytes
    group_check: str = ""  # those that share one share a line


def _lines(events: list[AnyEvent], full: bool) -> Iterator[str]:
    day, first = None, True
    all_secret = all(event.to is not EVERYONE for event in events)
    for event in events:
        words = plain(event) if full else story.words_of(event)
        if isinstance(event, People) or not (text := words.replace("\n", " · ").strip()):
            continue
        heads = first and title_of(event) == text
        if event.day and event.day != day:
            text = f"{written(event.day)}: {text}"
        mark = "" if event.to is EVERYONE or (all_secret and not first) else SECRET
        yield (f"**{escaped(text)}**" if heads else escaped(text)) + mark
        day, first = event.day, False


def _passage(entry: LogEntry, reader: User | None, full: bool, routine: frozenset[str]) -> _Passage:
    events = [] if entry.undone else visible(read_events(entry.events), reader)
    asked = "" if full else story.group_check(entry)
    if full:
        text = "\n  - ".join(_lines(events, full))
    elif asked:
        rolls = ([*_lines([roll], full)] for roll in story.story_of(entry, events, routine))
        text = "; ".join(line.replace("**", "") for lines in rolls for line in lines)
    else:
        text = " · ".join(_lines(story.story_of(entry, events, routine), full))
    longest = VOLUME_BYTES // 4
    cut = text if len(text) < longest else text[: longest - 2] + "…"
    return _Passage(
        entry.seq, entry.at, "" if entry.undone else entry.action_name, cut.encode(), asked
    )


def _passages(
    batch: list[LogEntry], reader: User | None, full: bool, routine: frozenset[str]
) -> list[_Passage]:
    return [_passage(entry, reader, full, routine) for entry in batch]


def _bind(title: str, newest_first: list[_Passage], counts_nights: bool) -> bytes:
    parts, before = [f"# {escaped(title)}\n".encode()], None
    checks: dict[str, int] = {}  # where each group check's line is
    for passage in (one for one in reversed(newest_first) if one.text):
        opens = passage.action == story.NEW_NIGHT
        silence = (passage.at - (before or passage.at)).total_seconds()
        if before is None or story.begins_a_night(opens, silence, counts_nights):
            played = f"Played on {written(passage.at.date())}"
            parts.append(f"\n\n## {played}\n".encode())
        before = passage.at
        if passage.group_check in checks:
            parts[checks[passage.group_check]] += b"; " + passage.text
            continue
        if passage.group_check:
            checks[passage.group_check] = len(parts)
        parts.append(b"\n" + passage.text + b"\n" if opens else b"\n- " + passage.text)
    return b"".join(parts).replace(b"\n\n\n", b"\n\n") + b"\n"


def _entry_lines(entry: JournalEntry, secrets: bool) -> Iterator[str]:
    ended = f" ({entry.status})" if entry.category == "quest" else ""
    yield f"#### {escaped(entry.title)}{ended}{'' if entry.shared else SECRET}"
    yield from map(escaped, entry.text)
    if entry.reward:
        yield f"Reward: {escaped(entry.reward)}"
    yield from (escaped(line) + SECRET for line in entry.secret if secrets)


def _journal(setting: Setting, secrets: bool) -> bytes:
    table = setting.table()
    known = [entry for entry in table.all(JournalEntry) if secrets or entry.shared]
    known += [  # only their names
        JournalEntry(title=one.title, category="person", shared=True)
        for one in people_met(table)
        if not (secrets or one.shared)
    ]
    lines = ["## The journal"] * bool(known)
    for category, plural in PLURALS.items():
        found = [entry for entry in known if entry.category == category]
        lines += [f"### {plural}"] * bool(found)
        lines += [line for entry in found for line in _entry_lines(entry, secrets)]
    return "".join(f"\n{line}\n" for line in lines).encode()


async def _volume(
    context: ActionContext, action: Chronicle, worker: Runner
) -> tuple[list[_Passage], bool]:
    """The newest passages that fit, and whether there are older ones."""
    reader = context.user._replace(is_gm=True) if action.secrets else None
    passages: list[_Passage] = []
    size, routine = 0, story.routine_actions()
    async for batch in batches(context, before=action.before or None):
        for passage in await worker.run(_passages, batch, reader, action.full, routine):
            size += len(passage.text)
            if size > VOLUME_BYTES or len(passages) == VOLUME_ENTRIES:
                return passages, True
            passages.append(passage)
    return passages, False


async def hand_over_chronicle(context: ActionContext, action: Chronicle, worker: Runner) -> int:
    """Attach one volume. Returns how many entries it tells."""
    assert context.campaign
    name, table = context.campaign.name, context.table
    passages, earlier = await _volume(context, action, worker)
    span = (
        f"{passages[-1].seq}-{passages[0].seq}" if passages and (earlier or action.before) else ""
    )
    parts = name, "chronicle", "secret" * action.secrets
    title, counts_nights = f"The chronicle of {name}", table.calendar.night > 1
    text = await worker.run(_bind, title, passages, counts_nights)
    if not action.before:
        setting = Setting(context.game.id, context.documents, table.now)
        journal = await worker.run(_journal, setting, action.secrets)
        if len(journal) > VOLUME_BYTES:
            context.files[file_name(*parts, "journal") + ".md"] = journal
        else:
            text += journal
    context.files[file_name(*parts, span) + ".md"] = text
    if earlier:
        table.note("The chronicle is too long for one file. This is its later part.")
        table.button("Earlier chronicle", Chronicle(action.secrets, passages[-1].seq, action.full))
    return sum(bool(passage.text) for passage in passages)


async def chronicle(context: ActionContext, action: Chronicle) -> None:
    context.need_library()
    table = keep_private(context)
    async with writing_turn(context) as worker:
        told = counted(await hand_over_chronicle(context, action, worker), "entry", "entries")
    if action.secrets:
        table.lead("The chronicle", "plain", f"{told}, secrets included. Keep it from the players.")
    else:
        table.lead("The chronicle", "plain", f"{told}, as the table saw them. It is safe to share.")
        table.button("With secrets", Chronicle(True, action.before, action.full))
    if not action.full:
        table.button("Every roll", Chronicle(action.secrets, action.before, True))
