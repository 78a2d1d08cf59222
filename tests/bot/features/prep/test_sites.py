"""/prep import of a site."""

from collections import Counter
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from random import Random

import msgspec
import pytest

from bot.features.prep import importing
from bot.features.prep.reader import Upload
from bot.games.registry import GAMES
from bot.games.tables import Setting
from rules.core.model import Persona
from rules.core.model.sites import OUTSIDE, Site, Visit
from rules.core.refusal import Refusal
from rules.core.sites import card
from rules.core.sites.actions import Explore
from rules.core.sites.delve import Delve
from rules.core.sites.plan import side_of
from rules.microlite.model.items import Item
from tests.support.rules_session import ANN, Session

SAMPLES = Path(__file__).with_name("samples")


def imported(name, text=None, stored=None, choice="", kind=None):
    data = (SAMPLES / name).read_bytes() if text is None else text.encode()
    setting = Setting("black-death", stored or {}, datetime.now(UTC))
    return importing.read(setting, 1, Upload(name, data, choice), kind, False)


def site_in(found):
    (body,) = found.changes.values()
    return msgspec.json.decode(body, type=Site)


def way(site, *ends):
    (door,) = (door for door in site.doors if set(door.ends) == set(ends))
    return door


def squares(rect):
    return set(product(range(rect.x, rect.x + rect.width), range(rect.y, rect.y + rect.height)))


def assert_sound(site):
    """Nothing overlaps, each passage touches its rooms, and every room can be reached."""
    floors = [squares(part.rect) for part in (*site.rooms, *site.doors)]
    assert sum(map(len, floors)) == len(set().union(*floors))
    for door in site.doors:
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        beside = {(x + dx, y + dy) for x, y in squares(door.rect) for dx, dy in steps}
        assert all(beside & floors[end] for end in door.ends if end != OUTSIDE)
    reached, before = {0, OUTSIDE}, None
    while reached != before:
        before = set(reached)
        keys = {key for at in reached - {OUTSIDE} for key in site.rooms[at].keys}
        for at, door in enumerate(site.doors):
            if (door.state != "locked" or at in keys) and reached & set(door.ends) - {OUTSIDE}:
                reached |= set(door.ends)
    assert len(reached) == len(site.rooms) + 1
    assert site.doors[0].ends == (0, OUTSIDE)


def test_one_page_dungeon_gives_rooms_doors_and_notes():
    found = imported("barrow.json")
    site = site_in(found)
    assert_sound(site)
    at = {(room.rect.x, room.rect.y): n for n, room in enumerate(site.rooms)}
    hall, vault, closet, corridor = at[-1, -3], at[3, -3], at[-5, -3], at[0, -8]
    assert (site.name, hall, len(site.rooms)) == ("Barrow of the Tin Queen", 0, 4)
    assert way(site, hall, closet).secret and way(site, hall, corridor).state == "shut"
    assert site.rooms[closet].keys == [site.doors.index(way(site, hall, vault))]
    assert "tin key" in site.rooms[closet].secret and "Water" in site.rooms[vault].text
    told = " ".join([site.text, *(room.text for room in site.rooms)])
    assert "wight" in site.rooms[0].secret and "wight" not in told and "key" not in told
    stray, walled_in = found.report.unread
    assert "A stray bone" in stray and "3, -9" in walled_in


def test_a_key_gives_rooms_and_the_ways_that_it_names():
    found = imported("mill.md")
    site = site_in(found)
    assert_sound(site)
    assert site.name == "The Drowned Mill"
    names = ["Wheel Pit", "Flour Loft", "Counting Room", "Cellar", "Sluice"]
    assert [room.name for room in site.rooms[:5]] == names
    assert side_of(site.rooms[0].rect, way(site, 0, 1).rect) == "North"
    assert side_of(site.rooms[0].rect, way(site, 0, 2).rect) == "East"
    assert site.rooms[1].keys == [site.doors.index(way(site, 0, 2))]
    assert way(site, 1, 3).secret and way(site, 2, 3).kind == "stairs"
    assert len(site.doors) == 6  # the way out, four that are named, and one to the sluice
    assert any("joined 4–5" in note for note in found.report.notes)
    assert found.report.unread == ["The way from 3 to 9. There is no room 9."]


def test_players_are_told_only_a_rooms_description():
    rooms = site_in(imported("mill.md")).rooms
    assert [room.text for room in rooms[:4]] == [
        "Black water turns a wheel that drives nothing.",
        "Sacks slump along the walls.",
        "Ledgers rot on a desk from Plzeň.",
        "Casks float here.",
    ]
    for room, kept in zip(rooms, ("crushes", "hatch", "debts", "silver"), strict=False):
        assert kept in room.secret
    assert not rooms[4].secret


@pytest.mark.parametrize(
    "heading", ["##\xa0{}.\xa0{}", "# Room {}: {}", "#### **{}) {}**", "## A{} – {}", "### 0{} {}"]
)
def test_the_usual_ways_to_number_a_room(heading):
    text = "\n".join(f"{heading.format(n, name)}\nA door." for n, name in ((1, "Hall"), (2, "Den")))
    assert [room.name for room in site_in(imported("a.md", text)).rooms] == ["Hall", "Den"]


