"""The top of a catch-up: what its reader owes or whom play awaits, and the buttons for it."""

from msgspec.structs import replace

from rules.core.absence.away import ComeBack, GoAway
from rules.core.absence.late import LABEL
from rules.core.absence.owed import Owed, all_owed
from rules.core.absence.pace import CarryOn, by_post, deadline, is_paused
from rules.core.characters.roster import SetOrder
from rules.core.engine import Table, offers
from rules.core.engine.offers import Offer
from rules.core.fight.actions import ActNow, ChooseTarget, PostFight, ShowTracker
from rules.core.fight.live_card import may_act_early
from rules.core.gm.group_check import Asked
from rules.core.gm.own_roll import RollOwed
from rules.core.gm.panel import ShowPanel, everything_waiting
from rules.core.model import Button, Note, Persona
from rules.core.model.sites import Visit
from rules.core.sites.actions import Explore
from rules.core.text import listed, shortened, written

AWAITED = 3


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


def _when_due(table: Table, owed: Owed, text: str, paused: list[Owed]) -> Note:
    if owed in paused:
        return Note(f"{text}. Play is paused.")
    due = deadline(table, owed)
    return Note(text + ", due" * bool(due), at=due)


def _tell_awaited(table: Table, own: list[Persona], others: list[Owed], paused: list[Owed]) -> None:
    """Only in the reader's own scenes, since another's may be private."""
    table.note(f"You owe nothing. It is {written(table.calendar.day)}.", "bold")
    groups = {table.group, *(table.scenes.group_of(one) for one in own if table.scenes)}
    known = [owed for owed in others if table.user.is_gm or owed.group in groups]
    for owed in known[:AWAITED]:
        who = listed(one.name for one in owed.by) or "the GM"
        text = f"Waiting for {who}: {owed.what}{_place(table, owed)}"
        table.tell(_when_due(table, owed, text, paused))
    if not (known or table.bot_is_gm or table.user.is_gm):
        table.note("Waiting for the GM to go on.")
    for owed in [one for one in paused if one.settle and one.group == table.group][:1]:
        table.button("Carry on", CarryOn(owed.key))


def offer_absence(table: Table, own: list[Persona]) -> None:
    characters = [one for one in own if one.is_character]
    if characters and by_post(table):
        table.button("Standing orders", SetOrder())
        if any(one.away for one in characters):
            table.button("I'm back", ComeBack())
        else:
            table.button("I'll be away", GoAway())


def tell_owed(table: Table, own: list[Persona], *, acted: bool) -> None:
    """A reader who has `acted` has just ended any pause here, though that isn't saved yet."""
    user, told = table.user, len(table.events)
    everyones = list(all_owed(table).values())
    stopped = (owed for owed in everyones if is_paused(table, owed.key))
    paused = [owed for owed in stopped if not (acted and owed.group == table.group)]
    for owed in everyones:
        mine = [one.name for one in owed.by if user.id in (one.owner, table.player_of(one))]
        if mine or (user.is_gm and not owed.by):
            whose = f" for {listed(mine)}" if mine and len(own) != 1 else ""
            text = f"You owe {owed.what}{whose}{_place(table, owed)}"
            table.tell(replace(_when_due(table, owed, text, paused), style="bold"))
            if owed.group == table.group:  # a press plays in the channel where it is made
                _offer_to_settle(table, owed)
    owes = len(table.events) > told
    if not owes:
        _tell_awaited(table, own, everyones, paused)
    early = may_act_early(table, table.fight) if table.fight else []
    if any(table.player_of(one) == user.id for one in early):
        table.button("Act now", ActNow(), main=not owes)
    levels = {f"level:{one.id}" for one in own}
    with table.everyone():
        for waiting in everything_waiting(table):
            if waiting.key in levels and waiting.show:
                table.note(waiting.text, "bold")
                waiting.show(table)
                if isinstance(button := table.events[-1], Button):
                    button.by = user.id  # the level is the owner's, whoever plays meanwhile
    if user.is_gm:
        table.button("Panel", ShowPanel())
