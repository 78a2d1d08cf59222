"""Diseases. The book has none, so each is a save and some attribute damage, set by the GM."""

import re
from collections.abc import Iterator, Mapping

from rules.core import limits
from rules.core.engine import Chapter, Moment, Table, formula, offers, several, throw
from rules.core.engine.resolve import controls
from rules.core.gm.sick_elsewhere import nobody_sick, tell_sick_elsewhere
from rules.core.model import Expose, SickList
from rules.core.model.actions import Infect
from rules.core.refusal import Refusal
from rules.core.text import clean, fold, listed
from rules.microlite.model.creature import Creature, Disease, acting_hero, require_hero
from rules.microlite.model.entries import ATTRIBUTES
from rules.microlite.model.harm import drain
from rules.microlite.model.rolls import saves

EXAMPLE = "Marsh fever, DC 12, 1d3 STR"
SAVES_TO_RECOVER = 2

_DC = re.compile(r"\bdc\W*(\d{1,2})\b", re.IGNORECASE)
_DICE = re.compile(r"\b\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?\b|\b\d{1,2}(?= ?(?:str|dex|int)\b)", re.I)
_ATTRIBUTE = re.compile(r"\b(str|dex|int)\b", re.IGNORECASE)


def _read_disease(typed: str, hero: Creature) -> Disease:
    """Read a disease like EXAMPLE. What is left out is the standard DC and 1d3 STR."""
    text = clean(typed, "disease", 100)
    dc, dice, attribute = _DC.search(text), _DICE.search(_DC.sub("", text)), _ATTRIBUTE.search(text)
    name = _ATTRIBUTE.sub("", _DICE.sub("", _DC.sub("", text))).strip(" ,;:()")
    if any(letter.isdigit() for letter in name):
        raise Refusal(f"I can't tell what every number there is for. Write: {EXAMPLE}")
    return Disease(
        name=clean(name or "Disease"),
        dc=int(dc[1]) if dc else 10 + hero.level,
        dice=str(formula(dice[0])) if dice else "1d3",
        attribute=next(a for a in ATTRIBUTES if not attribute or a == attribute[1].upper()),
    )


def _as_typed(disease: Disease) -> str:
    return f"{disease.name}, DC {disease.dc}, {disease.dice} {disease.attribute}"


def _heroes(table: Table, whom: str) -> list[Creature]:
    heroes = (
        list(map(require_hero, several(table, Creature, whom))) if whom else [acting_hero(table)]
    )
    for hero in heroes:
        if not controls(table, hero) or hero.standing != "active":
            raise Refusal(f"{hero.name} isn't in play, or isn't yours. Name your own character.")
    return heroes


def _course(disease: Disease) -> str:
    return (
        f"Each day: Fortitude against DC {disease.dc}, or lose {disease.dice} "
        f"{disease.attribute}. Two saves running end it."
    )


def _infect(table: Table, hero: Creature, disease: Disease) -> None:
    others = [other for other in hero.diseases if fold(other.name) != fold(disease.name)]
    if len(others) >= limits.CONDITIONS:
        raise Refusal(f"{hero.name} has {limits.CONDITIONS} diseases. Cure one first.")
    hero.diseases = [*others, disease]
    table.headline(f"{hero.name} has {disease.name}", "grim", story=True)
    table.note(_course(disease))


def infect(table: Table, action: Infect) -> None:
    for hero in _heroes(table, action.whom):
        _infect(table, hero, _read_disease(action.disease, hero))


def expose(table: Table, action: Expose) -> None:
    heroes = _heroes(table, action.whom)
    name = _read_disease(action.exposure, heroes[0]).name
    table.headline(f"Exposed to {name}: {listed(hero.name for hero in heroes)}")
    for hero in heroes:
        disease = _read_disease(action.exposure, hero)
        if saves(table, hero, "fortitude", disease.dc, ("disease",)):
            table.headline(f"{hero.name} escapes {disease.name}", "good")
        elif table.user.is_gm:
            _infect(table, hero, disease)
        else:
            text = f"{hero.name} failed the save against {name}. Do they catch it?"
            choices = {"GM: infect": Infect(_as_typed(disease), hero.id), "GM: spare": None}
            offers.lapse(table, "disease", hero)
            text += f" {_course(disease)}"
            offers.offer(table, "disease", text, choices, about=hero, for_gm=True)


def sick_list(table: Table, action: SickList) -> None:
    heroes = several(table, Creature, action.whom) if action.whom else table.party(Creature)
    sick = [(hero, disease) for hero in heroes for disease in hero.diseases]
    table.headline("The sick list" if sick else nobody_sick(table))
    for hero, disease in sick:
        now = f"{disease.attribute} is {hero.natural(disease.attribute)}"
        made = f"{disease.saves} of {SAVES_TO_RECOVER} saves made"
        table.note(f"{hero.name}: {_as_typed(disease)} a day. {now}; {made}.")
    if not action.whom:
        tell_sick_elsewhere(table, Creature, lambda hero: (one.name for one in hero.diseases))
    if not sick:
        table.note(f"The GM names a disease with its numbers: {EXAMPLE}", "small")


def _sick(table: Table) -> list[Creature]:
    return [hero for hero in table.party(Creature) if hero.diseases and not hero.is_dying]


def _run_course(table: Table) -> None:
    for hero in _sick(table):
        for disease in hero.diseases[:]:
            if saves(table, hero, "fortitude", disease.dc, ("disease",)):
                disease.saves += 1
            else:
                disease.saves = 0
                lost = max(throw(table, disease.name, formula(disease.dice), by=hero), 0)
                drain(table, hero, disease.attribute, lost, disease.name)
            if disease.saves >= SAVES_TO_RECOVER:
                hero.diseases.remove(disease)
                table.note(f"{hero.name} shakes off {disease.name}.", story=True)
        if hero.is_dying:
            table.halt(f"{hero.name} is at death's door.")


def _warn_of_death(table: Table) -> None:
    for hero in _sick(table):
        dice = [formula(disease.dice) for disease in hero.diseases if disease.attribute == "STR"]
        if not hero.away and sum(d.dice * d.sides + d.plus for d in dice) >= hero.natural("STR"):
            table.warn_of_death(hero, f"{hero.name} could die of disease tomorrow.")


def suggest_diseases(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    abroad = (_as_typed(disease) for hero in table.party(Creature) for disease in hero.diseases)
    return iter(dict.fromkeys([*abroad, EXAMPLE]))


CHAPTER = Chapter(
    handlers={Infect: infect, Expose: expose, SickList: sick_list},
    hooks={Moment.DISEASE: _run_course, Moment.EVE: _warn_of_death},
    suggestions={"disease": suggest_diseases, "exposure": suggest_diseases},
)
