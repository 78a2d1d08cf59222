"""The character sheet (p. 90), and its one-line forms."""

from collections.abc import Iterable

from rules.black_death.characters.advancement import ADVANCE_COST, tertiary_skills
from rules.black_death.characters.attempt import forced_dice
from rules.black_death.characters.class_abilities import class_abilities_of
from rules.black_death.disease.entries import Disease
from rules.black_death.equipment import item_lists, wares
from rules.black_death.model import powers, rolls
from rules.black_death.model.ap_and_dp import show_ap
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY
from rules.black_death.model.harm import is_down
from rules.black_death.model.ids import ClassId
from rules.black_death.model.mutations import Mutation, marks_are_secret, title_for
from rules.black_death.model.scores import (
    class_of,
    current_score,
    show_score,
    skill_points,
    stat_block_of,
)
from rules.black_death.model.skills import ABILITIES, ABILITY_ROWS, FULL_NAMES, PAIRED_TESTS, Skill
from rules.black_death.model.stat_blocks import NUMERALS
from rules.core.characters.roster import ShowSheet
from rules.core.engine import Table, acting
from rules.core.engine.conditions import shown
from rules.core.limits import MENU
from rules.core.model import Action, Advance, Check, Choice, total
from rules.core.text import counted, percent


class ShowSkills(Action, frozen=True):
    view = True
    private = True
    whom: str


def _class_or_kind(table: Table, who: Creature) -> str:
    return (stat_block_of(table, who) or class_of(table, who)).name


def _odds(task: rolls.Task) -> str:
    """What the dice themselves must come to for a task, and the chance of it."""
    dice = "" if task.dice == 3 else f" on {task.dice}D"
    return f"{task.target - total(task.hinders)} or less{dice} · {percent(task.chance)}"


def _task(table: Table, who: Creature, what: str) -> rolls.Task:
    return rolls.make_task(table, who, what, dice=forced_dice(table, who, what)[0])


def _known_skills(table: Table, who: Creature) -> list[str]:
    if block := stat_block_of(table, who):
        return list(block.skills | who.skills)
    return [*class_of(table, who).skills, *tertiary_skills(table, who)]


def show(table: Table, who: Creature, whole: bool) -> None:
    trade = _class_or_kind(table, who)
    table.headline(who.name if who.name.startswith(trade) else f"{who.name}, {trade}")
    if block := stat_block_of(table, who):
        table.note(f"Level {NUMERALS[block.level]} {block.kind}")
    else:
        rank = class_of(table, who).rank
        luck = f" · Luck {who.luck}" if who.is_character else ""
        ap = f" · AP {show_ap(who.half_ap)}" if whole and who.is_character else ""
        table.note(rank + luck + ap)
    _show_abilities(table, who)
    _show_afflictions(table, who, whole)
    if whole:
        _show_targets(table, who)
    else:
        # Target values would show every modifier, and some of those are secret.
        table.note(_skill_list(table, who))
    _show_specials(table, who)
    if belongings := item_lists.sheet_lines(table, who, whole):
        table.note("Gear", "bold")
        for line in belongings:
            table.note(line)
    if whole:
        _show_figures(table, who)
        _show_secrets(table, who)
        _show_controls(table, who)


def welcome(table: Table, hero: Creature) -> None:
    """Show a new character on one screen."""
    hero_class = class_of(table, hero)
    table.headline(f"{hero.name}, {hero_class.name}", "good")
    _show_abilities(table, hero)
    table.note(_skill_list(table, hero))
    _show_specials(table, hero)
    table.note(f"Money: {MONEY.show(hero.purse)} · Luck {hero.luck}", "bold")
    for line in item_lists.listing(table, "Gear", hero.pack):
        table.note(line)
    if served := _allegiances(hero):
        table.note(f"Serves {served}, in secret", "small")
    table.button("Sheet", ShowSheet(hero.id), main=True)
    table.button("Shop", wares.Shop(hero.id))


def _show_abilities(table: Table, who: Creature) -> None:
    for row in ABILITY_ROWS:
        table.scores(((a, show_score(table, who, a).removeprefix(f"{a} ")) for a in row), "bold")


def _skill_list(table: Table, who: Creature) -> str:
    known = (table.book[Skill][id] for id in _known_skills(table, who))
    return ", ".join(f"{skill.name} {skill_points(table, who, skill.id)}" for skill in known)


def _allegiances(who: Creature) -> str:
    return ", then ".join(filter(None, who.allegiances))


def _show_afflictions(table: Table, who: Creature, whole: bool) -> None:
    if conditions := shown(table, who, secrets=whole):
        table.note(f"Conditions: {', '.join(conditions)}")
    if who.illnesses:
        table.note(f"Sick with: {_illnesses(table, who)}")
    if whole or not marks_are_secret(table):
        for mutation in (table.book[Mutation][id] for id in who.mutations):
            table.note(f"Marked: {mutation.name}. {mutation.text}")


def _illnesses(table: Table, who: Creature) -> str:
    return ", ".join(table.book[Disease][illness.disease].name for illness in who.illnesses)


