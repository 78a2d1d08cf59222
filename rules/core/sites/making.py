"""Making a site: its layout, then a name and a line for each room, then what is in them."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

from rules.core import limits
from rules.core.engine import Table
from rules.core.engine.dice import Dice
from rules.core.model.sites import Room, RoomMood, Site, SiteKind
from rules.core.refusal import Refusal
from rules.core.sites import finding, layout
from rules.core.text import Names, clean, fold
from rules.core.text.names import words_of

T = TypeVar("T")

DEEPEST = 20
VAULT_ROLLS = 20


def new_site(table: Table, name: str = "", kind: str = "", size: int = 0, level: int = 0) -> Site:
    """Make and keep a stocked site. Whatever is left out is rolled."""
    if size and not layout.FEWEST <= size <= limits.ROOMS:
        raise Refusal(f"A site has {layout.FEWEST} to {limits.ROOMS} rooms.")
    level = level or min(table.game.dungeon.level(table), DEEPEST)
    if not 1 <= level <= DEEPEST:
        raise Refusal(f"A site's level is from 1 to {DEEPEST}.")
    taken = {fold(one.name) for one in table.skim(Site, finding.Heading)}
    name = name and clean(name, "name", limits.TITLE)
    if name and fold(name) in taken:
        raise Refusal(f"There is already a site called {name}. Choose another name.")
    style = _kind_names(table).find(kind) if kind else kind_mentioned(table, name)
    if not name:
        name = f"The {table.dice.pick(list(table.book[RoomMood])).name} {style.name}"
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        name = next(one for one in numbered if fold(one) not in taken)
    site = Site(id=table.new_id(Site), name=name, style=style.id, level=level, text=style.text)
    site.rooms, site.doors = layout.lay_out(table.dice, size or 5 + table.dice.die(7))
    for room, words in zip(site.rooms, _descriptions(table, style), strict=False):
        room.name, room.text = words
    vaults = {door.ends[1] for door in site.doors if door.state == "locked"}
    for at, room in enumerate(site.rooms[1:], 1):
        for _ in range(VAULT_ROLLS if at in vaults else 1):  # a lock should guard something
            restock(table, site, room)
            if room.treasure:
                break
    return table.put(site)


def _kind_names(table: Table) -> Names[SiteKind]:
    named = ((name, kind) for kind in finding.kinds(table) for name in (kind.name, *kind.aliases))
    return Names(named, SiteKind.noun)


def kinds_in(table: Table, name: str) -> list[SiteKind]:
    names = _kind_names(table)
    return [kind for word in words_of(name) for kind in names.exactly(word)]


def kind_mentioned(table: Table, text: str) -> SiteKind:
    """The last kind of site that a text mentions, or else any."""
    mentioned = kinds_in(table, text)
    return mentioned[-1] if mentioned else table.dice.pick(finding.kinds(table))


def clear(room: Room) -> None:
    room.foes, room.reaction, room.trap, room.treasure = [], "", "", 0
    room.expected = room.trap_found = room.searched = False
    room.clue = ""


def restock(table: Table, site: Site, room: Room) -> None:
    clear(room)
    table.game.dungeon.stock(table, room, site)


def redescribe(table: Table, site: Site, room: Room) -> None:
    taken = {other.name for other in site.rooms}
    fresh = _descriptions(table, table.book[SiteKind][site.style])
    if room is not site.rooms[0]:
        next(fresh)
    room.name, room.text = next(words for words in fresh if words[0] not in taken)


def _shuffled(dice: Dice, items: Sequence[T]) -> list[T]:
    left = list(items)
    return [left.pop(dice.die(len(left)) - 1) for _ in items]


def _descriptions(table: Table, kind: SiteKind) -> Iterator[tuple[str, str]]:
    """The way in, then every other room in every mood, each repeating as late as it can."""
    first, *others = kind.rooms
    others, moods = _shuffled(table.dice, others), _shuffled(table.dice, list(table.book[RoomMood]))

    def words(room: str, mood: RoomMood) -> tuple[str, str]:
        return f"{mood.name} {room}", f"{kind.rooms[room]} {mood.text}"

    yield words(first, moods[-1])
    for lap in range(len(moods)):
        for at, room in enumerate(others):
            yield words(room, moods[(at + lap) % len(moods)])
