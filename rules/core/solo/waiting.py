"""Whom the others are waiting for, so that a player who goes quiet stops nobody for long."""

from datetime import datetime, timedelta

from rules.core.absence import owed
from rules.core.engine import Table
from rules.core.fight.turns import question_waiting
from rules.core.model import EVERYONE, Document, Persona, Text
from rules.core.model.saga import Saga
from rules.core.solo.words import players
from rules.core.text import listed

PATIENCE = timedelta(days=1)


class Awaited(Document, kw_only=True):
    """Since when each character has kept the others waiting. Any move by their player ends it."""

    kind = "awaited"
    since: dict[Text, datetime] = {}
    taken_over: list[Text] = []  # those of them whom the bot has said that it fights for


def in_company(table: Table) -> bool:
    return len({table.player_of(one) for one in players(table)} - {0}) > 1


def is_quiet(table: Table, one: Persona) -> bool:
    awaited = table.find(Awaited)
    since = awaited.since.get(one.id) if awaited else None
    if since is None or table.player_of(one) == table.user.id:
        return False
    return table.now.timestamp() - since.timestamp() >= PATIENCE.total_seconds()


def tell_taken_over(table: Table, one: Persona) -> None:
    """Once in an absence, however many fights it lasts."""
    awaited = table.ensure(Awaited)
    if one.id in awaited.since and one.id not in awaited.taken_over:
        awaited.taken_over.append(one.id)
        why = f"{one.name} has kept the others waiting for a day"
        table.note(f"{why}, so I fight for them until their player acts.", "bold")


def tell_given_back(table: Table, own: list[Persona], *, openly: bool = True) -> None:
    if awaited := table.find(Awaited):
        ids = {one.id for one in own}
        awaited.taken_over = [id for id in awaited.taken_over if id not in ids]
    with table.apart(EVERYONE if openly else table.user.id) as told:
        table.note(f"{listed(one.name for one in own)}: no longer played by me.")
    table.events += told


def _welcome_back(table: Table, awaited: Awaited) -> None:
    taken = [one for one in players(table) if one.id in awaited.taken_over]
    if own := [one for one in taken if table.player_of(one) == table.user.id]:
        # A public line would turn a private reply into the table's.
        openly = any(e.to is EVERYONE and not (e.detail or e.card) for e in table.events)
        tell_given_back(table, own, openly=openly)


def owed_in_fight(table: Table) -> owed.Owed | None:
    """The turn or the answer that the fight is waiting for, if it is a player's."""
    question = question_waiting(table)
    key = f"offer:{question.id}" if question else "fight:"
    return next((one for one in owed.owed_here(table) if one.by and one.key.startswith(key)), None)


def may_play_for(table: Table, one: Persona) -> bool:
    """Whether the presser may have the bot make someone's move."""
    user = table.user
    if user.may("lead") or table.player_of(one) == user.id:
        return True
    return is_quiet(table, one) and user.id in map(table.player_of, table.company(Persona))


def _yet_to_vote(table: Table, saga: Saga) -> list[Persona]:
    """Once a vote is open. When all have voted and it is still undecided, that is everyone."""
    present = [one for one in players(table) if not one.away] if saga.votes else []
    return [one for one in present if one.id not in saga.votes] or present


def keep_time(table: Table) -> None:
    """Someone who has been quiet for a day stays so, or each turn of theirs would take another."""
    saga, stored = table.saga, table.find(Awaited)
    if saga is None or not (stored or in_company(table)):
        return
    if stored:
        _welcome_back(table, stored)
    turn = owed_in_fight(table) if table.fight else None
    late = {one.id for one in (turn.by if turn else _yet_to_vote(table, saga))}
    before, since = stored.since if stored else {}, {}
    for one in players(table) if in_company(table) else ():
        if one.id in late or is_quiet(table, one):
            heard = table.player_of(one) == table.user.id
            since[one.id] = table.now if heard else before.get(one.id, table.now)
    if since:
        table.ensure(Awaited).since = since
    elif stored:
        table.drop(stored)
