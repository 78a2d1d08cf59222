"""The top of a catch-up: what its reader owes, with the buttons that settle it."""

from rules.core.absence.late import LABEL
from rules.core.absence.owed import Owed, all_owed
from rules.core.absence.pace import deadline
from rules.core.engine import Table, offers
from rules.core.engine.offers import Offer
from rules.core.fight.actions import ChooseTarget, PostFight, ShowTracker
from rules.core.gm.group_check import Asked
from rules.core.gm.own_roll import RollOwed
from rules.core.gm.panel import ShowPanel, everything_waiting
from rules.core.model import Note, Persona
from rules.core.model.sites import Visit
from rules.core.sites.actions import Explore
from rules.core.text import listed, shortened


def _place(table: Table, owed: Owed) -> str:
    if owed.group == table.group:
        return ""
    scene = table.scenes.of_group(owed.group) if table.scenes else None
    return f", in {scene.name}" if scene else ", in the main channel"


def _offer_to_settle(table: Table, owed: Owed) -> None:
    if owed.kind == Offer.kind:
        offer = table.get(Offer, owed.id)
        is_theirs = table.user.is_gm or any(one.owner == table.user.id for one in owed.by)
        if is_theirs or not offer.secret:  # a stand-in isn't shown a character's secrets
            offers.show_offer(table, offer)
    elif owed.kind == Asked.kind:
        what = table.get(Asked, owed.id).what
        table.button(shortened(f"Roll {what}", LABEL), RollOwed(owed.id), main=True)
    elif owed.kind == Visit.kind:
        table.button("Show the room", Explore())
    elif owed.brief:
        table.button("Show the choices", PostFight(), main=True)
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
            due = deadline(table, owed)
            text = f"You owe {owed.what}{whose}{_place(table, owed)}" + ", due" * bool(due)
            table.tell(Note(text, "bold", at=due))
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
