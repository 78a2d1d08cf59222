"""Hiring help, and paying it."""

from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.resolve import numbered_name, people_hired
from rules.core.model import HENCHMAN
from rules.core.refusal import Refusal
from rules.core.text import counted, shortened, stacked
from rules.osr.model import harm
from rules.osr.model.creature import Creature
from rules.osr.model.entries import COINS
from rules.osr.model.stat_blocks import FEARLESS, Hireling
from rules.osr.monsters.spawning import spawn

# By Charisma bonus. A penalty allows none (OSR-HIRE).
_MOST = {0: 1, 1: 2, 2: 3, 3: 5}


def hireling_limit(character: Creature) -> int:
    return _MOST.get(character.bonus("cha"), 0)


def hirelings_of(table: Table, character: Creature) -> list[Creature]:
    hired = table.all(Creature, HENCHMAN)
    return [h for h in hired if h.master == character.id and h.standing == "active"]


def room_for(table: Table, master: Creature) -> int:
    return hireling_limit(master) - len(hirelings_of(table, master)) - people_hired(table, master)


def require_room(table: Table, master: Creature, count: int) -> None:
    if not master.class_id:
        raise Refusal("Only a character can take on hirelings.")
    if not 1 <= count <= (room := room_for(table, master)):
        hired = hireling_limit(master) - room
        way = "/item drop dismisses one." if hired else "Someone more winning must do the hiring."
        raise Refusal(
            f"With Charisma {master.score('cha')}, {master.name} can keep "
            f"{counted(hireling_limit(master), 'hireling')}. {way}"
        )


def hire(table: Table, master: Creature, kind: Hireling, count: int) -> None:
    require_room(table, master, count)
    table.headline(f"{master.name} hires {stacked(kind.name, count)}", "good")
    for _ in range(count):
        hireling, name = spawn(table, kind), numbered_name(table, shortened(kind.name, 27))
        hireling.id, hireling.name = table.new_id(Creature, HENCHMAN), name
        hireling.master, hireling.owner = master.id, master.owner
        hireling.morale = min(max(kind.morale + master.bonus("cha"), 2), FEARLESS)
        table.put(hireling)
        table.note(f"{name}: {hireling.hp} HP, AC {kind.ac}, morale {hireling.morale}")
    COINS.pay(table, master, -kind.wage * count, "the first day's wage")
    table.note(f"{COINS.show(kind.wage)} a day each. Act for them with “as”.", "small")


def _pay_wages(table: Table) -> None:
    for hireling in table.all(Creature, HENCHMAN):
        if hireling.standing != "active":
            continue
        master = table.find(Creature, hireling.master)
        wage = table.book[Hireling][hireling.stat_block].wage
        if master and master.standing == "active" and master.purse >= wage:
            COINS.pay(table, master, -wage, f"{hireling.name}'s wage")
        else:
            payer = master.name if master else "Their master"
            harm.leave_play(table, hireling)
            table.halt(f"{payer} can't pay {hireling.name}, who leaves.")


CHAPTER = Chapter(entries=[Hireling], hooks={Moment.BILLS: _pay_wages})
