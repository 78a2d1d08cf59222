"""Falling ill, and each day of it until recovery or death (pp. 33-34)."""

from collections.abc import Sequence
from datetime import timedelta

from rules.black_death.disease import course, luck
from rules.black_death.disease.entries import Disease
from rules.black_death.model import harm, picaro, rolls
from rules.black_death.model.ap_and_dp import gain_ap
from rules.black_death.model.creature import Creature, Illness
from rules.black_death.model.gear import Gear
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.scores import (
    active_effects,
    current_score,
    full_score,
    immunity_of,
    skill_points,
)
from rules.black_death.model.skills import ABILITIES, Ability
from rules.core.absence.pace import by_post
from rules.core.engine import Option, Table, hidden_if_foe, use
from rules.core.model import Term, modifiers, total
from rules.core.model.effects import Source
from rules.core.text import listed, percent, written

LIKELY = 0.95  # to survive, past which a date of death is no forecast
DISEASE = Option(
    "disease",
    "Disease tests",
    {
        "printed": "Tests use CON alone, as in the book. Few survive a year of cities.",
        "endure": "Tests use CON + Endure, and a tie recovers.",
        "campaign": "Exposures strike 1 time in 6. Endure helps, but CON alone ends the plague.",
    },
)
CON_RECOVERY = Option(
    "con_recovery",
    "Lost CON",
    {
        "healing": "It returns only by Healing or magic.",
        "daily": "It also returns by itself, 1 a day.",
    },
)
PLAGUE = "black_death"
SURVIVAL_HALF_AP = 2  # p. 37


def uses_endure(table: Table, disease: Disease | None = None) -> bool:
    """Whether Endure counts toward recovering from a disease or, with none, staying well."""
    rule = table.house_rule(DISEASE.id)
    return rule == "endure" or (rule == "campaign" and not (disease and disease.id == PLAGUE))


def reach(table: Table) -> int:
    """How many times in 6 an exposure calls for a test (ruling disease-campaign)."""
    return 1 if table.house_rule(DISEASE.id) == "campaign" else 6


def is_reached(table: Table, who: Creature, what: str) -> bool:
    """Roll whether an exposure calls for a test, under the rule that leaves it to a die."""
    if (faces := reach(table)) == 6:
        return True
    title, outcomes = f"{who.name}, {what}", ("must test", "it passes by")
    return rolls.roll_die(table, title, range(1, faces + 1), "a 1", outcomes)


def _against_disease(sources: Sequence[Source]) -> list[Term]:
    general = modifiers(sources, ("check",), ())
    return [term for term in modifiers(sources, ("check",), ("disease",)) if term not in general]


def _bonuses(table: Table, who: Creature) -> list[Term]:
    own = _against_disease(active_effects(table, who).sources)
    return own + rolls.company_bonuses(table, who, {"disease", "ability:CON"})


def resistance(
    table: Table, who: Creature, disease: Disease | None = None, *, lucky: bool = False
) -> list[Term]:
    """What resists disease: present CON, and bonuses against it alone (ruling disease-test)."""
    scores = [("CON", current_score(table, who, "CON"))]
    if uses_endure(table, disease):
        scores.append(("Endure", skill_points(table, who, "endure")))
    if lucky:
        at = int(scores[-1][1] < scores[0][1])  # the lower
        scores[at] = f"Luck for {scores[at][0]}", who.luck
    return scores + _bonuses(table, who)


def pass_chance(table: Table, who: Creature, disease: Disease | None, *, lucky: bool) -> float:
    """The chance of recovering from a disease or, with none, of staying well."""
    return rolls.chance_at_most(
        *_test(table, resistance(table, who, disease, lucky=lucky), disease)
    )


def _test(table: Table, terms: list[Term], disease: Disease | None) -> tuple[int, int]:
    """A test's dice, and the highest roll that passes."""
    dice, endures = disease.dice if disease else 2, uses_endure(table, disease)
    return dice, course.highest_pass(dice, total(terms), endures=endures, recovering=bool(disease))


def luck_helps(table: Table, who: Creature, disease: Disease | None = None) -> bool:
    plain = pass_chance(table, who, disease, lucky=False)
    return pass_chance(table, who, disease, lucky=True) > plain


