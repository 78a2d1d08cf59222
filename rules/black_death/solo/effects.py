"""What Black Death's conditions, checks and outcomes mean in its rules."""

from collections.abc import Callable, Mapping

from rules.black_death.characters.attempt import forced_dice
from rules.black_death.characters.awards import FOR_ALLEGIANCE, AwardEntry
from rules.black_death.damnation.sins import SinEntry
from rules.black_death.disease import illness
from rules.black_death.equipment import spoils, treasure
from rules.black_death.equipment.equipping import acquire
from rules.black_death.model import harm, place, rolls, shared_bills
from rules.black_death.model.ap_and_dp import gain_ap, gain_dp
from rules.black_death.model.classes import Allegiance
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, MONEY, Gear, Item
from rules.black_death.model.mutations import title_for
from rules.black_death.model.scores import current_score, full_score, skill_points
from rules.black_death.model.seasons import season_of
from rules.black_death.model.stat_blocks import StatBlock
from rules.core.calendar.clock import PassTime
from rules.core.engine import Table
from rules.core.engine.solo import Attempt, Effect, Values
from rules.core.inventory import pack
from rules.core.model.actions import Expose, Infect
from rules.core.model.saga import Saga
from rules.core.solo.quiet import quietly, run_quietly
from rules.core.solo.words import at_finale, bill, is_decisive
from rules.core.text import counted

SPARE_LUCK, WORTH_LUCK = 3, 0.1
ROLLS_A_FIND = 2  # of individual treasure: one true hoard would end all want
MIGHT, GREAT_MIGHT = 20, 35
GREAT_DREAD = 8  # against a check that would end the great evil with no fight
SWORDSMAN = 5  # points of Fighting, past which a level understates a foe
HELLS_DICE = 2  # as for invoking a duke of Hell
POOR = 40 * GROSCHEN
# What one foe of each level is worth in characters, and a fight's share of the party.
WEIGHTS = {1: 1, 2: 1.7, 3: 3.5, 4: 6, 5: 8}
STRENGTHS = {"easy": 0.5, "fair": 0.8, "hard": 1.2}


def party(table: Table) -> list[Creature]:
    return table.party(Creature)


def is_hurt(table: Table) -> bool:
    return any("CON" in one.lost for one in party(table))


def _holders(table: Table, id: str) -> list[Creature]:
    return [one for one in party(table) if pack.count_of(one.pack, id)]


def _is_sworn(table: Table, values: Values) -> bool:
    name = table.book[Allegiance][values[0]].name
    return any(name in one.allegiances for one in party(table))


def _land(table: Table) -> str:
    condition = place.condition_here(table)
    return condition.id if condition else "none"


CONDITIONS: Mapping[str, Callable[[Table, Values], bool]] = {
    "hurt": lambda table, _: is_hurt(table),
    "poor": lambda table, _: shared_bills.funds(table) < POOR,
    "coin": lambda table, values: shared_bills.funds(table) >= int(values[0]) * GROSCHEN,
    "season": lambda table, values: season_of(table.calendar.day).name.lower() == values[0],
    "region": lambda table, values: place.region_here(table).id == values[0],
    "land": lambda table, values: _land(table) == values[0],
    "faith": lambda table, values: place.region_here(table).faith == values[0],
    "class": lambda table, values: any(one.class_id == values[0] for one in party(table)),
    "sworn": _is_sworn,
    "has": lambda table, values: bool(_holders(table, values[0])),
    "dp": lambda table, values: any(one.dp >= int(values[0]) for one in party(table)),
    "sick": lambda table, _: any(one.illnesses for one in party(table)),
    "mutant": lambda table, _: any(one.mutations for one in party(table)),
}


