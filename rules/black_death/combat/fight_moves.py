"""The attacks and manoeuvres that the fight's card offers a character."""

from collections.abc import Iterator

from rules.black_death.combat import class_moves, gaze, grapple, reach, tactics, tricks, weapons
from rules.black_death.combat.moves import POWER
from rules.black_death.combat.weapon_choice import WIT, active_trick, usual_weapons
from rules.black_death.combat.weapons import Weapon
from rules.black_death.model import picaro, powers
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.mutations import Mutation, marks_are_secret
from rules.black_death.model.rolls import REROLL
from rules.black_death.model.scores import current_score, skill_points
from rules.core.engine import Move, Table
from rules.core.engine.trial import tried
from rules.core.fight.arms import Arm, best_weapon
from rules.core.fight.distance import between
from rules.core.fight.moves import last_resort
from rules.core.fight.turns import current, still_up
from rules.core.model import Attack
from rules.core.text import counted

OTHER_WEAPONS = 3


def pressing(table: Table, who: Creature) -> Iterator[Move]:
    """What someone's state calls for, whoever they face."""
    yield from _aimed(table, who)
    yield from gaze.looks(table, who)
    if who.condition(ConditionId.GRAPPLED):
        yield Move("Break free", Attack("", who.id, move="escape"), place="button")
    if who.condition(ConditionId.DISARMED):
        yield Move("Pick up weapon", Attack("", who.id, move="recover"), place="button")
    if gun := _empty_gun(table, who):
        yield _reload(who, gun)._replace(place="button" if gun.item and gun.item.slot else "menu")
    if not class_moves.why_no_rage(table, who):
        yield Move("Go berserk", Attack("", who.id, move="berserk"), place="button")


def _empty_gun(table: Table, who: Creature) -> Weapon | None:
    empty = (one for one in weapons.carried(table, who) if one.turns_to_load)
    return next((one for one in empty if not weapons.is_spent(table, who, one)), None)


def _reload(who: Creature, gun: Weapon) -> Move:
    hint = f"{gun.name}, {counted(gun.turns_to_load, 'turn')}"
    return Move("Reload", Attack("", who.id, gun.key, "reload"), hint)


def _is_ready(table: Table, who: Creature, weapon: Weapon, target: Creature) -> bool:
    return (
        tactics.is_ready(table, who, weapon)
        and (weapon.missile or not who.condition(ConditionId.HELD_AT_BAY))
        and bool(reach.way_to(table, who, weapon, target))
    )


def _ready(table: Table, who: Creature, target: Creature) -> list[Weapon]:
    """One of each weapon that could be used on the target now, the likeliest first."""
    hidden = who.mutations and marks_are_secret(table)  # a claw would show on a public menu
    own = weapons.available(table, who)
    own = [one for one in own if (one.gear.id or not hidden) and one.gear.kind != "shield"]
    own.sort(key=lambda one: -tactics.expected_damage(table, who, [one], opening=True))
    found: dict[str, Weapon] = {}
    for weapon in (*usual_weapons(table, who, target)[:1], *own):
        if _is_ready(table, who, weapon, target):
            found.setdefault(weapon.id, weapon)
    ready = list(found.values())
    armed = [one for one in ready if one.item]
    if not (who.is_character and armed[1:]):
        return ready
    held = weapons.in_hand(table, who)
    rated = [
        (one, Arm(_harm(table, who, one), one.missile, bool(held and held.id == one.id)))
        for one in armed
    ]
    best = best_weapon(rated, apart=between(table, who, target) > 0)
    return [best, *(one for one in ready if one is not best)]


def _harm(table: Table, who: Creature, weapon: Weapon) -> float:
    return tactics.expected_damage(table, who, [weapon], opening=True)


def _attack(table: Table, who: Creature, weapon: Weapon, target: Creature) -> Attack:
    usual = any(weapon.id == one.id for one in usual_weapons(table, who, target)[:1])
    return Attack(target.id, who.id, "" if usual else weapon.key)


def _verb(table: Table, who: Creature, weapon: Weapon, target: Creature) -> str:
    return "Charge" if reach.way_to(table, who, weapon, target) == "charge" else "Attack"


def _better_than_fists(
    table: Table, who: Creature, ready: list[Weapon], target: Creature
) -> Attack | None:
    """Reloading, for someone who has only fists meanwhile and whose shot is worth more."""
    gun = _empty_gun(table, who) if ready and ready[0].id == "fists" else None
    if not (gun and reach.way_to(table, who, gun, target)):
        return None
    shot = tactics.expected_damage(table, who, [gun], opening=False) * (1 + gun.gear.reload)
    punch = tactics.expected_damage(table, who, ready[:1], opening=False)
    return Attack("", who.id, gun.key, "reload") if shot > punch * gun.turns_to_load else None


