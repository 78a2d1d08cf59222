"""What the people of the story ask of Black Death."""

from functools import partial

from rules.black_death.characters.creation import make_npc
from rules.black_death.combat.aftermath import stand_down
from rules.black_death.disease import course, illness
from rules.black_death.equipment.hirelings import require_room
from rules.black_death.model import harm, place
from rules.black_death.model.classes import CharacterClass
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, MONEY
from rules.black_death.model.scores import current_score, immunity_of
from rules.black_death.model.skills import ABILITIES, Ability
from rules.black_death.monsters.spawning import spawn
from rules.core.engine import Table
from rules.core.engine.game import Npcs
from rules.core.text import listed


def _commoner(table: Table) -> Creature:
    """A Villager, with 1D3 + 1 in each ability in place of the even 3 (ruling people)."""
    one = spawn(table, "villager")
    one.abilities = {ability: table.dice.die(3) + 1 for ability in ABILITIES}
    return one


def _mend(table: Table, who: Creature, days: int) -> None:
    """Someone is taken to tend them, so CON returns too (ruling people)."""
    had = illness.diseases_of(table, who)
    while days and who.illnesses and who.standing == "active":
        illness.suffer_a_day(table, who)
        attacked = (disease.ability for disease in illness.diseases_of(table, who))
        _rest(table, who, 1, course.held_down(attacked, partial(current_score, table, who)))
        days -= 1
    _rest(table, who, days, set())
    if had and not who.illnesses:
        end = "recovered from" if who.standing == "active" else "died of"
        table.note(f"{who.name} has {end} {listed(one.name for one in had)}.", story=True)


def _rest(table: Table, who: Creature, days: int, held: set[Ability]) -> None:
    for ability, lost in list(who.lost.items()) if days and who.standing == "active" else ():
        if ability not in held and not immunity_of(table, who, ("recovery", f"ability:{ability}")):
            harm.restore(table, who, ability, min(days, lost), "rest")


NPCS = Npcs(
    commoner=_commoner,
    classes=CharacterClass,
    of_class=lambda table, calling, level: make_npc(table, calling.id),
    mend=_mend,
    after_fight=stand_down,
    coins=MONEY,
    usual_wage=GROSCHEN,
    require_room=require_room,
    region=lambda table: place.region_here(table).id,
)
