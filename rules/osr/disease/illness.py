"""Disease: a Fortitude save, and an effect that the GM sets (OSR-TRAVEL)."""

from collections.abc import Iterator
from functools import partial

from rules.core.engine import (
    Chapter,
    Formula,
    Moment,
    Table,
    acting,
    after,
    described,
    impose,
    lift,
    named,
    several,
    throw,
    use,
)
from rules.core.engine.game import Waiting
from rules.core.gm.sick_elsewhere import nobody_sick, tell_sick_elsewhere
from rules.core.model import Action, Choice, Condition, Expose, Modifier, SickList, Who
from rules.core.model.actions import Infect
from rules.core.refusal import Refusal
from rules.core.text import clean, counted, listed, one_of
from rules.osr.model import harm
from rules.osr.model.creature import Creature
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save

DISEASES = (ConditionId.DISEASED, ConditionId.WASTING)
PENALTIES = {
    "−2 to hit": Modifier(to="attack", value=-2),
    "−2 to saves": Modifier(to="save", value=-2),
    "−1 to skills": Modifier(to="skill", value=-1),
}
PASSES, FATAL, CURED = "Passes in 2d6 days", "Fatal in 2d12 days", "Cured"
COURSES = (*PENALTIES, PASSES, FATAL, CURED)
MENUS = 3  # on one card
COMMON_DISEASES = ("Fever", "Flux", "Plague", "Pox", "Festering wound")


class SetCourse(Action, frozen=True):
    """The GM's choice of what a patient's disease does."""

    who = Who.GM
    repeatable = True
    persona: str
    course: str = ""
    case: int = 0  # the disease's `value`, which is the log's number when it was caught


def _diseases(creature: Creature) -> list[Condition]:
    return [condition for condition in creature.conditions if condition.trait in DISEASES]


def _offer_courses(table: Table, patient: Creature, ill: Condition) -> None:
    choices = (Choice(course, course) for course in COURSES)
    label = f"GM: its effect on {patient.name} ({ill.name})"
    table.menu(label, SetCourse(patient.id, case=ill.value), "course", choices)


def _infect(table: Table, patients: list[Creature], typed: str) -> None:
    name = clean(typed, "disease's name")
    for place, patient in enumerate(patients):
        ill = next((ill for ill in _diseases(patient) if ill.name == name), None)
        if ill is None:
            ill = Condition(name=name, trait=ConditionId.DISEASED, value=table.seq)
            impose(table, patient, ill, quietly=True)
        if place < MENUS:
            _offer_courses(table, patient, ill)
    if patients:
        names = listed(patient.name for patient in patients)
        table.lead(f"{names} {'catch' if patients[1:] else 'catches'} {name}", "grim")
        table.note("The GM sets its effect here, or later from /gm panel.", "small")
    else:
        table.lead(f"Nobody catches {name}", "good")


def expose(table: Table, action: Expose) -> None:
    meant = several(table, Creature, action.whom) if action.whom else [acting(table, Creature)]
    exposed = [acting(table, Creature, creature.id) for creature in meant]
    sick = [c for c in exposed if not roll_save(table, c, "fortitude", "disease").passed]
    _infect(table, sick, action.exposure)


def infect(table: Table, action: Infect) -> None:
    if not action.whom:
        raise Refusal("Say who falls ill, in “who”.")
    _infect(table, several(table, Creature, action.whom), action.disease)


def _case(table: Table, action: SetCourse) -> Condition | None:
    patient = table.find(Creature, action.persona)
    diseases = reversed(_diseases(patient)) if patient else ()
    return next((ill for ill in diseases if ill.value == action.case), None)


