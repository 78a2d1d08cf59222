"""Characters with no GM: rolling them up, their checks, their levels and their care (OSR-SOLO)."""

from collections.abc import Callable

from rules.core.engine import Table, conduct, lift, open_draft
from rules.core.engine.interview import npc_interview
from rules.core.engine.solo import Attempt
from rules.core.inventory import pack
from rules.core.model import Term, modifiers, total
from rules.core.solo.quiet import quietly
from rules.d20.rolls import d20_chance
from rules.d20.solo.effects import BLESSING, CURSE
from rules.osr.characters import advancement
from rules.osr.characters.creation import create
from rules.osr.model import harm, skills
from rules.osr.model.creature import (
    HIGHEST_SCORE,
    Creature,
    condition_bonuses,
    condition_entries,
    earned_level,
    features,
    level_row,
)
from rules.osr.model.entries import ABILITIES, SAVES, Save, Skill
from rules.osr.model.rolls import roll_save, roll_under
from rules.osr.model.spells import Spell
from rules.osr.model.stat_blocks import FEARLESS, Monster

APPLICANTS = 3  # rolled for each place, which the hardiest takes
# What each difficulty adds to a save, an ability and a skill. The best of four always tries.
STEPS = {"easy": (5, 0, 2), "": (2, -3, 1), "hard": (-1, -7, 0)}


def recruit(table: Table, calling: str, level: int) -> Creature:
    with table.apart():
        rolled = [create(table, npc_interview(table, calling)) for _ in range(APPLICANTS)]
        one = max(rolled, key=lambda it: 4 * it.hp + sum(it.scores.values()))
        advancement.raise_to(table, one, level)
    return one


def can_rise(table: Table, one: Creature) -> bool:
    return earned_level(table, one) > one.level


def rise(table: Table, one: Creature) -> None:
    """By the interview of /char advance, so that a Hit Die already shown there stands."""
    draft = open_draft(table, "rise", one.id)
    draft.quick = True
    conduct(table, draft)


def attempt(table: Table, who: Creature, what: str, difficulty: str, edge: int) -> Attempt:
    on_save, on_ability, on_skill = STEPS[difficulty]
    terms: list[Term]
    for save in (save for save in SAVES if save == what):
        extra = [("difficulty", on_save), ("edge", edge)]
        terms = modifiers(features(table, who), ("save",), (save,))
        terms += [*condition_bonuses(table, who, "save", (save,)), *extra]
        chance = d20_chance(getattr(level_row(table, who), save) - total(terms), naturals=True)
        return Attempt(who, f"{what.title()} save", chance, _saving(table, who, save, extra))
    if ability := next((id for id in ABILITIES if id == what), None):
        name = ABILITIES[ability]
        terms = [(what.upper(), who.score(ability)), ("difficulty", on_ability), ("edge", edge)]
        needed, sides = total(terms), 20
    else:
        name = (skill := table.book[Skill][what]).name
        terms = skills.skill_terms(table, who, skill)
        terms += [("difficulty", on_skill), ("edge", (edge + 1) // 2)]
        needed, sides = skills.ladder(total(terms))
    because = [term for term in terms if term[1]]
    return Attempt(
        who,
        name,
        min(max(needed, 0), sides) / sides,
        lambda: roll_under(table, f"{who.name}, {name}", sides, needed, because),
    )


def _saving(table: Table, who: Creature, save: Save, extra: list[Term]) -> Callable[[], bool]:
    return lambda: roll_save(table, who, save, extra=extra).passed


def set_hp(table: Table, one: Creature, to: int) -> None:
    with quietly(table):
        harm.set_hp(table, one, to, "tended")


def tend(table: Table, one: Creature) -> None:
    """Rising from below 0 HP risks a scar, as it does in the book."""
    if harm.is_dead(one):
        return
    if one.hp <= 0:
        set_hp(table, one, 1)
    for condition, status in condition_entries(table, one):
        if status.leaves != "able":
            lift(table, one, condition, quietly=True)


def drink(table: Table, one: Creature) -> int:
    for holder in (one, *table.party(Creature)):
        for item in (item for item in holder.pack if item.potion == "healing"):
            pack.take(holder.pack, item)
            return table.dice.die() + 1  # as Cure Light Wounds
    return 0


def spells(table: Table, one: Creature) -> list[str]:
    return [table.book[Spell][id].name for id in dict.fromkeys(one.known or one.prepared)]


def ailments(table: Table, one: Creature) -> list[str]:
    """An omen is on everyone, so it would fill the status line. One's own spells aren't ills."""
    ills = (it for it in one.conditions if it.source != one.id)
    names = [it.name.lower() for it in ills if it.name not in (BLESSING, CURSE)]
    return [f"{id.upper()} drained by {points}" for id, points in one.drained.items()] + names


def unequip(one: Creature) -> None:
    one.hand = one.off_hand = one.armor = ""


def mend_scars(table: Table, one: Creature) -> None:
    with harm.adjusting_hp(table, one):
        for id, points in one.scars.items():
            one.scores[id] = min(one.scores[id] + points, HIGHEST_SCORE)
    one.scars = {}


def cure(table: Table, one: Creature) -> None:
    one.drained, one.conditions = {}, []


def weight(table: Table, foe: str) -> int:
    return max(table.book[Monster][foe].hd, 1)


def toughen(table: Table, foe: Creature, by: float) -> None:
    foe.extra_hp += round(foe.max_hp * (by - 1))
    foe.hp, foe.morale = foe.max_hp, FEARLESS
