"""The Actions that make a site and explore it. `site` is a typed name or `finding.by_id`."""

from typing import Literal

from rules.core.model import Action, Who


class _Prep(Action, frozen=True):
    who = Who.GM
    private = True


class MakeSite(_Prep, frozen=True):
    stores_text = True
    name: str = ""
    kind: str = ""
    rooms: int = 0
    level: int = 0
    new: bool = False  # even if its name is nearly another's


class ShowSite(_Prep, frozen=True):
    """Look at the key and the whole map."""

    view = True
    site: str
    start: int = 0


class RemoveSite(_Prep, frozen=True):
    site: str


class _OnRoom(_Prep, frozen=True):
    site: str
    room: int = 0


class ShowRoom(_OnRoom, frozen=True):
    view = True


class AskRoom(_OnRoom, frozen=True):
    """Open the form that rewrites a room."""

    view = True


class RewriteRoom(_OnRoom, frozen=True):
    stores_text = True
    name: str = ""
    text: str = ""
    secret_text: str = ""
    foes: str = ""
    treasure: str = ""


class RerollRoom(_OnRoom, frozen=True):
    repeatable = True
    part: Literal["words", "contents"] = "words"


class EmptyRoom(_OnRoom, frozen=True):
    pass


class PutInRoom(_OnRoom, frozen=True):
    what: Literal["trap", "entry", "fight"] = "trap"
    id: str = ""


class PlaceParty(Action, frozen=True):
    """Put the party in a room or `OUTSIDE`, with no walk and no turn."""

    who = Who.GM
    site: str
    room: int


class Explore(Action, frozen=True):
    """Show the room that the party is in or, for the GM, lead it into a site."""

    redraws = True
    routine = True
    site: str = ""


class ExploreRuin(Action, frozen=True):
    """Make a site of some kind, and lead the party in."""

    who = Who.GM
    kind: str = ""


class EndStandoff(Action, frozen=True):
    """Say what became of the foes who were still standing when a fight was ended."""

    who = Who.GM
    step: int
    how: Literal["gone", "wary", "friendly", "retreat"] = "gone"


Deed = Literal[
    "on",
    "go",
    "break",
    "listen",
    "back",
    "leave",
    "search",
    "disarm",
    "take",
    "light",
    "fight",
    "talk",
    "flee",
    "challenge",
]


class SiteMove(Action, frozen=True):
    """A move from the room's card. `card.options` lists those that can be made."""

    routine = True
    step: int  # `Visit.step`, as that card was drawn
    deed: Deed
    # A door's place in `Delve.found.known`, a room's in `seen`, or a light's caster, from 1.
    at: int = 0


class Camp(Action, frozen=True):
    """Spend the night in a room, where there is no GM to call a rest."""

    step: int
