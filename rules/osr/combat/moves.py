"""What a character, a hireling or a foe can do now, as the fight's card offers it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.engine import Move, Table, formula, times_used
from rules.core.fight.actions import EndTurn
from rules.core.fight.homebrew_foes import is_well_known
from rules.core.fight.targeting import side
from rules.core.fight.turns import current
from rules.core.model import Attack, Cast, Check, Use
from rules.core.model.fight import other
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
from rules.d20.thrown import count_thrown
from rules.osr.combat.attack import (
    carries_to,
    drawn_weapon,
    expected_harm,
    likely_weapon,
    usable_weapons,
)
from rules.osr.equipment import using
from rules.osr.magic import casting
from rules.osr.magic.effects import may_sleep, missiles
from rules.osr.magic.targets import likely_targets
from rules.osr.magic.turning import is_subject
from rules.osr.model import arms, entries, harm
from rules.osr.model.creature import Creature, Item, feature_rank, is_person, stat_block_of
from rules.osr.model.entries import Gear, Turning, Weapon
from rules.osr.model.ids import ConditionId
from rules.osr.model.spells import Potion, Spell
from rules.osr.model.stat_blocks import Monster


def moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    rest = [*_remedies(table, who), *_turnings(table, who)]
    if harm.is_dead(target):  # though still owed a last blow
        return arranged(table, who, Move("End turn", _passing(table)), rest)
    attacks = list(_attacks(table, who, target))
    spells = _spells(table, who, target)
    rest += [move for rank, move in spells if rank < 2]
    rest += _cures_carried(table, who)
    rest += [*_class_moves(table, who, target), *attacks, *_items(table, who, target)]
    rest += _special_attacks(table, who, target)
    rest += [move for rank, move in spells if rank >= 2]
    return arranged(table, who, _main(table, who, target, attacks), rest)


def _passing(table: Table) -> EndTurn:
    return EndTurn(current(table).step, passing=True)


def _main(table: Table, who: Creature, target: Creature, attacks: list[Move]) -> Move | None:
    if who.condition(ConditionId.GRAPPLED):
        return Move("Break free", Check("Break free", who.id), "a Fortitude save")
    reloading = who.condition(ConditionId.RELOADING) and arms.in_hand(table, who).reload > 1
    if reloading and likely_weapon(table, who, target) in (None, arms.FISTS):
        return Move("Reload", _passing(table), "it takes this turn")
    return next((move for move in attacks if move.verb), None)


def _remedies(table: Table, who: Creature) -> Iterator[Move]:
    if who.condition(ConditionId.GRAPPLED):
        return
    if who.condition(ConditionId.PRONE):
        yield Move("Stand up", Check("Stand up", who.id), place="button")
    pick_up = Move("Pick up weapon", Check("Pick up weapon", who.id), "You may still attack")
    if who.condition(ConditionId.DISARMED):
        yield pick_up._replace(place="button")
    elif any(count_thrown(table, who, weapon.id) for weapon in arms.carried(table, who)):
        yield pick_up
    if who.condition(ConditionId.GRAPPLING):
        yield Move("Let go", Check("Break free", who.id), "You may still attack")


def _turnings(table: Table, who: Creature) -> Iterator[Move]:
    for turning in table.book[Turning]:
        if not feature_rank(table, who, turning.id) or times_used(table, who, turning.id, "fight"):
            continue
        fight = current(table)
        foes = table.each(Creature, fight.ids(other(fight.side_of(who.id))))
        if any(_might_heed(table, foe, turning) for foe in foes):
            yield Move(turning.name, Check(turning.name, who.id), "One failure ends all tries")


def _might_heed(table: Table, foe: Creature, turning: Turning) -> bool:
    """As far as the players can tell: a GM's edits and inventions are secret."""
    if not is_well_known(table, foe, Monster, foe.stat_block):
        return True
    return is_subject(turning, replace(foe, tags=list(stat_block_of(table, foe).tags)))


