"""A hired priest's prayer for the sick (pp. 20, 46; ruling town-care)."""

from rules.black_death.disease import town_care
from rules.black_death.magic import casting
from rules.black_death.magic.aids import Aids
from rules.black_death.magic.effects import Casting
from rules.black_death.magic.entries import TIERS, Spell
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY
from rules.core.engine import Table, use
from rules.core.refusal import Refusal


def ask_priest(table: Table, action: town_care.AskPriest) -> None:
    patient, cure = table.get(Creature, action.patient), table.book[Spell]["cure_disease"]
    priest = town_care.professional(table, "priest", "prayer")
    if priest is None or not use(table, patient, town_care.prayer_key(table), "adventure"):
        raise Refusal(
            f"The priests here have prayed for {patient.name} in this adventure. Try another town."
        )
    town_care.alert_payers(table, patient, town_care.PRAYER)
    town_care.pay(table, patient, town_care.PRAYER, "the priest")
    table.note(f"The offering is {MONEY.show(town_care.PRAYER)}.")
    prayer = Casting(cure.name, cure, "prayer", TIERS[cure.dice], priest, [patient], "")
    casting.roll_spell(table, prayer, Aids())
    table.involved.pop(priest.id, None)
