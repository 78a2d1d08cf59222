"""Characters: making them, their sheets, their checks and their advancement."""

from rules.black_death.characters import (
    advancement,
    awards,
    charms,
    check_command,
    healing_check,
    sheet,
    traps,
)
from rules.black_death.characters.class_abilities import rumour_has_spread
from rules.black_death.characters.creation import create
from rules.black_death.characters.edits import fields
from rules.black_death.characters.paper_sheet import enter
from rules.black_death.model.classes import Allegiance, CharacterClass
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.skills import ABILITIES, Skill
from rules.black_death.model.traits import ConditionEntry
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.blind import held_if_blind
from rules.core.engine.game import Roster
from rules.core.model import Advance, Award, Check


def modifiable(table: Table) -> dict[str, str]:
    return {
        "every check": "check",
        **{ability: ability for ability in ABILITIES},
        "Armor": "armor",
        "damage": "damage",
        "damage taken": "damage_taken",
        "initiative": "initiative",
        "speed": "speed",
        "dice": "dice",
        "courage": "courage",
        "magic resistance": "magic_resistance",
        **{skill.name: skill.id for skill in table.book[Skill]},
    }


ROSTER = Roster(
    persona=Creature,
    create=create,
    enter=enter,
    sheet=sheet.show,
    summary=sheet.summary,
    glance=sheet.glance,
    vitals=sheet.vitals,
    unwound=lambda who: who.lost.clear(),
    modifiable=modifiable,
    conditions=ConditionEntry,
    welcome=sheet.welcome,
)
CHAPTERS = (
    Chapter(
        entries=[Allegiance, awards.AwardEntry],
        handlers={
            Check: held_if_blind(check_command.check),
            Advance: advancement.advance,
            Award: awards.award,
            check_command.TakeFlight: check_command.take_flight,
            traps.SpringTrap: traps.spring_trap,
            sheet.ShowSkills: sheet.show_skills,
        },
        suggestions={
            "class": lambda table, filled: (
                hero_class.name for hero_class in table.book[CharacterClass]
            ),
            "check": check_command.suggest_checks,
            "difficulty": check_command.suggest_difficulties,
            "using": check_command.suggest_aids,
            "award": awards.suggest_awards,
        },
        spent={check_command.TakeFlight: check_command.cannot_flee},
        hooks={Moment.AFTERMATH: healing_check.after_fight},
        interviews={"advance": advancement.choose_and_roll},
        endings={
            ConditionId.MAKING_CHARM: charms.finish,
            ConditionId.SPREADING_RUMOUR: rumour_has_spread,
        },
        fields=fields,
    ),
)
