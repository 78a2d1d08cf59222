"""What a character can do on their turn, and whom they are likely to attack."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rules.core.engine import Move, Table
from rules.core.engine.conditions import shown
from rules.core.engine.resolve import own_character, people
from rules.core.fight.actions import AimSpell, CloseIn, EndTurn, Flee
from rules.core.fight.distance import ground_gained, run_length
from rules.core.fight.turns import stands_back, still_up
from rules.core.limits import MENU
from rules.core.model import EVERYONE, Attack, Choice, Fight, Persona
from rules.core.model.fight import other
from rules.core.text import counted

LONGEST_CHOICE = 100
FEWEST_TARGETS = 8  # that a menu keeps room for, however much else there is to do


def state_of(table: Table, persona: Persona) -> str:
    """Someone's wounds and conditions, as everyone may see them."""
    back = ["standing back"] * stands_back(table, persona)
    return ", ".join([table.game.combat.wounds(table, persona), *shown(table, persona), *back])


def likely_target(table: Table, fight: Fight, who: Persona) -> Persona | None:
    """Whom they attacked last, else whom the party did, else the first enemy standing.

    A foe that already counts as beaten, such as a charmed one, is left until last.
    """
    enemies = fight.ids(other(fight.side_of(who.id)))
    beaten = None
    for id in (fight.aims.get(who.id, ""), *reversed(fight.aims.values()), *enemies):
        for found in still_up(table, [id]) if id in enemies else ():
            if not found.is_foe or table.game.combat.worth(table, found) is None:
                return found
            beaten = beaten or found
    return beaten


def take_aim(fight: Fight, who: Persona, target: Persona) -> None:
    fight.aims.pop(who.id, None)
    fight.aims[who.id] = target.id


def note_spell_at(table: Table, caster: Persona, spell: str, targets: Sequence[Persona]) -> None:
    """Remember what a character casts at their foes, for the card to offer it again."""
    fight = table.fight
    if table.audience is not EVERYONE:  # the card would give a secret casting away
        return
    if fight and caster.owner and targets and all(target.is_foe for target in targets):
        fight.spells[caster.id] = spell
        if not targets[1:] and fight.side_of(targets[0].id) == "foes":
            take_aim(fight, caster, targets[0])


def _favourites(fight: Fight, who: Persona, moves: list[Move], weapon: Move) -> list[Move]:
    """The fighting spells with buttons: the best that isn't dear, and the last cast or the next."""
    ranked = sorted(
        (move for move in moves if move.hostile and move.action.fits_a_button),
        key=lambda move: (move.price == "dear", -move.harm, move.price != "free"),
    )
    others = [move for move in ranked if move.spell != ranked[0].spell]
    last = [move for move in others if move.spell == fight.spells.get(who.id)]
    return ranked[:1] + (last or [move for move in others if move.harm > weapon.harm])[:1]


def _whom(move: Move) -> str:
    return getattr(move.action, "target", "")


def _fits(move: Move) -> bool:
    """Whether Discord has room for a move's code. A menu's choice holds more than a button."""
    if move.place == "menu":
        return len(move.action.code()) <= LONGEST_CHOICE
    return move.action.fits_a_button


def moves_of(table: Table, fight: Fight, who: Persona) -> tuple[Move, list[Move], list[Move]]:
    """The main move, those with buttons of their own, and the menu's."""
    target = likely_target(table, fight, who)
    assert target, "a fight that is won offers no moves"
    own = list(filter(_fits, table.game.combat.moves(table, who, target)))
    plain = Attack(target.id, who.id)
    attack = Move(f"Attack {target.name}", plain, state_of(table, target), verb="Attack")
    main = next((move for move in own if move.place == "main"), attack)
    buttons = [move for move in own if move.place != "menu" and move is not main]
    liked = _favourites(fight, who, own, main) if who.owner else []
    model = next((move for move in (*own, main) if move.verb), None)
    # The bot pays for no spell, so it falls back on a free one that beats the weapon.
    better = [move for move in liked if move.harm > main.harm and move.price != "dear"]
    free = next((move for move in better if move.price == "free"), None)
    buttons += [move._replace(careful=move is free) for move in liked if move not in better[:1]]
    if better:
        spares = not (free or any(move.careful for move in own))
        weapon = main._replace(place="button", careful=spares)
        main, buttons = better[0], [weapon, *buttons][isinstance(weapon.action, EndTurn) :]
    menu = [*buttons[2:], *(move for move in own if move.place == "menu" and move not in liked)]
    offered = [move.action for move in own]
    last = [move for move in _runs(table, fight, who) if move.action not in offered]
    aim = list(_other_marks(table, fight, who, own, target))
    menu = menu[: MENU - FEWEST_TARGETS - len(last) - len(aim)]
    room = MENU - len(menu) - len(last) - len(aim)
    attacks = list(islice(_at_others(table, fight, who, model), room)) if model else []
    spells = [move for move in menu if move.spell]
    rest = [move for move in menu if not move.spell]
    return main, buttons[:2], [*spells, *aim, *attacks[:3], *rest, *attacks[3:], *last]


