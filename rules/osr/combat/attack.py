"""/attack: choosing the weapon and the moves, and making a turn's attacks."""

from collections.abc import Iterator, Mapping
from itertools import islice

from rules.core.engine import Chapter, Table, acting, formula, given, impose, named, times_used, use
from rules.core.fight import distance
from rules.core.fight.arms import Arm, best_weapon
from rules.core.fight.targeting import offer_retarget
from rules.core.fight.turns import hold, note_turn
from rules.core.inventory import pack
from rules.core.limits import MENU
from rules.core.model import Attack, Term, Tone
from rules.core.refusal import Refusal
from rules.core.text import Names, lists
from rules.d20 import reach
from rules.d20.conditions import book_condition, lift_any
from rules.d20.moves import hit_chance, off_the_record
from rules.d20.thrown import throw_weapons
from rules.osr.combat.blow import strike
from rules.osr.equipment.equipping import ask_to_allow
from rules.osr.model import arms, harm
from rules.osr.model.arms import FISTS
from rules.osr.model.creature import Creature, feature_rank, stat_block_of
from rules.osr.model.entries import Gear, Move, Weapon
from rules.osr.model.ids import ConditionId
from rules.osr.model.to_hit import Blow, reveal


def _all_thrown(table: Table, attacker: Creature, weapon: Weapon) -> bool:
    return bool(weapon.ranges and attacker.uses) and arms.at_hand(table, attacker, weapon.id) < 1


def why_unusable(table: Table, attacker: Creature, weapon: Weapon) -> str:
    """Why a weapon can't be used just now, or empty text if it can."""
    if attacker.conditions:
        if attacker.condition(ConditionId.GRAPPLED) and (not weapon.light or weapon.ammunition):
            return f"{attacker.name} is grappled. Use a small weapon, or /check Break free."
        if weapon.reload > 1 and attacker.condition(ConditionId.RELOADING):
            return f"{attacker.name} is still reloading. Use another weapon, or pass."
    if _all_thrown(table, attacker, weapon):
        return (
            f"{attacker.name} has thrown the {weapon.name}. Use another, or /check Pick up weapon."
        )
    needs = weapon.ammunition and not weapon.improvised
    if needs and not pack.count_of(attacker.pack, weapon.ammunition):
        name = table.book[Gear][weapon.ammunition].name
        return f"{attacker.name} has no {name.lower()} left. Use another weapon, or /item buy."
    return ""


def _blow_with(table: Table, attacker: Creature, weapon: Weapon, thrown: bool, twin: bool) -> Blow:
    """Ready one blow, spending the ammunition or the weapon that is thrown."""
    damage, plus = weapon.damage, arms.magic_plus(table, attacker, weapon.id, second=twin)
    name = f"{weapon.name} +{plus}" if plus else weapon.name
    if weapon.ammunition:
        shots = next((item for item in attacker.pack if item.id == weapon.ammunition), None)
        if shots:
            pack.take(attacker.pack, shots)
            table.note(f"{table.book[Gear][shots.id].name}: {shots.count} left", "small")
        damage = damage if shots else weapon.improvised
        if weapon.reload > 1 and table.fight:
            winding = book_condition(table, ConditionId.RELOADING, rounds=weapon.reload)
            impose(table, attacker, winding, quietly=True)
    elif thrown:
        had = arms.at_hand(table, attacker, weapon.id)
        throw_weapons(table, attacker, weapon.id, weapon.name, had, 1)
    else:
        damage = arms.melee_damage(table, attacker, weapon)
    return Blow(name, formula(damage), weapon, thrown or bool(weapon.ammunition), plus=plus)


def blows_of_turn(
    table: Table, attacker: Creature, weapon: Weapon, *, thrown: bool, single: bool
) -> Iterator[Blow]:
    """A turn's attacks, each made ready only if it comes to be struck."""
    for _ in range(2 if attacker.conditions and attacker.condition(ConditionId.HASTED) else 1):
        if attacker.stat_block:
            unarmed = attacker.conditions and attacker.condition(ConditionId.DISARMED)
            blows = [FISTS.damage] if unarmed else stat_block_of(table, attacker).damage
            for number, dice in enumerate(blows, 1):
                yield Blow("Attack", formula(dice), ranged=thrown, number=number)
        elif not why_unusable(table, attacker, weapon):
            paired = "two_weapon" in attacker.styles and weapon.id and not (single or thrown)
            second = arms.second_light_weapon(table, attacker) if paired else None
            for hand, each in enumerate((weapon, second) if second else (weapon,)):
                blow = _blow_with(table, attacker, each, thrown, hand > 0 and each is weapon)
                blow.to_hit = [("two weapons", -2)] if second else []
                yield blow


