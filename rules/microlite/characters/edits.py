"""What /gm edit and /gm effect may change."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core import limits
from rules.core.engine import Chapter, Field, Table
from rules.core.gm.edit import BY_THE_GM, number_field
from rules.core.text import Names, clean, fold
from rules.d20.hit_points import MOST_HP, hp_field
from rules.microlite.characters.awards import MOST_XP
from rules.microlite.characters.paper_sheet import HIGHEST
from rules.microlite.equipment.belongings import set_ransom
from rules.microlite.model.creature import (
    Creature,
    class_of,
    encounter_level,
    hp,
    max_hp,
    skill_rank,
    stat_block_of,
)
from rules.microlite.model.entries import (
    ATTRIBUTES,
    COINS,
    FAMILIES,
    Attribute,
    CharacterClass,
    Save,
    Skill,
    Spell,
)
from rules.microlite.model.harm import settle_health, tell_hp


def modifiable(table: Table) -> dict[str, str | tuple[str, ...]]:
    broad = {"attacks": "attack", "damage": "damage", "AC": "ac", "saves": "save"}
    named = {entry.name: entry.id for entry in (*table.book[Skill], *table.book[Save])}
    scores: dict[str, str] = {attribute: attribute for attribute in ATTRIBUTES}
    broad |= {"skills": "skill", "initiative": "initiative"}
    every = ("attack", "save", "skill", "check", "initiative")
    return {"every roll": every, **broad, **named, **scores}


def _set_hp(table: Table, creature: Creature, before: int, value: int) -> None:
    missing = max_hp(table, creature) - max(value, 0)
    creature.fatigue = min(creature.fatigue, missing)
    creature.wounds = missing - creature.fatigue
    tell_hp(table, creature, before, BY_THE_GM)


def _override(table: Table, foe: Creature, key: str, value: int) -> None:
    foe.overrides[key] = value
    foe.wounds = min(foe.wounds, max_hp(table, foe))


def _foe_fields(table: Table, foe: Creature) -> Iterator[Field]:
    override = partial(_override, table, foe)
    number = partial(number_field, table, foe)
    yield number("max HP", max_hp(table, foe), partial(override, "hp"), 1, MOST_HP)
    yield number(
        "AC", foe.overrides.get("ac", stat_block_of(table, foe).ac), partial(override, "ac")
    )
    yield number("Encounter Level", encounter_level(table, foe), partial(override, "el"))


def _set_score(table: Table, hero: Creature, attribute: Attribute, value: int) -> None:
    """Set a score. A damaged one keeps its full value, to recover to."""
    full = hero.scores[attribute] if attribute in hero.drained else value
    if (lost := hero.scores[attribute] - full) > 0:
        instead = f"undo this, and give the field “{attribute} damage” +{lost}"
        table.note(f"That is for good. For damage that rest heals, {instead}.")
    hero.scores[attribute] = max(full, value)
    _set_damage(hero, attribute, hero.scores[attribute] - value)


def _set_damage(hero: Creature, attribute: Attribute, value: int) -> None:
    hero.drained = {a: n for a, n in (hero.drained | {attribute: value}).items() if n}


def _hero_number_fields(table: Table, hero: Creature) -> Iterator[Field]:
    def number(name: str, now: int, store: Callable[[int], object], low: int, high: int) -> Field:
        def settled(value: int) -> None:
            before = f"{hp(table, hero)}/{most}"
            store(value)
            if (new_most := max_hp(table, hero)) != most:
                table.changed(hero, "HP", before, f"{max(hp(table, hero), 0)}/{new_most}")
            settle_health(table, hero)

        return number_field(table, hero, name, now, settled, low, high)

    def set_rank(skill: str, value: int) -> None:
        hero.ranks[skill] = hero.ranks.get(skill, 0) + value - skill_rank(table, hero, skill)

    most = max_hp(table, hero)
    for name in ("wounds", "fatigue"):
        yield number(name, getattr(hero, name), partial(setattr, hero, name), 0, most)
    yield number("level", hero.level, partial(setattr, hero, "level"), 1, HIGHEST)
    yield number("XP", hero.xp, partial(setattr, hero, "xp"), 0, MOST_XP)
    for a in ATTRIBUTES:
        yield number(a, hero.natural(a), partial(_set_score, table, hero, a), 1, HIGHEST)
        lost = hero.drained.get(a, 0)
        yield number(f"{a} damage", lost, partial(_set_damage, hero, a), 0, hero.scores[a])
    for skill in table.book[Skill]:
        now = skill_rank(table, hero, skill.id)
        yield number(skill.name, now, partial(set_rank, skill.id), 0, 3 * HIGHEST)


def _hero_text_fields(table: Table, hero: Creature) -> Iterator[Field]:
    def set_class(typed: str) -> None:
        chosen = table.book[CharacterClass].find(typed)
        table.changed(hero, "class", class_of(table, hero).name, chosen.name)
        hero.class_id = chosen.id

    def set_family(typed: str) -> None:
        family = Names(((f"{family}s", family) for family in FAMILIES), "family").find(typed)
        table.changed(hero, "speciality", hero.family or "none", family)
        hero.family = family

    def set_reputation(typed: str) -> None:
        text = "" if fold(typed) == "none" else clean(typed, "reputation", limits.TEXT)
        table.changed(hero, "reputation", hero.reputation or "none", text or "none")
        hero.reputation = text

    def forget(typed: str) -> None:
        known = ((table.book[Spell][id].name, id) for id in hero.spells)
        id = Names(known, f"spell of {hero.name}'s").find(typed)
        hero.spells.remove(id)
        table.note(f"{hero.name} forgets {table.book[Spell][id].name}.")

    def cure(typed: str) -> None:
        disease = Names(((d.name, d) for d in hero.diseases), "disease of theirs").find(typed)
        hero.diseases.remove(disease)
        table.note(f"{hero.name} is rid of {disease.name}.", story=True)

    yield from (COINS.field(table, hero, name) for name in ("money", "silver"))
    yield Field("ransom", lambda typed: set_ransom(table, hero, COINS.adjusted(typed, hero.ransom)))
    yield Field("class", set_class)
    yield Field("speciality", set_family)
    yield Field("reputation", set_reputation)
    yield Field("forget spell", forget)
    yield Field("cure disease", cure)


def fields(table: Table, creature: Creature) -> Iterator[Field]:
    now, most = hp(table, creature), max_hp(table, creature)
    set_hp, set_most = (
        partial(_set_hp, table, creature, now),
        partial(_override, table, creature, "hp"),
    )
    yield hp_field(creature, now, most, set_hp, set_most, "STR or level")
    if creature.is_foe:
        yield from _foe_fields(table, creature)
    else:
        yield from _hero_number_fields(table, creature)
        yield from _hero_text_fields(table, creature)


CHAPTER = Chapter(fields=fields)
