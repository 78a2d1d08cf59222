"""/check with a skill, including those that need a patient or a listener."""

from rules.core.engine import Table, formula, given, name_is_taken, named, throw, use
from rules.core.model import Check
from rules.core.refusal import Refusal
from rules.core.text import clean, fold
from rules.osr.magic.effects import charm
from rules.osr.model import harm
from rules.osr.model.creature import Creature, is_person
from rules.osr.model.entries import TURN, Skill
from rules.osr.model.rolls import roll_save
from rules.osr.model.skills import points_in, roll_skill

LISTENER = "the listener"  # when /gm ask calls for flattery, and so names nobody


def check_skill(table: Table, creature: Creature, skill: Skill, action: Check) -> None:
    """Try a skill. The roll itself heads the card, unless more than the roll decides it."""
    if skill.heals and not table.asked:  # the GM's test has no patient
        _treat(table, creature, skill, action)
    elif skill.id == "flatter":
        won = _flatter(table, creature, skill, action)
        outcome = "wins over" if won else "fails to move"
        table.lead(
            f"{creature.name} {outcome} {clean(action.vs or LISTENER)}", "good" if won else "bad"
        )
    elif not skill.secret_roll or table.bot_is_gm or not points_in(creature, skill):
        roll_skill(table, creature, skill, given(action.mod))
    else:
        table.headline(f"{creature.name} tries {skill.name}")
        table.note("Only the GM sees how it went.")
        with table.privately():
            passed = roll_skill(table, creature, skill, given(action.mod))
            table.headline(f"{creature.name} {'succeeds' if passed else 'fails'} at {skill.name}")


def _patient(table: Table, skill: Skill, typed: str) -> Creature:
    if typed:
        return named(table, Creature, typed)
    hurt = [c for c in table.company(Creature) if c.hp < c.max_hp and not harm.is_dead(c)]
    if not hurt:
        raise Refusal("Nobody in the party is wounded.")
    return min(
        hurt, key=lambda c: (skill.id == "first_aid" and not harm.is_freshly_hurt(table, c), c.hp)
    )


def _treat(table: Table, healer: Creature, skill: Skill, action: Check) -> None:
    """Try first aid or surgery, whose limits are the patient's, whoever tries (OSR-HEAL)."""
    patient = _patient(table, skill, action.vs)
    if harm.is_dead(patient):
        state = harm.health_text(table, patient)
        raise Refusal(f"{patient.name} is {state}, and past {skill.name.lower()}.")
    if patient.hp >= patient.max_hp:
        raise Refusal(f"{patient.name} is unhurt, and in no need of {skill.name.lower()}.")
    if next(harm.enemies(table, healer), None):
        raise Refusal(f"{skill.name} must wait until the fighting is over.")
    if not points_in(healer, skill):
        raise Refusal(f"{healer.name} has no points in {skill.name}. Leave it to someone who has.")
    if skill.id == "first_aid":
        if not harm.is_freshly_hurt(table, patient):
            raise Refusal(
                f"First aid is one try for each patient, within {TURN} minutes of the fight. "
                f"{patient.name} needs surgery, a spell or rest."
            )
        patient.hurt = None
    elif not use(table, patient, skill.id, "day"):
        raise Refusal(f"{patient.name} has been under the knife today. Try again tomorrow.")
    if roll_skill(table, healer, skill, given(action.mod), on=patient):
        harm.heal(table, patient, throw(table, "Healing", formula(skill.heals)), skill.name)
    else:
        table.note(f"{patient.name} is no better.")


def _flatter(table: Table, courtier: Creature, skill: Skill, action: Check) -> bool:
    """Try to charm anyone named. A stranger to the tracker saves as a commoner (OSR-FLATTER)."""
    if not (action.vs or table.asked):
        raise Refusal("Say in “vs” who is being flattered. Any name will do.")
    if name_is_taken(table, action.vs):
        target = named(table, Creature, action.vs)
    else:
        target = Creature(name=clean(action.vs or LISTENER), tags=["person"])
    if action.vs and not use(table, courtier, f"flatter {fold(target.name)}", "day"):
        raise Refusal(f"{target.name} has heard enough from {courtier.name} for one day.")
    if not roll_skill(table, courtier, skill, given(action.mod)):
        return False
    if not is_person(target):
        table.note(f"Fine words are lost on {target.name}.")
        return False
    if roll_save(table, target, "will", "charm").passed:
        table.note(f"The flattery is good, but {target.name} sees through it.")
        return False
    if target.id:
        charm(table, target, courtier.id)
    else:
        table.note(f"That charms {target.name}, as Charm Person would.", "bold")
    return True
