"""What the table is told of disease: who is sick, their chances, and what may help."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import takewhile

from rules.black_death.disease import death_warning, exposure, illness, luck, town_care, treatment
from rules.black_death.model.creature import Creature
from rules.black_death.model.scores import current_score, full_score
from rules.core.calendar.clock import Resume
from rules.core.engine import Field, Table, offers, several
from rules.core.engine.seclusion import hideout
from rules.core.gm.sick_elsewhere import nobody_sick, tell_sick_elsewhere
from rules.core.model import Action, Choice, Headline, Note, SickList, Who
from rules.core.refusal import Refusal
from rules.core.text import Names, counted, percent, written


class CureDisease(Action, frozen=True):
    who = Who.GM
    repeatable = True
    case: str = ""  # a persona's id and a disease's, with a space between


def show(table: Table, action: SickList) -> None:
    asked = several(table, Creature, action.whom) if action.whom.strip() else []
    if foe := next((who for who in asked if who.is_foe), None):
        if not table.user.is_gm:
            raise Refusal(f"How {foe.name} fares is the GM's to know. Name one of the party.")
        table.audience = table.user.id
    sick = [c for c in asked or table.company(Creature) if c.illnesses and c.standing == "active"]
    table.headline(f"The sick list, {written(table.calendar.day)}", "grim" if sick else "plain")
    for who in sick:
        _show_patient(table, who)
    for who in asked:
        if who.standing != "active":
            table.note(f"{who.name} is not in play.")
        elif not who.illnesses:
            risk = 0 if illness.ward(table, who) else exposure.infection_chance(table, who)
            table.note(f"{who.name} is well. Chance of falling ill if exposed: {percent(risk)}.")
            exposure.offer_luck(table, who)
    if not asked:
        tell_sick_elsewhere(
            table, Creature, lambda c: (d.name for d in illness.diseases_of(table, c))
        )
    if not sick and not asked:
        table.note(f"{nobody_sick(table)}. To test someone, give /disease an exposure.")
    _show_controls(table, sick)


def _show_controls(table: Table, sick: list[Creature]) -> None:
    for offer in offers.waiting_here(table, exposure.TOPIC):
        if table.user.is_gm or not offer.secret:
            with table.privately() if offer.secret else nullcontext():
                offers.show_offer(table, offer)
    _offer_help(table, sick)
    if sick and table.user.is_gm:
        table.button("Pass one day", Resume(table.calendar.day.toordinal(), one_day=True))
        death_warning.offer_vigil(table)
        cases = (
            Choice(f"{who.id} {disease.id}", f"{who.name}: {disease.name}")
            for who in sick
            for disease in illness.diseases_of(table, who)
        )
        table.menu("GM: cure", CureDisease(), "case", cases)


def _show_patient(table: Table, who: Creature) -> None:
    table.note(f"{who.name}: {illness.names_of(table, who)}", "bold")
    table.note(illness.outlook(table, who))
    for disease in illness.diseases_of(table, who):
        ability = illness.under_attack(table, who, disease)
        lucky = illness.spends_luck(table, who, disease)
        odds = illness.pass_chance(table, who, disease, lucky=lucky)
        table.note(
            f"{disease.name} is taking {ability} ({current_score(table, who, ability)} of "
            f"{full_score(table, who, ability)}). Recovery tomorrow on {disease.dice}D: "
            f"{percent(odds)}{f', with Luck {who.luck}' * lucky}."
        )
    healer = town_care.doctor_of(table, who) or treatment.healer_for(table, who)
    doses = sum(stack.count for _, stack in treatment.medicine_for(table, who))
    tending = f"Tended by {healer.name}" if healer else "No healer"
    medicine = f"{counted(doses, 'dose')} of medicine" if doses else "no medicine"
    order = table.order(who, treatment.TREATMENT.id)
    why = "" if order == "all" else f" (/char orders has treatment: {order})"
    table.note(f"{tending}, {medicine}{why}.", "small")


def status(table: Table) -> None:
    with table.apart(table.audience) as told:
        # The table's own come last, so that the buttons which follow stay on its card.
        for who in sorted(illness.the_sick(table), key=lambda one: not hideout(table, one)):
            taken = dict.fromkeys(
                illness.under_attack(table, who, d) for d in illness.diseases_of(table, who)
            )
            left = ", ".join(
                f"{a} {current_score(table, who, a)} of {full_score(table, who, a)}" for a in taken
            )
            table.note(f"{who.name} has {illness.names_of(table, who)}: {left}.", "bold")
            table.note(illness.outlook(table, who))
    # Under the title and whatever stopped the clock, since the rest matters less than a life.
    heads = (
        isinstance(e, Headline) or (isinstance(e, Note) and e.style == "bold") for e in table.events
    )
    top = sum(takewhile(bool, heads))
    table.events[top:top] = told
    death_warning.offer_vigil(table)
    death_warning.repeat_death_offers(table)
    _offer_help(table, illness.the_sick(table))


def _offer_help(table: Table, sick: list[Creature]) -> None:
    town_care.offer_help(table, sick)
    for who in sick:
        first = illness.diseases_of(table, who)[0]
        if illness.luck_helps(table, who, first):
            luck.offer(table, who, dire=illness.is_dire(table, who, first))


def _cure(table: Table, who: Creature, typed: str) -> None:
    cases = [(name, one) for one in illness.diseases_of(table, who) for name in (one.name, one.id)]
    if not cases:
        raise Refusal(f"{who.name} isn't ill. /disease shows who is.")
    disease = Names(cases, f"disease of {who.name}'s").find(typed)
    illness.cure(table, who, disease, "by the GM's word", earned=False)


def cure_disease(table: Table, action: CureDisease) -> None:
    id, _, disease = action.case.partition(" ")
    _cure(table, table.get(Creature, id), disease)


def fields(table: Table, who: Creature) -> Iterator[Field]:
    yield Field("cure", lambda typed: _cure(table, who, typed))
