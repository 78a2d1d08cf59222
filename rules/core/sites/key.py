"""The GM's side of a site: its key, and changing its rooms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rapidfuzz import fuzz

from rules.core import limits
from rules.core.engine import Chapter, Table
from rules.core.engine.game import Prepared
from rules.core.model import Choice, Form, Menu, Note
from rules.core.model.actions import ListPrep
from rules.core.model.events import Blank, Picture
from rules.core.model.journal import JournalEntry
from rules.core.model.prep import PreparedFight
from rules.core.model.sites import (
    OUTSIDE,
    Band,
    Meeting,
    Room,
    RoomMood,
    Site,
    SiteKind,
    Trap,
    Visit,
)
from rules.core.refusal import Refusal
from rules.core.sites import actions, finding, making, rooms
from rules.core.sites.delve import group_name
from rules.core.sites.finding import by_id
from rules.core.sites.meetings import called, mustered
from rules.core.sites.plan import plan_of, side_of
from rules.core.story import entries
from rules.core.text import clean, counted, fold, listed, numbers

MOST_FOES = 200
MOST_TREASURE = 10
NEAR_MISS = 85  # in 100


def make_site(table: Table, action: actions.MakeSite) -> None:
    """Make a site or, given only the name of one that there is, show its key."""
    typed = fold(action.name)
    like = max(finding.known(table), key=lambda one: _likeness(one.name, typed), default=None)
    is_lookup = action == actions.MakeSite(action.name)
    if like and is_lookup and fold(like.name) == typed:
        tell_key(table, table.get(Site, like.id))
    elif like and is_lookup and _likeness(like.name, typed) >= NEAR_MISS:
        table.headline(f"Did you mean {like.name}?")
        table.button("Show its key", actions.ShowSite(by_id(like.id)), main=True)
        table.button("Make a new site", actions.MakeSite(action.name, new=True))
    else:
        tell_key(
            table, making.new_site(table, action.name, action.kind, action.rooms, action.level)
        )


def _likeness(name: str, typed: str) -> float:
    return fuzz.ratio(fold(name).removeprefix("the"), typed.removeprefix("the")) + (
        fold(name) == typed
    )


def show_site(table: Table, action: actions.ShowSite) -> None:
    tell_key(table, finding.site_named(table, action.site), action.start)


def _party_in(table: Table, site: Site) -> Visit | None:
    """This channel's group if it is there, or else any."""
    there = (visit for visit in table.all(Visit) if visit.site == site.id)
    return max(there, key=lambda visit: visit.id == table.group, default=None)


def tell_key(table: Table, site: Site, start: int = 0) -> None:
    """One menu's worth of rooms."""
    id, visit = by_id(site.id), _party_in(table, site)
    table.headline(site.name)
    kind = table.book[SiteKind][site.style].name
    seen = site.seen_by_anyone()
    table.note(f"{kind} · {counted(len(site.rooms), 'room')} · {len(seen)} seen (✓)", "small")
    page = list(enumerate(site.rooms))[start : start + limits.MENU]
    visits = [one for one in table.all(Visit) if one.site == site.id]
    for at, room in page:
        name, held = f"{at + 1} · {room.name}", _contents(table, site, room)
        here = listed(group_name(table, one) for one in visits if one.room == at)
        line = name + " ✓" * (at in seen) + f": {held}" * bool(held) + f" 📍 {here}" * bool(here)
        table.tell(Note(line, bold_to=len(name)))
    others = [one.room for one in visits if one is not visit]
    plan = plan_of(site, visit.room if visit else None, whole=True, others=others)
    plan.party = group_name(table, visit) if visit else plan.party
    table.tell(Picture(plan=plan))
    choices = (Choice(str(at), f"{at + 1} · {room.name}") for at, room in page)
    table.menu("Read or change a room", actions.ShowRoom(id), "room", choices)
    table.button("Show the room" if visit else "Lead the party in", actions.Explore(id), main=True)
    if visit:
        table.button("Take the party out", actions.PlaceParty(id, OUTSIDE))
    if start:
        table.button("Earlier rooms", actions.ShowSite(id, max(start - limits.MENU, 0)))
    if start + limits.MENU < len(site.rooms):
        table.button("Later rooms", actions.ShowSite(id, start + limits.MENU))
    if not visit:
        table.button("Remove the site", actions.RemoveSite(id))
        table.button("Prep", ListPrep())


