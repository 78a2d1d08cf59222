"""What befalls the party in a room: arriving, traps, treasure and what lies in plain sight."""

from contextlib import nullcontext

from rules.core.engine import offers
from rules.core.inventory.belongings import CHEST, OpenChest
from rules.core.model import GM, Button, Headline, Menu, Note, Persona, Rolled
from rules.core.model.journal import JournalEntry
from rules.core.model.sites import OUTSIDE, Room, Site, Trap, Visit
from rules.core.sites import meetings, turns
from rules.core.sites.delve import Delve
from rules.core.story.entries import all_know
from rules.core.story.writing import share
from rules.core.text import counted, listed, shortened

GLIMPSE = 200  # of the GM's note, on their panel


def label(visit: Visit, site: Site) -> None:
    """Copy to the visit what must be known of its room without opening the library."""
    room = site.rooms[visit.room]
    visit.where = f"{site.name}: {room.name}"
    visit.note = shortened(" ".join(room.secret.split()), GLIMPSE)


def tell_note(delve: Delve, *, urgent: bool = False) -> None:
    """Give the GM their note on the room, once a card. Unless urgent, it waits behind More."""
    table, room = delve.table, delve.room
    title = f"Your note on {room.name}"
    if not room.secret or any(isinstance(e, Note) and e.text == title for e in table.events):
        return
    with table.privately(), nullcontext() if urgent else table.in_detail():
        table.tell(Note(title, "bold", urgent=urgent))
        for line in room.secret.splitlines():
            table.tell(Note(line, urgent=urgent))


def arrive(
    delve: Delve, room: int, by: int | None, *, check: bool = False, loud: bool = False
) -> None:
    """`check` says that the way here took a turn, in which foes may have wandered in."""
    visit, site = delve.visit, delve.site
    visit.room, visit.came_by, visit.meeting = room, by, None
    label(visit, site)
    if room not in delve.found.seen:
        tell_note(delve, urgent=not delve.table.bot_is_gm)
    delve.see_room()
    noise = bool(delve.room.trap) and not delve.room.trap_found and _come_upon_trap(delve)
    if delve.room.foes and not delve.room.reaction:
        meetings.meet(delve, delve.room.foes)
    if noise:
        meetings.check_for_wanderers(delve, noise=True)
    if check:
        meetings.check_for_wanderers(delve, noise=loud)
    look_around(delve)


def _come_upon_trap(delve: Delve) -> bool:
    """The lookout may spot it in time, if there is light. Returns whether it made a noise."""
    delve.room.clue = "trap"
    if not delve.in_the_dark and (lookout := delve.attempt("spot")):
        delve.room.trap_found = delve.alarmed = True
        tell_trap(delve, f"{lookout.name} spots a trap in time")
        return False
    return spring_trap(delve)


def tell_trap(delve: Delve, opening: str = "A trap", *, bold: bool = True) -> None:
    """Say what shows of the room's trap, once a card."""
    if delve.room.trap and delve.room.trap_found and not delve.trap_told:
        sign, delve.trap_told = delve.table.book[Trap][delve.room.trap].sign, True
        delve.table.note(f"{opening}: {sign} You can step around it.", "bold" if bold else "plain")


def spring_trap(delve: Delve, on: Persona | None = None) -> bool:
    """Spring the room's trap, by default on anyone. Returns whether it made a noise."""
    table, room, visit, able = delve.table, delve.room, delve.visit, delve.able()
    trap = table.book[Trap][room.trap]
    room.trap, room.trap_found, delve.alarmed = "", False, True
    victims = able if trap.everyone or not able else [on or table.dice.pick(able)]
    table.note(f"A trap! {trap.text}", "bold")
    caught, saved = [], []
    for who in victims:
        first = len(table.events)
        with delve.working():
            if delve.dungeon.spring(table, who, trap, delve.site.level):
                caught.append(who)
            elif any(isinstance(event, Rolled) for event in table.events[first:]):
                saved.append(who.name)  # of the immune, the game has told why
    if saved:
        makes = "make the save, and are" if saved[1:] else "makes the save, and is"
        table.note(f"{listed(saved)} {makes} unharmed.")
    if trap.then == "bars" and visit.came_by is not None:
        door = delve.site.doors[visit.came_by]
        door.kind, door.state = "portcullis", "stuck"
    elif trap.then == "climb" and caught:
        table.note(f"It takes a turn to haul out {listed(who.name for who in caught)}.")
        turns.spend_turn(delve)
    elif trap.then == "dark" and visit.light_left:
        turns.lose_light(delve)
    return trap.then == "noise"


def is_guarded(delve: Delve) -> bool:
    return bool(delve.room.foes) and delve.room.reaction != "friendly"


