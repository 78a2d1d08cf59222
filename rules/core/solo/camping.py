"""A site's rooms with no GM: who is hurt, and a night's rest that the enemy makes use of."""

from rules.core.engine import Table
from rules.core.model import Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites import card, explore, meetings, turns
from rules.core.sites.actions import Camp
from rules.core.solo import ledger, outcomes, quests, voting
from rules.core.solo.actions import Choose
from rules.core.solo.director import as_gm
from rules.core.solo.quiet import quietly
from rules.core.solo.words import at_finale, solo_of
from rules.core.text import listed, written


def _hurt(table: Table) -> list[Persona]:
    return [one for one in table.party(Persona) if table.game.combat.health(table, one) < 1]


def _price(saga: Saga) -> str:
    return "doom" if at_finale(saga) else "threat"


def _rise(table: Table, saga: Saga) -> int:
    return 1 + quests.moons_within(table, saga, 1)


def _may_rest(table: Table, saga: Saga) -> bool:
    """Not among foes, nor if the delay would lose the quest."""
    has_time = at_finale(saga) or saga.threat + _rise(table, saga) < quests.MOST_THREAT
    return has_time and bool(_hurt(table)) and not table.get(Visit, table.group).meeting


def _tend(table: Table) -> None:
    """The director would do it next, which is too late for the card to say how they stand."""
    is_down = table.game.combat.is_down
    if down := [one for one in table.party(Persona) if is_down(table, one)]:
        with as_gm(table), ledger.earnings(table):
            solo_of(table).tidy(table)
        if up := [one.name for one in down if not is_down(table, one)]:
            table.note(f"Tended, and up again: {listed(up)}.", "bold")


def tell_hurts(table: Table) -> None:
    if (saga := table.saga) is None:
        return
    _tend(table)
    if not saga.peril:  # whose vote is on its own card
        voting.tell_vote(table, saga)
    wounds = table.game.combat.wounds
    if hurt := _hurt(table):
        table.note(" · ".join(f"{one.name}: {wounds(table, one)}" for one in hurt))
    if _may_rest(table, saga):
        step = table.get(Visit, table.group).step
        now, most = getattr(saga, _price(saga)), f" of {quests.MOST_THREAT}" * (not at_finale(saga))
        cost = f"{_price(saga)} {now} → {now + _rise(table, saga)}{most}"
        table.button(f"Rest and heal ({cost})", Camp(step))
    if not table.get(Visit, table.group).meeting:
        for one in solo_of(table).growth(table):
            table.button(one.label, Choose(saga.step, one.key))


def camp(table: Table, action: Camp) -> None:
    delve, saga = explore.take_up(table, action), table.saga
    if saga is None or not _may_rest(table, saga):
        raise Refusal("The party can't rest here now. /explore shows what it can do.")
    delve.visit.step, saga.votes = table.seq, {}
    meetings.check_for_wanderers(delve, noise=True)
    if delve.visit.meeting:
        card.tell_room(delve, "The rest is broken before it begins")
        return
    with as_gm(table):
        with quietly(table):
            outcomes.carry_out(table, saga, "days:1")
            outcomes.carry_out(table, saga, "heal")
        when = f"It is the same hour on {written(table.calendar.day)}"
        table.note(f"Wounds are healed, but a day is lost: {_price(saga)} +1. {when}.")
        outcomes.carry_out(table, saga, _price(saga))
    turns.strike_light(delve)
    card.tell_room(delve, "The party rests")
