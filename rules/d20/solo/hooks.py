"""What the shared town and dungeon ask of each d20 game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.engine import Table, offers
from rules.core.engine.solo import Attempt
from rules.core.inventory.belongings import Chest
from rules.core.model import Persona
from rules.core.model.episodes import Episode, Plot
from rules.core.solo.market import Ware


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """`Any` is the game's own Persona. Money is in the smallest coin."""

    episodes: type[Episode]
    plots: type[Plot]
    town: str
    pitch: str
    prologue: str
    primer: str  # how characters grow
    house_rules: Mapping[str, str]
    ruling: Callable[[Table, offers.Offer], int]

    callings: Mapping[str, str]
    parts: Iterable[tuple[str, ...]]  # a party wants one class from each. The first can be hired.
    women: tuple[str, ...] = ()  # classes that are theirs alone
    recruit: Callable[[Table, str, int], Persona]  # of that class and level
    level: Callable[[Any], int]
    can_rise: Callable[[Table, Any], bool]
    rise: Callable[[Table, Any], None]  # a level, with the suggested choices
    spells: Callable[[Table, Any], list[str]]  # the names of those known
    a_level: Callable[[Table], int]  # the XP that is reckoned as one, at this depth
    gain_xp: Callable[[Table, Any, int], None]
    reward: Callable[[Table, bool], None]  # on coming home from a quest, won or not

    hp: Callable[[Table, Any], tuple[int, int]]  # now, and at most
    set_hp: Callable[[Table, Any, int], None]
    tend: Callable[[Table, Any], None]  # onto their feet, if they live
    drink: Callable[[Table, Any], int]  # one of the party's healing potions: what it heals, or 0
    ailments: Callable[[Table, Any], list[str]]  # what the healer cures, beyond wounds
    cure: Callable[[Table, Any], None]
    unequip: Callable[[Any], None]
    kill: Callable[[Table, Any, str], None]

    attempt: Callable[[Table, Any, str, str, int], Attempt]  # a check, its difficulty, and edge
    scouting: str  # the check for finding a way down
    danger: int = 0  # added to a depth's level, for the foes who live there
    weight: Callable[[Table, str], int]  # the levels of character that one such foe matches
    toughen: Callable[[Table, Any, float], None]  # multiply a foe's HP
    toughness: tuple[float, ...]  # that, for each depth's villain, tuned by benchmarks/player.py

    chest: type[Chest]
    unit: Callable[[int], int]  # of an episode's money, at a depth
    loot: Callable[[Table, int], None]  # so many good finds
    loot_hint: str
    potion: Callable[[Table], None]
    provision: Callable[[Table], None]  # light and ammunition for a descent
    hand_out: Callable[[Table], None]  # whatever in the chest someone has a use for
    item_name: Callable[[Table, Any], str]
    resale: Callable[[Table, Any], int]  # of a stack left in the chest
    wares: Callable[[Table, int], Iterable[Ware]]  # at a depth
