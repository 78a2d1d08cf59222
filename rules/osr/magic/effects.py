"""What spells do once they are cast."""

from collections.abc import Callable
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.engine import Formula, Table, after, formula, hidden_if_foe, impose, lift, throw
from rules.core.model import Condition, Rolled
from rules.d20.conditions import book_condition, lift_any
from rules.osr.model import harm
from rules.osr.model.creature import Creature, hd_of, is_person, stat_block_of
from rules.osr.model.entries import TURN, ConditionEntry
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save
from rules.osr.model.spells import Spell, SpellEffect, Unit
from rules.osr.model.to_hit import Blow, roll_to_hit

_MINUTES: dict[Unit, int] = {"turn": TURN, "hour": 60, "day": 24 * 60}


class Casting(NamedTuple):
    spell: Spell
    caster: Creature
    level: int
    targets: list[Creature]
    status: str


def _roll_duration(
    table: Table, casting: Casting, unit: Unit, lasts: str, plus_level: bool
) -> Condition:
    """Roll a spell's duration, as a nameless condition whose value is the caster's level."""
    timer = Condition(name="", source=casting.caster.id, value=casting.level)
    length = throw(table, f"Duration in {unit}s", formula(lasts)) + casting.level * plus_level
    if unit == "round":
        timer.rounds, timer.turn_of = length, casting.caster.id
    elif unit in _MINUTES:
        timer.until = after(table, minutes=length * _MINUTES[unit])
    return timer


def _leave_on(
    table: Table, casting: Casting, timer: Condition, bearer: Creature, status: str
) -> None:
    name = table.book[ConditionEntry][status].name if status else casting.spell.name
    impose(table, bearer, replace(timer, name=name, trait=status))


def _mark_caster(table: Table, casting: Casting, timer: Condition) -> None:
    """A spell on a place is timed on its caster, who mustn't seem to be caught in a web."""
    if casting.status == ConditionId.WEBBED:
        impose(table, casting.caster, replace(timer, name=f"Has cast {casting.spell.name}"))
    else:
        _leave_on(table, casting, timer, casting.caster, casting.spell.upkeep)


def _resists(table: Table, casting: Casting, target: Creature) -> bool:
    spell = casting.spell
    if spell.people_only and not is_person(target):
        table.note(f"{spell.name} finds no hold on {target.name}.")
        with table.privately():
            table.note(f"{target.name} isn't tagged as a person. /gm edit changes tags.", "small")
        return True
    alone = [("singled out", spell.alone)] if spell.alone and len(casting.targets) == 1 else []
    return bool(spell.save and roll_save(table, target, spell.save, spell.danger, alone).passed)


def enchant(table: Table, casting: Casting) -> None:
    spell, caster, _, targets, status = casting
    if status == ConditionId.BLINDED:
        # A friend is handed the light; only an enemy gets it in the eyes.
        targets = [target for target in targets if target.is_foe != caster.is_foe]
    affected = [target for target in targets if not _resists(table, casting, target)]
    for target in affected if spell.ends else ():
        if not lift_any(table, target, *spell.ends):
            table.note(f"{target.name} had nothing for it to lift.")
    if spell.unit == "instant":
        return
    timer = _roll_duration(table, casting, spell.unit, spell.lasts, spell.plus_level)
    if spell.aim == "place" or spell.grips:
        _mark_caster(table, casting, timer)
    if spell.grips and affected:
        timer = _roll_duration(table, casting, "turn", spell.grips, False)
    for target in affected:
        if status == ConditionId.CHARMED:
            charm(table, target, caster.id, casting.level)
        elif status or spell.aim != "place":
            _leave_on(table, casting, timer, target, status)


def charm(table: Table, victim: Creature, source: str, level: int = 0) -> None:
    """Charm a victim until their next save, which comes sooner for the clever."""
    wits = victim.score("int")
    until = after(table, days=1 if wits >= 13 else 7 if wits >= 9 else 30)
    condition = book_condition(table, ConditionId.CHARMED, source=source, value=level, until=until)
    impose(table, victim, condition)


def save_against_charm_again(table: Table, victim: Creature, ended: Condition) -> None:
    if not roll_save(table, victim, "will", "charm").passed:
        table.note(f"The charm takes hold of {victim.name} again.")
        charm(table, victim, ended.source, ended.value)


def _cure(table: Table, casting: Casting) -> None:
    for target in casting.targets:
        if not lift_any(table, target, *casting.spell.ends):
            points = throw(table, "Healing", formula(casting.spell.dice))
            harm.heal(table, target, points, casting.spell.name)


