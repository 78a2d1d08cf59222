"""The one failure that a player is meant to see."""


class Refusal(Exception):
    """A sentence saying what to do next. It is shown privately, and nothing is saved."""
