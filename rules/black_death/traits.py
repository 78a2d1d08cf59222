"""The one shape of classes, gear, mutations, conditions and monsters' specials.

A Modifier's `to` is an ability, a skill's id, or one of: check (any), courage,
magic_resistance, dice, company (a check of anyone travelling with the bearer), armor, damage,
damage_taken, initiative, speed, speed_percent, luck.

Tags, for `when`, `unless` and Immune, are a danger (fire, poison, disease, injury, fear, magic),
a stance (melee, missile, charging), check:<what>, ability:<ability>, foe:<type> or with:<item>.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from rules.black_death.skills import Ability
from rules.core.book import Book, Entry
from rules.core.conditions import Period
from rules.core.dice import formula
from rules.core.effects import Effect, Immune, Modifier
from rules.core.pack import stacked
from rules.core.words import listed

Small = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]

Trigger = Literal[
    "action",  # chosen, in place of an attack
    "use",  # through /item use
    "hit",  # the bearer has hit the target
    "missed",  # the target has just missed the bearer
    "struck",  # the target has just hit the bearer
    "felled",  # CON has reached 0, and the bearer is about to be judged down
    "gaze",  # the target dares to look at the bearer
    "kill",
    "death",
    "sight",  # once a fight, on each enemy
    "turn",  # as each of the bearer's turns starts
    "day",
    "gained",
]


class Attack(Effect, frozen=True, kw_only=True):
    """A way of attacking that needs no weapon from the lists."""

    name: str
    skill: Literal["fighting", "marksmanship"] = "fighting"
    damage: Small = 1
    to: tuple[Ability, ...] = ("CON",)
    bonus: Bonus = 0
    count: Annotated[int, Meta(ge=1, le=10)] = 1
    trick: str = ""
    yards: Annotated[int, Meta(ge=0, le=1000)] = 0
    tags: tuple[str, ...] = ()
    optional: bool = False  # made only when named, in place of the others
    limit: Period | None = None  # once in each


class Power(Effect, frozen=True, kw_only=True):
    """Something that happens: usually a save, and what befalls those who fail it."""

    trigger: Trigger = "action"
    reach: Literal["target", "enemies", "self", "held"] = "target"
    tags: tuple[str, ...] = ()  # the danger
    limit: Period | None = None  # once in each
    per_target: bool = False  # the limit is on each victim, whoever bears the trait
    chance: Annotated[int, Meta(ge=1, le=6)] = 6  # in 6
    tactic: bool = False  # an action that plain tactics take unprompted
    save: str = ""  # anything that can be checked
    dice: Annotated[int, Meta(ge=2, le=5)] | None = None
    damage: str = ""  # a number, or dice such as 1d6
    damage_if_saved: Small = 0
    heal: str = ""
    to: tuple[Ability, ...] = ("CON",)
    condition: str = ""
    rounds: str = ""
    minutes: str = ""
    function: str = ""  # for the odd ones; see powers.named

    def __post_init__(self) -> None:
        for amount in filter(None, (self.damage, self.heal, self.rounds, self.minutes)):
            formula(amount)


class Trait(Entry, frozen=True, kw_only=True):
    """With no effects, the bot shows `text` and the GM rules."""

    effects: tuple[Modifier | Immune | Attack | Power, ...] = ()

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        for effect in self.effects:
            if isinstance(effect, Power) and effect.condition:
                yield "effects", State, effect.condition

    def facts(self, book: Book) -> Iterable[str]:
        return (describe(effect) for effect in self.effects if type(effect) is not Power)


class State(Trait, frozen=True, kw_only=True):
    """What a condition does."""

    file = "conditions"
    noun = "condition"
    loses_turn: bool = False
    helpless: bool = False  # hit automatically
    out_of_fight: bool = False
    one_check: bool = False  # spent by the first check that it modifies


def describe(effect: Effect) -> str:
    """An effect as /rules shows it. A power is left to its trait's text."""
    if isinstance(effect, Modifier):
        text = f"{effect.value:+} {_plain(effect.to)}"
    elif isinstance(effect, Immune):
        text = f"Immune to {_plain(effect.to)}"
    elif isinstance(effect, Attack):
        parts = [
            f"{effect.damage} damage to {listed(effect.to)}",
            f"{effect.skill.title()} {effect.bonus:+}" if effect.bonus else "",
            f"{effect.yards} yd" if effect.yards else "",
            f"once in each {effect.limit}" if effect.limit else "",
        ]
        name = stacked(effect.name, effect.count)
        text = f"{'Or ' * effect.optional}{name}: {', '.join(filter(None, parts))}"
    else:
        return ""
    limits = [*map(_plain, effect.when), *(f"not {_plain(tag)}" for tag in effect.unless)]
    return f"{text} ({', '.join(limits)})" if limits else text


def _plain(tag: str) -> str:
    prefix, _, word = tag.rpartition(":")
    lead = {"foe": "against ", "with": "with "}.get(prefix, "")
    return lead + word.replace("_", " ")
