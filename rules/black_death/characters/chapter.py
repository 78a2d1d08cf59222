"""This topic's share of the game."""

from rules.black_death.callings import Allegiance
from rules.black_death.characters.creation import create
from rules.black_death.checks import check
from rules.black_death.creature import Creature
from rules.black_death.skills import Skill
from rules.black_death.traits import State
from rules.core.game import Chapter, Roster
from rules.core.refusal import Refusal
from rules.core.roster import EnterCharacter
from rules.core.table import Table
from rules.core.verbs import Check
from rules.core.whom import acting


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
CHAPTERS = (Chapter(entries=[Allegiance], handlers={Check: check_skill}),)
