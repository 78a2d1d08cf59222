"""How a fight with no GM stands: won, hopeless, or bad enough to give a player their turn back."""

from rules.core.engine import Table
from rules.core.fight.foe_turns import all_broken
from rules.core.fight.turns import still_up, victor
from rules.core.model import Fight, Persona
from rules.core.model.fight import Handover
from rules.core.model.saga import Saga
from rules.core.solo.words import players
from rules.core.text import listed

FRUITLESS_ROUNDS, LONG_ROUNDS = 6, 30
IN_DANGER = 50  # percent of health


def is_quiet(fight: Fight, who: Persona) -> bool:
    """Whether the bot plays someone because their player has kept the others waiting."""
    return who.id in fight.handed and fight.handed[who.id].quiet


def _attending(table: Table, fight: Fight, group: list[Persona]) -> list[Persona]:
    """Those of a group whose players are there to be asked."""
    return [
        one for one in group if one.owner and not (table.bot_plays(one) or is_quiet(fight, one))
    ]


def is_won(table: Table, saga: Saga, fight: Fight) -> bool:
    leaderless = saga.screen == "fight" and fight.leader and not still_up(table, [fight.leader])
    return bool(leaderless) or victor(table, fight) == "party" or all_broken(table, fight)


def is_decided(table: Table, saga: Saga, fight: Fight) -> bool:
    theirs = [one.id for one in players(table) if not is_quiet(fight, one)]
    fled = bool(theirs) and all(id in fight.fled for id in theirs)
    if fled or victor(table, fight) is not None or is_won(table, saga, fight):
        return True
    return not theirs and bool(why_hopeless(table, fight))  # with nobody left to ask


def why_hopeless(table: Table, fight: Fight) -> str:
    """Why a fight might be given up, as against what no weapon can harm."""
    rounds = fight.round - fight.pressed_on
    if rounds <= FRUITLESS_ROUNDS:
        return ""
    standing = still_up(table, fight.ids("foes"))
    unhurt = all(table.game.combat.health(table, foe) == 1 for foe in standing)
    if unhurt and len(standing) == len(fight.ids("foes")):
        return "Nothing has harmed the foes"
    return "Neither side can finish it" if rounds > LONG_ROUNDS else ""


def _health(table: Table, group: list[Persona]) -> int:
    shares = [min(max(table.game.combat.health(table, one), 0), 1) for one in group]
    return round(100 * sum(shares) / len(shares)) if shares else 0


def _fighters(table: Table, fight: Fight) -> list[Persona]:
    return [one for one in table.each(Persona, fight.ids("party")) if one.is_character]


def as_it_stands(table: Table, fight: Fight, who: Persona) -> Handover:
    party = _fighters(table, fight)
    return Handover(
        standing=[one.id for one in still_up(table, [one.id for one in party])],
        health=_health(table, [who]),
        party_health=_health(table, party),
    )


def why_stop(table: Table, fight: Fight, who: Persona, *, on_turn: bool = True) -> str:
    """What has changed since a handover that the player would want a say in, if anything.

    What calls for a move of their own waits for their turn.
    """
    then, now = fight.handed[who.id], as_it_stands(table, fight, who)
    lost = [id for id in then.standing if id not in (*now.standing, *fight.fled)]
    dead = [one.name for one in table.each(Persona, lost) if one.standing == "dead"]
    if fallen := dead or [one.name for one in table.each(Persona, lost)]:
        return f"{listed(fallen)} {'are' if fallen[1:] else 'is'} {'dead' if dead else 'down'}"
    if on_turn and who.id in now.standing and who.id not in then.standing:
        return f"{who.name} is up again"
    if on_turn and now.health < then.health and now.health <= IN_DANGER:
        return f"{who.name} is badly hurt"
    if now.party_health <= IN_DANGER < then.party_health:
        return "The party has lost half its health"
    return ""


def goes_badly(table: Table, fight: Fight, who: Persona) -> bool:
    now = as_it_stands(table, fight, who)
    fallen = len(now.standing) < len(_fighters(table, fight))
    return fallen or min(now.health, now.party_health) <= IN_DANGER


def why_halted(table: Table, fight: Fight) -> str:
    """Why the whole fight waits to be told whether to go on, on nobody's turn in particular."""
    # A player who is down, or is losing their turns, can't be stopped for on one of them.
    able = [id for id in fight.ids("party") if id in fight.acted or id not in fight.done]
    if not _attending(table, fight, still_up(table, able)):
        for one in _to_ask(table, fight):
            if one.id not in fight.handed:
                return f"{one.name} is down"
            if why := why_stop(table, fight, one, on_turn=False):
                return why
    return why_hopeless(table, fight)


def _to_ask(table: Table, fight: Fight) -> list[Persona]:
    """The players' characters who get no turn to choose on: the handed over and the fallen."""
    is_down, present = table.game.combat.is_down, _attending(table, fight, players(table))
    fallen = [one.id for one in present if one.id in fight.ids("party") and is_down(table, one)]
    return [one for one in present if one.id in (*fight.handed, *fallen)]


def go_on(table: Table, fight: Fight) -> None:
    """Settle a halt for all whom it asked, until things are worse than they are now."""
    for one in _to_ask(table, fight):
        fight.handed[one.id] = as_it_stands(table, fight, one)


def fastest(table: Table, fight: Fight) -> Persona:
    """Whoever would lead the party's flight."""
    standing = still_up(table, fight.ids("party"))
    return max(standing, key=lambda one: table.game.combat.speed(table, one))
