"""This topic's share of the game."""

from rules.black_death.checks import check
from rules.black_death.combat import death, luck
from rules.black_death.creature import Creature
from rules.black_death.harm import in_words, is_down, wound
from rules.black_death.monsters.muster import muster
from rules.black_death.scores import current
from rules.core.game import Chapter, Combat, Tally
from rules.core.table import Table
from rules.core.tracker import follow_up
from rules.core.turns import note_turn
from rules.core.verbs import Attack
from rules.core.whom import acting, named


def act(table: Table, attacker: Creature, target: Creature) -> Tally:
    hit = check(table, attacker, "fighting").passed
    if hit:
        wound(table, target, {"CON": 1}, attacker.name, by=attacker)
    return Tally(1, hit)


def attack(table: Table, action: Attack) -> None:
    attacker = acting(table, Creature, action.actor)
    act(table, attacker, named(table, Creature, action.target))
    note_turn(table, attacker)
    follow_up(table, attacker)


COMBAT = Combat(
    muster=muster,
    initiative=lambda table, creature: (table.dice.die() + current(table, creature, "AGI"),),
    rolls_initiative=lambda table: True,
    is_down=is_down,
    wounds=in_words,
    start_turn=lambda table, creature: True,
    act=act,
    tactics="Everyone attacks.",
)
CHAPTERS = (Chapter(handlers={Attack: attack}), luck.CHAPTER, death.CHAPTER)
