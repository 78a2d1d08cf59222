"""Private cards from which a player acts ahead of their turn, or aims a spell."""

from rules.core.engine import Chapter, Table, acting
from rules.core.engine.resolve import controls
from rules.core.fight.actions import ActNow, AimSpell
from rules.core.fight.live_card import may_act_early, offer_moves
from rules.core.fight.moves import spells_by_target
from rules.core.fight.turns import current, ready
from rules.core.model import Action, Fight, Menu, Persona
from rules.core.refusal import Refusal


def _early(table: Table, fight: Fight) -> list[Persona]:
    return [one for one in may_act_early(table, fight) if table.player_of(one) == table.user.id]


def as_meant(table: Table, action: Action) -> Action:
    """A player who could act early, and presses a move of whoever is up, is shown their own."""
    named = getattr(action, "actor", "")
    actor = table.find(Persona, named) if named else None
    if actor is None or controls(table, actor) or (fight := table.fight) is None:
        return action
    if actor in ready(table, fight) and _early(table, fight):
        table.set_audience(action := ActNow())
    return action


def act_now(table: Table, action: ActNow) -> None:
    fight = current(table)
    own = _early(table, fight)
    if not own:
        if any(table.player_of(one) == table.user.id for one in ready(table, fight)):
            raise Refusal("It is your turn already. Use the other buttons on the fight's card.")
        raise Refusal("You have no turn to take early just now. The card pings you for your next.")
    who = max(own, key=lambda one: one.is_character)
    table.headline(f"{who.name}: act now")
    table.note(f"This spends {who.name}'s turn in round {fight.round}.")
    offer_moves(table, fight, who, early=True)


def aim_spell(table: Table, action: AimSpell) -> None:
    fight, who = current(table), acting(table, Persona, action.actor)
    spells = spells_by_target(table, fight, who)
    if not spells:
        raise Refusal(f"{who.name} has no spell for any one foe now. Use the fight's newest card.")
    table.headline(f"{who.name} casts what, at whom?")
    for way, choices in spells.items():
        table.tell(Menu(way, "", "", choices))


CHAPTER = Chapter(handlers={ActNow: act_now, AimSpell: aim_spell})