def may_cleave(table: Table, attacker: Creature) -> bool:
    cleaves = "cleave" in attacker.styles
    return cleaves and times_used(table, attacker, "cleave", "round") < attacker.level


def usable_weapons(table: Table, attacker: Creature) -> Iterator[Weapon]:
    """The weapons that can be used just now: first the one in hand, and last bare hands."""
    held = arms.in_hand(table, attacker)
    if held.id and not why_unusable(table, attacker, held):
        yield held
    for weapon in arms.carried(table, attacker):
        spare = not weapon.id or (
            weapon is not held and not arms.why_forbidden(table, attacker, weapon)
        )
        if spare and not why_unusable(table, attacker, weapon):
            yield weapon


def carries_to(table: Table, attacker: Creature, weapon: Weapon, target: Creature) -> bool:
    """Whether a weapon can get at a target this turn, without being thrown."""
    if weapon.ammunition:
        return not weapon.ranges or reach.in_range(table, attacker, target, weapon.ranges[-1])
    return reach.can_reach(table, attacker, target)


def likely_weapon(table: Table, attacker: Creature, target: Creature) -> Weapon | None:
    """The best that can get at the target, and bare hands only for want of another."""
    fit = [w for w in usable_weapons(table, attacker) if carries_to(table, attacker, w, target)]
    armed = [weapon for weapon in fit if weapon.id]
    if not armed[1:]:
        return next(iter(armed or fit), None)
    paired, rated = arms.second_light_weapon(table, attacker) is not None, []
    for weapon in armed:
        clumsy = (bool(attacker.off_hand) and weapon.two_handed) or (paired and not weapon.light)
        harm, held = expected_harm(table, attacker, weapon), weapon.id == attacker.hand
        rated.append((weapon, Arm(harm, bool(weapon.ammunition), held, clumsy)))
    return best_weapon(rated, apart=reach.gap(table, attacker, target) > 0)


def expected_harm(table: Table, attacker: Creature, weapon: Weapon) -> float:
    """Roughly: only what differs from one weapon to another is counted."""
    plus = arms.magic_plus(table, attacker, weapon.id)
    might = 0 if weapon.ammunition else attacker.bonus("str")
    damage = max(formula(weapon.damage).mean + plus + might, 1)
    return hit_chance(plus) * damage / weapon.reload


def range_modifier(
    table: Table, attacker: Creature, weapon: Weapon, target: Creature
) -> list[Term]:
    """What the distance between the sides does to a shot or a throw (OSR-DISTANCE)."""
    if not (weapon.ranges and distance.between(table, attacker, target)):
        return []
    short, medium = (reach.in_range(table, attacker, target, feet) for feet in weapon.ranges[:2])
    band = table.book[Move]["short_range" if short else "long_range"]
    return [(band.name, band.to_hit)] if short or not medium else []


def drawn_weapon(table: Table, attacker: Creature, *, thrown: bool = False) -> Weapon:
    """The weapon of an attack that names none."""
    weapon = FISTS if attacker.condition(ConditionId.DISARMED) else arms.in_hand(table, attacker)
    if _all_thrown(table, attacker, weapon) or (thrown and not weapon.ranges):
        fit = (
            w
            for w in usable_weapons(table, attacker)
            if not w.ammunition and (w.ranges or not thrown)
        )
        return next(fit, weapon)
    return weapon


def _chosen_weapon(table: Table, attacker: Creature, typed: str, thrown: bool) -> Weapon:
    if not typed:
        return drawn_weapon(table, attacker, thrown=thrown)
    if attacker.stat_block:
        raise Refusal(f"{attacker.name} fights as its line says. Leave the weapon out.")
    pairs = [(n, w) for w in arms.carried(table, attacker) for n in (w.name, *w.aliases)]
    weapons = table.book[Weapon]
    pairs += [(i.label, weapons[i.id]) for i in attacker.pack if i.label and i.id in weapons]
    return Names([*pairs, ("Fists", FISTS)], f"weapon of {attacker.name}'s").find(typed)


