"""How the bot plays a foe's turn, and in a forecast a character's too (OSR-TACTICS)."""

from collections.abc import Iterator

from rules.core.engine import Table, Tally, times_used, use
from rules.core.fight.targeting import side
from rules.core.model import Action, Cast, Check, Use
from rules.d20 import reach
from rules.d20.conditions import lift_any
from rules.d20.moves import tally
from rules.d20.spells import note_spell
from rules.osr.combat.attack import blows_of_turn, likely_weapon, may_cleave, range_modifier
from rules.osr.combat.blow import strike
from rules.osr.magic import casting
from rules.osr.magic.effects import may_sleep
from rules.osr.magic.targets import likely_targets
from rules.osr.magic.turning import attempt_turning
from rules.osr.model import harm
from rules.osr.model.arms import FISTS
from rules.osr.model.creature import Creature, feature_rank, is_person, stat_block_of
from rules.osr.model.entries import Turning, Weapon
from rules.osr.model.ids import ConditionId
from rules.osr.model.spells import Potion, Spell
from rules.osr.model.stat_blocks import Hireling
from rules.osr.model.to_hit import reveal
from rules.osr.monsters import powers

DISABLING = (ConditionId.ASLEEP, ConditionId.CHARMED, ConditionId.HELD, ConditionId.WEBBED)


def act(table: Table, who: Creature, target: Creature) -> Tally:
    """Take a turn of plain tactics: get loose, get up, and cast, turn undead or strike."""
    if who.conditions:
        if who.condition(ConditionId.GRAPPLED):
            harm.break_free(table, who)
            return Tally()
        lift_any(table, who, ConditionId.PRONE, ConditionId.DISARMED)
    if who.prepared and (cast := _cast(table, who, target)) is not None:
        return cast
    if who.class_id and "undead" in target.tags and _turn_undead(table, who):
        return Tally()
    if breathed := powers.breathe(table, who, target):
        return tally(breathed)
    if powers.gaze(table, who, target):
        return tally([(target, True)])
    return _strike(table, who, target)


def is_servant(table: Table, who: Creature) -> bool:
    block = stat_block_of(table, who) if who.stat_block else None
    return isinstance(block, Hireling) and not block.fights


def bold_moves(table: Table, who: Creature, target: Creature, is_hurt: bool) -> Iterator[Action]:
    for item in who.pack if is_hurt else ():
        spell = item.potion and table.book[Potion][item.potion].spell
        if spell and table.book[Spell][spell].working == "cure":
            yield Use(item.label, who.id, who.id)
    for known in casting.castable(table, who) if who.prepared else ():
        if targets := _targets(table, who, known, target):
            yield Cast(known.name, who.id, "" if targets[1:] else targets[0].id)
    if "undead" in target.tags and _may_turn(table, who):
        yield Check(table.book[Turning]["turn_undead"].name, who.id)


def _targets(table: Table, caster: Creature, spell: Spell, target: Creature) -> list[Creature]:
    """Those on whom a spell is worth casting. A foe casts whatever its line lists."""
    if spell.working == "cure":
        friends = (f for f in side(table, Creature, caster) if not harm.is_dead(f))
        return [f for f in friends if f.hp <= (f.max_hp // 2 if caster.is_foe else 0)][:1]
    fights = spell.working in ("blast", "missile") or spell.status in DISABLING
    futile = (spell.people_only and not is_person(target)) or (
        spell.working == "sleep" and not may_sleep(table, target)
    )
    if futile or not (fights or caster.is_foe):
        return []
    return likely_targets(table, caster, spell, target) or []


def _cast(table: Table, caster: Creature, target: Creature) -> Tally | None:
    for spell in casting.castable(table, caster):
        if targets := _targets(table, caster, spell, target):
            note_spell(table, caster, spell.name, targets)
            before = [(each.hp, len(each.conditions)) for each in targets]
            casting.take_effect(table, caster, spell, targets, spell.status)
            casting.pay(table, caster, spell)
            if spell.working not in ("blast", "missile"):  # its own lines say what it did
                return Tally()
            return tally(
                [
                    (each, (each.hp, len(each.conditions)) != was)
                    for each, was in zip(targets, before, strict=True)
                    if each.is_foe != caster.is_foe
                ]
            )
    return None


def _may_turn(table: Table, priest: Creature) -> bool:
    has_failed = times_used(table, priest, "turn_undead", "fight")
    return bool(feature_rank(table, priest, "turn_undead")) and not has_failed


def _turn_undead(table: Table, priest: Creature) -> bool:
    if not _may_turn(table, priest):
        return False
    turning = table.book[Turning]["turn_undead"]
    attempt_turning(table, priest, turning, Check(turning.name))
    return True


def _arms(
    table: Table, attacker: Creature, target: Creature, apart: int
) -> tuple[Weapon, bool] | None:
    """A weapon that can get at the target, and whether it is a foe's missile."""
    if not attacker.stat_block:
        weapon = likely_weapon(table, attacker, target)
        return (weapon, False) if weapon else None
    if not apart or reach.can_reach(table, attacker, target):
        return FISTS, False
    shoots = reach.in_range(table, attacker, target, stat_block_of(table, attacker).range)
    return (FISTS, True) if shoots else None


def _strike(table: Table, attacker: Creature, target: Creature) -> Tally:
    apart = reach.gap(table, attacker, target)
    if (armed := _arms(table, attacker, target, apart)) is None:
        return reach.advance(table, attacker)
    weapon, thrown = armed
    if attacker.conditions:
        reveal(table, attacker)
    if apart and not (thrown or weapon.ammunition):
        reach.step_in(table, attacker, target)
    results = []
    for blow in blows_of_turn(table, attacker, weapon, thrown=thrown, single=False):
        if blow.ranged:
            blow.to_hit += range_modifier(table, attacker, weapon, target)
        while victim := target if target.hp > 0 else next(harm.enemies(table, attacker), None):
            results.append((victim, strike(table, attacker, victim, blow)))
            if victim.hp > 0 or blow.ranged or not may_cleave(table, attacker):
                break
            use(table, attacker, "cleave", "round", attacker.level)
    return tally(results)
