"""Character sheets, and the one-line summaries of them."""

from collections.abc import Iterator

from rules.core.engine import Table, formula, times_used
from rules.core.engine.conditions import shown
from rules.core.inventory.belongings import CHEST, OpenChest
from rules.core.model import Advance, Buy, Check, Choice, total
from rules.core.text import counted
from rules.osr.characters.advancement import styles_owed
from rules.osr.characters.edits import style_names
from rules.osr.equipment import hirelings
from rules.osr.equipment.belongings import PACKS
from rules.osr.magic.casting import offer_spells
from rules.osr.magic.preparation import PREPARE, Prepare, prayers_left, spell_names
from rules.osr.model import arms, harm, load, skills
from rules.osr.model.creature import (
    Creature,
    attack_bonus,
    class_of,
    earned_level,
    feature_rank,
    features,
    level_row,
    stat_block_of,
)
from rules.osr.model.entries import ABILITIES, COINS, SAVES, TOP_LEVEL, Skill, Turning


def _title(table: Table, creature: Creature) -> str:
    if creature.stat_block:
        return stat_block_of(table, creature).name
    return f"{class_of(table, creature).name} {creature.level}"


def summary(table: Table, creature: Creature) -> str:
    return f"{_title(table, creature)} · {harm.health_text(table, creature)}"


def glance(table: Table, creature: Creature) -> str:
    ac = total(arms.armor_terms(table, creature))
    parts = [_title(table, creature), f"HP {creature.hp}/{creature.max_hp}", f"AC {ac}"]
    parts += [f"{id.upper()} −{points}" for id, points in creature.drained.items()]
    if creature.class_id:
        parts += [f"XP {creature.xp:,}", COINS.show(creature.purse)]
    return " · ".join([*parts, *shown(table, creature, secrets=True)])


def _scores(character: Creature) -> Iterator[tuple[str, str]]:
    for id in ABILITIES:
        whole = f" of {character.scores[id]}" if id in character.drained else ""
        bonus = f" ({character.bonus(id):+})" if character.bonus(id) else ""
        yield id.upper(), f"{character.score(id)}{whole}{bonus}"


def _features(table: Table, character: Creature) -> Iterator[str]:
    for feature in features(table, character):
        ranks = feature_rank(table, character, feature.id)
        if feature.id == "smite_evil":
            left = ranks - times_used(table, character, "smite", "day")
            yield f"{feature.name} ({left} of {ranks} left)"
        else:
            yield feature.name + (f" +{ranks}d6" if feature.id == "sneak_attack" else "")


def _attacks(table: Table, character: Creature) -> Iterator[str]:
    for weapon in arms.carried(table, character)[:-1] or [arms.FISTS]:
        ranged, picks = bool(weapon.ammunition), character.specialties.count(weapon.id)
        picks += arms.magic_plus(table, character, weapon.id)
        to_hit = attack_bonus(table, character) + character.bonus("dex" if ranged else "str")
        dice = formula(weapon.damage if ranged else arms.melee_damage(table, character, weapon))
        dice = dice._replace(plus=dice.plus + picks + (0 if ranged else character.bonus("str")))
        held = " (in hand)" if weapon.id and weapon.id == character.hand else ""
        yield f"{arms.title(table, character, weapon)}{held}: {to_hit + picks:+} to hit, {dice}"


def _skills(table: Table, character: Creature) -> Iterator[str]:
    for skill in table.book[Skill]:
        if (steps := total(skills.skill_terms(table, character, skill))) > 0:
            tool = skills.missing_tool(table, character, skill)
            lack = f" (no {tool.name.lower()})" if tool else ""
            yield f"{skill.name} {skills.odds(steps)}{lack}"
        elif spent := character.skills.get(skill.id):
            yield f"{skill.name} {skills.odds(0)} ({counted(spent, 'point')})"


