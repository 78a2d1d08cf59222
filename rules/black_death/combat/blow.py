"""One attack: the roll, and what a hit does (p. 30)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.black_death.combat import class_moves, defence, tricks, weapons
from rules.black_death.combat.weapons import Weapon
from rules.black_death.model import powers, rolls
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import at_zero, is_down, wound
from rules.black_death.model.ids import ClassId, ConditionId
from rules.black_death.model.scores import (
    ActiveEffects,
    active_effects,
    class_of,
    current_score,
    skill_points,
    stat_block_of,
)
from rules.core.engine import Table, lift, times_used
from rules.core.fight.homebrew_foes import remind_of_hit
from rules.core.model import Term, modifiers, total
from rules.core.text import listed

TELLING_MARGIN = 3  # the margin that adds a trick or a condition to the damage (p. 30)


class AttackStyle(NamedTuple):
    """How an attack is made: its stance, modifiers, trick and aids."""

    stance: frozenset[str] = frozenset()  # charging, concealed, aimed
    extra: tuple[Term, ...] = ()
    trick: bool = False  # asked for, in place of the damage unless the margin gives both
    seize_chances: bool = False  # plain tactics: the trick only when it is free
    piece: str = ""
    luck: str = ""  # a key of LUCK_FOR
    reroll: bool = False
    shot: str = ""  # ammunition in place of the usual
    alone: bool = False  # the card's headline gives the outcome


class BlowResult(NamedTuple):
    hit: bool
    margin: int = 0
    secret: bool = False  # the margin is not for the table


def attack_tags(
    who: Creature, weapon: Weapon, facing: ActiveEffects, style: AttackStyle
) -> set[str]:
    tags = {"attack", *weapon.tags, *style.stance, *facing.tags}
    for held in who.conditions:
        tags.add("mounted" if held.trait == ConditionId.MOUNTED else f"state:{held.trait}")
    return tags


def riding(table: Table, rider: Creature) -> tuple[int, int]:
    """Riding + AGI, and the bonus or penalty that it gives to attacks from the saddle (p. 21)."""
    seat = skill_points(table, rider, "riding") + current_score(table, rider, "AGI")
    return seat, -1 if seat < 8 else int(seat >= 16)


def attack_task(
    table: Table, attacker: Creature, weapon: Weapon, tags: set[str], extra: Sequence[Term]
) -> rolls.Task:
    terms = [("weapon", weapon.bonus), *extra]
    if "mounted" in tags and (bonus := riding(table, attacker)[1]):
        terms.append(("fine rider" if bonus > 0 else "poor rider", bonus))
    return rolls.make_task(table, attacker, weapon.skill, tags=tags, extra=terms)


def _wins_contest(table: Table, target: Creature, outcome: rolls.Outcome) -> bool:
    """Whether the attack beats the defender's own Fighting roll (ruling check-opposed)."""
    weapon = weapons.in_hand(table, target)
    bonus = [("weapon", weapon.bonus)] if weapon and not weapon.missile else []
    tags = weapon.tags if weapon and not weapon.missile else ("melee",)
    guard = rolls.check(table, target, "fighting", tags=tags, extra=bonus)
    return not guard.passed or outcome.margin > guard.margin


def _defences(
    table: Table, attacker: Creature, weapon: Weapon, target: Creature, tags: set[str]
) -> tuple[list[Term], int]:
    """What the target does to the roll, and the Armor that saves instead, by house rule."""
    facing, met = active_effects(table, target), weapon.tags
    if "armor" in facing.modified:
        met = met.union(active_effects(table, attacker).tags)
    armor = defence.armor(table, target, facing, attacker, met)
    saved = armor if table.house_rule("armor") == "save" else 0
    terms = [("Armor", saved - armor), *facing.bonuses("exposed", tags)]
    if "melee" in tags:
        if "off guard" in target.uses and times_used(table, target, "off guard", "round"):
            terms.append(("imposed on", 1))
        if defence.parrying_blade(table, target) and not target.condition(ConditionId.OPEN_GUARD):
            terms.append(("Parry", -1))
    if attacker.conditions:
        terms += class_moves.mockery_terms(attacker, target, melee="melee" in tags)
    return terms, saved


def _gets_through(
    table: Table, weapon: Weapon, target: Creature, outcome: rolls.Outcome, saved: int
) -> bool:
    """Whether a passed roll survives the house rules. `saved` is the Armor that may save."""
    if not outcome.passed:
        return False
    contested = not weapon.missile and table.house_rule("melee") == "opposed"
    if contested and not _wins_contest(table, target, outcome):
        return False
    return not (saved and defence.armor_saves(table, target, saved))


def strike(
    table: Table, attacker: Creature, weapon: Weapon, target: Creature, style: AttackStyle
) -> BlowResult:
    facing = active_effects(table, target)
    tags = attack_tags(attacker, weapon, facing, style)
    weapons.expend(table, attacker, weapon, style.shot)
    if facing.helpless or at_zero(table, target):
        table.note(f"{target.name} is helpless: {weapon.name} needs no roll.")
        _hit(table, attacker, weapon, target, tags, style, 0)
        return BlowResult(True, secret=attacker.is_foe)

    defences, saved = _defences(table, attacker, weapon, target, tags)
    task = attack_task(table, attacker, weapon, tags, [*defences, *style.extra])
    task, outcome = rolls.roll_aided(table, attacker, task, style.luck, style.reroll)
    if not table.silent:
        what = weapon.name if style.alone else f"{attacker.name} → {target.name}, {weapon.name}"
        rolls.tell(table, attacker, task, outcome, what, judge=not style.alone)
        if style.alone and (reasons := active_effects(table, attacker).bonuses("dice", tags)):
            table.note(f"On {task.dice}D: {listed(label for label, _ in reasons)}.", "small")
    if _gets_through(table, weapon, target, outcome, saved):
        _hit(table, attacker, weapon, target, tags, style, outcome.margin)
        return BlowResult(True, outcome.margin, task.secret_of is not None)
    if "missed" in facing.triggers:
        powers.trigger(table, target, "missed", attacker, weapon.tags)
    if target.class_id == ClassId.FOOL and not facing.loses_turn:
        class_moves.mock(table, target, attacker)
    return BlowResult(False)


