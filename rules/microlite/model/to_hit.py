"""The roll to hit, which weapons, spells and flasks all make, and the bonuses to it."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from rules.core.engine import Formula, Option, Table, formula, lift
from rules.core.engine.rolls import nonzero
from rules.core.model import Rolled, Term, modifiers, total
from rules.d20.rolls import d20_chance, succeeds, tell_attack
from rules.microlite.model.creature import (
    Creature,
    armour_terms,
    bonus,
    bonus_for,
    bonuses,
    class_of,
    condition_entries,
    stat_block_of,
    tags_of,
    why_helpless,
)
from rules.microlite.model.entries import Attribute, Situation, Spell
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import Item, short_name, weapon_of
from rules.microlite.model.rolls import saves, to_beat
from rules.microlite.model.stat_blocks import FoeAttack

Outcome = Literal["", "hit", "critical"]
SECOND_ATTACK, THIRD_ATTACK, LATER_PENALTY = 6, 11, -5

EXTRA_ATTACKS = Option(
    "extra_attacks",
    "What counts towards extra attacks",
    {
        "total": "The whole attack bonus, spells and the situation included, as printed.",
        "lasting": "Only level, attribute, class and the weapon's enchantment.",
    },
)


class Blow(NamedTuple):
    """One attack, ready to be rolled."""

    name: str
    to_hit: list[Term]
    tags: set[str]
    dice: Formula = Formula(0, 0)
    damage: Sequence[Term] = ()
    element: str = ""
    item: Item | None = None
    range: int = 0  # in feet, if it is a missile
    plain: bool = False  # a foe's, which doesn't bring its rider


class Aim(NamedTuple):
    """Whom a turn's attacks begin with, and the circumstances that were declared."""

    target: Creature
    situations: Collection[str] = ()
    mod: int = 0


def hero_blows(
    table: Table, hero: Creature, item: Item | None, thrown: bool, aim: Aim | None = None
) -> list[Blow]:
    """Each attack that a turn with this weapon allows."""
    weapon = weapon_of(table.book, item)
    missile = weapon.missile or thrown
    attribute: Attribute = "DEX" if missile else "STR"
    plus = item.plus if item else 0
    tags = {"weapon", "missile" if missile else "melee", *weapon.types}
    tags.update(item.qualities if item else ())
    if weapon.family and weapon.family == hero.family:
        tags.add("speciality")
    if plus or (item and item.gems) or hero.condition(SpellId.MAGIC_WEAPON):
        tags.add("magic")
    to_hit = [("level", hero.level), (attribute, bonus(hero, attribute)), ("enchantment", plus)]
    might = 0 if missile else bonus(hero, "STR") * (2 if weapon.weight == "two-handed" else 1)
    name = short_name(table.book, item) if item else weapon.name
    damage = [("STR", might), ("enchantment", plus)]
    first = Blow(name, to_hit, tags, formula(weapon.damage), damage, "", item, weapon.range)
    counted = _bonus_for_attacks(table, hero, first, aim)
    later = range(1, 1 + (counted >= SECOND_ATTACK) + (counted >= THIRD_ATTACK))
    return [
        first,
        *(first._replace(to_hit=[*to_hit, ("extra attack", n * LATER_PENALTY)]) for n in later),
    ]


def _bonus_for_attacks(table: Table, hero: Creature, blow: Blow, aim: Aim | None) -> int:
    """The attack bonus that decides how many attacks a hero has (ML-MULTI)."""
    if table.house_rule(EXTRA_ATTACKS.id) == "lasting":
        natural = bonus_for(hero.natural("DEX" if "missile" in blow.tags else "STR"))
        trained = total(modifiers([class_of(table, hero)], ("attack",), blow.tags))
        return hero.level + natural + trained + (blow.item.plus if blow.item else 0)
    if aim is None:
        return total([*blow.to_hit, *bonuses(table, hero, ("attack",), blow.tags)])
    return total(aimed_at(table, hero, aim.target, blow, aim.situations).to_hit) + aim.mod


def foe_blows(table: Table, foe: Creature, chosen: FoeAttack, *, whole_turn: bool) -> list[Blow]:
    """The blows of one attack. A whole turn in melee has those of every melee attack."""
    attacks = [chosen]
    if whole_turn and not (chosen.missile or chosen.instead):
        attacks = [a for a in stat_block_of(table, foe).attacks if not (a.missile or a.instead)]
    blows = []
    for strike in attacks:
        attribute: Attribute = "DEX" if strike.missile else "STR"
        shift = (attribute, bonus(foe, attribute))
        tags = {"weapon", "missile" if strike.missile else "melee"}
        dice, damage = formula(strike.damage), [] if strike.missile else [shift]
        for listed in strike.bonuses:
            to_hit = [("attack", listed), shift]
            rest = strike.element, None, strike.range, strike.plain
            blows.append(Blow(strike.name, to_hit, tags, dice, damage, *rest))
    return blows


