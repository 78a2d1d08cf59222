"""The yards between the two sides, and running at the enemy or away. One number, no map."""

from rules.core.engine import Chapter, Table, acting
from rules.core.engine.trial import chance_of
from rules.core.fight.actions import CloseIn, Flee
from rules.core.fight.turns import current, drop_from_order, note_turn, still_up
from rules.core.model import Fight, Persona
from rules.core.model.fight import other
from rules.core.refusal import Refusal
from rules.core.text import counted


def between(table: Table, one: Persona, another: Persona) -> int:
    """Yards. Those on one side, or outside any fight, are always in reach of each other."""
    fight = table.fight
    if fight is None or not fight.distance:
        return 0
    return 0 if fight.side_of(one.id) == fight.side_of(another.id) else fight.distance


def move(table: Table, fight: Fight, who: Persona, yards: int) -> None:
    """Close the gap or, if negative, open it. A side goes as far in a round as its farthest."""
    side = fight.side_of(who.id) or "party"
    so_far = fight.closed.get(side, 0)
    fight.closed[side] = max(so_far, yards) if yards > 0 else min(so_far, yards)
    before, fight.distance = fight.distance, max(fight.distance - fight.closed[side] + so_far, 0)
    if fight.distance != before:
        gap = f"{counted(fight.distance, 'yard')} apart" if fight.distance else "in reach"
        table.note(f"The sides are now {gap}.")


def can_cover(fight: Fight, who: Persona, yards: int) -> bool:
    """Whether someone who moves this far reaches the other side this round."""
    so_far = fight.closed.get(fight.side_of(who.id) or "party", 0)
    return yards - max(so_far, 0) >= fight.distance


def run_length(table: Table, who: Persona) -> int:
    """The yards that someone covers in a turn spent running. One owed a last blow can't run."""
    combat = table.game.combat
    return int(combat.run * combat.speed(table, who)) if combat.health(table, who) else 0


def ground_gained(table: Table, fight: Fight, who: Persona, *, back: bool = False) -> int:
    """The yards by which a run would change the gap, after what their side has run this round."""
    so_far = fight.closed.get(fight.side_of(who.id) or "party", 0)
    yards = max(run_length(table, who) + (so_far if back else -so_far), 0)
    return yards if back else min(yards, fight.distance)


def run(table: Table, fight: Fight, who: Persona, *, back: bool = False) -> None:
    move(table, fight, who, run_length(table, who) * (-1 if back else 1))


def try_to_flee(table: Table, fight: Fight, who: Persona) -> bool:
    """Make a run for it, and leave the fight if that works."""
    combat = table.game.combat
    pursuers = still_up(table, fight.ids(other(fight.side_of(who.id))))
    if combat.escapes:
        away = not pursuers or combat.escapes(table, who, pursuers)
    else:
        fastest = max((run_length(table, pursuer) for pursuer in pursuers), default=0)
        away = fight.distance + run_length(table, who) > fastest
    if away:
        fight.fled.append(who.id)
        drop_from_order(fight, who.id)
    return away


def chance_to_flee(table: Table, who: Persona) -> float:
    def attempt(trial: Table) -> bool:
        return try_to_flee(trial, current(trial), trial.get(Persona, who.id))

    chance = chance_of(table, attempt)
    return float(attempt(table.copier()())) if chance is None else chance


def _runner(table: Table, actor: str) -> tuple[Fight, Persona]:
    fight, who = current(table), acting(table, Persona, actor)
    if who.id not in fight.ids():
        raise Refusal(f"{who.name} isn't in the fight.")
    if table.game.combat.is_down(table, who) or not run_length(table, who):
        raise Refusal(f"{who.name} can't run as things stand. The GM can overrule that.")
    note_turn(table, who)
    return fight, who


def flee(table: Table, action: Flee) -> None:
    fight, who = _runner(table, action.actor)
    if try_to_flee(table, fight, who):
        table.lead(f"{who.name} gets away", "good")
    else:
        table.lead(f"{who.name} tries to flee, and is caught", "bad")


def close_in(table: Table, action: CloseIn) -> None:
    fight, who = _runner(table, action.actor)
    if not fight.distance:
        raise Refusal("The sides are in reach already. Attack, or flee.")
    if not ground_gained(table, fight, who, back=action.back):
        raise Refusal(
            f"{who.name}'s side has gone as far as that this round. Choose another move, or end "
            "the turn."
        )
    table.headline(f"{who.name} {'falls back' if action.back else 'closes in'}")
    run(table, fight, who, back=action.back)


CHAPTER = Chapter(handlers={Flee: flee, CloseIn: close_in})
