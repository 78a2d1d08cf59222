"""Making a creature from its stat block."""

from rules.black_death.blocks import Block
from rules.black_death.creature import Creature
from rules.core.table import Table


def muster(table: Table, foe: str) -> Creature:
    block = table.book[Block].find(foe)
    return Creature(name=block.name, block=block.id)