def spends_luck(table: Table, who: Creature, disease: Disease | None = None) -> bool:
    dire = disease is not None and is_dire(table, who, disease)
    return luck.is_wanted(table, who, dire=dire) and luck_helps(table, who, disease)


def is_dire(table: Table, who: Creature, disease: Disease) -> bool:
    return under_attack(table, who, disease) in harm.VITAL


def roll_against(
    table: Table,
    who: Creature,
    what: str,
    outcomes: tuple[str, str],
    disease: Disease | None = None,
) -> bool:
    """Roll to be rid of a disease or, with none, to stay well. `outcomes` has the good first."""
    lucky = spends_luck(table, who, disease)
    luck.unstake(table, who)
    terms = resistance(table, who, disease, lucky=lucky)
    dice, at_most = _test(table, terms, disease)
    faces = picaro.roll(table, who, dice, lambda faces: at_most - sum(faces), save=True)
    passed = sum(faces) <= at_most
    strict = disease and not uses_endure(table, disease)
    needed = f"under {total(terms)}" if strict else f"{at_most} or less"
    odds = rolls.chance_at_most(dice, at_most)
    table.involved[who.id] = None
    with hidden_if_foe(table, who):
        rolls.tell_dice(table, f"{who.name}, {what}", faces, passed, outcomes, needed, odds, terms)
    if lucky:
        who.luck -= 1
        table.changed(who, "Luck", who.luck + 1, who.luck, what)
    return passed


def ward(table: Table, who: Creature) -> str | None:
    return immunity_of(table, who, ("disease",))


def diseases_of(table: Table, who: Creature) -> list[Disease]:
    """Someone's diseases, in the order in which each day rolls for them."""
    diseases = [table.book[Disease][illness.disease] for illness in who.illnesses]
    return sorted(diseases, key=lambda disease: (disease.ability, disease.dice))


def under_attack(table: Table, who: Creature, disease: Disease) -> Ability:
    return course.under_attack(disease.ability, current_score(table, who, disease.ability))


def bars_healing(table: Table, who: Creature) -> Disease | None:
    """A disease that must be fought off before Healing restores CON (p. 34)."""
    as_printed = (one for one in diseases_of(table, who) if not uses_endure(table, one))
    return next((one for one in as_printed if under_attack(table, who, one) == "CON"), None)


def returns_by_itself(table: Table, who: Creature, ability: Ability) -> bool:
    """Whether an ability returns with rest, disease apart (ruling con-recovery)."""
    if ability == "CON" and table.house_rule(CON_RECOVERY.id) == "healing":
        return False
    return not immunity_of(table, who, ("recovery", f"ability:{ability}"))


def prognosis(table: Table, who: Creature) -> course.Prognosis:
    return course.prognosis(*_as_patient(table, who))


def days_left(table: Table, who: Creature) -> int | None:
    return course.days_left(*_as_patient(table, who))


def _as_patient(table: Table, who: Creature) -> tuple[course.Patient, tuple[course.Strain, ...]]:
    patient = course.Patient(
        tuple(current_score(table, who, ability) for ability in ABILITIES),
        full_score(table, who, "CON") if returns_by_itself(table, who, "CON") else 0,
        total(_bonuses(table, who)),
        skill_points(table, who, "endure"),
        who.luck,
        table.order(who, luck.ORDER.id),
        luck.is_staked(who),
    )
    diseases = diseases_of(table, who)
    return patient, tuple((one.ability, one.dice, uses_endure(table, one)) for one in diseases)


def outlook(table: Table, who: Creature) -> str:
    survival, earliest, _ = prognosis(table, who)
    if earliest is None:
        return "It can't kill."
    day = written(table.calendar.day + timedelta(earliest))
    about = "about " if len(who.illnesses) > course.FEW and 0.01 < survival < 0.99 else ""
    odds = f"Untreated: {about}{percent(survival)} to survive"
    odds += (
        f". Only the worst luck kills, and not before {day}."
        if survival > LIKELY
        else f", and could die on {day}."
    )
    diseases = diseases_of(table, who)
    if all(one.ability == "WIL" for one in diseases):
        return f"{odds} Medicine or prayer may cure it, but Healing can't restore WIL."
    if any(not uses_endure(table, one) for one in diseases):
        return f"{odds} Medicine or prayer may cure it, but Healing can't slow it."
    return f"{odds} Healing betters that, by restoring up to 3 lost CON a day."


