"""The top of a catch-up: what its reader owes, with the buttons that settle it."""

from datetime import timedelta

from rules.core.absence.owed import Owed, all_owed
from rules.core.absence.pace import HALF_TIME, Timers
from rules.core.engine import Table, offers
from rules.core.fight.actions import ChooseTarget, ShowTracker
from rules.core.gm.group_check import Asked, RollAsked
from rules.core.gm.panel import ShowPanel, everything_waiting
from rules.core.model import Persona
from rules.core.sites.actions import Explore
from rules.core.text import counted, listed


def _time_left(table: Table, owed: Owed) -> str:
    timers = table.find(Timers)
    timer = timers.running.get(owed.key) if timers and owed.settle else None
    if not (timers and timer and timer.at):
        return ""
    ends = timer.at + HALF_TIME[timers.pace] * (timer.stage == "running")
    hours = round((ends - table.now) / timedelta(hours=1))
    return f" · {counted(hours, 'hour') if hours > 0 else 'minutes'} left"


def _place(table: Table, owed: Owed) -> str:
    if owed.group == table.group:
        return ""
    scene = table.scenes.of_group(owed.group) if table.scenes else None
    return f", in {scene.name}" if scene else ", in the main channel"


def _offer_to_settle(table: Table, owed: Owed) -> None:
    kind, _, id = owed.key.partition(":")
    if kind == "offer":
        offers.show_offer(table, table.get(offers.Offer, id))
    elif kind == "asked":
        table.button(f"Roll {table.get(Asked, id).what}", RollAsked(id), main=True)
    elif kind == "visit":
        table.button("Show the room", Explore())
    elif owed.by:
        table.button("Your turn", ChooseTarget(), main=True)
    else:
        table.button("The fight", ShowTracker(), main=True)


def tell_owed(table: Table, own: list[Persona]) -> None:
    user, told = table.user, len(table.events)
    for owed in all_owed(table).values():
        mine = [one.name for one in owed.by if user.id in (one.owner, table.player_of(one))]
        if mine or (user.is_gm and not owed.by):
            whose = f" for {listed(mine)}" if mine and len(own) != 1 else ""
            when = _place(table, owed) + _time_left(table, owed)
            table.note(f"You owe {owed.what}{whose}{when}", "bold")
            if owed.group == table.group:  # a press plays in the channel where it is made
                _offer_to_settle(table, owed)
    levels = {f"level:{one.id}" for one in own}
    with table.everyone():
        for waiting in everything_waiting(table):
            if waiting.key in levels and waiting.show:
                table.note(waiting.text, "bold")
                waiting.show(table)
    if user.is_gm and len(table.events) > told:
        table.button("Panel", ShowPanel())
