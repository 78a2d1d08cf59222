"""Gaining a level, and the skills and styles chosen with it."""

from collections.abc import Callable, Iterator
from copy import deepcopy

from rules.core.engine import Chapter, Interview, Table, acting, conduct, offers, open_draft
from rules.core.engine.interview import npc_interview
from rules.core.model import Action, Advance, Choice, Who
from rules.core.refusal import Refusal
from rules.core.text import counted, listed
from rules.d20.levels import INITIATION, announce_level, level_chapter
from rules.osr.magic.preparation import PREPARE, Prepare, fit_to_slots, spell_names
from rules.osr.magic.turning import row_level
from rules.osr.model import arms, skills
from rules.osr.model.creature import (
    Creature,
    bonus_for,
    class_of,
    earned_level,
    feature_rank,
    features,
    level_row,
)
from rules.osr.model.entries import SAVES, TOP_LEVEL, Skill, Style, Turning, Weapon
from rules.osr.model.spells import Spell, spell_list

SAVE_THEM = "save"
# With no GM these are taught first, since nothing then calls for the others (OSR-SOLO).
FIGHTING_SPELLS = (
    "a_magic_missile", "a_sleep", "a_shield", "a_web", "a_mirror_image", "a_fireball",
    "a_lightning_bolt",
)  # fmt: skip
# Given what the die is for and its sides. An interview's gives the same face every time.
RollDie = Callable[[str, int], int]


class Initiate(Action, frozen=True):
    who = Who.NOBODY
    persona: str
    level: int


def interview_dice(interview: Interview) -> RollDie:
    return lambda key, sides: interview.roll(key, 1, sides)[0]


def table_dice(table: Table) -> RollDie:
    return lambda key, sides: table.dice.die(sides)


def points_a_level(table: Table, character: Creature) -> int:
    """The skill points that each level brings. Drain is ignored (OSR-POINTS)."""
    return max(class_of(table, character).skill_points + bonus_for(character.scores["int"]), 1)


def styles_owed(table: Table, character: Creature) -> int:
    picks = sum(level <= character.level for level in class_of(table, character).styles)
    return max(picks - len(character.styles), 0)


def learn_at_random(table: Table, character: Creature, level: int, die: RollDie) -> None:
    """Learn a spell rolled among those not yet known, which is the same as rerolling a repeat."""
    unknown = [s.id for s in spell_list(table.book, "arcane", level) if s.id not in character.known]
    if table.bot_is_gm and (useful := [id for id in FIGHTING_SPELLS if id in unknown]):
        character.known.append(useful[0])
    elif unknown:
        character.known.append(unknown[die(f"spell{len(unknown)}.{level}", len(unknown)) - 1])


def gain_level(table: Table, character: Creature, die: RollDie) -> None:
    character_class = class_of(table, character)
    before, most = character_class.spell_slots(character.level), character.max_hp
    character.level += 1
    character.xp = max(character.xp, level_row(table, character).xp)
    character.hit_dice.append(die(f"hp{character.level}", character_class.hit_die))
    if character.hp > 0:
        character.hp += character.max_hp - most
    character.points += points_a_level(table, character)
    if character_class.magic == "arcane":
        # The master grants a spell for each place added to the table (OSR-INITIATE).
        for level, count in enumerate(character_class.spell_slots(character.level), 1):
            for _ in range(count - sum(before[level - 1 : level])):
                learn_at_random(table, character, level, die)
    character.prepared = fit_to_slots(table, character, character.prepared)


def _skill_choice(table: Table, character: Creature, skill: Skill) -> Choice:
    points, bonus = skills.points_in(character, skill), bonus_for(character.scores[skill.ability])
    now, then = skills.odds(points + bonus if points else 0), skills.odds(points + 1 + bonus)
    if (short := 1 - points - bonus) > 1:
        why = f"{skill.ability.upper()} {bonus:+} cancels this point. {skill.text}"
        return Choice(skill.id, f"{skill.name}: {short} points to reach 1 in 6", why)
    if tool := skills.missing_tool(table, character, skill):
        then += f", with {tool.name.lower()}"
    return Choice(skill.id, f"{skill.name}: {now} → {then}", skill.text)


def _would_rise(character: Creature, skill: Skill) -> bool:
    points, bonus = skills.points_in(character, skill), bonus_for(character.scores[skill.ability])
    return skills.ladder(points + 1 + bonus) != skills.ladder(points + bonus if points else 0)


