"""What passing days bring: rest, the road and the Wild Hunt's moon."""

from datetime import timedelta
from math import ceil
from typing import Annotated

from rules.core.calendar import clock, moons
from rules.core.engine import Chapter, Moment, Option, Table
from rules.core.engine.options import refuse_unread
from rules.core.engine.seclusion import step_out
from rules.core.inventory import pack
from rules.core.model import Bound, Document, Persona, Travel
from rules.core.model.actions import Rest
from rules.core.text import one_of, written
from rules.d20 import travel
from rules.d20.resting import Resting, RestUntilHealed
from rules.microlite.model.creature import Creature, hp
from rules.microlite.model.harm import restore, tell_hp
from rules.microlite.model.ids import GearId
from rules.microlite.model.items import Chest

NIGHT, BED, HOURS = "Night", "Bed rest", "Eight hours"
EIGHT_HOURS = 8 * 60

RATIONS = Option(
    "rations",
    "Food on a journey",
    {"ignored": "It isn't counted.", "counted": "Each hero eats a ration a day, or doesn't heal."},
)


class Sickbed(Document, kw_only=True):
    kind = "sickbed"
    until: Annotated[int, Bound(clock="day")] = 0  # the ordinal of the last day of bed rest


def _living(table: Table) -> list[Creature]:
    return [hero for hero in table.party(Creature) if not hero.is_dying]


def _goes_hungry(table: Table, hero: Creature) -> bool:
    """Eat the day's ration, if they are counted. Returns whether there was none (ML-FOOD)."""
    way = table.find(travel.Way)
    away = way is not None and (way.bound or way.just_arrived)
    if not away or table.house_rule(RATIONS.id) != "counted":
        return False
    for larder in (hero.pack, table.ensure(Chest).pack):
        if food := next((item for item in larder if item.id == GearId.RATIONS), None):
            pack.take(larder, food)
            return False
    if hero.wounds or hero.drained:
        table.note(f"{hero.name} has no rations, and heals nothing.")
    return True


def _recover(table: Table) -> None:
    """Give the party a night's recovery, which every day that is lived includes (ML-REST)."""
    bed = table.find(Sickbed)
    in_bed = bed is not None and table.calendar.day.toordinal() <= bed.until
    rate, why = (2, "bed rest") if in_bed else (1, "rest")
    for hero in _living(table):
        fed = not _goes_hungry(table, hero)
        before, spent = hp(table, hero), (fed and hero.wounds) or hero.fatigue
        hero.wounds, hero.fatigue = max(hero.wounds - fed * rate * hero.level, 0), 0
        if spent:
            tell_hp(table, hero, before, why)
        for attribute in list(hero.drained) if fed else ():
            restore(table, hero, attribute, rate, why)


def _nights_needed(table: Table, kind: str) -> list[tuple[Persona, int]]:
    rate = 2 if kind == BED else 1
    return [
        (hero, ceil(max([hero.wounds / hero.level, *hero.drained.values()]) / rate))
        for hero in _living(table)
        if hero.wounds or any(hero.drained.values())
    ]


RESTING = Resting(_nights_needed)


def rest(table: Table, action: Rest) -> None:
    kind = one_of(action.kind, (NIGHT, BED, HOURS), "kind of rest") if action.kind else NIGHT
    travel.make_camp(table)
    if kind != HOURS:
        days = 1 if action.days is None else action.days
        table.ensure(Sickbed).until = table.calendar.day.toordinal() + days if kind == BED else 0
        RESTING.sleep(table, days, kind)
        return
    refuse_unread(action, "kind", "A rest of eight hours")
    step_out(table)
    if not clock.pass_minutes(table, EIGHT_HOURS):
        return
    table.lead("The party rests for eight hours")
    for hero in (hero for hero in _living(table) if hero.fatigue):
        before, hero.fatigue = hp(table, hero), 0
        tell_hp(table, hero, before, "fatigue gone")


def start_journey(table: Table, action: Travel) -> None:
    """Set out on a journey whose `cost` is its length in days (ML-TRAVEL)."""
    travel.set_out(table, action, action.cost)


def _leave_bed(table: Table) -> None:
    if travel.on_the_road(table):
        table.ensure(Sickbed).until = 0


def _wild_hunt(table: Table) -> None:
    if moons.is_full_moon(table.calendar.day):
        table.note("🌕 Full moon.")
        with table.privately():
            table.note(
                "The Wild Hunt rides tonight: the Master, his riders and their barghests.", "bold"
            )


def _next_full_moon(table: Table) -> None:
    ahead = (table.calendar.day + timedelta(days) for days in range(1, 32))
    table.note(f"Next full moon: {written(next(filter(moons.is_full_moon, ahead)))}", "small")


CHAPTER = Chapter(
    house_rules=[RATIONS],
    documents=[Sickbed],
    handlers={Rest: rest, RestUntilHealed: RESTING.rest_until_healed, Travel: start_journey},
    spent={RestUntilHealed: RESTING.all_healed},
    reads={Travel: "to cost"},
    hooks={
        Moment.JOURNEY: _leave_bed,
        Moment.RECOVERY: _recover,
        Moment.MOON: _wild_hunt,
        Moment.STATUS: _next_full_moon,
    },
    suggestions={"rest": lambda table, filled: (NIGHT, BED, HOURS)},
)