def test_a_lock_whose_key_lies_behind_it_can_be_forced():
    site = site_in(imported("a.md", "# 1 Hall\nExits: locked door to 2\n# 2 Den\nA key."))
    assert way(site, 0, 1).state == "stuck" and not site.rooms[1].keys


@pytest.mark.parametrize(("size", "extra"), [(1, 0), (6, 9), (12, 4), (40, 15), (200, 30)])
def test_any_tangle_of_ways_makes_a_site_that_can_be_finished(size, extra):
    rng = Random(size)
    links = [(rng.randrange(n), n) for n in range(1, size) if rng.random() < 0.9]
    links += [(rng.randrange(size), rng.randrange(size)) for _ in range(extra)]
    kinds = ("north", "locked door", "secret door west", "stairs")
    exits = [[f"{rng.choice(kinds)} to {b + 1}" for a, b in links if a == n] for n in range(size)]
    text = "".join(f"# {n + 1} Den\nExits: {', '.join(to)}\n" for n, to in enumerate(exits))
    site = site_in(imported("a.md", text, kind="sites"))
    assert_sound(site)
    assert size <= len(site.rooms) <= 200


def walk(site, most=400):
    """Play a site by its card's moves, the least tried first. Returns how many rooms were seen."""
    play, tried = Session(GAMES["microlite"]), Counter()
    play.quick("Hrolf", "Assassin")
    with play.editing() as table:
        table.put(site)
        table.party(Persona)[0].pack.append(Item(id="torch", count=999))
    play.do(Explore(site.name))
    for _ in range(most):
        with play.editing() as table:
            visit, site = table.find(Visit), table.get(Site, site.id)
            visit.meeting = None  # wandering foes are beside the point
            options = card.options(Delve(table, visit))
        if len(site.seen) == len(site.rooms):
            break
        labels = [option.label for option in options if not option.hint]
        assert len(set(labels)) == len(labels)
        moves = [
            o.action for o in options if o.action.deed in ("go", "search") and o.label != "Leave"
        ]
        move = min(moves, key=lambda move: tried[visit.room, move.deed, move.at])
        tried[visit.room, move.deed, move.at] += 1
        play.do(move, ANN)
    return len(site.seen)


@pytest.mark.parametrize(("name", "rooms"), [("barrow.json", 4), ("mill.md", 5)])
def test_an_imported_site_is_explored_to_the_end(name, rooms):
    assert walk(site_in(imported(name))) == rooms


def test_a_hub_keeps_all_of_its_ways():
    text = "# 1 Hub\nExits: 2, 3, 4, 5, 6, 7\n" + "".join(f"# {n} Cell\n" for n in range(2, 8))
    found = imported("a.md", text)
    assert_sound(site_in(found))
    assert not found.report.unread and not any("joined" in note for note in found.report.notes)


def test_importing_again_changes_nothing_and_spares_an_explored_site():
    first = imported("mill.md", choice="stock")
    assert any(room.foes or room.trap or room.treasure for room in site_in(first).rooms)
    assert not imported("mill.md", stored=first.changes, choice="stock").changes
    site = site_in(first)
    site.seen = [0]
    with pytest.raises(Refusal, match="has been in"):
        imported("mill.md", stored=dict.fromkeys(first.changes, msgspec.json.encode(site)))


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.json", '{"rects": [', "can't read that dungeon"),
        ("a.json", '{"rects": [{"x": 0, "y": 0, "w": -1, "h": 1}], "doors": []}', r"rects\[0\].w"),
        ("a.json", '{"rects": [], "doors": []}', "no entrance"),
        ("a.md", "# Notes\nNothing numbered.", "numbered heading"),
        ("a.md", "".join(f"# {n} Den\n" for n in range(201)), "200 rooms"),
    ],
    ids=["cut", "negative", "empty", "no rooms", "too many"],
)
def test_refusals_say_what_is_wrong(name, text, said):
    with pytest.raises(Refusal, match=said):
        imported(name, text, kind="sites")


def test_stairs_go_down_one_way_and_up_the_other():
    stairs = way(site_in(imported("a.md", "# 1 Hall\nExits: stairs down to 2\n# 2 Den")), 0, 1)
    assert (stairs.called(0), stairs.called(1)) == ("stairs down", "stairs up")


@pytest.mark.parametrize(
    ("note", "name"), [("A cracked altar.", "Shrine"), ("A hidden altar.", "Small chamber")]
)
def test_a_note_names_its_room_only_by_what_is_in_plain_sight(note, name):
    dungeon = {
        "rects": [{"x": -1, "y": 1, "w": 3, "h": 3}],
        "doors": [{"x": 0, "y": 0, "dir": {"x": 0, "y": 1}, "type": 3}],
        "notes": [{"text": note, "pos": {"x": 0, "y": 2}}],
    }
    assert site_in(imported("a.json", msgspec.json.encode(dungeon).decode())).rooms[0].name == name


def test_a_line_of_exits_is_kept_as_a_note_only_if_it_says_more():
    key = """# Crypt

### 1 - Porch
> Leaves.

Exits: north to 2, locked door to 3

### 2 - Nave
> Pews.

Exits: east to 3 (a needle in the latch)

### 3 - Vestry
> A press.
"""
    site = site_in(imported("crypt.md", key))
    assert [room.secret for room in site.rooms][:2] == [
        "",
        "Exits: east to 3 (a needle in the latch)",
    ]
    assert way(site, 0, 1) and way(site, 0, 2)
