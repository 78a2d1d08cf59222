"""/explore: entering a site, who may make a move there, and going on after a fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.engine import Chapter, Moment, Option, Table, acting
from rules.core.engine.game import Waiting
from rules.core.fight.turns import AskFirst
from rules.core.model import EVERYONE, GM, Choice, Persona
from rules.core.model.events import Audience
from rules.core.model.sites import OUTSIDE, Meeting, Site, Visit
from rules.core.refusal import Refusal
from rules.core.sites import actions, card, finding, making, meetings, moves, rooms, turns
from rules.core.sites.actions import SiteMove
from rules.core.sites.delve import Delve

MOVES = Option(
    "exploring",
    "Who moves the party in a site",
    {"anyone": "Any player, or the GM.", "gm": "The GM alone."},
)
STALE = "The party has moved on since that card. /explore shows where it is."
FIGHT_IS_ON = "A fight is on. The GM ends it from its card, or with /gm fight end."


def explore(table: Table, action: actions.Explore) -> None:
    visit = table.find(Visit, table.group)
    if action.site and not table.user.is_gm:
        raise Refusal("The GM leads the party into a site. /explore alone shows the room.")
    site = finding.site_named(table, action.site) if action.site else None
    if site and not (visit and visit.site == site.id):
        enter(table, site)
    elif visit:
        if table.fight:
            raise Refusal(FIGHT_IS_ON)
        delve = _resume(table, visit)
        room, has_fought = visit.room, bool(visit.meeting and visit.meeting.outcome)
        if _settle(delve):
            # With no GM, the room's words and map are only a card or two above.
            is_fresh = has_fought and table.saga and visit.room == room
            card.tell_room(delve, delve.room.name if is_fresh else "")
    elif table.user.is_gm:
        table.audience = table.user.id
        table.headline("The party is in no site")
        table.note("/prep site makes one to your liking, and shows its key.")
        sites = [Choice(finding.by_id(one.id), one.name) for one in reversed(finding.known(table))]
        table.menu("Lead them into", actions.Explore(), "site", sites)
        kinds = (Choice(kind.name, kind.name) for kind in finding.kinds(table))
        table.menu("Or into a new", actions.ExploreRuin(), "kind", kinds)
    else:
        how = "/play shows your choices" if table.bot_is_gm else "The GM leads it into one"
        raise Refusal(f"The party is in no ruin or dungeon. {how}.")


def explore_ruin(table: Table, action: actions.ExploreRuin) -> None:
    enter(table, making.new_site(table, kind=action.kind))


def enter(table: Table, site: Site, room: int = 0) -> None:
    if table.fight:
        raise Refusal(FIGHT_IS_ON)
    if not table.party(Persona):
        raise Refusal("There is nobody in the party yet. Players join with /char new.")
    visit = table.find(Visit, table.group)
    if visit and visit.site != site.id:
        if table.guarded:
            raise AskFirst(f"The party is still in {visit.where}. This takes it out first.")
        meetings.record_fights(Delve(table, visit))
        turns.end_visit(table, visit)
        visit = None
    coming_in = visit is None
    now = table.calendar.now
    visit = visit or table.put(Visit(id=table.group, site=site.id, where=site.name, entered=now))
    delve = Delve(table, visit)
    meetings.record_fights(delve)
    visit.step = table.seq
    turns.strike_light(delve)
    outer = (at for at in delve.doors_by_room[room] if OUTSIDE in site.doors[at].ends)
    rooms.arrive(delve, room, next(outer, None))
    card.tell_room(delve)
    if coming_in:
        table.lead(f"The party enters {site.name}", "grim", *filter(None, [site.text]), story=True)


def place_party(table: Table, action: actions.PlaceParty) -> None:
    site, visit = finding.site_named(table, action.site), table.find(Visit, table.group)
    if action.room != OUTSIDE:
        finding.room_of(site, action.room)
        enter(table, site, action.room)
    elif table.fight:
        raise Refusal(FIGHT_IS_ON)
    elif visit and visit.site == site.id:
        meetings.record_fights(delve := Delve(table, visit))
        moves.leave(delve)
    else:
        raise Refusal(f"The party isn't in {site.name}. /explore shows where it is.")


def _resume(table: Table, visit: Visit) -> Delve:
    """Take in what has happened since the group's last move: a fight, a rest or a parting."""
    delve = Delve(table, visit)
    meetings.record_fights(delve)
    delve.see_room()
    turns.strike_light(delve)
    return delve


