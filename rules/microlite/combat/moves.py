"""What a hero or a foe can do now, as the fight's card offers it."""

from collections.abc import Iterator
from itertools import accumulate

from rules.core.engine import Formula, Move, Table, formula
from rules.core.fight.homebrew_foes import is_well_known
from rules.core.fight.targeting import ALL_FOES, enemies_standing, side
from rules.core.model import Attack, Cast, Check, Use
from rules.core.text import a_or_an, counted
from rules.d20 import reach
from rules.d20.moves import (
    IN_AN_AREA,
    PATIENTS,
    arranged,
    hit_chance,
    main_attack,
    sleep_harm,
    spell_label,
)
from rules.microlite.combat.attack import (
    expected_harm,
    likely_strike,
    likely_weapon,
    usable_weapons,
)
from rules.microlite.equipment.using import FLASK_RANGE, charged_amethyst
from rules.microlite.magic import casting, paying
from rules.microlite.magic.effects import SLEEP_HIT_DICE, casting_bonus, missiles
from rules.microlite.model.creature import (
    Creature,
    hp,
    is_immune,
    max_hp,
    stat_block_of,
    tags_of,
    why_helpless,
)
from rules.microlite.model.entries import Spell
from rules.microlite.model.harm import health_text
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import Item, gear_of, kind_of, short_name, weapon_of, with_gems
from rules.microlite.model.stat_blocks import StatBlock


def moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    if why_helpless(table, who):  # since their turn began
        return arranged(table, who, None, ())
    attacks = list((_foe_attacks if who.is_foe else _hero_attacks)(table, who, target))
    main = next((move for move in attacks if move.verb), None)
    spells = [] if who.condition(ConditionId.SILENCED) else _spells(table, who, target)
    pressing = [move for rank, move in spells if rank < 2]
    others = [move for rank, move in spells if rank >= 2]
    rest = [*_upkeep(who), *_healing(table, who), *pressing, *attacks, *_gear(table, who, target)]
    return arranged(table, who, main, rest + others)


def _melee_verb(table: Table, who: Creature, target: Creature) -> str:
    if not reach.can_reach(table, who, target):
        return ""
    return "Charge" if reach.gap(table, who, target) else "Attack"


def _hero_attacks(table: Table, hero: Creature, target: Creature) -> Iterator[Move]:
    melee, held = _melee_verb(table, hero, target), hero.wearing("hand")
    likely = likely_weapon(table, hero, target)
    for item in [*usable_weapons(table, hero), None]:
        weapon = weapon_of(table.book, item)
        name = short_name(table.book, item) if item else weapon.name
        hint = f"{weapon.damage} damage"
        in_range = weapon.range and reach.in_range(table, hero, target, weapon.range)
        if verb := ("Shoot" if in_range else "") if weapon.missile else melee:
            attack = Attack(target.id, hero.id, "" if item is held else name)
            if item is likely:
                # By its name alone, a staff would read as the spell that it holds.
                how = f"a blow with the staff, {hint}" if weapon.spell else name
                yield main_attack(
                    table, target, verb, how, attack, expected_harm(table, hero, item)
                )
            elif item:
                yield Move(f"{verb} {target.name}: {name}", attack, hint)
        if in_range and not weapon.missile:
            throw = Attack(target.id, hero.id, name, "Throw")
            yield Move(f"Throw at {target.name}: {name}", throw, hint)


def _foe_attacks(table: Table, foe: Creature, target: Creature) -> Iterator[Move]:
    likely = likely_strike(table, foe, target)
    for strike in stat_block_of(table, foe).attacks:
        in_range = reach.in_range(table, foe, target, strike.range)
        verb = ("Shoot" if in_range else "") if strike.missile else _melee_verb(table, foe, target)
        attack = Attack(target.id, foe.id, strike.name)
        if strike is likely:
            usual = strike is stat_block_of(table, foe).attacks[0]
            yield main_attack(
                table, target, verb, "", Attack(target.id, foe.id) if usual else attack
            )
        elif verb:
            yield Move(f"{verb} {target.name}: {strike.name}", attack)


