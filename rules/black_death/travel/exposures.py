"""What a place does to health: pestilence, crowds, damp and cold (pp. 33, 38)."""

from rules.black_death import checks, harm
from rules.black_death.creature import Creature
from rules.black_death.disease import exposure, illness
from rules.black_death.scores import sources
from rules.black_death.travel import place
from rules.black_death.travel.lodging import Stay
from rules.black_death.travel.place import Whereabouts
from rules.black_death.travel.seasons import WINTER, season_of
from rules.core import offers
from rules.core.action import Action, Who
from rules.core.conditions import lift
from rules.core.effects import immunity
from rules.core.table import Table
from rules.core.verbs import SetRegion, SickList
from rules.core.words import counted, listed, percent

COLD = "out_in_the_cold"
WAIVE = "Waive exposures"
# The first day on which more than 24 hours, or more than a week, has been spent (p. 33).
FIRST_CROWDED, FIRST_DAMP = 2, 8


class RiskPestilence(Action, frozen=True):
    who = Who.NOBODY


def _susceptible(table: Table) -> list[Creature]:
    return [who for who in table.company(Creature) if not illness.ward(table, who)]


def _plague_check(table: Table, who: Creature) -> checks.Task:
    return checks.task(table, who, "endure", dice=4, tags=("disease",))


def notice_pestilence(table: Table) -> None:
    """Once a visit (ruling pestilence)."""
    where, plight = table.the(Whereabouts), place.plight_here(table)
    if where.tested or not (plight and plight.pestilence and place.rank_here(table)):
        return
    if not (exposed := _susceptible(table)):
        return
    where.tested = True
    tasks = [(who, _plague_check(table, who)) for who in exposed]
    odds = (f"{who.name} {percent(1 - t.chance) if t.keeper is None else '?'}" for who, t in tasks)
    text = f"Plague in {where.settlement}: Endure on 4D. Chance of catching it: {', '.join(odds)}."
    offers.lapse(table, "pestilence")
    choices = {"GM: test for plague": RiskPestilence(), "GM: they keep clear": None}
    table.halt(exposure.WAITING)
    offers.offer(table, "pestilence", text, choices)


def risk_pestilence(table: Table, action: RiskPestilence) -> None:
    stricken = []
    for who in _susceptible(table):
        task = _plague_check(table, who)
        outcome = checks.roll(table, who, task)
        checks.tell(table, who, task, outcome)
        if not outcome.passed and illness.infect(table, who, "black_death"):
            stricken.append(who.name)
    if stricken:
        table.lead(f"The Black Death takes hold of {listed(stricken)}", "grim")
        table.button("Sick list", SickList())
    else:
        table.lead("The plague passes them by", "good")


def notice_lingering(table: Table) -> None:
    """Exposures C and D, then weekly."""
    where = table.the(Whereabouts)
    if where.since is None or where.spared:
        return
    days = (table.calendar.day - where.since).days
    if where.ground == "swamp":
        letter, first, spot = "D", FIRST_DAMP, "a swamp"
    elif where.ground == "camp":
        letter, first, spot = "C", FIRST_CROWDED, "a military camp"
    elif (rank := place.rank_here(table)) and rank.crowded:
        letter, first, spot = "C", FIRST_CROWDED + 7 * where.tested, where.settlement
    else:
        return
    if days >= first and (days - first) % 7 == 0 and (exposed := _susceptible(table)):
        exposure.propose(table, exposed, letter, f"{counted(days, 'day')} in {spot}")
        table.button("GM: no more tests this stay", SetRegion(condition=WAIVE))


def _freezing(table: Table) -> list[Creature]:
    """Travellers find shelter unless the GM says not, or they can't pay (ruling daily-rolls)."""
    stay = table.find(Stay)
    roofless = stay and stay.roofless and season_of(table.calendar.day).name == WINTER
    return [
        who
        for who in table.company(Creature)
        if (roofless or (who.conditions and who.condition(COLD)))
        and not immunity(sources(table, who), ("cold",))
    ]


def suffer_cold(table: Table) -> None:
    for who in _freezing(table):
        if checks.check(table, who, "endure", tags=("cold",)).passed:
            continue
        harm.wound(table, who, {"CON": 1}, "the cold", tags=("cold", "recurring"))
        if harm.at_zero(table, who):
            table.halt(f"{who.name} is freezing to death.")


def warn_of_cold(table: Table) -> None:
    for who in _freezing(table):
        if harm.at_zero(table, who):
            table.halt(f"Another day in the cold could kill {who.name}.")


def shelter(table: Table) -> None:
    for who in table.company(Creature):
        if cold := who.condition(COLD):
            lift(table, who, cold)