def _cross_distance(
    table: Table, attacker: Creature, target: Creature, weapon: Weapon, *, thrown: bool
) -> None:
    """Check a missile's range, or make the move that comes before a blow."""
    if not (thrown or weapon.ammunition):
        reach.require_reach(table, attacker, [target])
        reach.step_in(table, attacker, target)
    elif weapon.ranges:
        reach.require_range(table, attacker, [target], weapon.ranges[-1], f"the {weapon.name}")
    elif attacker.stat_block and (feet := stat_block_of(table, attacker).range):
        reach.require_range(table, attacker, [target], feet, f"{attacker.name}'s missile")


def _may_use(table: Table, attacker: Creature, move: Move) -> bool:
    if move.id == "cleave":
        return attacker.condition(ConditionId.CLEAVING) is not None
    if move.id == "single":
        return "two_weapon" in attacker.styles
    return not move.feature or feature_rank(table, attacker, move.feature) > 0


def _check_moves(table: Table, attacker: Creature, moves: Mapping[str, Move]) -> None:
    specials = [move for move in moves.values() if move.save]
    for move in moves.values():
        if not _may_use(table, attacker, move):
            raise Refusal(f"{attacker.name} can't use {move.name} now. {move.text}")
    if len(specials) > 1 or {"short_range", "long_range"} <= moves.keys():
        raise Refusal("Those moves don't go together. Choose one of them.")
    if specials and {"sneak", "smite", "cleave"} & moves.keys():
        raise Refusal(f"{specials[0].name} does no damage, so leave the other move out.")


def _check_weapon(
    attacker: Creature, weapon: Weapon, moves: Mapping[str, Move], special: Move | None
) -> None:
    ranged = any(move.ranged for move in moves.values())
    if ranged and not weapon.ranges and not attacker.stat_block:
        raise Refusal(
            f"{weapon.name} can't be thrown. It takes a dagger, hand axe, hammer or spear."
        )
    if (ranged or weapon.ammunition) and "cleave" in moves:
        raise Refusal("A cleave is a melee blow. Choose a melee weapon.")
    if ranged and special:
        raise Refusal(f"{special.name} is done at close quarters. Leave the range out.")
    if "sneak" in moves and (ranged or "blade" not in weapon.tags):
        raise Refusal("A sneak attack is made in melee, with a one-handed blade such as a dagger.")


def _add_sneak_or_smite(
    table: Table, attacker: Creature, target: Creature, blow: Blow, moves: Mapping[str, Move]
) -> None:
    """Add a sneak attack or a smite, which count for a turn's first blow alone."""
    if "sneak" in moves:
        blow.sneak_dice = feature_rank(table, attacker, "sneak_attack")
    if "smite" in moves:
        if not use(table, attacker, "smite", "day", feature_rank(table, attacker, "smite_evil")):
            raise Refusal(f"{attacker.name} has no smite left until dawn.")
        blow.smites = "evil" in target.tags
        if blow.smites:
            blow.to_hit.append(("Smite evil", 4))
        else:
            table.note(f"The smite is spent for nothing: {target.name} is not evil.")


def _draw_weapon(table: Table, attacker: Creature, weapon: Weapon) -> None:
    if (
        weapon.id
        and lift_any(table, attacker, ConditionId.DISARMED, quietly=True)
        and weapon.id == attacker.hand
    ):
        table.note(f"{attacker.name} picks the {weapon.name} up, which takes their move.", "small")
    if weapon.id and weapon.id not in (attacker.hand, attacker.off_hand):
        arms.put_on(attacker, weapon)
        table.note(
            f"{attacker.name} changes weapon. {arms.equipment_text(table, attacker)}", "small"
        )


