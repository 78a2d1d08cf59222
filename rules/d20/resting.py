"""Nights in camp, and resting on until everyone is healed."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.calendar import clock
from rules.core.engine import Table
from rules.core.engine.seclusion import hideout
from rules.core.model import Action, Persona, Who
from rules.core.model.actions import Rest
from rules.core.refusal import Refusal
from rules.core.text import counted, listed

MORNING = 8 * 60


class RestUntilHealed(Action, frozen=True):
    whole_party = True
    who = Who.GM
    slow = True
    kind: str = ""


class Resting(NamedTuple):
    # The nights of some kind of rest that each of the hurt needs, if nothing sets them back.
    nights_needed: Callable[[Table, str], list[tuple[Persona, int]]]

    def mending(self, table: Table, kind: str) -> list[tuple[Persona, int]]:
        """How those in a private scene fare isn't for this card to tell."""
        return [pair for pair in self.nights_needed(table, kind) if not hideout(table, pair[0])]

    def sleep(self, table: Table, nights: int, kind: str) -> bool:
        """Sleep until a morning. Returns False if a warning stopped the clock before that."""
        if nights < 1:
            raise Refusal("Rest for one day or more.")
        slept = clock.pass_days(table, nights, until=MORNING, resting=True)
        if slept and not table.calendar.remaining and (hurt := self.mending(table, kind)):
            states = (f"{one.name} ({table.game.combat.wounds(table, one)})" for one, _ in hurt)
            table.note(f"Still mending: {listed(states)}.", "small")
            more = counted(max(needed for _, needed in hurt), "night")
            table.button(f"Rest until healed ({more})", RestUntilHealed(kind))
        return bool(slept)

    def rest_until_healed(self, table: Table, action: RestUntilHealed) -> None:
        if not (hurt := self.mending(table, action.kind)):
            raise Refusal("Everyone is healed. /gm time rest passes more nights.")
        table.run(Rest(action.kind, max(needed for _, needed in hurt)))

    def all_healed(self, table: Table, action: RestUntilHealed) -> bool:
        return not self.mending(table, action.kind)
