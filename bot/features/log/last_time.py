"""/journal recap: where the story was left, as the table, or a private scene, knows it."""

from functools import partial

from bot.features.log import story
from bot.games.tables import read_events
from bot.pipeline.context import ActionContext
from rules.core.engine import Moment, Table
from rules.core.model import EVERYONE, AnyEvent, Note, Persona
from rules.core.model.actions import LeftOff
from rules.core.model.events import may_see
from rules.core.model.journal import JournalEntry
from rules.core.story import entries, reading
from rules.core.story.entries import Heading
from rules.core.text import listed, shortened, written

REACH, PAGE = 2000, 500  # log entries in all, and at once
FEWEST, MOST = 3, 12  # lines of news; a night with fewer has only just begun
SIFTED = 100  # lines from which those are chosen
QUESTS, PEOPLE, LINE = 8, 8, 160
_HAS_STORY = b'"story":true'
_OPENS_A_NIGHT = f"{story.NEW_NIGHT}[".encode()


def _all_saw(event: AnyEvent, players: set[int]) -> bool:
    """Whether it was public, or was shown in a private scene to all these players."""
    if event.local and players:
        return all(may_see(event.to, player, is_gm=False) for player in players)
    return event.to is EVERYONE


async def _last_night(context: ActionContext) -> list[AnyEvent]:
    """What mattered in the last game night, newest first."""
    counts_nights = context.table.calendar.night > 1
    lines: list[AnyEvent] = []
    present = (context.table.find(Persona, id) for id in context.table.witnesses or ())
    players = {one.owner for one in present if one}
    after, before = max(context.seq - REACH, 0), context.seq
    read = partial(context.store.outline, context.id, after=after, public_only=not players)
    opened, later = False, 0  # whether the entry after this one opened a night, and its time
    while page := await read(before=before, limit=PAGE):
        for _, at, action, events in page:
            ended = story.begins_a_night(opened, later - at, counts_nights)
            if len(lines) >= (FEWEST if ended else SIFTED):
                return lines
            if _HAS_STORY in events:  # most have none, and aren't worth decoding
                lines += [e for e in read_events(events)[::-1] if e.story and _all_saw(e, players)]
            opened, later = action.startswith(_OPENS_A_NIGHT), at
        if len(page) < PAGE:
            break
        before = page[-1][0]
    while lines and story.JOINS in story.words_of(lines[-1]):  # the party's founding is no news
        lines.pop()
    return lines


async def _news(context: ActionContext) -> list[str]:
    """The lines that there is room for, oldest first: the weightiest, and of those the latest."""
    night = [event for event in await _last_night(context) if not story.is_housekeeping(event)]
    weights: dict[str, int] = {}
    for event in reversed(story.with_one_treasure(night[::-1])):
        if (line := story.news_of(event)) not in weights:
            weights[line] = story.weight(event)
    kept = sorted(story.without_fatal_falls([*weights]), key=lambda line: -weights[line])[:MOST]
    return [line for line in reversed(weights) if line in kept]


def _tell_state(table: Table) -> None:
    with table.apart() as told:
        table.fire(Moment.STATUS)
    table.events += [e for e in told if isinstance(e, Note) and e.to is EVERYONE and not e.detail]


def _tell_quests(table: Table, quests: list[Heading]) -> None:
    if quests:
        table.note("Open quests", "bold")
    for heading in quests[:QUESTS]:
        text = table.get(JournalEntry, heading.id).text
        table.note(shortened(": ".join([f"· {heading.title}", *text[:1]]), LINE))


async def left_off(context: ActionContext, action: LeftOff) -> None:
    table = context.table
    shared = entries.known_to_all(table)[::-1]
    quests = [one for one in shared if one.category == "quest" and one.status == "open"]
    people = entries.people_met(table)[::-1]
    people.sort(key=lambda entry: entry.learnt or table.calendar.day, reverse=True)
    met = [entry.id for entry in people[:PEOPLE]]

    table.headline(f"When we left off: {written(table.calendar.day)}")
    _tell_state(table)
    _tell_quests(table, quests)
    if people:
        others = [f"{len(people) - PEOPLE:,} more"] * (len(people) > PEOPLE)
        table.note("People met", "bold")
        table.note(listed([*(entry.title for entry in people[:PEOPLE]), *others]))
    if news := await _news(context):
        table.note("Last time", "bold")
    for line in news:
        table.note(f"· {shortened(line, LINE)}")
    linked = [*quests[:QUESTS], *(heading for heading in shared if heading.id in met)]
    reading.offer_entries(table, "Read in the journal", linked)
