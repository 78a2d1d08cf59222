"""What play with no GM asks of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.core.model import Persona
from rules.core.model.episodes import Episode, Plot
from rules.core.model.saga import Saga, Sex

if TYPE_CHECKING:
    from rules.core.engine.offers import Offer
    from rules.core.engine.table import Table

Values = Sequence[str]  # what follows a word, between colons


class Effect(NamedTuple):
    """What an outcome does, and how a choice's hint says so."""

    apply: Callable[[Table, Saga, Values], None]
    hint: Callable[[Table, Values], str] = lambda table, values: ""


class Attempt(NamedTuple):
    """A check, as whoever is best at it would make it."""

    who: Persona
    what: str
    chance: float
    roll: Callable[[], bool]  # and tell it


class Errand(NamedTuple):
    """Something that the party may do now. The first few without `menu` get buttons."""

    key: str
    label: str
    hint: str
    run: Callable[[], None]
    menu: bool = False
    personal: bool = False  # each player's to do for their own character


class Epitaph(NamedTuple):
    calling: str  # follows the name
    facts: str
    sayings: Sequence[str]  # that would suit, of which the first not yet said of another is used


@dataclass(frozen=True, kw_only=True)
class Solo:
    """`Any` is the game's own Persona. Money is in the units that episodes name."""

    episodes: type[Episode]
    plots: type[Plot]
    pitch: str  # a line for someone who is choosing among the games
    prologue: str
    primer: str  # a sentence on what is the game's own, told with the first quest
    begin: Callable[[Table], None]  # house rules, and the first town

    # The party
    callings: Mapping[str, str]  # four classes for the first card, each with what it is good for
    recruit: Callable[[Table, str], Persona]  # with no class given, the one that the party lacks
    sexes: Callable[[Any], Sequence[Sex]] = lambda one: ("man", "woman")  # for a recruit's name
    causes: Mapping[str, str] = field(default_factory=dict)  # what a first character may serve
    swear: Callable[[Table, Any, str], None] = lambda table, who, cause: None
    kill: Callable[[Table, Any, str], None]
    epitaph: Callable[[Table, Any], Epitaph]
    hand_over: Callable[[Table, Any, Any], None]  # a departing companion's goods, to a newcomer
    ailments: Callable[[Table, Any], str] = lambda table, who: ""  # beyond wounds
    earned: Callable[[Any], int]  # toward the next level or advance
    show_earned: Callable[[int], str]
    earns_in_secret: bool = False
    funds: Callable[[Table], int]  # this and the next are in the smallest coin
    pay: Callable[[Table, int], None]
    is_damned: Callable[[Table], bool] = lambda table: False  # so that even a victory is Hell's

    # Episodes
    conditions: Mapping[str, Callable[[Table, Values], bool]]  # its own, with hurt, poor and coin
    outcomes: Mapping[str, Effect]  # its own, with hurt, heal, pay, gain, robbed and days
    attempt: Callable[[Table, str, int], Attempt]  # a check as written, and the party's edge
    number: Callable[[Table, str, str], int]  # how many of a foe make a fight of that strength
    # Make a villain so much stronger, or weaker. The flag says that it is the great evil.
    empower: Callable[[Table, Any, int, bool], None]
    minions: int = 2  # a villain's, before threat or doom adds to them
    interludes: Sequence[str] = ()  # decks of its own to draw from in mid-quest
    beats: Callable[[Saga], list[str]] | None = None  # a quest's, if they aren't the usual ones
    leaving: Sequence[str] = ("threat",)  # the outcome of leaving a site unfinished
    # Told on entering a site, on reaching its farthest room, and on leaving without doing so.
    site_words: tuple[str, str, str] = (
        "You are here for {goal}. Make for the farthest room.",
        "The farthest room, and you have {goal}. A crawlway behind it leads out.",
        "You come away without {goal}.",
    )

    # The land
    quests: int  # before the great evil
    town: Callable[[Table], str]  # the nearest
    status: Callable[[Table], str]  # a line for the card
    # Where the next quest may lie, given the great evil's region and how many quests are left.
    regions: Callable[[Table, str, int], Sequence[str]]
    journey: Callable[[Table, str], str]  # a hint for setting out for a region
    # Take one stage toward a region, perhaps at a giver's expense. Returns the decks met.
    march: Callable[[Table, str, bool], list[str]]
    favour: int  # the price of edge or of less doom, late in the story
    come_to_town: Callable[[Table], None]
    errands: Callable[[Table, Saga], Iterable[Errand]]
    growth: Callable[[Table], Iterable[Errand]] = lambda table: ()  # anywhere but in a fight
    remedies: Callable[[Table, Saga, Any], Iterable[Errand]]  # for one who may die tomorrow

    # The GM's chores
    ruling: Callable[[Table, Offer], int]  # the choice to make
    tidy: Callable[[Table], None]  # between fights: loot, and whatever else would wait