def set_course(table: Table, action: SetCourse) -> None:
    patient = named(table, Creature, action.persona)
    ill, course = _case(table, action), one_of(action.course, COURSES, "effect")
    if ill is None:
        raise Refusal(f"{patient.name} no longer has that disease.")
    if course == CURED:
        table.headline(f"{patient.name} is cured of {ill.name}", "good")
        lift(table, patient, ill, quietly=True)
    elif course in PENALTIES:
        table.headline(f"{ill.name} gives {patient.name} {course}")
        ill.effects = list(dict.fromkeys([*ill.effects, PENALTIES[course]]))
    else:
        _set_length(table, patient, ill, fatal=course == FATAL)


def _set_length(table: Table, patient: Creature, ill: Condition, *, fatal: bool) -> None:
    trait = ConditionId.WASTING if fatal else ConditionId.DISEASED
    if ill.trait == trait and ill.until is not None:
        raise Refusal(f"Its days are rolled already: {described(table, ill)}.")
    days = throw(table, "Days", Formula(2, 12 if fatal else 6))
    ill.trait, ill.until = trait, after(table, days=days)
    ending = f"will kill {patient.name}" if fatal else f"will leave {patient.name}"
    table.lead(f"{ill.name} {ending} in {counted(days, 'day')}" + ", unless cured" * fatal)


def _waiting(table: Table) -> Iterator[Waiting]:
    for patient in table.company(Creature):
        for place, ill in enumerate(_diseases(patient)):
            if ill.trait == ConditionId.DISEASED and ill.until is None and not ill.effects:
                text = f"{patient.name} has {ill.name}, whose effect the GM has yet to set."
                show = partial(_offer_courses, patient=patient, ill=ill)
                yield Waiting(f"disease:{patient.id}:{place}", text, show)


def sick_list(table: Table, action: SickList) -> None:
    meant = several(table, Creature, action.whom) if action.whom else table.company(Creature)
    sick = [creature for creature in meant if _diseases(creature)]
    table.headline("The sick list" if sick else nobody_sick(table))
    for patient in sick:
        for ill in _diseases(patient):
            effects = [name for name, penalty in PENALTIES.items() if penalty in ill.effects]
            effects += ["fatal unless cured"] * (ill.trait == ConditionId.WASTING)
            table.note(", ".join([f"{patient.name}: {described(table, ill)}", *effects]))
    if not action.whom:
        tell_sick_elsewhere(table, Creature, lambda one: (ill.name for ill in _diseases(one)))
    cases = [(patient, ill) for patient in sick for ill in reversed(_diseases(patient))]
    for patient, ill in cases[:MENUS] if table.user.is_gm else ():
        _offer_courses(table, patient, ill)
    if not sick:
        table.note("Name an “exposure” to roll a Fortitude save against it.")


def _warn_of_death(table: Table) -> None:
    tomorrow = after(table, days=1)
    for patient in table.company(Creature):
        for ill in () if patient.away else _diseases(patient):
            if ill.trait == ConditionId.WASTING and ill.until is not None and ill.until <= tomorrow:
                table.warn_of_death(
                    patient, f"{patient.name} will die of {ill.name} within a day, unless cured."
                )


def _succumb(table: Table, patient: Creature, ill: Condition) -> None:
    if patient.away:  # an absence neither kills nor cures, so the last day is put off
        ill.until = after(table, days=1)
        patient.conditions.append(ill)
        if use(table, patient, f"lingers since {patient.away.since}", "ever"):
            text = f"{patient.name} would die of {ill.name}, but not while their player is away."
            table.note(f"{text} It isn't cured.", "bold", story=True)
        return
    harm.set_hp(table, patient, min(patient.hp, harm.DEAD), ill.name)
    table.halt(f"{ill.name} has run its course in {patient.name}.")


CHAPTER = Chapter(
    handlers={SickList: sick_list, Expose: expose, Infect: infect, SetCourse: set_course},
    waiting=_waiting,
    spent={SetCourse: lambda table, action: _case(table, action) is None},
    hooks={Moment.EVE: _warn_of_death},
    endings={ConditionId.WASTING: _succumb},
    suggestions=dict.fromkeys(("exposure", "disease"), lambda table, filled: COMMON_DISEASES),
)
