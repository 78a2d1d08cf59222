"""What a game hands to the referee."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from rules.core.engine.dungeon import Dungeon
from rules.core.engine.solo import Solo
from rules.core.model import Action, Condition, Document, Entry, Persona, Upgrade
from rules.core.model.events import Audience
from rules.core.model.foe_sheet import FoeSheet

if TYPE_CHECKING:
    from rules.core.characters.roster import EnterCharacter
    from rules.core.engine.interview import Interview
    from rules.core.engine.table import Table
    from rules.core.inventory.purse import Coinage

Handler = Callable[["Table", Any], None]
Hook = Callable[["Table"], None]
# Given the options typed so far, yields names, or (label, value). The referee does the filtering.
Suggester = Callable[["Table", Mapping[str, str]], Iterable[str | tuple[str, str]]]


class Moment(Enum):
    """When a chapter's hooks run."""

    OPENING = auto()  # the campaign has just been set up
    ACTED = auto()  # an action has run; ask about whatever it has left open
    DIRECT = auto()  # and any turn that it ended has passed; with no GM, the bot does their part
    MOVED_ON = auto()  # last of all; set `then` for what plays itself
    NEW_NIGHT = auto()
    NEW_ADVENTURE = auto()
    FIGHT = auto()  # everyone is enrolled, and initiative is about to be rolled
    JOINED = auto()  # latecomers have just been enrolled
    ROUND = auto()  # a round begins, before its initiative
    OVERVIEW = auto()  # someone looks at the whole fight in private; add the GM's buttons
    AFTERMATH = auto()  # a fight is ending; its foes can still be read
    ROOM = auto()  # a room's card is being drawn, and its moves come next
    FOUGHT = auto()  # a fight has ended, and so have the conditions that end with it
    SETTLED = auto()  # it is over, and the GM has asked to go straight on
    STATUS = auto()  # add a line on where things stand to a digest or the GM's panel
    ALARM = auto()  # real time has reached the campaign's Alarm
    DATE_SET = auto()  # the GM moved the calendar without living the days
    EVE = auto()  # change nothing, but `halt` if tomorrow could kill
    CATCH_UP = auto()  # time is about to pass; add any that was counted off the calendar
    HOURS = auto()  # less than a day has passed
    # One day, in order.
    JOURNEY = auto()
    EXPOSURE = auto()
    DISEASE = auto()
    TREATMENT = auto()
    RECOVERY = auto()
    EXPIRY = auto()
    BILLS = auto()
    SEASON = auto()
    MOON = auto()


class Option(NamedTuple):
    """A house rule or a standing order. Its first value is the default."""

    id: str
    title: str
    values: Mapping[str, str]  # each with what it means
    changed: Hook | None = None


class Field(NamedTuple):
    """Something that /gm edit can set. `change` takes the typed value and tells the table."""

    name: str
    change: Callable[[str], None]
    below_zero: bool = False  # it may be negative, so a typed "-3" may have been meant to set it


class Waiting(NamedTuple):
    """Something that waits on a person, as the GM's panel lists it."""

    key: str  # tells it from the others, such as its document's key
    text: str  # who must do what
    show: Hook | None = None  # tells it again, with the buttons that move it on
    button: tuple[str, Action] | None = None  # a usual way on, for the panel itself


class Prepared(NamedTuple):
    """Something that the GM has ready, as /prep list shows it and /prep remove takes it away."""

    noun: str
    name: str
    remove: Hook
    show: Action
    about: str = ""


