"""Who can reach whom across the yards between the sides. Both books measure in feet."""

from collections.abc import Iterable, Sequence

from rules.core.engine import Table, Tally
from rules.core.fight import distance
from rules.core.fight.turns import current
from rules.core.model import Persona, Rolled
from rules.core.refusal import Refusal
from rules.core.text import counted

SLIPS_AWAY = 4  # on a d6, for someone who is slower than a pursuer


def yards(feet: int) -> int:
    return feet // 3


def gap(table: Table, who: Persona, target: Persona) -> int:
    """The yards that someone has to cross to strike a target.

    They count from where their side began the round. For a foe that holds even once the sides
    have met, or the first of a mob to run in would win all the others a free attack.
    """
    fight = table.fight
    if fight is None or not (fight.distance or (fight.closed and who.is_foe)):
        return 0
    side = fight.side_of(who.id) or "party"
    if side == fight.side_of(target.id):
        return 0
    return fight.distance + max(fight.closed.get(side, 0), 0)


def in_range(table: Table, who: Persona, target: Persona, feet: int) -> bool:
    apart = gap(table, who, target) if who.is_foe else distance.between(table, who, target)
    return apart <= yards(feet)


def can_reach(table: Table, who: Persona, target: Persona) -> bool:
    """Whether a target is within arm's length, or within one move of it."""
    apart = gap(table, who, target)
    return not apart or apart <= table.game.combat.speed(table, who)


def step_in(table: Table, who: Persona, target: Persona) -> bool:
    """Make the move that `can_reach` allows. Returns whether one was needed."""
    if apart := gap(table, who, target):
        distance.move(table, current(table), who, apart)
    return apart > 0


def advance(table: Table, who: Persona) -> Tally:
    """Spend a turn of plain tactics on closing in."""
    if distance.run_length(table, who):
        table.note_grouped("Closing in", who)
        distance.run(table, current(table), who)
    else:
        table.note_grouped("Can't reach anyone", who)
    return Tally()


def has_fled(table: Table, who: Persona) -> bool:
    fight = table.fight
    return fight is not None and who.id in fight.fled


def is_routed(table: Table, who: Persona) -> bool:
    """Whether someone has fled, or spends their turns trying to."""
    fight = table.fight
    return fight is not None and (who.id in fight.routed or who.id in fight.fled)


def require_range(
    table: Table, who: Persona, targets: Iterable[Persona], feet: int, what: str
) -> None:
    """Refuse a shot, a spell or a touch that would fall short of any of its targets."""
    for target in targets:
        _require_present(table, who, target)
        if distance.between(table, who, target) > yards(feet):
            limit = f"reaches {counted(yards(feet), 'yard')}" if feet else "needs a touch"
            raise _too_far(table, who, target, f"{what} {limit}")


def require_reach(table: Table, who: Persona, targets: Iterable[Persona]) -> None:
    """Refuse a blow at anyone who is more than a move away."""
    for target in targets:
        _require_present(table, who, target)
        if distance.between(table, who, target) and not can_reach(table, who, target):
            raise _too_far(table, who, target, f"{who.name} can't get there and strike this turn")


def _require_present(table: Table, who: Persona, target: Persona) -> None:
    if has_fled(table, who) == has_fled(table, target):
        return
    if has_fled(table, target):
        raise Refusal(f"{target.name} has fled. Choose another target.")
    raise Refusal(f"{who.name} has fled. The GM can bring them back with /gm fight add.")


def _too_far(table: Table, who: Persona, target: Persona, why: str) -> Refusal:
    apart = counted(distance.between(table, who, target), "yard")
    where = "on the fight's card" if who.owner else "behind Order, on the fight's card"
    return Refusal(f"{target.name} is {apart} away, and {why}. Choose from the moves {where}.")


def escapes(table: Table, who: Persona, pursuers: Sequence[Persona]) -> bool:
    """Whoever can't be overtaken gets away, and anyone else half the time (ML-FLEE, OSR-FLEE)."""
    lead = current(table).distance + distance.run_length(table, who)
    if all(distance.run_length(table, pursuer) <= lead for pursuer in pursuers):
        return True
    face = table.dice.die()
    away = face >= SLIPS_AWAY
    rolled = Rolled(f"{who.name}, slipping away", "d6", [face], face)
    rolled.outcome, rolled.needed = "success" if away else "failure", f"{SLIPS_AWAY} or more"
    rolled.chance = (7 - SLIPS_AWAY) / 6
    table.tell(rolled)
    return away
