"""The Healing skill (p. 30; ruling healing-limit)."""

from rules.black_death.disease.illness import bars_healing
from rules.black_death.model import rolls
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import is_down, restore, wounds_in_words
from rules.black_death.model.scores import skill_points
from rules.black_death.model.skills import Skill, Tier
from rules.core.engine import Table


def _restores(tier: Tier) -> int:
    return tier.dice - 1


def _today(table: Table) -> int:
    return table.calendar.day.toordinal()


def treatable(table: Table, patient: Creature) -> bool:
    due = "CON" in patient.lost and patient.treated != _today(table)
    return due and not bars_healing(table, patient)


def best_healer(table: Table, patient: Creature | None = None) -> Creature | None:
    """The likeliest healer who is on their feet, in a patient's group or else in this one."""
    company = table.company_of(patient) if patient else table.company(Creature)
    able = [c for c in company if skill_points(table, c, "healing") and not is_down(table, c)]
    return max(able, key=lambda one: rolls.make_task(table, one, "healing").chance, default=None)


def best_tier(table: Table, healer: Creature, patient: Creature) -> Tier:
    """The tier that restores most on average. A foe's wounds are secret, so they don't count."""

    def worth(tier: Tier) -> float:
        gain = _restores(tier) if patient.is_foe else min(_restores(tier), patient.lost["CON"])
        return gain * rolls.make_task(table, healer, "healing", dice=tier.dice).chance

    return max(table.book[Skill]["healing"].tiers, key=worth)


def title_of_try(tier: Tier, patient: Creature) -> str:
    return f"{tier.name.lower()} Healing on {patient.name}"


def finish_try(table: Table, patient: Creature, tier: Tier, passed: bool) -> None:
    patient.treated = _today(table)
    if not passed:
        return
    before = wounds_in_words(table, patient)
    restore(table, patient, "CON", _restores(tier), f"{tier.name.lower()} healing")
    if patient.is_foe:  # whose numbers are the GM's
        after = wounds_in_words(table, patient)
        change = (
            f"is better, but still {after}" if after == before else f"was {before}, and is {after}"
        )
        table.note(f"{patient.name} {change}.")


def treat(table: Table, healer: Creature, patient: Creature) -> bool:
    """Treat a patient at the best tier, or return False if no try is due."""
    if not treatable(table, patient) or is_down(table, healer):
        return False
    tier = best_tier(table, healer, patient)
    task = rolls.make_task(table, healer, "healing", dice=tier.dice)
    title = f"{healer.name}, {title_of_try(tier, patient)}"
    outcome = rolls.roll_and_tell(table, healer, task, title)
    finish_try(table, patient, tier, outcome.passed)
    return True


def treat_overnight(table: Table, healer: Creature, patient: Creature) -> bool:
    """Treat a patient with the try of the day just ended or, only if they are ill, today's."""
    yesterday = _today(table) - 1
    unused, lost = patient.treated != yesterday, patient.lost.get("CON", 0)
    if not ((unused or patient.illnesses) and treat(table, healer, patient)):
        return False
    if unused:
        patient.treated = yesterday
    else:
        did = "heals" if patient.lost.get("CON", 0) < lost else "fails to heal"
        table.note(f"{healer.name} {did} {patient.name}, with today's one try.", "small")
    return True