def _settle(delve: Delve) -> bool:
    """Take up exploring after a fight. Returns whether the party is still in the site."""
    visit, meeting = delve.visit, delve.visit.meeting
    if not (meeting and meeting.outcome):
        return True
    visit.step, visit.meeting = delve.table.seq, None
    turns.spend_turn(delve)
    if not meeting.foes:
        moves.carry_on(delve)
        return True
    visit.meeting = replace(meeting, outcome="", ambush="", recorded=False)
    return _fall_back(delve, meeting) if meeting.outcome == "lost" and delve.able() else True


def _fall_back(delve: Delve, meeting: Meeting) -> bool:
    """Returns whether the party is still in the site."""
    back = rooms.way_back(delve)
    if back is None or rooms.is_barred(delve, back):
        delve.table.note("The way back is barred, and the party is cornered.", "bold")
        return True
    fate = "shaking off" if meeting.wandering else "leaving the room to"
    delve.table.note(f"The party falls back, {fate} {meetings.called(meeting.foes)}.")
    return moves.cross(delve, back)


def end_standoff(table: Table, action: actions.EndStandoff) -> None:
    if _is_stale(table, action):
        raise Refusal(STALE)
    if table.fight:
        raise Refusal(FIGHT_IS_ON)
    delve = _resume(table, table.get(Visit, table.group))
    if (meeting := delve.visit.meeting) is None:
        raise Refusal(STALE)
    delve.visit.step = table.seq
    if action.how == "retreat":
        if _fall_back(delve, meeting):
            card.tell_room(delve)
        return
    delve.visit.meeting, leaves = None, meeting.wandering or action.how == "gone"
    if action.how != "gone" and not leaves:
        delve.room.reaction = action.how
    elif not meeting.wandering:
        delve.room.foes = []
    moves.carry_on(delve)
    card.tell_room(delve, f"{meetings.called(meeting.foes)}: {'gone' if leaves else 'a truce'}")


def take_up(table: Table, action: SiteMove | actions.Camp) -> Delve:
    """Begin a move from a room's card, if it is the present one and the presser may lead."""
    if _is_stale(table, action):
        raise Refusal(STALE)
    if table.fight:
        raise Refusal(FIGHT_IS_ON)
    if not table.user.is_gm:
        if table.house_rule(MOVES.id) == "gm":
            raise Refusal("The GM moves the party here. Tell them what you want to do.")
        if all(table.player_of(one) != table.user.id for one in table.company(Persona)):
            own = acting(table, Persona)
            raise Refusal(f"{own.name} is marked as away. Use /char back to lead the party again.")
    return _resume(table, table.get(Visit, table.group))


def move(table: Table, action: SiteMove) -> None:
    delve = take_up(table, action)
    if action not in [option.action for option in card.options(delve)]:
        raise Refusal("The party can't do that now. /explore shows what it can.")
    if not delve.able():
        raise Refusal("Nobody is on their feet. The GM can pass time, or take the party out.")
    delve.visit.step = table.seq
    table.make_final()  # or a player could look into a room, and undo it
    if (outcome := moves.PLAYS[action.deed](delve, action)) is not None:
        card.tell_room(delve, outcome)


def _is_stale(table: Table, action: SiteMove | actions.EndStandoff | actions.Camp) -> bool:
    visit = table.find(Visit, table.group)
    return (
        visit is None or visit.step != action.step or bool(visit.meeting and visit.meeting.outcome)
    )


def _mover(table: Table, action: SiteMove) -> Audience:
    return GM if table.house_rule(MOVES.id) == "gm" else EVERYONE


def _back_to_the_room(table: Table) -> None:
    if table.find(Visit, table.group):
        with table.apart() as told, table.announcing("room"):
            table.run(actions.Explore())
        table.events += told


def _waiting(table: Table) -> Iterator[Waiting]:
    if (visit := table.find(Visit, table.group)) and not table.fight:
        text = f"The party's next move {meetings.whereabouts(visit)}."
        yield Waiting(f"visit:{visit.id}", text, button=("Show the room", actions.Explore()))


CHAPTER = Chapter(
    documents=[Visit],
    handlers={
        actions.Explore: explore,
        actions.ExploreRuin: explore_ruin,
        actions.PlaceParty: place_party,
        actions.EndStandoff: end_standoff,
        SiteMove: move,
    },
    spent={SiteMove: _is_stale, actions.EndStandoff: _is_stale, actions.Camp: _is_stale},
    pressers={SiteMove: _mover},
    house_rules=[MOVES],
    waiting=_waiting,
    hooks={
        Moment.AFTERMATH: meetings.after_fight,
        Moment.SETTLED: _back_to_the_room,
        Moment.STATUS: turns.tell_status,
        Moment.CATCH_UP: turns.catch_up,
        Moment.HOURS: turns.count_wait,
        Moment.EXPIRY: turns.burn_out,
    },
)
