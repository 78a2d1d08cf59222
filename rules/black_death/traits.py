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

Small = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]

Trigger = Literal[
    "action",  # chosen, in place of an attack
    "use",  # through /item use
    "hit",  # the bearer has hit the target
    "missed",  # the target has just missed the bearer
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
    yards: int = 0
    tags: tuple[str, ...] = ()


class Power(Effect, frozen=True, kw_only=True):
    """Something that happens: usually a save, and what befalls those who fail it."""

    trigger: Trigger = "action"
    reach: Literal["target", "enemies", "self"] = "target"
    tags: tuple[str, ...] = ()  # the danger
    limit: Period | None = None  # once in each
    save: str = ""  # anything that can be checked
    dice: Annotated[int, Meta(ge=2, le=5)] | None = None
    damage: str = ""  # a number, or dice such as 1d6
    damage_if_saved: Small = 0
    to: tuple[Ability, ...] = ("CON",)
    condition: str = ""
    rounds: str = ""
    minutes: str = ""
    function: str = ""  # for the odd ones; see powers.named

    def __post_init__(self) -> None:
        for amount in filter(None, (self.damage, self.rounds, self.minutes)):
            formula(amount)


class Trait(Entry, frozen=True, kw_only=True):
    """With no effects, the bot shows `text` and the GM rules."""

    effects: tuple[Modifier | Immune | Attack | Power, ...] = ()

    def references(self) -> Iterable[tuple[str, type[Entry], str]]:
        for effect in self.effects:
            if isinstance(effect, Power) and effect.condition:
                yield "effects", State, effect.condition

    def facts(self, book: Book) -> Iterable[str]:
        for effect in self.effects:
            if isinstance(effect, Modifier):
                when = f" ({', '.join(effect.when)})" if effect.when else ""
                yield f"{effect.value:+} {effect.to.replace('_', ' ')}{when}"


class State(Trait, frozen=True, kw_only=True):
    """What a condition does."""

    file = "conditions"
    noun = "condition"
    loses_turn: bool = False
    helpless: bool = False  # hit automatically
    out_of_fight: bool = False
    one_check: bool = False  # spent by the first check that it modifies
