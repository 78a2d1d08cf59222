from random import Random

import pytest

from bot.games.registry import GAMES
from rules.black_death.model.chest import Chest
from rules.black_death.model.gear import Item
from rules.black_death.model.stat_blocks import StatBlock
from rules.core.calendar.clock import PassTime
from rules.core.engine import after
from rules.core.fight.actions import EndFight
from rules.core.gm.house_rules import SetHouseRule
from rules.core.gm.panel import ShowPanel
from rules.core.model import FOE, Button, Condition, Menu, Persona, Travel, decode_action
from rules.core.model.actions import RollTable
from rules.core.model.events import Picture
from rules.core.model.journal import JournalEntry
from rules.core.model.prep import PreparedFight
from rules.core.model.sites import OUTSIDE, Band, Door, Rect, Room, Site, Visit
from rules.core.refusal import Refusal
from rules.core.sites import actions, making
from rules.core.sites.actions import Explore, SiteMove
from rules.core.story.actions import WriteEntry
from rules.core.story.fights import PrepareFight
from tests.support.rules_session import ANN, BOB, GM, Session, text, told

PASS, FAIL = [1, 1, 1], [6, 6, 6]  # all 1s and all 6s, on 3D
READY = [3, 4, 6, 6]  # 7 yards, and nobody surprised


class Ruin(Session):
    """A porch with a hall to the east. North of the hall is a vault, locked."""

    def __init__(self, style="abbey", **hall):
        super().__init__(GAMES["black-death"])
        self.quick("Greta", "Landsknecht")
        rooms = [
            Room(name="Porch", rect=Rect(0, 4, 3, 3)),
            Room(name="Hall", rect=Rect(4, 4, 3, 3), **hall),
            Room(name="Vault", rect=Rect(4, 0, 3, 3)),
        ]
        doors = [
            Door(ends=(0, OUTSIDE), rect=Rect(1, 7), state="open"),
            Door(ends=(0, 1), rect=Rect(3, 5)),
            Door(ends=(1, 2), rect=Rect(5, 3), state="locked"),
            Door(ends=(1, OUTSIDE), rect=Rect(7, 5), secret=True),
        ]
        with self.editing() as table:
            table.put(Site(id="1", name="Ruin", style=style, rooms=rooms, doors=doors))
            greta = table.party(Persona)[0]
            greta.pack, greta.luck = [Item(id="torch", count=2)], 0
        self.do(Explore("Ruin"))

    @property
    def site(self):
        return self.table().get(Site, "1")

    @property
    def visit(self):
        return self.table().find(Visit)

    def move(self, deed, at=0, dice=()):
        return self.do(SiteMove(self.visit.step, deed, at), ANN, dice)

    def enter_hall(self, dice=()):
        return self.move("go", 1, dice)


def offered(session, table):
    """Every move on a card, by label."""
    codes = {b.label: b.action for b in told(table, Button, ANN) if not b.card}
    codes |= {c.label: c.value for m in told(table, Menu, ANN) if not m.action for c in m.choices}
    found = {label: decode_action(code, session.game.actions) for label, code in codes.items()}
    return {label: action for label, action in found.items() if isinstance(action, SiteMove)}


@pytest.mark.parametrize(
    ("face", "held"),
    [(1, "---"), (2, "---"), (3, "m--"), (4, "-t-"), (5, "-t$"), (6, "mt$")],  # p. 42
)
def test_black_death_stocks_a_room_by_the_book(face, held):
    table, room = Session(GAMES["black-death"]).table(dice=[face]), Room(name="", rect=Rect(0, 0))
    making.restock(table, Site(name="Ruin", style="crypt"), room)
    assert list(map(bool, (room.foes, room.trap, room.treasure))) == [c != "-" for c in held]
    assert all(table.book[StatBlock].find(band.name).level <= 3 for band in room.foes)


def test_a_move_shows_the_next_room_and_no_more_and_two_presses_make_one():
    ruin = Ruin(secret="A demon sleeps below")
    stale = SiteMove(ruin.visit.step, "go", 1)
    card = ruin.do(stale, ANN)
    plan = told(card, Picture, ANN)[0].plan
    assert [room.name for room in plan.rooms] == ["Porch", "Hall"] and len(plan.doors) == 3
    assert card.final and "Vault" not in text(card, ANN) and "demon" not in text(card, ANN)
    with pytest.raises(Refusal, match="moved on"):
        ruin.do(stale, ANN)
    with pytest.raises(Refusal, match="can't do that"):
        ruin.move("go", 3)


