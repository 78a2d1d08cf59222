"""The doctor and the priest whom the sick can hire in a town or city (p. 46; ruling town-care)."""

from collections.abc import Iterable, Iterator
from math import ceil

from rules.black_death.disease import healing, illness
from rules.black_death.model import place, rolls, shared_bills
from rules.black_death.model.conditions import end_conditions, keep_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, MONEY, Gear
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.prices import price_factor
from rules.black_death.model.skills import ABILITIES
from rules.core.engine import Table, acting, times_used
from rules.core.model import Action, Buy, Choice, Who
from rules.core.refusal import Refusal
from rules.core.text import listed, percent

VISIT, PRAYER = 2 * GROSCHEN, 12 * GROSCHEN
_ABILITY = 4  # a professional's; skill points make up the rest of their total


class SeekHelp(Action, frozen=True):
    case: str = ""  # a patient's id and "doctor", "priest" or "medicine", with a space between


class AskPriest(Action, frozen=True):
    who = Who.NOBODY
    patient: str


def professional(table: Table, trade: str, skill: str) -> Creature | None:
    """Someone for hire where the party is, with the settlement's total in one skill."""
    size = place.size_here(table)
    if size is None:
        return None
    return Creature(
        name=f"A {trade} of {table.ensure(place.Whereabouts).settlement}",
        abilities=dict.fromkeys(ABILITIES, _ABILITY),
        skills={skill: size.artisans - _ABILITY},
    )


def doctor_of(table: Table, patient: Creature) -> Creature | None:
    hired = patient.condition(ConditionId.ATTENDED)
    return professional(table, "doctor", "healing") if hired else None


def _better_doctor(table: Table, patient: Creature) -> Creature | None:
    """The town's doctor, unless a healer who is with the patient is as good."""
    doctor, own = professional(table, "doctor", "healing"), healing.best_healer(table, patient)
    if doctor and own:
        theirs, ours = (rolls.make_task(table, one, "healing").chance for one in (doctor, own))
        return doctor if theirs > ours else None
    return doctor


def prayer_key(table: Table) -> str:
    return f"priest of {table.ensure(place.Whereabouts).settlement}"


def _require_funds(table: Table, fee: int) -> None:
    if fee > shared_bills.funds(table):
        lacking = shared_bills.funds_in_words(table)
        raise Refusal(f"That costs {MONEY.show(fee)}, and {lacking}. Sell something first.")


def _who_pays(table: Table, patient: Creature, fee: int) -> str:
    names = [name for name, _ in shared_bills.payers(table, patient, fee)]
    return f"Paid by {listed(names)}" if names else "More than the party has"


def alert_payers(table: Table, patient: Creature, fee: int) -> None:
    """Ping the other players whose money is about to be spent."""
    purses = (purse for _, purse in shared_bills.payers(table, patient, fee))
    heroes = (one for one in purses if isinstance(one, Creature))
    table.ping(*(one for one in heroes if table.player_of(one) != table.user.id))


def pay(table: Table, patient: Creature, fee: int, why: str) -> None:
    _require_funds(table, fee)
    with shared_bills.itemised(table, why):
        shared_bills.collect(table, [(patient, fee)], why.capitalize())


def help_for(table: Table, patient: Creature) -> Iterator[Choice]:
    def choice(kind: str, label: str, fee: int, hint: str) -> Choice:
        label = f"{patient.name}: {label} ({MONEY.show(fee)})"
        return Choice(f"{patient.id} {kind}", label, hint)

    if _better_doctor(table, patient) and not patient.condition(ConditionId.ATTENDED):
        when = " once the disease is over" if illness.bars_healing(table, patient) else ""
        hint = f"{_who_pays(table, patient, VISIT)}. Daily, to restore lost CON{when}"
        yield choice("doctor", "hire a doctor", VISIT, hint)
    priest = professional(table, "priest", "prayer")
    if priest and not times_used(table, patient, prayer_key(table), "adventure"):
        odds = percent(rolls.make_task(table, priest, "prayer").chance)
        hint = f"{_who_pays(table, patient, PRAYER)}. Once: {odds} to cure a Saint"
        yield choice("priest", "ask a priest", PRAYER, hint)
    medicine = table.book[Gear]["medicine"]
    if 0 < (price := ceil(medicine.price * price_factor(table, medicine.sold_as))) <= patient.purse:
        yield choice("medicine", "buy medicine", price, f"Paid by {patient.name}. One dose")


def offer_help(table: Table, patients: Iterable[Creature]) -> None:
    choices = [one for who in patients if not who.is_foe for one in help_for(table, who)]
    table.menu("Help for the sick", SeekHelp(), "case", choices)


def seek_help(table: Table, action: SeekHelp) -> None:
    id, _, kind = action.case.partition(" ")
    patient = acting(table, Creature, table.get(Creature, id).id)
    if not patient.illnesses:
        raise Refusal(f"{patient.name} isn't ill. /disease shows who is.")
    if kind == "medicine":
        table.run(Buy("Medicine", actor=patient.id))
    elif not place.size_here(table):
        raise Refusal("Doctors and priests are hired in a town or city. /travel leads to one.")
    elif kind == "priest":
        table.run(AskPriest(patient.id))
    else:
        _hire_doctor(table, patient)


def _hire_doctor(table: Table, patient: Creature) -> None:
    if patient.condition(ConditionId.ATTENDED):
        raise Refusal(f"{patient.name} has a doctor already. Let the days pass.")
    _require_funds(table, VISIT)
    keep_condition(table, patient, ConditionId.ATTENDED)
    table.headline(f"A doctor will attend {patient.name}", "good")
    table.note(
        f"One try at Healing each day that CON is down, for {MONEY.show(VISIT)} a visit, "
        f"until {patient.name} is whole or the party leaves."
    )
    table.note(f"{_who_pays(table, patient, VISIT)}, as things stand.", "small")
    alert_payers(table, patient, VISIT)
    if disease := illness.bars_healing(table, patient):
        table.note(f"The visits begin once {disease.name} is fought off.")


def attend(table: Table, patient: Creature) -> bool:
    """Have a hired doctor make the day's visit, and return whether one is still in attendance."""
    doctor = doctor_of(table, patient)
    if not doctor or not (patient.illnesses or "CON" in patient.lost):
        end_conditions(table, patient, ConditionId.ATTENDED)
        return False
    if shared_bills.funds(table) < VISIT:
        end_conditions(table, patient, ConditionId.ATTENDED, quietly=True)
        table.halt(f"The party can't pay {patient.name}'s doctor, who calls no more.")
        return False
    if healing.treat_overnight(table, doctor, patient):
        pay(table, patient, VISIT, "the doctor")
    table.involved.pop(doctor.id, None)
    return True
