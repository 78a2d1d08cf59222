"""This topic's share of the game."""

from rules.black_death.callings import Calling
from rules.black_death.checks import check
from rules.black_death.creature import LUCK, Creature
from rules.black_death.skills import ABILITIES, Skill
from rules.black_death.traits import State
from rules.core.game import Chapter, Roster
from rules.core.interview import Interview
from rules.core.refusal import Refusal
from rules.core.roster import EnterCharacter
from rules.core.table import Table
from rules.core.verbs import Check
from rules.core.whom import acting


def create(table: Table, interview: Interview) -> Creature:
    calling = table.book[Calling].find(interview.given("class") or "landsknecht")
    skills = {id: sum(interview.roll(id, 2)) for id in (calling.primary, *calling.secondary)}
    abilities = {ability: max(interview.roll(ability, 2)) for ability in ABILITIES}
    return Creature(
        name=interview.subject, calling=calling.id, abilities=abilities, skills=skills, luck=LUCK
    )


def enter(table: Table, paper: EnterCharacter) -> Creature:
    raise Refusal("Use /char new.")


def check_skill(table: Table, action: Check) -> None:
    hero = acting(table, Creature, action.actor)
    check(table, hero, table.book[Skill].find(action.what).id, extra=[("modifier", action.mod)])


ROSTER = Roster(
    persona=Creature,
    create=create,
    enter=enter,
    sheet=lambda table, creature, whole: table.headline(creature.name),
    summary=lambda table, creature: creature.calling,
    glance=lambda table, creature: creature.calling,
    modifiable=lambda table: {"every check": "check"},
    conditions=State,
)
CHAPTERS = (Chapter(handlers={Check: check_skill}),)