def _other_marks(
    table: Table, fight: Fight, who: Persona, own: list[Move], target: Persona
) -> Iterator[Move]:
    if any(move.spell and _whom(move) == target.id for move in own):
        others = (id for id in fight.ids(fight.side_of(target.id)) if id != target.id)
        if any(still_up(table, [id]) for id in others):
            label = f"Cast at another {'target' if who.is_foe else 'foe'}…"
            yield Move(label, AimSpell(who.id), "Choose the spell and its target")


def spells_by_target(table: Table, fight: Fight, who: Persona) -> dict[str, list[Choice]]:
    """For each way of casting a spell at one enemy, the castings at those whom it could touch."""
    found: dict[str, list[Choice]] = {}
    for enemy in still_up(table, fight.ids(other(fight.side_of(who.id))))[:MENU]:
        for move in filter(_fits, table.game.combat.moves(table, who, enemy)):
            if move.spell and _whom(move) == enemy.id:
                way = move.priced.replace(f" on {enemy.name}", "", 1)
                choice = Choice(move.action.code(), move.label, state_of(table, enemy))
                found.setdefault(way, []).append(choice)
    return found


def _at_others(table: Table, fight: Fight, who: Persona, model: Move) -> Iterator[Move]:
    combat = table.game.combat
    for id in fight.ids(other(fight.side_of(who.id))):
        for enemy in still_up(table, [id]):
            action = model.action.having({"target": id})
            # One who is slain may still be up, to take a last turn.
            if action != model.action and action.fits_a_button and combat.health(table, enemy):
                yield Move(f"{model.verb} {enemy.name}", action, state_of(table, enemy))


def last_resort(table: Table, fight: Fight, who: Persona) -> Move:
    """The main move of someone with nobody in reach: closing in, if that gains any ground."""
    if yards := ground_gained(table, fight, who):
        return Move("Close in", CloseIn(who.id), f"a run of {counted(yards, 'yard')}", "main")
    spent = fight.distance and run_length(table, who)
    hint = "your side has come as far as you could run this round" if spent else ""
    return Move("End turn", EndTurn(fight.step, passing=True), hint, "main")


def _runs(table: Table, fight: Fight, who: Persona) -> Iterator[Move]:
    if not run_length(table, who):
        return
    if yards := ground_gained(table, fight, who):
        yield Move("Close in", CloseIn(who.id), f"Run {counted(yards, 'yard')} toward them")
    if fight.distance and (yards := ground_gained(table, fight, who, back=True)):
        yield Move("Fall back", CloseIn(who.id, True), f"Run {counted(yards, 'yard')} from them")
    yield Move("Flee", Flee(who.id), "Try to leave the fight")


def suggest_targets(table: Table, filled: Mapping[str, str]) -> Iterator[str | tuple[str, str]]:
    """Enemies still standing come first."""
    fight = table.fight
    if fight is None:
        yield from (persona.name for persona in table.company(Persona))
        yield from people(table)
        return
    me = own_character(table, Persona)
    side = (me and fight.side_of(me.id)) or "party"
    for id in fight.ids(other(side)):
        for foe in still_up(table, [id]):
            yield f"{foe.name}: {table.game.combat.wounds(table, foe)}", foe.name
    yield from (combatant.name for combatant in fight.combatants if combatant.side == side)
