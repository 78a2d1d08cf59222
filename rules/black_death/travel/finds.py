"""What is found by the way: chests, ruins, quests' rewards and fire flowers (pp. 41-44)."""

from collections import Counter, defaultdict

from rules.black_death import checks
from rules.black_death.characters.advancement import raise_skill
from rules.black_death.creature import Creature
from rules.black_death.equipment import outfit
from rules.black_death.gear import Gear, Item
from rules.black_death.harm import is_down
from rules.black_death.tallies import gain_dp
from rules.black_death.travel import encounters
from rules.black_death.travel.place import Whereabouts
from rules.core import pack
from rules.core.action import Action, Who
from rules.core.conditions import use
from rules.core.documents import Record
from rules.core.events import Choice, Drew
from rules.core.muster import StartFight
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.verbs import Loot
from rules.core.whom import acting, several
from rules.core.words import counted, listed

CHEST_POUNDS, CHEST_INCHES = 100, 48
TRAPS = (
    "falling stones",
    "a spiked portcullis",
    "a tripwire and darts",
    "a tripwire and a gun",
    "poison gas",
    "a poisoned needle",
    "a covered pit",
    "slippery stairs",
    "a curse",
)
# For each face of 1D: a monster, a trap, treasure.
ROOMS = (
    (False, False, False),
    (False, False, False),
    (True, False, False),
    (False, True, False),
    (False, True, True),
    (True, True, True),
)
FLOWERING, FLOWER, ESSENCE = "mazovia", "fire_flower", "fire_flower_essence"


class Contents(Record, kw_only=True):
    """Of a chest. A hoard is rolled when it is opened, lest a reroll use up a unique item."""

    text: str
    items: list[Item] = []
    hoard: bool = False
    finery: bool = False


class HeavensReward(Action, frozen=True):
    who = Who.GM
    repeatable = True
    prayer: bool
    whom: str = ""


class GatherFlowers(Action, frozen=True):
    repeatable = True


class DistilFlower(Action, frozen=True):
    repeatable = True


def fill_chest(table: Table) -> Contents:
    dice = table.dice
    if dice.die() == 1:
        return Contents(text="a treasure hoard", hoard=True)
    match dice.die():
        case 1:
            weeks = round(CHEST_POUNDS / table.printed[Gear]["rations"].pounds)
            return Contents(text="100 lb of food", items=[Item(id="rations", count=weeks)])
        case 2:
            return Contents(text="24 bottles of wine", items=[Item(id="wine", count=24)])
        case 3:
            return Contents(text="noble clothes for the whole party", finery=True)
        case 4:
            fit = [
                gear.id
                for gear in table.printed[Gear]
                if gear.kind == "melee" and gear.cost and 0 < gear.inches <= CHEST_INCHES
            ]
            counts = Counter(dice.pick(fit) for _ in range(20))
            weapons = [Item(id=id, count=count) for id, count in counts.items()]
            return Contents(text="20 weapons", items=weapons)
        case 5:
            if dice.die() > 1:
                return Contents(text="20 books", items=[Item(label="Book", count=20)])
            books = [Item(label="Book", count=19), Item(id="grimoire", unclaimed=True)]
            return Contents(text="20 books, one of them a grimoire", items=books)
        case _:
            vials = [Item(id=id, count=dice.die()) for id in ("acid", "poison")]
            text = listed(f"{counted(vial.count, 'vial')} of {vial.id}" for vial in vials)
            return Contents(text=f"alchemical supplies, with {text}", items=vials)


