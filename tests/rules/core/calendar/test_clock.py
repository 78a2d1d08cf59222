from datetime import date

import pytest

from rules.core.calendar.clock import PassTime, SetDate
from rules.core.calendar.reminders import Remind
from rules.core.gm.effects import AddEffect
from rules.core.refusal import Refusal
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import ANN, text


def test_hours_add_up_past_midnight():
    game = BlackDeathSession()
    card = game.do(PassTime(hours=15, minutes=59))
    assert card.events[0].text == "15 hours and 59 minutes passed"
    assert "It is 23:59 on 1 March 1620" in text(card)
    assert game.do(PassTime(minutes=1)).events[0].text == "2 March 1620"
    assert "It is 01:00." in text(game.do(PassTime(days=2, hours=1)))


def test_a_night_of_hours_counts_toward_the_days_still_to_go():
    game = BlackDeathSession()
    game.do(Remind("in 2 days", "The tax is due"))
    assert "tax" not in text(game.days(10), ANN)
    assert "7 days to go" in text(game.do(PassTime(hours=20)))
    game.press("Pass one day")
    game.press("Continue")
    assert game.today == date(1620, 3, 11)


def test_a_button_from_another_day_is_stale():
    game = BlackDeathSession()
    game.days()
    game.do(SetDate("1 May 1620"))
    with pytest.raises(Refusal, match="Time has moved"):
        game.press("Pass one day")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (PassTime(), "Say how many"),
        (PassTime(days=2, hours=-1), "Say how many"),
        (PassTime(days=3661), "3,660"),
        (PassTime(days=3661, hours=1), "3,660"),
        (Remind("1 March 1620", "today"), "later day"),
        (Remind("1621", "a year is no number of days"), "as a date"),
    ],
)
def test_refusals(action, why):
    with pytest.raises(Refusal, match=why):
        BlackDeathSession().do(action)


def test_the_calendar_ends():
    game = BlackDeathSession()
    game.do(SetDate("30 December 2999"))
    game.days()
    with pytest.raises(Refusal, match="ends in 2999"):
        game.days()


def test_a_danger_warned_of_on_one_day_is_warned_of_again_on_a_later_one():
    game = BlackDeathSession().add("Greta")
    for day in (1, 2):
        game.do(AddEffect("Greta", "Poisoned"))
        assert "will die without an antidote" in text(game.days(5))
        assert game.today == date(1620, 3, day)
        game.do(AddEffect("Greta", "Poisoned", remove=True))
        game.days()
