"""Reading a foe's line as Basic Fantasy, Old-School Essentials, Swords & Wizardry, B/X or
Microlite20 prints it.
"""

from rules.d20.stat_line.armour import Armour
from rules.d20.stat_line.line import StatLine, read_line, split_name
from rules.d20.stat_line.strike import HARMLESS, Strike

__all__ = ["HARMLESS", "Armour", "StatLine", "Strike", "read_line", "split_name"]