class Ready(Protocol):
    """A Prepared or, for what comes by the thousand, one that makes its parts only when asked."""

    @property
    def noun(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def remove(self) -> Hook: ...
    @property
    def show(self) -> Action: ...
    @property
    def about(self) -> str: ...


class BookTables(NamedTuple):
    """The book's share of /gm table."""

    names: Callable[[Table], Iterable[str]]
    roll: Handler


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """One topic's share of a game."""

    entries: Sequence[type[Entry]] = ()
    # The ids that Python names, by table. Start-up checks each against the book.
    ids: Mapping[type[Entry], type[StrEnum]] = field(default_factory=dict)
    documents: Sequence[type[Document]] = ()
    upgrades: Sequence[Upgrade] = ()
    handlers: Mapping[type[Action], Handler] = field(default_factory=dict)
    # Plays a person's own action in place of its handler, or returns False to leave it be.
    claims: Mapping[type[Action], Callable[[Table, Any], bool]] = field(default_factory=dict)
    # The fields that a handler reads, between spaces, if not all. Any other is refused if given.
    reads: Mapping[type[Action], str] = field(default_factory=dict)
    suggestions: Mapping[str, Suggester] = field(default_factory=dict)  # by the topic in cogs/
    hooks: Mapping[Moment, Hook] = field(default_factory=dict)
    house_rules: Sequence[Option] = ()
    orders: Sequence[Option] = ()
    interviews: Mapping[str, Callable[[Table, Interview], None]] = field(default_factory=dict)
    # By trait: what follows when a condition runs out.
    endings: Mapping[str, Callable[[Table, Any, Condition], None]] = field(default_factory=dict)
    fields: Callable[[Table, Any], Iterable[Field]] | None = None
    prep: Callable[[Table], Iterable[Ready]] | None = None  # oldest first
    tables: BookTables | None = None  # in at most one of a game's chapters
    waiting: Callable[[Table], Iterable[Waiting]] | None = None
    # Documents that have one card, which is redrawn from the present state whenever they change.
    cards: Mapping[type[Document], Callable[[Table, Any], None]] = field(default_factory=dict)
    # What this chapter adds at the foot of another's such card.
    footers: Mapping[type[Document], Callable[[Table, Any], None]] = field(default_factory=dict)
    # By topic: an offer's question as things stand now, where its first wording may go stale.
    # Under an interview's topic, what the persona that it is about is doing.
    questions: Mapping[str, Callable[[Table, Any], str]] = field(default_factory=dict)
    # By topic: the choice that the bot makes for an absent player, if not the last.
    careful: Mapping[str, Callable[[Table, Any], int]] = field(default_factory=dict)
    # Whether a button for an action has had its moment. Its card then loses it.
    spent: Mapping[type[Action], Callable[[Table, Any], bool]] = field(default_factory=dict)
    # Whom a button for an action is for, if neither `who` nor an `actor` field says so.
    pressers: Mapping[type[Action], Callable[[Table, Any], Audience]] = field(default_factory=dict)


class Tally(NamedTuple):
    """What came of one turn of plain tactics."""

    attacks: int = 0
    hits: int = 0
    target: str = ""  # the id of whoever was attacked, if not the one who was meant
    unfinished: bool = False  # a question came up, and the rest of the turn waits for its answer
    others: tuple[Tally, ...] = ()  # for any further targets, each with its id


class Move(NamedTuple):
    """Something that a character can do now, as the fight's card offers it."""

    label: str
    action: Action
    hint: str = ""
    # The first "main" move takes the place of the plain attack. A few get buttons of their own.
    place: Literal["main", "button", "menu"] = "menu"
    # The menu aims the first move with a verb, such as "Shoot", at each other enemy. With none, it
    # does so with the plain attack, if that is the main move.
    verb: str = ""
    careful: bool = False  # the bot makes this one for a player, in place of the main move
    spell: str = ""  # its name, if this casts one
    hostile: bool = False  # and that spell harms or hinders the other side
    cost: str = ""  # "2 HP"
    harm: float = 0  # the damage to expect, of the main attack or a spell
    # A spell that beats the weapon is the main move unless it is dear. The bot casts only the free.
    price: Literal["free", "fair", "dear"] = "fair"

    @property
    def priced(self) -> str:
        return f"{self.label} · {self.cost}" if self.cost else self.label


# Whom a foe goes for: anyone, whoever is worst hurt, or whoever last attacked its leader.
Motive = Literal["spread", "weakest", "guard"]


@dataclass(frozen=True, kw_only=True)
class Combat:
    """What a fight asks of a game. `Any` is the game's own Persona."""

    # One new foe of the typed kind, named in the singular. The fight numbers and keeps it.
    make_foe: Callable[[Table, str], Persona]
    # Highest first; the first number is shown. None sits the round out, as when ambushed.
    initiative: Callable[[Table, Any], tuple[int, ...] | None]
    rolls_initiative: Callable[[Table], bool]  # afresh, for the round now starting?
    is_down: Callable[[Table, Any], bool]
    worth: Callable[[Table, Any], int | None]  # the reward for a foe, or None until it is beaten
    wounds: Callable[[Table, Any], str]  # in words that everyone may see
    start_turn: Callable[[Table, Any], bool]  # per-round effects; False loses the turn
    act: Callable[[Table, Any, Any], Tally]  # a whole turn of plain tactics against a target
    tactics: str  # those tactics in a sentence, for the forecast
    # What a character can do besides the plain attack, given their likely target. It only reads.
    moves: Callable[[Table, Any, Any], Iterable[Move]] = lambda table, who, target: ()
    # The potions and spells that bold orders try before an attack. The flag says badly hurt.
    bold_moves: Callable[[Table, Any, Any, bool], Iterable[Action]] = lambda *_: ()
    is_servant: Callable[[Table, Any], bool] = lambda table, who: False  # hired, but not to fight
    # What a helper could do for a fallen friend once the fight is over, the cheapest first.
    aid: Callable[[Table, Any, Any], Iterable[Move]] = lambda table, helper, patient: ()
    rewards: Container[str] = ()  # the topics of offers whose first choice gives XP or loot
    pauses: Container[str] = ()  # the topics of offers that the whole fight waits for
    health: Callable[[Table, Any], float] = lambda table, who: 1  # from 0 to 1
    motive: Callable[[Table, Any], Motive] = lambda table, foe: "spread"
    # Whether a foe's nerve fails, once half its side or its leader has fallen. Asked once.
    breaks: Callable[[Table, Any], bool] = lambda table, foe: False
    is_fleeing: Callable[[Table, Any], bool] = lambda table, foe: False  # as from a holy symbol
    times_morale: bool = False  # `breaks` knows when to test, and so is asked on every turn
    speed: Callable[[Table, Any], int] = lambda table, who: 10  # yards in a move
    run: float = 2  # moves in a turn that is spent on nothing else
    # Whether someone gets away from these pursuers. By default, whoever outruns them does.
    escapes: Callable[[Table, Any, Sequence[Any]], bool] | None = None


@dataclass(frozen=True, kw_only=True)
class Roster:
    """What the /char commands ask of a game."""

    persona: type[Persona]
    create: Callable[[Table, Interview], Persona]  # asks its questions, then builds
    enter: Callable[[Table, EnterCharacter], Persona]  # from a paper sheet
    # The whole sheet if the flag is set, else only what another player may see.
    sheet: Callable[[Table, Any, bool], None]
    summary: Callable[[Table, Any], str]  # one public line: "Landsknecht · CON 3/4"
    glance: Callable[[Table, Any], str]  # one line for the GM's panel, secrets included
    vitals: Callable[[Table, Any], str]  # only health and diseases, for the panel's first screen
    # For /gm effect: each name, with the Modifier.to of all that it covers. The first is usual.
    modifiable: Callable[[Table], Mapping[str, str | tuple[str, ...]]]
    conditions: type[Entry]  # the table of conditions that /gm effect may name
    lasting: tuple[type[Entry], ...] = ()  # other tables whose entries can be conditions
    labels: Container[str] = ()  # the conditions that do nothing unless they are given a value
    # Takes away wounds that lower the numbers on a sheet, since paper outlasts them.
    unwound: Callable[[Any], None] = lambda who: None
    welcome: Callable[[Table, Any], None] | None = None  # shorter than the sheet, for a newcomer


@dataclass(frozen=True, kw_only=True)
class Npcs:
    """What the people of the story ask of a game. Their creatures come from `Combat.make_foe`."""

    commoner: Callable[[Table], Persona]
    classes: type[Entry]
    of_class: Callable[[Table, Any, int], Persona]  # given one of those, and a level
    top_level: int = 0  # none, in a game without levels
    mend: Callable[[Table, Any, int], None]  # so many days of rest
    after_fight: Callable[[Table, Any], None]
    coins: Coinage
    usual_wage: int  # a day
    # Refuses if a character can't employ so many more.
    require_room: Callable[[Table, Any, int], None] = lambda table, master, number: None
    region: Callable[[Table], str] = lambda table: ""  # where the party is, for names


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    id: str  # as /setup names it
    title: str
    folder: str  # under data/
    usual_dice: str
    bare_sides: int | None = None  # what a bare "3D" means
    first_day: date
    rounds_a_minute: int
    roster: Roster
    combat: Combat
    foe_sheet: FoeSheet
    dungeon: Dungeon
    npcs: Npcs
    solo: Solo | None = None
    chapters: Sequence[Chapter]

    @cached_property
    def entries(self) -> list[type[Entry]]:
        return [kind for chapter in self.chapters for kind in chapter.entries]

    @cached_property
    def documents(self) -> dict[str, type[Document]]:
        kinds = [self.roster.persona, *(k for chapter in self.chapters for k in chapter.documents)]
        return _unique((kind.kind, kind) for kind in kinds)

    @cached_property
    def handlers(self) -> dict[type[Action], Handler]:
        return _unique(pair for chapter in self.chapters for pair in chapter.handlers.items())

    @cached_property
    def claims(self) -> dict[type[Action], Callable[[Table, Any], bool]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.claims.items())

    @cached_property
    def reads(self) -> dict[type[Action], str]:
        return _unique(pair for chapter in self.chapters for pair in chapter.reads.items())

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        return self.actions_with(())

    def actions_with(self, others: Iterable[type[Action]]) -> dict[str, type[Action]]:
        """The game's Actions and some others by name. Buttons use the names, so none may repeat."""
        return _unique((kind.__name__, kind) for kind in dict.fromkeys([*self.handlers, *others]))

    @cached_property
    def house_rules(self) -> dict[str, Option]:
        return _unique((o.id, o) for chapter in self.chapters for o in chapter.house_rules)

    @cached_property
    def orders(self) -> dict[str, Option]:
        return _unique((o.id, o) for chapter in self.chapters for o in chapter.orders)

    @cached_property
    def interviews(self) -> dict[str, Callable[[Table, Interview], None]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.interviews.items())

    @cached_property
    def endings(self) -> dict[str, Callable[[Table, Any, Condition], None]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.endings.items())

    @cached_property
    def cards(self) -> dict[str, Callable[[Table, Any], None]]:
        return _unique((k.kind, draw) for c in self.chapters for k, draw in c.cards.items())

    @cached_property
    def footers(self) -> dict[str, Callable[[Table, Any], None]]:
        return _unique((k.kind, draw) for c in self.chapters for k, draw in c.footers.items())

    @cached_property
    def questions(self) -> dict[str, Callable[[Table, Any], str]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.questions.items())

    @cached_property
    def careful(self) -> dict[str, Callable[[Table, Any], int]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.careful.items())

    @cached_property
    def spent(self) -> dict[type[Action], Callable[[Table, Any], bool]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.spent.items())

    @cached_property
    def pressers(self) -> dict[type[Action], Callable[[Table, Any], Audience]]:
        return _unique(pair for chapter in self.chapters for pair in chapter.pressers.items())

    @cached_property
    def hooks(self) -> dict[Moment, list[Hook]]:
        return {m: [c.hooks[m] for c in self.chapters if m in c.hooks] for m in Moment}


def _unique(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key} is defined twice")
        found[key] = value
    return found
