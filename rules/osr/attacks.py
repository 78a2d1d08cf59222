"""/attack: blows, shots, combat styles and the four special attacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rules.core import pack, paper
from rules.core.conditions import impose, lift, times_used, use
from rules.core.dice import Formula, formula
from rules.core.effects import Term, immunity, total
from rules.core.events import Choice, Rolled
from rules.core.fight import Fight
from rules.core.game import Chapter, Tally
from rules.core.names import Names
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.tracker import follow_up
from rules.core.turns import note_turn
from rules.core.verbs import Attack
from rules.core.whom import acting, named
from rules.osr import arms, health
from rules.osr.arms import FISTS
from rules.osr.creature import (
    Creature,
    attack_bonus,
    breed_of,
    condition_of,
    end,
    influences,
    rank,
    statuses,
    swayed,
)
from rules.osr.rolls import chance_to_meet, discreetly, given, meets, roll_save, throw
from rules.osr.tables import Gear, Move, Weapon

MENU = 25


@dataclass(slots=True)
class Blow:
    name: str
    damage: Formula
    weapon: Weapon = FISTS
    ranged: bool = False
    to_hit: list[Term] = field(default_factory=list)
    sneak_dice: int = 0
    smites: bool = False
    special: Move | None = None


def roll_to_hit(table: Table, attacker: Creature, target: Creature, blow: Blow) -> int:
    """0 for a miss, 1 for a hit and 2 for a critical, which is how often the dice are rolled."""
    tags = ("missile",) if blow.ranged else ("melee",)
    bonus = attack_bonus(table, attacker)
    terms = [("attack", bonus)] if bonus else []
    terms += attacker.term("dex" if blow.ranged else "str") + _specialty(attacker, blow)
    terms += blow.to_hit + swayed(table, attacker, "attack", tags)
    terms += swayed(table, target, "attackers", tags)
    armor = arms.armor_terms(table, target, melee=not blow.ranged)
    face, bonus, ac = table.dice.die(20), total(terms), total(armor)
    helpless = not blow.ranged and health.is_helpless(table, target)
    hit = helpless or meets(face, bonus, ac)
    critical = hit and face >= (19 if "critical" in attacker.styles else 20)
    if not table.silent:
        outcome = "critical hit" if critical else "hit" if hit else "miss"
        what = f"{attacker.name} → {target.name}" if attacker.breed else blow.name
        rolled = Rolled(what, "d20", [face], face + bonus, terms, outcome)
        if helpless:
            rolled.outcome += " on a helpless target"
        elif not target.is_foe:
            rolled.needed, rolled.because = f"{ac} or more", armor
            rolled.chance = chance_to_meet(bonus, ac)
        if attacker.is_foe:
            table.tell(Rolled(what, "d20", [face], face, outcome=outcome, stand_in=True))
        with discreetly(table, attacker):
            table.tell(rolled)
        if target.is_foe:
            with table.privately():
                table.note(f"{target.name} has AC {ac}.", "small")
    if hit and target.conditions and _turned_aside(table, target, tags):
        return 0
    return hit + critical


def _specialty(attacker: Creature, blow: Blow) -> list[Term]:
    picks = attacker.specialties.count(blow.weapon.id)
    return [("specialization", picks)] if picks else []


def _turned_aside(table: Table, target: Creature, tags: Sequence[str]) -> bool:
    if ward := immunity(influences(table, target), tags):
        table.note(f"{ward} turns it from {target.name}.")
        return True
    if not target.condition("mirror_image"):
        return False
    target.images = max(target.images - 1, 0)
    table.note(f"The blow shatters an image of {target.name}: {target.images} left.")
    if not target.images:
        end(table, target, "mirror_image", quietly=True)
    return True


def strike(table: Table, attacker: Creature, target: Creature, blow: Blow) -> bool:
    if not blow.ranged and (fight := table.find(Fight)):
        attacker.engaged = target.engaged = fight.began
    times = roll_to_hit(table, attacker, target, blow)
    if not times:
        return False
    if blow.special:
        _overpower(table, attacker, target, blow.special)
        return True
    terms = [] if blow.ranged else attacker.term("str")
    terms += _specialty(attacker, blow) + swayed(table, attacker, "damage")
    dice = Formula(blow.damage.dice * times, blow.damage.sides, blow.damage.plus)
    with discreetly(table, attacker):
        if attacker.conditions and attacker.condition("striking"):
            terms.append(("Striking", throw(table, "Striking", Formula(1, 6))))
        damage = max(throw(table, "Damage", dice, terms), 1)
        if blow.smites:
            table.note(f"The smite doubles {damage} to {damage * 2}.")
            damage *= 2
        if blow.sneak_dice:
            damage += throw(table, "Sneak attack", Formula(blow.sneak_dice, 6))
    health.harm(table, target, damage, attacker.name)
    return True


def _overpower(table: Table, attacker: Creature, target: Creature, move: Move) -> None:
    """A special attack does no damage (OSR-SPECIAL)."""
    if move.save and roll_save(table, target, move.save, move.danger).passed:
        return
    if not move.status:
        table.note(f"{target.name} is moved one square, 5 ft.", "bold")
        return
    if move.status == "grappled":
        health.let_go(table, attacker)
        hold = condition_of(table, "grappling")
        hold.source = target.id
        impose(table, attacker, hold, quietly=True)
    condition = condition_of(table, move.status)
    condition.source = attacker.id
    impose(table, target, condition)


def break_free(table: Table, creature: Creature, mod: int = 0) -> bool:
    freed = roll_save(table, creature, "fortitude", extra=given(mod)).passed
    if freed:
        health.let_go(table, creature)
    table.note(f"{creature.name} {'breaks free' if freed else 'is still held'}.")
    return freed


def reveal(table: Table, creature: Creature) -> None:
    for condition, status in statuses(table, creature):
        if status.fragile:
            lift(table, creature, condition)


def _hindered(table: Table, attacker: Creature, weapon: Weapon) -> str:
    """Why the weapon can't be used just now."""
    if attacker.conditions:
        if attacker.condition("grappled") and (not weapon.light or weapon.ammunition):
            return f"{attacker.name} is grappled. Use a small weapon, or /check Break free."
        if weapon.reload > 1 and attacker.condition("reloading"):
            return f"{attacker.name} is still reloading. Use another weapon, or pass."
    needs = weapon.ammunition and not weapon.improvised
    if needs and not pack.count_of(attacker.pack, weapon.ammunition):
        name = table.book[Gear][weapon.ammunition].name
        return f"{attacker.name} has no {name.lower()} left. Use another weapon, or /item buy."
    return ""


