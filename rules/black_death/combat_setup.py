"""What a fight asks of Black Death."""

from collections.abc import Iterator
from functools import partial

from rules.black_death.characters import fight_moves as skills
from rules.black_death.combat import (
    aftermath,
    fight_moves,
    luck,
    magic_bullets,
    reach,
    rounds,
    tactics,
    tricks,
)
from rules.black_death.equipment import fight_moves as items
from rules.black_death.magic import fight_moves as spells
from rules.black_death.model import harm
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.monsters import motives
from rules.black_death.monsters.spawning import spawn
from rules.core.engine import Move, Table
from rules.core.engine.game import Combat


def _start_turn(table: Table, who: Creature) -> bool:
    can_act = rounds.start_turn(table, who)
    if can_act and who.is_character and not table.unattended:
        luck.start_turn(table, who)
    return can_act


def _moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    """All that a character can do now. A full menu drops the last."""
    yield from luck.moves(table, who)
    yield from fight_moves.attacks(table, who, target)
    yield from skills.moves(table, who, target)
    yield from items.moves(table, who, target)
    yield from spells.moves(table, who, target)
    yield from fight_moves.flourishes(table, who, target)


COMBAT = Combat(
    make_foe=spawn,
    initiative=rounds.initiative,
    rolls_initiative=lambda table: True,
    is_down=harm.is_down,
    worth=aftermath.worth,
    wounds=harm.wounds_in_words,
    start_turn=_start_turn,
    act=partial(tactics.act, cast=spells.cast_if_better),
    tactics=tactics.TACTICS,
    moves=_moves,
    is_servant=lambda table, who: who.stat_block == "villager",  # the trades of p. 28
    aid=skills.aid,
    pauses=(harm.HELD_WOUND, tricks.SWEPT, magic_bullets.STRAY),
    health=tactics.health,
    motive=motives.motive,
    breaks=motives.breaks,
    is_fleeing=lambda table, foe: foe.condition(ConditionId.FLEEING) is not None,
    speed=reach.speed,
    run=reach.RUN,
    escapes=reach.escapes,
)
