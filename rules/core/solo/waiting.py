"""Whom the others are waiting for, so that a player who goes quiet stops nobody for long."""

from datetime import datetime, timedelta

from rules.core.absence import owed
from rules.core.engine import Table
from rules.core.fight.turns import question_waiting
from rules.core.model import Document, Persona, Text
from rules.core.model.saga import Saga
from rules.core.solo.words import players

PATIENCE = timedelta(days=1)


class Awaited(Document, kw_only=True):
    """Since when each character has kept the others waiting. Any move by their player ends it."""

    kind = "awaited"
    since: dict[Text, datetime] = {}


def in_company(table: Table) -> bool:
    return len({table.player_of(one) for one in players(table)} - {0}) > 1


def is_quiet(table: Table, one: Persona) -> bool:
    awaited = table.find(Awaited)
    since = awaited.since.get(one.id) if awaited else None
    if since is None or table.player_of(one) == table.user.id:
        return False
    return table.now.timestamp() - since.timestamp() >= PATIENCE.total_seconds()


def owed_in_fight(table: Table) -> owed.Owed | None:
    """The turn or the answer that the fight is waiting for, if it is a player's."""
    question = question_waiting(table)
    key = f"offer:{question.id}" if question else "fight:"
    return next((one for one in owed.owed_here(table) if one.by and one.key.startswith(key)), None)


def _yet_to_vote(table: Table, saga: Saga) -> list[Persona]:
    """Once a vote is open. When all have voted and it is still undecided, that is everyone."""
    present = [one for one in players(table) if not one.away] if saga.votes else []
    return [one for one in present if one.id not in saga.votes] or present


def keep_time(table: Table) -> None:
    """Someone who has been quiet for a day stays so, or each turn of theirs would take another."""
    saga, stored = table.saga, table.find(Awaited)
    if saga is None or not (stored or in_company(table)):
        return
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
