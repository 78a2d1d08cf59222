"""What a picture shows. Drawing it is the bot's job."""

from typing import Literal

from msgspec import Struct

from rules.core.model.sites import DoorKind, DoorState, Rect


class Spot(Struct):
    id: str
    name: str
    lat: float
    lon: float
    mountains: bool = False
    marks: tuple[str, ...] = ()  # of pestilence, famine, war and damnation


class Link(Struct):
    start: str
    end: str
    by_sea: bool = False


class Chart(Struct):
    title: str
    caption: str
    spots: list[Spot]
    links: list[Link]
    party: str
    trail: list[str] = []
    route: list[str] = []


class PlanRoom(Struct):
    name: str
    rect: Rect
    number: int = 0  # as in the GM's key. Players get none, since it would hint at the unseen.
    here: bool = False
    seen: bool = True
    marks: tuple[str, ...] = ()  # of others, foes, trap, treasure and key


class PlanDoor(Struct):
    rect: Rect  # the passage or, while only one end has been seen, its first square
    across: bool  # it runs east and west
    kind: DoorKind
    state: DoorState
    secret: bool = False
    leads: Literal["room", "unseen", "out"] = "room"
    onward: bool = False  # it leaves its room by the east or the south wall


class Plan(Struct):
    """A site's floor plan. Its squares run from (0, 0), and `width` and `height` just hold them."""

    title: str
    caption: str
    width: int
    height: int
    rooms: list[PlanRoom]
    doors: list[PlanDoor]
    party: str = "The party"  # who the flag stands for
