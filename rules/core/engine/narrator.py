"""Recording events, each for its audience."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from itertools import groupby
from typing import Literal

from rules.core.model import (
    EVERYONE,
    GM,
    Action,
    AnyEvent,
    Button,
    Changed,
    Choice,
    Headline,
    Menu,
    Note,
    People,
    Persona,
    Rolled,
    Tone,
)
from rules.core.model.events import Audience

CAUSES = 4  # named on one line


def _causes(changes: list[Changed]) -> str:
    times = Counter(change.because for change in changes if change.because)
    causes = [cause if n == 1 else f"{cause} ×{n}" for cause, n in times.items()]
    rest = [f"and {len(causes) - CAUSES} more"] if causes[CAUSES:] else []
    return "; ".join(causes[:CAUSES] + rest)


def _is_gain(change: Changed) -> bool:
    try:
        return int(change.after) > int(change.before)
    except ValueError:
        return False


class Narrator(ABC):
    """The half of the Table that records events."""

    def __init__(self) -> None:
        self.events: list[AnyEvent] = []
        self.involved: dict[str, None] = {}  # personas to file this under in the log
        self.audience: Audience = EVERYONE
        self.card = ""  # the key of the document whose shared card this action is played on
        self.silent = False  # a forecast's copies record nothing
        self.totals: Counter[tuple[str, ...]] = Counter()  # to be told once the action is over
        self.whole_party = False  # “the party” is everyone, whichever scene they are in
        self.common_news: set[int] = set()  # the announcements that are for every scene
        self._groups: dict[str, Note] = {}
        self._sealed = False
        self._detail = False
        self._terse = False
        self._card = 0
        self._cards: dict[str | int, int] = {}
        self._day: date | None = None

    def tell(self, event: AnyEvent) -> None:
        if self.silent:
            return
        event.to = self.audience
        event.sealed = self._sealed
        event.detail = self._detail or (self._terse and type(event) in (Rolled, Headline))
        event.card = self._card
        event.day = self._day
        self.events.append(event)

    def lead(
        self, text: str, tone: Tone = "plain", *lines: str, details: str = "", story: bool = False
    ) -> None:
        """Put the outcome, known last, at the top of the card."""
        told, self.events = self.events, []
        self.tell(Headline(text, tone, details, story=story))
        for line in lines:
            self.note(line)
        self.events += told

    def headline(self, text: str, tone: Tone = "plain", *, story: bool = False) -> None:
        self.tell(Headline(text, tone, story=story))

    def note(
        self, text: str, style: Literal["plain", "bold", "small"] = "plain", *, story: bool = False
    ) -> None:
        self.tell(Note(text, style, story=story))

    def option(self, name: str, text: str, *, gap: bool = False) -> None:
        """One of a list, with its name in bold."""
        self.tell(Note(f"▸ {name}: {text}", bold_to=len(f"▸ {name}"), gap=gap))

    def scores(
        self, cells: Iterable[tuple[str, str]], style: Literal["plain", "bold"] = "plain"
    ) -> None:
        """A line of a sheet, as in "STR 3 · AGI 4". On paper, bold ones get boxes at the top."""
        pairs = list(cells)
        self.tell(Note(" · ".join(map(" ".join, pairs)), style, cells=pairs))

    def note_grouped(self, what: str, who: Persona) -> None:
        """Keep one line for all to whom the same thing happens: "Reloading: Odo, Brigand 4"."""
        note = self._groups.get(what)
        if note and any(event is note for event in self.events):
            note.text += f", {who.name}"
        else:
            self._groups[what] = Note(f"{what}: {who.name}")
            self.tell(self._groups[what])

    def changed(
        self, who: Persona, what: str, before: object, after: object, why: str = ""
    ) -> None:
        self.involved[who.id] = None
        self.tell(Changed(who.name, what, str(before), str(after), why))

    def sum_up_changes(self) -> None:
        """Show each number's public changes so far as one, and keep the steps behind More."""
        steps: dict[tuple[str, str], list[Changed]] = {}
        for event in self.events:
            if isinstance(event, Changed) and event.to is EVERYONE and not event.detail:
                steps.setdefault((event.who, event.what), []).append(event)
        # Gains and losses stay apart, or a cure after a wound would read as healing by damage.
        runs = [(key, list(run)) for key in steps for _, run in groupby(steps[key], _is_gain)]
        for (who, what), changes in runs:
            if changes[1:]:
                last = next(n for n, event in enumerate(self.events) if event is changes[-1])
                whole = Changed(who, what, changes[0].before, changes[-1].after, _causes(changes))
                self.events.insert(last + 1, whole)
                for change in changes:
                    change.detail = True

    def ping(self, *personas: Persona) -> None:
        if users := list(dict.fromkeys(filter(None, map(self.player_of, personas)))):
            self.tell(People("", users, ping=True))

    def player_of(self, persona: Persona) -> int:
        """The user who plays someone now: their owner, a stand-in, or 0 for nobody."""
        return persona.owner

    def button(self, label: str, action: Action, *, main: bool = False) -> None:
        """Offer an action. Inside `in_detail`, it waits behind the card's More button."""
        if not self.silent:
            self.tell(Button(label, action.code(), main, self.presser(action)))

    def menu(
        self, label: str, action: Action, field: str, choices: Iterable[Choice], picks: int = 1
    ) -> None:
        if listed := list(choices):
            self.tell(Menu(label, action.code(), field, listed, picks, self.presser(action)))

    @abstractmethod
    def presser(self, action: Action) -> Audience:
        """Whom a button for this action is meant for."""

    @contextmanager
    def apart(self, audience: Audience = EVERYONE) -> Iterator[list[AnyEvent]]:
        """Collect what follows in a list of its own, instead of telling it."""
        told: list[AnyEvent] = []
        with self._with(events=[], audience=audience):
            yield told
            told += self.events

    def privately(self, whose: Persona | int = GM) -> AbstractContextManager[None]:
        """Tell what follows to a persona's player and the GM, or the GM alone, and never to more.

        A public card shows that it has private details, so tell them whether or not there is
        anything to hide: "DP 0" as well as "DP 12".
        """
        to = whose if isinstance(whose, int) else whose.owner
        return self._with(audience=to if self.audience in (EVERYONE, to) else GM, _sealed=True)

    def everyone(self) -> AbstractContextManager[None]:
        """Let “the party” be every character for a while, as it is when time passes."""
        return self._with(whole_party=True)

    def group_only(self) -> AbstractContextManager[None]:
        """Within `everyone`, let “the party” be the present group again."""
        return self._with(whole_party=False)

    def in_detail(self) -> AbstractContextManager[None]:
        return self._with(_detail=True)

    def tersely(self) -> AbstractContextManager[None]:
        """Put the rolls and headlines that follow behind the More button, as for a mob."""
        return self._with(_terse=True)

    def dated(self, day: date) -> AbstractContextManager[None]:
        return self._with(_day=day)

    def announcing(self, topic: str = "") -> AbstractContextManager[None]:
        """Tell what follows in a channel message, sent through the outbox: one for each topic."""
        number = len(self._cards) + 1
        card = self._cards.setdefault(topic or number, number)
        if self.whole_party:
            self.common_news.add(card)
        return self._with(_card=card, audience=EVERYONE, _detail=False, _terse=False, _day=None)

    @contextmanager
    def _with(self, **manner: object) -> Iterator[None]:
        state = self.__dict__
        before = {name: state[name] for name in manner}
        state.update(manner)
        try:
            yield
        finally:
            state.update(before)
