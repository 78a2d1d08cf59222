"""The cards that a timer brings: the reminder, the time-out and the pause."""

from collections.abc import Iterator

from rules.core.absence import pace
from rules.core.absence.away import GoAway
from rules.core.absence.owed import END, Owed, all_owed, settle
from rules.core.absence.pace import CarryOn, PausePlay, RemindLate, Timers, TimeUp
from rules.core.characters.roster import SetOrder
from rules.core.engine import Chapter, Table, offers
from rules.core.engine.dice import Dice
from rules.core.engine.offers import Offer
from rules.core.fight.careful import TACTICS, careful_move
from rules.core.fight.moves import moves_of
from rules.core.gm.group_check import Asked, terms
from rules.core.gm.own_roll import RollOwed
from rules.core.model import CHARACTER, EVERYONE, Button, Choice, Fight, Menu, Note, Persona
from rules.core.model.actions import CATCH_UP, Cast, Recap, Undo, Use
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import Explore
from rules.core.text import listed, shortened

LISTED = 10
ROOM = 3  # for buttons that settle something, beside Catch me up and More
LABEL = 32
UNLISTED: dict[type, str] = {Cast: "a spell", Use: "a potion"}  # moves that the card may not offer


def _who(owed: Owed) -> str:
    return listed(persona.name for persona in owed.by) or "the GM"


def _ping(table: Table, late: list[Owed]) -> None:
    table.ping(*(persona for owed in late for persona in owed.by))
    if any(not any(map(table.player_of, owed.by)) for owed in late):
        table.ping_gms()


def _turn_of(table: Table, fight: Fight, who: Persona) -> str:
    """Someone's name, with the move that their standing orders call for as things stand."""
    move, (main, buttons, menu) = careful_move(table, fight, who), moves_of(table, fight, who)
    named = (one.label for one in (main, *buttons, *menu) if one.action == move)
    label = next(named, UNLISTED.get(type(move), "")) if move else "no action"
    orders = f"orders: {table.order(who, TACTICS.id)}"
    return f"{who.name} ({'; '.join(filter(None, [label, orders]))})"


def _plan(table: Table, owed: Owed) -> str:
    """What the bot does once time is up, to follow “I will” or “I had to”."""
    if owed.kind == Asked.kind:
        return f"roll {table.get(Asked, owed.id).what} for {_who(owed)}"
    if owed.kind == Offer.kind:
        offer = table.get(Offer, owed.id)
        choice = None if offer.secret else offers.careful_choice(table, offer)
        label = "" if choice is None else f" “{offer.choices[choice][0]}”"
        return f"answer{label} for {_who(owed)}"
    if not owed.by:
        return "end the fight" if owed.key.endswith(END) else "play the foes' turn"
    fight = table.get(Fight, owed.id)
    return f"play for {listed(_turn_of(table, fight, who) for who in owed.by[:LISTED])}"


def _show_ways(table: Table, visit: Visit) -> None:
    """The room's own controls, drawn on a copy, since a reminder must change nothing."""
    controls: list[Button | Menu] = []
    if not (visit.meeting and visit.meeting.outcome):  # or else showing the room moves play on
        copy = table.copier()()
        copy.silent, copy.dice = False, Dice(0)
        copy.run(Explore())
        drawn = (event for event in copy.events if isinstance(event, Button | Menu))
        controls = [control for control in drawn if control.to is EVERYONE and not control.detail]
    table.events += controls
    if not controls:
        table.button("Show the room", Explore(), main=True)


def _show(table: Table, owed: Owed) -> None:
    """One thing that is owed, and its buttons. A fight's are on its own card, which comes next."""
    table.note(f"From {_who(owed)}: {owed.what}.", "bold")
    if owed.kind == Asked.kind:
        asked = table.get(Asked, owed.id)
        if said := terms(asked):
            table.note(said, "small")
        table.button(shortened(f"Roll {asked.what}", LABEL), RollOwed(asked.id), main=True)
    elif owed.kind == Offer.kind and not (offer := table.get(Offer, owed.id)).secret:
        offers.show_offer(table, offer)
    elif owed.kind == Visit.kind:
        _show_ways(table, table.get(Visit, owed.id))
    elif owed.kind == Fight.kind and owed.by:
        table.button("Standing orders", SetOrder())


def _show_all(table: Table, late: list[Owed]) -> None:
    """Buttons wait behind More if there is no room, or if they could be taken for another's."""
    front: list[str] = []
    for owed in late:
        with table.apart() as told:
            _show(table, owed)
        buttons = [event for event in told if isinstance(event, Button)]
        labels = [button.label for button in buttons]
        fits = not front or (len(front + labels) <= ROOM and set(front).isdisjoint(labels))
        for button in buttons[ROOM * fits :]:
            button.detail = True
        front += labels * fits
        table.events += told


