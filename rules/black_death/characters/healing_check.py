"""/check for Healing: choosing the patient and the tier (p. 30)."""

from rules.black_death.characters.attempt import Attempt
from rules.black_death.combat.can_act import require_able
from rules.black_death.disease import healing, illness
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import wounds_in_words
from rules.black_death.model.skills import Skill
from rules.core.engine import Table
from rules.core.model import Check, Choice
from rules.core.refusal import Refusal


def heal(attempt: Attempt) -> None:
    table, healer = attempt.table, attempt.hero
    tiers = table.book[Skill]["healing"].tiers
    if table.asked:  # the GM has a patient or a question of their own in mind
        attempt.roll("healing", attempt.dice(tiers))
        table.note("This test heals nobody. To treat someone, name them with “vs”.", "small")
        return
    hurt = [] if healer.is_foe else [one for one in table.company(Creature) if "CON" in one.lost]
    if not attempt.vs and not hurt:
        attempt.roll("healing", attempt.dice(tiers))
        table.note("Nobody in the party is hurt. Name any other patient with “vs”.", "small")
        return
    if not require_able(table, healer):
        return
    waiting = [one for one in hurt if healing.treatable(table, one)]
    if not attempt.vs and len(waiting) > 1 and not attempt.using:
        table.headline(f"Whom does {healer.name} treat?")
        table.note("One try each after a fight, and otherwise one a day.", "small")
        _offer_patients(attempt, waiting, attempt.dice(tiers), attempt.action.mod)
        return
    patient = attempt.target("the patient") if attempt.vs or waiting[1:] else (waiting or hurt)[0]
    if "CON" not in patient.lost:
        raise Refusal(f"{patient.name} has lost no CON. Other abilities return a point a day.")
    if not patient.is_foe and (disease := illness.bars_healing(table, patient)):
        raise Refusal(
            f"{patient.name} must fight off {disease.name} before Healing can restore CON. "
            "/disease shows what may help."
        )
    if not healing.treatable(table, patient):
        raise Refusal(
            f"{patient.name} has been treated today. Try tomorrow, or after the next fight."
        )
    tier = attempt.tier(tiers, healing.best_tier(table, healer, patient).dice)
    outcome = attempt.roll("healing", tier.dice, title=healing.title_of_try(tier, patient))
    healing.finish_try(table, patient, tier, outcome.passed)
    if not outcome.passed:
        table.note("No second try until tomorrow, or after the next fight.", "small")
    if not table.fight:  # where it has taken the turn
        _offer_patients(attempt, [one for one in waiting if one is not patient])
    attempt.end_action()


def _offer_patients(
    attempt: Attempt, patients: list[Creature], dice: int | None = None, mod: int = 0
) -> None:
    table, action = attempt.table, attempt.action
    again = Check("healing", attempt.hero.id, str(dice or ""), mod, secret=action.secret)
    choices = (Choice(one.id, one.name, wounds_in_words(table, one)) for one in patients)
    table.menu("Treat", again, "vs", choices)


def after_fight(table: Table) -> None:
    """Allow everyone a fresh try at Healing, and offer it if anyone is hurt."""
    company = table.company(Creature)
    for one in company:
        one.treated = 0
    if not (hurt := [one for one in company if "CON" in one.lost]):
        return
    # Whoever else pressed it would waste the patient's one try.
    if best := healing.best_healer(table):
        whom = "the wounded" if hurt[1:] else "own wounds" if hurt[0] is best else hurt[0].name
        patient = "" if hurt[1:] else hurt[0].id
        table.button(f"{best.name}: tend {whom}", Check("healing", best.id, vs=patient))
    else:
        table.button("Tend wounds", Check("healing"))
