"""One press for a walk, a door or a find, and what the card puts first."""

import pytest

from bot.games.registry import GAMES
from rules.core.calendar.clock import PassTime
from rules.core.gm.edit import Edit
from rules.core.model import Button, Note, Persona, Rolled, decode_action
from rules.core.model.actions import Buy, Loot
from rules.core.model.events import Picture
from rules.core.model.sites import OUTSIDE, Band, Door, Rect, Room, Site, Visit
from rules.core.sites import actions
from tests.rules.core.sites.test_explore import FAIL, PASS, READY, Ruin, offered
from tests.support.rules_session import ANN, Session, text, told

STUCK = [6, 6]  # on Break Chains' 2D


def main_button(table):
    return next(button.label for button in told(table, Button, ANN) if button.main)


def with_cellar(ruin, state="shut"):
    """A way west from the porch, which the party has seen and not tried."""
    with ruin.editing() as table:
        site = table.get(Site, "1")
        site.rooms.append(Room(name="Cellar", rect=Rect(-4, 4, 3, 3)))
        site.doors.append(Door(ends=(0, 3), rect=Rect(-1, 5), state=state))
        site.known.append(4)
    return ruin


def test_explore_on_walks_back_for_an_open_way_and_stops_before_a_lock():
    ruin = with_cellar(Ruin())
    assert main_button(ruin.move("on")) == "Explore on" and ruin.visit.room == 1
    ruin.move("on", dice=[6])  # the third turn's wandering check
    assert (ruin.visit.room, ruin.visit.turns) == (3, 3)
    card = ruin.move("on")
    assert (ruin.visit.room, ruin.visit.turns) == (1, 5) and ruin.site.doors[2].state == "locked"
    assert "Explore on" not in offered(ruin, card)


def test_explore_on_walks_back_for_a_plain_door_before_it_forces_one():
    ruin = with_cellar(Ruin())
    ruin.move("on")
    with ruin.editing() as table:
        table.get(Site, "1").doors[2].state = "stuck"
    ruin.move("on", dice=[6])
    assert (ruin.visit.room, ruin.site.doors[2].state) == (3, "stuck")


def test_a_trap_is_told_once_and_after_the_door_that_led_to_it():
    ruin = Ruin(trap="stairs")
    with ruin.editing() as table:
        table.get(Site, "1").doors[1].state = "stuck"
    card = ruin.move("on", dice=[*PASS, *PASS])
    forced, trap, *rest = (note.text for note in told(card, Note, ANN) if not note.detail)
    assert "forces" in forced and "spots a trap" in trap and "step around" not in str(rest)


def test_explore_on_stops_for_foes_on_the_way_and_avoids_those_fled_from():
    ruin = with_cellar(Ruin())
    ruin.move("on")
    ruin.move("search", dice=FAIL)
    ruin.move("on", dice=[1])
    assert ruin.visit.room == 0 and ruin.visit.meeting.wandering
    fled = Ruin(foes=[Band("Skeleton")])
    fled.move("on", dice=READY)
    assert "Explore on" not in offered(fled, fled.move("flee", dice=[1, 1]))


@pytest.mark.parametrize(("last", "room"), [([6, 1, 1, 6], 3), ([1], 0)])
def test_a_stuck_door_is_forced_until_it_opens_or_the_noise_brings_foes(last, room):
    ruin = with_cellar(Ruin(), "stuck")
    ruin.move("go", 2, dice=[*STUCK, 6, *STUCK, *last])
    assert (ruin.visit.room, bool(ruin.visit.meeting)) == (room, not room)
    assert ruin.visit.turns == (3 if room else 2)


def test_forcing_stops_when_the_last_light_fails():
    ruin = with_cellar(Ruin("crypt"), "stuck")
    with ruin.editing() as table:
        table.party(Persona)[0].pack, table.get(Visit, "").light_left = [], 2
    card = ruin.move("go", 2, dice=[*STUCK, 6] * 3)
    assert (ruin.visit.room, ruin.visit.turns) == (0, 2)
    assert "Buy 6 torches" in [button.label for button in told(card, Button, ANN)]


def test_search_leads_for_a_reason_that_the_party_has_met_and_not_for_hidden_treasure():
    assert main_button(Ruin(treasure=1, keys=[2]).enter_hall()) == "Explore on"
    assert main_button(Ruin(trap="stairs", keys=[2]).enter_hall(PASS)) == "Search"


