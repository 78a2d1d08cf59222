"""A character, henchman or foe, as stored. There are no hit points: harm lowers abilities."""

from datetime import date

from rules.black_death.gear import Item
from rules.black_death.skills import Ability
from rules.core.documents import FOE, Persona, Record

LUCK = 6


class Illness(Record, kw_only=True):
    disease: str
    since: date


class Creature(Persona, kw_only=True):
    calling: str = ""  # a character's class
    block: str = ""  # anyone else's stat block, which gives the scores not set here
    abilities: dict[Ability, int] = {}  # undamaged, and before any trait
    skills: dict[str, int] = {}  # points
    lost: dict[Ability, int] = {}
    luck: int = 0
    allegiances: list[str] = []  # primary, then secondary; secret
    religion: str = ""
    half_ap: int = 0
    dp: int = 0  # secret
    mutations: list[str] = []
    illnesses: list[Illness] = []
    items: list[Item] = []
    money: int = 0  # pfennigs
    clothes: int = 0  # their worth in pfennigs
    hired_as: str = ""  # a henchman's or mercenary's entry among the hirelings
    paid_days: int = 0  # how many more days their wages cover
    treated: int = 0  # the last day, as an ordinal, whose try at Healing is spent
    died: int = 0  # when, as Calendar.now; 0 if it isn't known

    @property
    def is_foe(self) -> bool:
        """Mustered by the GM, so its numbers are the GM's."""
        return self.id.startswith(FOE)
