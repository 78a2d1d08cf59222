"""A site's loose ends in every game: split parties, rests and unfinished fights."""

import pytest

from bot.games.registry import GAMES
from rules.core.engine import Moment, after
from rules.core.fight.actions import EndFight
from rules.core.fight.turns import AskFirst
from rules.core.gm.scenes import OpenScene
from rules.core.model import Button, Condition, Menu, Persona
from rules.core.model.actions import CloseScene, Loot, Rest
from rules.core.model.events import Picture
from rules.core.model.scenes import MAIN
from rules.core.model.sites import OUTSIDE, PASSAGE, Band, Door, Rect, Room, Site, Visit
from rules.core.sites import card
from rules.core.sites.actions import EndStandoff, Explore, MakeSite, SiteMove
from rules.core.sites.delve import Delve
from tests.support.rules_session import GM, Session, text, told

pytestmark = pytest.mark.parametrize("game", GAMES)
QUIET = [4] * 12  # nobody is surprised, and nothing wanders in


class Crypt(Session):
    """Rooms in a row, with open ways between them. Greta and Odo stand in the first."""

    group = MAIN

    def __init__(self, game, names=("Porch", "Hall", "Den"), **second):
        super().__init__(GAMES[game])
        for name in ("Greta", "Odo"):
            self.quick(name, "")
        rooms = [
            Room(name=name, rect=Rect(4 * at, 0, 3, 3), **(second if at == 1 else {}))
            for at, name in enumerate(names)
        ]
        doors = [Door(ends=(0, OUTSIDE), rect=Rect(-1, 1), state="open")] + [
            Door(ends=(at, at + 1), rect=Rect(4 * at + 3, 1), state="open")
            for at in range(len(names) - 1)
        ]
        with self.editing() as table:
            table.put(Site(id="1", name="Crypt", style="crypt", rooms=rooms, doors=doors))
        self.do(Explore("Crypt"))

    def table(self, by=GM, dice=()):
        table = super().table(by, dice)
        table.group = self.group
        return table

    @property
    def visit(self):
        return self.table().find(Visit, self.group)

    @property
    def hall(self):
        return self.table().get(Site, "1").rooms[1]

    def split(self, private=False):
        """Odo goes apart, and play follows him."""
        self.do(OpenScene("Odo", private, 7, "side"))
        self.group = self.table().scenes.open[0].id
        return self.group

    def close(self):
        self.group = MAIN
        self.do(CloseScene())

    def move(self, deed, at=0, dice=QUIET):
        return self.do(SiteMove(self.visit.step, deed, at), GM, dice)

    def labels(self):
        table = self.table()
        return [o.label for o in card.options(Delve(table, table.get(Visit, self.group)))]

    def mapped(self):
        return {room.name: room.marks for room in told(self.do(Explore()), Picture)[0].plan.rooms}

    def end_fight(self, fleeing=""):
        with self.editing() as table:
            table.fight.fled += table.fight.ids(fleeing) if fleeing else []
        self.do(EndFight())

    def face_a_skeleton(self):
        self.move("go", 1)
        with self.editing() as table:
            table.get(Visit, self.group).meeting.ambush = "party"


def test_a_bare_rest_is_one_free_night_and_the_next_move_has_light(game):
    crypt = Crypt(game)
    crypt.do(Loot("3 Torch", whom="Greta"))
    day = crypt.table().calendar.day
    crypt.do(Rest())
    if crypt.table().calendar.remaining:  # a warning about food
        crypt.press("Continue")
    assert (crypt.table().calendar.day - day).days == 1 and not crypt.visit.light_left
    assert not any("Room and board" in text(table) for table in crypt.history)
    crypt.move("search")
    whole = 8 if game == "osr" else 6  # 1d4+4 turns, or an hour
    assert crypt.visit.light_left == whole - 1  # lit before the turn, which burnt some


def test_a_private_scenes_rooms_are_its_own_until_it_closes(game):
    crypt = Crypt(game)
    crypt.split(private=True)
    crypt.move("go", 1)
    assert list(crypt.mapped()) == ["Porch", "Hall"]
    crypt.group = MAIN
    assert crypt.mapped() == {"Porch": ()} and "Hall" not in str(crypt.labels())
    crypt.close()
    assert list(crypt.mapped()) == ["Porch", "Hall"]


def test_groups_see_each_other_and_foes_are_fought_once(game):
    crypt = Crypt(game, foes=[Band("Skeleton")])
    side = crypt.split()
    crypt.face_a_skeleton()
    crypt.move("fight", dice=())
    crypt.group = MAIN
    assert crypt.mapped() == {"Porch": (), "Hall": ("others",)}
    assert "Odo, fighting Skeleton" in text(crypt.move("go", 1))
    assert crypt.labels() == ["Flee"]
    crypt.group = side
    crypt.end_fight("foes")
    crypt.group = MAIN
    crypt.do(Explore())
    assert not crypt.visit.meeting and not crypt.hall.foes


