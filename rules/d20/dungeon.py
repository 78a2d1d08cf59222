"""Stocking a dungeon, and what its traps deal. Neither book has a table, so this is ours."""

from collections.abc import Callable

from rules.core.engine import Formula, Table, throw
from rules.core.model import Note, Persona
from rules.core.model.actions import Loot
from rules.core.model.sites import Band, Reaction, Room, Site, Trap
from rules.d20.reactions import Mood

KINDS = ("crypt", "castle", "tower", "mine", "abbey", "village", "underworld")
# For each face of a d6: what a room holds, and the chance in six of treasure there.
ROOMS = (("foes", 3), ("foes", 3), ("trap", 2), ("", 1), ("", 1), ("", 1))
REACTIONS: dict[Mood, Reaction] = {
    "they attack": "hostile",
    "unfavourable": "hostile",
    "favourable": "wary",
    "very favourable": "friendly",
}


def stock(band: Callable[[Table, Site], Band], table: Table, room: Room, site: Site) -> None:
    holds, in_six = ROOMS[table.dice.die() - 1]
    if holds == "foes":
        room.foes = [band(table, site)]
    elif holds == "trap":
        room.trap = table.dice.pick(list(table.book[Trap])).id
    room.treasure = int(table.dice.die() <= in_six)


def loot(table: Table, what: str) -> None:
    """Find treasure as /gm loot does, but as one line of the room's card."""
    with table.apart() as told:
        table.run(Loot(what))
    found = next(event for event in told if isinstance(event, Note))
    found.text, found.style = f"Treasure: {found.text}", "bold"
    table.events += told


def trap_damage(table: Table, victim: Persona, trap: Trap, level: int) -> int:
    dice = Formula((level + 1) // 2, 4 if trap.everyone else 6)
    return throw(table, f"{trap.name}, on {victim.name}", dice)
