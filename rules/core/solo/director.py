"""The bot as GM. After each action it does all that a GM would, until a player has a choice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rules.core.calendar import clock
from rules.core.engine import Moment, Table, User, offers
from rules.core.fight.actions import EndFight, MobAttack
from rules.core.fight.turns import question_waiting, still_up
from rules.core.model import CHARACTER, EVERYONE, GM, AnyEvent, Button, Fight, Menu, Persona, Tone
from rules.core.model.saga import Saga
from rules.core.model.sites import OUTSIDE, Visit
from rules.core.sites.actions import Camp, Explore, PlaceParty, SiteMove
from rules.core.sites.finding import by_id
from rules.core.sites.turns import end_visit
from rules.core.solo import fight_card, ledger, outcomes, party, peril, quests
from rules.core.solo.prospects import is_decided, is_won
from rules.core.solo.quiet import is_closed, quietly, run_openly, run_quietly, without_gm
from rules.core.solo.rounds import Stretch, quiet_players, result_of
from rules.core.solo.words import at_finale, players, solo_of
from rules.core.text import listed

DIRECTOR = User(GM, is_gm=True, name="The referee")
DECLINED = {
    "buying": "No trader will take that. Leave out the price to pay the going one.",
    "selling": "No trader will pay that. Leave out the price to be offered half its worth.",
    "hire": "They won't come. A town has hirelings.",
    "journey": "Not now. Journeys begin from a town.",
}
REQUESTS = ("selling", "approval", "gear")
MOST_STEPS = 500
LEFT_FOR_DEAD = 1  # in 6, that one who falls in a lost fight never gets up


@contextmanager
def as_gm(table: Table) -> Iterator[None]:
    manner = table.user, table.guarded, table.amended
    table.user, table.guarded, table.amended, table.audience = DIRECTOR, False, True, EVERYONE
    try:
        yield
    finally:
        table.user, table.guarded, table.amended = manner


def close_accounts(table: Table) -> None:
    """Do what follows any action, such as telling who paid, behind More."""
    with quietly(table):
        table.fire(Moment.ACTED)
    table.totals.clear()


def direct(table: Table) -> None:
    if (saga := table.saga) is None:
        return
    if isinstance(table.then, MobAttack):
        table.then = None
    table.totals.clear()  # they have been told
    quiet = quiet_players(table)  # while the table still knows who has pressed
    with as_gm(table):
        for _ in range(MOST_STEPS):
            with ledger.earnings(table):
                if not (answer(table) or _fight(table, saga, quiet) or _go_on(table, saga)):
                    break
            close_accounts(table)
    table.events[:] = [event for event in without_gm(table.events) if not is_closed(table, event)]
    if table.fight or saga.peril or not table.find(Visit, table.group):  # the room is past
        table.events[:] = [event for event in table.events if not _is_room_control(event)]
    fight_card.offer_at_meeting(table, saga)
    shown = (event.action for event in table.events if isinstance(event, Button))
    in_site = saga.screen == "site" and not (table.fight or saga.peril)
    if in_site and not any(code.startswith(SiteMove.__name__) for code in shown):
        table.button("Back to the room", Explore(), main=True)


def _is_room_control(event: AnyEvent) -> bool:
    if isinstance(event, Menu):
        return any(one.value.startswith(SiteMove.__name__) for one in event.choices)
    return isinstance(event, Button) and event.action.startswith((SiteMove.__name__, Camp.__name__))


def answer(table: Table) -> bool:
    """Settle one question that is the GM's, or a companion's."""
    offer = next((o for o in offers.waiting(table) if offers.answerer(table, o) == GM), None)
    if offer is None:
        return False
    choice = solo_of(table).ruling(table, offer) if offer.for_gm else -1
    if not offer.choices[choice][1] or not (offer.for_gm or offer.choices[1:]):
        table.drop(offer)
        if why := next((DECLINED[t] for t in DECLINED if offer.topic.startswith(t)), ""):
            table.note(why, "bold")
    elif offer.topic in table.game.combat.pauses or offer.topic.startswith(REQUESTS):
        # A player is waiting to hear how a blow has landed, or what the answer is.
        with table.apart() as told:
            offers.settle(table, offer, choice)
        table.events += told
    else:
        with quietly(table):
            offers.settle(table, offer, choice)
    return True


def _fight(table: Table, saga: Saga, quiet: set[int]) -> bool:
    """Play on until a player has a choice. Returns whether the fight has ended."""
    if (fight := table.fight) is None:
        return False
    stretch = Stretch(table, fight, quiet)
    with table.apart() as told:
        for _ in range(MOST_STEPS):
            if not answer(table) and (_is_over(table, saga, fight) or not stretch.step()):
                break
            close_accounts(table)
    if not _is_over(table, saga, fight):
        stretch.tell(told)
        return False
    end_fight(table, saga, fight, partial(stretch.tell, told))
    return True


def _is_over(table: Table, saga: Saga, fight: Fight) -> bool:
    return not question_waiting(table) and is_decided(table, saga, fight)


def end_fight(
    table: Table, saga: Saga, fight: Fight, tell: Callable[[str, Tone], None] | None = None
) -> None:
    solo, won = solo_of(table), is_won(table, saga, fight)
    beaten = not won and not still_up(table, [one.id for one in table.company(Persona)])
    (tell or table.lead)(*result_of(fight, won=won, beaten=beaten))
    if won and still_up(table, fight.ids("foes")):
        table.note("The rest have no fight left in them, and you let them go.")
    with table.in_detail():  # for the chronicle
        table.headline(
            f"A fight {'won' if won else 'lost' if beaten else 'broken off'}", story=True
        )
    first = len(table.events)
    run_quietly(table, EndFight(fight.began))
    # Its first line of story is the outcome, which the title has told.
    next(event for event in table.events[first:] if event.story).detail = True
    if beaten:
        _leave_for_dead(table, saga)
    solo.tidy(table)
    visit = table.find(Visit, table.group)
    if visit and won and players(table):
        run_openly(table, Explore())
        return
    if visit:
        run_quietly(table, PlaceParty(by_id(visit.site), OUTSIDE))
    if saga.screen in ("fight", "site"):
        saga.screen = ""
        if not won:
            _forfeit(saga, ["robbed", "days:3"] * beaten + ["threat"])
    if beaten and table.party(Persona):
        table.note("You wake in a ditch, robbed.", "bold", story=True)


def _leave_for_dead(table: Table, saga: Saga) -> None:
    last = at_finale(saga)
    dead = [one for one in table.party(Persona) if last or table.dice.die() <= LEFT_FOR_DEAD]
    if dead:
        odds = f"After a defeat, {LEFT_FOR_DEAD} in 6 of the fallen die, whatever their wounds."
        why = "This near the end, the beaten are not spared." if last else odds
        table.note(f"Left on the field: {listed(one.name for one in dead)}. {why}")
    for one in dead:
        with quietly(table):
            solo_of(table).kill(table, one, "left on the field")


def _forfeit(saga: Saga, costs: list[str]) -> None:
    """Give up what victory would have brought, though a story with more to come goes on."""
    sequels = [word for word in saga.pending if word.startswith("next:")]
    saga.pending = [*costs, *sequels]


def _go_on(table: Table, saga: Saga) -> bool:
    """Take the story one step further, if it isn't waiting for a player."""
    if table.fight or saga.ending or saga.screen == "cause":
        return False
    solo = solo_of(table)
    if not any(one.standing == "active" for one in table.all(Persona, CHARACTER)):
        quests.end(table, saga, "death")
        return True
    solo.tidy(table)
    if answer(table):  # sharing out finds may have raised a question
        return True
    if saga.screen == "site" and _is_through(table, saga):
        return True
    if peril.looms(table, saga):
        return False
    if table.calendar.remaining:
        run_quietly(table, clock.Resume(table.calendar.day.toordinal()))
        return True
    quests.follow_calendar(table, saga)
    if saga.screen == "site":
        return _watch_site(table, saga)
    if saga.screen in ("episode", "town"):
        return False
    if not players(table) and saga.faces_fight:
        return False  # until a newcomer can take part in it
    _next_beat(table, saga)
    return True


