"""When a timer starts afresh, and when it stops."""

from datetime import timedelta

import pytest

from rules.core.absence import pace
from rules.core.fight.lifecycle import StartFight
from rules.core.gm.group_check import Ask, Asked, roll_for
from rules.core.gm.house_rules import SetHouseRule
from rules.core.model import Persona
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import BOB

HOUR = timedelta(hours=1)
UNRELATED = SetHouseRule("foes", "gm")


@pytest.fixture
def game():
    return BlackDeathSession(pace="daily").add("Greta").add("Odo", by=BOB)


def an_hour_later(game, action):
    """Play an action, and return the timers as they would be saved."""
    game.now += HOUR
    game.play(action)
    with game.editing() as table:
        return table.put(pace.wound_up(table, action, 0))


def test_a_new_pace_starts_the_timers_afresh(game):
    assert an_hour_later(game, Ask("STR")).due == game.now + 12 * HOUR
    assert an_hour_later(game, SetHouseRule("pace", "slow")).due == game.now + 36 * HOUR


def test_only_someone_who_owes_afresh_gets_the_whole_time_again(game):
    due = an_hour_later(game, Ask("STR")).due
    with game.editing() as table:
        roll_for(table, [table.get(Persona, game["Greta"].id)], *table.all(Asked))
    assert an_hour_later(game, UNRELATED).due == due
    with game.editing() as table:  # as an undo would
        table.all(Asked)[0].results = []
    assert an_hour_later(game, UNRELATED).due == game.now + 12 * HOUR


def test_what_takes_the_gms_judgement_is_reminded_of_once_and_never_timed_out(game):
    game.play(StartFight("Skeleton", ambush="party"))
    with game.editing() as table:
        table.fight.fled += table.fight.ids("party")
    owed = an_hour_later(game, UNRELATED)
    assert owed.due
    assert an_hour_later(game, pace.RemindLate([*owed.running])).due is None
