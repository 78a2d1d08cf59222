"""What play by post adds as a wait begins: its deadline, a catch-up, and pings."""

from rules.core.absence.owed import Owed, next_move, owed_here
from rules.core.absence.pace import by_post, deadline
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.offers import Offer
from rules.core.fight.live_card import add_button
from rules.core.fight.turns import question_waiting
from rules.core.gm.group_check import Asked
from rules.core.model import EVERYONE, Button, Document, Fight, Note
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.documents import seq_of
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.sites.actions import Explore, SiteMove

_WAYS_ON = (SiteMove.__name__, Explore.__name__)


def _tell_deadline(table: Table, owed: Owed) -> None:
    if at := deadline(table, owed):
        table.tell(Note("That chance lapses" if owed.brief else "Time is up", "small", at=at))


def _under_test(table: Table, asked: Asked) -> None:
    for owed in owed_here(table) if by_post(table) else ():
        if (owed.kind, owed.id) == (Asked.kind, asked.id):
            more = table.events.pop()  # which stays last, as on every card
            _tell_deadline(table, owed)
            table.button(CATCH_UP, Recap())
            table.events.append(more)


def _under_turn(table: Table, live: Document) -> None:
    if not (by_post(table) and table.fight):
        return
    question = question_waiting(table)
    key = f"{Offer.kind}:{question.id}" if question else f"{Fight.kind}:"
    if (owed := next((o for o in owed_here(table) if o.key.startswith(key)), None)) is None:
        return
    _tell_deadline(table, owed)
    if not owed.by and not table.bot_is_gm:
        table.ping_gms()
    add_button(table, CATCH_UP, Recap())


def _call_gm(table: Table) -> None:
    """Ping the GM for a question that someone else's move has just put to them."""
    if not by_post(table) or table.bot_is_gm or (table.user.is_gm and table.user.id):
        return
    on_live_card = question_waiting(table)
    for owed in owed_here(table):
        is_new = owed.kind == Offer.kind and seq_of(owed.id) == table.seq
        if is_new and not owed.by and not (on_live_card and on_live_card.id == owed.id):
            _ping_beside(table, owed.id)
            return


def _ping_beside(table: Table, offer: str) -> None:
    shown = (e for e in table.events if isinstance(e, Button) and e.to is EVERYONE)
    card = next((e.card for e in shown if f'"{offer}"' in e.action), None)
    with table.apart() as pings:
        table.ping_gms()
    if all(ping in table.events for ping in pings):
        return
    # In a fight, the reply may be an edit of the card that was pressed, and that pings nobody.
    if card is None or (not card and table.fight):
        with table.announcing():
            table.note("A question waits for the GM.")
            table.ping_gms()
        return
    for ping in pings:
        ping.card = card
    table.events += pings


def room_card(table: Table) -> int | None:
    """The number of the card, of those told so far, that has the party's next move in a site."""
    shown = (e for e in reversed(table.events) if isinstance(e, Button) and e.to is EVERYONE)
    ways = (e for e in shown if not e.detail and e.action.partition("[")[0] in _WAYS_ON)
    return next((way.card for way in ways), None)


def ping_movers(table: Table) -> None:
    """Ping, on the room's card, those to whom the GM has just handed the next move."""
    if not by_post(table) or table.bot_is_gm or not table.user.is_gm:
        return
    if (card := room_card(table)) is None:
        return
    movers = (one for owed in next_move(table) for one in owed.by)
    with table.apart() as pings:
        table.ping(*(one for one in movers if table.player_of(one) != table.user.id))
    for ping in pings:
        ping.card = card
    table.events += pings


def _call_movers(table: Table) -> None:
    """Only as the wait begins, and not whenever the GM shows the room."""
    if by_post(table) and table.user.is_gm and table.user.id and table.find(Visit, table.group):
        before = table.copier(as_found=True)()
        if [owed.key for owed in next_move(before)] != [owed.key for owed in next_move(table)]:
            ping_movers(table)


def _call_the_awaited(table: Table) -> None:
    _call_gm(table)
    _call_movers(table)


CHAPTER = Chapter(
    footers={Asked: _under_test, Fight: _under_turn, Saga: _under_turn},
    hooks={Moment.MOVED_ON: _call_the_awaited},
)