def aimed_at(
    table: Table, attacker: Creature, target: Creature, blow: Blow, named: Collection[str] = ()
) -> Blow:
    """The blow with every bonus that this target, and the `named` situations, bring to it."""
    tags, to_hit = {*blow.tags, *tags_of(table, attacker)}, list(blow.to_hit)
    plight = condition_entries(table, target)
    if plight or named:
        present = {*named, *(state.situation for state in plight)}
        if "solid_cover" in present:
            present.discard("light_cover")
        for situation in table.book[Situation]:
            if situation.id in present and ("missile" in tags or not situation.missile_only):
                to_hit.append((situation.name.lower(), situation.bonus))
                if situation.hampers:
                    tags.add("hampered")
    if why_helpless(table, target) or any(state.hampered for state in plight):
        tags.add("hampered")
    to_hit += bonuses(table, attacker, ("attack",), tags)
    damage = [*blow.damage, *bonuses(table, attacker, ("damage",), tags)]
    return blow._replace(to_hit=to_hit, tags=tags, damage=damage)


def reveal(table: Table, attacker: Creature) -> None:
    """End Sanctuary and the Invisibility spell, as their bearer attacks."""
    for condition in attacker.conditions[:]:
        if condition.trait == SpellId.SANCTUARY or (
            condition.trait == ConditionId.INVISIBLE and condition.source
        ):
            lift(table, attacker, condition)


def _stopped_by_sanctuary(table: Table, attacker: Creature, target: Creature) -> bool:
    cast = target.casting_of(SpellId.SANCTUARY)
    if cast is None or saves(table, attacker, "will", cast.dc, hidden=target.is_foe):
        return False
    table.note(f"Sanctuary: {attacker.name} can't bring themselves to strike {target.name}.")
    return True


def _goes_astray(table: Table, target: Creature, blow: Blow) -> bool:
    for condition in target.conditions:
        spell = table.book[Spell].by_id.get(condition.trait)
        if spell and spell.miss:
            chance = ("missile" in blow.tags and spell.miss_afar) or spell.miss
            if (roll := table.dice.die(100)) <= chance:
                table.note(f"{spell.name}: the blow goes astray (d100 {roll}, within {chance}%).")
                return True
    images = target.condition(SpellId.MIRROR_IMAGE)
    if images and table.dice.die(images.value + 1) > 1:
        images.value -= 1
        table.note(f"It was only an image of {target.name}. {images.value} left.")
        if not images.value:
            lift(table, target, images)
        return True
    return False


def roll_to_hit(table: Table, attacker: Creature, target: Creature, blow: Blow) -> Outcome:
    if target.conditions and _stopped_by_sanctuary(table, attacker, target):
        return ""
    face, plus = table.dice.die(20), total(blow.to_hit)
    armour = armour_terms(table, target, blow.tags)
    needed = to_beat(table, total(armour))
    helpless = why_helpless(table, target)
    hit = face > 1 if helpless else succeeds(face, plus, needed, naturals=True)
    outcome: Outcome = "" if not hit else "critical" if face == 20 else "hit"
    if not table.silent:
        what = _title(attacker, target, blow)
        rolled = Rolled(what, "d20", [face], face + plus, nonzero(blow.to_hit), outcome or "miss")
        rolled.tone = "good" if hit else "bad"
        ac_is_secret = target.is_foe and not attacker.is_foe
        if helpless:
            rolled.needed = f"anything but a 1 ({helpless})"
        elif not ac_is_secret:
            rolled.needed, rolled.because = f"{needed}+ against AC {total(armour)}", nonzero(armour)
        if not helpless and (not ac_is_secret or table.saga):  # the bot as GM tells the odds
            rolled.chance = d20_chance(needed - plus, naturals=True)
        tell_attack(table, attacker, rolled)
        if ac_is_secret:
            with table.privately(), table.in_detail():
                table.note(f"{target.name} has AC {total(armour)}.")
    return "" if hit and target.conditions and _goes_astray(table, target, blow) else outcome


def _title(attacker: Creature, target: Creature, blow: Blow) -> str:
    whose = f"{attacker.name}'s " if attacker.is_foe else ""
    return blow.name if blow.item else f"{whose}{blow.name} at {target.name}"
