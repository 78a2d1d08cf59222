"""What a rule works on: a private copy of the campaign, the dice and the book."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from rules.core.engine.dice import Dice
from rules.core.engine.documents import CHARACTER_KEY, Documents, encode
from rules.core.engine.game import Game, Moment
from rules.core.engine.narrator import Narrator
from rules.core.engine.options import refuse_unread
from rules.core.engine.seclusion import group_with, seclude, tag_company
from rules.core.model import (
    CHARACTER,
    EVERYONE,
    GM,
    HENCHMAN,
    Action,
    Amend,
    AnyEvent,
    Book,
    Campaign,
    Document,
    Headline,
    Homebrew,
    People,
    Persona,
    Who,
)
from rules.core.model.action import GM_ONLY, Right
from rules.core.model.documents import Absence, Calendar, HouseRules
from rules.core.model.events import Audience
from rules.core.model.fight import Fight
from rules.core.model.saga import Saga
from rules.core.model.scenes import MAIN, Scene, Scenes
from rules.core.refusal import Refusal

P = TypeVar("P", bound=Persona)


class User(NamedTuple):
    """The Discord user who acts. The people in the game are Personas."""

    id: int
    is_gm: bool = False
    name: str = ""
    rights: frozenset[Right] = frozenset()

    def may(self, right: Right | None) -> bool:
        return self.is_gm or right in self.rights


class Halt(NamedTuple):
    reason: str
    to: Audience
    story: bool = False
    victim: str = ""  # the id of someone who may die tomorrow


class Table(Documents, Narrator):
    """One action's private copy of a campaign. Edit documents freely: `changes` finds them."""

    def __init__(
        self,
        game: Game,
        book: Book,
        stored: Mapping[str, bytes],
        *,
        user: User,
        seq: int,
        now: datetime,
        dice: Callable[[], Dice],
        has_library: bool = True,
    ) -> None:
        Documents.__init__(self, game, stored, seq, has_library)
        Narrator.__init__(self)
        self.base_book = book  # without this campaign's homebrew
        self.user = user
        self.now = now  # real time
        self.in_campaign = bool(stored)
        self.group = MAIN  # whose party, fight, site and group checks these are
        self.asked = False  # the GM called for this check, with /gm ask
        self.amended = False  # this is the second run of an amended action
        self.amendment: Amend | None = None  # the change, until it has found its action
        self.in_dm = False  # so nobody else can join
        self.unattended = False  # nobody can be asked: offers take their default
        self.guarded = False  # what looks like a slip, such as acting twice, asks first
        self.settling = False  # a fight is ending, and the GM has agreed to its rewards
        self.spans_scenes = False  # rules have run for everyone, while the party is split
        self.tagged: dict[str, int] | None = None  # ids and their cards; see name_tags.py
        self.then: Action | None = None  # to be played next, as an action of its own
        self.halts: list[Halt] = []
        self.between_days: Callable[[], None] | None = None  # may raise, to give up a long wait
        self.derived: dict[str, Any] = {}  # by persona: a game's cache, checked on each use
        self._make_dice = dice
        self._final = False

    @cached_property
    def dice(self) -> Dice:
        return self._make_dice()

    @property
    def rolled(self) -> bool:
        return "dice" in self.__dict__

    @property
    def final(self) -> bool:
        """Whether this action told its player something that undoing it couldn't take back."""
        return self._final or self.rolled

    def make_final(self) -> None:
        """Stop the player from undoing this action, as dice would."""
        self._final = True

    @cached_property
    def book(self) -> Book:
        homebrew = self._stored.get("homebrew:")
        return self.base_book.amended(homebrew) if homebrew else self.base_book

    @cached_property
    def calendar(self) -> Calendar:
        return self.find(Calendar) or Calendar(day=self.game.first_day)

    @property
    def fight(self) -> Fight | None:
        """The fight that this action's group of characters is in."""
        return self.find(Fight, self.group)

    @property
    def bot_is_gm(self) -> bool:
        campaign = self.find(Campaign)
        return campaign is not None and campaign.bot_is_gm

    @property
    def saga(self) -> Saga | None:
        """The story that the bot is running, if it is."""
        saga = self.find(Saga)
        return saga if saga and self.bot_is_gm else None

    @property
    def scenes(self) -> Scenes | None:
        """The scenes, if any is open."""
        found = self.find(Scenes)
        return found if found and found.open else None

    @property
    def scene(self) -> Scene | None:
        return scenes.of_group(self.group) if (scenes := self.scenes) else None

    @property
    def witnesses(self) -> list[str] | None:
        """In a private scene, the characters who alone learn what the table is shown."""
        scene = self.scene
        return scene.characters if scene and scene.private else None

    def is_here(self, persona: Persona) -> bool:
        """Whether someone of the company is in this action's group."""
        scenes = None if self.whole_party else self.scenes
        return scenes is None or scenes.group_of(persona) == self.group

    def start_over(self) -> None:
        """Forget all that this action has done and told."""
        for done in (self._open, self._listed, self.events, self.involved, self.halts, self.totals):
            done.clear()
        self._skims.clear()
        for cached in ("dice", "calendar", "book"):
            self.__dict__.pop(cached, None)
        self._final = False

    def rewrite(self, change: Callable[[Document], Document]) -> None:
        """Replace each document that this action has opened."""
        self._open = {key: kept and change(kept) for key, kept in self._open.items()}
        self.__dict__.pop("calendar", None)

    def reads(self) -> tuple[str, ...]:
        """The keys of the calendar, the characters and the fight that this action has looked at."""
        keys = [key for key in self._open if key.startswith(("calendar:", CHARACTER_KEY))]
        if fight := self._open.get(f"{Fight.kind}:{self.group}"):  # it holds their names
            keys.append(f"{Fight.kind}:{self.group}")
            keys += [key for id in fight.ids("party") if (key := f"persona:{id}") not in self._open]
        elif (ended := f"{Fight.kind}:{self.group}") in self._open and ended in self._stored:
            keys.append(ended)
        return tuple(dict.fromkeys([*keys, *self.characters_read]))

    def presser(self, action: Action) -> Audience:
        if action.who is Who.GM:
            return self.user.id if action.right in self.user.rights else GM
        if owner_of := self.game.pressers.get(type(action)):
            return owner_of(self, action)
        actor = self.find(Persona, getattr(action, "actor", ""))
        return self.player_of(actor) if actor else EVERYONE

    def is_spent(self, action: Action) -> bool:
        """Whether a button for this action has had its moment, and could only be refused."""
        spent = self.game.spent.get(type(action))
        return spent is not None and spent(self, action)

    def copier(self, *, as_found: bool = False) -> Callable[[], Table]:
        """Makes silent, unattended copies of the table as it is, or was found, sharing its dice."""
        stored = self._stored if as_found else self._stored.after(self.changes())

        def copy() -> Table:
            table = Table(
                self.game,
                self.base_book,
                stored,
                user=self.user,
                seq=self.seq + 1,
                now=self.now,
                dice=lambda: self.dice,
                has_library=self.has_library,
            )
            table.group, table.whole_party = self.group, self.whole_party
            table.derived, table.characters_read = self.derived, self.characters_read
            table.silent = table.unattended = True
            return table

        return copy

    def progress(self) -> dict[str, Any]:
        """All that has been done on this table, in a form that can go to another process."""
        given = ("game", "base_book", "book", "derived", "between_days", "_stored", "_make_dice")
        state = {name: value for name, value in vars(self).items() if name not in given}
        # Pickled, a record would lose track of which of its fields are at their defaults.
        opened = {key: kept and encode(kept) for key, kept in self._open.items()}
        return state | {"_open": opened, "_skims": {}, "events": encode(self.events)}

    def take_up(self, progress: Mapping[str, Any]) -> None:
        """Go on from the `progress` of another table with the same campaign."""
        vars(self).update(progress)
        self.events = msgspec.json.decode(progress["events"], type=list[AnyEvent])
        self._open = {key: body and self._decode(key, body) for key, body in self._open.items()}

    def _decode(self, key: str, body: bytes) -> Document:
        return msgspec.json.decode(body, type=self.game.documents[key.partition(":")[0]])

    def party(self, kind: type[P]) -> list[P]:
        """The characters in play, in this action's scene."""
        return self._present(self.all(kind, CHARACTER))

    def company(self, kind: type[P]) -> list[P]:
        """The party and its henchmen."""
        return self._present(self.all(kind, CHARACTER) + self.all(kind, HENCHMAN))

    def company_of(self, persona: P) -> list[P]:
        """Those of the company who are with someone, even while days pass for every group."""
        with self.everyone():
            company = self.company(type(persona))
        if not (scenes := self.scenes):
            return company
        group = group_with(self, persona)
        return [one for one in company if scenes.group_of(one) == group]

    def _present(self, personas: list[P]) -> list[P]:
        found = [persona for persona in personas if self.takes_part(persona)]
        return list(filter(self.is_here, found)) if self.scenes else found

    def takes_part(self, persona: Persona) -> bool:
        """Whether someone is in play, and not sitting out while their player is away."""
        away = self.absence(persona) if persona.master else persona.away
        return persona.standing == "active" and (not away or away.bot or bool(away.stand_in))

    def absence(self, persona: Persona) -> Absence | None:
        master = self.find(Persona, persona.master) if persona.master and persona.owner else None
        return (master or persona).away

    def player_of(self, persona: Persona) -> int:
        away = self.absence(persona)
        return away.stand_in if away else persona.owner

    def bot_plays(self, persona: Persona) -> bool:
        away = self.absence(persona)
        return away is not None and away.bot

    def ping_gms(self) -> None:
        if (campaign := self.find(Campaign)) and campaign.gms:
            self.tell(People("", campaign.gms, ping=True))

    def house_rule(self, id: str) -> str:
        rules = self.find(HouseRules)
        return (rules and rules.chosen.get(id)) or next(iter(self.game.house_rules[id].values))

    def order(self, persona: Persona, id: str) -> str:
        return persona.orders.get(id) or next(iter(self.game.orders[id].values))

    def add_homebrew(self, tables: Mapping[str, Mapping[str, dict[str, Any]]]) -> None:
        """Lay entries over this campaign's book, refusing faulty ones."""
        homebrew = self.ensure(Homebrew)
        for file, entries in tables.items():
            homebrew.tables.setdefault(file, {}).update(entries)
        self.book = self.base_book.amended(encode(homebrew))

    def set_audience(self, action: Action) -> None:
        """Keep what follows to the audience of this person's action."""
        secrecy = getattr(action, "secret", "")
        if secrecy == "blind":
            if (campaign := self.find(Campaign)) and campaign.bot_is_gm and not campaign.is_lent:
                raise Refusal("A blind roll goes to the GM, and this game has none. Use secret.")
            title = f"{self.user.name} rolls blind"
            self.tell(Headline(title, details="GM: result", stand_in=True))
            self.audience = GM
            self.make_final()  # or Undo would show whether any dice were rolled
        elif secrecy or action.private:
            self.audience = self.user.id

    def submit(self, action: Action) -> None:
        self.set_audience(action)
        self.run(action)

    def run(self, action: Action) -> None:
        """Run an action's handler. Who may submit it is the referee's question, not asked here."""
        handler = self.game.handlers.get(type(action))
        if handler is None:
            raise Refusal(f"{self.game.title} has no rule for that. /help lists what it has.")
        if read := self.game.reads.get(type(action)):
            refuse_unread(action, read, f"In {self.game.title}, that command")
        with self.everyone() if action.whole_party else nullcontext():
            handler(self, self._as_amended(action) if self.amendment else action)

    def _as_amended(self, action: Action) -> Action:
        """Apply the amendment to the first action that takes it, even one inside another."""
        change = self.amendment
        if change is None:
            return action
        if change.field not in action.amendable:
            carried = {name: v for name, v in asdict(action).items() if isinstance(v, Action)}
            return replace(action, **{name: self._as_amended(v) for name, v in carried.items()})
        if action.amendable[change.field] is Who.GM and not self.user.is_gm:
            raise Refusal(GM_ONLY)
        self.amendment = None
        return action.having({change.field: change.value})

    def fire(self, moment: Moment) -> None:
        spans = self.whole_party and not self.silent and self.scenes is not None
        self.spans_scenes |= spans
        if spans:
            tag_company(self)
        for hook in self.game.hooks[moment]:
            # By identity, since a hook may put its lines anywhere.
            earlier = {id(event): event for event in self.events} if spans else {}
            hook(self)
            if spans and (told := [e for e in self.events if id(e) not in earlier]):
                seclude(self, told, one_rule=True)

    def halt(self, reason: str, to: Audience = EVERYONE, *, story: bool = False) -> None:
        """Stop the clock after this day: something needs a person."""
        self.halts.append(Halt(reason, to, story))

    def warn_of_death(self, victim: Persona, reason: str) -> None:
        self.halts.append(Halt(reason, EVERYONE, victim=victim.id))

    def amend_button(self, label: str, field: str, value: str) -> None:
        if not self.amended:
            self.button(label, Amend(self.seq, field, value))

    def play_on(self, document: Document) -> None:
        """Make this document's shared card the place where this action shows."""
        self.card = f"{document.kind}:{document.id}"
