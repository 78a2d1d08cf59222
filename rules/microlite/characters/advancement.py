"""Experience, and the choices that come with a level."""

from rules.core.characters.roster import ShowSheet
from rules.core.engine import Chapter, Interview, Table, conduct, open_draft
from rules.core.limits import MENU
from rules.core.model import Advance, Choice
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.d20.levels import announce_level, level_chapter
from rules.microlite.magic import study
from rules.microlite.magic.casting import highest_spell
from rules.microlite.model.creature import Creature, acting_hero, class_of, max_hp, skill_rank
from rules.microlite.model.entries import ATTRIBUTES, Skill, Weapon
from rules.microlite.model.to_hit import hero_blows

# How many skills gain, and how much each.
SKILL_PACKAGES = {"all": (7, 1), "two": (2, 2), "one": (1, 3)}
ATTRIBUTE_EVERY = 3  # levels


def _ready_to_advance(table: Table, name: str) -> Creature:
    hero = acting_hero(table, name)
    if hero.xp < hero.xp_needed:
        raise Refusal(
            f"{hero.name} has {hero.xp} XP, and needs {hero.xp_needed} for level {hero.level + 1}."
        )
    return hero


def advance(table: Table, action: Advance) -> None:
    conduct(table, open_draft(table, "level", _ready_to_advance(table, action.actor).id))


def _blows(table: Table, hero: Creature) -> dict[str, int]:
    """The attacks in a turn with each weapon carried, which grow with the bonus (ML-MULTI)."""
    weapons = (item for item in hero.pack if item.id in table.book[Weapon])
    turns = (hero_blows(table, hero, weapon, thrown=False) for weapon in weapons)
    return {blows[0].name: len(blows) for blows in turns}


def level_up(table: Table, interview: Interview) -> None:
    hero = _ready_to_advance(table, interview.subject)
    level, rules, skills = hero.level + 1, class_of(table, hero), list(table.book[Skill])
    choices = [Choice(key, f"+{plus} to {key}") for key, (_, plus) in SKILL_PACKAGES.items()]
    prompt = f"Level {level}: how do {hero.name}'s skills grow?"
    count, plus = SKILL_PACKAGES[interview.ask("package", prompt, choices, "all")]
    best = sorted(skills, key=lambda skill: -skill_rank(table, hero, skill.id))
    choices = [Choice(s.id, s.name, f"Rank {skill_rank(table, hero, s.id)}") for s in skills]
    prompt = f"Which {'skill gains' if count == 1 else 'skills gain'} +{plus}?"
    chosen = interview.ask_several("skills", prompt, choices, [s.id for s in best[:count]])
    raised = ""
    if level % ATTRIBUTE_EVERY == 0:
        choices = [Choice(a, a, f"{hero.scores[a]} → {hero.scores[a] + 1}") for a in ATTRIBUTES]
        raised = interview.ask("attribute", "Which attribute gains 1?", choices, rules.favours[0])
    spells = study.open_to(table, hero, level)[:MENU] if table.bot_is_gm else []
    learnt = spells and interview.ask_entry("spell", "Learn which spell?", spells, spells[0])

    before, blows = max_hp(table, hero), _blows(table, hero)
    hero.level, hero.xp = level, 0  # ML-UP
    for skill in skills:
        # The level itself adds 1 to every rank; the package takes the place of that (ML-RANK).
        if shift := hero.ranks.pop(skill.id, 0) + plus * (skill.id in chosen) - 1:
            hero.ranks[skill.id] = shift
    table.headline(f"{hero.name} reaches level {level}", "good")
    for attribute in (attribute for attribute in ATTRIBUTES if attribute == raised):
        hero.scores[attribute] += 1
        table.changed(hero, attribute, hero.scores[attribute] - 1, hero.scores[attribute])
    table.changed(hero, "maximum HP", before, max_hp(table, hero))
    grown = "every skill" if count == len(skills) else listed(id.title() for id in chosen)
    table.note(f"+1 to attacks and saves, and +{plus} to {grown}. XP starts again from 0.")
    for weapon, now in _blows(table, hero).items():
        if now > blows[weapon]:
            table.changed(hero, f"attacks a turn with the {weapon}", blows[weapon], now)
    if rules.magic and highest_spell(level) > highest_spell(level - 1):
        table.note(f"Spells of level {highest_spell(level)} are in reach, once learned.")
    if learnt:
        hero.spells.append(learnt.id)
        table.note(f"{hero.name} learns {learnt.name}.", "bold")
    table.button("Sheet", ShowSheet(hero.id))
    announce_level(table, hero, level)


def _level_earned(table: Table, hero: Creature) -> int:
    return hero.level + 1 if hero.xp >= hero.xp_needed else 0


LEVELS = level_chapter(_level_earned, has_choices=lambda table, hero: False)
CHAPTER = Chapter(handlers={Advance: advance}, interviews={"level": level_up})