def test_rolls_are_named_for_their_purpose_and_wait_behind_the_danger():
    ruin = Ruin(trap="stairs", foes=[Band("Skeleton")], text="Dust.")
    card = ruin.enter_hall([*PASS, *READY])
    rolls = told(card, Rolled, ANN)
    assert rolls[0].what.endswith("for traps") and all(roll.detail for roll in rolls)
    lines = [note.text for note in told(card, Note, ANN) if not note.detail]
    assert "Skeleton" in lines[0] and "trap" in lines[1] and lines.index("Dust.") > 1
    ruin = Ruin(treasure=1)
    ruin.enter_hall()
    card = ruin.move("search", dice=FAIL)
    roll, *_ = told(card, Rolled, ANN)
    assert roll.detail and roll.what.endswith("for secret doors")
    assert not any(event.card for event in card.events)


def test_the_key_marks_what_is_seen_and_names_a_lone_explorer():
    ruin = Ruin()
    key = ruin.do(actions.ShowSite("Ruin"))
    rooms = {n.text[: n.bold_to]: n.text for n in key.events if isinstance(n, Note) and n.bold_to}
    assert rooms["1 · Porch"].endswith("✓ 📍 Greta") and rooms["2 · Hall"] == "2 · Hall"
    assert told(ruin.enter_hall(), Picture, ANN)[0].plan.party == "Greta"


def test_a_torchbearer_carries_the_torch_but_it_comes_from_the_owners_pack():
    game = Session(GAMES["osr"])
    game.quick("Greta", "Guerrier")
    game.do(Edit("Greta", "Charisma", "14"))
    game.do(Loot("6 torches, 100 gp", whom="Greta"))
    game.do(Buy("Torchbearer", actor="Greta"))
    game.do(actions.ExploreRuin("Crypt"))
    assert game.table().find(Visit).light.startswith("Torchbearer")


def test_a_save_against_a_trap_is_given_as_the_reason():
    assert "Greta makes the save" in text(Ruin(trap="stairs").enter_hall([*FAIL, 1, *PASS, 6]))


def test_luck_against_a_trap_is_asked_on_the_rooms_own_card():
    ruin = Ruin(trap="stairs", keys=[2])
    ruin.do(Edit("Greta", "CON", "6"))
    with ruin.editing() as table:
        table.party(Persona)[0].luck = 6
    card = ruin.enter_hall([*FAIL, 1, 6, 6, 5, 6, 6])
    labels = [button.label for button in told(card, Button, ANN) if not button.detail]
    assert not any(event.card for event in card.events)
    assert len(labels) <= 4 and {"Spend Luck: Greta", "Search", "Explore on"} <= {*labels}


def test_the_time_inside_counts_the_nights_spent_there():
    ruin = Ruin()
    ruin.enter_hall()
    ruin.do(PassTime(days=2))
    assert "Day 3 · Turn 1" in text(ruin.do(actions.Explore()))
    assert "2 days and 10 minutes went by" in text(ruin.do(actions.PlaceParty("Ruin", OUTSIDE)))


@pytest.mark.parametrize(
    ("game", "loot", "label"),
    [("black-death", "Treasure hoard", "Split"), ("osr", "50 gp", "Share out the money")],
)
def test_a_spent_share_does_not_return_with_the_next_find(game, loot, label):
    session = Session(GAMES[game])
    session.quick("Greta", "Guerrier" if game == "osr" else "Landsknecht")

    def find():
        buttons = told(session.do(Loot(loot)), Button, ANN)
        code = next(one.action for one in buttons if one.label == label)
        return decode_action(code, GAMES[game].actions)

    session.do(old := find(), ANN)
    new = find()
    assert session.table().is_spent(old) and not session.table().is_spent(new)


@pytest.mark.parametrize(
    ("waits", "turns", "light", "torches"),
    [([30], 3, 3, 1), ([5, 5], 1, 5, 1), ([80], 8, 4, 0), ([180], 18, 0, 0)],
)
def test_a_wait_in_a_site_takes_turns_and_burns_torches(waits, turns, light, torches):
    ruin = Ruin("crypt")  # a torch lasts an hour, and one of two is lit
    began = ruin.table().calendar.now
    for minutes in waits:
        ruin.do(PassTime(minutes=minutes))
    assert (ruin.visit.turns, ruin.visit.light_left) == (turns, light)
    assert sum(item.count for item in ruin["Greta"].pack) == torches
    assert ruin.table().calendar.now + ruin.visit.minutes == began + sum(waits)
