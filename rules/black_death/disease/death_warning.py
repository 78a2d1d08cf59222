"""Watching over the sick: the eve of a possible death, and passing days until a change."""

from rules.black_death.disease import illness
from rules.black_death.disease.entries import Disease
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import DEATH, VITAL
from rules.black_death.model.scores import current_score
from rules.core.calendar import clock
from rules.core.engine import Moment, Table, offers
from rules.core.engine.dice import Dice
from rules.core.model import EVERYONE, Action, Changed, Who
from rules.core.model.documents import seq_of
from rules.core.refusal import Refusal
from rules.core.text import listed, percent

LONGEST = 365  # days, for a patient whose scores the GM has made enormous
HARMFUL = (Moment.JOURNEY, Moment.EXPOSURE, Moment.DISEASE)


class KeepVigil(Action, frozen=True):
    """Pass days until a disease ends, or something else stops the clock."""

    whole_party = True
    who = Who.GM
    slow = True
    day: int


class _Sixes(Dice):
    """Dice that always roll highest, so that every check that can fail does."""

    def die(self, sides: int = 6) -> int:
        return sides


def offer_vigil(table: Table) -> None:
    if illness.the_sick(table):
        table.button("GM: until it changes", KeepVigil(table.calendar.day.toordinal()))


def is_over(table: Table, action: KeepVigil) -> bool:
    return action.day != table.calendar.day.toordinal() or not illness.the_sick(table)


def keep_vigil(table: Table, action: KeepVigil) -> None:
    cases = [(who, one.disease) for who in illness.the_sick(table) for one in who.illnesses]
    if not cases:
        raise Refusal("Nobody is sick now. /gm time pass lives more days.")

    def watch(table: Table) -> None:
        for who, disease in cases:
            if not who.is_dying and not who.has_disease(disease):
                table.halt(f"{who.name} has come through {table.book[Disease][disease].name}.")
            elif who.away and who.illnesses and illness.days_left(table, who) == 1:
                table.halt(f"{who.name} can get no worse until their player is back.")

    clock.go_on_from(table, action.day, LONGEST, watch)


def _in_peril(table: Table, who: Creature) -> bool:
    frail = (who.lost or who.conditions) and any(current_score(table, who, a) < 2 for a in VITAL)
    return bool(who.illnesses or frail) and not (who.is_dying or who.away)


def _worst_tomorrow(table: Table) -> Table:
    """A copy of the table that has lived tomorrow on the worst dice, since harms add up."""
    tomorrow = table.copier()()
    tomorrow.dice, tomorrow.silent = _Sixes(0), False
    clock.begin_day(tomorrow)
    for moment in HARMFUL:
        tomorrow.fire(moment)
    return tomorrow


def warn_of_death(table: Table) -> None:
    tomorrow = None
    for who in table.company(Creature):
        if not _in_peril(table, who):
            continue
        if who.illnesses and illness.days_left(table, who) == 1:
            ills = illness.names_of(table, who)
            odds = percent(illness.prognosis(table, who).tomorrow)
            table.warn_of_death(who, f"{who.name} could die of {ills} tomorrow ({odds}).")
            continue
        tomorrow = tomorrow or _worst_tomorrow(table)
        if tomorrow.get(Creature, who.id).is_dying:
            table.warn_of_death(who, f"{who.name} could die tomorrow{_causes(tomorrow, who)}.")


def _causes(tomorrow: Table, who: Creature) -> str:
    losses = (e for e in tomorrow.events if isinstance(e, Changed) and e.what in VITAL)
    causes = dict.fromkeys(e.because for e in losses if e.who == who.name and e.to is EVERYONE)
    return f". The danger: {listed(causes)}" if causes else ": one more hurt would do it"


def repeat_death_offers(table: Table) -> None:
    """Put each death that is still waiting to the GM again."""
    for offer in offers.waiting_here(table, DEATH):
        if seq_of(offer.id) != table.seq:
            offers.show_offer(table, offer)
