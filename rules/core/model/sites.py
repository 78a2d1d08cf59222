"""A place to explore, and a group's visit to it. Rooms and doors are known by their positions."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from rules.core import limits
from rules.core.model.book import Book, Entry
from rules.core.model.bounds import Bound, Label, Text
from rules.core.model.documents import LIBRARY, Document, Record
from rules.core.model.fight import Side

OUTSIDE = -1
PASSAGE = "Passage"  # the name of a room that only joins others
RoomIndex = Annotated[int, Bound(0, limits.ROOMS - 1)]
DoorIndex = Annotated[int, Bound(0, limits.DOORS - 1)]
Count = Annotated[int, Bound(0, 1_000_000)]
DoorKind = Literal["door", "arch", "portcullis", "stairs"]
DoorState = Literal["open", "shut", "stuck", "locked"]
Reaction = Literal["hostile", "wary", "friendly"]


class SiteKind(Entry, frozen=True, kw_only=True):
    file = "site_kinds"
    noun = "kind of site"
    rooms: dict[str, str]  # each name with its line. The first is the way in.
    windows: bool = False  # so it needs no light by day

    def faults(self, book: Book) -> Iterable[tuple[str, str]]:
        if (len(self.rooms) - 1) * len(book[RoomMood]) < limits.ROOMS:
            yield "rooms", f"there are too few to give {limits.ROOMS} rooms a name each."


class RoomMood(Entry, frozen=True, kw_only=True):
    """What has become of a room. Its name goes before the room's, and its text after."""

    file = "room_moods"
    noun = "state of a room"


class Trap(Entry, frozen=True, kw_only=True):
    file = "traps"
    noun = "trap"
    sign: str  # what a searcher finds; `text` is what happens when it springs
    harm: Literal["blow", "poison", "curse"] = "blow"
    everyone: bool = False  # or else only whoever sets it off
    then: Literal["", "noise", "bars", "climb", "dark"] = ""


class Rect(Struct, array_like=True, frozen=True):
    """Squares of the grid, from the north-west one. `y` grows southward."""

    x: Annotated[int, Bound(-10_000, 10_000)]
    y: Annotated[int, Bound(-10_000, 10_000)]
    width: Annotated[int, Bound(1, 1000)] = 1
    height: Annotated[int, Bound(1, 1000)] = 1


class Band(Struct, array_like=True):
    name: Label  # as /gm fight start reads it
    count: Annotated[int, Bound(1, limits.COMBATANTS)] = 1


class Room(Record, kw_only=True):
    name: Label
    rect: Rect
    text: Text = ""
    secret: Text = ""  # the GM's note
    foes: list[Band] = []
    reaction: Reaction | Literal[""] = ""  # theirs, once they have been spoken to
    expected: bool = False  # the party has heard or seen them
    trap: Annotated[str, Bound(ids="traps")] = ""  # until it is sprung or disarmed
    trap_found: bool = False
    treasure: Annotated[int, Bound(0, 10)] = 0  # rolls on the game's table
    searched: bool = False
    keys: list[DoorIndex] = []  # of the doors that they open
    entries: list[Text] = []  # the ids of people and handouts in the journal
    clue: Literal["", "lair", "trap", "lock"] = ""  # a reason to search, as the party has met it


class Door(Record, kw_only=True):
    """A way between two rooms, or from one to `OUTSIDE`."""

    ends: tuple[RoomIndex, Annotated[int, Bound(OUTSIDE, limits.ROOMS - 1)]]
    rect: Rect  # a straight passage, one square wide, that touches both
    kind: DoorKind = "door"
    state: DoorState = "shut"
    secret: bool = False
    climb: Literal["", "up", "down"] = ""  # from its first end

    def called(self, room: int) -> str:
        """Its kind, as seen from one of its ends."""
        if not self.climb:
            return self.kind
        return f"{self.kind} {'up' if (self.climb == 'up') == (room == self.ends[0]) else 'down'}"

    def beyond(self, room: int) -> int:
        return self.ends[self.ends[0] == room]


class Findings(Record, kw_only=True):
    """What a private scene knows of a site, in the manner of `Site`'s own lists."""

    group: Text
    seen: list[RoomIndex] = []
    known: list[DoorIndex] = []
    keys: list[DoorIndex] = []


class Site(Document, kw_only=True):
    kind = f"{LIBRARY}site"
    name: Label
    style: Annotated[str, Bound(ids="site_kinds", filled=True)]
    level: Annotated[int, Bound(1, 100)] = 1
    text: Text = ""
    rooms: Annotated[list[Room], Bound(most=limits.ROOMS)] = []  # the first is the way in
    doors: Annotated[list[Door], Bound(most=limits.DOORS)] = []
    # In the order of finding. Buttons count by these, so that their ids give nothing away.
    seen: list[RoomIndex] = []
    known: list[DoorIndex] = []
    keys: list[DoorIndex] = []  # those that the party has picked up
    apart: list[Findings] = []  # shared once their scenes are no longer private

    def __post_init__(self) -> None:
        rooms = [*self.seen, *(end for door in self.doors for end in door.ends)]
        doors = [*self.known, *self.keys, *(key for room in self.rooms for key in room.keys)]
        for found in self.apart:
            rooms += found.seen
            doors += found.known + found.keys
        if max(rooms, default=-1) >= len(self.rooms) or max(doors, default=-1) >= len(self.doors):
            raise ValueError("it speaks of a room or a door that it doesn't have")

    def seen_by_anyone(self) -> set[int]:
        return set(self.seen).union(*(found.seen for found in self.apart))

    def doors_by_room(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.rooms]
        for index, door in enumerate(self.doors):
            for end in door.ends:
                if end != OUTSIDE:
                    found[end].append(index)
        return found


class Meeting(Record, kw_only=True):
    """Foes who stand in the party's way."""

    foes: list[Band]
    wandering: bool = False  # or else they are the room's
    yards: Count = 0
    ambush: Side | Literal[""] = ""  # the side that has surprised the other
    fight: Annotated[int, Bound(0, 999_999_999)] = 0  # its `began`, once it has come to that
    outcome: Literal["", "won", "lost"] = ""  # "won" if the party held its ground
    recorded: bool = False  # the room has been given the outcome


class Visit(Document, kw_only=True):
    """Where a group is in a site, under the group's id. Reading it doesn't open the library."""

    kind = "visit"
    site: Text
    where: Text  # the room and the site, in words
    room: RoomIndex = 0
    came_by: DoorIndex | None = None
    step: Annotated[int, Bound(0)] = 0  # buttons carry it, so that two presses make one move
    turns: Count = 0
    minutes: Count = 0  # spent here, and not yet on the calendar
    light: Text = ""  # what is burning
    light_left: Count = 0  # in turns
    meeting: Meeting | None = None
    challenged: bool = False  # with no GM, the party has taken on the farthest room's guards
    note: Text = ""  # how the GM's note on the room begins
    entered: Annotated[int | None, Bound(clock="minute")] = None  # compared with Calendar.now
