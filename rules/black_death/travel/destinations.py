"""The map's menu of places to go."""

from collections.abc import Iterator

from rules.black_death.model.atlas import Region, neighbours
from rules.black_death.model.place import Whereabouts
from rules.black_death.travel import routes
from rules.black_death.travel.movement import mode_of, mp_budget
from rules.core.engine import Table
from rules.core.model import Choice, Travel
from rules.core.text import counted

MENU = 25


def _nearest_first(table: Table) -> Iterator[Choice]:
    where, regions, links = table.ensure(Whereabouts), table.book[Region], neighbours(table.book)
    here, mode, budget = regions[where.region], mode_of(table), mp_budget(table)
    for town in here.settlements:
        if town.name != where.settlement:
            yield Choice(town.name, town.name, f"In {here.name} · no days pass")
    near = [regions[id] for id in links.get(here.id, ()) if not regions[id].withdrawn]
    for region in near:
        if marches := routes.route(table.book, here.id, region.id, mode, budget):
            days = counted((marches[-1].after.day - table.calendar.day).days, "day")
            yield Choice(region.name, region.name, f"{days} {mode.phrase}")
    listed = {here.id, *(region.id for region in near)}
    for region in near:
        for beyond in (regions[id] for id in links[region.id] if id not in listed):
            listed.add(beyond.id)
            if not beyond.withdrawn:
                yield Choice(beyond.name, beyond.name, f"Beyond {region.name}")


def offer_destinations(table: Table) -> None:
    if not (table.bot_is_gm or table.fight):
        table.menu("Travel to", Travel(""), "to", [*_nearest_first(table)][:MENU])
