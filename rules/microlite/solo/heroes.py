"""Heroes with no GM: rolling them up, their checks, their levels and their care (ML-SOLO)."""

from rules.core.engine import Table, conduct, formula, lift, open_draft
from rules.core.engine.interview import npc_interview
from rules.core.engine.solo import Attempt
from rules.core.inventory import pack
from rules.core.model import total
from rules.core.solo.quiet import quietly
from rules.d20.rolls import d20_chance
from rules.d20.solo.descent import depth
from rules.microlite.characters.creation import create
from rules.microlite.magic import study
from rules.microlite.model import harm, rolls
from rules.microlite.model.creature import XP_A_LEVEL, Creature, hp, max_hp
from rules.microlite.model.entries import ATTRIBUTES, SAVES, ConditionEntry, Save, Skill
from rules.microlite.model.items import gear_of, kind_of
from rules.microlite.model.stat_blocks import StatBlock

# Added to the standard DC, since it is always the best of four who tries.
STEPS = {"easy": 0, "": 3, "hard": 7}
QUEST_XP = {True: 10, False: 5}  # tenths of a level, for one won in full, or not


def recruit(table: Table, calling: str, level: int) -> Creature:
    with table.apart():
        hero = create(table, npc_interview(table, calling))
    for reached in range(2, level + 1):
        hero.spells += [spell.id for spell in study.open_to(table, hero, reached)[:1]]
    hero.level = level
    return hero


def attempt(table: Table, who: Creature, what: str, difficulty: str, edge: int) -> Attempt:
    if what in SAVES:
        name = (save := table.book[Save][what]).name
        terms, step = rolls.save_terms(table, who, save), STEPS[difficulty] - STEPS[""]
    else:
        name = (skill := table.book[Skill][what]).name
        terms, step = rolls.skill_terms(table, who, skill), STEPS[difficulty]
    terms += [("edge", edge)]
    dc = [*rolls.standard_dc(who), ("difficulty", step)]
    chance = d20_chance(rolls.to_beat(table, total(dc)) - total(terms), naturals=False)
    return Attempt(who, name, chance, lambda: rolls.beats(table, who, name, terms, dc))


def a_level(table: Table) -> int:
    return XP_A_LEVEL * depth(table).level


def gain_xp(table: Table, hero: Creature, xp: int) -> None:
    hero.xp += xp


def reward(table: Table, won: bool) -> None:
    for hero in table.party(Creature):
        gain_xp(table, hero, a_level(table) * QUEST_XP[won] // 10)


def rise(table: Table, hero: Creature) -> None:
    draft = open_draft(table, "level", hero.id)
    draft.quick = True
    conduct(table, draft)


def set_hp(table: Table, hero: Creature, to: int) -> None:
    lost = max_hp(table, hero) - to
    hero.fatigue = min(hero.fatigue, lost)
    hero.wounds = lost - hero.fatigue


def tend(table: Table, hero: Creature) -> None:
    if hero.is_dying:
        return
    with quietly(table):
        for attribute in ATTRIBUTES:
            if not hero.natural(attribute):
                harm.restore(table, hero, attribute, 1, "tended")
        for condition in hero.conditions[:]:
            state = table.book[ConditionEntry].by_id.get(condition.trait)
            if state and (state.helpless or state.loses_turn or state.out):
                lift(table, hero, condition, quietly=True)
    if not hp(table, hero):
        set_hp(table, hero, 1)


def drink(table: Table, hero: Creature) -> int:
    for holder in (hero, *table.party(Creature)):
        for item in holder.pack:
            if kind_of(table.book, item) == "potion" and (gear := gear_of(table.book, item)):
                pack.take(holder.pack, item)
                dice = formula(gear.dice)
                return table.dice.total(dice.dice, dice.sides) + dice.plus
    return 0


def ailments(table: Table, hero: Creature) -> list[str]:
    drains = [f"{attribute} drained by {points}" for attribute, points in hero.drained.items()]
    return drains + ["sick"] * bool(hero.diseases)


def unequip(hero: Creature) -> None:
    for item in hero.pack:
        item.worn, item.allowed = "", False


def cure(table: Table, hero: Creature) -> None:
    hero.drained, hero.diseases = {}, []


def weight(table: Table, foe: str) -> int:
    block = table.book[StatBlock][foe]
    return max(block.el or block.hd, 1)


def toughen(table: Table, foe: Creature, by: float) -> None:
    foe.overrides["hp"] = max(round(max_hp(table, foe) * by), 1)
