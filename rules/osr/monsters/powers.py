"""Poison, paralysis, drain, gazes, breath and the like (OSR-POWERS)."""

from itertools import islice

from rules.core.engine import Chapter, Table, after, formula, impose, throw
from rules.d20 import reach
from rules.d20.conditions import book_condition
from rules.osr.model import harm
from rules.osr.model.creature import LOWEST_SCORE, Creature
from rules.osr.model.entries import ABILITIES, TURN, Ability
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save
from rules.osr.model.stat_blocks import Monster, Power
from rules.osr.model.to_hit import Blow

RANGE = 30  # feet, of a gaze or a breath
BREATHED_ON = 3


def _powers(table: Table, who: Creature, *workings: str) -> list[Power]:
    kind = table.book[Monster].by_id.get(who.stat_block) if who.stat_block else None
    if not (kind and kind.powers):
        return []
    return [p for id in kind.powers if (p := table.book[Power][id]).working in workings]


def _saves(table: Table, victim: Creature, power: Power) -> bool:
    return bool(power.save and roll_save(table, victim, power.save, power.danger).passed)


def _drain(table: Table, victim: Creature, ability: Ability, points: int, cause: str) -> None:
    before = victim.score(ability)
    if points := min(points, before - LOWEST_SCORE):
        with harm.adjusting_hp(table, victim):
            victim.drained[ability] = victim.drained.get(ability, 0) + points
            table.changed(victim, ABILITIES[ability], before, victim.score(ability), cause)


def _afflict(table: Table, foe: Creature, victim: Creature, power: Power) -> None:
    spared = victim.hp <= 0 or "undead" in victim.tags
    if spared or (power.status and victim.condition(power.status)):
        return
    if _saves(table, victim, power):
        table.note(f"{victim.name} resists {foe.name}'s {power.name.lower()}.")
    elif power.status:
        condition = book_condition(table, power.status, source=foe.id)
        if power.rounds:
            condition.rounds = throw(table, "Rounds", formula(power.rounds), by=foe)
            condition.through_turn = True
        elif power.turns:
            turns = throw(table, "Turns", formula(power.turns), by=foe)
            condition.until = after(table, minutes=turns * TURN)
        impose(table, victim, condition)
    else:
        points = throw(table, power.name, formula(power.dice), by=foe)
        if power.drains:
            _drain(table, victim, power.drains, points, power.name.lower())
        else:
            harm.hurt(table, victim, points, power.name.lower())


def follow_hit(table: Table, attacker: Creature, target: Creature, blow: Blow) -> None:
    for power in _powers(table, attacker, "hit", "last_hit"):
        kind = table.book[Monster][attacker.stat_block]
        # A shot brings only what a stat line gave to that very attack.
        carries = not blow.ranged or power.id in kind.brought_by
        if carries and kind.brings(power, blow.number):
            _afflict(table, attacker, target, power)


def dangers_rolled(table: Table, foe: Creature) -> set[str]:
    """What the bot itself rolls a save against, when this foe hits."""
    return {p.danger or p.id for p in _powers(table, foe, "hit", "last_hit") if p.save}


def resists(table: Table, attacker: Creature, target: Creature, blow: Blow) -> bool:
    """Whether the target takes only half of a blow, for want of magic or silver."""
    wards = _powers(table, target, "resist")
    if not wards or blow.plus or attacker.condition(ConditionId.STRIKING):
        return False
    return any(ward.yields_to not in blow.weapon.tags for ward in wards)


def gaze(table: Table, foe: Creature, target: Creature) -> bool:
    """Use a gaze before attacking. Returns whether that put the target out of the fight."""
    gazes = _powers(table, foe, "gaze")
    if not (
        gazes and reach.in_range(table, foe, target, RANGE) and harm.is_fighting(table, target)
    ):
        return False
    for power in gazes:
        _afflict(table, foe, target, power)
    return not harm.is_fighting(table, target)


def breathe(table: Table, foe: Creature, target: Creature) -> list[tuple[Creature, bool]]:
    """One turn in three, breathe in place of attacking. Returns whom it caught."""
    breaths = _powers(table, foe, "breath")
    if not (breaths and reach.in_range(table, foe, target, RANGE) and table.dice.die() <= 2):
        return []
    power, others = breaths[0], (one for one in harm.enemies(table, foe) if one is not target)
    victims = [target, *islice(others, BREATHED_ON - 1)]
    table.note(f"{foe.name} looses its {power.name.lower()}.", "bold")
    dice = formula(power.dice)
    rolled = throw(table, power.name, dice, by=foe)
    for victim in victims:
        warded = power.danger == "fire" and victim.condition(ConditionId.RESIST_FIRE)
        damage = max(rolled - dice.dice, dice.dice) if warded else rolled
        damage = max(damage // 2, 1) if _saves(table, victim, power) else damage
        harm.hurt(table, victim, damage, power.name.lower())
    return [(victim, True) for victim in victims]


def regenerate(table: Table, foe: Creature) -> None:
    for power in _powers(table, foe, "regenerate"):
        if 0 < foe.hp < foe.max_hp:
            points = throw(table, power.name, formula(power.dice), by=foe)
            harm.heal(table, foe, points, power.name.lower())


CHAPTER = Chapter(entries=[Power])
