import pytest

from rules.black_death.creature import Creature
from rules.black_death.equipment import outfit
from rules.black_death.game import BLACK_DEATH
from rules.black_death.skills import ABILITIES
from rules.black_death.travel import land
from rules.black_death.travel.place import Plight
from rules.core.events import Rolled
from rules.core.muster import StartFight
from rules.core.verbs import Check
from rules.core.whom import named
from tests.sitting import ANN, BOB, Sitting, told


class Company(Sitting):
    """Ann's Greta, of any class, and Bob's Odo, a Trader.

    Both are Protestants in plain clothes, with 4 in every ability and 6 in each class skill.
    """

    def __init__(self, calling="Courtier", seed=1):
        super().__init__(BLACK_DEATH, seed)
        for name, trade, player in (("Greta", calling, ANN), ("Odo", "Trader", BOB)):
            hero = self.quick(name, trade, player)
            self.set(
                name,
                abilities=dict.fromkeys(ABILITIES, 4),
                skills=dict.fromkeys(list(hero.skills)[:4], 6),
                items=[],
                clothes=180,
                allegiances=["Sweden", "Money"],
                religion="Protestantism",
            )

    def set(self, name, **fields):
        with self.editing() as table:
            for field, value in fields.items():
                setattr(named(table, Creature, name), field, value)

    def give(self, name, *ids):
        with self.editing() as table:
            for id in ids:
                outfit.give(table, named(table, Creature, name), id)

    def afflict(self, plight):
        with self.editing() as table:
            land.afflict(table, "bohemia", table.book[Plight].find(plight))

    def fight(self, foe, count=1):
        self.do(StartFight(foe, count))

    def check(self, what, dice=(), by=ANN, **options):
        return self.do(Check(what, **options), by, dice)

    def roll(self, what, dice=(), by=ANN, **options):
        """The check's own roll, as the GM sees it."""
        return told(self.check(what, dice, by, **options), Rolled)[0]

    def states(self, name):
        return [condition.trait for condition in self[name].conditions]


@pytest.fixture(scope="session")
def company():
    return Company


@pytest.fixture
def party():
    return Company()