def test_who_may_move_the_party():
    ruin = Ruin()
    with pytest.raises(Refusal, match="no character"):
        ruin.do(SiteMove(ruin.visit.step, "search"), BOB)
    ruin.do(SetHouseRule("exploring", "gm"))
    with pytest.raises(Refusal, match="GM moves"):
        ruin.enter_hall()
    ruin.do(SiteMove(ruin.visit.step, "go", 1), GM)
    assert ruin.visit.room == 1


def test_a_lock_is_tried_until_it_is_picked_and_a_key_needs_no_roll():
    ruin = Ruin()
    ruin.enter_hall()
    ruin.move("go", 2, dice=[6] * 4 + [1] * 4 + [6])  # 4D without picks (p. 20)
    assert (ruin.visit.room, ruin.visit.turns) == (2, 3) and ruin.site.doors[2].state == "open"
    keyed = Ruin(keys=[2])
    keyed.enter_hall()
    keyed.move("go", 2, dice=[6] * 4)
    assert keyed.visit.room == 2


def test_any_search_finds_treasure_once_and_a_good_one_finds_the_secret_door():
    ruin = Ruin(treasure=1)
    ruin.enter_hall()
    ruin.move("search", dice=[*FAIL, 1, 3])
    assert 3 not in ruin.site.known and (found := ruin.table().ensure(Chest).spoils)
    ruin.move("search", dice=[*PASS, 6])
    assert 3 in ruin.site.known and ruin.table().ensure(Chest).spoils == found


def test_a_spotted_trap_guards_its_treasure_and_springs_on_a_failed_disarming():
    ruin = Ruin(trap="stairs", treasure=1)
    ruin.enter_hall(PASS)
    ruin.move("search", dice=FAIL)
    assert not ruin["Greta"].lost and ruin.site.rooms[1].treasure
    ruin.move("disarm", dice=FAIL + FAIL)
    assert ruin["Greta"].lost == {"CON": 1} and not ruin.site.rooms[1].trap
    assert ruin.table().ensure(Chest).spoils or ruin.table().ensure(Chest).pack


def test_each_trap_is_what_its_name_says():
    def sprung(trap, dice=(1, *FAIL), style="abbey"):
        ruin = Ruin(style, trap=trap)
        ruin.enter_hall([*FAIL, *dice])
        return ruin

    bars = sprung("portcullis").site.doors[1]
    assert (bars.kind, bars.state) == ("portcullis", "stuck")
    assert sprung("pit").visit.turns == 2 and sprung("pit", [1, *PASS]).visit.turns == 1
    assert sprung("gun", [1, *PASS, 1]).visit.meeting.wandering
    assert sprung("gas", PASS, "crypt")["Greta"].pack == []  # the second torch has been lit
    cursed = sprung("curse")["Greta"]
    assert cursed.condition("evil_eye") and not cursed.lost


def test_turns_burn_light_and_spells_and_reach_the_calendar_on_leaving():
    ruin = Ruin("crypt")
    began = ruin.table().calendar.now
    with ruin.editing() as table:
        table.party(Persona)[0].conditions = [
            Condition(name=name, until=after(table, minutes=minutes))
            for name, minutes in (("Brief", 30), ("Long", 100))
        ]
    for _ in range(6):
        ruin.move("search", dice=[6] * 4)
    assert ruin["Greta"].pack == [] and ruin.visit.light_left == 6
    assert [c.name for c in ruin["Greta"].conditions] == ["Long"]
    panel = ruin.table()
    panel.has_library = False
    panel.submit(ShowPanel())
    assert "09:00" in text(panel) and panel.calendar.now == began
    ruin.move("go", 0)
    assert ruin.visit is None and ruin.table().calendar.now == began + 70
    assert ruin["Greta"].conditions[0].until == began + 100


def test_the_calendar_catches_up_before_other_time_passes_and_a_journey_leaves():
    ruin = Ruin()
    began = ruin.table().calendar.now
    ruin.enter_hall()
    ruin.do(PassTime(hours=1))
    assert (ruin.table().calendar.now, ruin.visit.minutes) == (began + 70, 0)
    ruin.do(Travel("Bavaria"))
    ruin.press("Continue")  # past a warning about food
    assert ruin.visit is None and ruin.site.seen == [0, 1]


