"""The moves on the room's card, such as searching or going through a door. Most take a turn."""

from collections.abc import Callable, Iterable, Iterator

from rules.core.calendar import clock
from rules.core.engine import own_character
from rules.core.engine.dungeon import Feat
from rules.core.model import Note, Persona
from rules.core.model.actions import Buy
from rules.core.model.sites import OUTSIDE, Door
from rules.core.refusal import Refusal
from rules.core.sites import actions, card, finding, meetings, rooms, turns
from rules.core.sites.actions import SiteMove
from rules.core.sites.delve import Delve
from rules.core.text import counted, listed
from rules.core.text.durations import span

# Plays a move. It returns the card's headline, "" for the room's name, or None if it has told all.
Play = Callable[[Delve, SiteMove], str | None]
MOST_TRIES = 12  # at one door, for one press


def leave(delve: Delve) -> None:
    table, visit = delve.table, delve.visit
    spent = span(turns.minutes_inside(table, visit)) or "No time"
    turns.end_visit(table, visit)
    table.lead(
        f"The party leaves {delve.site.name}", "plain", f"{spent} went by inside.", story=True
    )
    combat = table.game.combat
    if down := [one for one in table.company(Persona) if combat.is_down(table, one)]:
        carried = listed(f"{one.name} ({combat.wounds(table, one)})" for one in down)
        table.note(f"Carried out: {carried}.", "bold")
    if not table.saga:
        delve.dungeon.homecoming(table)
    clock.offer_to_continue(table, main=True)
    table.button("GM: go back in", actions.PlaceParty(finding.by_id(visit.site), 0))


def carry_on(delve: Delve) -> None:
    """Once a meeting is over, the room's own foes may be next."""
    if delve.room.foes and not delve.room.reaction:
        meetings.meet(delve, delve.room.foes)
    rooms.look_around(delve)


def cross(delve: Delve, at: int, *, check: bool = False, loud: bool = False) -> bool:
    """Pass through a door. Returns whether the party is still in the site."""
    door = delve.site.doors[at]
    was_locked = door.state == "locked"
    door.state, beyond = "open", door.beyond(delve.visit.room)
    if beyond == OUTSIDE:
        leave(delve)
    else:
        if was_locked and beyond not in delve.found.seen:
            delve.site.rooms[beyond].clue = "lock"
        rooms.arrive(delve, beyond, at, check=check, loud=loud)
    return beyond != OUTSIDE


def _end_turn(delve: Delve, *, noise: bool = False) -> None:
    turns.spend_turn(delve)
    meetings.check_for_wanderers(delve, noise=noise)


def _walk(delve: Delve, doors: Iterable[int], *, noise: bool = False) -> str | None:
    """Take a turn for each room, but none for mere passages, until something is in the way."""
    takes_a_turn = True
    for at in doors:
        if takes_a_turn:
            turns.spend_turn(delve)
        if not cross(delve, at, check=takes_a_turn, loud=noise):
            return None
        if delve.must_stop:
            break
        takes_a_turn = not delve.is_mere_passage(delve.visit.room)
    return ""


def _onward(delve: Delve, door: int) -> Iterator[int]:
    """A door, and then those that follow with no choice, as the party comes to each."""
    passed = set()
    while door not in passed:
        yield door
        passed.add(door)
        if not delve.is_mere_passage(delve.visit.room):
            return
        door = next(at for way in delve.ways() if (at := delve.found.known[way]) != door)
        if OUTSIDE in delve.site.doors[door].ends:
            return


def _go(delve: Delve, action: SiteMove) -> str | None:
    door, feat = delve.ways()[action.at], _feat_for(delve, action)
    if feat and not _keep_trying(delve, door, feat):
        return "The lock holds" if feat == "pick" else f"The {door.kind} holds"
    if not feat and door.state == "locked":
        delve.table.note("The key turns.")
    return _walk(delve, _onward(delve, delve.found.known[action.at]), noise=feat == "break")


