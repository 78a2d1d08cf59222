"""The morning's choice: a Ministre's prayers and an Occultiste's repertoire."""

from collections import Counter
from collections.abc import Iterable

from rules.core.engine import (
    Chapter,
    Interview,
    Moment,
    Option,
    Table,
    acting,
    conduct,
    open_draft,
    use,
)
from rules.core.model import Action, Choice
from rules.core.refusal import Refusal
from rules.core.text import stacked
from rules.osr.model import harm
from rules.osr.model.creature import Creature, bonus_for, class_of
from rules.osr.model.entries import ABILITIES, Ability
from rules.osr.model.spells import Spell, spell_list, with_reversals

PREPARE = "Prepare spells"


class Prepare(Action, frozen=True):
    private = True
    repeatable = True
    actor: str = ""


def spell_slots(table: Table, caster: Creature) -> list[int]:
    """How many spells of each level a caster prepares. Intelligence adds more (OSR-REPERTOIRE)."""
    character_class = class_of(table, caster)
    extra = max(bonus_for(caster.scores["int"]), 0) if character_class.magic == "arcane" else 0
    return [count + extra for count in character_class.spell_slots(caster.level)]


def prayers_left(caster: Creature) -> list[str]:
    return list((Counter(caster.prepared) - Counter(caster.cast)).elements())


def spell_names(table: Table, ids: Iterable[str]) -> str:
    return ", ".join(stacked(table.book[Spell][id].name, n) for id, n in Counter(ids).items())


def _of_level(table: Table, ids: Iterable[str], level: int) -> list[str]:
    return [id for id in ids if table.book[Spell][id].level == level]


def fit_to_slots(table: Table, caster: Creature, wanted: list[str]) -> list[str]:
    """The spells wanted, cut down or filled up to the slots that the caster has."""
    chosen = []
    for level, count in enumerate(spell_slots(table, caster), 1):
        if class_of(table, caster).magic == "divine":
            spare = [spell_list(table.book, "divine", level)[0].id] * count
        else:
            spare = [id for id in _of_level(table, caster.known, level) if id not in wanted]
        chosen += (_of_level(table, wanted, level) + spare)[:count]
    return chosen


def choose_spells(table: Table, interview: Interview, caster: Creature) -> list[str]:
    chosen: list[str] = []
    usual = fit_to_slots(table, caster, caster.tomorrow or caster.prepared)
    for level, count in enumerate(spell_slots(table, caster), 1):
        before = _of_level(table, usual, level)
        if class_of(table, caster).magic == "divine":
            # One question for each place, since a prayer may be asked for twice (OSR-PRAY).
            spells = spell_list(table.book, "divine", level)
            for place, id in enumerate(before, 1):
                prompt = f"Level {level} prayer, {place} of {count}"
                key, suggested = f"p{level}{place}", table.book[Spell][id]
                chosen.append(interview.ask_entry(key, prompt, spells, suggested).id)
        else:
            forms = with_reversals(table.book, _of_level(table, caster.known, level))
            # A reversal takes a place of its own (OSR-REVERSE).
            before += [spell.id for spell in forms if spell.id not in before]
            choices = [Choice(spell.id, spell.name, spell.text) for spell in forms]
            prompt = f"Level {level} repertoire"
            chosen += interview.ask_several(f"r{level}", prompt, choices, before[:count])
    return chosen


def prepare(table: Table, action: Prepare) -> None:
    caster = acting(table, Creature, action.actor)
    if not spell_slots(table, caster):
        raise Refusal(f"{caster.name} has no spells to prepare. A Ministre's come at level 2.")
    conduct(table, open_draft(table, "pray", caster.id))


def _interview(table: Table, interview: Interview) -> None:
    caster = acting(table, Creature, interview.subject)
    chosen = choose_spells(table, interview, caster)
    if not table.fight and use(table, caster, "prepare", "day"):
        caster.prepared, caster.tomorrow = chosen, []
        table.headline(f"{caster.name}'s spells for today", "good")
    else:
        caster.tomorrow = chosen
        table.headline(f"{caster.name}'s spells from next dawn")
        table.note("Today's are already settled.", "small")
    table.note(spell_names(table, chosen))
    levels = len(spell_slots(table, caster))
    known = [spell for spell in with_reversals(table.book, caster.known) if spell.level <= levels]
    if class_of(table, caster).magic == "arcane" and len(known) == len(chosen):
        why = f"{caster.name} has room for every spell that they can cast"
        table.note(f"There was nothing to choose: {why}.", "small")


def _recover(table: Table, caster: Creature) -> None:
    """Give one drained ability a point back for each level. Any surplus is lost (OSR-RECOVER)."""
    order = table.order(caster, "recover")
    ability: Ability = max(caster.drained, key=lambda a: (ABILITIES[a] == order, caster.drained[a]))
    before = caster.score(ability)
    with harm.adjusting_hp(table, caster):
        caster.drained[ability] -= caster.level
        if caster.drained[ability] <= 0:
            del caster.drained[ability]
        table.changed(caster, ABILITIES[ability], before, caster.score(ability), "recovered")


def _dawn(table: Table) -> None:
    for caster in table.party(Creature):
        caster.cast = []
        if caster.tomorrow:
            caster.prepared, caster.tomorrow = fit_to_slots(table, caster, caster.tomorrow), []
            table.note(f"{caster.name} prepares {spell_names(table, caster.prepared)}.")
        if caster.drained:
            _recover(table, caster)


CHAPTER = Chapter(
    handlers={Prepare: prepare},
    interviews={"pray": _interview},
    questions={"pray": lambda table, caster: f"{caster.name} is half-way through choosing spells"},
    hooks={Moment.RECOVERY: _dawn},
    orders=[
        Option(
            "recover",
            "Drained ability to recover at dawn",
            {"most drained": "Whichever has lost the most."}
            | dict.fromkeys(ABILITIES.values(), "This one first, while it is drained."),
        )
    ],
)
