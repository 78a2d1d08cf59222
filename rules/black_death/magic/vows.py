"""Taking, keeping and breaking a vow (p. 20; ruling vow)."""

from contextlib import nullcontext

from rules.black_death import powers
from rules.black_death.creature import Creature
from rules.black_death.equipment import coins, outfit
from rules.black_death.gear import Item
from rules.black_death.magic.tables import Vow
from rules.black_death.tallies import gain_dp
from rules.core.action import Action
from rules.core.conditions import after, described, impose, lift
from rules.core.documents import Condition
from rules.core.events import Rolled
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.whom import acting

MONTH = 30  # ruling time-units


class BreakVow(Action, frozen=True):
    hero: str
    vow: str


def damn(table: Table, who: Creature, dice: int, why: str) -> None:
    faces = table.dice.faces(dice)
    with table.privately(who):
        table.tell(Rolled("Damnation", f"{dice}D", faces, sum(faces)))
    gain_dp(table, who, sum(faces), why)


def _binding(hero: Creature, id: str) -> Condition | None:
    return next((c for c in hero.conditions if c.trait == "vow" and c.source == id), None)


def kept_by(table: Table, hero: Creature) -> list[Vow]:
    return [vow for vow in table.book[Vow] if _binding(hero, vow.id)]


def _armor_worn(table: Table, hero: Creature) -> list[Item]:
    return [i for i in hero.items if i.slot and outfit.gear_of(table, i).kind == "armor"]


def take(table: Table, hero: Creature, vow: Vow) -> None:
    if held := _binding(hero, vow.id):
        raise Refusal(f"{hero.name} is bound already: {described(table, held)}. Take another vow.")
    until, secret = after(table, days=MONTH), table.audience is not None
    binding = Condition(name=vow.name, trait="vow", source=vow.id, until=until, secret=secret)
    impose(table, hero, binding)
    table.note(f"{vow.text} Breaking it costs {vow.bonus}D DP.", "small")
    if vow.id == "poverty":
        coins.pay(table, hero, hero.money, "to the poor")
    for item in _armor_worn(table, hero) if vow.id == "faith" else ():
        item.slot = ""
        table.note(f"{hero.name} takes off the {outfit.name_of(table, item).lower()}.")
    table.button("Break the vow", BreakVow(hero.id, vow.id))


def breach(table: Table, hero: Creature, id: str) -> None:
    """If they are under that vow."""
    if held := _binding(hero, id):
        vow = table.book[Vow][id]
        lift(table, hero, held, quietly=True)
        with table.privately(hero) if held.secret else nullcontext():
            table.note(f"{hero.name} breaks the {vow.name}.", "bold")
        damn(table, hero, vow.bonus, f"broken {vow.name}")


def break_by_choice(table: Table, hero: Creature, vow: Vow) -> None:
    if not _binding(hero, vow.id):
        raise Refusal(f"{hero.name} is under no {vow.name}. /char sheet shows the vows that bind.")
    breach(table, hero, vow.id)


def break_vow(table: Table, action: BreakVow) -> None:
    break_by_choice(table, acting(table, Creature, action.hero), table.book[Vow].find(action.vow))


@powers.named
def shed_blood(table: Table, hero: Creature, victim: Creature) -> None:
    breach(table, hero, "peace")


@powers.named
def trust_in_armor(table: Table, hero: Creature, _: Creature) -> None:
    if _armor_worn(table, hero):
        breach(table, hero, "faith")