def test_foes_are_fled_from_and_are_still_there_but_surprise_nobody_twice():
    ruin = Ruin(foes=[Band("Skeleton", 2)])
    assert list(offered(ruin, ruin.enter_hall(READY))) == ["Fight", "Talk", "Flee"]
    ruin.move("flee", dice=[1, 1])
    assert (ruin.visit.room, ruin.visit.meeting) == (0, None)
    ruin.enter_hall([3, 4, 1, 6])
    assert ruin.visit.meeting.ambush == ""


def test_an_ambush_leaves_only_a_fight_whose_survivors_are_remembered():
    ruin = Ruin(foes=[Band("Skeleton", 2)], keys=[2])
    assert list(offered(ruin, ruin.enter_hall([3, 4, 1, 6, *FAIL]))) == ["Fight"]
    ruin.move("fight")
    with ruin.editing() as table:
        assert (table.fight.ambush, table.fight.distance) == ("foes", 7)
        table.all(Persona, FOE)[0].lost = {"CON": 99}
        table.fight.fled.append(table.party(Persona)[0].id)
    table = ruin.table()
    table.has_library = False
    table.submit(EndFight())
    ruin.save(table)
    ruin.press("Back to the room", ANN)
    assert ruin.visit.room == 0 and not ruin.site.keys
    assert ruin.site.rooms[1].foes == [Band("Skeleton", 1)]


def test_talk_ends_in_a_fight_or_a_truce():
    for dice, peace in ([6] * 3, False), ([1] * 3, True):
        ruin = Ruin(foes=[Band("Brigand")])
        ruin.enter_hall(READY)
        ruin.move("talk", dice=dice)
        assert (ruin.table().fight is None) == (ruin.visit.meeting is None) == peace


def test_the_gm_puts_a_prepared_fight_and_a_handout_in_a_room():
    ruin = Ruin()
    ruin.do(PrepareFight("In the vault", "Wolf, 3 Skeletons"))
    ruin.do(WriteEntry("A letter", "handout", "Flee."))
    fight, letter = (ruin.table().all(kind)[0].id for kind in (PreparedFight, JournalEntry))
    ruin.do(actions.PutInRoom("Ruin", 2, "fight", fight))
    ruin.do(actions.PutInRoom("Ruin", 1, "entry", letter))
    assert ruin.site.rooms[2].foes == [Band("Wolf"), Band("Skeleton", 3)]
    assert not ruin.table().get(JournalEntry, letter).shared
    assert "Flee." in text(ruin.enter_hall(), ANN)
    with pytest.raises(Refusal):
        ruin.do(actions.RewriteRoom("Ruin", 1, "Hall", foes="3 Zyzzogetons"))
    with pytest.raises(Refusal, match="no such room"):
        ruin.do(actions.EmptyRoom("Ruin", 3))


@pytest.mark.parametrize(("row", "styles"), [("6-2", {"castle", "abbey"}), ("6-3", {"underworld"})])
def test_one_press_makes_a_site_of_an_encounter(row, styles):
    game = Session(GAMES["black-death"])
    game.quick("Greta", "Landsknecht")
    game.do(RollTable(row))
    game.press("Explore it")
    table = game.table()
    assert table.get(Site, table.find(Visit).site).style in styles


@pytest.mark.parametrize("game", GAMES)
def test_no_move_on_a_card_is_refused_and_there_is_always_one(game):
    for seed in range(3):
        play, choose = Session(GAMES[game], seed), Random(seed).choice
        for name in ("Greta", "Odo"):
            play.quick(name, "")
        heroes = {key: body for key, body in play.documents.items() if key.startswith("persona:")}
        card = play.do(actions.ExploreRuin())
        for _ in range(40):
            moves = offered(play, card)
            assert moves
            play.documents |= heroes  # healed, so that the walk goes on
            card = play.do(choose([m for label, m in moves.items() if label != "Leave"]), ANN)
            play.documents |= heroes
            if play.table().fight:
                with play.editing() as table:
                    table.fight.fled += table.fight.ids("foes")
                play.do(EndFight())
                card = play.press("Back to the room", ANN)
            if not play.table().find(Visit):
                card = play.press("GM: go back in")
        assert len(play.table().all(Site)[0].seen) > 1


@pytest.mark.parametrize("light", [0, 3])
def test_no_secret_door_is_found_in_the_dark(light):
    ruin = Ruin("crypt")
    ruin.enter_hall()
    with ruin.editing() as table:
        table.party(Persona)[0].pack, table.get(Visit, "").light_left = [], light
    ruin.move("search", dice=[*PASS, 6])
    assert (3 in ruin.site.known) == bool(light)
