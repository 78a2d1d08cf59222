"""What happened, as shapes of plain text and numbers. The bot escapes and draws them."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.model.effects import Term
from rules.core.model.pictures import Chart, Plan

# An audience is everyone, the GM alone, or the ids of one user or several, with the GM.
Audience = int | tuple[int, ...] | None
EVERYONE: Audience = None
GM = 0
APART = "!"  # as a menu's `field`

Tone = Literal["plain", "good", "bad", "grim"]


class Event(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag=True):
    """Something that happened. The Table fills in these fields as it records it."""

    to: Audience = EVERYONE
    sealed: bool = False  # private in its own right, so revealing a secret roll leaves it out
    stand_in: bool = False  # a discreet version of the next event, for those who can't see that
    detail: bool = False  # kept behind the card's More button
    local: bool = False  # in the log: it was public, but only within a private scene
    story: bool = False  # it will still matter next week, so recaps and the chronicle keep it
    card: int = 0  # 0 is the reply; any other is an announcement of its own
    day: date | None = None  # set while days pass


class Headline(Event):
    """The outcome. The first is the card's title; later ones are in bold."""

    text: str
    tone: Tone = "plain"
    details: str = ""  # another label for the More button


class Note(Event):
    text: str
    style: Literal["plain", "bold", "small"] = "plain"
    struck: list[tuple[int, int]] = []  # spans of the text to strike through
    cells: list[tuple[str, str]] = []  # the text as labels and values, for a printed sheet
    urgent: bool = False  # the GM's, and sent to them directly if nothing else would show it
    bold_to: int = 0  # the length of a name that opens a plain line, and is set in bold
    gap: bool = False  # a blank line comes before it
    at: datetime | None = None  # a real time to end the line with, shown as “in 3 hours”


class Rolled(Event):
    """A roll, shown as “what: outcome”, then the dice and their sum, then what was needed."""

    what: str  # "Greta, Fighting"
    dice: str  # "3D"
    faces: list[int]
    total: int
    terms: list[Term] = []  # added to the dice
    outcome: str = ""
    needed: str = ""  # "14 or less"
    because: list[Term] = []  # what that number is made of
    chance: float | None = None
    tone: Tone = "plain"


class Changed(Event):
    who: str
    what: str
    before: str
    after: str
    because: str = ""


class Drew(Event):
    """A row drawn from one of the book's tables."""

    table: str
    roll: str
    result: str


class People(Event):
    """A line that names members and roles of the server. Only `ping` notifies them."""

    text: str
    users: list[int]
    roles: list[int] = []
    ping: bool = False


class Button(Event):
    label: str
    action: str  # its code, which must fit in 60 characters: ids, not text
    main: bool = False
    by: Audience = EVERYONE  # who may press it


class Choice(Struct, array_like=True, omit_defaults=True):
    value: str
    label: str
    hint: str = ""


class Menu(Event):
    """A menu that submits its action with `field` set to the choice, or to a list of `picks`.

    With no action, each choice's value is itself the code of one. Its `field` may then be APART,
    so that a private answer leaves the menu's card in place.
    """

    label: str
    action: str
    field: str
    choices: list[Choice]  # the first 25 are shown
    picks: int = 1
    by: Audience = EVERYONE


class Blank(Struct, array_like=True, omit_defaults=True):
    field: str
    label: str
    value: str = ""
    long: bool = False
    required: bool = True


class Form(Event):
    """A pop-up whose blanks fill its action's fields. It is a view's whole reply."""

    title: str
    action: str
    blanks: list[Blank]


class Footer(Event):
    """Text that the card carries unchanged, for a button whose id has no room for it."""

    text: str


class PageBreak(Event):
    """A place to turn the page. Long cards also page by themselves."""


class Picture(Event):
    """A map of the country, or a site's floor plan."""

    chart: Chart | None = None
    plan: Plan | None = None


class Illustration(Event):
    """A picture that someone has uploaded. One that is no longer stored is left out."""

    digest: str
    small: bool = False  # beside the text, as a portrait


AnyEvent = (
    Headline
    | Note
    | Rolled
    | Changed
    | Drew
    | People
    | Button
    | Menu
    | Form
    | PageBreak
    | Picture
    | Illustration
    | Footer
)


def may_see(audience: Audience, user: int, is_gm: bool) -> bool:
    if audience is EVERYONE or is_gm:
        return True
    return user in audience if isinstance(audience, tuple) else audience == user


def kept_within(event: AnyEvent, users: tuple[int, ...]) -> AnyEvent:
    """A private scene's event as the log keeps it, so that no reader of the log can leak it."""
    return replace(event, to=users, local=True) if event.to is EVERYONE else event


def as_posted(events: Iterable[AnyEvent]) -> list[AnyEvent]:
    """Logged events as their own card showed them."""
    return [replace(e, to=EVERYONE, local=False) if e.local else e for e in events]


def tuck_away(events: Iterable[AnyEvent], actor: Audience) -> None:
    """Put behind More each control of a public reply that isn't for whoever's move it is.

    That is whoever acted and anyone with a main button or, if they have none, the next in line.
    """
    controls = [e for e in events if isinstance(e, Button | Menu) and e.to is EVERYONE]
    controls = [control for control in controls if control.by is not EVERYONE and not control.card]
    movers = {actor, *(c.by for c in controls if isinstance(c, Button) and c.main)}
    others = sorted((c.by for c in controls if c.by != actor and not c.detail), key=GM.__eq__)
    if actor == GM or not any(control.by in movers for control in controls):
        movers.update(others[:1])
    for control in controls:
        control.detail |= control.by not in movers