def _keep_trying(delve: Delve, door: Door, feat: Feat) -> bool:
    """Try a door, a turn at a time, until it opens or something interrupts."""
    for tries in range(1, MOST_TRIES + 1):
        if who := delve.attempt(feat):
            deed = "picks the lock" if feat == "pick" else f"forces the {door.kind}"
            delve.table.note(f"{who.name} {deed}{f', in {tries} tries' * (tries > 1)}.")
            return True
        _end_turn(delve, noise=feat != "pick")
        if delve.must_stop:
            break
    delve.table.note(f"{counted(tries, 'turn')} spent on it.")
    return False


def _explore_on(delve: Delve, action: SiteMove) -> str | None:
    """With no GM to describe them, the party goes on through rooms that hold nothing."""
    table, passed = delve.table, list[str]()
    while True:
        first, seen, keys = len(table.events), len(delve.found.seen), len(delve.found.keys)
        outcome = _take_next_way(delve, action, name_the_way=not passed)
        is_new = outcome == "" and len(delve.found.seen) > seen
        has_news = len(delve.found.keys) > keys or any(e.card for e in table.events[first:])
        if not (table.saga and is_new) or has_news or _gives_pause(delve, table.saga.goal):
            break
        passed.append(delve.room.name)
    if passed:
        table.events.insert(0, Note(f"Nothing in sight on the way: {listed(passed)}.", "small"))
    return outcome


def _gives_pause(delve: Delve, goal: int) -> bool:
    """It goes by what the party can see, or stopping would give hidden treasure away."""
    room, way = delve.room, rooms.way_on(delve)
    if delve.must_stop or room.foes or room.clue or room.entries or delve.visit.room == goal:
        return True
    return not way or _stops_short(delve, way[-1])


def _stops_short(delve: Delve, last: int) -> bool:
    """Whether the way on ends in a known room, as before a lock or the guards."""
    return {*delve.site.doors[last].ends} <= {*delve.found.seen}


def _take_next_way(delve: Delve, action: SiteMove, *, name_the_way: bool) -> str | None:
    """Walk back to the best untried way, and take it."""
    *back, last = rooms.way_on(delve)
    if _stops_short(delve, last):
        return _walk(delve, [*back, last])
    _walk(delve, back)
    if delve.must_stop:
        return ""
    if back and name_the_way:
        delve.table.note(f"Back by way of {delve.room.name}.", "small")
    return _go(delve, SiteMove(action.step, "go", delve.found.known.index(last)))


def _feat_for(delve: Delve, action: SiteMove) -> Feat | None:
    state = delve.ways()[action.at].state
    if state == "locked" and not delve.has_key(action.at):
        return "break" if action.deed == "break" or not delve.best_at("pick") else "pick"
    return "force" if state == "stuck" else None


def _go_back(delve: Delve, action: SiteMove) -> str | None:
    goal = delve.found.seen[action.at] if action.deed == "back" else OUTSIDE
    return _walk(delve, rooms.route(delve, goal))


def _listen(delve: Delve, action: SiteMove) -> str:
    door = delve.ways()[action.at]
    beyond, side = delve.site.rooms[door.beyond(delve.visit.room)], card.wall(delve, door).lower()
    heard = delve.attempt("listen")
    beyond.expected |= bool(heard and beyond.foes)
    _end_turn(delve)
    if heard and beyond.foes:
        return f"{heard.name} hears something moving to the {side}"
    return f"Nobody hears anything to the {side}"


def _secret_doors(delve: Delve, doors: list[Door]) -> list[str]:
    return [f"a secret door to the {card.wall(delve, door).lower()}" for door in doors]


def _search(delve: Delve, action: SiteMove) -> str:
    """Any search turns up the treasure, but a secret door takes light and a good roll."""
    room = delve.room
    found = ["treasure"] if room.treasure and not room.searched else []
    room.searched = True
    if not delve.in_the_dark and delve.attempt("search"):
        found += _secret_doors(delve, delve.reveal_doors(secret=True))
        if doors := rooms.search_passages(delve):
            found.append(f"{counted(doors, 'secret door')} along the passage")
        if room.trap and not room.trap_found:  # the GM has set it since they came in
            room.trap_found = True
            found.append("a trap")
    noise = bool(room.trap) and not room.trap_found and rooms.spring_trap(delve)
    if room.treasure and not room.trap:
        rooms.take_treasure(delve)
    with delve.table.in_detail():
        delve.table.note("Any search turns up treasure. Only secret doors take a roll.", "small")
    rooms.look_around(delve)
    _end_turn(delve, noise=noise)
    return f"The search finds {listed(found) or 'nothing'}"


