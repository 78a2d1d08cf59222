"""Wounds, fatigue, damaged attributes, healing and death."""

from collections.abc import Collection, Sequence

from rules.core.characters.welcome import invite_successor
from rules.core.engine import Chapter, Table, formula, lift, offers, throw
from rules.core.inventory.estates import bequeath, tell_bequest
from rules.core.model import Action, Condition, Who
from rules.d20.conditions import lift_any
from rules.d20.hit_points import announce_death, ask_about_death, in_words, why_spared
from rules.microlite.model.creature import (
    Creature,
    condition_entries,
    hp,
    is_immune,
    is_unconscious,
    max_hp,
    stat_block_of,
)
from rules.microlite.model.entries import Attribute, ConditionEntry
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import gems_in

STONE_SKIN = 10
WEB_FIRE = formula("2d4")

# An element and its amount. A weapon's own damage has no element.
Damage = tuple[str, int]


class Die(Action, frozen=True):
    who = Who.NOBODY
    hero: str
    spared: bool = False
    cause: str = ""


def health_text(table: Table, creature: Creature) -> str:
    """A creature's health as everyone may see it: a hero's HP, but only a word for a foe."""
    left, most = hp(table, creature), max_hp(table, creature)
    if creature.is_foe:
        return in_words(left, most - creature.fatigue) if left else "down"
    if creature.standing == "dead" or creature.is_dying:
        return "dead" if creature.standing == "dead" else "at death's door"
    return f"HP {left}/{most}" if left else f"unconscious, STR {creature.natural('STR')}"


def health(table: Table, creature: Creature) -> float:
    return hp(table, creature) / max(max_hp(table, creature), 1)


def _absorb(table: Table, target: Creature, ward: Condition | None, amount: int, most: int) -> int:
    """What is left of some damage, once a spell with a store of points has taken its share."""
    if ward is None or not amount:
        return amount
    taken = min(amount, most, ward.value)
    ward.value -= taken
    table.note(f"{ward.name} takes {taken} for {target.name}.", "small")
    if not ward.value:
        lift(table, target, ward)
    return amount - taken


def _after_resistance(table: Table, target: Creature, damage: Damage, tags: Collection[str]) -> int:
    element, amount = damage
    if not element:
        if "weapon" not in tags:
            return amount
        foe = stat_block_of(table, target) if target.is_foe else None
        if foe and foe.dr and not any(kind in tags for kind in foe.dr_unless):
            amount = max(amount - foe.dr, 0)
        return _absorb(table, target, target.condition(SpellId.STONE_SKIN), amount, STONE_SKIN)
    if is_immune(table, target, element):
        return 0
    for gem in gems_in(table.book, target.wearing("body")):
        if gem.wards == element:
            stopped = throw(table, f"{gem.name} stops {element}", formula(gem.dice), by=target)
            amount = max(amount - stopped, 0)
    if (cast := target.casting_of(SpellId.PROTECTION_VS_ENERGY)) and cast.option == element:
        return _absorb(
            table, target, target.condition(SpellId.PROTECTION_VS_ENERGY), amount, amount
        )
    return amount


def hurt(
    table: Table, target: Creature, parts: Sequence[Damage], why: str, tags: Collection[str] = ()
) -> int:
    """Deal damage, less whatever resists it. Returns the amount that got through."""
    dealt = sum(amount for _, amount in parts)
    amount = sum(_after_resistance(table, target, part, tags) for part in parts)
    amount = _absorb(table, target, target.condition(SpellId.DIVINE_POWER), amount, amount)
    before = hp(table, target)
    if amount and not target.is_foe and is_unconscious(table, target):
        drain(table, target, "STR", amount, why)
        return amount
    target.wounds += min(amount, before)  # ML-DEATH: the felling blow's excess is lost
    if not table.silent:
        _tell_harm(table, target, before, dealt, amount, why)
    if amount and target.conditions:
        lift_any(
            table, target, ConditionId.ASLEEP, ConditionId.CHARMED, quietly=not hp(table, target)
        )
    web = target.condition(ConditionId.ENTANGLED) if target.conditions else None
    if web and web.source and any(element == "fire" for element, _ in parts):
        lift(table, target, web)
        if hp(table, target) or not target.is_foe:
            hurt(table, target, [("fire", throw(table, "Web", WEB_FIRE))], "the burning web")
    return amount


def _tell_harm(
    table: Table, target: Creature, before: int, dealt: int, amount: int, why: str
) -> None:
    after = hp(table, target)
    if target.is_foe:
        # The damage as rolled, so that neither its last HP nor its hide can be measured.
        state = health_text(table, target)
        took = f"takes {dealt} damage from {why}" + ", partly resisted" * (amount != dealt)
        told = took if amount else f"resists all the damage from {why}"
        table.note(f"{target.name} {told}: {state}.")
        with table.privately():
            table.changed(target, "HP", before, after)
        return
    table.changed(target, "HP", before, after, f"{amount} damage from {why}")
    if not after:
        fallen = f"{target.name} falls unconscious. More damage will come off STR."
        table.note(fallen, "bold", story=True)
        table.ping(target)


