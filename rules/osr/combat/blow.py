"""What a blow or a shot does when it hits: damage, or a special attack."""

from rules.core.engine import Formula, Table, hidden_if_foe, impose, throw
from rules.core.fight.homebrew_foes import remind_of_hit
from rules.d20.conditions import book_condition
from rules.d20.foe_notes import note_no_damage, offer_save
from rules.osr.model import harm
from rules.osr.model.creature import Creature, condition_bonuses, stat_block_of
from rules.osr.model.entries import Move
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save
from rules.osr.model.stat_blocks import Monster
from rules.osr.model.to_hit import Blow, roll_to_hit, weapon_bonuses
from rules.osr.monsters import powers


def strike(table: Table, attacker: Creature, target: Creature, blow: Blow) -> bool:
    if not blow.ranged and (fight := table.fight):
        attacker.engaged = target.engaged = fight.began
    times = roll_to_hit(table, attacker, target, blow)
    if not times:
        return False
    if blow.special:
        _special_attack(table, attacker, target, blow.special)
        return True
    _remind(table, attacker, target)
    if not any(blow.damage):
        note_no_damage(table, is_played=bool(powers.dangers_rolled(table, attacker)))
        powers.follow_hit(table, attacker, target, blow)
        return True
    terms = [] if blow.ranged else attacker.term("str")
    terms += weapon_bonuses(attacker, blow)
    terms += condition_bonuses(table, attacker, "damage", ("missile" if blow.ranged else "melee",))
    dice = Formula(blow.damage.dice * times, blow.damage.sides, blow.damage.plus)
    with hidden_if_foe(table, attacker):
        if attacker.conditions and attacker.condition(ConditionId.STRIKING):
            terms.append(("Striking", throw(table, "Striking", Formula(1, 6))))
        damage = max(throw(table, "Damage", dice, terms), 1)
        if blow.smites:
            table.note(f"The smite doubles {damage} to {damage * 2}.")
            damage *= 2
        if blow.sneak_dice:
            damage += throw(table, "Sneak attack", Formula(blow.sneak_dice, 6))
    if powers.resists(table, attacker, target, blow):
        table.note(f"The weapon barely bites on {target.name}.")
        damage = max(damage // 2, 1)
    harm.hurt(table, target, damage, attacker.name)
    powers.follow_hit(table, attacker, target, blow)
    return True


def _remind(table: Table, attacker: Creature, target: Creature) -> None:
    block = stat_block_of(table, attacker) if attacker.is_foe else None
    if isinstance(block, Monster) and block.notes:
        remind_of_hit(table, attacker, target, block.notes)
        offer_save(table, target, block.notes, powers.dangers_rolled(table, attacker))


def _special_attack(table: Table, attacker: Creature, target: Creature, move: Move) -> None:
    """Grapple, disarm, trip or push a target who fails to save. It does no harm (OSR-SPECIAL)."""
    if move.save and roll_save(table, target, move.save, move.danger).passed:
        return
    if not move.status:
        table.note(f"{target.name} is moved one square, 5 ft.", "bold")
        return
    if move.status == ConditionId.GRAPPLED:
        harm.end_grapple(table, attacker)
        hold = book_condition(table, ConditionId.GRAPPLING, source=target.id)
        impose(table, attacker, hold, quietly=True)
    impose(table, target, book_condition(table, move.status, source=attacker.id))
