"""Foes in a site: meeting them, fighting them, and what is left of them afterwards."""

from collections import Counter
from collections.abc import Iterable

from rules.core.engine import Formula, Table, throw
from rules.core.fight import lifecycle
from rules.core.fight.turns import still_up
from rules.core.model import Drew, Fight, Persona
from rules.core.model.fight import Combatant
from rules.core.model.sites import Band, Meeting, Visit
from rules.core.sites.actions import Explore
from rules.core.sites.delve import Delve
from rules.core.text import listed, stacked

YARDS = Formula(2, 6)
SURPRISED, SURPRISED_IN_THE_DARK = 2, 4  # in 6


def called(bands: Iterable[Band]) -> str:
    return listed(stacked(band.name, band.count) for band in bands)


def whereabouts(visit: Visit) -> str:
    """A group's room, and any foes in its way. It doesn't open the library."""
    foes = visit.meeting.foes if visit.meeting else []
    return f"in {visit.where}" + (f", facing {called(foes)}" if foes else "")


def mustered(table: Table, typed: str) -> tuple[list[Band], Persona]:
    """Read foes as /gm fight start does, on a copy. Returns them, and the first one's scores."""
    trial = table.copier()()
    fight = trial.put(Fight(id=trial.group, began=table.seq))
    first, *_ = lifecycle.add_foes(trial, fight, typed, 1)
    return _bands(fight.combatants), first


def _bands(combatants: Iterable[Combatant]) -> list[Band]:
    return [Band(*pair) for pair in Counter(one.mob or one.name for one in combatants).items()]


def meet(delve: Delve, foes: list[Band], *, wandering: bool = False) -> Meeting:
    """Roll distance and surprise. Foes who have been heard or seen before surprise nobody."""
    table = delve.table
    odds = SURPRISED_IN_THE_DARK if delve.in_the_dark else SURPRISED
    odds *= wandering or not delve.room.expected
    with table.in_detail():
        yards = throw(table, "Yards apart", YARDS)
        ours, theirs = table.dice.faces(2)
        for side, face, most in ("The party", ours, odds), ("The foes", theirs, SURPRISED):
            outcome = "surprised" if face <= most else "ready"
            table.tell(Drew(f"{side}, {most} in 6", str(face), outcome))
    with delve.working("for an ambush"):
        caught = ours <= odds and not delve.dungeon.alert(table, ours == odds)
    meeting = delve.visit.meeting = Meeting(foes=list(foes), wandering=wandering, yards=yards)
    if caught != (theirs <= SURPRISED):
        meeting.ambush = "foes" if caught else "party"
    if not wandering:
        delve.room.expected, delve.room.clue = True, "lair"
    return meeting


def is_engaged(delve: Delve) -> bool:
    """Whether another group is fighting the room's foes, and they are all that this one faces."""
    visit = delve.visit
    fights = (
        one.meeting
        for one in delve.others()
        if one.room == visit.room and delve.table.find(Fight, one.id)
    )
    is_free = not (visit.meeting and visit.meeting.wandering)
    return is_free and any(one and one.fight and not one.wandering for one in fights)


def record_fights(delve: Delve) -> None:
    """Write the outcome of every group's finished fight into its room."""
    for visit in (delve.visit, *delve.others()):
        meeting, room = visit.meeting, delve.site.rooms[visit.room]
        if meeting and meeting.outcome and not (meeting.wandering or meeting.recorded):
            room.foes, room.reaction, meeting.recorded = list(meeting.foes), "", True
    meeting, room = delve.visit.meeting, delve.room
    if meeting and not meeting.wandering:  # another group may have dealt with them
        meeting.foes = [] if room.reaction else list(room.foes)
        if not (meeting.foes or meeting.outcome):
            delve.visit.meeting = None


def check_for_wanderers(delve: Delve, *, noise: bool = False) -> None:
    """Roll for wandering foes if it is time to, or if the party has made a noise."""
    table, visit = delve.table, delve.visit
    if visit.meeting or not (noise or visit.turns % delve.dungeon.wander_every == 0):
        return
    face = table.dice.die()
    with table.privately(), table.in_detail():
        table.tell(Drew("Wandering foes, 1 in 6", str(face), "yes" if face == 1 else "none"))
    if face == 1:
        meet(delve, [delve.dungeon.wanderers(table, delve.site)], wandering=True)


def start_fight(delve: Delve, meeting: Meeting) -> None:
    table = delve.table
    fight = lifecycle.open_fight(table, meeting.ambush)
    fight.distance, meeting.fight = meeting.yards, fight.began
    if not meeting.wandering:
        delve.room.reaction = ""
    for band in meeting.foes:
        lifecycle.add_foes(table, fight, band.name, band.count)
    lifecycle.begin(table, fight)


def after_fight(table: Table) -> None:
    """Keep the outcome on the visit, so that ending a fight doesn't open the library."""
    visit, fight = table.find(Visit, table.group), table.fight
    if visit is None or fight is None:
        return
    meeting = visit.meeting
    if meeting and meeting.fight == fight.began:
        staying = [id for id in fight.ids("foes") if id not in fight.routed]
        worth = table.game.combat.worth
        unbeaten = {id for id in staying if worth(table, table.get(Persona, id)) is None}
        left = meeting.foes = _bands(one for one in fight.combatants if one.id in unbeaten)
        meeting.outcome = "lost" if left and not still_up(table, fight.ids("party")) else "won"
        ran = (one for one in fight.combatants if one.side == "foes" and one.id not in staying)
        for fate, foes in ("Run off for good", _bands(ran)), ("Still standing", left):
            if foes:
                table.note(f"{fate}: {called(foes)}.")
    if not table.settling:
        table.button("Back to the room", Explore(), main=True)