def infect(table: Table, who: Creature, id: str) -> bool:
    """Give someone a disease, or return False if they are proof against it or have it."""
    disease = table.book[Disease][id]
    table.involved[who.id] = None
    if proof := ward(table, who):
        table.note(f"{who.name} is proof against disease: {proof}.")
        return False
    if who.has_disease(id):  # ruling disease-multi
        table.note(f"{who.name} has {disease.name} already, and is no worse.")
        return False
    who.illnesses.append(Illness(disease=id, since=table.calendar.day))
    table.ping(who)
    return True


def mark_magical_aid(table: Table, who: Creature) -> None:
    """Record that magic helped with their diseases, which forfeits the AP (p. 37)."""
    for illness in who.illnesses:
        use(table, who, _aid_key(illness.disease), "ever")


def _bears_magic(table: Table, who: Creature) -> bool:
    """Whether an amulet or a witch's charm helps them against disease."""
    amulets = [t for t in active_effects(table, who).traits if isinstance(t, Gear) and t.is_magic]
    charms = [c for c in who.conditions if c.trait == ConditionId.WARDING_CHARM]
    return bool(_against_disease([*amulets, *charms]))


def _aid_key(id: str) -> str:
    return f"magic against {id}"


def _remove(who: Creature, id: str) -> bool:
    """End one disease, and return whether magic had a hand in it."""
    who.illnesses = [illness for illness in who.illnesses if illness.disease != id]
    who.uses.pop(f"lingers with {id}", None)
    return who.uses.pop(_aid_key(id), None) is not None


def cure(table: Table, who: Creature, disease: Disease, how: str, *, earned: bool = True) -> None:
    aided = _remove(who, disease.id)
    table.involved[who.id] = None
    table.note(f"{who.name} is rid of {disease.name}: {how}.", "bold", story=True)
    if earned and aided:
        table.note("Magic had a hand in it, so there is no AP.", "small")
    elif earned:
        gain_ap(table, who, SURVIVAL_HALF_AP, f"survived {disease.name}")


def suffer_a_day(table: Table, who: Creature) -> None:
    """Roll to recover from each disease not caught today, or worsen (ruling disease-order)."""
    if _bears_magic(table, who):
        mark_magical_aid(table, who)
    fresh = [illness.disease for illness in who.illnesses if illness.since == table.calendar.day]
    for disease in diseases_of(table, who):
        if disease.id in fresh:
            continue
        if roll_against(table, who, disease.name, ("recovers", "worsens"), disease):
            cure(table, who, disease, "fought off")
            continue
        ability = under_attack(table, who, disease)
        if who.away and ability in harm.VITAL and current_score(table, who, ability) <= 1:
            _linger(table, who, disease)
            continue
        harm.lose(table, who, ability, 1, disease.name)
        if ability in harm.VITAL and by_post(table):
            table.ping(who)
        if ability in harm.VITAL and not current_score(table, who, ability):
            _succumb(table, who, disease)
            return


def _linger(table: Table, who: Creature, disease: Disease) -> None:
    """An absence neither kills nor cures: the disease waits, a day short of the end."""
    if use(table, who, f"lingers with {disease.id}", "ever"):
        text = f"{who.name} would die of {disease.name}, but not while their player is away."
        table.note(f"{text} It isn't cured, and can kill once they are back.", "bold", story=True)


def _succumb(table: Table, who: Creature, disease: Disease) -> None:
    # Someone whom the GM spares has come through the crisis, and isn't killed again tomorrow.
    for illness in who.illnesses:
        _remove(who, illness.disease)
    harm.slay(table, who, disease.name, ("disease",))
    if not who.is_foe:
        table.halt(f"{who.name} is dying of {disease.name}.")


def the_sick(table: Table) -> list[Creature]:
    return [who for who in table.company(Creature) if who.illnesses and not who.is_dying]


def names_of(table: Table, who: Creature) -> str:
    return listed(disease.name for disease in diseases_of(table, who))
