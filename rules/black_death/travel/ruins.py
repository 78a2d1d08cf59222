"""Ruins, as the shared rules for sites play them (p. 42; rulings ruin-*)."""

from rules.black_death.characters.attempt import forced_dice
from rules.black_death.equipment import spoils, treasure
from rules.black_death.equipment.belongings import offer_split
from rules.black_death.model import harm, rolls
from rules.black_death.model.conditions import start_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.scores import immunity_of, kind_of
from rules.black_death.model.stat_blocks import StatBlock
from rules.black_death.travel.encounters import stat_blocks_among
from rules.core.engine import Table
from rules.core.engine.dungeon import Dungeon, Feat
from rules.core.inventory import pack
from rules.core.model import MINUTES_A_DAY
from rules.core.model.sites import Band, Reaction, Room, Site, Trap

# For each face of 1D: a monster, a trap, treasure.
ROOMS = (
    (False, False, False),
    (False, False, False),
    (True, False, False),
    (False, True, False),
    (False, True, True),
    (True, True, True),
)
SKILLS: dict[Feat, tuple[str, int]] = {
    "search": ("detection", 3),
    "spot": ("detection", 3),
    "listen": ("hear_noise", 3),
    "force": ("break_chains", 2),
    "break": ("break_chains", 3),
    "pick": ("pick_lock", 3),
    "disarm": ("disarm_trap", 3),
    "flee": ("flee", 2),  # with a head start
}
# What is carried, and what it burns. Each lasts an hour, as oil does (p. 27).
LIGHTS = (("lantern", "oil"), ("lamp", "oil"), ("torch", "torch"), ("candle", "candle"))
FRIENDLY_BY = 3


def _haunt(table: Table, levels: tuple[int, ...]) -> StatBlock:
    kinds = ("demon", "monster", "undead")
    return table.dice.pick(stat_blocks_among(table, kinds, levels, at_sea=False))


def stock(table: Table, room: Room, site: Site) -> None:
    monster, trap, hoarded = ROOMS[table.dice.die() - 1]
    draws = 1
    if monster:
        block = _haunt(table, (1, 2, 3))
        room.foes, draws = [Band(block.name)], block.level
    if trap:
        room.trap = table.dice.pick(list(table.book[Trap])).id
    if hoarded:
        room.treasure = draws


def _task(table: Table, who: Creature, feat: Feat) -> rolls.Task:
    skill, dice = SKILLS[feat]
    return rolls.make_task(table, who, skill, dice=forced_dice(table, who, skill)[0] or dice)


def _roll_best(table: Table, skill: str, dice: int = 3) -> rolls.Outcome | None:
    able = [who for who in table.company(Creature) if not harm.is_down(table, who)]
    tasks = [(who, rolls.make_task(table, who, skill, dice=dice)) for who in able]
    best = max(tasks, key=lambda pair: pair[1].target, default=None)
    return rolls.roll_and_tell(table, *best) if best else None


def spring(table: Table, who: Creature, trap: Trap, level: int) -> bool:
    save, tag = {
        "blow": ("dodge", "injury"),
        "poison": ("endure", "poison"),
        "curse": ("magic_resistance", "magic"),
    }[trap.harm]
    if ward := immunity_of(table, who, (tag,)):
        table.note(f"{who.name} is unharmed: {ward}.")
        return False
    if rolls.save(table, who, save, tags=(tag,)).passed:
        return False
    if trap.harm == "curse":
        start_condition(table, who, ConditionId.EVIL_EYE, minutes=MINUTES_A_DAY)
    else:
        harm.wound(table, who, {"CON": 1}, trap.name.lower(), tags=(tag,))
    return True


def alert(table: Table, narrowly: bool) -> bool:
    outcome = _roll_best(table, "detection")
    return bool(outcome and outcome.passed)


def reaction(table: Table, foe: Creature) -> Reaction:
    kind = kind_of(table, foe)
    skill = "animal_handling" if kind == "animal" else "influence"
    outcome = _roll_best(table, skill, 4 if kind == "undead" else 3)
    if not (outcome and outcome.passed):
        return "hostile"
    return "friendly" if outcome.margin >= FRIENDLY_BY else "wary"


def light(table: Table, who: Creature) -> tuple[str, int] | None:
    for holder, fuel in LIGHTS:
        stack = next((item for item in who.pack if item.id == fuel), None)
        if stack and pack.count_of(who.pack, holder):
            pack.take(who.pack, stack)
            return holder, 60
    return None


def loot(table: Table, draws: int, level: int) -> None:
    spoils.stash(table, treasure.roll(table, draws))


def homecoming(table: Table) -> None:
    if not spoils.nothing_to_split(table):
        table.note("The treasure earns its AP once it is split.")
        offer_split(table)


DUNGEON = Dungeon(
    kinds=("abbey", "castle", "tower", "village", "crypt", "mine", "underworld"),
    level=lambda table: 1,
    stock=stock,
    wanderers=lambda table, site: Band(_haunt(table, (1, 2)).name),
    knack=lambda table, who, feat: _task(table, who, feat).chance,
    attempt=lambda table, who, feat: (
        rolls.roll_and_tell(table, who, _task(table, who, feat)).passed
    ),
    spring=spring,
    alert=alert,
    reaction=reaction,
    light=light,
    loot=loot,
    homecoming=homecoming,
)