@pytest.mark.parametrize("then", ["close", "rest", "leave"])
def test_time_spent_apart_counts_once(game, then):
    crypt = Crypt(game)
    began = crypt.table().calendar.now
    with crypt.editing() as table:
        for hero in table.party(Persona):
            hero.conditions = [Condition(name="Ward", until=after(table, days=3))]
    side = crypt.split()
    for group in (side, side, side, MAIN):
        crypt.group = group
        crypt.move("search")
        with crypt.editing() as table:
            table.get(Visit, group).meeting = None
    if then == "rest":
        crypt.do(Rest())
        began_again = crypt.table().calendar.now
    if then == "leave":
        crypt.move("go", 0)
    crypt.close()
    if crypt.visit:
        assert crypt.visit.minutes == (30 if then == "close" else 0)
        crypt.move("go", 0)
    assert crypt.table().calendar.now == (
        began_again + 10 if then == "rest" else began + (40 if then == "close" else 30)
    )
    assert {crypt[name].conditions[0].until for name in ("Greta", "Odo")} == {began + 3 * 24 * 60}


def test_a_portcullis_corners_those_who_flee_a_fight(game):
    crypt = Crypt(game, foes=[Band("Skeleton")])
    crypt.face_a_skeleton()
    with crypt.editing() as table:
        door = table.get(Site, "1").doors[1]
        door.kind, door.state = "portcullis", "stuck"
    crypt.move("fight", dice=())
    crypt.end_fight("party")
    crypt.do(Explore())
    assert crypt.visit.room == 1 and crypt.table().get(Site, "1").doors[1].state == "stuck"
    assert crypt.labels() == ["Fight", "Talk", "Force the portcullis and flee"]


@pytest.mark.parametrize(
    ("how", "left"),
    [("gone", (0, "", 1)), ("wary", (1, "wary", 1)), ("retreat", (1, "", 0))],
)
def test_the_gm_says_what_becomes_of_unbeaten_foes(game, how, left):
    crypt = Crypt(game, foes=[Band("Skeleton")])
    crypt.face_a_skeleton()
    crypt.move("fight", dice=())
    crypt.end_fight()
    crypt.do(Explore())
    assert crypt.visit.meeting.foes == [Band("Skeleton")] and not crypt.hall.reaction
    crypt.do(EndStandoff(crypt.visit.step, how))
    assert (len(crypt.hall.foes), crypt.hall.reaction, crypt.visit.room) == left
    assert crypt.visit.meeting is None


def test_a_run_of_passages_is_one_move_and_can_still_be_searched(game):
    crypt = Crypt(game, ("Porch", PASSAGE, PASSAGE, PASSAGE, "Den"))
    crypt.move("go", 1)
    assert (crypt.visit.room, crypt.visit.turns) == (4, 1)
    crypt.move("back", 3)
    assert (crypt.visit.room, crypt.visit.turns) == (3, 2)


def test_a_search_covers_the_passages_that_a_move_runs_through(game):
    crypt = Crypt(game, ("Porch", PASSAGE, PASSAGE, "Den"))
    crypt.do(Loot("9 Torch", whom="Greta"))
    with crypt.editing() as table:
        table.get(Site, "1").doors.append(Door(ends=(1, OUTSIDE), rect=Rect(5, 3), secret=True))
    crypt.move("go", 1)
    assert crypt.visit.room == 3
    crypt.move("search", dice=[20] if game == "microlite" else [1, 1, 1])
    assert 4 in crypt.table().get(Site, "1").known


def test_a_loot_card_offers_only_what_was_found(game):
    crypt = Crypt(game)
    crypt.do(Loot("Torch"))
    found = crypt.do(Loot("Dagger"))
    offered = [choice.label for menu in told(found, Menu) for choice in menu.choices]
    offered = " ".join(offered + [button.label for button in told(found, Button)])
    assert "Dagger" in offered and "Torch" not in offered


def test_a_near_miss_asks_and_another_site_is_a_press_away(game):
    crypt = Crypt(game)
    crypt.do(MakeSite("The Cript", rooms=5))
    crypt.do(MakeSite("The Salt Cellar"))
    crypt.do(MakeSite("The Salt Celar"))
    assert len(crypt.table().all(Site)) == 3
    crypt.press("Make a new site")
    assert len(crypt.table().all(Site)) == 4
    table = crypt.table()
    table.guarded = True
    with pytest.raises(AskFirst):
        table.submit(Explore("The Salt Cellar"))
    crypt.do(Explore("The Salt Cellar"))
    assert crypt.visit.where.startswith("The Salt Cellar")


def test_groups_that_explore_side_by_side_spend_the_same_minutes(game):
    crypt = Crypt(game)
    crypt.split()
    crypt.move("go", 1)
    crypt.group = MAIN
    crypt.move("go", 1)
    table = crypt.table()
    before = table.calendar.now
    table.fire(Moment.CATCH_UP)
    assert table.calendar.now - before == 10  # one turn
