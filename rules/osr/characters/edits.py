"""What /gm edit and /gm effect may change."""

import re
from collections.abc import Iterator
from functools import partial

from rules.core.engine import Chapter, Field, Table
from rules.core.gm.edit import BY_THE_GM, number_field
from rules.core.model import total
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, lists
from rules.d20.hit_points import MOST_HP, hp_field
from rules.osr.characters import advancement
from rules.osr.characters.awards import MOST_XP
from rules.osr.magic.preparation import fit_to_slots, spell_names
from rules.osr.model import arms, harm
from rules.osr.model.creature import HIGHEST_SCORE, LOWEST_SCORE, Creature, class_of
from rules.osr.model.entries import ABILITIES, COINS, TOP_LEVEL, Ability, Skill, Style, Weapon
from rules.osr.model.spells import Spell
from rules.osr.model.stat_blocks import FEARLESS, TAGS

MOST_STYLES = 20
MODIFIABLE: dict[str, str | tuple[str, ...]] = {
    "every roll": ("attack", "save", "skill", "ability", "initiative", "morale"),
    "attacks": "attack",
    "damage": "damage",
    "AC": "ac",
    "saves": "save",
    "skills": "skill",
    "ability checks": "ability",
    "initiative": "initiative",
    "morale": "morale",
    "attacks against them": "attackers",
}


def add_style(table: Table, character: Creature, typed: str) -> None:
    """Add a combat style typed as "Cleave" or "specialization (longsword)"."""
    special = re.fullmatch(r"(?i)(?:weapon )?speciali[sz]\w*\W*(?:in )?(.*?)\W*", typed)
    if special and not special[1]:
        raise Refusal("Name the weapon too, as in “specialization longsword”.")
    style = table.book[Style].find("specialization" if special else typed)
    if len(character.styles) >= MOST_STYLES or (style.id in character.styles and not style.repeats):
        raise Refusal(f"{character.name} can't take {style.name} again.")
    if style.id == "specialization":
        character.specialties.append(table.book[Weapon].find(special[1] if special else "").id)
    character.styles.append(style.id)


def style_names(table: Table, character: Creature) -> list[str]:
    weapons = (table.book[Weapon][id].name for id in character.specialties)
    return [
        table.book[Style][id].name + (f" ({next(weapons, '')})" if id == "specialization" else "")
        for id in character.styles
    ]


def _parts_or_none(typed: str) -> list[str]:
    return [] if fold(typed) == "none" else lists.entries(typed)


def _set_styles(table: Table, character: Creature, typed: str) -> None:
    before = ", ".join(style_names(table, character)) or "none"
    character.styles, character.specialties = [], []
    for part in _parts_or_none(typed):
        add_style(table, character, part)
    table.changed(character, "styles", before, ", ".join(style_names(table, character)) or "none")


def _set_tags(table: Table, creature: Creature, typed: str) -> None:
    names = Names(((tag, tag) for tag in TAGS), "tag")
    before = ", ".join(creature.tags) or "none"
    creature.tags = list(dict.fromkeys(map(names.find, _parts_or_none(typed.replace(" ", ",")))))
    table.changed(creature, "tags", before, ", ".join(creature.tags) or "none")


def _edit_known_spells(table: Table, character: Creature, typed: str) -> None:
    """Add the named spell to those known or, with a minus before it, take it away."""
    arcane = ((n, s) for n, s in table.book[Spell].named if s.magic == "arcane" and not s.reverses)
    spell = Names(arcane, "arcane spell").find(typed)
    character.known = [id for id in character.known if id != spell.id]
    if not typed.strip().startswith(("-", "−")):
        character.known.append(spell.id)
    for held in (character.prepared, character.tomorrow):
        held[:] = [id for id in held if (table.book[Spell][id].reverses or id) in character.known]
    character.prepared = fit_to_slots(table, character, character.prepared)
    table.note(f"{character.name} knows {spell_names(table, character.known) or 'no spells'}.")


def _set_level(table: Table, character: Creature, level: int) -> None:
    while character.level < level:
        advancement.gain_level(table, character, advancement.table_dice(table))
    if character.level > level:
        lost = (character.level - level) * advancement.points_a_level(table, character)
        character.points = max(character.points - lost, 0)
        character.level, character.hit_dice = level, character.hit_dice[:level]
        character.xp = class_of(table, character).levels[level - 1].xp
        character.hp = min(character.hp, character.max_hp)
        character.prepared = fit_to_slots(table, character, character.prepared)
    table.note(f"{harm.health_text(table, character)}. /char advance spends any points and styles.")


def _set_score(table: Table, character: Creature, ability: Ability, score: int) -> None:
    if score < character.scores[ability]:
        table.note("That is for good. For harm that rest heals, undo this and lower HP.")
    with harm.adjusting_hp(table, character):
        character.scores[ability] = score


def _set_drain(table: Table, character: Creature, ability: Ability, points: int) -> None:
    with harm.adjusting_hp(table, character):
        character.drained = {a: n for a, n in (character.drained | {ability: points}).items() if n}


def _set_maximum(creature: Creature, hp: int) -> None:
    creature.extra_hp += hp - creature.max_hp
    creature.hp = min(creature.hp, hp)


def _attribute_field(
    table: Table, creature: Creature, name: str, attribute: str, low: int, high: int
) -> Field:
    store = partial(setattr, creature, attribute)
    return number_field(table, creature, name, getattr(creature, attribute), store, low, high)


def fields(table: Table, creature: Creature) -> Iterator[Field]:
    def set_ac(value: int) -> None:
        creature.extra_ac += value - ac

    ac, set_most = total(arms.armor_terms(table, creature)), partial(_set_maximum, creature)
    set_hp = partial(harm.set_hp, table, creature, cause=BY_THE_GM)
    hp = hp_field(creature, creature.hp, creature.max_hp, set_hp, set_most, "“max HP”")
    yield hp._replace(below_zero=not creature.is_foe)
    yield number_field(table, creature, "max HP", creature.max_hp, set_most, 1, MOST_HP)
    yield number_field(table, creature, "AC", ac, set_ac, 0, 40)
    yield Field("tags", partial(_set_tags, table, creature))
    yield from (COINS.field(table, creature, name) for name in ("money", "gold"))
    if creature.class_id:
        yield from _character_fields(table, creature)
    else:
        yield _attribute_field(table, creature, "morale", "morale", 2, FEARLESS)


def _character_fields(table: Table, creature: Creature) -> Iterator[Field]:
    field = partial(number_field, table, creature)
    yield _attribute_field(table, creature, "XP", "xp", 0, MOST_XP)
    yield field("level", creature.level, partial(_set_level, table, creature), 1, TOP_LEVEL)
    for id, name in ABILITIES.items():
        store = partial(_set_score, table, creature, id)
        yield field(name, creature.scores[id], store, LOWEST_SCORE, HIGHEST_SCORE)
    yield _attribute_field(table, creature, "skill points", "points", 0, 99)
    yield Field("styles", partial(_set_styles, table, creature))
    for skill in table.book[Skill]:
        store = partial(creature.skills.__setitem__, skill.id)
        yield field(skill.name, creature.skills.get(skill.id, 0), store)
    if class_of(table, creature).magic == "arcane":
        yield Field("spell known", partial(_edit_known_spells, table, creature))
        for id in ABILITIES:
            store = partial(_set_drain, table, creature, id)
            most = creature.scores[id] - LOWEST_SCORE
            yield field(f"drain on {id.upper()}", creature.drained.get(id, 0), store, 0, most)


CHAPTER = Chapter(fields=fields)
