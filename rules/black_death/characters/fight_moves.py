"""Healing and class abilities, as the fight's card offers them."""

from collections.abc import Iterator

from rules.black_death.characters import exorcism
from rules.black_death.disease import healing
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import wounds_in_words
from rules.black_death.model.ids import ClassId
from rules.black_death.model.powers import enemies_of
from rules.black_death.model.scores import current_score, skill_points
from rules.core.engine import Move, Table, times_used
from rules.core.fight.targeting import side
from rules.core.model import Check

PATIENTS = 2


def wounded_friends(table: Table, who: Creature) -> list[Creature]:
    """Those of someone's side who have lost CON, the worst off first."""
    friends = (one for one in side(table, Creature, who) if one.is_foe == who.is_foe)
    hurt = [one for one in friends if "CON" in one.lost]
    return sorted(hurt, key=lambda one: current_score(table, one, "CON"))


def aid(table: Table, helper: Creature, patient: Creature) -> Iterator[Move]:
    # Whoever else tried would waste the patient's one chance.
    best = healing.best_healer(table)
    if "CON" in patient.lost and healing.treatable(table, patient) and best in (None, helper):
        yield Move(f"Treat {patient.name}", Check("healing", helper.id, vs=patient.id))


def moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    skilled = skill_points(table, who, "healing")
    patients = [one for one in wounded_friends(table, who) if healing.treatable(table, one)]
    for one in patients[:PATIENTS]:
        # The untrained would waste the one try, so it is offered them only for the fallen.
        if skilled or not current_score(table, one, "CON"):
            hint = f"Healing, one try: {wounds_in_words(table, one)}"
            yield Move(f"Treat {one.name}", Check("healing", who.id, vs=one.id), hint)
    match who.class_id:
        case ClassId.CLERIC if exorcism.can_try(table, who, enemies_of(table, who)):
            for tier in exorcism.tiers(table):
                action = Check("Exorcism", who.id, str(tier.dice))
                yield Move(f"Exorcise on {tier.dice}D", action, f"It {tier.text}")
        case ClassId.FLAGELLANT if not times_used(table, who, "preach", "fight"):
            yield Move("Preach", Check("Preach", who.id), "Stirs the faithful, and shames the rest")
        case ClassId.ROMANI if not times_used(table, who, "evil eye", "day"):
            action = Check("Evil eye", who.id, vs=target.id)
            yield Move(f"Evil eye on {target.name}", action, "Its every check is 1 harder")
        case ClassId.INQUISITOR if not times_used(table, target, "gazed at", "fight"):
            action = Check("Gaze", who.id, vs=target.id)
            yield Move(f"Gaze at {target.name}", action, "A heretic must resist, or confess")
