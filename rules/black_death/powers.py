"""Setting off a trait's powers: save or suffer, or a named function for the odd ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.black_death.checks import check
from rules.black_death.creature import Creature
from rules.black_death.harm import is_down, wound
from rules.black_death.scores import kind_of, sources, traits_of
from rules.black_death.traits import Power, State, Trait, Trigger
from rules.core.conditions import after, impose, use
from rules.core.dice import formula
from rules.core.documents import Condition
from rules.core.effects import immunity
from rules.core.fight import Fight, other
from rules.core.table import Table

# Called with the bearer and each target that failed the power's save, if it has one.
Function = Callable[[Table, Creature, Creature], None]

FUNCTIONS: dict[str, Function] = {}


def named(function: Function) -> Function:
    """Lets data name this function in a power."""
    FUNCTIONS[function.__name__] = function
    return function


def amount(table: Table, dice: str) -> int:
    count, sides, plus = formula(dice)
    return table.dice.total(count, sides) + plus if count else plus


def afflict(
    table: Table,
    victim: Creature,
    state: str,
    *,
    rounds: int | None = None,
    minutes: int | None = None,
    by: Creature | None = None,
    value: int = 0,
) -> None:
    """Rounds are the victim's own turns, so that a stun of one costs exactly one."""
    condition = Condition(
        name=table.book[State][state].name,
        trait=state,
        source=by.id if by else "",
        value=value,
        rounds=rounds,
        through_turn=True,
        until=after(table, minutes=minutes) if minutes else None,
    )
    impose(table, victim, condition)


def powers_of(table: Table, bearer: Creature, trigger: Trigger) -> Iterator[tuple[Trait, Power]]:
    for trait in list(traits_of(table, bearer)):
        for effect in trait.effects:
            if type(effect) is Power and effect.trigger == trigger:
                yield trait, effect


def enemies_of(table: Table, creature: Creature) -> list[Creature]:
    fight = table.find(Fight)
    ids = fight.ids(other(fight.side_of(creature.id))) if fight else []
    return [enemy for id in ids if not is_down(table, enemy := table.get(Creature, id))]


def trigger(
    table: Table,
    bearer: Creature,
    when: Trigger,
    target: Creature | None = None,
    tags: Iterable[str] = (),
) -> None:
    """Set off each of the bearer's powers that waits for this."""
    for trait, power in powers_of(table, bearer, when):
        if power.applies({*tags, f"foe:{kind_of(table, target)}" if target else ""}):
            unleash(table, bearer, trait, power, [target] if target else [])


def unleash(
    table: Table, bearer: Creature, trait: Trait, power: Power, targets: Sequence[Creature] = ()
) -> bool:
    """False, with nothing done, if it is spent for now."""
    if power.limit and not use(table, bearer, trait.id, power.limit):
        return False
    if power.reach == "self":
        targets = [bearer]
    elif power.reach == "enemies" and not targets:
        targets = enemies_of(table, bearer)
    for target in targets:
        _befall(table, bearer, trait, power, target)
    return True


def _befall(table: Table, bearer: Creature, trait: Trait, power: Power, target: Creature) -> None:
    tags = {*power.tags, f"foe:{kind_of(table, bearer)}"}
    if ward := immunity(sources(table, target), tags):
        table.note(f"{target.name} is untouched by {trait.name}: {ward}.")
        return
    saved = bool(power.save) and check(table, target, power.save, dice=power.dice, tags=tags).passed
    damage = power.damage_if_saved if saved else amount(table, power.damage or "0")
    if damage:
        wound(table, target, dict.fromkeys(power.to, damage), trait.name, tags=tags, by=bearer)
    if saved:
        return
    if power.condition:
        rounds = amount(table, power.rounds) if power.rounds else None
        minutes = amount(table, power.minutes) if power.minutes else None
        afflict(table, target, power.condition, rounds=rounds, minutes=minutes, by=bearer)
    if power.function:
        FUNCTIONS[power.function](table, bearer, target)
