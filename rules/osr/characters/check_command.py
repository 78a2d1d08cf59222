"""/check: skills, saves, abilities, turning and the smaller things done with a turn."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial

from rules.core.engine import Chapter, Table, acting, given
from rules.core.engine.blind import held_if_blind
from rules.core.engine.options import refuse_unread
from rules.core.fight.turns import note_turn
from rules.core.model import Book, Check, total
from rules.core.refusal import Refusal
from rules.core.text import Names, one_of
from rules.d20.conditions import lift_any
from rules.d20.reactions import reaction
from rules.d20.thrown import pick_up
from rules.osr.characters.skill_checks import check_skill
from rules.osr.equipment import dungeon_gear, lore, treasure
from rules.osr.magic.turning import attempt_turning
from rules.osr.model import harm, skills
from rules.osr.model.creature import Creature, condition_bonuses, feature_rank, level_row
from rules.osr.model.entries import ABILITIES, SAVES, Ability, Save, Skill, Turning
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save, roll_under
from rules.osr.monsters import morale

CheckHandler = Callable[[Table, Creature, Check], None]

_PLAIN = "what mod actor secret"  # the options that every check reads
# The kinds of danger that a feature or a spell gives a bonus against, and the save each calls for.
DANGERS: dict[str, Save] = {
    "poison": "fortitude",
    "weather": "fortitude",
    "balance": "reflex",
    "fire": "reflex",
    "charm": "will",
    "fear": "will",
}
SHORT = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}
# The book's other examples, which bring no bonus.
PERILS: dict[str, Save] = {
    "exhaustion": "fortitude",
    "explosions": "reflex",
    "traps": "reflex",
    "breath": "reflex",
    "magic": "will",
    "spells": "will",
    "madness": "will",
}


def _save(save: Save, danger: str, table: Table, creature: Creature, action: Check) -> None:
    refuse_unread(action, f"{_PLAIN} using", "A save")
    danger = one_of(action.using, DANGERS, "kind of danger") if action.using else danger
    roll_save(table, creature, save, danger, given(action.mod))


def _skill(skill: Skill, table: Table, creature: Creature, action: Check) -> None:
    aimed = skill.heals or skill.id == "flatter"
    refuse_unread(action, f"{_PLAIN} vs" if aimed else _PLAIN, skill.name)
    harm.require_able(table, creature)
    check_skill(table, creature, skill, action)


def _turning(turning: Turning, table: Table, creature: Creature, action: Check) -> None:
    refuse_unread(action, f"{_PLAIN} vs", turning.name)
    harm.require_able(table, creature)
    note_turn(table, creature)
    attempt_turning(table, creature, turning, action)


def _ability(ability: Ability, table: Table, creature: Creature, action: Check) -> None:
    if not creature.scores:
        raise Refusal(f"{creature.name} has no ability scores. Roll a save instead.")
    refuse_unread(action, _PLAIN, "An ability check")
    because = [(ability.upper(), creature.score(ability)), *given(action.mod)]
    because += condition_bonuses(table, creature, "ability")
    roll_under(table, f"{creature.name}, {ABILITIES[ability]}", 20, total(because), because)


def _reaction(table: Table, creature: Creature, action: Check) -> None:
    table.headline(f"{creature.name} speaks for the party")
    terms = creature.term("cha") + given(action.mod)
    if table.bot_is_gm:
        reaction(table, terms, creature.name)
        return
    table.note("Only the GM sees how it is taken.")
    with table.privately():
        table.headline("How it is taken")  # a headline sends the GM the roll unasked
        reaction(table, terms, creature.name)


def _morale(table: Table, creature: Creature, action: Check) -> None:
    if not creature.morale:
        raise Refusal("Only hirelings and foes test morale. Name one in “as”.")
    harm.require_able(table, creature)
    holds = morale.hold_or_flee(table, [creature], "test", given(action.mod))
    table.lead(f"{creature.name} {'holds firm' if holds else 'runs'}")


def _appraise(table: Table, creature: Creature, action: Check) -> None:
    if not feature_rank(table, creature, "appraise"):
        raise Refusal(f"{creature.name} can't tell what things are worth. A Vagabond can.")
    if not (treasures := treasure.valuables(table)):
        raise Refusal("The party has no treasure to appraise.")
    table.headline(f"{creature.name} looks the treasure over")
    with table.privately(creature):
        table.headline("What it is worth")
        treasure.tell_worth(table, treasures)


def _break_free(table: Table, creature: Creature, action: Check) -> None:
    harm.require_able(table, creature)
    if creature.condition(ConditionId.GRAPPLING) and not creature.condition(ConditionId.GRAPPLED):
        harm.end_grapple(table, creature)
        table.headline(f"{creature.name} lets go")
        return
    if not creature.condition(ConditionId.GRAPPLED):
        raise Refusal(f"Nobody has hold of {creature.name}.")
    harm.break_free(table, creature, action.mod)
    note_turn(table, creature)


def _shake_off(trait: str, deed: str, table: Table, creature: Creature, action: Check) -> None:
    harm.require_able(table, creature)
    if creature.condition(ConditionId.GRAPPLED):
        raise Refusal(f"{creature.name} is grappled and can't move. Try /check Break free.")
    gathered = trait == ConditionId.DISARMED and pick_up(table, creature)
    if not lift_any(table, creature, trait, quietly=True) and not gathered:
        raise Refusal(f"{creature.name} isn't {trait}, so there is no need.")
    table.headline(f"{creature.name} {deed}")
    table.note("That takes their move, but not their attack.")


def _force_door(locked: bool, table: Table, creature: Creature, action: Check) -> None:
    harm.require_able(table, creature)
    note_turn(table, creature)
    dungeon_gear.force_door(table, creature, locked=locked, extra=given(action.mod))


_OTHERS: dict[str, CheckHandler] = {
    "Reaction": _reaction,
    "Morale": _morale,
    "Appraise": _appraise,
    "Force door": partial(_force_door, False),
    "Force locked door": partial(_force_door, True),
    "Break free": _break_free,
    "Stand up": partial(_shake_off, ConditionId.PRONE, "stands up"),
    "Pick up weapon": partial(_shake_off, ConditionId.DISARMED, "takes up their weapon"),
}


def _other(name: str, table: Table, creature: Creature, action: Check) -> None:
    refuse_unread(action, _PLAIN, name)
    _OTHERS[name](table, creature, action)


@lru_cache(8)
def _checks_by_name(book: Book) -> Names[CheckHandler]:
    named: list[tuple[tuple[str, ...], CheckHandler]] = []
    named += [((s.name, *s.aliases), partial(_skill, s)) for s in book[Skill]]
    named += [((s.name, *s.aliases), partial(_turning, s)) for s in book[Turning]]
    named += [
        ((f"{s.capitalize()} save", s, f"{SHORT[s]} save"), partial(_save, s, "")) for s in SAVES
    ]
    for danger, save in (DANGERS | PERILS).items():
        names = (f"Save against {danger}", f"Save vs {danger}", *[danger] * (danger in DANGERS))
        named.append((names, partial(_save, save, danger)))
    named += [((name, id), partial(_ability, id)) for id, name in ABILITIES.items()]
    named += [((name,), partial(lore.make, name)) for name in lore.CRAFTS]
    named += [((name,), partial(_other, name)) for name in _OTHERS]
    return Names(((name, attempt) for names, attempt in named for name in names), "check")


def check(table: Table, action: Check) -> None:
    creature = acting(table, Creature, action.actor)
    _checks_by_name(table.base_book).find(action.what)(table, creature, action)


def suggest_checks(table: Table, filled: Mapping[str, str]) -> Iterator[str | tuple[str, str]]:
    creature = acting(table, Creature, filled.get("as", ""))
    opened = {s.name: skills.skill_terms(table, creature, s) for s in table.book[Skill]}
    yield from ((f"{name}: {skills.odds(total(t))}", name) for name, t in opened.items() if t)
    row = level_row(table, creature)
    yield from ((f"{s.capitalize()} save: {getattr(row, s)}+", s.capitalize()) for s in SAVES)
    yield from (
        turning.name for turning in table.book[Turning] if feature_rank(table, creature, turning.id)
    )
    yield from (f"Save against {danger}" for danger in DANGERS)
    yield from _OTHERS
    yield from (name for name, skill in lore.CRAFTS.items() if creature.skills.get(skill))
    yield from ABILITIES.values()
    yield from ((f"{name}: 0 in 6", name) for name, terms in opened.items() if not terms)


def suggest_using(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    if (craft := filled.get("what", "").capitalize()) not in lore.CRAFTS:
        return DANGERS
    maker = acting(table, Creature, filled.get("as", ""))
    return (item.label for item in lore.recipes(table, maker, craft))


CHAPTER = Chapter(
    entries=[Skill, Turning],
    handlers={Check: held_if_blind(check)},
    reads={Check: "what mod using vs actor secret"},
    suggestions={"check": suggest_checks, "using": suggest_using},
)