def spend_points(table: Table, interview: Interview, character: Creature) -> list[str]:
    """Ask where each skill point goes. Returns the names of the skills raised."""
    open_to = [table.book[Skill][id] for id in class_of(table, character).skills]
    raised: list[str] = []
    while character.points:
        # Suggest a spread over the class's likeliest skills, passing over hopeless ones.
        rising = [s for s in open_to if _would_rise(character, s)] or open_to
        likely = [s for s in rising if bonus_for(character.scores[s.ability]) >= 0] or rising
        suggested = min(likely[:3], key=lambda skill: character.skills.get(skill.id, 0))
        choices = [
            _skill_choice(table, character, s) for s in sorted(open_to, key=lambda s: s.name)
        ]
        choices.append(Choice(SAVE_THEM, "Save the rest", "Spend them later with /char advance."))
        prompt = f"Raise a skill: {counted(character.points, 'point')} to spend"
        chosen = interview.ask(f"skill{len(raised)}", prompt, choices, suggested.id)
        if chosen == SAVE_THEM:
            break
        character.skills[chosen] = character.skills.get(chosen, 0) + 1
        character.points -= 1
        raised.append(table.book[Skill][chosen].name)
        interview.show(f"A point in {raised[-1]}")
    return raised


def pick_styles(table: Table, interview: Interview, character: Creature) -> list[str]:
    """Ask for each combat style that is owed. Returns the names of those taken."""
    styles, weapons = table.book[Style], table.book[Weapon]
    taken = []
    for _ in range(styles_owed(table, character)):
        number = len(character.styles)
        open_to = [style for style in styles if style.repeats or style.id not in character.styles]
        style = interview.ask_entry(
            f"style{number}", "Choose a combat style", open_to, styles["specialization"]
        )
        taken.append(style.name)
        if style.id == "specialization":
            usable = [
                weapon for weapon in weapons if not arms.why_forbidden(table, character, weapon)
            ]
            choices = [Choice(w.id, w.name, f"{w.damage}, {w.cost}") for w in usable]
            usual = character.hand or class_of(table, character).kit[0][0]
            usual = usual if weapons[usual] in usable else usable[0].id
            weapon = interview.ask(f"weapon{number}", "Specialize in which weapon?", choices, usual)
            character.specialties.append(weapon)
            taken[-1] += f" ({weapons[weapon].name})"
        character.styles.append(style.id)
        interview.show(taken[-1])
    return taken


def raise_to(table: Table, character: Creature, level: int) -> None:
    """Bring someone who was just rolled up to a level, taking every suggestion."""
    while character.level < level:
        gain_level(table, character, table_dice(table))
        pick_styles(table, npc_interview(table, character.class_id), character)
        spend_points(table, npc_interview(table, character.class_id), character)


def _has_earned_level(table: Table, character: Creature) -> bool:
    return earned_level(table, character) > character.level


def _level_earned(table: Table, character: Creature) -> int:
    return character.level + 1 if _has_earned_level(table, character) else 0


def _has_choices(table: Table, character: Creature) -> bool:
    return bool(character.points or styles_owed(table, character))


def _uninitiated(table: Table, character: Creature) -> bool:
    if table.bot_is_gm:  # a master is always to be had (OSR-SOLO)
        return False
    return class_of(table, character).magic == "arcane" and character.initiated <= character.level


def advance(table: Table, action: Advance) -> None:
    character = acting(table, Creature, action.actor)
    if not character.class_id:
        raise Refusal(f"{character.name} has no class, and gains no levels.")
    if _has_earned_level(table, character) and _uninitiated(table, character):
        _seek_initiation(table, character)
    elif _has_earned_level(table, character) or _has_choices(table, character):
        conduct(table, open_draft(table, "rise", character.id))
    elif character.level == TOP_LEVEL:
        raise Refusal(f"{character.name} is at level {TOP_LEVEL}, and there is none higher.")
    else:
        needed = class_of(table, character).levels[character.level].xp - character.xp
        raise Refusal(f"{character.name} needs {needed:,} more XP for level {character.level + 1}.")


