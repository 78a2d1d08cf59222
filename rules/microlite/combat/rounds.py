"""Initiative, and what happens as each turn of a fight starts."""

from rules.core.engine import Chapter, Moment, Table, after, formula, impose, lift, throw, use
from rules.core.engine.conditions import run_out
from rules.core.fight.targeting import enemies_standing, side
from rules.core.fight.turns import current, foes_here
from rules.d20.conditions import book_condition
from rules.d20.reach import in_range
from rules.d20.rolls import roll_d20, tell_roll
from rules.microlite.combat.attack import plain_attacks
from rules.microlite.combat.tactics import MORALE
from rules.microlite.magic import wall_of_fire
from rules.microlite.magic.effects import Casting, spiritual_weapon_strikes
from rules.microlite.model.creature import (
    Creature,
    bonus,
    bonuses,
    is_down,
    is_from_foe,
    is_immune,
    score,
    stat_block_of,
    why_helpless,
)
from rules.microlite.model.entries import Spell
from rules.microlite.model.harm import heal, loses_turn
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.rolls import saves

STENCH_RANGE = 10  # feet (ML-RANGE)


def initiative(table: Table, creature: Creature) -> tuple[int, ...]:
    fight = current(table)
    if creature.is_foe:
        init = stat_block_of(table, creature).init
        terms, dexterity = [("Init", init)], 10 + 2 * init
    else:
        terms, dexterity = [], score(creature, "DEX")
    terms += [("DEX", bonus(creature, "DEX")), *bonuses(table, creature, ("initiative",), ())]
    roll = roll_d20(table, creature, "initiative", terms)
    if not table.silent:
        tell_roll(table, creature, roll)
    rolled = shown = roll.total
    if fight.ambush and fight.round == 1:  # ML-AMBUSH
        # A side goes on its best roll, so one Barbarian would carry everyone past the ambush.
        alert = is_immune(table, creature, "surprise") and not fight.by_sides
        shown = max(rolled, 1) if alert or fight.side_of(creature.id) == fight.ambush else 0
    # Rolling off until someone wins comes to the same as drawing lots.
    return shown, rolled, dexterity, table.dice.rng.getrandbits(30)


def _count_round(table: Table, creature: Creature) -> None:
    """Count a round off spells that are timed by the calendar, which stands still in a fight."""
    for condition in creature.conditions[:]:
        cast = creature.lasting.get(condition.name)
        if cast and condition.until is not None:
            minutes, cast.rounds = divmod(cast.rounds + 1, table.game.rounds_a_minute)
            condition.until -= minutes
            if condition.until <= table.calendar.now:
                run_out(table, creature, condition)


def _spread_stench(table: Table, foe: Creature, dc: int) -> None:
    for victim in enemies_standing(table, foe):
        if not in_range(table, foe, victim, STENCH_RANGE):
            return
        if is_immune(table, victim, "poison") or not use(table, victim, "stench", "fight"):
            continue
        if not saves(table, victim, "fortitude", dc, ("poison", "evil"), hidden=True):
            until = after(table, minutes=throw(table, "Minutes sick", formula("1d6+4"), by=foe))
            impose(table, victim, book_condition(table, ConditionId.SICKENED, until=until))


def _swing_spiritual_weapon(table: Table, caster: Creature) -> None:
    cast = caster.casting_of(SpellId.SPIRITUAL_WEAPON)
    if cast and (foes := list(enemies_standing(table, caster))):
        target = next((foe for foe in foes if foe.id == cast.option), foes[0])
        spell = table.book[Spell][SpellId.SPIRITUAL_WEAPON]
        spiritual_weapon_strikes(Casting(table, caster, spell, cast.level, "", [target]), target)


def _roll_confusion(table: Table, creature: Creature, caster: str) -> bool:
    """Roll what a confused creature does. Returns whether it may act freely."""
    roll = table.dice.die(100)
    said = f"{creature.name} is confused (d100 {roll})"
    if 10 < roll <= 70:
        does = "but acts freely" if roll <= 20 else "and babbles" if roll <= 50 else "and flees"
        table.note(f"{said} {does}.")
        return roll <= 20
    # The bot has no map, so chance says who is nearest.
    near = [
        c for c in side(table, Creature, creature) if c is not creature and not is_down(table, c)
    ]
    near += enemies_standing(table, creature)
    if victims := [c for c in near if c.id == caster] if roll <= 10 else near:
        victim = table.dice.pick(victims)
        table.note(f"{said} and attacks {victim.name}.")
        plain_attacks(table, creature, victim)
    return False


def _can_act(table: Table, creature: Creature) -> bool:
    held = creature.condition(ConditionId.HELD)
    if held and (cast := creature.casting_of(ConditionId.HELD)):
        by_foe = is_from_foe(table, held)
        if saves(table, creature, "will", cast.dc, ("mind",), hidden=by_foe):
            lift(table, creature, held)
            return False  # the struggle takes the turn
    if why_helpless(table, creature) or loses_turn(table, creature):
        return False
    cast = creature.casting_of(SpellId.BESTOW_CURSE)
    if cast and cast.option == "turns" and table.dice.die(2) == 1:
        table.note(f"The curse takes {creature.name}'s turn.")
        return False
    confusion = creature.condition(ConditionId.CONFUSED)
    return confusion is None or _roll_confusion(table, creature, confusion.source)


def start_turn(table: Table, creature: Creature) -> bool:
    if creature.is_foe:
        foe = stat_block_of(table, creature)
        if foe.heals and creature.wounds:
            table.note(f"{creature.name}'s wounds are closing.")
            heal(table, creature, foe.heals, "healing")
        if foe.stench:
            with table.tersely():
                _spread_stench(table, creature, foe.stench)
    if not creature.conditions:
        return not (creature.drained and why_helpless(table, creature))
    with table.tersely():
        _count_round(table, creature)
        _swing_spiritual_weapon(table, creature)
        return _can_act(table, creature)


def rolls_afresh(table: Table) -> bool:
    fight = current(table)
    return bool(fight.ambush) and fight.round == 2


def _new_round(table: Table) -> None:
    for foe in foes_here(table, Creature):
        if foe.conditions and foe.condition(ConditionId.ASLEEP):  # it has no turn to count by
            _count_round(table, foe)
    wall_of_fire.burn_again(table)


CHAPTER = Chapter(hooks={Moment.ROUND: _new_round}, house_rules=[MORALE])
