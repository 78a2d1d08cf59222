"""Reminding the GM, in a fight, of what the foes can do that the bot leaves to them."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import Any

from rules.core.engine import Chapter, Moment, Table, use
from rules.core.fight.homebrew_foes import noted
from rules.core.fight.turns import foes_here
from rules.core.model import Button, Check, Entry, Persona

# Both books meet these with Fortitude. Each has the name by which /check rolls that save.
_SAVES = {"poison|venom": ("poison", "Poison"), "paraly": ("paralysis", "Fortitude")}
_PROOF = re.compile(r"(?i)immun|resist|unaffected|vulnerab|breath|gaze")


def offer_save(table: Table, victim: Persona, notes: Sequence[str], rolled: Container[str]) -> None:
    """Give the GM a button for the save, when a foe's notes tell of poison or paralysis.

    `rolled` are the dangers that the bot rolls for by itself.
    """
    if table.silent or not notes or table.game.combat.is_down(table, victim):
        return
    told = " ".join(note for note in notes if not _PROOF.search(note))
    offered = {event.action for event in table.events if isinstance(event, Button)}
    for words, (danger, save) in _SAVES.items():
        roll = Check(save, victim.id)
        is_left = danger not in rolled and re.search(words, told, re.IGNORECASE)
        if is_left and roll.code() not in offered:
            with table.privately():
                table.button(f"{victim.name}: save against {danger}", roll)


def note_no_damage(table: Table, *, is_played: bool) -> None:
    """`is_played` says that the bot goes on to roll what the hit does instead."""
    table.note("It does no damage." + " The GM says what it does." * (not is_played))


def notes_chapter(kind: type[Entry]) -> Chapter:
    """For a table of stat blocks that have `notes`, and foes that have a `stat_block`."""

    def brief(table: Table, ids: Iterable[str]) -> None:
        blocks: Any = table.book[kind]
        for block in (blocks[id] for id in dict.fromkeys(ids) if id in blocks):
            for line in noted(block.notes):
                table.note(f"{block.name} · {line}")

    def on_arrival(table: Table) -> None:
        if not table.silent:
            foes: list[Any] = foes_here(table, Persona)
            with table.privately():
                brief(table, [foe.stat_block for foe in foes if use(table, foe, "met", "fight")])

    def in_overview(table: Table) -> None:
        foes: list[Any] = foes_here(table, Persona) if table.user.is_gm else []
        brief(table, (foe.stat_block for foe in foes if not table.game.combat.is_down(table, foe)))

    hooks = {Moment.FIGHT: on_arrival, Moment.JOINED: on_arrival, Moment.OVERVIEW: in_overview}
    return Chapter(hooks=hooks)