def _seek_initiation(table: Table, character: Creature) -> None:
    table.headline(f"{character.name} must be initiated first")
    table.note("I have asked the GM.")
    offers.lapse(table, INITIATION, character)
    with table.announcing():
        table.headline(f"{character.name} seeks initiation")
        text = (
            f"{character.name} has the XP for level {character.level + 1}, but must first be "
            "initiated by a master: another Occultiste, or a spirit."
        )
        choices = {"GM: initiate": Initiate(character.id, character.level + 1), "GM: not yet": None}
        offers.offer(table, INITIATION, text, choices, about=character, for_gm=True)


def initiate(table: Table, action: Initiate) -> None:
    character = table.get(Creature, action.persona)
    character.initiated = max(character.initiated, action.level)
    table.headline(f"{character.name} is initiated into level {action.level}", "good")
    if table.bot_is_gm or not _has_earned_level(table, character):
        return
    table.ping(character)
    draft = open_draft(table, "rise", character.id)
    draft.owner = table.player_of(character) or table.user.id
    conduct(table, draft)


def _numbers(table: Table, character: Creature) -> dict[str, str]:
    """What a class's table gives at the character's level, by label."""
    row = level_row(table, character)
    numbers = {"Attack": f"{row.attack:+}"}
    numbers |= {f"{save.capitalize()} save": str(getattr(row, save)) for save in SAVES}
    slots = class_of(table, character).spell_slots(character.level)
    numbers |= {f"Spells of level {level}": str(count) for level, count in enumerate(slots, 1)}
    if "cleave" in character.styles:
        numbers["Cleaves a round"] = str(character.level)
    return numbers


def _new_features(table: Table, before: Creature, character: Creature) -> Iterator[str]:
    for feature in features(table, character):
        had = feature_rank(table, before, feature.id)
        if feature_rank(table, character, feature.id) > had:
            yield f"{feature.name}{' improves' * bool(had)}: {feature.text}"
        elif turning := table.book[Turning].by_id.get(feature.id):
            needs = turning.needs(row_level(table, character, turning))
            yield f"{feature.name} improves, and now needs: {needs}"


def _describe_level(table: Table, before: Creature, character: Creature) -> Iterator[str]:
    con = character.bonus("con")
    roll = f"d{class_of(table, character).hit_die} = {character.hit_dice[-1]}"
    roll += f", {con:+} CON" if con else ""
    yield f"Maximum HP {before.max_hp} → {character.max_hp} ({roll})"
    old = _numbers(table, before)
    for label, now in _numbers(table, character).items():
        if now != old.get(label):
            yield f"{label}: {old.get(label, 0)} → {now}"
    yield from _new_features(table, before, character)
    to_choose = [counted(character.points - before.points, "skill point")]
    to_choose += ["a combat style"] * (character.level in class_of(table, character).styles)
    yield f"Gains {listed(to_choose)}."
    for id in character.known[len(before.known) :]:
        yield f"The master teaches {table.book[Spell][id].name}."


def _interview(table: Table, interview: Interview) -> None:
    before = acting(table, Creature, interview.subject)
    # Work on a copy, since the interview may stop at any question.
    character = deepcopy(before)
    lines = []
    if _has_earned_level(table, character) and not _uninitiated(table, character):
        gain_level(table, character, interview_dice(interview))
        lines = list(_describe_level(table, before, character))
        for line in lines:
            interview.show(line)
    chosen = pick_styles(table, interview, character) + spend_points(table, interview, character)
    table.put(character)
    risen = character.level > before.level
    title = f"{character.name} {'reaches' if risen else 'trains at'} level {character.level}"
    table.headline(title, "good")
    for line in lines:
        table.note(line)
    if chosen:
        table.note(f"Chosen: {listed(chosen)}")
    if character.points:
        table.note(f"{counted(character.points, 'skill point')} saved.")
    if risen and character.prepared:
        if not character.cast:
            character.uses.pop("prepare", None)  # new places may be filled today
        table.note(f"Spells: {spell_names(table, character.prepared)}")
        table.button(PREPARE, Prepare(character.id))
    if _has_earned_level(table, character):
        table.button("Level up again", Advance(character.id), main=True)
    if risen:
        announce_level(table, character, character.level)


LEVELS = level_chapter(_level_earned, _has_choices)
CHAPTER = Chapter(
    entries=[Style],
    handlers={Advance: advance, Initiate: initiate},
    interviews={"rise": _interview},
)