def _upkeep(who: Creature) -> Iterator[Move]:
    if who.condition(ConditionId.ENTANGLED):
        yield Move("Tear free", Check("STR", who.id), place="button")
    if who.condition(SpellId.WALL_OF_FIRE) and not who.condition(ConditionId.SILENCED):
        yield Move("Keep up the wall", casting.KeepUpWall(who.id), place="button")


def _patients(table: Table, healer: Creature) -> list[Creature]:
    """The wounded on the healer's side, the worst first."""
    friends = (f for f in side(table, Creature, healer) if f.is_foe == healer.is_foe and f.wounds)
    return sorted(friends, key=lambda friend: hp(table, friend))[:PATIENTS]


def _healing(table: Table, hero: Creature) -> Iterator[Move]:
    for item in with_gems(hero.pack):
        gear, name = gear_of(table.book, item), short_name(table.book, item)
        if gear and gear.kind == "potion" and (hero.wounds or hero.fatigue):
            yield Move(f"Drink {a_or_an(name)}", Use(name, hero.id), health_text(table, hero))
        if gear and gear.kind == "potion":
            patients = [f for f in _patients(table, hero) if not hp(table, f)]
        elif gear and gear.kind == "amethyst" and charged_amethyst(table, hero, gear):
            patients = _patients(table, hero)[:1]
        else:
            continue
        for patient in patients:
            hint = health_text(table, patient)
            yield Move(f"{name} for {patient.name}", Use(name, hero.id, patient.id), hint)


def aid(table: Table, helper: Creature, patient: Creature) -> Iterator[Move]:
    if why_helpless(table, helper) or not patient.wounds:
        return
    known = () if helper.condition(ConditionId.SILENCED) else casting.castable(table, helper)
    cures = [s for s in known if s.works == "cure" and paying.can_pay(table, helper, s)]
    for cure in sorted(cures, key=lambda cure: cure.level)[:1]:
        yield _casting(table, helper, cure, None, patient.id, [patient])
    yield from (m for m in _healing(table, helper) if getattr(m.action, "target", "") == patient.id)


def _gear(table: Table, hero: Creature, target: Creature) -> Iterator[Move]:
    blade = hero.wearing("hand")
    for item in hero.pack:
        if not (gear := gear_of(table.book, item)):
            continue
        if gear.kind == "flask" and reach.in_range(table, hero, target, FLASK_RANGE):
            yield Move(f"Throw at {target.name}: {gear.name}", Use(gear.name, hero.id, target.id))
        elif gear.kind == "poison" and blade and not blade.venom:
            label = f"Poison the {short_name(table.book, blade)}"
            yield Move(label, Use(gear.name, hero.id), "Its next hit is poisoned")


def _spells(table: Table, caster: Creature, target: Creature) -> list[tuple[int, Move]]:
    """Each with a rank, since a menu is short: cures, attacks, wards, and then the rest."""
    sources: list[tuple[Spell, Item | None]] = [
        (table.book[Spell][item.spell], item)
        for item in caster.pack
        if item.spell and paying.is_ready(table, caster, item)
    ]
    affordable = (s for s in casting.castable(table, caster) if paying.can_pay(table, caster, s))
    sources += [(spell, None) for spell in sorted(affordable, key=lambda spell: -spell.level)]
    ranked, cures = [], 0
    for spell, item in sources:
        if spell.works == "wall" and caster.condition(SpellId.WALL_OF_FIRE):
            continue
        rank = 0 if spell.works == "cure" else 1 if spell.aim in casting.HOSTILE else 2
        cures += not rank
        aims = _aims(table, caster, spell, target, casting.level_of(table, caster, spell, item))
        # One Cure is offered for every patient, and the others for the worst hurt alone.
        for typed, targets in aims[:1] if cures > 1 else aims:
            move = _casting(table, caster, spell, item, typed, targets)
            ranked.append((rank + (not targets), move))
    return sorted(ranked, key=lambda pair: pair[0])


