"""What /gm edit can set on a creature."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.black_death.characters.advancement import ADVANCE_COST
from rules.black_death.characters.awards import MOST_HALVES, read_ap
from rules.black_death.model import once
from rules.black_death.model.ap_and_dp import gain_dp, show_ap
from rules.black_death.model.classes import CharacterClass, allegiance_name
from rules.black_death.model.conditions import end_conditions, keep_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.scores import (
    bonuses,
    class_of,
    current_score,
    full_score,
    skill_points,
)
from rules.black_death.model.skills import ABILITIES, FULL_NAMES, Ability, Skill
from rules.core.engine import Field, Table
from rules.core.gm.edit import BY_THE_GM, Edit, number_field
from rules.core.model import Advance, total
from rules.core.refusal import Refusal
from rules.core.text import adjusted, clean, one_of
from rules.core.text.numbers import moves

MOST = 99
MOST_DP = 9999


def fields(table: Table, who: Creature) -> Iterator[Field]:
    def field(name: str, change: Callable[..., None], *which: object) -> Field:
        return Field(name, partial(change, table, who, *which))

    yield from (field(ability, _set_current, ability) for ability in ABILITIES)
    yield from (field(f"max {ability}", _set_undamaged, ability) for ability in ABILITIES)
    if who.is_character:
        yield number_field(table, who, "Luck", who.luck, partial(setattr, who, "luck"))
        yield field("AP", _set_ap)
        yield field("primary allegiance", _set_allegiance, 0)
        yield field("secondary allegiance", _set_allegiance, 1)
        yield field("class", _set_class)
    yield field("DP", _set_dp)
    yield field("religion", _set_religion)
    yield field("heretic", _set_heretic)
    yield from (field(skill.name, _set_skill, skill) for skill in table.book[Skill])
    yield from (field(name, _set_current, ability) for ability, name in FULL_NAMES.items())
    yield field("Damnation Points", _set_dp)
    for skill in table.book[Skill]:
        # An alias that begins as its skill does would make their common prefix ambiguous.
        unlike = (alias for alias in skill.aliases if alias[:2] != skill.name[:2])
        yield from (field(alias, _set_skill, skill) for alias in unlike)


def _set_current(table: Table, who: Creature, ability: Ability, typed: str) -> None:
    """Set a score. A plain number corrects an unhurt one; otherwise it wounds or heals."""
    if "/" in typed:
        _set_both(table, who, ability, typed)
        return
    before, whole = current_score(table, who, ability), full_score(table, who, ability)
    score = adjusted(typed, before, 0, MOST, ability)
    moved = moves(typed)
    if moved and before < whole:
        score = min(score, whole)
    table.changed(who, ability, before, score, BY_THE_GM)
    lasting = score > whole or (score > 0 and before == whole and not moved)
    who.lost.pop(ability, None)
    if lasting:
        _set_base(table, who, ability, score)
        if score < whole:
            table.note(f"That is for good. A wound is a value of -{whole - score}.", "small")
            once.button(table, "GM: it is only a wound", Edit(who.id, ability, f"{score}/{whole}"))
    elif score < whole:
        who.lost[ability] = whole - score
        table.note(f"That is a wound: unhurt, it is still {whole}.", "small")
        if 0 < score < before:
            once.button(table, "GM: make it permanent", Edit(who.id, f"max {ability}", str(score)))


def _set_both(table: Table, who: Creature, ability: Ability, typed: str) -> None:
    """Set a wounded score as the sheet writes it: "2/4"."""
    before, whole = current_score(table, who, ability), full_score(table, who, ability)
    now, _, unhurt = typed.partition("/")
    most = adjusted(unhurt, whole, 1, MOST)
    score = adjusted(now, before, 0, most)
    table.changed(who, ability, f"{before}/{whole}", f"{score}/{most}", BY_THE_GM)
    _set_base(table, who, ability, most)
    who.lost.pop(ability, None)
    if score < most:
        who.lost[ability] = most - score


def _set_undamaged(table: Table, who: Creature, ability: Ability, typed: str) -> None:
    """Set an unhurt score. Wounds stay as deep when it rises, and shrink when it falls."""
    before, whole = current_score(table, who, ability), full_score(table, who, ability)
    score = adjusted(typed, whole, 1, MOST)
    table.changed(who, f"max {ability}", whole, score, BY_THE_GM)
    _set_base(table, who, ability, score)
    if score <= before:
        who.lost.pop(ability, None)
    elif score < whole:
        who.lost[ability] = score - before


def _set_base(table: Table, who: Creature, ability: Ability, score: int) -> None:
    """Store the base that gives this score once traits have been added."""
    who.abilities[ability] = max(score - total(bonuses(table, who, ability)), 1)


def _set_skill(table: Table, who: Creature, skill: Skill, typed: str) -> None:
    before = skill_points(table, who, skill.id)
    who.skills[skill.id] = after = adjusted(typed, before, 0, MOST)
    table.changed(who, skill.name, before, after, BY_THE_GM)
    if not after and not who.stat_block:
        del who.skills[skill.id]  # which frees its place among the tertiary skills


def _set_ap(table: Table, hero: Creature, typed: str) -> None:
    half_ap = read_ap(typed) + (hero.half_ap if moves(typed) else 0)
    if not 0 <= half_ap <= MOST_HALVES:
        raise Refusal(f"{hero.name} has {show_ap(hero.half_ap)} AP. Keep it from 0 to 10,000.")
    table.changed(hero, "AP", show_ap(hero.half_ap), show_ap(half_ap), BY_THE_GM)
    hero.half_ap = half_ap
    if half_ap >= ADVANCE_COST:
        table.button("Advance", Advance(hero.id))


def _set_dp(table: Table, who: Creature, typed: str) -> None:
    dp = adjusted(typed, who.dp, 0, MOST_DP, "DP")
    table.audience = who.owner
    gain_dp(table, who, dp - who.dp, BY_THE_GM)


def _set_allegiance(table: Table, hero: Creature, place: int, typed: str) -> None:
    served = [*hero.allegiances, "", ""][:2]
    name = allegiance_name(table.book, clean(typed, "allegiance", 60))
    table.audience = hero.owner
    what = f"{('primary', 'secondary')[place]} allegiance"
    table.changed(hero, what, served[place] or "none", name)
    served[place] = name
    hero.allegiances = served


def _set_religion(table: Table, who: Creature, typed: str) -> None:
    name = allegiance_name(table.book, clean(typed, "religion", 60))
    table.audience = who.owner
    table.changed(who, "religion", who.religion or "none", name)
    who.religion = name


def _set_heretic(table: Table, who: Creature, typed: str) -> None:
    """Set or clear the GM's mark of a heretic (ruling class-heretic)."""
    mark = who.condition(ConditionId.HERETIC)
    answer = one_of(typed, ("yes", "no"), "answer")
    table.audience = who.owner
    table.changed(who, "heretic", "yes" if mark else "no", answer, BY_THE_GM)
    end_conditions(table, who, ConditionId.HERETIC, quietly=True)
    if answer == "yes":
        keep_condition(table, who, ConditionId.HERETIC, secret=True)


def _set_class(table: Table, hero: Creature, typed: str) -> None:
    hero_class = table.book[CharacterClass].find(typed)
    table.changed(hero, "class", class_of(table, hero).name, hero_class.name, BY_THE_GM)
    table.note("Scores and gear stay as they were.", "small")
    hero.class_id = hero_class.id
