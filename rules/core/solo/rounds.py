"""Playing a fight on until a player has a choice, and summing up a long stretch of it."""

from collections import Counter

from rules.core.engine import Table
from rules.core.fight.actions import MobAttack
from rules.core.fight.careful import take_careful_turn
from rules.core.fight.foe_turns import foes_up
from rules.core.fight.turns import asked_of, next_turn, question_waiting, ready, still_up
from rules.core.model import AnyEvent, Fight, Headline, Persona, Tone
from rules.core.solo import prospects, waiting
from rules.core.solo.quiet import run_openly, tucked
from rules.core.solo.words import hurts
from rules.core.text import counted, listed, stacked

LONG = 2  # rounds begun in one stretch, from which it is summed up


class Stretch:
    """The turns that the bot plays between one choice of a player's and the next."""

    def __init__(self, table: Table, fight: Fight) -> None:
        self.table, self.fight, self.first_round = table, fight, fight.round
        self.party = table.each(Persona, fight.ids("party"))
        self.has_title = any(isinstance(e, Headline) and not e.detail for e in table.events)
        # With nothing told yet, a player has pressed Fight it out.
        self.is_asked_for = bool(fight.handed) and not self.has_title
        self.turns = 0
        self.stops: list[str] = []

    def step(self) -> bool:
        """Play one turn, unless the next is a player's to choose."""
        table, fight = self.table, self.fight
        if why := prospects.why_halted(table, fight):
            self.stops += [why] * bool(self.turns)  # or it has been told already
            return False
        up = ready(table, fight)
        if foes_up(table, fight):
            first = len(table.events)
            run_openly(table, MobAttack(fight.step))
            if self.has_title or self.turns:  # their lines need no heading of their own
                table.events[first].detail = True
        elif not up:
            next_turn(table, fight)
        elif handed := [one for one in up if self._is_handed(one)]:
            take_careful_turn(table, fight, handed[0], "bold")
        else:
            return False
        self.turns += 1
        return True

    def _is_handed(self, who: Persona) -> bool:
        if who.id not in self.fight.handed:
            return False
        if why := prospects.why_stop(self.table, self.fight, who):
            self.stops.append(why)
            del self.fight.handed[who.id]
        return not why

    def tell(self, told: list[AnyEvent], result: str = "", tone: Tone = "plain") -> None:
        """Tell what was played, under the fight's result if it has one."""
        table, rounds = self.table, self.fight.round - self.first_round
        # In company, those who have yet to act need to see the blows.
        in_brief = self.is_asked_for and (bool(result) or not waiting.in_company(table))
        is_long = bool(self.turns) and (in_brief or rounds >= LONG)
        table.events += tucked(told) if is_long else told
        title, lines = result, self._standing() if is_long else []
        if self.stops and not result:
            title, tone = f"Stopped: {self.stops[0]}", "bad"
        elif is_long and not result:
            asked = question_waiting(table)
            title = (
                f"Stopped: {asked_of(table, asked)} must answer" if asked else "The fight goes on"
            )
        if is_long:
            lines.insert(0, f"I played {counted(rounds + bool(result) or 1, 'round')}.")
        if title:
            _head(table, title, tone, lines)

    def _standing(self) -> list[str]:
        """Those of the party who are hurt now and, unless all are, the foes who are out."""
        table = self.table
        lines = [wounds] if (wounds := hurts(table, self.party)) else []
        foes = [one for one in self.fight.combatants if one.side == "foes"]
        up = {one.id for one in still_up(table, self.fight.ids("foes"))}
        if up and (out := Counter(one.mob or one.name for one in foes if one.id not in up)):
            beaten = ", ".join(stacked(kind, number) for kind, number in out.items())
            lines.append(f"Foes down or fled: {beaten}.")
        return lines


def _head(table: Table, title: str, tone: Tone, lines: list[str]) -> None:
    """Lead the card, unless the story that led to this fight does."""
    first = next((event for event in table.events if not event.detail), None)
    if isinstance(first, Headline) and first.story and first.tone != "grim":
        table.headline(title, tone)
        for line in lines:
            table.note(line)
    else:
        table.lead(title, tone, *lines)


def result_of(fight: Fight, *, won: bool, beaten: bool) -> tuple[str, Tone]:
    kinds = Counter(one.mob or one.name for one in fight.combatants if one.side == "foes")
    foes = listed(stacked(*kind) for kind in kinds.items()) or "the foes"
    if won or beaten:
        return (f"Victory over {foes}", "good") if won else (f"Beaten by {foes}", "grim")
    return f"The party gets away from {foes}", "plain"