def remind(table: Table, action: RemindLate) -> None:
    """Drawn again as things change, so that it names only what is still owed."""
    late = [owed for key, owed in all_owed(table).items() if key in action.keys]
    if not late:
        table.headline("No longer waiting")
        table.button(CATCH_UP, Recap())
        return
    table.headline("Still waiting")
    _show_all(table, late[:LISTED])
    running = {key: timer for key, timer in table.ensure(Timers).running.items() if timer.at}
    if timed := [owed for owed in late[:LISTED] if owed.settle and owed.key in running]:
        pauses = any(running[owed.key].unanswered >= pace.MOVES_UNANSWERED for owed in timed)
        then = "pause play" if pauses else listed(_plan(table, owed) for owed in timed)
        timer, half = running[timed[0].key], pace.HALF_TIME[table.house_rule(pace.PACE.id)]
        # This reminder's own half starts now, and is saved only after it.
        is_new = timer.stage == "running" and not timer.reminder
        at = table.now + half if is_new else pace.deadline(table, timed[0])
        table.tell(Note(f"I will {then}", "small", at=at))
    table.button(CATCH_UP, Recap())
    _ping(table, late)


def _ways_to_excuse(table: Table, owed: Owed) -> Iterator[tuple[str, GoAway]]:
    for id in dict.fromkeys(one.master or one.id for one in owed.by):
        if (one := table.find(Persona, id)) and one.is_character and one.standing == "active":
            yield f"bot plays {one.name}", GoAway(id, "bot")
            yield f"sit {one.name} out", GoAway(id)


def _offer_to_excuse(table: Table, owed: Owed) -> None:
    """So that a player who has vanished doesn't cost the table the whole time again."""
    chair, ways = "Leader" if table.bot_is_gm else "GM", list(_ways_to_excuse(table, owed))
    if ways[2:]:
        choices = [Choice(go.code(), label[0].upper() + label[1:]) for label, go in ways]
        table.tell(Menu(f"{chair}: until they are back", "", "", choices))
        return
    for label, go in ways:
        table.button(f"{chair}: {label}", go)


def _ask_about_the_vanished(table: Table, owed: Owed) -> None:
    gone = [one for one in owed.by if one.is_character and pace.has_vanished(table, one, owed.key)]
    if gone and not table.bot_is_gm:
        names = listed(one.name for one in gone)
        table.note(f"GM: that is twice running for {names}. Shall I stop waiting for them?", "bold")
        table.ping_gms()


def time_up(table: Table, action: TimeUp) -> None:
    if (owed := all_owed(table).get(action.key)) is None:
        return
    if owed.brief and table.fight and (held := table.fight.held):
        title, line = f"{_who(owed)}'s follow-up lapses", f"{held.text} None was chosen in an hour."
    else:
        title, line = f"Time is up for {_who(owed)}", f"I had to {_plan(table, owed)}."
    settle(table, owed, owed.by)
    table.lead(title, "plain", line)
    _ping(table, [owed])
    table.button(CATCH_UP, Recap())
    if not owed.brief:
        _ask_about_the_vanished(table, owed)
        _offer_to_excuse(table, owed)
    if not table.bot_is_gm:
        table.button("GM: undo", Undo(table.seq))


def pause(table: Table, action: PausePlay) -> None:
    table.headline("Play is paused")
    table.note("Time has run out three times in a row, so I have stopped the timers.")
    if owed := all_owed(table).get(action.key):
        table.note(f"Carry on, and I will {_plan(table, owed)}.")
        table.button("Carry on", CarryOn(action.key), main=True)
    table.note("Any move, roll or /say starts them again.", "small")
    table.button(CATCH_UP, Recap())
    table.ping(*table.party(Persona))
    table.ping_gms()


def _is_resumed(table: Table, action: CarryOn) -> bool:
    return not pace.is_paused(table, action.key)


def carry_on(table: Table, action: CarryOn) -> None:
    players = {table.player_of(one) for one in table.all(Persona, CHARACTER)}
    if not (table.user.is_gm or table.user.id in players):
        raise Refusal("That is for those who are playing. Join with /char new, or use /char back.")
    if _is_resumed(table, action):
        raise Refusal("Play is no longer paused. Use the newest card.")
    table.headline("Play goes on")
    if (owed := all_owed(table).get(action.key)) and owed.settle and owed.group == table.group:
        table.then = TimeUp(action.key)


CHAPTER = Chapter(
    handlers={RemindLate: remind, TimeUp: time_up, PausePlay: pause, CarryOn: carry_on},
    spent={CarryOn: _is_resumed},
)