def _contents(table: Table, site: Site, room: Room) -> str:
    held = [called(room.foes) + f" ({room.reaction})" * bool(room.reaction)] if room.foes else []
    held += [f"a trap ({table.book[Trap][room.trap].name.lower()})"] if room.trap else []
    held += [f"treasure ({counted(room.treasure, 'roll')})"] if room.treasure else []
    held += [f"a key that unlocks room {site.doors[at].ends[1] + 1}" for at in room.keys]
    held += [entry.title for id in room.entries if (entry := table.find(JournalEntry, id))]
    return listed(held + ["your note"] * bool(room.secret))


def _ways(site: Site, at: int) -> Iterator[str]:
    for door in (door for door in site.doors if at in door.ends):
        beyond = door.beyond(at)
        look = " ".join(["secret"] * door.secret + [door.state, door.called(at)])
        leads = "out" if beyond == OUTSIDE else f"to {beyond + 1}"
        yield f"{side_of(site.rooms[at].rect, door.rect).lower()}, {look} {leads}"


def _tell_room(table: Table, site: Site, at: int) -> None:
    room, id = site.rooms[at], by_id(site.id)
    table.lead(f"{at + 1} · {room.name}")
    table.note(
        f"{site.name} · {'seen' if at in site.seen_by_anyone() else 'not yet seen'}", "small"
    )
    for line in filter(
        None, (room.text, *(room.secret and f"Your note: {room.secret}").splitlines())
    ):
        table.note(line)
    table.note(f"In it: {_contents(table, site, room) or 'nothing'}.", "bold")
    table.note(f"Ways: {'; '.join(_ways(site, at))}.")
    table.button("Rewrite", actions.AskRoom(id, at), main=True)
    if at + 1 < len(site.rooms):
        table.button("Next room", actions.ShowRoom(id, at + 1))
    table.button("The key", actions.ShowSite(id, at - at % limits.MENU))
    table.button("Restock", actions.RerollRoom(id, at, "contents"))
    table.button("Empty it", actions.EmptyRoom(id, at))
    table.button("Put the party here", actions.PlaceParty(id, at))
    table.tell(Menu("Set a trap, or reroll the words", "", "", list(_changes(table, id, at))))
    fights = (Choice(one.id, one.name) for one in reversed(table.all(PreparedFight)))
    table.menu("Put in a prepared fight", actions.PutInRoom(id, at, "fight"), "id", fights)
    hidden_last = sorted(entries.known(table), key=lambda one: not one.shared)
    things = (Choice(one.id, one.title, one.category) for one in reversed(hidden_last))
    table.menu("Put in a person or a handout", actions.PutInRoom(id, at, "entry"), "id", things)


def _changes(table: Table, id: str, at: int) -> Iterator[Choice]:
    """They share a menu, since a seventh button would turn the card into two pages."""
    yield Choice(actions.RerollRoom(id, at).code(), "Reroll the words")
    for trap in table.book[Trap]:
        yield Choice(actions.PutInRoom(id, at, "trap", trap.id).code(), trap.name)


def _on_room(change: Callable[[Table, Site, Room, Any], None], table: Table, action: Any) -> None:
    site = finding.site_named(table, action.site)
    room = finding.room_of(site, action.room)
    foes = list(room.foes)
    change(table, site, room, action)
    visit = _party_in(table, site)
    if room.foes != foes:
        room.reaction, room.expected = "", False
    if visit and visit.room == action.room:
        rooms.label(visit, site)
        if room.foes != foes and table.fight:
            raise Refusal("The party is fighting there. Use /gm fight add or remove instead.")
        if room.foes != foes:
            visit.meeting = Meeting(foes=list(room.foes)) if room.foes else None
    if foes and room.foes and room.foes != foes:
        table.note(f"Replaced: {called(foes)}. /gm undo brings them back.", "bold")
    _tell_room(table, site, action.room)