def _with(table: Table, who: Creature, target: Creature, weapon: Weapon, move: str = "") -> Attack:
    usual = weapon is drawn_weapon(table, who) and move != "throw"
    return Attack(target.id, who.id, "" if usual else weapon.name, move)


def _attacks(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    if who.stat_block:
        feet = stat_block_of(table, who).range
        if reach.can_reach(table, who, target):
            yield main_attack(table, target, "Attack", "", Attack(target.id, who.id))
        elif feet and reach.in_range(table, who, target, feet):
            yield main_attack(table, target, "Shoot", "", Attack(target.id, who.id, move="throw"))
        return
    likely = likely_weapon(table, who, target)
    for weapon in usable_weapons(table, who):
        verb, hint = "Shoot" if weapon.ammunition else "Attack", f"{weapon.damage} damage"
        name = arms.title(table, who, weapon)
        if weapon is likely:
            attack = _with(table, who, target, weapon)
            yield main_attack(table, target, verb, name, attack, expected_harm(table, who, weapon))
        elif weapon.id and carries_to(table, who, weapon, target):
            yield Move(f"{verb} {target.name}: {name}", _with(table, who, target, weapon), hint)
        thrown = not weapon.ammunition and weapon.ranges
        if thrown and reach.in_range(table, who, target, thrown[-1]):
            throw = _with(table, who, target, weapon, "throw")
            yield Move(f"Throw at {target.name}: {name}", throw, hint)


def _class_moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    if not who.class_id or not (likely := likely_weapon(table, who, target)):
        return
    weapons: dict[str, Weapon | None] = {}
    if times_used(table, who, "smite", "day") < feature_rank(table, who, "smite_evil"):
        weapons["smite"] = likely
    if feature_rank(table, who, "sneak_attack") and reach.can_reach(table, who, target):
        blades = (w for w in (likely, *usable_weapons(table, who)) if "blade" in w.tags)
        weapons["sneak"] = next(blades, None)
    if feature_rank(table, who, "tumbling_attack"):
        weapons["tumbling"] = likely
    if "two_weapon" in who.styles and arms.second_light_weapon(table, who):
        weapons["single"] = likely
    for id, weapon in weapons.items():
        if weapon:
            move = table.book[entries.Move][id]
            yield Move(
                f"{move.name}: {target.name}", _with(table, who, target, weapon, id), move.text
            )


def _special_attacks(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    if not reach.can_reach(table, who, target) or who.condition(ConditionId.GRAPPLED):
        return
    for move in table.book[entries.Move]:
        if move.save:
            attack = Attack(target.id, who.id, move=move.id)
            yield Move(f"{move.name} {target.name}", attack, move.text)


def _spells(table: Table, caster: Creature, target: Creature) -> list[tuple[int, Move]]:
    """Each with a rank, since a menu is short: cures, attacks, and then the rest."""
    return sorted(
        (
            (0 if spell.working == "cure" else 1 if spell.aim == "foes" else 2, move)
            for spell in casting.castable(table, caster)
            for move in _castings(table, caster, spell, target)
        ),
        key=lambda pair: pair[0],
    )


def _castings(table: Table, caster: Creature, spell: Spell, target: Creature) -> Iterator[Move]:
    if spell.working == "cure":
        friends = (f for f in side(table, Creature, caster) if f.is_foe == caster.is_foe)
        hurt = [f for f in friends if not harm.is_dead(f) and _needs(f, spell)]
        for patient in sorted(hurt, key=lambda friend: friend.hp)[:PATIENTS]:
            cast = Cast(spell.name, caster.id, patient.id)
            label, hint = (
                spell_label(spell.name, caster, [patient]),
                harm.health_text(table, patient),
            )
            yield Move(label, cast, hint, spell=spell.name, cost=_cost(caster, spell))
    elif (targets := likely_targets(table, caster, spell, target)) is not None:
        if foes := [each for each in targets if each.is_foe != caster.is_foe]:
            targets = foes = [foe for foe in foes if not _is_plainly_proof(table, foe, spell)]
            if not foes:
                return
        cast = Cast(spell.name, caster.id, "" if targets[1:] else "".join(t.id for t in targets))
        yield Move(
            spell_label(spell.name, caster, targets),
            cast,
            spell.text,
            spell=spell.name,
            hostile=bool(foes) and spell.working != "dispel",
            cost=_cost(caster, spell),
            harm=_harm(table, caster, spell, foes),
        )


def _cost(caster: Creature, spell: Spell) -> str:
    if caster.is_foe:
        return ""
    if spell.magic == "divine":
        return "a prayer"
    return f"drains {spell.level} {casting.spare_ability(caster, spell).upper()}"


def _is_plainly_proof(table: Table, foe: Creature, spell: Spell) -> bool:
    if not is_well_known(table, foe, Monster, foe.stat_block):
        return False
    printed = replace(foe, tags=list(stat_block_of(table, foe).tags))  # the GM's edits are secret
    sleepless = spell.working == "sleep" and not may_sleep(table, printed)
    return sleepless or (spell.people_only and not is_person(printed))


def _harm(table: Table, caster: Creature, spell: Spell, foes: list[Creature]) -> float:
    """Roughly the damage that a spell does, counting a save as an even chance."""
    if spell.working == "sleep":
        return sleep_harm(sum(is_well_known(table, foe, Monster, foe.stat_block) for foe in foes))
    times = {
        "blast": 0.75 * caster.level * min(len(foes), IN_AN_AREA),
        "missile": missiles(caster.level),
        "wound": hit_chance(0),
    }.get(spell.working)
    return times * formula(spell.dice).mean if times and foes else 0


def aid(table: Table, helper: Creature, patient: Creature) -> Iterator[Move]:
    if harm.is_dead(patient) or patient.hp >= patient.max_hp:
        return
    cures = [spell for spell in casting.castable(table, helper) if spell.working == "cure"]
    cast = (move for cure in cures[-1:] for move in _castings(table, helper, cure, helper))
    for move in (*cast, *_cures_carried(table, helper)):
        if getattr(move.action, "target", "") == patient.id:
            yield move
    if helper.skills.get("first_aid") and harm.is_freshly_hurt(table, patient):
        yield Move(f"First aid for {patient.name}", Check("first_aid", helper.id, vs=patient.id))


def _cure_in(table: Table, item: Item) -> Spell | None:
    spell = item.potion and table.book[Potion][item.potion].spell
    return (
        table.book[Spell][spell] if spell and table.book[Spell][spell].working == "cure" else None
    )


def _cures_carried(table: Table, who: Creature) -> Iterator[Move]:
    for item in who.pack:
        if cure := _cure_in(table, item):
            for move in _castings(table, who, cure, who):
                yield _from_item(item, who, cure, move)


def _from_item(item: Item, who: Creature, spell: Spell, cast: Move) -> Move:
    """The same move, with an item in place of the spell."""
    assert isinstance(cast.action, Cast)
    label = cast.label.removeprefix("Cast ").replace(spell.name, item.label, 1)
    use = Use(item.label, who.id, cast.action.target)
    name = spell.name if item.scroll else ""
    return cast._replace(label=label, action=use, spell=name, cost="", price="dear")


def _items(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    """Scrolls, flasks and the potions that don't heal."""
    for item in who.pack:
        gear = table.book[Gear].by_id.get(item.id)
        if item.scroll and casting.can_speak(who) and (spell := using.legible(table, who, item)):
            for move in _castings(table, who, spell, target):
                yield _from_item(item, who, spell, move)
        elif item.potion and not (_cure_in(table, item) or table.book[Potion][item.potion].poison):
            yield Move(f"Drink {item.label}", Use(item.label, who.id), f"{item.count} left")
        elif gear and gear.thrown and reach.in_range(table, who, target, using.FLASK_RANGES[-1]):
            hint = f"{gear.thrown} damage" + f" to the {gear.harms}" * bool(gear.harms)
            yield Move(
                f"Throw at {target.name}: {gear.name}", Use(gear.name, who.id, target.id), hint
            )


def _needs(patient: Creature, cure: Spell) -> bool:
    return patient.hp < patient.max_hp or any(map(patient.condition, cure.ends))
