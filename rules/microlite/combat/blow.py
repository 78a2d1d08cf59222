"""What a weapon's blow does when it hits: damage, poison and a foe's special touch."""

from rules.core.engine import Table, formula, impose, throw
from rules.core.fight.homebrew_foes import remind_of_hit
from rules.core.model import Modifier
from rules.d20.conditions import book_condition
from rules.d20.foe_notes import note_no_damage, offer_save
from rules.microlite.model.creature import Creature, hp, is_immune, stat_block_of
from rules.microlite.model.harm import Damage, drain, hurt, lose_strength
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import gems_in
from rules.microlite.model.rolls import saves
from rules.microlite.model.to_hit import Blow, Outcome, roll_to_hit

D4 = formula("1d4")


def strike(table: Table, attacker: Creature, target: Creature, blow: Blow) -> Outcome:
    """Roll a blow that `aimed_at` has prepared, and deal its damage if it hits."""
    outcome = roll_to_hit(table, attacker, target, blow)
    if not outcome:
        return outcome
    foe = stat_block_of(table, attacker) if attacker.is_foe else None
    rides = bool(foe and foe.rider and not blow.plain)
    if foe:
        remind_of_hit(table, attacker, target, foe.notes)
        offer_save(table, target, foe.notes, [foe.danger])
    if foe and not any(blow.dice):
        note_no_damage(table, is_played=rides)
        if rides and not target.is_dying:
            _apply_rider(table, attacker, target)
        return outcome
    highest = outcome == "critical"
    what = "Damage, at its highest" if highest else "Damage"
    rolled = throw(table, what, blow.dice, blow.damage, highest=highest, by=attacker)
    parts: list[Damage] = [(blow.element, max(rolled, 1))]  # ML-MIN
    for gem in gems_in(table.book, blow.item):
        if gem.adds:
            extra = throw(table, gem.name, formula(gem.dice), highest=highest, by=attacker)
            parts.append((gem.adds, extra))
    why = f"{attacker.name}'s {blow.name}" if attacker.is_foe else attacker.name
    wounded = hurt(table, target, parts, why, blow.tags)
    if blow.item and blow.item.venom:
        _poison(table, attacker, target, *blow.item.venom)
        blow.item.venom = None
    if rides and wounded and not target.is_dying:
        _apply_rider(table, attacker, target)
    return outcome


def _poison(table: Table, attacker: Creature, victim: Creature, dice: str, dc: int) -> None:
    """Apply the poison on a blade that has hit (ML-POISON)."""
    if victim.is_foe and not hp(table, victim):
        return
    if is_immune(table, victim, "poison") or saves(table, victim, "fortitude", dc, ("poison",)):
        table.note(f"{victim.name} shrugs off the poison.")
        return
    amount = throw(table, "Poison", formula(dice), by=attacker)
    lose_strength(table, victim, amount, "poison")
    if victim.is_foe and hp(table, victim):
        earlier = victim.condition(ConditionId.POISONED)
        lost = amount // 2 + (earlier.value if earlier else 0)
        effects = [Modifier(to=to, value=-lost, when=("melee",)) for to in ("attack", "damage")]
        impose(
            table, victim, book_condition(table, ConditionId.POISONED, value=lost, effects=effects)
        )


def _apply_rider(table: Table, attacker: Creature, victim: Creature) -> None:
    foe = stat_block_of(table, attacker)
    danger = foe.danger
    if is_immune(table, victim, danger):
        return
    if danger == "drain" and victim.condition(SpellId.DEATH_WARD):
        table.note(f"Death Ward keeps the life in {victim.name}.")
        return
    if danger == "paralysis" and victim.condition(ConditionId.PARALYSED):
        return
    if saves(table, victim, "fortitude", foe.rider_dc, (danger, *foe.tags), hidden=True):
        return
    amount = throw(table, foe.rider.title(), D4, by=attacker)
    if danger == "paralysis":
        held = book_condition(table, ConditionId.PARALYSED, rounds=amount + 1, through_turn=True)
        impose(table, victim, held)
    elif danger == "drain":
        lose_strength(table, victim, amount, f"{attacker.name}'s touch")
    elif not victim.is_foe:
        drain(table, victim, "DEX", amount, f"{attacker.name}'s venom")
