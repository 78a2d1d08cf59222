"""What the people of the story ask of the OSR game (OSR-PEOPLE)."""

from rules.core.engine import Table, lift
from rules.core.engine.game import Npcs
from rules.core.engine.interview import npc_interview
from rules.core.fight.homebrew_foes import keep_foe
from rules.core.model import total
from rules.d20.solo import descent
from rules.osr.characters.creation import create
from rules.osr.equipment.hirelings import require_room
from rules.osr.model import arms, harm
from rules.osr.model.creature import Creature, condition_entries
from rules.osr.model.entries import COINS, GP, CharacterClass
from rules.osr.model.stat_blocks import Monster
from rules.osr.monsters.spawning import spawn_named

MORALE = 8


def _of_class(table: Table, calling: CharacterClass) -> Creature:
    """Roll a new character. The first of each class gives it a stat block."""
    with table.apart():
        rolled = create(table, npc_interview(table, calling.id, calling.name))
    if not table.book[Monster].names.exactly(calling.name):
        fields = {
            "hit_dice": f"1d{calling.hit_die}",
            "ac": total(arms.armor_terms(table, rolled)),
            "damage": [arms.in_hand(table, rolled).damage],
            "morale": MORALE,
            "tags": ["person"],
            "invented": True,
        }
        keep_foe(table, Monster, calling.name, fields)
    one = spawn_named(table, calling.name)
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
    mend=_mend,
    after_fight=_after_fight,
    coins=COINS,
    usual_wage=GP,
    region=descent.region,
    require_room=require_room,
)