def _blow_with(table: Table, attacker: Creature, weapon: Weapon, thrown: bool) -> Blow:
    """Spends the ammunition."""
    damage = weapon.damage
    if weapon.ammunition:
        shots = next((item for item in attacker.pack if item.id == weapon.ammunition), None)
        if shots:
            pack.take(attacker.pack, shots)
            table.note(f"{table.book[Gear][shots.id].name}: {shots.count} left", "small")
        damage = damage if shots else weapon.improvised
        if weapon.reload > 1 and table.find(Fight):
            winding = condition_of(table, "reloading")
            winding.rounds = weapon.reload
            impose(table, attacker, winding, quietly=True)
    elif weapon.in_two_hands and not thrown and not attacker.off_hand:
        damage = weapon.in_two_hands
    return Blow(weapon.name, formula(damage), weapon, thrown or bool(weapon.ammunition))


def _blows(
    table: Table, attacker: Creature, weapon: Weapon, *, thrown: bool, single: bool
) -> Iterator[Blow]:
    """A turn's attacks, each made ready only if it comes to be struck."""
    for _ in range(2 if attacker.conditions and attacker.condition("hasted") else 1):
        if attacker.breed:
            unarmed = attacker.conditions and attacker.condition("disarmed")
            for dice in [FISTS.damage] if unarmed else breed_of(table, attacker).damage:
                yield Blow("Attack", formula(dice), ranged=thrown)
        elif not _hindered(table, attacker, weapon):
            paired = "two_weapon" in attacker.styles and weapon.id and not (single or thrown)
            second = arms.second_blade(table, attacker) if paired else None
            for each in (weapon, second) if second else (weapon,):
                blow = _blow_with(table, attacker, each, thrown)
                blow.to_hit = [("two weapons", -2)] if second else []
                yield blow


