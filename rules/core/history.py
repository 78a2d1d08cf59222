"""Readings of the log. Rules put them on buttons, and clerks answer them."""

from rules.core.action import Action, Who


class ShowLog(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    whom: str = ""
    before: int = 0  # 0 starts from the newest entry


class Recap(Action, frozen=True):
    """What has happened since the asker last acted, as far as they may know."""

    view = True
    private = True
