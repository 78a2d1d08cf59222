"""The twenty skills, on the x-in-6 ladder."""

from collections.abc import Sequence

from rules.core.engine import Table
from rules.core.inventory import pack
from rules.core.model import Term, total
from rules.osr.model.creature import Creature, condition_bonuses
from rules.osr.model.entries import Gear, Skill
from rules.osr.model.rolls import roll_under

# Past five steps the die grows, and only its highest face fails (OSR-STEP).
_LARGER_DICE = (8, 10, 12, 20)


def ladder(skill_terms: int) -> tuple[int, int]:
    """The highest face that succeeds, and the die."""
    if skill_terms <= 5:
        return max(skill_terms, 0), 6
    sides = _LARGER_DICE[min(skill_terms - 6, len(_LARGER_DICE) - 1)]
    return sides - 1, sides


def odds(skill_terms: int) -> str:
    return "{} in {}".format(*ladder(skill_terms))


def points_in(creature: Creature, skill: Skill) -> int:
    return creature.skills.get(skill.id, 0) + skill.free


def missing_tool(table: Table, creature: Creature, skill: Skill) -> Gear | None:
    """What a skill is a step lower without, if they don't carry it (OSR-TOOLS)."""
    if skill.tool and not pack.count_of(creature.pack, skill.tool):
        return table.book[Gear][skill.tool]
    return None


def skill_terms(table: Table, creature: Creature, skill: Skill) -> list[Term]:
    """What makes up a skill's steps on the ladder. Nothing counts without a point (OSR-ZERO)."""
    points = points_in(creature, skill)
    if not points:
        return []
    terms = [
        ("skill points", points),
        *creature.term(skill.ability),
        *condition_bonuses(table, creature, "skill"),
    ]
    if tool := missing_tool(table, creature, skill):
        terms.append((f"no {tool.name.lower()}", -1))
    return terms


def roll_skill(
    table: Table,
    creature: Creature,
    skill: Skill,
    extra: Sequence[Term] = (),
    *,
    on: Creature | None = None,
) -> bool:
    terms = skill_terms(table, creature, skill)
    if not terms:
        table.headline(f"{creature.name}, {skill.name}: failure", "bad")
        table.note("With no points in it, the chance is 0 in 6.", "small")
        return False
    terms += extra
    needed, sides = ladder(total(terms))
    what = f"{creature.name}, {skill.name}" + (f" on {on.name}" if on else "")
    passed = roll_under(table, what, sides, needed, terms)
    # Dressings go with every try, and picks break on a failure (OSR-TOOLS).
    tool = next((item for item in creature.pack if skill.tool and item.id == skill.tool), None)
    if tool and (skill.heals or not passed):
        pack.take(creature.pack, tool)
        table.note(f"{table.book[Gear][tool.id].name}: {tool.count} left", "small")
    return passed