def _may_cleave(table: Table, attacker: Creature) -> bool:
    cleaves = "cleave" in attacker.styles
    return cleaves and times_used(table, attacker, "cleave", "round") < attacker.level


def act(table: Table, attacker: Creature, target: Creature) -> Tally:
    """A turn of plain tactics: get loose, get up, and strike with what is in hand."""
    if attacker.conditions:
        if attacker.condition("grappled"):
            break_free(table, attacker)
            return Tally()
        end(table, attacker, "prone", "disarmed")
        reveal(table, attacker)
    weapon = arms.in_hand(table, attacker)
    if weapon.ammunition and _hindered(table, attacker, weapon):
        usable = (w for w in _carried(table, attacker) if not arms.objection(table, attacker, w))
        weapon = next(w for w in usable if not _hindered(table, attacker, w))
    attacks = hits = 0
    for blow in _blows(table, attacker, weapon, thrown=False, single=False):
        while victim := target if target.hp > 0 else next(health.enemies(table, attacker), None):
            attacks += 1
            hits += strike(table, attacker, victim, blow)
            if victim.hp > 0 or blow.ranged or not _may_cleave(table, attacker):
                break
            use(table, attacker, "cleave", "round", attacker.level)
    return Tally(attacks, hits)


def _carried(table: Table, creature: Creature) -> list[Weapon]:
    weapons = table.book[Weapon]
    return [*(weapons[item.id] for item in creature.pack if item.id in weapons), FISTS]


def _chosen_weapon(table: Table, attacker: Creature, typed: str) -> Weapon:
    if attacker.breed and typed:
        raise Refusal(f"{attacker.name} fights as its line says. Leave the weapon out.")
    if not typed:
        return FISTS if attacker.condition("disarmed") else arms.in_hand(table, attacker)
    pairs = [(n, w) for w in _carried(table, attacker) for n in (w.name, *w.aliases)]
    return Names([*pairs, ("Fists", FISTS)], f"weapon of {attacker.name}'s").find(typed)


def _open_to(table: Table, attacker: Creature, move: Move) -> bool:
    if move.id == "cleave":
        return attacker.condition("cleaving") is not None
    if move.id == "single":
        return "two_weapon" in attacker.styles
    return not move.feature or rank(table, attacker, move.feature) > 0


def _declared(table: Table, attacker: Creature, weapon: Weapon, typed: str) -> dict[str, Move]:
    moves = {m.id: m for m in map(table.book[Move].find, paper.parts(typed.replace("+", ",")))}
    ranged = [move for move in moves.values() if move.ranged]
    specials = [move for move in moves.values() if move.save]
    for move in moves.values():
        if not _open_to(table, attacker, move):
            raise Refusal(f"{attacker.name} can't use {move.name} now. {move.text}")
    if len(specials) > 1 or {"short_range", "long_range"} <= moves.keys():
        raise Refusal("Those moves don't go together. Choose one of them.")
    if specials and {"sneak", "smite", "cleave"} & moves.keys():
        raise Refusal(f"{specials[0].name} does no damage, so leave the other move out.")
    if ranged and not weapon.ranges and not attacker.breed:
        raise Refusal(f"{weapon.name} can't be thrown. Choose a weapon with a range.")
    if (ranged or weapon.ammunition) and "cleave" in moves:
        raise Refusal("A cleave is a melee blow. Choose a melee weapon.")
    if ranged and specials:
        raise Refusal(f"{specials[0].name} is done at close quarters. Leave the range out.")
    if "sneak" in moves and (ranged or "blade" not in weapon.tags):
        raise Refusal("A sneak attack is made in melee, with a one-handed blade such as a dagger.")
    return moves


def _embellish(
    table: Table, attacker: Creature, target: Creature, blow: Blow, moves: Mapping[str, Move]
) -> None:
    """What is declared for a turn's first blow alone."""
    if "sneak" in moves:
        blow.sneak_dice = rank(table, attacker, "sneak_attack")
    if "smite" in moves:
        if not use(table, attacker, "smite", "day", rank(table, attacker, "smite_evil")):
            raise Refusal(f"{attacker.name} has no smite left until dawn.")
        blow.smites = "evil" in target.tags
        if blow.smites:
            blow.to_hit.append(("Smite evil", 4))
        else:
            table.note(f"The smite is spent for nothing: {target.name} is not evil.")


