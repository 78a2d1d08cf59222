"""Getting better: healers and medicine by standing order, and rest (pp. 17, 30)."""

from rules.black_death.disease import course, healing, illness, town_care
from rules.black_death.model import harm, powers
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import Item
from rules.black_death.model.rolls import tell_dice
from rules.black_death.model.scores import current_score
from rules.core.engine import Option, Table, times_used, use
from rules.core.inventory import pack
from rules.core.refusal import Refusal

TREATMENT = Option(
    "treatment",
    "Treatment while days pass",
    {
        "all": "The best healer tends lost CON. When ill, take medicine: your own, or the chest's.",
        "healer": "The best healer tends lost CON. Medicine is kept.",
        "none": "No treatment, unless someone gives it by hand.",
    },
)
DOSED = "medicine"


@powers.power_function
def take_medicine(table: Table, giver: Creature, patient: Creature) -> None:
    """Try one dose against each disease (ruling potion-medicine). The caller spends it."""
    if not patient.illnesses:
        raise Refusal(f"{patient.name} isn't ill. Keep it for someone who is.")
    if not use(table, patient, DOSED, "day"):
        raise Refusal(f"{patient.name} has had today's dose. Try again tomorrow.")
    for disease in illness.diseases_of(table, patient):
        dice = 2 if illness.is_dire(table, patient, disease) else 1
        faces = table.dice.faces(dice)
        works = sum(faces) == dice
        what = f"{patient.name}, medicine for {disease.name}"
        tell_dice(table, what, faces, works, ("it works", "no better"), str(dice), 1 / 6**dice)
        if works:
            illness.cure(table, patient, disease, "medicine")


def healer_for(table: Table, patient: Creature) -> Creature | None:
    if table.order(patient, TREATMENT.id) == "none":
        return None
    return healing.best_healer(table, patient)


def medicine_for(table: Table, patient: Creature) -> list[tuple[list[Item], Item]]:
    """Each stack that the standing order may draw on, with the pack that holds it."""
    if table.order(patient, TREATMENT.id) != "all":
        return []
    packs = (patient.pack, table.ensure(Chest).pack)
    return [(items, item) for items in packs for item in items if item.id == "medicine"]


def treat_everyone(table: Table) -> None:
    for patient in table.company(Creature):
        if not (patient.illnesses or patient.lost or patient.conditions) or patient.is_dying:
            continue
        if patient.illnesses and not times_used(table, patient, DOSED, "day"):
            _dose(table, patient)
        if town_care.attend(table, patient):
            continue
        if "CON" in patient.lost and (healer := healer_for(table, patient)):
            healing.treat_overnight(table, healer, patient)


def _dose(table: Table, patient: Creature) -> None:
    if stacks := medicine_for(table, patient):
        left = sum(stack.count for _, stack in stacks) - 1
        pack.take(*stacks[0])
        table.note(f"{patient.name} takes medicine: {left or 'none'} left.", "small")
        take_medicine(table, patient, patient)


def _recover_by_rest(table: Table, who: Creature) -> None:
    attacked = (disease.ability for disease in illness.diseases_of(table, who))
    held = course.held_down(attacked, lambda ability: current_score(table, who, ability))
    for ability in list(who.lost):
        if ability not in held and illness.returns_by_itself(table, who, ability):
            harm.restore(table, who, ability, 1, "rest")


def recover(table: Table) -> None:
    for who in table.company(Creature):
        if who.lost and not who.is_dying:
            _recover_by_rest(table, who)
