"""Microlite20, as handed to the referee."""

from datetime import date

from rules.core.base_chapters import BASE_CHAPTERS
from rules.core.engine import Game
from rules.core.engine.game import Combat, Roster
from rules.core.fight import targeting
from rules.d20 import reach, travel
from rules.d20.foe_sheet import foe_sheet
from rules.microlite import upgrades
from rules.microlite.characters import (
    advancement,
    awards,
    check_command,
    creation,
    edits,
    experience,
    paper_sheet,
    sheet,
)
from rules.microlite.combat import aftermath, attack, gm_tables, moves, rounds, tactics
from rules.microlite.disease import illness
from rules.microlite.equipment import belongings, equipping, trading, using
from rules.microlite.magic import casting
from rules.microlite.model import harm
from rules.microlite.model.creature import Creature, is_down, speed, stat_block_of
from rules.microlite.model.entries import ConditionEntry, Spell
from rules.microlite.model.ids import ConditionId
from rules.microlite.monsters import foe_command, spawning
from rules.microlite.npcs import NPCS
from rules.microlite.solo import chapter as solo
from rules.microlite.travel import resting
from rules.microlite.travel.dungeon import DUNGEON

MICROLITE = Game(
    id="microlite",
    title="Microlite20",
    folder="microlite",
    usual_dice="1d20",
    rounds_a_minute=10,  # ML-TIME
    first_day=date(1200, 3, 1),  # the book has no calendar, and the moon needs one
    roster=Roster(
        persona=Creature,
        create=creation.create,
        enter=paper_sheet.enter,
        sheet=sheet.sheet,
        summary=sheet.summary,
        glance=sheet.glance,
        vitals=sheet.vitals,
        modifiable=edits.modifiable,
        conditions=ConditionEntry,
        lasting=(Spell,),
        labels=(ConditionId.POISONED,),
    ),
    combat=Combat(
        make_foe=spawning.spawn_named,
        initiative=rounds.initiative,
        rolls_initiative=rounds.rolls_afresh,
        is_down=is_down,
        worth=aftermath.worth,
        wounds=harm.health_text,
        start_turn=rounds.start_turn,
        act=tactics.act,
        bold_moves=tactics.bold_moves,
        tactics="Everyone makes all their attacks with their best weapon. Casters cure the "
        "fallen, and cast attack spells from a staff or down to half their HP. Nobody drinks "
        "potions.",
        moves=moves.moves,
        aid=moves.aid,
        rewards=(experience.XP_TOPIC, aftermath.SPOILS),
        health=harm.health,
        motive=lambda table, who: stat_block_of(table, who).motive if who.stat_block else "weakest",
        breaks=tactics.breaks,
        speed=speed,
        run=1,  # a turn is one action, and moving is one
        escapes=reach.escapes,
    ),
    npcs=NPCS,
    foe_sheet=foe_sheet(foe_command.LINES),
    dungeon=DUNGEON,
    solo=solo.SOLO,
    chapters=(
        *BASE_CHAPTERS,
        targeting.CHAPTER,
        advancement.CHAPTER,
        advancement.LEVELS,
        experience.CHAPTER,
        attack.CHAPTER,
        awards.CHAPTER,
        casting.CHAPTER,
        check_command.CHAPTER,
        creation.CHAPTER,
        resting.CHAPTER,
        illness.CHAPTER,
        edits.CHAPTER,
        using.CHAPTER,
        rounds.CHAPTER,
        aftermath.CHAPTER,
        gm_tables.CHAPTER,
        *foe_command.CHAPTERS,
        belongings.PACKS.chapter(),
        belongings.CHAPTER,
        equipping.CHAPTER,
        harm.CHAPTER,
        trading.CHAPTER,
        travel.CHAPTER,
        *solo.CHAPTERS,
        upgrades.CHAPTER,
    ),
)
