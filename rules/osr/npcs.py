"""What the people of the story ask of the OSR game (OSR-PEOPLE)."""

from rules.core.engine import Table, formula, lift
from rules.core.engine.game import Npcs
from rules.core.engine.interview import npc_interview
from rules.core.fight.homebrew_foes import keep_foe
from rules.core.model import total
from rules.core.story.people import class_block_name
from rules.d20.foe_command import Fields
from rules.d20.solo import descent
from rules.osr.characters.advancement import raise_to
from rules.osr.characters.creation import create
from rules.osr.equipment.hirelings import require_room
from rules.osr.model import arms, harm
from rules.osr.model.creature import Creature, attack_bonus, class_of, condition_entries
from rules.osr.model.entries import COINS, GP, TOP_LEVEL, CharacterClass
from rules.osr.model.stat_blocks import Monster
from rules.osr.monsters.spawning import spawn_named

MORALE = 8


def _block_of(table: Table, rolled: Creature) -> Fields:
    weapon = arms.in_hand(table, rolled)
    dice = formula(weapon.damage)
    edge = rolled.bonus("str") + rolled.specialties.count(weapon.id)  # to hit and to damage
    return {
        "hit_dice": f"{rolled.level}d{class_of(table, rolled).hit_die}",
        "ac": total(arms.armor_terms(table, rolled)),
        "stated_attack": attack_bonus(table, rolled) + edge,
        "damage": [str(dice._replace(plus=dice.plus + edge))],
        "spells": rolled.prepared,
        "morale": MORALE,
        "tags": ["person"],
        "invented": True,
    }


def _of_class(table: Table, calling: CharacterClass, level: int) -> Creature:
    """Roll a character. The first of each class and level gives it a stat block."""
    name = class_block_name(calling, level)
    with table.apart():
        rolled = create(table, npc_interview(table, calling.id, calling.name))
        raise_to(table, rolled, level)
    if not table.book[Monster].names.exactly(name):
        keep_foe(table, Monster, name, _block_of(table, rolled))
    one = spawn_named(table, name)
    one.skills, one.hit_dice, one.hp = rolled.skills, [rolled.hp], rolled.hp
    return one


def _mend(table: Table, who: Creature, days: int) -> None:
    who.hurt = None
    if harm.is_dead(who):  # slain outside a fight
        who.standing = "dead"
    else:
        who.hp = min(who.hp + days * who.level, who.max_hp)


def _after_fight(table: Table, who: Creature) -> None:
    for condition, status in condition_entries(table, who):
        if status.brawl:
            lift(table, who, condition, quietly=True)
    if harm.is_dead(who):
        who.standing = "dead"


NPCS = Npcs(
    commoner=lambda table: spawn_named(table, "commoner"),
    classes=CharacterClass,
    of_class=_of_class,
    top_level=TOP_LEVEL,
    mend=_mend,
    after_fight=_after_fight,
    coins=COINS,
    usual_wage=GP,
    region=descent.region,
    require_room=require_room,
)