def tell_hp(table: Table, creature: Creature, before: int, why: str) -> None:
    after = hp(table, creature)
    if creature.is_foe:
        with table.privately():
            table.changed(creature, "HP", before, after, why)
        return
    table.changed(creature, "HP", before, after, why)
    if after and not before and not creature.is_dying:
        table.note(f"{creature.name} comes round.", "bold")


def heal(table: Table, creature: Creature, amount: int, why: str, *, fatigue: bool = False) -> None:
    """Heal wounds and then, with `fatigue`, fatigue too, as only potions do (ML-FATIGUE)."""
    if not (creature.is_foe or creature.wounds or (fatigue and creature.fatigue)):
        table.note(f"{creature.name} has no wounds to heal.")
        return
    before = hp(table, creature)
    mended = min(amount, creature.wounds)
    creature.wounds -= mended
    if fatigue:
        creature.fatigue -= min(amount - mended, creature.fatigue)
    tell_hp(table, creature, before, why)


def add_fatigue(table: Table, creature: Creature, amount: int, why: str) -> None:
    before = hp(table, creature)
    creature.fatigue += amount
    tell_hp(table, creature, before, why)


def settle_health(table: Table, hero: Creature, cause: str = "") -> None:
    """After a score or level changes, keep HP from going below 0, and ask the GM about STR 0."""
    most = max_hp(table, hero)
    hero.fatigue = min(hero.fatigue, most)
    hero.wounds = min(hero.wounds, most - hero.fatigue)
    if table.unattended or hero.standing != "active":
        return
    if not hero.is_dying:
        offers.lapse(table, "death", hero)
    elif not offers.waiting(table, "death", hero):
        text = f"{hero.name} has no STR left, which is death. The GM has the last word."
        ask_about_death(table, hero, text, Die(hero.id, cause=cause), Die(hero.id, spared=True))


def drain(table: Table, hero: Creature, attribute: Attribute, amount: int, why: str) -> None:
    before, was_up = hero.natural(attribute), not is_unconscious(table, hero)
    had = hp(table, hero)
    hero.drained[attribute] = hero.drained.get(attribute, 0) + min(amount, before)
    table.changed(hero, attribute, before, hero.natural(attribute), why)
    settle_health(table, hero, f"no STR left, from {why}")
    if hp(table, hero) != had:
        tell_hp(table, hero, had, f"{attribute} lost to {why}")
    if was_up and is_unconscious(table, hero):
        table.note(f"{hero.name} collapses.", "bold", story=True)
    elif before and not hero.natural(attribute) and attribute != "STR":
        table.note(f"{hero.name} lies helpless.", "bold")


def restore(table: Table, hero: Creature, attribute: Attribute, amount: int, why: str) -> None:
    before, had = hero.natural(attribute), hp(table, hero)
    left = hero.drained.pop(attribute, 0) - amount
    if left > 0:
        hero.drained[attribute] = left
    table.changed(hero, attribute, before, hero.natural(attribute), why)
    settle_health(table, hero)
    if hp(table, hero) != had and before:  # from STR 0, whoever revives them sets their HP
        tell_hp(table, hero, had, f"{attribute} regained")


def lose_strength(table: Table, victim: Creature, amount: int, why: str) -> None:
    """Drain STR or, since foes have none, a foe's HP (ML-POISON)."""
    if victim.is_foe:
        hurt(table, victim, [("", amount)], why)
    else:
        drain(table, victim, "STR", amount, why)


def loses_turn(table: Table, creature: Creature) -> bool:
    return any(state.loses_turn for state in condition_entries(table, creature))


def die(table: Table, action: Die) -> None:
    hero = table.get(Creature, action.hero)
    if action.spared:
        table.headline(f"{hero.name} clings to life")
        restore(table, hero, "STR", 1, why_spared(hero))
        hero.wounds = max_hp(table, hero) - hero.fatigue
        return
    hero.standing, hero.died = "dead", table.calendar.day.toordinal()
    hero.conditions, hero.diseases = [], []
    offers.lapse(table, about=hero)
    for item in hero.pack:
        item.worn, item.allowed = "", False
    bequeath(table, hero)
    table.involved[hero.id] = None
    announce_death(table, hero, action.cause)
    tell_bequest(table, hero, "Their gear and silver")
    invite_successor(table, hero)


CHAPTER = Chapter(entries=[ConditionEntry], ids={ConditionEntry: ConditionId}, handlers={Die: die})
