"""What a command's option suggests, for autocomplete and for menus."""

from collections.abc import Iterator, Mapping

from rules.core.engine.table import Table
from rules.core.model import EVERYONE, Choice


def suggestions(table: Table, topic: str, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Every chapter's labels and values on a topic, given the options typed so far."""
    for chapter in table.game.chapters:
        if suggest := chapter.suggestions.get(topic):
            for name in suggest(table, filled):
                yield (name, name) if isinstance(name, str) else name


def suggested(table: Table, topic: str, filled: Mapping[str, str]) -> list[Choice]:
    """The suggestions as a menu's choices. They hold what this user may know, so it is private."""
    if table.audience is EVERYONE:
        raise ValueError(f"The suggestions for “{topic}” would show on a public card")
    found: dict[str, str] = {}
    for label, value in suggestions(table, topic, filled):
        found.setdefault(value, label)
    return [Choice(value, label) for value, label in found.items()]