def _draw(table: Table, attacker: Creature, weapon: Weapon) -> None:
    if weapon.id and end(table, attacker, "disarmed", quietly=True) and weapon.id == attacker.hand:
        table.note(f"{attacker.name} picks the {weapon.name} up, which takes their move.", "small")
    if weapon.id and weapon.id not in (attacker.hand, attacker.off_hand):
        arms.put_on(attacker, weapon)
        table.note(f"{attacker.name} changes weapon. {arms.bearing(table, attacker)}", "small")


def attack(table: Table, action: Attack) -> None:
    attacker = acting(table, Creature, action.actor)
    target = named(table, Creature, action.target)
    health.require_able(table, attacker)
    if target is attacker:
        raise Refusal(f"{attacker.name} is the one attacking. Name another target.")
    if health.is_dead(target) or target.standing != "active":
        raise Refusal(f"{target.name} is past fighting. Choose another target.")
    if action.using:
        raise Refusal("Attacks in this game take a “move”, such as Trip or Smite, not “using”.")
    weapon = _chosen_weapon(table, attacker, action.weapon)
    if arms.objection(table, attacker, weapon):
        arms.ask_leave(table, attacker, weapon)
        return
    moves = _declared(table, attacker, weapon, action.move)
    special = next((move for move in moves.values() if move.save), None)
    if special and (weapon.ammunition or special.status == "grappled"):
        weapon = FISTS
    if reason := _hindered(table, attacker, weapon):
        raise Refusal(reason)

    if "cleave" in moves:
        use(table, attacker, "cleave", "round", attacker.level)
    else:
        note_turn(table, attacker)
    end(table, attacker, "cleaving", quietly=True)
    _draw(table, attacker, weapon)
    reveal(table, attacker)
    _resolve(table, attacker, target, weapon, moves, special, action.mod)
    if {"sneak", "tumbling"} & moves.keys():
        table.amend_button("Veto the move", "move", "")
    follow_up(table, attacker)


def _resolve(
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
    declared = [(move.name, move.to_hit) for move in moves.values() if move.to_hit] + given(mod)
    blows = _blows(table, attacker, weapon, thrown=thrown, single=single)
    victim: Creature | None = target
    results: list[bool] = []
    felled = False
    while victim and not (once and results) and (blow := next(blows, None)):
        blow.to_hit += declared
        blow.special = special
        if not results:
            _embellish(table, attacker, victim, blow, moves)
        stood = victim.hp > 0
        results.append(strike(table, attacker, victim, blow))
        if victim.hp <= 0:
            felled |= stood and not blow.ranged
            victim = next(health.enemies(table, attacker), None)
    hits = sum(results)
    outcome = f"{hits} of {len(results)} hit" if results[1:] else "Hit" if hits else "Miss"
    if special:
        outcome = f"{special.name} {'lands' if hits else 'misses'}"
    table.lead(
        f"{outcome}: {attacker.name} → {target.name}",
        "plain" if not hits else "good" if target.is_foe else "bad",
    )
    if felled and victim and _may_cleave(table, attacker):
        _offer_cleave(table, attacker)


def _offer_cleave(table: Table, attacker: Creature) -> None:
    opening = condition_of(table, "cleaving")
    opening.rounds, opening.through_turn = 1, True
    impose(table, attacker, opening, quietly=True)
    choices = (Choice(e.id, e.name) for e in islice(health.enemies(table, attacker), MENU))
    table.menu(
        "Cleave on into a foe nearby", Attack("", attacker.id, move="cleave"), "target", choices
    )


def suggest_weapons(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    attacker = acting(table, Creature, filled.get("as", ""))
    return ((f"{w.name}: {w.damage}", w.name) for w in _carried(table, attacker))


def suggest_moves(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    attacker = acting(table, Creature, filled.get("as", ""))
    return (move.name for move in table.book[Move] if _open_to(table, attacker, move))


CHAPTER = Chapter(
    entries=[Move],
    handlers={Attack: attack},
    suggestions={"weapon": suggest_weapons, "move": suggest_moves},
)
