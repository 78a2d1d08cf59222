"""Handing turns to the bot as GM: a player's own for a whole fight, or a quiet player's."""

from rules.core.absence import owed
from rules.core.engine import Table
from rules.core.fight.distance import try_to_flee
from rules.core.fight.turns import question_waiting, still_up, this_turn
from rules.core.model import Fight, Note, Persona
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import SiteMove
from rules.core.solo import director, prospects, waiting
from rules.core.solo.actions import BreakOff, FightItOut, PlayFor
from rules.core.solo.words import why_absent
from rules.core.text import listed

MOVED_ON = "The fight has moved on since that card. /play brings back the present one."


def play_for(table: Table, action: PlayFor) -> None:
    this_turn(table, action.step)
    if not table.saga or (awaited := waiting.owed_in_fight(table)) is None:
        raise Refusal("The fight isn't waiting for a player. Use its newest card.")
    late = [one for one in awaited.by if table.player_of(one) != table.user.id] or awaited.by
    if not table.user.may("lead"):
        _own(table)
    names = listed(one.name for one in late)
    if not (late := [one for one in late if waiting.may_play_for(table, one)]):
        raise Refusal(f"{names} may take a day over it. Until then, only the leader can ask.")
    with director.as_gm(table):
        owed.settle(table, awaited, late)
    table.note(f"I played for {listed(one.name for one in late)}, as asked.", "small")


def _own(table: Table) -> list[Persona]:
    """The presser's characters and henchmen."""
    own = [one for one in table.company(Persona) if table.player_of(one) == table.user.id]
    if not table.saga:
        raise Refusal("That is for a game with no GM. /char away has me play for you.")
    if not own:
        raise Refusal(f"{why_absent(table)} /play lets you join as someone new.")
    return own


def is_stale(table: Table, action: FightItOut) -> bool:
    if fight := table.fight:
        return fight.step != action.step
    visit = table.find(Visit, table.group)
    return not (visit and visit.meeting and visit.step == action.step)


def fight_it_out(table: Table, action: FightItOut) -> None:
    """Only note the handover: the director plays the turns, as it does the companions'."""
    own = _own(table)
    if is_stale(table, action):
        raise Refusal(MOVED_ON)
    if not table.fight:
        with table.apart() as told:
            table.run(SiteMove(action.step, "fight"))
        for event in told:  # the result will lead, but a potion drunk is still news
            event.detail |= not isinstance(event, Note) or event.text.startswith("Initiative")
        table.events += told
    fight, names = table.get(Fight, table.group), listed(one.name for one in own)
    if action.stop:
        fight.handed = {id: then for id, then in fight.handed.items() if id not in _ids(own)}
        waiting.tell_given_back(table, own)
        return
    if prospects.why_hopeless(table, fight):
        fight.pressed_on = fight.round
        fight.handed.clear()  # the same blows would do no better
        prospects.go_on(table, fight)
        table.note("The party fights on.")
        return
    if prospects.why_halted(table, fight):
        prospects.go_on(table, fight)
    for one in own:
        fight.handed[one.id] = prospects.as_it_stands(table, fight, one)
    if waiting.in_company(table):
        table.note(f"Turns left to me, until the fight goes badly: {names}.", "small")


def _ids(group: list[Persona]) -> list[str]:
    return [one.id for one in group]


def break_off(table: Table, action: BreakOff) -> None:
    """A hopeless fight is simply left. From any other, the fastest must get the party clear."""
    if not table.user.may("lead"):
        _own(table)
    fight, saga = this_turn(table, action.step), table.saga
    if not saga or question_waiting(table) or not prospects.why_halted(table, fight):
        raise Refusal(MOVED_ON)
    standing = still_up(table, fight.ids("party"))
    with director.as_gm(table):
        runner = prospects.fastest(table, fight)
        if prospects.why_hopeless(table, fight) or try_to_flee(table, fight, runner):
            director.end_fight(table, saga, fight)
            return
    table.note(f"{runner.name} tries to lead the party away, and is caught.", "bold", story=True)
    fight.done += _ids(standing)
    prospects.go_on(table, fight)
