"""A site's rooms with no GM."""

from unittest import mock

import pytest

from rules.core.model import Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import OUTSIDE, Band, Door, Rect, Room, Site, Visit
from rules.core.sites import card, explore, meetings
from rules.core.sites.actions import SiteMove
from rules.core.sites.delve import Delve
from rules.core.solo.director import as_gm
from rules.osr.game import OSR
from rules.osr.model import harm
from tests.rules.d20.test_solo import begun
from tests.rules.d20.test_solo_ledger import then, told


def in_a_row(goal=5, **third):
    """Six rooms from west to east, with the party in the first, and no foes wandering yet."""
    run = begun(OSR)
    table = run.table()
    rooms = [
        Room(name=f"Cell {at}", rect=Rect(4 * at, 0, 3, 3), **(third if at == 2 else {}))
        for at in range(6)
    ]
    doors = [Door(ends=(at, at + 1), rect=Rect(4 * at + 3, 1), state="open") for at in range(5)]
    doors.append(Door(ends=(0, OUTSIDE), rect=Rect(1, 3), state="open"))
    saga = table.get(Saga, "")
    saga.screen, saga.goal = "site", goal
    with as_gm(table):
        site = table.put(Site(id="9", name="Row", style="abbey", rooms=rooms, doors=doors))
        explore.enter(table, site)
    run.save(table)
    return run


def explore_on(run):
    return run.do(SiteMove(run.table().find(Visit).step, "on"))


@pytest.mark.parametrize(
    "third", [{"clue": "lair"}, {"foes": [Band("Skeleton")], "reaction": "wary"}, {"keys": [0]}]
)
def test_explore_on_passes_an_empty_room_and_stops_at_anything_of_interest(third):
    table = explore_on(in_a_row(**third))
    assert (table.find(Visit).room, table.find(Visit).turns) == (2, 2)
    assert "on the way: Cell 1." in told(table)


def test_explore_on_stops_at_the_goal_and_not_for_hidden_treasure():
    assert explore_on(in_a_row(goal=1)).get(Site, "9").seen == [0, 1]
    assert explore_on(in_a_row(treasure=1)).get(Site, "9").seen[:4] == [0, 1, 2, 3]


def test_the_guards_wait_for_a_press_and_explore_on_leads_back_to_them():
    run = in_a_row(goal=1)
    table = run.table()
    table.saga.pending = ["fight_locals", "edge"]
    run.save(table)

    def move(deed):
        table = run.table()
        offered = card.options(Delve(table, table.find(Visit)))
        with mock.patch.object(meetings, "check_for_wanderers"):
            return run.do(next(one.action for one in offered if one.action.deed == deed))

    for deed, room in ("on", 1), ("search", 1), ("go", 2), ("on", 1):
        table = move(deed)
        assert (table.fight, table.find(Visit).room, table.saga.faces_fight) == (None, room, True)
    table = move("challenge")
    assert table.find(Visit) is None and not table.saga.faces_fight
    assert table.fight or table.saga.edge


def test_the_fallen_are_tended_before_the_card_says_how_they_stand():
    run = in_a_row(goal=5, clue="lair")
    table = run.table()
    harm.set_hp(table, hero := table.party(Persona)[0], -1, "a fall")
    run.save(table)
    text = told(explore_on(run))
    assert f"{hero.name}: HP 1/" in text and "dying" not in text


def test_a_find_is_not_announced_before_it_is_named():
    (line,) = then(begun(OSR), pending=["loot"]).splitlines()
    assert "worth" in line