def _wound(table: Table, casting: Casting) -> None:
    spell, caster = casting.spell, casting.caster
    touch = Blow(spell.name, formula(spell.dice))
    for target in casting.targets:
        if roll_to_hit(table, caster, target, touch):
            harm.hurt(table, target, throw(table, "Damage", touch.damage), spell.name)
        else:
            table.note(f"The touch misses {target.name}.")


def burn_web(table: Table, victim: Creature) -> bool:
    caught = lift_any(table, victim, ConditionId.WEBBED)
    if caught:
        harm.hurt(table, victim, throw(table, "Burning web", Formula(1, 6)), "the burning web")
    return caught


def _blast(table: Table, casting: Casting) -> None:
    spell = casting.spell
    faces = table.dice.faces(min(casting.level, 20), formula(spell.dice).sides)
    with hidden_if_foe(table, casting.caster):
        table.tell(Rolled("Damage", f"{len(faces)}{spell.dice}", faces, sum(faces)))
    for target in casting.targets:
        warded = spell.danger == "fire" and target.condition(ConditionId.RESIST_FIRE)
        damage = sum(max(face - 1, 1) for face in faces) if warded else sum(faces)
        cause = spell.name + (", less Resist Fire" if warded else "")
        if _resists(table, casting, target):
            damage, cause = max(damage // 2, 1), f"{cause}, halved"
        harm.hurt(table, target, damage, cause)
        if spell.danger == "fire" and not harm.is_dead(target):
            burn_web(table, target)


def missiles(level: int) -> int:
    return 3 if level >= 6 else 1


def _missile(table: Table, casting: Casting) -> None:
    spell = casting.spell
    aimed: list[Creature | None] = [*casting.targets] or [None]
    for target in islice(cycle(aimed), missiles(casting.level)):
        damage = throw(table, spell.name, formula(spell.dice))
        if target and not (
            target.condition(ConditionId.SHIELD) and roll_save(table, target, "will").passed
        ):
            harm.hurt(table, target, damage, spell.name)


def may_sleep(table: Table, creature: Creature) -> bool:
    """Whether Sleep can take a creature: it is living, awake, and of 4+1 Hit Dice or less."""
    plus = formula(stat_block_of(table, creature).hit_dice).plus if creature.stat_block else 0
    villain = creature.is_foe and creature.extra_hp > 0 and table.saga  # OSR-SOLO
    small = (hd_of(table, creature), plus) <= (4, 1) and not villain
    return small and "undead" not in creature.tags and not creature.condition(ConditionId.ASLEEP)


def _sleep(table: Table, casting: Casting) -> None:
    budget = throw(table, "Hit Dice put to sleep", formula(casting.spell.dice))
    sleepers = []
    for target in sorted(casting.targets, key=lambda target: hd_of(table, target)):
        cost = max(hd_of(table, target), 1)
        if cost <= budget and may_sleep(table, target):
            budget -= cost
            sleepers.append(target)
    enchant(table, casting._replace(targets=sleepers))
    if awake := len(casting.targets) - len(sleepers):
        table.note(f"Still awake: {awake}.")


def _remove_fear(table: Table, casting: Casting) -> None:
    for target in casting.targets:
        routed = table.fight.routed if table.fight else []
        if target.id in routed or any(map(target.condition, casting.spell.ends)):
            with hidden_if_foe(table, casting.caster):
                saved = roll_save(table, target, "will", "fear", [("Remove Fear", casting.level)])
            if saved.passed:
                lift_any(table, target, *casting.spell.ends)
            if saved.passed and target.id in routed:
                routed.remove(target.id)
                table.note(f"{target.name} rallies.")
    enchant(table, casting._replace(spell=replace(casting.spell, ends=())))


def _mirror_image(table: Table, casting: Casting) -> None:
    casting.caster.images = throw(table, "Images", formula(casting.spell.dice))
    enchant(table, casting)


def _dispel(table: Table, casting: Casting) -> None:
    stubborn = {entry.id for entry in table.book[ConditionEntry] if entry.stubborn}
    for target in casting.targets:
        magic = [c for c in target.conditions if c.value and c.trait not in stubborn]
        if not magic:
            table.note(f"{target.name} is under no spell that it can end.")
        for condition in magic:
            risk = 5 * (condition.value - casting.level)
            if risk > 0:
                with table.privately():
                    holds = throw(table, f"Fails on {risk} or less", Formula(1, 100)) <= risk
                if holds:
                    table.note(f"{target.name}: {condition.name} holds.")
                    continue
            lift(table, target, condition)


SPELL_EFFECTS: dict[SpellEffect, Callable[[Table, Casting], None]] = {
    "enchant": enchant,
    "cure": _cure,
    "wound": _wound,
    "blast": _blast,
    "missile": _missile,
    "sleep": _sleep,
    "embolden": _remove_fear,
    "mirror": _mirror_image,
    "dispel": _dispel,
}