def _damage(table: Table, attacker: Creature, weapon: Weapon, tags: set[str], stuns: bool) -> int:
    active = active_effects(table, attacker)
    terms = active.bonuses("damage", tags)
    if stuns and attacker.class_id == ClassId.ROBBER:
        # The extra point or the longer stun, never both (p. 14).
        others = (source for source in active.sources if source is not class_of(table, attacker))
        terms = modifiers(others, ("damage",), tags)
    if terms and not attacker.is_foe:
        parts = "".join(f", {label} {value:+}" for label, value in terms)
        table.note(f"Damage: {weapon.name} {weapon.damage}{parts}")
    return max(weapon.damage + total(terms), 0)


def _hit(
    table: Table,
    attacker: Creature,
    weapon: Weapon,
    target: Creature,
    tags: set[str],
    style: AttackStyle,
    margin: int,
) -> None:
    if block := stat_block_of(table, attacker):
        remind_of_hit(table, attacker, target, block.notes)
    telling = margin >= TELLING_MARGIN
    wanted = style.trick or not weapon.damage or (style.seize_chances and telling)
    trick = weapon.trick if wanted and tricks.follows_a_hit(weapon.trick) else ""
    if trick and tricks.why_useless(table, weapon, target, trick):
        trick = ""
    damage = 0
    if telling or not trick:  # ruling trick-or-margin
        damage = _damage(table, attacker, weapon, tags, trick == "stun")

    envenomed = damage > 0 and weapon.gear.second_trick == "poison"
    on_hit = powers.powers_of(table, attacker, "hit")
    worse = [f"the effect of {trait.name}" for trait, power in on_hit if power.applies(tags)]
    worse += ["venom"] * envenomed
    rider = None
    if trick or worse:
        marks = sorted(tags | {"envenomed"} if envenomed else tags)
        rider = tricks.FollowThrough(attacker.id, target.id, trick, marks, style.piece)
    if trick and not table.book[tricks.Trick][trick].mild:
        worse.append(f"an attempt to {trick}")
    harm, brings = dict.fromkeys(weapon.to, damage), listed(dict.fromkeys(worse))
    wound(
        table, target, harm, attacker.name, tags=weapon.tags, by=attacker, then=rider, brings=brings
    )
    if "struck" in active_effects(table, target).triggers and not is_down(table, attacker):
        powers.trigger(table, target, "struck", attacker, weapon.tags)


def loses_attack(table: Table, attacker: Creature) -> bool:
    imposed = attacker.condition(ConditionId.IMPOSED_ON)
    if imposed:
        lift(table, attacker, imposed, quietly=True)
        table.note_grouped("Off guard, and losing an attack", attacker)
    return imposed is not None


def sweep(
    table: Table, attacker: Creature, weapon: Weapon, targets: list[Creature], style: AttackStyle
) -> int:
    """Roll once against each target's own Armor, and count the caught (ruling trick-sweep)."""
    tags = attack_tags(attacker, weapon, active_effects(table, targets[0]), style)
    task = attack_task(table, attacker, weapon, tags, style.extra)
    task, rolled = rolls.roll_aided(table, attacker, task, style.luck, style.reroll)
    rolls.tell(table, attacker, task, rolled, weapon.name, judge=False)
    caught, struck = [], 0
    for target in targets:
        terms, saved = _defences(table, attacker, weapon, target, tags)
        hinders = [*task.hinders, *((label, -value) for label, value in terms)]
        outcome = rolls.judge_faces(task._replace(hinders=hinders), rolled.faces)
        if ward := tricks.why_useless(table, weapon, target, "sweep"):
            table.note(ward)
        elif not _gets_through(table, weapon, target, outcome, saved):
            why = ", ".join(f"{label} {-value}" for label, value in terms if value < 0)
            table.note(f"{target.name} is missed{f' ({why})' if why else ''}.")
        elif target is targets[0] and outcome.margin >= TELLING_MARGIN:
            _hit(table, attacker, weapon, target, tags, style, outcome.margin)
            struck = 1
        else:
            caught.append(target)
    tricks.offer_to_leap(table, attacker, caught, sorted(weapon.tags))
    return struck + len(caught)


def spray(table: Table, attacker: Creature, weapon: Weapon, targets: list[Creature]) -> int:
    """Have all in the cone Dodge or take 1, and count those hit (ruling scatter)."""
    weapons.expend(table, attacker, weapon)
    hit = 0
    for target in targets:
        helpless = active_effects(table, target).helpless or at_zero(table, target)
        if helpless or not rolls.save(table, target, "dodge").passed:
            wound(table, target, {"CON": 1}, attacker.name, tags=weapon.tags, by=attacker)
            hit += 1
    return hit