def _aims(
    table: Table, caster: Creature, spell: Spell, target: Creature, level: int
) -> list[tuple[str, list[Creature]]]:
    """The likely targets of a spell, each as it would be typed and as those whom that names."""
    if spell.works == "cure":
        return [(patient.id, [patient]) for patient in _patients(table, caster)]
    if spell.aim in casting.HOSTILE:
        if not reach.in_range(table, caster, target, spell.feet(level)):
            return []
        foes = list(enemies_standing(table, caster)) if spell.aim == "area" else [target]
        foes = [foe for foe in foes if not _is_plainly_proof(table, foe, spell)]
        if spell.works == "sleep":
            foes = _sleepers(table, foes)
        return [(ALL_FOES if foes[1:] else foes[0].id, foes)] if foes else []
    if spell.removes or spell.works in ("restore_some", "restore_all"):
        return [(friend.id, [friend]) for friend in casting.needy(table, caster, spell)[:1]]
    if spell.aim in ("ally", "allies", "self"):
        return [("", casting.usual_targets(table, caster, spell))]
    return [] if spell.aim == "dead" else [("", [])]


def _are_known(table: Table, foes: list[Creature]) -> bool:
    return all(is_well_known(table, foe, StatBlock, foe.stat_block) for foe in foes)


def _sleepers(table: Table, foes: list[Creature]) -> list[Creature]:
    """Those whom Sleep could take before its Hit Dice run out, as far as players can tell."""
    awake = [foe for foe in foes if not why_helpless(table, foe)]
    if not _are_known(table, awake):
        return awake
    awake.sort(key=lambda foe: foe.level)
    return awake[: sum(dice <= SLEEP_HIT_DICE for dice in accumulate(foe.level for foe in awake))]


def _is_plainly_proof(table: Table, foe: Creature, spell: Spell) -> bool:
    wrong_kind = any(kind not in tags_of(table, foe) for kind in spell.only)
    proof = wrong_kind or is_immune(table, foe, spell.danger)
    too_big = spell.works == "sleep" and foe.level > SLEEP_HIT_DICE
    return (proof or too_big) and is_well_known(table, foe, StatBlock, foe.stat_block)


def _harm(table: Table, caster: Creature, spell: Spell, level: int, foes: int) -> float:
    """Roughly the damage that a spell does, counting a save as an even chance."""
    dice = Formula(5, 6) if spell.works == "hail" else formula(spell.damage or "0")
    if spell.dice_a_level:
        dice = dice._replace(dice=min(level, spell.dice_a_level))
    harm = (dice.mean + min(level, spell.plus_a_level)) * min(foes, IN_AN_AREA)
    if spell.attack:
        harm *= hit_chance(caster.level + casting_bonus(table, caster))
    if spell.save:
        harm *= 0.75 if spell.half else 0.5
    return harm * missiles(spell, level)


def _casting(
    table: Table,
    caster: Creature,
    spell: Spell,
    item: Item | None,
    typed: str,
    targets: list[Creature],
) -> Move:
    label, hostile = spell_label(spell.name, caster, targets), spell.aim in casting.HOSTILE
    if spell.only:  # no button for a guess at what a stranger is
        hostile &= _are_known(table, targets)
    level = casting.level_of(table, caster, spell, item)
    harm = _harm(table, caster, spell, level, len(targets)) if hostile else 0
    if spell.works == "sleep" and _are_known(table, targets):
        harm = sleep_harm(len(targets))
    cast = Cast(spell.id, caster.id, typed)
    move = Move(label, cast, spell.text, spell=spell.name, hostile=hostile, harm=harm, price="free")
    kind = kind_of(table.book, item) if item else ""
    if (item is None or kind == "wand") and (cost := paying.cost_of(table, caster, spell)):
        can_spare = 2 * (hp(table, caster) - cost) > max_hp(table, caster)
        move = move._replace(cost=f"{cost} HP", price="fair" if can_spare else "dear")
    elif item is None:
        move = move._replace(cost="free")
    elif not item.capacity:  # a scroll or a crystal, which one casting spends
        move = move._replace(price="dear")
    if item is None:
        return move
    name = short_name(table.book, item)
    hint = f"{counted(item.power, 'charge')} left" if item.capacity else name
    source = "staff" if item.capacity else name.removesuffix(f" of {spell.name}").lower()
    return move._replace(
        label=f"{label}, by {source}", action=Use(name, caster.id, typed), hint=hint
    )
