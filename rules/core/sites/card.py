"""The room's card: what the party sees, and every move that it has."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.engine import Moment
from rules.core.limits import MENU
from rules.core.model import EVERYONE, Button, Choice, Fight, Menu, Persona
from rules.core.model.actions import CloseScene
from rules.core.model.events import Picture
from rules.core.model.journal import JournalEntry
from rules.core.model.scenes import MAIN
from rules.core.model.sites import OUTSIDE, Door, Meeting, Visit
from rules.core.sites import actions, rooms, turns
from rules.core.sites.actions import SiteMove
from rules.core.sites.delve import Delve, company_of, group_name
from rules.core.sites.finding import by_id
from rules.core.sites.meetings import called, is_engaged
from rules.core.sites.plan import plan_of, side_of
from rules.core.text import counted, listed, percent, shortened

BUTTONS = 4  # and More
LABEL = 32
ENDS = (("west end", "east end"), ("north end", "south end"))  # of a wall
MOODS = {"wary": "They let you pass, but not search.", "friendly": "They mean you no harm."}
CLUES = {
    "lair": "Whatever lived here may have kept something.",
    "trap": "The trap may have guarded something.",
    "lock": "The room was locked for a reason.",
}
TORCHES = 6
ENDINGS = (
    Choice("gone", "They leave", "For good"),
    Choice("wary", "They let the party pass", "But not search"),
    Choice("friendly", "They make peace"),
    Choice("retreat", "The party falls back"),
)
AMBUSHES = {
    "": "",
    "foes": " They are on you before you know it.",
    "party": " They haven't seen you.",
}


class Option(NamedTuple):
    label: str
    action: SiteMove
    hint: str = ""


def tell_room(delve: Delve, outcome: str = "") -> None:
    """Head the card with the room or, if the party has stayed in it, with what came of that."""
    table, room, visit = delve.table, delve.room, delve.visit
    # Danger first, and then what has befallen the party. The room itself can wait for those.
    with table.apart(table.audience) as dangers:
        if visit.meeting:
            _tell_meeting(delve, visit.meeting)
        rooms.tell_trap(delve, bold=not outcome)
    table.events[:0] = dangers
    table.lead(outcome or room.name, "grim" if visit.meeting else "plain")
    if room.text and not outcome:
        table.note(room.text)
    if not visit.meeting:
        _tell_contents(delve)
        if visit.room == delve.guarded_room and table.game.solo:
            table.note(table.game.solo.site_words[1], "bold")
    rooms.tell_note(delve)
    others = delve.others_in_view()
    _tell_others(delve, [one for one in others if one.room == visit.room])
    if delve.in_the_dark:
        table.note("Nobody has a torch, or other light. Traps and secret doors go unseen.")
    if not table.saga:  # or else they are tended at once
        _tell_the_fallen(delve)
    table.fire(Moment.ROOM)
    where = visit.where if outcome not in ("", room.name) else delve.site.name
    table.note(f"{where} · {turns.time_there(table, visit)}", "small")
    if not outcome or delve.map_grew:
        marked = [one.room for one in others]
        plan = plan_of(delve.site, visit.room, found=delve.found, others=marked)
        plan.party = group_name(table, visit)
        table.tell(Picture(plan=plan))
    _offer(delve, options(delve))
    if visit.meeting and visit.meeting.fight:
        table.menu("GM: how it ends", actions.EndStandoff(visit.step), "how", ENDINGS)
    with table.privately(), table.in_detail():
        table.button("This room", actions.ShowRoom(by_id(visit.site), visit.room))
        table.button("The key", actions.ShowSite(by_id(visit.site)))


def _tell_the_fallen(delve: Delve) -> None:
    table, combat = delve.table, delve.table.game.combat
    if down := [one for one in table.company(Persona) if combat.is_down(table, one)]:
        fallen = listed(f"{one.name} ({combat.wounds(table, one)})" for one in down)
        table.note(f"Down, and must be carried: {fallen}.", "bold")


def _tell_others(delve: Delve, here: list[Visit]) -> None:
    table = delve.table
    for other in here:
        doing = ""
        if other.meeting and other.meeting.foes:
            verb = "fighting" if table.find(Fight, other.id) else "facing"
            doing = f", {verb} {called(other.meeting.foes)}"
        table.note(f"Also here: {listed(one.name for one in company_of(table, other))}{doing}.")
    if is_engaged(delve):
        table.note("These foes are in a fight already. The GM can bring you into its scene.")
        if table.scene and table.find(Fight, MAIN) and any(other.id == MAIN for other in here):
            table.button("GM: join the fight", CloseScene(table.scene.id))


def _tell_meeting(delve: Delve, meeting: Meeting) -> None:
    coming = "Out of the dark" if meeting.wandering else "Foes"
    coming = "Still in the way" if meeting.fight else coming
    seen = f"{coming}: {called(meeting.foes)}, {counted(meeting.yards, 'yard')} off."
    delve.table.note(seen + AMBUSHES[meeting.ambush], "bold")


def _tell_contents(delve: Delve) -> None:
    table, room = delve.table, delve.room
    if room.foes and room.reaction in MOODS:
        table.note(f"Here: {called(room.foes)}. {MOODS[room.reaction]}")
    people = (table.find(JournalEntry, id) for id in room.entries)
    if names := [one.title for one in people if one and one.shared and one.category == "person"]:
        table.note(f"Here: {listed(names)}.")
    if room.clue and not (room.searched or room.foes):
        table.note(CLUES[room.clue])
    if room.treasure and room.searched:
        table.note("Treasure lies beyond the trap." if room.trap else "Treasure lies here.")
    ways = (f"{wall(delve, door).lower()}, {_look(delve, door)}" for door in delve.ways().values())
    table.note(f"Ways: {'; '.join(ways) or 'none that you can see'}.")


def wall(delve: Delve, door: Door) -> str:
    """The side of the room and, if it has several known ways, which of them this is."""
    side = side_of(delve.room.rect, door.rect)
    ways = (one.rect for one in delve.ways().values())
    beside = sorted((r.x, r.y) for r in ways if side_of(delve.room.rect, r) == side)
    if len(beside) < 2:
        return side
    at, ends = beside.index((door.rect.x, door.rect.y)), ENDS[side in ("East", "West")]
    return f"{side} ({ends[at > 0] if at in (0, len(beside) - 1) else f'way {at + 1}'})"


def _look(delve: Delve, door: Door) -> str:
    if OUTSIDE in door.ends and door.state == "open":
        return "the way out"
    state = door.state if door.state in ("stuck", "locked") else "secret" * door.secret
    return f"{state} {door.called(delve.visit.room)}".strip()


def _offer(delve: Delve, offered: list[Option]) -> None:
    table = delve.table
    shown = (event for event in table.events if event.to is EVERYONE and not event.detail)
    taken = sum(isinstance(event, Button) and not event.card for event in shown)
    front = [option for option in offered if not option.hint][: max(BUTTONS - taken, 1)]
    for option in front:
        table.button(option.label, option.action, main=option is front[0])
    rest = [Choice(o.action.code(), o.label, o.hint) for o in offered if o not in front]
    if rest:
        by = table.presser(offered[0].action)
        table.tell(Menu("Something else", "", "", rest[:MENU], by=by))


def options(delve: Delve) -> list[Option]:
    """All that the party can do, the likeliest first. Those with a hint belong in the menu."""
    room, step, meeting = delve.room, delve.visit.step, delve.visit.meeting
    if meeting:
        return list(_facing(delve, meeting))
    jobs, others, free = [], [], not rooms.is_guarded(delve)
    if room.trap and room.trap_found and delve.can_try("disarm"):
        hint = "" if room.treasure and room.searched else "Failure sets it off"
        jobs.append(Option("Disarm the trap", SiteMove(step, "disarm"), hint))
    if free and room.treasure and room.searched:
        label = "Brave the trap" if room.trap else "Take the treasure"
        jobs.append(Option(label, SiteMove(step, "take")))
    if delve.in_the_dark and any(OUTSIDE in door.ends for door in delve.ways().values()):
        jobs.append(Option(f"Buy {TORCHES} torches", SiteMove(step, "light")))
    for at, (caster, _) in enumerate(delve.light_spells() if delve.in_the_dark else (), 1):
        jobs.append(Option(f"{caster.name}: cast Light", SiteMove(step, "light", at)))
    onward = list(_onward(delve))
    search = [Option("Search", SiteMove(step, "search"))] * (free and not room.searched)
    jobs += search + onward if room.clue and not room.foes else onward + search
    if free and room.searched:
        others.append(Option("Search again", SiteMove(step, "search"), "For secret doors"))
    if room.foes and not is_engaged(delve):
        others.append(Option("Attack", SiteMove(step, "fight"), shortened(called(room.foes), 100)))
    seen = set(delve.found.seen)

    def is_old(pair: tuple[int, Door]) -> bool:
        return (beyond := pair[1].beyond(delve.visit.room)) in seen or beyond == OUTSIDE

    ways = sorted(delve.ways().items(), key=is_old)
    exits = [option for way, door in ways for option in _ways_through(delve, way, door)]
    walks = list(_walks(delve))
    if walks and walks[0].action.deed == "leave" and not (onward or _with_ways_untried(delve)):
        jobs.append(walks.pop(0)._replace(hint=""))  # all is seen, so the way on is out
    return [*jobs, *exits, *others, *walks]


def _onward(delve: Delve) -> Iterator[Option]:
    if delve.visit.room == delve.guarded_room:
        yield Option("Fight the guards", SiteMove(delve.visit.step, "challenge"))
    elif rooms.way_on(delve):
        yield Option("Explore on", SiteMove(delve.visit.step, "on"))


def _with_ways_untried(delve: Delve) -> set[int]:
    been = {*delve.found.seen, OUTSIDE}
    doors = (delve.site.doors[at] for at in delve.found.known)
    return {end for door in doors if not been.issuperset(door.ends) for end in door.ends}


def _facing(delve: Delve, meeting: Meeting) -> Iterator[Option]:
    step, back, engaged = delve.visit.step, rooms.way_back(delve), is_engaged(delve)
    if not engaged:
        yield Option("Fight", SiteMove(step, "fight"))
        if meeting.ambush == "foes":
            return
        yield Option("Talk", SiteMove(step, "talk"))
    if back is not None:
        forcing = f"Force the {delve.site.doors[back].kind} and flee"
        yield Option(forcing if rooms.is_barred(delve, back) else "Flee", SiteMove(step, "flee"))


def _ways_through(delve: Delve, way: int, door: Door) -> Iterator[Option]:
    step, side, beyond = delve.visit.step, wall(delve, door), door.beyond(delve.visit.room)
    go, is_new = SiteMove(step, "go", way), beyond != OUTSIDE and beyond not in delve.found.seen
    if door.state == "locked" and delve.has_key(way):
        yield Option(f"{side}: use the key", go)
    elif door.state == "locked" and delve.can_try("pick"):
        picking, breaking = delve.chance("pick"), delve.chance("break")
        pick = Option(f"{side}: pick the lock ({percent(picking)})", go)
        smash = Option(f"{side}: break it down ({percent(breaking)})", SiteMove(step, "break", way))
        if picking >= breaking:
            yield from (pick, smash._replace(hint="The noise carries"))
        else:
            yield from (smash, pick._replace(hint="It makes no noise"))
    elif door.state in ("locked", "stuck"):
        chance = delve.chance("break" if door.state == "locked" else "force")
        yield Option(f"{side}: force the {door.kind} ({percent(chance)})", go)
    elif beyond == OUTSIDE:
        yield Option(_leaving(delve), go)
    else:
        leads = _look(delve, door) if is_new else delve.site.rooms[beyond].name
        yield Option(shortened(f"{side}: {leads}", LABEL), go)
    if is_new and delve.can_try("listen"):
        yield Option(
            f"{side}: listen", SiteMove(step, "listen", way), "Foes heard can't surprise you"
        )


def _leaving(delve: Delve) -> str:
    """With no GM, leaving goes on with the story, at a price."""
    saga = delve.table.saga
    return (saga.leaving if saga and saga.screen == "site" else "") or "Leave"


def _walks(delve: Delve) -> Iterator[Option]:
    """Leaving, then the way back to each room that still has a way untried, the latest first."""
    site, visit = delve.site, delve.visit
    near = {door.beyond(visit.room) for door in delve.ways().values() if door.state == "open"}
    goals = rooms.within_reach(delve).keys() - {
        at for at in near if at == OUTSIDE or not delve.is_mere_passage(at)
    }
    if OUTSIDE in goals and not any(OUTSIDE in door.ends for door in delve.ways().values()):
        yield Option(_leaving(delve), SiteMove(visit.step, "leave"), "Walk back to the way out")
    untried = _with_ways_untried(delve)
    far = [(place, at) for place, at in reversed(list(enumerate(delve.found.seen))) if at in goals]
    for place, at in sorted(
        far, key=lambda pair: (pair[1] not in untried, delve.is_mere_passage(pair[1]))
    )[:MENU]:
        hint = "It has a way untried" if at in untried else "A turn for each room on the way"
        yield Option(f"Back to: {site.rooms[at].name}", SiteMove(visit.step, "back", place), hint)
