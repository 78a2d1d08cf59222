"""The diseases of a place: pestilence, crowds and damp (pp. 33, 38)."""

from rules.black_death.disease import exposure, illness, luck
from rules.black_death.model import place, rolls
from rules.black_death.model.creature import Creature
from rules.core.engine import Table, offers
from rules.core.engine.seclusion import may_name
from rules.core.model import Action, Who
from rules.core.model.actions import SetRegion
from rules.core.model.sites import Visit
from rules.core.sites.delve import company_of
from rules.core.text import counted, percent

PESTILENCE = "pestilence"  # the topic of its offers
WAIVE = "Waive exposures"
# The first day on which more than 24 hours, or more than a week, has been spent (p. 33).
FIRST_CROWDED, FIRST_DAMP = 2, 8
WEEK = 7


class RiskPestilence(Action, frozen=True):
    who = Who.NOBODY


def _susceptible(table: Table) -> list[Creature]:
    return [who for who in table.company(Creature) if exposure.susceptible(table, who)]


def _plague_check(table: Table, who: Creature) -> rolls.Task:
    return rolls.make_task(table, who, "endure", dice=4, tags=("disease",))


def skip_pestilence(table: Table) -> None:
    for offer in offers.waiting(table, PESTILENCE):
        exposure.skip(table, offer)


def notice_pestilence(table: Table) -> None:
    """Propose a test for plague, once in each visit to a stricken town (ruling pestilence)."""
    where, condition = table.ensure(place.Whereabouts), place.condition_here(table)
    if where.plague_test or not (condition and condition.pestilence and place.size_here(table)):
        return
    if not (exposed := _susceptible(table)):
        return
    where.plague_test = table.calendar.day
    skip_pestilence(table)
    choices = {"GM: test for plague": RiskPestilence(), "GM: they keep clear": None}
    table.halt(exposure.WAITING)
    offers.offer(table, PESTILENCE, f"Plague in {where.settlement}.", choices)
    for who in exposed:
        if _luck_helps(table, who):
            luck.offer(table, who, dire=True)


def _luck_helps(table: Table, who: Creature) -> bool:
    task = _plague_check(table, who)
    return rolls.chance_with_luck(who, task) > task.chance


def _spends_luck(table: Table, who: Creature) -> bool:
    return luck.is_wanted(table, who, dire=True) and _luck_helps(table, who)


def _odds(table: Table, who: Creature) -> str:
    task = _plague_check(table, who)
    passes = rolls.chance_with_luck(who, task) if _spends_luck(table, who) else task.chance
    return percent((1 - passes) * illness.reach(table) / 6) if task.secret_of is None else "?"


def pestilence_question(table: Table, offer: offers.Offer) -> str:
    town = table.ensure(place.Whereabouts).settlement
    shown = (who for who in _susceptible(table) if may_name(table, who))
    odds = ", ".join(f"{who.name} {_odds(table, who)}" for who in shown)
    return f"Plague in {town}: Endure on 4D. Chance of catching it: {odds or 'none'}."


def risk_pestilence(table: Table, action: RiskPestilence) -> None:
    stricken = []
    for who in _susceptible(table):
        if not illness.is_reached(table, who, "the plague"):
            continue
        lucky = _spends_luck(table, who)
        luck.unstake(table, who)
        outcome = rolls.roll_and_tell(table, who, _plague_check(table, who), luck=lucky)
        if not outcome.passed and illness.infect(table, who, illness.PLAGUE):
            stricken.append(who)
    exposure.announce_infections(table, stricken)


def notice_long_stay(table: Table) -> None:
    """Propose exposure C or D when a stay has lasted long enough, and then weekly."""
    where = table.ensure(place.Whereabouts)
    if where.since is None or where.spared:
        return
    days = (table.calendar.day - where.since).days
    if where.ground == "swamp":
        letter, first, spot = "D", FIRST_DAMP, "a swamp"
    elif where.ground == "camp":
        letter, first, spot = "C", FIRST_CROWDED, "a military camp"
    elif (size := place.size_here(table)) and size.crowded:
        letter, first, spot = "C", FIRST_CROWDED, where.settlement
    else:
        return
    exposed = _susceptible(table)
    if letter == "C" and (visits := table.all(Visit)):  # ruling disease-prompt
        inside = {who.id for visit in visits for who in company_of(table, visit)}
        exposed = [who for who in exposed if who.id not in inside]
        if all(who.id in inside for who in table.party(Creature)):
            where.since = table.calendar.day
    if where.plague_test and (table.calendar.day - where.plague_test).days < WEEK:
        return  # ruling pestilence
    if days >= first and (days - first) % WEEK == 0 and exposed:
        why = f"{counted(days, 'day')} in {spot}"
        waive = {"GM: no more tests this stay": SetRegion(condition=WAIVE)}
        exposure.propose(table, exposed, letter, why, other_answers=waive)
