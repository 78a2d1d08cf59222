"""Gear, money, hirelings, potions and treasure."""

from rules.black_death.equipment import brewing
from rules.black_death.equipment.gates import GEAR_GATE
from rules.black_death.gear import Hireling
from rules.core.game import Chapter

CHAPTERS = (
    Chapter(entries=[Hireling], house_rules=[GEAR_GATE], endings={"brewing": brewing.finish}),
)