def _disarm(delve: Delve, action: SiteMove) -> str:
    who, room, noise = delve.best_at("disarm"), delve.room, False
    if safe := delve.attempt("disarm"):
        room.trap, room.trap_found = "", False
    else:
        noise = rooms.spring_trap(delve, who)
    if room.treasure and room.searched and not rooms.is_guarded(delve):
        rooms.take_treasure(delve)
    _end_turn(delve, noise=noise)
    return f"{safe.name} disarms the trap" if safe else "The trap goes off"


def _take(delve: Delve, action: SiteMove) -> str:
    noise = bool(delve.room.trap) and rooms.spring_trap(delve)
    rooms.take_treasure(delve)
    _end_turn(delve, noise=noise)
    return "The party takes the treasure"


def _light(delve: Delve, action: SiteMove) -> str:
    table = delve.table
    if action.at:
        with table.apart(table.audience) as told:
            table.run(delve.light_spells()[action.at - 1][1])
        table.events += told
    else:
        _buy_torches(delve)
    turns.strike_light(delve)
    return "Still no light" if delve.in_the_dark else "The party has light"


def _buy_torches(delve: Delve) -> None:
    """At the way in, so it counts as having thought of them in time."""
    table = delve.table
    buyer = own_character(table, Persona)
    if buyer is None and table.user.is_gm:
        buyer = next((one for one in delve.able() if one.is_character), None)
    if buyer is None:
        raise Refusal("You have no character to pay for them. Ask another player to press it.")
    table.run(Buy("Torch", card.TORCHES, buyer.id, singly=True))


def _fight(delve: Delve, action: SiteMove) -> None:
    meetings.start_fight(delve, delve.visit.meeting or meetings.meet(delve, delve.room.foes))


def _challenge(delve: Delve, action: SiteMove) -> None:
    """The guards are the story's, so the director takes it from here."""
    delve.visit.challenged = True


def _talk(delve: Delve, action: SiteMove) -> str | None:
    table, meeting = delve.table, delve.visit.meeting
    assert meeting  # or it wouldn't be on offer
    foes = meetings.called(meeting.foes)
    _, speaker = meetings.mustered(table, meeting.foes[0].name)
    reaction = delve.dungeon.reaction(table, speaker)
    if reaction == "hostile":
        table.note("They will not be talked to.", "bold")
        meeting.ambush = ""
        meetings.start_fight(delve, meeting)
        return None
    delve.visit.meeting = None
    if meeting.wandering:
        table.note("They go on their way.")
    else:
        delve.room.reaction = reaction
    if reaction == "friendly" and (doors := delve.reveal_doors(secret=True)):
        table.note(f"They show you {listed(_secret_doors(delve, doors))}.", "bold")
    carry_on(delve)
    return f"{foes}: no fight, for now"


def _flee(delve: Delve, action: SiteMove) -> str | None:
    meeting, back = delve.visit.meeting, rooms.way_back(delve)
    assert meeting and back is not None  # or it wouldn't be on offer
    is_held = rooms.is_barred(delve, back) and not delve.attempt("force")
    if meetings.is_engaged(delve):
        if is_held:
            return f"The {delve.site.doors[back].kind} holds"
    elif is_held or (meeting.ambush != "party" and not delve.attempt("flee")):
        delve.table.note("The way stays barred." if is_held else "They run you down.", "bold")
        meetings.start_fight(delve, meeting)
        return None
    delve.table.note(f"The party gets away from {meetings.called(meeting.foes)}.")
    turns.spend_turn(delve)
    return "" if cross(delve, back) else None


PLAYS: dict[actions.Deed, Play] = {
    "on": _explore_on,
    "go": _go,
    "break": _go,
    "back": _go_back,
    "leave": _go_back,
    "listen": _listen,
    "search": _search,
    "disarm": _disarm,
    "take": _take,
    "light": _light,
    "fight": _fight,
    "talk": _talk,
    "flee": _flee,
    "challenge": _challenge,
}
