"""The gaze that kills or petrifies, and shutting the eyes against it (ruling monster-gaze)."""

from copy import copy

from rules.black_death import powers
from rules.black_death.checks import task, with_luck
from rules.black_death.creature import Creature
from rules.black_death.harm import is_down, slay
from rules.core import offers
from rules.core.action import Action, Who
from rules.core.conditions import lift, use
from rules.core.fight import Fight
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.words import percent

GAZE = "gaze"  # a tag, and the topic of its offers


class MeetGaze(Action, frozen=True):
    """Open the eyes for this round, and Dodge each gaze."""

    who = Who.NOBODY
    looker: str
    luck: bool = False


@powers.named
def stare(table: Table, gazer: Creature, victim: Creature) -> None:
    """Eyes count as shut until their owner answers, so that nobody dies of being slow to."""
    fight = table.find(Fight)
    if victim.is_foe or (fight and fight.round == 1 and fight.ambush == fight.side_of(gazer.id)):
        if use(table, victim, f"{GAZE} of {gazer.id}", "round"):
            powers.trigger(table, gazer, "gaze", victim)
    elif use(table, victim, GAZE, "round"):
        if not victim.condition("eyes_shut"):
            powers.afflict(table, victim, "eyes_shut", by=gazer)
        if table.unattended:
            return
        offers.lapse(table, GAZE, victim)
        choices: dict[str, Action | None] = {f"Look: {victim.name}": MeetGaze(victim.id)}
        if victim.luck:
            choices[f"Look, with Luck: {victim.name}"] = MeetGaze(victim.id, luck=True)
        text = (
            f"{victim.name} attacks on 4D with eyes shut, or may risk the gaze of {gazer.name}. "
            f"A Dodge avoids it: {_odds(table, victim)}."
        )
        offers.offer(table, GAZE, text, choices, about=victim)


def _odds(table: Table, victim: Creature) -> str:
    dodge = task(table, victim, "dodge", tags=(GAZE,))
    if not victim.luck:
        return percent(dodge.chance)
    lucky = with_luck(table, copy(victim), dodge)
    return f"{percent(dodge.chance)}, or {percent(lucky.chance)} with Luck"


def look(table: Table, action: MeetGaze) -> None:
    looker = table.get(Creature, action.looker)
    if is_down(table, looker):
        raise Refusal(f"{looker.name} is in no state to look.")
    if shut := looker.condition("eyes_shut"):
        lift(table, looker, shut, quietly=True)
    for gazer in powers.enemies_of(table, looker):
        if not is_down(table, looker):
            powers.trigger(table, gazer, "gaze", looker, luck=action.luck and looker.luck > 0)
    if is_down(table, looker):
        table.lead(f"{looker.name} meets the gaze", "grim")
    else:
        table.lead(f"{looker.name} looks, and avoids the gaze this round", "good")


@powers.named
def strike_dead(table: Table, gazer: Creature, victim: Creature) -> None:
    slay(table, victim, f"the gaze of {gazer.name}", by=gazer)
