"""The roll to hit, which weapons and touch spells both make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.engine import Formula, Table, lift
from rules.core.engine.rolls import nonzero
from rules.core.model import Rolled, Term, immunity, total
from rules.d20.conditions import lift_any
from rules.d20.rolls import d20_chance, succeeds, tell_attack
from rules.osr.model import arms, harm
from rules.osr.model.arms import FISTS
from rules.osr.model.creature import (
    Creature,
    attack_bonus,
    condition_bonuses,
    condition_entries,
    effect_sources,
)
from rules.osr.model.entries import Move, Weapon
from rules.osr.model.ids import ConditionId


@dataclass(slots=True)
class Blow:
    name: str
    damage: Formula
    weapon: Weapon = FISTS
    ranged: bool = False
    to_hit: list[Term] = field(default_factory=list)
    plus: int = 0  # of a magic weapon
    number: int = 0  # among a foe's attacks, of which one may be its sting
    sneak_dice: int = 0
    smites: bool = False
    special: Move | None = None


def roll_to_hit(table: Table, attacker: Creature, target: Creature, blow: Blow) -> int:
    """Returns how often damage is rolled: 0 for a miss, 1 for a hit and 2 for a critical."""
    tags = ("missile",) if blow.ranged else ("melee",)
    bonus = attack_bonus(table, attacker)
    terms = [("attack", bonus)] if bonus else []
    terms += attacker.term("dex" if blow.ranged else "str") + weapon_bonuses(attacker, blow)
    terms += blow.to_hit
    if attacker.conditions or target.conditions:
        terms += condition_bonuses(table, attacker, "attack", tags)
        terms += condition_bonuses(table, target, "attackers", tags)
    armor = arms.armor_terms(table, target, melee=not blow.ranged)
    face, bonus, ac = table.dice.die(20), total(terms), total(armor)
    helpless = not blow.ranged and harm.is_helpless(table, target)
    hit = helpless or succeeds(face, bonus, ac, naturals=True)  # OSR-HIT
    critical = hit and face >= (19 if "critical" in attacker.styles else 20)
    if not table.silent:
        outcome = "critical hit" if critical else "hit" if hit else "miss"
        what = f"{attacker.name} → {target.name}" if attacker.stat_block else blow.name
        rolled = Rolled(what, "d20", [face], face + bonus, terms, outcome)
        if helpless:
            rolled.outcome += " on a helpless target"
        elif not target.is_foe:
            rolled.needed, rolled.because = f"{ac} or more", armor
        if not helpless and (not target.is_foe or table.saga):  # the bot as GM tells the odds
            rolled.chance = d20_chance(ac - bonus, naturals=True)
        tell_attack(table, attacker, rolled)
        if target.is_foe:
            with table.privately():
                table.note(f"{target.name} has AC {ac}.", "small")
    if hit and target.conditions and _is_deflected(table, target, tags):
        return 0
    return hit + critical


def weapon_bonuses(attacker: Creature, blow: Blow) -> list[Term]:
    picks = attacker.specialties.count(blow.weapon.id)
    return nonzero([("specialization", picks), ("magic", blow.plus)])


def _is_deflected(table: Table, target: Creature, tags: Sequence[str]) -> bool:
    if ward := immunity(effect_sources(table, target), tags):
        table.note(f"{ward} turns it from {target.name}.")
        return True
    if not target.condition(ConditionId.MIRROR_IMAGE):
        return False
    target.images = max(target.images - 1, 0)
    table.note(f"The blow shatters an image of {target.name}: {target.images} left.")
    if not target.images:
        lift_any(table, target, ConditionId.MIRROR_IMAGE, quietly=True)
    return True


def reveal(table: Table, creature: Creature) -> None:
    """End conditions such as invisibility, as their bearer attacks or casts."""
    for condition, status in condition_entries(table, creature):
        if status.fragile:
            lift(table, creature, condition)