def look_around(delve: Delve) -> None:
    """Pick up the keys and handouts, and meet the people, unless foes stand over them."""
    table, room = delve.table, delve.room
    if is_guarded(delve) or delve.visit.meeting:
        return
    if room.keys:
        found = "a key" if len(room.keys) == 1 else counted(len(room.keys), "key")
        table.note(f"You find {found}.", "bold")
        delve.found.keys += room.keys
        room.keys = []
    entries = [entry for id in room.entries if (entry := table.find(JournalEntry, id))]
    for entry in entries:
        if not all_know(table, entry):
            with table.announcing():
                share(table, entry)
    room.entries = [entry.id for entry in entries if entry.category == "person"]


def search_passages(delve: Delve) -> int:
    """Find the secret doors of the passages nearby, in which no move stops. Returns how many."""
    site, found, reached = delve.site, delve.found, [delve.visit.room]
    for room in reached:
        ways = (site.doors[at] for at in delve.doors_by_room[room] if at in found.known)
        near = {door.beyond(room) for door in ways}.intersection(found.seen).difference(reached)
        reached += filter(delve.is_mere_passage, sorted(near))
    new = [at for room in reached[1:] for at in delve.doors_by_room[room] if at not in found.known]
    found.known += dict.fromkeys(new)
    delve.map_grew |= bool(new)
    return len(set(new))


def take_treasure(delve: Delve) -> None:
    """Tell the find on the room's own card. Its sums and the GM's questions wait behind More."""
    table, size, delve.room.treasure = delve.table, delve.room.treasure, 0
    with table.apart() as told:
        delve.dungeon.loot(table, size, delve.site.level)
    asked = {offers.question(table, offer) for offer in offers.waiting(table)}
    for event in told:
        is_control = isinstance(event, Button | Menu)
        is_question = isinstance(event, Note) and event.text in asked
        if table.saga and (is_control or is_question):  # the bot is about to share it out
            continue
        if isinstance(event, Menu) and event.by != GM:  # the card's one menu is the room's
            table.button("Take from the chest", OpenChest())
            event.detail = True
        if isinstance(event, Button):
            event.main = False
        is_sum = isinstance(event, Note) and event.text.startswith(f"{CHEST}:")
        is_gms = isinstance(event, Button | Menu) and event.by == GM
        event.detail |= is_gms or is_question or is_sum or isinstance(event, Headline)
        table.events.append(event)


def way_back(delve: Delve) -> int | None:
    """The door by which the party came or, if the GM put it here, any that it can pass."""
    if delve.visit.came_by is not None:
        return delve.visit.came_by
    free = (way for way, door in delve.ways().items() if door.state in ("open", "shut"))
    return next((delve.found.known[way] for way in free), None)


def is_barred(delve: Delve, door: int) -> bool:
    return delve.site.doors[door].state in ("stuck", "locked")


def within_reach(delve: Delve) -> dict[int, tuple[int, int]]:
    """Where the party can walk through safe rooms, each with the room before it and the door."""
    site, known, start = delve.site, set(delve.found.known), delve.visit.room
    unvisited, reached, queue = {*delve.found.seen, OUTSIDE} - {start}, {}, [start]
    for room in queue:
        if room == OUTSIDE or (room != start and _holds_known_foes(site.rooms[room])):
            continue
        for at in delve.doors_by_room[room]:
            door, beyond = site.doors[at], site.doors[at].beyond(room)
            if at in known and door.state in ("open", "shut") and beyond in unvisited:
                unvisited.remove(beyond)
                reached[beyond] = room, at
                queue.append(beyond)
    return reached


def route(delve: Delve, goal: int) -> list[int]:
    """The doors on the shortest walk to somewhere within reach."""
    reached, doors = within_reach(delve), []
    while goal in reached:
        goal, door = reached[goal]
        doors.append(door)
    return doors[::-1]


def way_on(delve: Delve) -> list[int]:
    """The doors to the nearest untried way and through it, or back to the guards, once found.

    Forcing is slow and noisy, so stuck doors come after the rest, and locks with no key last.
    The walk ends before such a lock, since the party may pick it or break it.
    """
    site, found, been = delve.site, delve.found, {*delve.found.seen, OUTSIDE}
    safe = (at for at in within_reach(delve) if at != OUTSIDE)
    near = [delve.visit.room, *(at for at in safe if not _holds_known_foes(site.rooms[at]))]
    if (goal := delve.guarded_room) is not None and goal in near:
        return route(delve, goal)
    untried = [
        (room, at)
        for room in near
        for at in delve.doors_by_room[room]
        if at in found.known and site.doors[at].beyond(room) not in been
    ]
    for room, at in sorted(untried, key=lambda way: site.doors[way[1]].state == "stuck"):
        if site.doors[at].state != "locked" or at in found.keys:
            return [*route(delve, room), at]
    return route(delve, untried[0][0]) if untried else []


def _holds_known_foes(room: Room) -> bool:
    return bool(room.foes) and room.expected and not room.reaction
