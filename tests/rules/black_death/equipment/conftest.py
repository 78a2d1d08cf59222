import pytest

from rules.black_death.creature import Creature
from rules.black_death.equipment import outfit
from rules.black_death.game import BLACK_DEATH
from rules.black_death.skills import ABILITIES
from rules.core.whom import named
from tests.sitting import ANN, BOB, Sitting


class Market(Sitting):
    """Ann's Greta and Bob's Odo: Courtiers, with 4 in everything and 1,000 Gr each."""

    def __init__(self):
        super().__init__(BLACK_DEATH)
        for name, player in (("Greta", ANN), ("Odo", BOB)):
            self.quick(name, "Courtier", player)
            scores = dict.fromkeys(ABILITIES, 4)
            self.set(name, abilities=scores, skills={}, items=[], money=12_000, clothes=180, luck=0)

    def set(self, name, **fields):
        with self.editing() as table:
            for field, value in fields.items():
                setattr(named(table, Creature, name), field, value)

    def give(self, name, *ids):
        with self.editing() as table:
            for id in ids:
                outfit.give(table, named(table, Creature, name), id)

    def pack(self, name):
        return [(item.id, item.count, item.slot) for item in self[name].items]


@pytest.fixture(scope="session")
def new_market():
    return Market


@pytest.fixture
def market():
    return Market()
