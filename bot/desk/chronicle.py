"""The journal as a Markdown file to read."""

from datetime import date
from typing import NamedTuple

from bot.cards.compose import visible
from bot.cards.lines import escaped, plain, title_of
from bot.desk.files import file_name, keep_private
from bot.desk.log import batches
from bot.store import Entry
from bot.visit import Visit, read_events
from rules.core.action import Action, Who
from rules.core.dates import written
from rules.core.events import EVERYONE, People
from rules.core.table import Person
from rules.core.words import counted

# A volume ends at whichever comes first, so that it is quick to make, to upload and to open.
VOLUME_ENTRIES = 20_000
VOLUME_BYTES = 4 * 2**20


class Chronicle(Action, frozen=True):
    who = Who.GM
    view = True
    secrets: bool = False
    before: int = 0


class _Passage(NamedTuple):
    seq: int
    played: date
    text: bytes


def _passage(entry: Entry, reader: Person | None) -> str:
    lines: list[str] = []
    day = None
    events = visible(read_events(entry.events), reader)
    all_secret = all(event.to is not EVERYONE for event in events)
    for event in events:
        text = "" if isinstance(event, People) else plain(event).replace("\n", " · ")
        if not text:
            continue
        if event.day and event.day != day:
            text = f"{written(event.day)}: {text}"
        day = event.day
        mark = "" if event.to is EVERYONE or (all_secret and lines) else " *(secret)*"
        heads = not lines and title_of(event) == text
        lines.append((f"**{escaped(text.strip())}**" if heads else escaped(text)) + mark)
    return "- " + "\n  - ".join(lines) + "\n" if lines else ""


def _passages(batch: list[Entry], reader: Person | None) -> list[_Passage]:
    return [
        _Passage(entry.seq, entry.at.date(), b"" if entry.undone else _cut(_passage(entry, reader)))
        for entry in batch
    ]


def _cut(text: str) -> bytes:
    longest = VOLUME_BYTES // 4
    return (text if len(text) < longest else text[: longest - 2] + "…\n").encode()


def _bind(title: str, passages: list[_Passage]) -> bytes:
    parts, played = [f"# {escaped(title)}\n".encode()], None
    for passage in reversed(passages):
        if passage.text and passage.played != played:
            played = passage.played
            parts.append(f"\n## Played on {written(played)}\n\n".encode())
        parts.append(passage.text)
    return b"".join(parts)


async def _volume(visit: Visit, action: Chronicle) -> tuple[list[_Passage], bool]:
    """The newest passages that fit, and whether there are older ones."""
    reader = visit.person if action.secrets else None
    passages: list[_Passage] = []
    size = 0
    async for batch in batches(visit, before=action.before or None):
        for passage in await visit.referee.slowly(_passages, batch, reader):
            size += len(passage.text)
            if size > VOLUME_BYTES or len(passages) == VOLUME_ENTRIES:
                return passages, True
            passages.append(passage)
    return passages, False


async def hand_over_chronicle(visit: Visit, action: Chronicle) -> int:
    """Attach one volume. Returns how many entries it tells."""
    assert visit.campaign
    name = visit.campaign.name
    passages, earlier = await _volume(visit, action)
    span = (
        f"{passages[-1].seq}-{passages[0].seq}" if passages and (earlier or action.before) else ""
    )
    file = file_name(name, "chronicle", "secret" * action.secrets, span) + ".md"
    visit.files[file] = await visit.referee.slowly(_bind, f"The chronicle of {name}", passages)
    if earlier:
        visit.table.note("The chronicle is too long for one file. This is its later part.")
        visit.table.button("Earlier chronicle", Chronicle(action.secrets, passages[-1].seq))
    return sum(bool(passage.text) for passage in passages)


async def chronicle(visit: Visit, action: Chronicle) -> None:
    table = keep_private(visit)
    told = counted(await hand_over_chronicle(visit, action), "entry", "entries")
    if action.secrets:
        table.lead("The chronicle", "plain", f"{told}, secrets included. Keep it from the players.")
    else:
        table.lead("The chronicle", "plain", f"{told}, as the table saw them. It is safe to share.")
        table.button("With secrets", Chronicle(True, action.before))
