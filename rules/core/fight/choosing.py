"""Private cards from which to act ahead of one's turn, aim a spell, or play a foe by hand."""

from rules.core.engine import Chapter, Moment, Table, acting
from rules.core.engine.resolve import controls
from rules.core.fight.actions import ActNow, AimSpell, ChooseFoeMove
from rules.core.fight.foe_turns import called, foes_up
from rules.core.fight.live_card import may_act_early, offer_moves
from rules.core.fight.moves import moves_of, spells_by_target
from rules.core.fight.turns import current, ready, victor
from rules.core.model import Action, Choice, Fight, Menu, Persona
from rules.core.refusal import Refusal

KINDS = 4  # of foe, each with a menu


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


def _foes_to_play(table: Table, fight: Fight) -> list[Persona]:
    """The next of each kind that is up."""
    mobs, first = {one.id: one.mob for one in fight.combatants}, dict[str, Persona]()
    for foe in () if victor(table, fight) else foes_up(table, fight):
        first.setdefault(mobs[foe.id] or foe.id, foe)
    return list(first.values())


def _offer_foes_moves(table: Table, fight: Fight, foe: Persona) -> None:
    main, buttons, menu = moves_of(table, fight, foe)
    moves = {move.action.code(): move for move in (main, *buttons, *menu)}
    choices = [Choice(code, move.priced, move.hint) for code, move in moves.items()]
    table.tell(Menu(f"Play {foe.name} yourself", "", "", choices))


def choose_foe_move(table: Table, action: ChooseFoeMove) -> None:
    fight = current(table)
    if not (foes := _foes_to_play(table, fight)[:KINDS]):
        raise Refusal("No foe has a move left this turn. Use the fight's newest card.")
    table.headline(f"{called(fight, foes)} to act")
    for foe in foes:
        _offer_foes_moves(table, fight, foe)


def _in_overview(table: Table) -> None:
    fight = current(table)
    for foe in _foes_to_play(table, fight)[:1] if table.user.is_gm else ():
        _offer_foes_moves(table, fight, foe)


CHAPTER = Chapter(
    handlers={ActNow: act_now, AimSpell: aim_spell, ChooseFoeMove: choose_foe_move},
    hooks={Moment.OVERVIEW: _in_overview},
)
