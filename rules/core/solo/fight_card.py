"""What play with no GM adds to a fight's card, and to the card of meeting foes in a site."""

from rules.core.engine import Table, User
from rules.core.engine.trial import tried
from rules.core.fight import live_card
from rules.core.fight.actions import Flee, ShowTracker
from rules.core.fight.distance import chance_to_flee
from rules.core.fight.turns import question_waiting, ready, still_up
from rules.core.model import Button, Fight, Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.sites.actions import SiteMove
from rules.core.solo import prospects, waiting
from rules.core.solo.actions import BreakOff, FightItOut, PlayFor
from rules.core.solo.words import at_finale
from rules.core.text import listed, percent, shortened

FINAL = "This fight is final: if the party falls, everyone dies."
LABEL = 40
FORLORN = 0.1  # the chance of escape below which flight isn't the first choice


def draw(table: Table, saga: Saga, fight: Fight) -> None:
    question = question_waiting(table)
    if not question and (why := prospects.why_halted(table, fight)):
        _ask(table, saga, fight, why)
    else:
        live_card.tell_fight(table, fight)
        if not question:
            _offer_turns(table, saga, fight)
        if waiting.in_company(table):
            _offer_in_company(table, fight)
        order = ShowTracker().code()
        table.events.sort(key=lambda event: getattr(event, "action", "") == order)  # it stays last
    if at_finale(saga):
        table.note(FINAL, "bold")
        table.events.insert(1, table.events.pop())


def _price(saga: Saga) -> str:
    leaves = "leaves this place, and " * (saga.screen == "site")
    return f"{leaves}costs {'doom' if at_finale(saga) else 'threat'} +1"


def _ask(table: Table, saga: Saga, fight: Fight, why: str) -> None:
    table.headline(f"Round {fight.round}: fight on, or flee?", "grim")
    table.note(f"{why}.", "bold")
    sure = prospects.why_hopeless(table, fight)
    label, how = ("Break off", "") if sure else ("Flee", "if they can, carrying the fallen. It ")
    table.note(f"{label}: {how}{_price(saga)}.")
    can_run = not sure and still_up(table, fight.ids("party"))
    chance = chance_to_flee(table, prospects.fastest(table, fight)) if can_run else bool(sure)
    leave = label if sure else f"{label} ({percent(chance)})", BreakOff(fight.step)
    stay = "Fight on", FightItOut(fight.step)
    first, second = (stay, leave) if chance < FORLORN else (leave, stay)
    table.button(*first, main=True)
    table.button(*second)
    table.button("Order", ShowTracker())


def _offer_turns(table: Table, saga: Saga, fight: Fight) -> None:
    up = [one for one in ready(table, fight) if table.player_of(one)]
    if up:
        live_card.add_button(table, "Fight it out", FightItOut(fight.step))
    if len(up) == 1 and not fight.held and prospects.goes_badly(table, fight, up[0]):
        run = Flee(up[0].id)
        theirs = table.copier()()  # the card is the same whoever has caused it to be drawn
        theirs.user = User(table.player_of(up[0]))
        if tried(theirs, run):
            whose = "Flight by every player" if waiting.in_company(table) else "Flight"
            table.note(f"{whose} {_price(saga)}.", "small")
            live_card.add_button(table, f"Flee ({percent(chance_to_flee(table, up[0]))})", run)


def _offer_in_company(table: Table, fight: Fight) -> None:
    if awaited := waiting.owed_in_fight(table):
        names = listed(one.name for one in awaited.by)
        how = "From Order, the leader can have me play for them, and so can anyone after a day."
        table.note(f"Waiting for {names}. {how}", "small")
    if handed := table.each(Persona, list(fight.handed)):
        table.note(f"I am playing for {listed(one.name for one in handed)}.", "small")
        live_card.add_button(table, "Take back my turns", FightItOut(fight.step, stop=True))


def offer_to_play_for(table: Table) -> None:
    """Behind Order, which is private, so that nobody is offered their own character."""
    awaited = waiting.owed_in_fight(table) if table.saga else None
    others = [one for one in awaited.by if table.player_of(one) != table.user.id] if awaited else []
    late = [one for one in others if waiting.may_play_for(table, one)]
    if late and (fight := table.fight):
        label = shortened(f"Play for {listed(one.name for one in late)}", LABEL)
        table.button(label, PlayFor(fight.step))


def offer_at_meeting(table: Table, saga: Saga) -> None:
    """Put Fight it out beside the Fight of a room's card that has just been told."""
    visit = table.find(Visit, table.group)
    if table.fight or not (visit and visit.meeting):
        return
    code = SiteMove(visit.step, "fight").code()
    for at, event in enumerate(table.events):
        if isinstance(event, Button) and event.action == code:
            table.events.insert(at + 1, Button("Fight it out", FightItOut(visit.step).code()))
            if at_finale(saga):
                table.note(FINAL, "bold")
            return
