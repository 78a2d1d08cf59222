"""Nights of rest, and the healing that they bring (OSR-REST)."""

from math import ceil

from rules.core.engine import Chapter, Moment, Table
from rules.core.model import Persona
from rules.core.model.actions import Rest
from rules.core.text import one_of
from rules.d20 import travel
from rules.d20.resting import Resting, RestUntilHealed
from rules.osr.magic.preparation import PREPARE, Prepare
from rules.osr.model import harm
from rules.osr.model.creature import Chest, Creature

RESTS = {"Night": "Night: 1 HP a level", "Day at base": "Day at base: 2 HP a level"}


def _sleep(table: Table) -> None:
    party = table.ensure(Chest)
    rate, cause = (2, "rest at base") if party.base_days else (1, "rest")
    for sleeper in table.company(Creature):
        mends = sleeper.hp < sleeper.max_hp and sleeper.id not in party.comfortless
        if mends and not harm.is_dead(sleeper):
            harm.heal(table, sleeper, rate * sleeper.level, cause)
    party.base_days, party.comfortless = max(party.base_days - 1, 0), []


def _nights_needed(table: Table, kind: str) -> list[tuple[Persona, int]]:
    rate = 1 if kind == "Night" else 2
    return [
        (one, ceil((one.max_hp - one.hp) / (rate * one.level)))
        for one in table.company(Creature)
        if one.hp < one.max_hp and one.level and not harm.is_dead(one)
    ]


RESTING = Resting(_nights_needed)


def rest(table: Table, action: Rest) -> None:
    kind = one_of(action.kind or "Night", RESTS, "kind of rest")
    days = 1 if action.days is None else action.days
    travel.make_camp(table)
    table.ensure(Chest).base_days = days * (kind != "Night")
    if RESTING.sleep(table, days, kind) and any(c.prepared for c in table.party(Creature)):
        table.button(PREPARE, Prepare())


CHAPTER = Chapter(
    handlers={Rest: rest, RestUntilHealed: RESTING.rest_until_healed},
    spent={RestUntilHealed: RESTING.all_healed},
    hooks={Moment.RECOVERY: _sleep},
    suggestions={"rest": lambda table, filled: [(label, name) for name, label in RESTS.items()]},
)
