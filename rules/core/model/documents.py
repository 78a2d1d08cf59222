"""What a campaign stores. Use lists and dicts, never sets: equal documents must encode alike."""

from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct

from rules.core import limits
from rules.core.model.bounds import Bound, Label, Money, PersonaId, Text, UserId
from rules.core.model.effects import Modifier

FORMAT = 2  # of everything stored or exported; see upgrades.py
MINUTES_A_DAY = 24 * 60
# Kinds that begin so are a campaign's library: bulky, and read only by the actions that need them.
LIBRARY = "library."


def in_library(key: str) -> bool:
    return key.startswith(LIBRARY)


class Record(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a document."""


class Document(Record, kw_only=True):
    """A stored record, under “kind:id”. A campaign's only one of its kind has the empty id."""

    kind: ClassVar[str]
    is_live: ClassVar[bool] = False  # its shared card moves down the channel as play goes on
    id: str = ""

    @property
    def shown_to(self) -> str:
        """The group in whose channel its shared card belongs."""
        return self.id if self.is_live else ""


class Campaign(Document, kw_only=True):
    """A campaign's GMs and channels. Only /setup changes it, so undo can't hand out GM rights."""

    kind = "campaign"
    name: str
    game: str
    gms: list[int] = []
    gm_roles: list[int] = []
    channel: int = 0  # where play began, or was last bound
    gm_channel: int = 0
    news_channel: int = 0
    leader: int = 0  # of the party, where the bot is the GM whenever there is no other
    no_undo: bool = False  # the table chose that its leader can't take rolls back
    # Those who have handed the chair to the bot, and may take it back.
    away_gms: list[int] = []
    away_gm_roles: list[int] = []

    @property
    def bot_is_gm(self) -> bool:
        return not (self.gms or self.gm_roles)

    @property
    def is_lent(self) -> bool:
        return bool(self.away_gms or self.away_gm_roles)


class HouseRules(Document, kw_only=True):
    kind = "house_rules"
    chosen: dict[Text, Text] = {}


class Homebrew(Document, kw_only=True):
    """Entries laid over the book, in the shape of data/."""

    kind = "homebrew"
    tables: dict[str, dict[str, dict[str, Any]]] = {}


class Calendar(Document, kw_only=True):
    kind = "calendar"
    day: date
    minute: Annotated[int, Bound(0, 1439)] = 8 * 60
    night: Annotated[int, Bound(1, 1_000_000)] = (
        1  # game nights and adventures, as the GM opens them
    )
    adventure: Annotated[int, Bound(1, 1_000_000)] = 1
    remaining: Annotated[int, Bound(0, 100_000)] = 0  # days still to live after the clock stopped
    warned: list[Text] = []  # why it has already stopped on the eve of tomorrow
    ends_at: Annotated[int | None, Bound(clock="minute")] = None  # when those days end, if set

    @property
    def now(self) -> int:
        """Game time in minutes, for durations."""
        return self.day.toordinal() * MINUTES_A_DAY + self.minute


class Alarm(Document, kw_only=True):
    """While this exists, the scheduler wakes the campaign at that real time."""

    kind = "alarm"
    at: datetime


class Seat(Document, kw_only=True):
    """Which character a person is playing. Its id is theirs."""

    kind = "seat"
    playing: PersonaId = ""


class Condition(Record, kw_only=True):
    """A state that someone is in. With no `rounds` or `until`, it lasts until lifted."""

    name: Label
    trait: Text = ""  # the book's entry, which gives its effects; imports check it by the Roster
    effects: list[Modifier] = []  # those worked out when it began
    source: PersonaId = ""  # who caused it
    value: int = 0  # whatever it counts: stacks, images, damage soaked
    rounds: Annotated[int | None, Bound(-1, 10_000_000)] = None
    turn_of: PersonaId = ""  # rounds count down as this one's turn starts; by default the bearer's
    through_turn: bool = False  # count down as that turn ends instead
    until: Annotated[int | None, Bound(clock="minute")] = None  # compared with Calendar.now
    secret: bool = False  # known only to the bearer's player and the GM
    # Set where the clock counts its rounds too, outside a fight: the minute it has counted to.
    counted_to: Annotated[int | None, Bound(clock="minute")] = None


class Absence(Record, kw_only=True):
    """A character's player is away. With nobody to play them, they are out of the party."""

    since: Annotated[int, Bound(0, 999_999_999)] = 0  # the log's number, for the recap
    stand_in: UserId = 0  # another person, who plays them meanwhile
    bot: bool = False  # the bot makes their careful moves
    has_share: bool = False  # they fought before leaving, and no money has been shared out since


Standing = Literal["pending", "active", "retired", "dead"]


class Persona(Document, kw_only=True):
    """Anyone with a name: character, henchman, foe or person. Each game adds its scores."""

    kind = "persona"
    name: Text
    owner: UserId = 0  # the player; 0 leaves it to the GM
    master: PersonaId = ""  # a henchman's employer, or a hired person's
    standing: Standing = "active"
    away: Absence | None = None  # a character's, which covers their henchmen too
    conditions: Annotated[list[Condition], Bound(most=50)] = []
    uses: dict[Text, tuple[Text, int]] = {}  # limited power -> (period, times used in it)
    orders: dict[Text, Text] = {}
    notes: Annotated[list[Text], Bound(most=100)] = []
    portrait: Text = ""  # a stored picture's digest
    # A person's. Who knows of them is kept here too, so that a name is found without the library.
    hidden: Annotated[bool, Bound(character="lacks")] = False
    known_to: Annotated[list[PersonaId], Bound(most=limits.CHARACTERS, character="lacks")] = []
    wage: Annotated[Money, Bound(character="lacks")] = 0  # a day

    @property
    def is_character(self) -> bool:
        return self.id.startswith(CHARACTER)

    @property
    def is_foe(self) -> bool:
        """Whether it is the GM's, on whichever side, which keeps its numbers secret."""
        return self.id.startswith((FOE, PERSON))

    @property
    def is_person(self) -> bool:
        """Whether it is someone of the journal's, who outlasts a fight."""
        return self.id.startswith(PERSON)

    def condition(self, trait: str) -> Condition | None:
        for condition in self.conditions:
            if condition.trait == trait:
                return condition
        return None


# Id prefixes, so that the party can be listed without reading a battlefield of foes.
CHARACTER = "c~"
HENCHMAN = "h~"
FOE = "f~"
PERSON = "p~"


def seq_of(id: str) -> int:
    """The log number of the action that made this id with `Table.new_id`, or 0 for any other."""
    number = id.rpartition("~")[2].partition(".")[0]
    return int(number) if number.isdecimal() and len(number) < 10 else 0