def stock_ruin(table: Table, rooms: int) -> None:
    """Page 42, and ruling ruin-stock."""
    haunts = encounters.pool(table, ("demon", "monster", "undead"), (1, 2, 3), at_sea=False)
    lairs, caches = defaultdict(list), defaultdict(list)
    for room in map(str, range(1, rooms + 1)):
        face = table.dice.die()
        monster, trap, treasure = ROOMS[face - 1]
        contents, rolls = [], 1
        if monster:
            block = table.dice.pick(haunts)
            contents, rolls = [block.name], block.level
            lairs[block.name].append(room)
        if trap:
            contents.append(f"trap ({table.dice.pick(TRAPS)})")
        if treasure:
            contents.append(f"treasure ({counted(rolls, 'roll')})")
            caches[rolls].append(room)
        table.tell(Drew(f"Room {room}", str(face), listed(contents) or "empty"))
    table.note("A trap deals 1 damage to whoever fails a Dodge check.", "small")
    foes = (Choice(name, name, _rooms(found)) for name, found in lairs.items())
    table.menu("Start a fight", StartFight(""), "foe", foes)
    sizes = (Choice(str(n), counted(n, "roll"), _rooms(found)) for n, found in caches.items())
    table.menu("Hand out treasure", Loot("Individual treasure"), "count", sizes)


def _rooms(numbers: list[str]) -> str:
    return f"Room {', '.join(numbers[:20])}"


def offer_rewards(table: Table, count: int) -> None:
    """Page 42, and ruling quest-reward."""
    table.note("Heaven gives 1 point of Prayer, or takes away 1D Damnation Points.")
    table.note("Hell gives a treasure hoard, of as many rolls as the danger deserves.")
    if party := table.party(Creature):
        choices = [Choice("party", "Everyone"), *(Choice(hero.id, hero.name) for hero in party)]
        table.menu("Heaven: +1 Prayer", HeavensReward(True), "whom", choices)
        table.menu("Heaven: 1D DP forgiven", HeavensReward(False), "whom", choices)
    rolls = (Choice(str(n), counted(n, "roll")) for n in sorted({1, 2, 3, 4, 5, 6, count}))
    table.menu("Hell: a hoard", Loot("Treasure hoard"), "count", rolls)


def heavens_reward(table: Table, action: HeavensReward) -> None:
    heroes = several(table, Creature, action.whom)
    table.headline(f"Heaven rewards {listed(hero.name for hero in heroes)}", "good")
    for hero in heroes:
        if not action.prayer:
            face = table.dice.die()
            gain_dp(table, hero, -face, f"a holy quest, 1D = {face}")
        elif not raise_skill(table, hero, "prayer", "a holy quest"):
            table.note(f"{hero.name}'s Prayer can rise no further.")


def _herbalist(table: Table) -> Creature:
    hero = acting(table, Creature)
    if is_down(table, hero):
        raise Refusal(f"{hero.name} is in no state for that. Someone else will have to.")
    return hero


def gather_flowers(table: Table, action: GatherFlowers) -> None:
    hero = _herbalist(table)
    if table.the(Whereabouts).region != FLOWERING:
        raise Refusal("Fire flowers grow only in Mazovia. /travel can take you there.")
    if not use(table, hero, FLOWER, "day"):
        raise Refusal(f"{hero.name} has searched all day. Try again tomorrow.")
    if checks.check(table, hero, "survival", dice=4).passed:
        table.lead(f"{hero.name} picks a fire flower", "good")
        outfit.give(table, hero, FLOWER)
        table.button("Distil a fire flower", DistilFlower(), main=True)
    else:
        table.lead(f"{hero.name} finds no fire flower", "bad")


def distil_flower(table: Table, action: DistilFlower) -> None:
    hero = _herbalist(table)
    flower = next((item for item in hero.items if item.id == FLOWER), None)
    if flower is None:
        raise Refusal(f"{hero.name} has no fire flower. Gather one in Mazovia, or be given one.")
    pack.take(hero.items, flower)
    if checks.check(table, hero, "alchemy", dice=3).passed:
        essence = table.book[Gear][ESSENCE]
        table.lead(f"{hero.name} distils the fire flower", "good", essence.text)
        outfit.give(table, hero, ESSENCE)
    else:
        table.lead(f"{hero.name} spoils the fire flower", "bad")


def flower_buttons(table: Table) -> None:
    if table.the(Whereabouts).region == FLOWERING:
        table.button("Gather fire flowers", GatherFlowers())
    if any(pack.count_of(hero.items, FLOWER) for hero in table.party(Creature)):
        table.button("Distil a fire flower", DistilFlower())