def attacks(table: Table, who: Creature, likely: Creature) -> Iterator[Move]:
    """The main move, and the ways of attacking that are most often wanted."""
    holder = grapple.holder_of(table, who)
    target = holder or likely
    ready = _ready(table, who, target)
    reload = _better_than_fists(table, who, ready, target)
    yield from (move._replace(careful=move.action == reload) for move in pressing(table, who))
    if not ready:
        yield _out_of_reach(table, who, target)
    else:
        verb = _verb(table, who, ready[0], target)
        action, hint = _attack(table, who, ready[0], target), ready[0].name
        label, harm = f"{verb} {target.name}", _harm(table, who, ready[0])
        yield Move(label, action, hint, "main", "" if holder else verb, harm=harm)
    for weapon in ready[:1]:
        yield from _trick(table, who, weapon, target)
    for weapon in [one for one in ready[1:] if one.id != "fists"][:OTHER_WEAPONS]:
        action = _attack(table, who, weapon, target)
        yield Move(f"Attack {target.name} with {weapon.name}", action, f"{weapon.damage} damage")
    gun = next((one for one in ready if one.missile and one.item), None)
    if gun and class_moves.can_aim(table, who) and not who.condition(ConditionId.AIMING):
        aim = Attack(target.id, who.id, gun.key, "aim")
        yield Move(f"Aim at {target.name}", aim, "After two turns, the shot is on 2D")
    yield from _powers(table, who, target)


def _out_of_reach(table: Table, who: Creature, target: Creature) -> Move:
    gun = _empty_gun(table, who)
    if gun and reach.way_to(table, who, gun, target):
        return _reload(who, gun)._replace(place="main")
    if between(table, who, target):
        return last_resort(table, current(table), who)
    return Move(f"Attack {target.name}", Attack(target.id, who.id), place="main")


def _aimed(table: Table, who: Creature) -> Iterator[Move]:
    aim = who.condition(ConditionId.AIMING)
    for mark in still_up(table, [aim.source]) if aim else ():
        if aim and aim.value < class_moves.AIM_TURNS:
            yield Move("Keep aiming", Attack(mark.id, who.id, move="aim"), mark.name, "main")
        else:
            yield Move(f"Shoot {mark.name}", Attack(mark.id, who.id), "aimed, on 2D", "main")


def _trick(table: Table, who: Creature, weapon: Weapon, target: Creature) -> Iterator[Move]:
    trick = active_trick(table, weapon)
    # With no GM to ask why, a trick that would be refused is left out, secret or not.
    objection = tricks.why_useless if table.saga else tricks.why_pointless
    if trick and not objection(table, weapon, target, trick):
        action = _attack(table, who, weapon, target).having({"move": trick})
        hint = f"In place of damage. {table.book[tricks.Trick][trick].text}"
        yield Move(tricks.label(trick, target), action, hint)


def _powers(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    for trait, power in powers.action_powers(table, who):
        if not (isinstance(trait, Mutation) and marks_are_secret(table)):
            whom = target.id if power.reach == "target" else ""
            label = f"{trait.name} at {target.name}" if whom else trait.name
            action = Attack(whom, who.id, move=POWER + trait.id)
            if not power.limit or tried(table, action):  # it may be spent
                yield Move(label, action, trait.text)


def flourishes(table: Table, who: Creature, likely: Creature) -> Iterator[Move]:
    """The rarer ways of attacking, which give way when the menu is full."""
    target = grapple.holder_of(table, who) or likely
    ready = _ready(table, who, target)
    for weapon in ready[:1]:
        plain = _attack(table, who, weapon, target)
        ability = current_score(table, who, "AGI" if weapon.missile else "STR")
        if who.luck > min(skill_points(table, who, weapon.skill), ability):
            hint = f"Luck {who.luck} stands in for the lower score, then falls by 1"
            yield Move(f"Attack {target.name} with Luck", plain.having({"using": "Luck"}), hint)
        if picaro.has_reroll(table, who):
            action = plain.having({"using": REROLL})
            yield Move(f"Attack {target.name} with the reroll", action, "Spent only on a miss")
        if weapon.gear.scatter:
            action = plain.having({"move": "spray"})
            yield Move(f"Spray {target.name}", action, "No roll: it must Dodge or take 1")
    for weapon in weapons.carried(table, who):
        if weapon.gear.thrown and _is_ready(table, who, weapons.thrown(weapon), target):
            action = Attack(target.id, who.id, weapon.key, "throw")
            yield Move(f"Throw {weapon.name} at {target.name}", action, "Uses Marksmanship")
            break
    if who.is_character and weapons.has_mount(table, who):
        move = "dismount" if who.condition(ConditionId.MOUNTED) else "mount"
        yield Move(move.title(), Attack("", who.id, move=move), "Free, before the attack")
    if skill_points(table, who, "wit"):
        yield Move(f"Mock {target.name}", Attack(target.id, who.id, WIT.key), "Wit takes 1 WIL")