def _show_targets(table: Table, who: Creature) -> None:
    hero_class = class_of(table, who) if who.class_id and not who.stat_block else None
    grade = ""
    for id in _known_skills(table, who):
        heading = hero_class.grade(id).capitalize() if hero_class else "Skills"
        if heading != grade:
            table.note(grade := heading, "bold")
        task = _task(table, who, id)
        table.scores([(f"{task.name} {skill_points(table, who, id)}:", _odds(task))])
    table.note("Tests", "bold")
    for task in (_task(table, who, test) for test in PAIRED_TESTS):
        table.scores([(f"{task.name}:", _odds(task))])


def _show_specials(table: Table, who: Creature) -> None:
    if block := stat_block_of(table, who):
        for name, text in block.special_texts(table.book):
            table.note(f"{name}: {text}")
    else:
        table.note(class_of(table, who).special, "bold")
        table.note(class_of(table, who).special_text)


def _damnation(who: Creature) -> str:
    return f"{title_for(who.dp).name}, {who.dp} DP"


def _show_secrets(table: Table, who: Creature) -> None:
    if who.stat_block and not who.dp and not who.religion:
        return
    table.note("Secret", "bold")
    table.note(f"{_damnation(who)} · Religion: {who.religion or 'none'}")
    if served := _allegiances(who):
        table.note(f"Serves {served}")
    if who.notes:
        table.note(f"{counted(len(who.notes), 'note')}, in /char note", "small")


def _show_figures(table: Table, who: Creature) -> None:
    """Show what the abilities mean outside a check (p. 3; ruling literacy)."""
    if who.stat_block:
        return
    con, wits, per, cha = (current_score(table, who, a) for a in ("CON", "INT", "PER", "CHA"))
    reads = max(wits // 2, who.class_id == ClassId.MAGICIAN)
    figures = [
        f"Speaks {counted(wits, 'language')}, reads {reads:d}",
        f"walks {2 * con} miles without rest",
        f"sees {show_ap(per)} mile{'s' * (per > 2)}",
        f"hears a whisper at {5 * per} ft",
        f"may keep {counted(cha**2, 'henchman', 'henchmen')}",
    ]
    table.note(" · ".join(figures), "small")


def _check_choices(table: Table, who: Creature, ids: Iterable[str]) -> list[Choice]:
    tasks = {id: _task(table, who, id) for id in ids}
    return [Choice(id, task.name, _odds(task)) for id, task in tasks.items()]


def _show_controls(table: Table, who: Creature) -> None:
    if who.standing != "active":
        return
    specials = {
        special.name: f"A {table.book[Skill][special.skill].name} check" if special.skill else ""
        for special in class_abilities_of(who)
    }
    specials |= {trait.name: trait.text for trait, _ in powers.action_powers(table, who)}
    choices = [Choice(name, name, hint) for name, hint in specials.items()]
    choices += _check_choices(table, who, [*_known_skills(table, who), *PAIRED_TESTS, *ABILITIES])
    table.menu("Roll a skill", Check("", who.id), "what", choices)
    if who.is_character and who.half_ap >= ADVANCE_COST:
        table.button("Advance", Advance(who.id), main=True)
    table.button("All skills", ShowSkills(who.id))
    if who.is_character:
        table.button("Shop", wares.Shop(who.id))


def show_skills(table: Table, action: ShowSkills) -> None:
    who = acting(table, Creature, action.whom)
    table.headline(f"{who.name}: every target value")
    skills = table.book[Skill]
    choices = _check_choices(table, who, (skill.id for skill in skills))
    for ability in ABILITIES:
        table.note(f"{FULL_NAMES[ability]}: {_odds(_task(table, who, ability))}", "bold")
        for choice in choices:
            if skills[choice.value].ability == ability:
                points = skill_points(table, who, choice.value)
                table.note(f"{choice.label} {points}: {choice.hint}")
    for start in range(0, len(choices), MENU):
        part = choices[start : start + MENU]
        table.menu(f"Roll {part[0].label} to {part[-1].label}", Check("", who.id), "what", part)
    table.button("Sheet", ShowSheet(who.id))


def _health(table: Table, who: Creature) -> list[str]:
    return [show_score(table, who, a) for a in ABILITIES if a == "CON" or a in who.lost]


def summary(table: Table, who: Creature) -> str:
    return " · ".join([_class_or_kind(table, who), *_health(table, who)])


def vitals(table: Table, who: Creature) -> str:
    down = "down" * (is_down(table, who) and not who.is_dying)  # which is a condition
    return ", ".join(filter(None, [*_health(table, who), down, _illnesses(table, who)]))


def glance(table: Table, who: Creature) -> str:
    parts = [summary(table, who)]
    if who.is_character:
        served = " / ".join(filter(None, who.allegiances))
        parts += [f"Luck {who.luck}", f"AP {show_ap(who.half_ap)}", MONEY.show(who.purse)]
        parts += [_damnation(who), served]
    parts += [_illnesses(table, who), *shown(table, who, secrets=True)]
    return " · ".join(filter(None, parts))
