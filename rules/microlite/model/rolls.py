"""Skills and saves: the d20 against a DC. A foe's working is the GM's alone."""

from collections.abc import Collection, Sequence

from rules.core.engine import Option, Table
from rules.core.engine.rolls import nonzero
from rules.core.fight.targeting import side
from rules.core.inventory import pack
from rules.core.model import Term, total
from rules.d20.rolls import judge, roll_d20, tell_roll
from rules.microlite.model.creature import (
    Creature,
    bonus,
    bonuses,
    class_of,
    is_unconscious,
    skill_rank,
    stat_block_of,
)
from rules.microlite.model.entries import SAVES, TOOL_BONUS, Attribute, Gear, Save, Skill, Task

TIES = Option(
    "ties",
    "Ties with the DC or AC",
    {"fail": "It fails, as printed.", "succeed": "It succeeds, as in other d20 games."},
)


def to_beat(table: Table, number: int) -> int:
    """The least total that succeeds (ML-TIE)."""
    return number + (table.house_rule(TIES.id) == "fail")


def skill_terms(
    table: Table, who: Creature, skill: Skill, attribute: Attribute | None = None
) -> list[Term]:
    attribute = attribute or skill.attribute
    terms = [("rank", skill_rank(table, who, skill.id)), (attribute, bonus(who, attribute))]
    return terms + bonuses(table, who, ("skill", skill.id), ())


def save_terms(
    table: Table,
    who: Creature,
    save: Save,
    tags: Collection[str] = (),
    attribute: Attribute | None = None,
) -> list[Term]:
    attribute = attribute or save.attribute
    base = (
        (save.name, stat_block_of(table, who).saves[SAVES.index(save.id)]) if who.is_foe else None
    )
    terms = [base or ("level", who.level), (attribute, bonus(who, attribute))]
    if "fear" in tags:  # ML-FEAR
        awake = [
            h for h in side(table, Creature, who) if not h.is_foe and not is_unconscious(table, h)
        ]
        heartening = [(hero.name, class_of(table, hero).heartens) for hero in awake]
        terms += sorted(heartening, key=lambda term: -term[1])[:1]
    return terms + bonuses(table, who, ("save", save.id), tags)


def beats(
    table: Table,
    who: Creature,
    what: str,
    terms: Sequence[Term],
    dc: Sequence[Term],
    *,
    hidden: bool = False,
) -> bool:
    """Roll against a DC. `hidden` keeps a foe's DC, and the odds that betray it, for the GM."""
    rolled, needed = roll_d20(table, who, what, terms), to_beat(table, total(dc))
    passed = judge(rolled, needed, naturals=False)
    if table.silent:
        return passed
    if hidden and not who.is_foe:
        rolled.needed, rolled.chance = "", None
    else:
        rolled.needed = f"a total of {needed}+, for DC {total(dc)}"
        rolled.because = parts if len(parts := nonzero(dc)) > 1 else []
    tell_roll(table, who, rolled)
    if hidden and not who.is_foe:
        with table.privately(), table.in_detail():
            table.note(f"{who.name}'s DC was {total(dc)}.")
    return passed


def saves(
    table: Table,
    who: Creature,
    save: str,
    dc: int,
    tags: Collection[str] = (),
    *,
    hidden: bool = False,
    extra: Sequence[Term] = (),
) -> bool:
    entry = table.book[Save][save]
    terms = [*save_terms(table, who, entry, tags), *extra]
    return beats(table, who, entry.name, terms, [("DC", dc)], hidden=hidden)


def standard_dc(who: Creature) -> list[Term]:
    return [("base", 10), ("level", who.level)]


def tool_terms(table: Table, who: Creature, task: Task) -> list[Term]:
    has_it = task.tool and pack.count_of(who.pack, task.tool)
    return [(table.book[Gear][task.tool].name, TOOL_BONUS)] if has_it else []
