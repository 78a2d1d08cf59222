"""A player asks for a night's rest, and the GM decides, as for a journey."""

from rules.core.engine import Chapter, Moment, Table, acting, offers
from rules.core.model import Action, Persona
from rules.core.model.actions import Rest
from rules.core.refusal import Refusal

TOPIC = "rest"


class ProposeRest(Action, frozen=True):
    routine = True
    whole_party = True


def offer_to_propose(table: Table) -> None:
    if not (table.bot_is_gm or table.fight):
        table.button("Propose a rest", ProposeRest())


def propose_rest(table: Table, action: ProposeRest) -> None:
    if table.bot_is_gm:
        raise Refusal("There is no GM to ask. /play shows when you can rest.")
    if table.fight:
        raise Refusal("Nobody rests in a fight. Ask again once it is over.")
    who = "The GM" if table.user.is_gm else acting(table, Persona).name
    _lapse(table)
    table.headline("Proposed: a night's rest")
    choices = {"GM: rest a night": Rest(days=1), "GM: not now": None}
    offers.offer(table, TOPIC, f"{who} would rest for the night. The GM decides.", choices)
    if not table.user.is_gm:
        table.ping_gms()


def _lapse(table: Table) -> None:
    offers.lapse(table, TOPIC)


CHAPTER = Chapter(
    handlers={ProposeRest: propose_rest}, hooks={Moment.RECOVERY: _lapse, Moment.FIGHT: _lapse}
)
