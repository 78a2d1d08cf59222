from copy import deepcopy
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.pictures.map.labels import overlap
from bot.pictures.map.terrain import FIELD
from bot.pictures.maps import draw_chart
from bot.pictures.plan.layers import FloorPlan
from rules.black_death.game import BLACK_DEATH
from rules.core.model.pictures import Plan, PlanDoor, PlanRoom
from rules.core.model.sites import Band, Door, Rect, Room
from rules.core.sites.making import new_site
from rules.core.sites.plan import plan_of
from tests.support.rules_session import Session


def explored(size, rooms):
    site = new_site(Session(BLACK_DEATH, 3).table(), "Orm Abbey", size=size)
    site.seen = list(range(rooms))
    site.known = [
        n for n, door in enumerate(site.doors) if door.ends[0] < rooms and not door.secret
    ]
    return site


@pytest.mark.parametrize(("size", "rooms"), [(9, 1), (9, 4), (60, 40)])
def test_sites_that_differ_only_in_the_unseen_give_the_same_bytes(size, rooms):
    site = explored(size, rooms)
    other = deepcopy(site)
    other.id, other.level = "99", 7
    for room in other.rooms[rooms:]:
        room.name, room.rect = "Elsewhere", Rect(room.rect.x * 3, -900, 40, 2)
    for room in other.rooms:
        room.foes, room.treasure, room.keys, room.trap = [Band("Wolf")], 3, [1], "pit"
    other.rooms.append(Room(name="Vault", rect=Rect(-500, 500, 9, 9)))
    other.doors.append(Door(ends=(0, size), rect=Rect(-2, 1, 1, 400), secret=True))
    for part in (*other.rooms, *other.doors):
        part.rect = Rect(part.rect.x + 17, part.rect.y - 5, part.rect.width, part.rect.height)

    picture = draw_chart(plan_of(site, 0))
    assert draw_chart(plan_of(other, 0)) == picture
    other.rooms[0].trap_found = True
    assert draw_chart(plan_of(other, 0)) != picture


@pytest.mark.parametrize("size", [5, 200])
def test_the_key_numbers_every_room_and_is_light(size):
    plan = plan_of(explored(size, 2), 1, whole=True)
    drawn = FloorPlan(plan)
    assert len(drawn.labels) == size
    assert all(overlap(box, FIELD) for box in drawn.labels.values())
    picture = draw_chart(plan)
    assert len(picture) < 120_000 and Image.open(BytesIO(picture)).format == "WEBP"


@pytest.mark.parametrize(("size", "rooms"), [(8, 8), (200, 200)])
def test_the_partys_room_is_named_at_a_size_that_a_phone_shows(size, rooms):
    drawn = FloorPlan(plan_of(explored(size, rooms), rooms - 1))
    assert rooms - 1 in drawn.labels and len(drawn.labels) >= 6
    assert drawn.grid.unit / 3 > 5  # a phone's points to a square
    assert not any(overlap(*pair) for pair in combinations(drawn.labels.values(), 2))


def test_each_kind_of_way_looks_different():
    ways = [("door", state, False) for state in ("open", "shut", "stuck", "locked")]
    ways += [(kind, "open", False) for kind in ("arch", "stairs", "portcullis")]
    looks = set()
    for way in [*ways, ("door", "shut", True)]:
        door = PlanDoor(Rect(3, 1), True, *way, leads="unseen", onward=True)
        drawn = FloorPlan(Plan("", "", 4, 3, [PlanRoom("", Rect(0, 0, 3, 3))], [door]))
        looks.add(drawn.drawing.crop(drawn.grid.box(door.rect)).tobytes())
    assert len(looks) == 8


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize("rect", [Rect(0, 0), Rect(0, 0, 1000, 1000), Rect(19_000, 0, 1, 1000)])
def test_any_room_and_any_name_can_be_drawn(rect, number):
    room = PlanRoom("🐉 " + "W" * 99, rect, number, here=True, marks=("foes", "trap"))
    plan = Plan("龍", "", rect.x + rect.width, rect.height, [room], [])
    assert len(draw_chart(plan)) < 120_000
