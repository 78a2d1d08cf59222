"""An automatic player for campaigns with no GM. It reads and presses only what a person sees.

python -m benchmarks.player SEED [careful|random|tempted] [GAME] prints a whole playthrough.
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Literal, NamedTuple, cast

from bot.cards.compose import visible
from bot.games.books import book_of
from bot.games.registry import DEFAULT_GAME, GAMES
from rules.core.engine import Game, Moment, Table, User
from rules.core.engine.dice import Dice
from rules.core.fight.flow import play
from rules.core.model import (
    Action,
    AnyEvent,
    Button,
    Campaign,
    Changed,
    Headline,
    Menu,
    Note,
    Rolled,
    decode_action,
)
from rules.core.model.documents import Calendar
from rules.core.model.saga import Saga
from rules.core.solo import card
from rules.core.solo.actions import Play

Style = Literal["careful", "random", "tempted"]
LEADER = User(2, name="ann", rights=frozenset({"lead"}))
MOST_PRESSES = 1500
# What a careful player makes of the words in a choice's hint.
WORTH = {
    r"edge \+": 2, r"threat \+": -2, r"doom \+": -2, "doom −": 2, "threat −": 2, "AP": 1, "gain": 1,
    "treasure": 2, "healed": 2, "friend": 1, "enemy": -1, "fight": -2, "hard fight": -3,
    "a wound": -1, "prevail": 2, "settle it": 2,
    "disease": -3, "falls ill": -5, "half your": -2, "pay": -0.5, "ruin": -2, "quest is lost": -20,
    "the end": -100, "forgiven": 2, "XP": 1, "loot": 2, "potion": 1,
    "good omen": 1.5, "ill omen": -1.5,
}  # fmt: skip
SINS = {"sin of": 2.5, "grave sin": 2, r"\dD damnation": 6}


class DeadEnd(Exception):
    """The story isn't over, and the player has nothing to press."""


class Control(NamedTuple):
    label: str
    code: str
    hint: str = ""
    in_menu: bool = False