def ask_room(table: Table, action: actions.AskRoom) -> None:
    room = finding.room_of(finding.site_named(table, action.site), action.room)
    foes = ", ".join(f"{band.count} {band.name}" for band in room.foes)
    blanks = [
        Blank("name", "Name", room.name),
        Blank("text", "What the party sees", room.text, long=True, required=False),
        Blank("secret_text", "Your own note", room.secret, long=True, required=False),
        Blank("foes", "Foes, such as 3 Skeletons", foes, required=False),
        Blank("treasure", "Rolls of treasure", str(room.treasure), required=False),
    ]
    table.tell(
        Form("Rewrite the room", actions.RewriteRoom(action.site, action.room).code(), blanks)
    )


def _foes(table: Table, typed: str) -> list[Band]:
    """Any dice for their number are rolled now."""
    foes, _ = mustered(table, typed)
    if sum(band.count for band in foes) > MOST_FOES:
        raise Refusal(f"A room holds up to {MOST_FOES} foes. Give fewer.")
    return foes


def _rewrite(table: Table, site: Site, room: Room, action: actions.RewriteRoom) -> None:
    room.name = clean(action.name, "name", limits.TITLE)
    text = " ".join(action.text.split())
    room.text = text and clean(text, "text", entries.PARAGRAPH)
    room.secret = "\n".join(entries.paragraphs(action.secret_text, "note"))
    room.foes = _foes(table, action.foes) if action.foes.strip() else []
    typed = action.treasure.strip() or "0"
    treasure = numbers.within(typed, 0, MOST_TREASURE, "a number of rolls")
    room.searched &= treasure <= room.treasure
    room.treasure = treasure


def _reroll(table: Table, site: Site, room: Room, action: actions.RerollRoom) -> None:
    (making.redescribe if action.part == "words" else making.restock)(table, site, room)


def _empty(table: Table, site: Site, room: Room, action: actions.EmptyRoom) -> None:
    """Keys stay, so that the site can still be finished."""
    making.clear(room)
    room.entries = []


def _put(table: Table, site: Site, room: Room, action: actions.PutInRoom) -> None:
    if action.what == "trap":
        room.trap, room.trap_found = table.book[Trap].find(action.id).id, False
    elif action.what == "fight":
        room.foes = _foes(table, table.get(PreparedFight, action.id).foes)
    else:
        entry = table.get(JournalEntry, action.id)
        room.entries = list(dict.fromkeys([*room.entries, entry.id]))
        table.note(
            f"The players will be shown {entry.title} when they come here and no foe is in the "
            "way. To keep that hidden, use your own note instead.",
            "bold",
        )


def remove_site(table: Table, action: actions.RemoveSite) -> None:
    site = finding.site_named(table, action.site)
    if _party_in(table, site):
        raise Refusal(f"The party is in {site.name}. Take it out first, from the key.")
    table.drop(site)
    table.headline(f"{site.name} is removed")


def _prepared(table: Table) -> Iterator[Prepared]:
    for one in finding.known(table):
        remove = partial(Table.run, action=actions.RemoveSite(by_id(one.id)))
        yield Prepared("site", one.name, remove, actions.ShowSite(by_id(one.id)))


CHAPTER = Chapter(
    prep=_prepared,
    entries=[SiteKind, RoomMood, Trap],
    documents=[Site],
    handlers={
        actions.MakeSite: make_site,
        actions.ShowSite: show_site,
        actions.RemoveSite: remove_site,
        actions.AskRoom: ask_room,
        actions.ShowRoom: partial(_on_room, lambda *_: None),
        actions.RewriteRoom: partial(_on_room, _rewrite),
        actions.RerollRoom: partial(_on_room, _reroll),
        actions.EmptyRoom: partial(_on_room, _empty),
        actions.PutInRoom: partial(_on_room, _put),
    },
    suggestions={"site": finding.suggest_sites, "site_kind": finding.suggest_kinds},
)