def _next_beat(table: Table, saga: Saga) -> None:
    saga.screen, saga.votes, saga.step = "", {}, saga.step + 1
    if saga.pending:
        outcomes.settle(table, saga)
    elif saga.quest and saga.threat >= quests.MOST_THREAT and not at_finale(saga):
        quests.finish(table, saga, won=False)
    elif saga.agenda:
        outcomes.carry_out(table, saga, saga.agenda.pop(0))
    else:
        _come_to_town(table, saga)


def _is_through(table: Table, saga: Saga) -> bool:
    """End a site whose farthest room is won, on the card that won it. Guards wait for a press."""
    visit = table.find(Visit, table.group)
    if visit is None or visit.room != saga.goal or visit.meeting or not players(table):
        return False
    if saga.faces_fight and not visit.challenged:
        return False
    if not saga.faces_fight:  # or the room's card has said it
        table.note(outcomes.site_words(table, saga, 1), "bold")
    with quietly(table):  # with no word of leaving, as the room's guards may be yet to come
        end_visit(table, visit)
    saga.screen = ""
    return True


def _watch_site(table: Table, saga: Saga) -> bool:
    visit = table.find(Visit, table.group)
    if visit is None:
        table.note(outcomes.site_words(table, saga, 2), "bold")
        saga.screen = ""
        _forfeit(saga, outcomes.leaving(table, saga))
    elif not players(table):
        run_quietly(table, PlaceParty(by_id(visit.site), OUTSIDE))
    elif visit.meeting and visit.meeting.ambush == "foes" and not visit.meeting.fight:
        # The fight may be over within this reply, which then draws the room afresh.
        table.events[:] = [event for event in table.events if not _is_room_control(event)]
        run_openly(table, SiteMove(visit.step, "fight"))  # the surprised have no other choice
    else:
        return False
    return True


def _come_to_town(table: Table, saga: Saga) -> None:
    saga.screen, saga.person = "town", None
    if "town" not in saga.visited:
        saga.visited.append("town")
        solo_of(table).come_to_town(table)
    if table.party(Persona):
        party.fill(table)
    if not (saga.quest or saga.offered):
        quests.make_offers(table, saga)