@dataclass
class Run:
    """One campaign, played through the rules with no Discord."""

    seed: int
    style: Style = "careful"
    game: Game = DEFAULT_GAME
    documents: dict[str, bytes] = field(default_factory=dict)
    seq: int = 0
    reply: list[AnyEvent] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    episodes: list[str] = field(default_factory=list)  # in the order met
    tries: Counter[str] = field(default_factory=Counter)  # so that a stubborn door is given up
    presses: int = 0
    first_roll: int = 0  # the press that brought it
    first_quest: int = 0  # and the one that ended that

    def __post_init__(self) -> None:
        self.rng = Random(self.seed)
        table = self.table()
        table.put(Campaign(name="Alone", game=self.game.id, leader=LEADER.id))
        table.put(Calendar(day=self.game.first_day))
        table.fire(Moment.OPENING)
        self.save(table)
        self.do(Play())

    def table(self, user: User = LEADER) -> Table:
        self.seq += 1
        dice, now = Dice(self.seed * 100_003 + self.seq), datetime(2026, 1, 1, tzinfo=UTC)
        book = book_of(self.game)
        return Table(
            self.game, book, self.documents, user=user, seq=self.seq, now=now, dice=lambda: dice
        )

    def save(self, table: Table) -> None:
        merged = {**self.documents, **table.changes()}
        self.documents = {key: body for key, body in merged.items() if body is not None}

    @property
    def saga(self) -> Saga:
        return self.table().get(Saga, "")

    def do(self, action: Action, user: User = LEADER) -> Table:
        table = self.table(user)
        table.set_audience(action)
        play(table, action)
        if not action.view:
            self.save(table)
        self.reply = [event for event in visible(table.events, user) if not event.detail]
        self.transcript += _lines(self.reply)
        return table

    def card(self) -> list[AnyEvent]:
        table = self.table()
        card.draw(table, table.get(Saga, ""))
        return table.events

    def press(self) -> None:
        """Press something on the live card or, in a site, on the last reply."""
        shown = self.card()
        self.transcript += ["", *(f"  | {line}" for line in _lines(shown))]
        causes = [one for one in _controls(self.reply) if one.code.startswith("Join")]
        controls = causes or _controls(shown or self.reply)
        if not controls:
            raise DeadEnd("\n".join(self.transcript[-30:]))
        chosen = (
            self.rng.choice(controls) if self.style == "random" else max(controls, key=self._worth)
        )
        self.transcript += [f"> {chosen.label}", ""]
        self.presses += 1
        self.tries[chosen.label] += 1
        if chosen.code.startswith("Choose"):
            self.tries.clear()
        self.do(decode_action(chosen.code, self.game.actions))
        saga = self.saga
        if saga.screen == "episode" and self.episodes[-1:] != [saga.episode]:
            self.episodes.append(saga.episode)
        if not self.first_roll and any(isinstance(event, Rolled) for event in self.reply):
            self.first_roll = self.presses
        if not self.first_quest and (saga.done or saga.failed):
            self.first_quest = self.presses

    def _worth(self, control: Control) -> float:
        label, luck = control.label, self.rng.random()
        if control.code.startswith("SiteMove"):
            unexplored = re.search(
                r": (door|secret|arch|stairs|portcullis|force|pick|break|use)", label
            )
            onward = 2 * bool(unexplored) + 1.5 * ("untried" in control.hint)
            # A stubborn door gives way to other ways, but it may be the only one.
            onward -= min(self.tries[label] / 3, 2) * bool(re.search("force|pick", label))
            onward += 3 * (label in ("Talk", "Search", "Explore on", "Fight the guards"))
            return luck + onward - 9 * label.startswith("Leave")
        if control.code.startswith("BreakOff"):  # only a hopeless fight is given up
            return 1 if label == "Break off" else -1
        if not control.code.startswith("Choose"):  # in a fight, the card's first move
            return (
                luck
                if control.code.startswith("Join")
                else -control.in_menu - (label == "End turn")
            )
        trades = re.match(r"Market|Sell|Buy", label) and self.saga.screen == "town"
        if trades or re.match(r"Spend|Level up|Winter|The healer|The inn", label):
            return 50 + luck - control.in_menu
        if label.startswith(("Rest a", "Hire a", "Let it take")) or (
            label == "The church" and self.style == "tempted"
        ):
            return -50
        odds = int(found[1]) / 100 if (found := re.search(r"(\d+)%\)", label)) else 1
        gains, _, losses = control.hint.partition("Failure:")
        return (
            luck
            + odds * self._weigh(gains)
            + (1 - odds) * self._weigh(losses)
            + (label == "The church")
        )

    def _weigh(self, hint: str) -> float:
        sign = 1 if self.style == "tempted" else -1
        weights = WORTH | {words: sign * weight for words, weight in SINS.items()}
        return sum(weight for words, weight in weights.items() if re.search(words, hint))

    def finish(self) -> "Run":
        while not self.saga.ending:
            if self.presses >= MOST_PRESSES:
                raise DeadEnd("It never ends:\n" + "\n".join(self.transcript[-60:]))
            self.press()
        self.transcript += _lines(self.card())
        return self


def _controls(events: list[AnyEvent]) -> list[Control]:
    notes = [event.text for event in events if isinstance(event, Note)]
    found = []
    for event in events:
        if isinstance(event, Button):
            hint = next((note for note in notes if note.startswith(f"▸ {event.label}: ")), "")
            found.append(Control(event.label, event.action, hint.removeprefix(f"▸ {event.label}")))
        elif isinstance(event, Menu) and not event.action:
            found += [Control(one.label, one.value, one.hint, True) for one in event.choices]
    looks = (
        "Advance",
        "ShowTracker",
        "Join[]",
        'Join[""',
        "Skip",
        "FightItOut",
        "ChooseTarget",
        "ChooseGame",
    )
    return [one for one in found if one.label == "Fight on" or not one.code.startswith(looks)]


def _lines(events: list[AnyEvent]) -> list[str]:
    lines = []
    for event in events:
        match event:
            case Headline():
                lines.append(f"# {event.text}")
            case Note():
                lines.append(event.text)
            case Rolled():
                lines.append(f"{event.what}: {event.outcome} ({event.total}, {event.needed})")
            case Changed():
                lines.append(f"{event.who}: {event.what} {event.before} → {event.after}")
            case Button():
                lines.append(f"[{event.label}]")
    return lines


if __name__ == "__main__":
    style = cast("Style", sys.argv[2]) if sys.argv[2:] else "careful"
    game = GAMES[sys.argv[3]] if sys.argv[3:] else DEFAULT_GAME
    print("\n".join(Run(int(sys.argv[1]), style, game).finish().transcript))