def _lines(table: Table, character: Creature) -> Iterator[tuple[str, str]]:
    yield "Skills", " · ".join(_skills(table, character))
    yield "Features", ", ".join(_features(table, character))
    yield "Styles", ", ".join(style_names(table, character))
    if class_of(table, character).magic == "divine":
        yield "Prayers left", spell_names(table, prayers_left(character))
        yield "Prayers spent", spell_names(table, character.cast)
    else:
        yield "Repertoire", spell_names(table, character.prepared)
        yield "Spells known", spell_names(table, character.known)
    yield "From next dawn", spell_names(table, character.tomorrow)
    hired = [hireling.name for hireling in hirelings.hirelings_of(table, character)]
    yield "Hirelings", ", ".join(hired)


def _saves(table: Table, creature: Creature) -> list[tuple[str, str]]:
    row = level_row(table, creature)
    return [(save.capitalize(), str(getattr(row, save))) for save in SAVES]


def _stat_block_sheet(table: Table, creature: Creature) -> None:
    table.note(glance(table, creature), "bold")
    table.note(f"Its kind: {stat_block_of(table, creature).line}")
    table.note(", ".join([f"Morale {creature.morale}", *creature.tags]))
    table.scores(_saves(table, creature))
    if creature.pack:
        table.note(f"Pack · {COINS.show(creature.purse)}", "bold")


def _character_sheet(table: Table, character: Creature, whole: bool) -> None:
    rows = class_of(table, character).levels
    goal = f"/{rows[character.level].xp:,}" if character.level < TOP_LEVEL else ""
    state = f"{harm.health_text(table, character)} · {arms.armor_class_text(table, character)}"
    table.note(f"{state} · XP {character.xp:,}{goal}", "bold")
    if conditions := shown(table, character, secrets=whole):
        table.note(", ".join(conditions), "bold")
    scores = list(_scores(character))
    table.scores(scores[:3], "bold")
    table.scores(scores[3:], "bold")
    table.scores(_saves(table, character))
    moves = f"Moves {arms.speed(table, character)} ft"
    if load.is_counted(table):
        moves += f" · {load.load_text(table, character)}"
    if not table.saga:  # or the town hires out companions, whom Charisma doesn't limit
        moves += f" · may keep {counted(hirelings.hireling_limit(character), 'hireling')}"
    table.note(moves, "small")
    table.note("Attacks", "bold")
    for text in dict.fromkeys(_attacks(table, character)):
        table.note(text)
    for label, text in _lines(table, character):
        if text:
            table.note(label, "bold")
            table.note(text)
    table.note(f"Pack · {COINS.show(character.purse)}", "bold")
    table.note(f"In use: {arms.worn_text(table, character)}")


def sheet(table: Table, creature: Creature, whole: bool) -> None:
    table.headline(f"{creature.name}, {_title(table, creature)}")
    if creature.stat_block:
        _stat_block_sheet(table, creature)
    else:
        _character_sheet(table, creature, whole)
    for text in PACKS.lines(table, creature.pack):
        table.note(text)
    if whole:
        for note in creature.notes:
            table.note(note, "small")
        if creature.class_id and creature.standing == "active":
            _offer_controls(table, creature)


def _offer_controls(table: Table, character: Creature) -> None:
    if earned_level(table, character) > character.level:
        table.button("Level up", Advance(character.id), main=True)
    elif styles_owed(table, character):
        table.button("Choose a style", Advance(character.id), main=True)
    elif character.points:
        table.button(f"Spend {counted(character.points, 'skill point')}", Advance(character.id))
    unaided = (skill for skill in table.book[Skill] if skill.id != "flatter")  # it needs a listener
    rolls = [skill.name for skill in unaided if skills.points_in(character, skill)]
    rolls += [
        turning.name
        for turning in table.book[Turning]
        if feature_rank(table, character, turning.id)
    ]
    rolls += [f"{save.capitalize()} save" for save in SAVES]
    choices = (Choice(name, name) for name in rolls)
    table.menu("Roll a skill", Check("", character.id), "what", choices)
    offer_spells(table, character)
    if character.prepared:
        table.button(PREPARE, Prepare(character.id))
    table.button(CHEST, OpenChest())
    if hirelings.room_for(table, character) > 0 and not (table.fight or table.saga):
        table.button("Hire", Buy("hireling", actor=character.id))
