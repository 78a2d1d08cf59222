"""Playing a fight on until a player has a choice, and summing up a long stretch of it."""

from collections import Counter

from rules.core.absence import owed
from rules.core.engine import Table
from rules.core.fight.actions import MobAttack
from rules.core.fight.careful import take_careful_turn
from rules.core.fight.foe_turns import foes_up
from rules.core.fight.turns import asked_of, next_turn, question_waiting, ready, still_up
from rules.core.model import AnyEvent, Fight, Headline, Persona, Tone
from rules.core.solo import prospects, waiting
from rules.core.solo.quiet import run_openly, tucked
from rules.core.solo.words import hurts, players
from rules.core.text import counted, listed, stacked

LONG = 2  # rounds begun in one stretch, from which it is summed up


def quiet_players(table: Table) -> set[int]:
    """Those to be played for until they return, so long as somebody is left to play."""
    everyone = players(table)
    quiet = {table.player_of(one) for one in everyone if waiting.is_quiet(table, one)} - {0}
    return quiet if {table.player_of(one) for one in everyone} - {0, *quiet} else set()


def _stand_in(table: Table, fight: Fight, quiet: set[int]) -> None:
    """Take over from the quiet, and give their turns back to those who have been heard from."""
    for one in table.company(Persona):
        if table.player_of(one) in quiet:
            fight.handed[one.id] = prospects.as_it_stands(table, fight, one)
            fight.handed[one.id].quiet = True
            waiting.tell_taken_over(table, one)
        elif prospects.is_quiet(fight, one):
            del fight.handed[one.id]


class Stretch:
    """The turns that the bot plays between one choice of a player's and the next."""

    def __init__(self, table: Table, fight: Fight, quiet: set[int]) -> None:
        _stand_in(table, fight, quiet)
        self.table, self.fight, self.first_round = table, fight, fight.round
        self.party = table.each(Persona, fight.ids("party"))
        self.has_title = any(isinstance(e, Headline) and not e.detail for e in table.events)
        # With nothing told yet, a player has pressed Fight it out.
        self.is_asked_for = bool(fight.handed) and not self.has_title
        self.follows_opening = self.has_title and fight.began == table.seq
        self.turns = 0
        self.stops: list[str] = []

    def step(self) -> bool:
        """Play one turn or give one answer, unless the next is a player's to choose."""
        table, fight = self.table, self.fight
        if question_waiting(table):
            return self._play_for_the_quiet()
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
        elif not self._play_for_the_quiet():
            return False
        self.turns += 1
        return True

    def _play_for_the_quiet(self) -> bool:
        """By their standing orders, since they never chose to fight boldly."""
        awaited = waiting.owed_in_fight(self.table)
        late = [one for one in awaited.by if prospects.is_quiet(self.fight, one)] if awaited else []
        if awaited and late:
            owed.settle(self.table, awaited, late[:1])
        return bool(late)

    def _is_handed(self, who: Persona) -> bool:
        if who.id not in self.fight.handed or prospects.is_quiet(self.fight, who):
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
            self._head(title, tone, lines)

    def _head(self, title: str, tone: Tone, lines: list[str]) -> None:
        """Lead the card, unless it has told how this fight came about."""
        if self.follows_opening:
            self.table.headline(title, tone)
            for line in lines:
                self.table.note(line)
        else:
            self.table.lead(title, tone, *lines)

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


def result_of(fight: Fight, *, won: bool, beaten: bool) -> tuple[str, Tone]:
    kinds = Counter(one.mob or one.name for one in fight.combatants if one.side == "foes")
    foes = listed(stacked(*kind) for kind in kinds.items()) or "the foes"
    if won or beaten:
        return (f"Victory over {foes}", "good") if won else (f"Beaten by {foes}", "grim")
    return f"The party gets away from {foes}", "plain"
