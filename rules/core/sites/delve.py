"""A group in a site, for the length of one action."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from rules.core.engine import Table
from rules.core.engine.dungeon import Feat
from rules.core.engine.trial import chance_of
from rules.core.fight.turns import still_up
from rules.core.model import Cast, Persona, Rolled
from rules.core.model.sites import PASSAGE, Door, Findings, Room, Site, SiteKind, Visit
from rules.core.text import listed

DAYLIGHT = range(6 * 60, 18 * 60)
PURPOSES: dict[Feat, str] = {"search": "for secret doors", "spot": "for traps"}


def _is_private(table: Table, group: str) -> bool:
    scene = table.scenes.of_group(group) if table.scenes else None
    return bool(scene and scene.private)


def _learn(learner: Site | Findings, source: Site | Findings) -> None:
    learner.seen = list(dict.fromkeys(learner.seen + source.seen))
    learner.known = list(dict.fromkeys(learner.known + source.known))
    learner.keys = list(dict.fromkeys(learner.keys + source.keys))


def _findings(table: Table, site: Site, group: str) -> Site | Findings:
    """What a group knows. Each private scene keeps its own, and adds the others' to it."""
    for ended in [one for one in site.apart if not _is_private(table, one.group)]:
        site.apart.remove(ended)
        _learn(site, ended)
    if not _is_private(table, group):
        return site
    own = next((one for one in site.apart if one.group == group), None)
    if own is None:
        site.apart.append(own := Findings(group=group))
    _learn(own, site)
    return own


def company_of(table: Table, visit: Visit) -> list[Persona]:
    with table.everyone():
        scenes = table.scenes
        return [p for p in table.company(Persona) if not scenes or scenes.group_of(p) == visit.id]


def group_name(table: Table, visit: Visit) -> str:
    """“The party”, unless it is one character or has split up."""
    names = [one.name for one in company_of(table, visit) if one.is_character]
    return listed(names) if names and (table.scenes or not names[1:]) else "The party"


class Delve:
    def __init__(self, table: Table, visit: Visit) -> None:
        self.table, self.visit = table, visit
        self.site = table.get(Site, visit.site)
        self.dungeon = table.game.dungeon
        self.found = _findings(table, self.site, visit.id)
        self.map_grew = False
        self.alarmed = False  # a trap has gone off or the last light has failed, so a walk stops
        self.trap_told = False

    def others(self) -> list[Visit]:
        """The site's other groups."""
        visits = self.table.all(Visit) if self.table.scenes else []
        return [one for one in visits if one.site == self.site.id and one.id != self.visit.id]

    def others_in_view(self) -> list[Visit]:
        open_ = (one for one in self.others() if not _is_private(self.table, one.id))
        return [one for one in open_ if company_of(self.table, one)]

    def is_mere_passage(self, room: int) -> bool:
        """Whether a room has two known ways, both open, and nothing to stop for."""
        here, known = self.site.rooms[room], self.found.known
        if here.name != PASSAGE or here.foes or here.trap_found or here.entries:
            return False
        doors = [self.site.doors[at] for at in self.doors_by_room[room] if at in known]
        is_empty = all(one.room != room for one in self.others_in_view())
        return is_empty and [door.state for door in doors] == ["open", "open"]

    @property
    def room(self) -> Room:
        return self.site.rooms[self.visit.room]

    @cached_property
    def doors_by_room(self) -> list[list[int]]:
        return self.site.doors_by_room()

    def ways(self) -> dict[int, Door]:
        """The room's known doors, by their places in `found.known`."""
        here = self.doors_by_room[self.visit.room]
        return {way: self.site.doors[at] for way, at in enumerate(self.found.known) if at in here}

    def reveal_doors(self, *, secret: bool) -> list[Door]:
        """Let the party know of the room's plain doors or its secret ones. Returns the news."""
        site, here = self.site, self.doors_by_room[self.visit.room]
        known = self.found.known
        new = [at for at in here if site.doors[at].secret == secret and at not in known]
        known += new
        self.map_grew |= bool(new)
        return [site.doors[at] for at in new]

    def see_room(self) -> None:
        if self.visit.room not in self.found.seen:
            self.found.seen.append(self.visit.room)
        self.reveal_doors(secret=False)

    def has_key(self, way: int) -> bool:
        return self.found.known[way] in self.found.keys

    @property
    def in_daylight(self) -> bool:
        minute = (self.table.calendar.minute + self.visit.minutes) % (24 * 60)
        return self.table.book[SiteKind][self.site.style].windows and minute in DAYLIGHT

    @property
    def in_the_dark(self) -> bool:
        return not (self.visit.light_left or self.in_daylight)

    def able(self) -> list[Persona]:
        return still_up(self.table, [one.id for one in self.table.company(Persona)])

    def light_spells(self) -> list[tuple[Persona, Cast]]:
        """The players' characters who could cast a light, each with the casting."""
        spells = ((one, self.dungeon.light_spell(self.table, one)) for one in self.able())
        return [(one, cast) for one, cast in spells if cast and one.owner]

    def can_try(self, feat: Feat) -> bool:
        return any(self.dungeon.knack(self.table, one, feat) is not None for one in self.able())

    def best_at(self, feat: Feat) -> Persona | None:
        knacks = ((self.dungeon.knack(self.table, one, feat), one) for one in self.able())
        ranked = [(knack, one) for knack, one in knacks if knack is not None]
        return max(ranked, key=lambda pair: pair[0])[1] if ranked else None

    def chance(self, feat: Feat) -> float:
        """That the best at a feat manages it."""
        if (who := self.best_at(feat)) is None:
            return 0
        attempt = self.dungeon.attempt
        return chance_of(self.table, lambda it: attempt(it, it.get(Persona, who.id), feat)) or 0

    def attempt(self, feat: Feat) -> Persona | None:
        """Have the best at a feat try it. Returns them if they manage it."""
        who = self.best_at(feat)
        with self.working(PURPOSES.get(feat, "")):
            return who if who and self.dungeon.attempt(self.table, who, feat) else None

    @contextmanager
    def working(self, purpose: str = "") -> Iterator[None]:
        """Keep the rolls that follow behind More, named for what they are for."""
        first = len(self.table.events)
        yield
        for roll in self.table.events[first:]:
            if isinstance(roll, Rolled):
                roll.what, roll.detail = f"{roll.what} {purpose}".strip(), True

    @property
    def guarded_room(self) -> int | None:
        """With no GM, the room whose guards bar the way on, once the party has been there."""
        saga = self.table.saga
        is_guarded = saga and saga.screen == "site" and saga.faces_fight
        return saga.goal if saga and is_guarded and saga.goal in self.found.seen else None

    @property
    def must_stop(self) -> bool:
        return bool(self.alarmed or self.visit.meeting or not self.able())
