"""Playing with imported documents on a copy, to find faults that no bound describes."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot.features.validation.uploads import Fault
from bot.games.tables import trial_table
from rules.core.calendar import clock
from rules.core.engine import Game, Moment, Table
from rules.core.engine.suggestions import suggested
from rules.core.fight.live_card import draw
from rules.core.fight.turns import next_turn
from rules.core.model import Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.card import tell_room
from rules.core.sites.delve import Delve
from rules.core.sites.rooms import way_back
from rules.core.solo import outcomes
from rules.core.solo.choices import choices

logger = logging.getLogger(__name__)


def try_out(where: str, attempt: Callable[[], object]) -> None:
    """Run a step, and refuse the file on any error, since the rules trust their documents."""
    try:
        with suppress(Refusal):
            attempt()
    except Exception as error:
        logger.info("A file was refused at %s", where, exc_info=True)
        missing = f" It lacks or misnames {error}." if isinstance(error, KeyError) else ""
        raise Fault(where, "", f"the rules can't play with that.{missing}") from error


def rehearse_persona(table: Table, persona: Persona) -> None:
    roster, combat = table.game.roster, table.game.combat
    steps = (partial(roster.sheet, table, persona, whole) for whole in (True, False))
    for step in steps:
        try_out(persona.name, step)
    for reading in (roster.summary, roster.glance, combat.wounds, combat.initiative):
        try_out(persona.name, partial(reading, table, persona))
    with table.privately():
        try_out(persona.name, partial(suggested, table, "field", {"who": persona.id}))
    table.events.clear()


def _look_round(table: Table, visit: Visit) -> None:
    delve = Delve(table, visit)
    way_back(delve)
    tell_room(delve)


def rehearse(game: Game, stored: Mapping[str, bytes], now: datetime) -> None:
    """Draw every sheet, take a turn and live a day, to find what no bound describes."""
    table = trial_table(game, stored, now)
    table.unattended = True
    for persona in table.all(Persona):
        rehearse_persona(table, persona)
    try_out("the party's whereabouts", partial(table.fire, Moment.STATUS))
    for visit in table.all(Visit):
        try_out("the site being explored", partial(_look_round, table, visit))
    if saga := table.find(Saga):
        try_out("the story", partial(choices, table, saga))
        try_out("the story", partial(outcomes.rehearse, table, saga))
    if fight := table.fight:
        try_out("the fight", partial(draw, table, fight))
        try_out("the fight", partial(next_turn, table, fight))
    try_out("the next day", partial(clock.pass_days, table, 1))
