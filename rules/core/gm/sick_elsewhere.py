"""For each game's sick list: those who are sick in other scenes."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import TypeVar

from rules.core.engine import Table
from rules.core.engine.resolve import controls
from rules.core.model import Persona
from rules.core.text import listed

P = TypeVar("P", bound=Persona)


def nobody_sick(table: Table) -> str:
    return "Nobody here is sick" if table.scenes else "Nobody is sick"


def tell_sick_elsewhere(table: Table, kind: type[P], ills: Callable[[P], Iterable[str]]) -> None:
    """A private scene's sick are told apart, and only to the GM and to those who play in it."""
    if not (scenes := table.scenes):
        return
    with table.everyone():
        company = table.company(kind)
    own = {scenes.group_of(one) for one in company if controls(table, one)}
    for who in company:
        group = scenes.group_of(who)
        scene = scenes.of_group(group)
        hidden = scene is not None and scene.private
        if group == table.group or (hidden and group not in own):
            continue
        if names := listed(ills(who)):
            where = f"in {scene.name}" if scene else "with the main party"
            with table.privately(table.user.id) if hidden else nullcontext():
                table.note(f"{who.name} ({where}): {names}", "bold")
