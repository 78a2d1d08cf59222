"""Character sheets, and the one-line summaries of them."""

from rules.core.engine import Table
from rules.core.engine.conditions import shown
from rules.core.engine.rolls import nonzero
from rules.core.inventory.belongings import CHEST, OpenChest
from rules.core.limits import MENU
from rules.core.model import Advance, Check, Choice, Use, total
from rules.core.text import counted
from rules.microlite.equipment.belongings import PACKS, Withdraw
from rules.microlite.magic.casting import offer_spells
from rules.microlite.model.creature import (
    Creature,
    armour_terms,
    bonus,
    bonuses,
    class_of,
    encounter_level,
    hp,
    max_hp,
    movement,
    score,
    stat_block_of,
)
from rules.microlite.model.entries import ATTRIBUTES, COINS, Save, Skill, Spell, Weapon
from rules.microlite.model.harm import health_text
from rules.microlite.model.items import Item, full_name, gems_in, kind_of, short_name
from rules.microlite.model.rolls import save_terms, skill_terms
from rules.microlite.model.to_hit import hero_blows


def summary(table: Table, creature: Creature) -> str:
    if creature.is_foe:
        return health_text(table, creature)
    return f"{class_of(table, creature).name} {creature.level} · {health_text(table, creature)}"


def vitals(table: Table, creature: Creature) -> str:
    return ", ".join([health_text(table, creature), *(d.name for d in creature.diseases)])


def glance(table: Table, creature: Creature) -> str:
    ac = f"AC {total(armour_terms(table, creature))}"
    if creature.is_foe:
        return f"HP {hp(table, creature)}/{max_hp(table, creature)} · {ac}"
    parts = [summary(table, creature), ac, f"XP {creature.xp}/{creature.xp_needed}"]
    return " · ".join([*parts, COINS.show(creature.purse), *_afflictions(table, creature)])


def _afflictions(table: Table, creature: Creature) -> list[str]:
    return [*shown(table, creature), *(disease.name for disease in creature.diseases)]


def _attack_line(table: Table, hero: Creature, item: Item | None) -> str:
    blows = hero_blows(table, hero, item, thrown=False)
    blow = blows[0]
    extra = total(bonuses(table, hero, ("attack",), blow.tags))
    to_hit = "/".join(f"{total(each.to_hit) + extra:+}" for each in blows)
    plus = blow.dice.plus + total([*blow.damage, *bonuses(table, hero, ("damage",), blow.tags)])
    gems = gems_in(table.book, item)
    damage = [str(blow.dice._replace(plus=plus)), *(f"{g.dice} {g.adds}" for g in gems if g.adds)]
    held = " (in hand)" if item and item.worn else ""
    return f"{blow.name}{held}: {to_hit} to hit, {' + '.join(damage)}"


def _tell_numbers(table: Table, hero: Creature) -> None:
    lost = [f"{n} {what}" for n, what in ((hero.wounds, "wounds"), (hero.fatigue, "fatigue")) if n]
    armour = armour_terms(table, hero)
    health = health_text(table, hero) + (f" ({', '.join(lost)})" if lost else "")
    table.note(f"{health} · AC {total(armour)} · XP {hero.xp}/{hero.xp_needed}", "bold")
    scores = []
    for attribute in ATTRIBUTES:
        now, full = score(hero, attribute), hero.scores[attribute]
        usual = "" if now == full else f"/{full}"
        scores.append((attribute, f"{now}{usual} ({bonus(hero, attribute):+})"))
    table.scores(scores, "bold")
    table.scores((s.name, f"{total(save_terms(table, hero, s)):+}") for s in table.book[Save])
    squares = movement(table, hero)
    parts = ", ".join(f"{name} {value:+}" for name, value in nonzero(armour)[1:])
    table.note(f"Moves {counted(squares, 'square')}, or {(squares + 1) // 2} when slowed", "small")
    if parts:
        table.note(f"AC: {parts}", "small")
    if afflictions := _afflictions(table, hero):
        table.note(", ".join(afflictions), "bold")


def _tell_abilities(table: Table, hero: Creature) -> None:
    rules = class_of(table, hero)
    table.note("Attacks", "bold")
    lines = [_attack_line(table, hero, t) for t in hero.pack if t.id in table.book[Weapon]]
    for text in dict.fromkeys(lines or [_attack_line(table, hero, None)]):
        table.note(text)
    table.note("Skills", "bold")
    table.scores((s.name, f"{total(skill_terms(table, hero, s)):+}") for s in table.book[Skill])
    if rules.magic:
        table.note("Spells (cost in HP)", "bold")
        known = [table.book[Spell][id] for id in (*hero.spells, *rules.at_will)]
        table.note(
            ", ".join(f"{s.name} ({0 if s.id in rules.at_will else s.cost})" for s in known)
            or "None yet"
        )
    speciality = [f"Family: {hero.family}s."] if hero.family else []
    table.note(" ".join([*rules.features, *speciality]), "small")


def _tell_belongings(table: Table, hero: Creature) -> None:
    table.note(f"Pack · {COINS.show(hero.purse)}", "bold")
    for text in PACKS.lines(table, hero.pack):
        table.note(text)
    if hero.ransom:
        table.note(f"Ransom banked: {COINS.show(hero.ransom)}")
    for promise in hero.promises:
        table.note(f"Promise: {promise}")


def _offer_controls(table: Table, hero: Creature) -> None:
    rolls = [*table.book[Skill], *table.book[Save]]
    table.menu("Roll a skill", Check("", hero.id), "what", (Choice(e.name, e.name) for e in rolls))
    offer_spells(table, hero)
    usable = {
        short_name(table.book, item): full_name(table, item)
        for item in hero.pack
        if item.spell or kind_of(table.book, item) in ("potion", "poison", "amethyst")
    }
    table.menu("Use", Use("", hero.id), "item", [Choice(*pair) for pair in usable.items()][:MENU])
    if hero.xp >= hero.xp_needed:
        table.button("Level up", Advance(hero.id), main=True)
    table.button(CHEST, OpenChest())
    if hero.ransom:
        table.button("Take back the ransom", Withdraw(hero.id))


def sheet(table: Table, creature: Creature, whole: bool) -> None:
    if creature.is_foe:
        table.headline(creature.name)
        table.note(", ".join([health_text(table, creature), *shown(table, creature)]))
        if table.user.is_gm:
            table.note(f"{glance(table, creature)} · EL {encounter_level(table, creature)}", "bold")
            for fact in list(stat_block_of(table, creature).facts(table.book))[1:]:
                table.note(fact)
        return
    table.headline(f"{creature.name}, level {creature.level} {class_of(table, creature).name}")
    _tell_numbers(table, creature)
    _tell_abilities(table, creature)
    if creature.reputation:
        table.note(f"Reputation: {creature.reputation}")
    if whole:
        _tell_belongings(table, creature)
        if creature.standing == "active":
            _offer_controls(table, creature)