def attempt(table: Table, check: str, edge: int) -> Attempt:
    skill, _, dice = check.partition(":")
    extra, saga = [("edge", edge)] * bool(edge), table.get(Saga, "")
    if at_finale(saga) and is_decisive(saga):
        extra.append(("the great evil", -GREAT_DREAD - saga.doom))

    def task_of(who: Creature) -> rolls.Task:
        count = forced_dice(table, who, skill)[0] or int(dice or 3)
        return rolls.make_task(table, who, skill, dice=count, extra=extra)

    tasks = [(who, task_of(who)) for who in party(table)]
    who, task = max(tasks, key=lambda pair: (pair[1].chance, bool(pair[0].owner)))
    # A player's Luck stands in for a skill that nobody has, but some is kept for wounds.
    lucky = [(one, it) for one, it in tasks if one.owner and one.luck > SPARE_LUCK]
    best = max(lucky, key=lambda pair: rolls.chance_with_luck(*pair), default=None)
    if best and (odds := rolls.chance_with_luck(*best)) > task.chance + WORTH_LUCK:
        what = f"{task.name}, spending 1 of {best[0].luck} Luck"
        return Attempt(
            best[0], what, odds, lambda: rolls.roll_and_tell(table, *best, luck=True).passed
        )
    return Attempt(
        who, task.name, task.chance, lambda: rolls.roll_and_tell(table, who, task).passed
    )


def number(table: Table, foe: str, strength: str) -> int:
    share = len(table.company(Creature)) * STRENGTHS[strength]
    return max(round(share / WEIGHTS[table.book[StatBlock][foe].level]), 1)


def empower(table: Table, villain: Creature, might: int, great: bool) -> None:
    """Raise a villain above others of their kind, the more so the lesser that is (ruling solo)."""
    level = table.book[StatBlock][villain.stat_block].level
    prowess = level + max(skill_points(table, villain, "fighting") - SWORDSMAN, 0)
    might = max(might + (GREAT_MIGHT if great else MIGHT) - 2 * prowess, 0)
    villain.abilities["CON"] = full_score(table, villain, "CON") + 2 * might
    villain.abilities["STR"] = full_score(table, villain, "STR") + might // 3
    for skill in ("fighting", "marksmanship"):
        villain.skills[skill] = skill_points(table, villain, skill) + might // 2


def pay(table: Table, amount: int) -> None:
    """Take money from the party, as far as it has any."""
    with quietly(table):
        shared_bills.collect(table, [(party(table)[0], amount)], "Costs")


def _gain(table: Table, saga: Saga, values: Values) -> None:
    with quietly(table):
        spoils.share_out(table, int(values[0]) * GROSCHEN, [], party(table))


def _hurt(table: Table, saga: Saga, values: Values) -> None:
    who = next((one for one in party(table) if one.id == saga.actor), None) or table.dice.pick(
        party(table)
    )
    if points := min(int(values[0]) if values else 1, current_score(table, who, "CON") - 1):
        harm.lose(table, who, "CON", max(points, 0), "hurt")


def heal(table: Table) -> None:
    with quietly(table):
        for who in table.company(Creature):
            for ability, lost in list(who.lost.items()):
                harm.restore(table, who, ability, lost, "healed")


def cure(table: Table) -> None:
    for who in table.company(Creature):
        for disease in illness.diseases_of(table, who):
            illness.cure(table, who, disease, "cured", earned=False)


def _damn(table: Table, points: Callable[[Creature], int], why: str) -> None:
    """What the party does together, each answers for. Players hear when their own title changes."""
    for who in party(table):
        before = title_for(who.dp)
        with quietly(table):
            gain_dp(table, who, points(who), why)
        if who.owner and (now := title_for(who.dp)) != before:
            with table.privately(who):
                table.note(f"{who.name} is now: {now.name}. {now.effect}", "bold")


def _sin(table: Table, saga: Saga, values: Values) -> None:
    table.note("A sin stains everyone in the party, whoever did the deed.", "small")
    _damn(table, lambda who: 1, table.book[SinEntry][values[0]].name)


