"""The six-level OSR game, as handed to the referee."""

from datetime import date

from rules.core.base_chapters import BASE_CHAPTERS
from rules.core.engine import Game
from rules.core.engine.game import Combat, Roster
from rules.core.fight import targeting
from rules.d20 import reach, travel
from rules.d20.foe_sheet import foe_sheet
from rules.osr import upgrades
from rules.osr.characters import (
    advancement,
    awards,
    check_command,
    creation,
    edits,
    paper_sheet,
    sheet,
)
from rules.osr.combat import aftermath, attack, gm_tables, moves, rounds, tactics
from rules.osr.disease import illness
from rules.osr.equipment import belongings, equipping, hirelings, trading, using, valuables
from rules.osr.magic import casting, preparation
from rules.osr.model import arms, harm, load
from rules.osr.model.creature import Creature, stat_block_of
from rules.osr.model.entries import ConditionEntry
from rules.osr.monsters import foe_command, powers, spawning
from rules.osr.npcs import NPCS
from rules.osr.solo import chapter as solo
from rules.osr.travel import journeys, resting
from rules.osr.travel.dungeon import DUNGEON

OSR = Game(
    id="osr",
    title="Six-level OSR",
    folder="osr",
    usual_dice="1d20",
    rounds_a_minute=6,
    first_day=date(1600, 5, 1),
    roster=Roster(
        persona=Creature,
        create=creation.create,
        enter=paper_sheet.enter,
        sheet=sheet.sheet,
        summary=sheet.summary,
        glance=sheet.glance,
        vitals=harm.health_text,
        modifiable=lambda table: edits.MODIFIABLE,
        conditions=ConditionEntry,
    ),
    combat=Combat(
        make_foe=spawning.spawn_named,
        initiative=rounds.initiative,
        rolls_initiative=lambda table: True,
        is_down=harm.is_down,
        worth=aftermath.worth,
        wounds=harm.health_text,
        start_turn=rounds.start_turn,
        act=tactics.act,
        bold_moves=tactics.bold_moves,
        is_servant=tactics.is_servant,
        tactics="Casters use their highest attack spell and cure the fallen, and priests turn "
        "undead. The rest strike with their best weapon and their styles, but no smites. Foes "
        "who get away count as beaten.",
        moves=moves.moves,
        aid=moves.aid,
        health=harm.health,
        motive=lambda table, who: stat_block_of(table, who).motive if who.stat_block else "weakest",
        breaks=rounds.breaks,
        times_morale=True,
        speed=arms.combat_speed,
        escapes=reach.escapes,
    ),
    npcs=NPCS,
    foe_sheet=foe_sheet(foe_command.LINES),
    dungeon=DUNGEON,
    solo=solo.SOLO,
    chapters=(
        *BASE_CHAPTERS,
        targeting.CHAPTER,
        creation.CHAPTER,
        edits.CHAPTER,
        advancement.CHAPTER,
        advancement.LEVELS,
        attack.CHAPTER,
        belongings.PACKS.chapter(),
        belongings.CHAPTER,
        equipping.CHAPTER,
        using.CHAPTER,
        load.CHAPTER,
        casting.CHAPTER,
        check_command.CHAPTER,
        resting.CHAPTER,
        journeys.CHAPTER,  # before travel, which counts off the day that this may have lost
        travel.CHAPTER,
        illness.CHAPTER,
        rounds.CHAPTER,
        aftermath.CHAPTER,
        gm_tables.CHAPTER,
        awards.CHAPTER,
        *foe_command.CHAPTERS,
        powers.CHAPTER,
        harm.CHAPTER,
        hirelings.CHAPTER,
        preparation.CHAPTER,
        trading.CHAPTER,
        valuables.CHAPTER,
        *solo.CHAPTERS,
        upgrades.CHAPTER,
    ),
)
