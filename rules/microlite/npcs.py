"""What the people of the story ask of Microlite20 (ML-PEOPLE)."""

from rules.core.engine import Table
from rules.core.engine.game import Npcs
from rules.core.engine.interview import npc_interview
from rules.core.fight.homebrew_foes import keep_foe
from rules.core.model import total
from rules.core.story.people import class_block_name
from rules.d20.solo import descent
from rules.microlite.characters.advancement import ATTRIBUTE_EVERY
from rules.microlite.characters.creation import create
from rules.microlite.magic.casting import highest_spell
from rules.microlite.model.creature import (
    CLASS_SKILL,
    Creature,
    armour_terms,
    bonus,
    bonuses,
    max_hp,
)
from rules.microlite.model.entries import COINS, SAVES, SILVER, CharacterClass, Save
from rules.microlite.model.rolls import save_terms
from rules.microlite.model.stat_blocks import StatBlock
from rules.microlite.model.to_hit import hero_blows
from rules.microlite.monsters.spawning import spawn_named

TOP_LEVEL = 20  # the book sets none
TOP_SPELL = 9


def _commoner(table: Table) -> Creature:
    one = spawn_named(table, "commoner")
    one.overrides["hp"] = table.dice.die(6) + 1
    return one


def _keep_class(table: Table, calling: CharacterClass, level: int) -> None:
    """Roll a hero, and keep their numbers as the stat block of that class and level."""
    with table.apart():
        hero = create(table, npc_interview(table, calling.id, calling.name))
    hero.level = level
    hero.scores[calling.favours[0]] += level // ATTRIBUTE_EVERY
    blows = hero_blows(table, hero, hero.wearing("hand"), thrown=False)
    blow, trained = blows[0], bonuses(table, hero, ("attack",), blows[0].tags)
    harm = total([*blow.damage, *bonuses(table, hero, ("damage",), blow.tags)])
    attack = {
        "name": blow.name,
        "bonuses": [total([*each.to_hit, *trained]) for each in blows],
        "damage": str(blow.dice._replace(plus=blow.dice.plus + harm)),
        "missile": "missile" in blow.tags,
    }
    fields = {
        "hd": hero.level,
        "hp": max_hp(table, hero),
        "ac": total(armour_terms(table, hero)),
        "init": bonus(hero, "DEX"),
        "attacks": [attack],
        "saves": [total(save_terms(table, hero, table.book[Save][id])) for id in SAVES],
        "tags": ["humanoid"],
        "casts": min(highest_spell(level), TOP_SPELL) if calling.magic == "arcane" else 0,
        "int_bonus": bonus(hero, "INT"),
        "invented": True,
    }
    keep_foe(table, StatBlock, class_block_name(calling, level), fields)


def _of_class(table: Table, calling: CharacterClass, level: int) -> Creature:
    name = class_block_name(calling, level)
    if not table.book[StatBlock].names.exactly(name):
        _keep_class(table, calling, level)
    one = spawn_named(table, name)
    one.ranks[calling.skill] = CLASS_SKILL
    return one


def _mend(table: Table, who: Creature, days: int) -> None:
    _after_fight(table, who)  # they may have been slain outside one
    if who.standing == "active":
        who.wounds, who.fatigue = max(who.wounds - days * max(who.level, 1), 0), 0


def _after_fight(table: Table, who: Creature) -> None:
    if who.wounds >= max_hp(table, who):
        who.standing = "dead"


NPCS = Npcs(
    commoner=_commoner,
    classes=CharacterClass,
    of_class=_of_class,
    top_level=TOP_LEVEL,
    mend=_mend,
    after_fight=_after_fight,
    coins=COINS,
    usual_wage=SILVER,
    region=descent.region,
)