def _sin_hint(table: Table, values: Values) -> str:
    name = table.book[SinEntry][values[0]].name.lower()
    if values[0] == "seduction":  # the book's word, whose usual sense isn't meant
        name = "leading another into wrong"
    return f"sin of {name}"


def _award(table: Table, earners: list[tuple[Creature, str]]) -> None:
    with quietly(table):
        for who, award in earners:
            gain_ap(table, who, table.book[AwardEntry][award].half_ap, "")


def _serve(table: Table, saga: Saga, values: Values) -> None:
    name = table.book[Allegiance][values[0]].name
    ranked = ((one, zip(one.allegiances, FOR_ALLEGIANCE, strict=False)) for one in party(table))
    _award(table, [(one, award) for one, held in ranked for it, award in held if it == name])


def _hoard(table: Table, saga: Saga, values: Values) -> None:
    with quietly(table):
        spoils.stash(table, treasure.roll(table, ROLLS_A_FIND * int(values[0])))


def _item(table: Table, saga: Saga, values: Values) -> None:
    gear = table.book[Gear][values[0]]
    if not (gear.unique and treasure.in_play(table, gear)):
        with quietly(table):
            taker = max(party(table), key=lambda one: bool(one.owner))
            acquire(table, taker, [Item(id=gear.id, count=gear.lot, unclaimed=gear.is_magic)])


def _spend(table: Table, saga: Saga, values: Values) -> None:
    for who in _holders(table, values[0])[:1]:
        pack.take(who.pack, next(item for item in who.pack if item.id == values[0]))


def _money(values: Values) -> str:
    return MONEY.show(int(values[0]) * GROSCHEN)


def _says(hint: str) -> Callable[[Table, Values], str]:
    return lambda table, values: hint


OUTCOMES: Mapping[str, Effect] = {
    "pay": Effect(
        lambda table, _, values: pay(table, int(values[0]) * GROSCHEN),
        lambda table, values: bill(table, int(values[0]) * GROSCHEN),
    ),
    "gain": Effect(_gain, lambda _, values: f"gain {_money(values)}"),
    "robbed": Effect(
        lambda table, *_: pay(table, shared_bills.funds(table) // 2),
        lambda table, _: f"lose half your money ({MONEY.show(shared_bills.funds(table) // 2)})",
    ),
    "hurt": Effect(_hurt, _says("a wound")),
    "heal": Effect(lambda table, *_: heal(table), _says("wounds healed")),
    "cure": Effect(lambda table, *_: cure(table), _says("the sick cured")),
    "days": Effect(
        lambda table, _, values: run_quietly(table, PassTime(max(int(values[0]), 1))),
        lambda _, values: counted(int(values[0]), "day"),
    ),
    "sin": Effect(_sin, _sin_hint),
    "hell": Effect(
        lambda table, *_: _damn(table, lambda _: sum(table.dice.faces(HELLS_DICE)), "Hell's help"),
        _says(f"{HELLS_DICE}D damnation"),
    ),
    "absolve": Effect(
        lambda table, *_: _damn(table, lambda _: -table.dice.die(), "absolution"),
        _says("1D sins forgiven"),
    ),
    "serve": Effect(
        _serve, lambda table, values: f"serves {table.book[Allegiance][values[0]].name}"
    ),
    "ap": Effect(
        lambda table, *_: _award(table, [(one, "tricky_obstacle") for one in party(table)]),
        _says("1 AP"),
    ),
    "hoard": Effect(_hoard, _says("treasure")),
    "item": Effect(_item, lambda table, values: table.book[Gear][values[0]].name),
    "spend": Effect(_spend, lambda table, values: f"uses up {table.book[Gear][values[0]].name}"),
    "expose": Effect(
        lambda table, _, values: run_quietly(table, Expose(values[0], "party")),
        _says("risk of disease"),
    ),
    "infect": Effect(
        lambda table, saga, values: run_quietly(
            table, Infect(values[0], table.dice.pick(party(table)).id)
        ),
        _says("someone falls ill"),
    ),
}
