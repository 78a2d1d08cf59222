"""What exploring a site asks of a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from rules.core.model.actions import Cast
from rules.core.model.sites import Band, Reaction, Room, Site, Trap

if TYPE_CHECKING:
    from rules.core.engine.table import Table

# "force" is for a stuck door and "break" for a locked one. "flee" leads everyone's escape.
# "search" is for secret doors, and "spot" for a trap.
Feat = Literal["search", "spot", "listen", "force", "break", "pick", "disarm", "flee"]


@dataclass(frozen=True, kw_only=True)
class Dungeon:
    """`Any` is the game's own Persona, and a last `int` is the site's level."""

    kinds: Sequence[str]  # the ids of the kinds of site that suit it
    level: Callable[[Table], int]  # that suits the party
    stock: Callable[[Table, Room, Site], None]  # put foes, a trap or treasure in an empty room
    wanderers: Callable[[Table, Site], Band]
    # How good someone is at a feat, so that the best may try it, or None if they can't at all.
    knack: Callable[[Table, Any, Feat], float | None]
    attempt: Callable[[Table, Any, Feat], bool]  # roll it and tell it
    spring: Callable[[Table, Any, Trap, int], bool]  # a save, then harm; whether they were caught
    # Whether the party shakes off surprise. The flag says that the die only just brought it.
    alert: Callable[[Table, bool], bool]
    reaction: Callable[[Table, Any], Reaction]  # of foes like this one, when spoken to
    # Light what someone carries, using it up: its name, and the minutes that it lasts.
    light: Callable[[Table, Any], tuple[str, int] | None]
    loot: Callable[[Table, int, int], None]  # put a room's treasure of that size in the chest
    # The casting that would give light, if someone has such a spell.
    light_spell: Callable[[Table, Any], Cast | None] = lambda table, who: None
    # Who holds the light of this name that someone has struck.
    bearer: Callable[[Table, Any, str], Any] = lambda table, who, light: who
    homecoming: Callable[[Table], None] = lambda table: None  # offer what treasure earns outside
    turn_minutes: int = 10
    wander_every: int = 3  # turns between one-in-six chances of wandering foes