def attack(table: Table, action: Attack) -> None:
    attacker = acting(table, Creature, action.actor)
    target = named(table, Creature, action.target)
    harm.require_able(table, attacker)
    if target is attacker:
        raise Refusal(f"{attacker.name} is the one attacking. Name another target.")
    # A fallen foe may be struck again, once the fight has asked whether that is meant.
    fallen_foe = target.is_foe and harm.is_down(table, target)
    if (harm.is_dead(target) and not fallen_foe) or target.standing != "active":
        raise Refusal(f"{target.name} is past fighting. Choose another target.")
    typed = lists.entries(f"{action.move},{action.using}", table.book[Move].names.knows)
    moves = {move.id: move for move in map(table.book[Move].find, typed)}
    thrown = any(move.ranged for move in moves.values())
    weapon = _chosen_weapon(table, attacker, action.weapon, thrown)
    if arms.why_forbidden(table, attacker, weapon):
        ask_to_allow(table, attacker, weapon)
        return
    special = next((move for move in moves.values() if move.save), None)
    _check_moves(table, attacker, moves)
    _check_weapon(attacker, weapon, moves, special)
    if special and (weapon.ammunition or special.status == ConditionId.GRAPPLED):
        weapon = FISTS
    if reason := why_unusable(table, attacker, weapon):
        raise Refusal(reason)
    _cross_distance(table, attacker, target, weapon, thrown=thrown)

    if "cleave" in moves:
        use(table, attacker, "cleave", "round", attacker.level)
    else:
        note_turn(table, attacker)
    lift_any(table, attacker, ConditionId.CLEAVING, quietly=True)
    if weapon.ammunition or not thrown:
        _draw_weapon(table, attacker, weapon)
    reveal(table, attacker)
    _strike_all(table, attacker, target, weapon, moves, special, action.mod)
    if {"sneak", "tumbling"} & moves.keys():
        with off_the_record(table):
            table.amend_button("GM: veto the move", "move" if action.move else "using", "")
    offer_retarget(table, attacker, target)


def _strike_all(
    table: Table,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    moves: Mapping[str, Move],
    special: Move | None,
    mod: int,
) -> None:
    once = bool(special) or "cleave" in moves
    single = once or "single" in moves or weapon.id != attacker.hand
    thrown = any(move.ranged for move in moves.values())
    measured = weapon.ranges and distance.between(table, attacker, target)
    counted = (move for move in moves.values() if move.to_hit and not (measured and move.ranged))
    declared = [(move.name, move.to_hit) for move in counted] + given(mod)
    declared += range_modifier(table, attacker, weapon, target)
    blows = blows_of_turn(table, attacker, weapon, thrown=thrown, single=single)
    victim: Creature | None = target
    results: list[bool] = []
    felled = False
    while victim and not (once and results) and (blow := next(blows, None)):
        blow.to_hit += declared
        blow.special = special
        if not results:
            _add_sneak_or_smite(table, attacker, victim, blow, moves)
        stood = victim.hp > 0
        results.append(strike(table, attacker, victim, blow))
        if victim.hp <= 0:
            felled |= stood and not blow.ranged
            victim = next(harm.enemies(table, attacker), None)
    _lead_card(table, attacker, target, results, special)
    if felled and victim and may_cleave(table, attacker):
        _offer_cleave(table, attacker)


def _lead_card(
    table: Table, attacker: Creature, target: Creature, results: list[bool], special: Move | None
) -> None:
    hits = sum(results)
    outcome = f"{hits} of {len(results)} HIT" if results[1:] else "HIT" if hits else "MISS"
    if special:
        outcome = f"{special.name} {'HITS' if hits else 'MISSES'}"
    tone: Tone = "plain" if not hits else "good" if target.is_foe else "bad"
    table.lead(f"{outcome}: {attacker.name} → {target.name}", tone)


def _offer_cleave(table: Table, attacker: Creature) -> None:
    opening = book_condition(table, ConditionId.CLEAVING, rounds=1, through_turn=True)
    impose(table, attacker, opening, quietly=True)
    cleaves = {
        f"Cleave: {foe.name}": Attack(foe.id, attacker.id, move="cleave")
        for foe in islice(harm.enemies(table, attacker), MENU)
    }
    if not hold(table, attacker, f"{attacker.name} may cleave on into a foe nearby.", cleaves):
        table.note(f"{attacker.name} may cleave on, from More.")
        with table.in_detail():
            for label, cleave in cleaves.items():
                table.button(label, cleave)


def suggest_weapons(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    attacker = acting(table, Creature, filled.get("as", ""))
    return (
        (f"{arms.title(table, attacker, w)}: {w.damage}", w.name)
        for w in arms.carried(table, attacker)
    )


def suggest_moves(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    attacker = acting(table, Creature, filled.get("as", ""))
    return (move.name for move in table.book[Move] if _may_use(table, attacker, move))


CHAPTER = Chapter(
    entries=[Move],
    handlers={Attack: attack},
    suggestions={"weapon": suggest_weapons, "move": suggest_moves},
)
