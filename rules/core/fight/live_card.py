"""The fight's one live card: the order, whose turn it is, and their moves."""

from collections import Counter
from collections.abc import Iterator

from rules.core.engine import Chapter, Moment, Move, Table, acting, offers
from rules.core.engine.game import Waiting
from rules.core.engine.resolve import controls
from rules.core.engine.trial import chance_of, first_rolls
from rules.core.fight.actions import (
    ActNow,
    AutomateFoes,
    ChooseFoeMove,
    ChooseTarget,
    EndFight,
    EndTurn,
    MobAttack,
    PlayAbsent,
    PostFight,
    ShowTracker,
    TakeTurn,
)
from rules.core.fight.foe_turns import all_broken, are_automatic, called, foes_up
from rules.core.fight.moves import likely_target, moves_of, state_of, suggest_targets
from rules.core.fight.turns import asked_of, current, question_waiting, ready, still_up, victor
from rules.core.limits import MENU
from rules.core.model import Action, Attack, Choice, Fight, Persona
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.events import Button, Menu
from rules.core.model.fight import Combatant, Held, Slot, other
from rules.core.model.upgrades import Upgrade
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, percent, stacked
from rules.core.text.words import roll_call

BUTTONS = 5
LINES = 8  # of the order on the live card
STATES = 3  # the commonest conditions of a mob; Order has them all
NAMED = 12  # past this many, some of a mob are counted instead
# Which buttons a full card keeps, by their Actions. A character's own moves rank 1.
_NEED = {"EndTurn": 0, "ActNow": 2, "Flee": 3, "FightItOut": 4, "Recap": 5, "ShowTracker": 6}
_ENDINGS = {
    "party": "The foes are beaten",
    "foes": "Nobody in the party is left fighting",
    "nobody": "Nobody is left standing",
}


def draw(table: Table, fight: Fight) -> None:
    if not table.saga:  # whose own card shows the fight
        tell_fight(table, fight)


def tell_fight(table: Table, fight: Fight) -> None:
    up, left = ready(table, fight), victor(table, fight)
    question = question_waiting(table)
    if left == "foes" and all(one.side == "foes" for one in fight.combatants):
        table.headline("Nobody of the party is in the fight")
    elif left and not question:
        table.headline(_ENDINGS[left], "good" if left == "party" else "grim")
    else:
        table.headline(f"Round {fight.round}: {_whose_turn(table, fight, up)}")
    _order(table, fight, marked=not left)
    if question:
        offers.show_offer(table, question)
        table.ping(*filter(None, [table.find(Persona, question.about)]))
    elif left:
        table.note("Waiting for the GM.", "small")
        table.button("End the fight", EndFight(fight.began, settle=left == "party"), main=True)
    else:
        _turn(table, fight, up)
    table.button("Order", ShowTracker())
    if may_act_early(table, fight):
        add_button(table, "Act now", ActNow())


def add_button(table: Table, label: str, action: Action) -> None:
    """Add a button to the fight's card. If that is full, the least needed goes to its menu."""
    table.button(label, action)
    buttons = [event for event in table.events if isinstance(event, Button)]
    if len(buttons) <= BUTTONS:
        return

    spares = (one for one in reversed(buttons) if not one.main)
    spare = min(spares, key=lambda one: _NEED.get(one.action.partition("[")[0], 1))
    table.events.remove(spare)
    if spare.action == ActNow().code():  # the menu is for whoever is up, and Order has this too
        return
    menu = next((event for event in table.events if isinstance(event, Menu)), None)
    if menu is None:
        table.tell(menu := Menu("Other moves", "", "", []))
    others = [one for one in menu.choices if one.value not in (spare.action, action.code())]
    menu.choices = [*others[: MENU - 1], Choice(spare.action, spare.label)]


def may_act_early(table: Table, fight: Fight) -> list[Persona]:
    """The players' own whose turn is yet to come. Only play by post invites them to take it now."""
    if table.house_rule("pace") == "live" or question_waiting(table) or victor(table, fight):
        return []
    over, party = {*fight.acted, *fight.done}, set(fight.ids("party"))
    later = [id for slot in fight.order[fight.at + 1 :] for id in slot.ids if id in party - over]
    return [one for one in still_up(table, later) if table.player_of(one)]


def _whose_turn(table: Table, fight: Fight, up: list[Persona]) -> str:
    if question := question_waiting(table):
        return f"{asked_of(table, question)} to answer"
    if not up or fight.slot is None:
        return "nobody can act"
    return f"{fight.slot.label if fight.by_sides else called(fight, up)} to act"


def _order(table: Table, fight: Fight, *, marked: bool) -> None:
    """A line for each character and each mob, from whoever is up if there is no room for all."""
    mob_of = {combatant.id: combatant.mob for combatant in fight.combatants}
    groups: dict[str, list[str]] = {}
    for slot in fight.order:
        for id in slot.ids:
            groups.setdefault(mob_of[id] or id, []).append(id)
    for one in _unplaced(fight):
        groups.setdefault(one.mob or one.id, []).append(one.id)
    foes = {one.id for one in fight.combatants if one.side == "foes"}
    up = set(fight.slot.ids if fight.slot and marked else ())
    rows = list(groups.items())
    start = next((n for n, (_, ids) in enumerate(rows) if ids[0] in up), 0) if rows[LINES:] else 0
    for label, ids in (rows[start:] + rows[:start])[:LINES]:
        row = "Foe · " * (ids[0] in foes) + _group(table, label, ids)
        if ids[0] in up:
            table.note(f"▶ {row}", "bold")
        else:
            table.note(row)
    notes = [
        f"{len(rows) - LINES} more in the order" if rows[LINES:] else "",
        f"{counted(fight.distance, 'yard')} apart" if fight.distance else "",
        *_absent(table, fight),
    ]
    if any(notes):
        table.note(" · ".join(filter(None, notes)), "small")


def _group(table: Table, label: str, ids: list[str]) -> str:
    members = [table.get(Persona, id) for id in ids]
    if len(members) == 1:
        return f"{members[0].name}: {state_of(table, members[0])}"
    wounds = Counter(table.game.combat.wounds(table, member) for member in members)
    counts = ", ".join(f"{number} {state}" for state, number in wounds.items())
    marked = (one for one in members if one.conditions and table.game.combat.health(table, one) > 0)
    borne = Counter(c.name for one in marked for c in one.conditions if not c.secret)
    states = [f"{name} ×{number}" for name, number in borne.most_common(STATES)]
    summary = " · ".join([counts if len(wounds) > 1 else next(iter(wounds)), *states])
    return f"{stacked(label, len(members))}: {summary}"


def _unplaced(fight: Fight) -> list[Combatant]:
    """Those who are here, but have no turn this round."""
    placed = {id for slot in fight.order for id in slot.ids}
    return [c for c in fight.combatants if c.id not in placed and c.id not in fight.fled]


def _absent(table: Table, fight: Fight) -> Iterator[str]:
    fled = [c.name for c in fight.combatants if c.id in fight.fled]
    idle = [one.name for one in still_up(table, [c.id for c in _unplaced(fight)])]
    broken = [p.name for p in still_up(table, [id for id in fight.routed if id not in fight.fled])]
    for why, names in (("Caught unawares", idle), ("Trying to flee", broken), ("Fled", fled)):
        if names:
            yield f"{why}: {_names(names)}"


def _names(names: list[str], said: str = "") -> str:
    return roll_call(names, said) if len(names) <= NAMED else f"{len(names)} of them"


def _turn(table: Table, fight: Fight, up: list[Persona]) -> None:
    players = [persona for persona in up if table.player_of(persona)]
    table.ping(*players)
    if fight.held:
        _held(table, fight, fight.held)
    elif len(players) == 1:
        if fight.by_sides:
            table.note(f"Still to act: {players[0].name}.")
        offer_moves(table, fight, players[0])
    elif players:
        table.note(f"Still to act: {listed(persona.name for persona in players[:NAMED])}.")
        label = "Attack or close in" if fight.distance else "Attack"
        table.button(label, TakeTurn(fight.step), main=True)
        table.button("Other moves", ChooseTarget())
        table.button("End turn", EndTurn(fight.step, passing=True))
    elif any(map(table.bot_plays, up)):
        table.button("Play their turn", PlayAbsent(), main=True)
        table.button("End turn", EndTurn(fight.step))
    elif up:
        table.note("Waiting for the GM.", "small")
        table.button("Roll their attacks", MobAttack(fight.step), main=True)
        if not are_automatic(table, fight):
            table.button("Roll for foes from now on", AutomateFoes(fight.began))
        table.button("End turn", EndTurn(fight.step))
        if all_broken(table, fight):
            table.button("Let them go", EndFight(fight.began, settle=True))
        _offer_foes_move(table, fight, up[0])
    else:
        table.button("End turn", EndTurn(fight.step), main=True)


def _offer_foes_move(table: Table, fight: Fight, foe: Persona) -> None:
    """Let the GM aim the next foe by hand, at the fallen as well, or see its other moves."""
    present = table.each(Persona, fight.ids(other(fight.side_of(foe.id)))[: MENU - 1])
    enemies = [one for one in present if one.standing == "active" and not fight.distance]
    choices = [
        Choice(Attack(one.id, foe.id).code(), f"Attack {one.name}", state_of(table, one))
        for one in enemies
    ]
    # Some have only powers, and no plain attack.
    aims = choices[1:] and first_rolls(table, lambda t: t.run(Attack(enemies[0].id, foe.id)))
    # Every foe has this, or the card would show which of them can cast.
    rest = Choice(ChooseFoeMove().code(), "Spells and other moves…", "Only the GM sees them")
    table.tell(Menu(f"GM: {foe.name}'s move", "", "", [rest, *(choices if aims else ())]))


def _held(table: Table, fight: Fight, held: Held) -> None:
    table.note(held.text)
    for place, (label, code) in enumerate(held.choices[:3]):
        table.tell(Button(label, code, main=not place))
    if rest := [Choice(code, label) for label, code in held.choices[3:]]:
        table.tell(Menu("Or choose", "", "", rest))
    table.button("End turn", EndTurn(fight.step))


def _with_odds(table: Table, move: Move) -> Move:
    """A GM may want to keep a foe's numbers back, so only the bot as GM gives the odds."""
    chance = chance_of(table, lambda trial: trial.run(move.action))
    return move if chance is None else move._replace(label=f"{move.label} ({percent(chance)})")


def offer_moves(table: Table, fight: Fight, who: Persona, *, early: bool = False) -> None:
    """Someone's buttons and menu. Ahead of their turn, there is no turn to end."""
    main, buttons, menu = moves_of(table, fight, who)
    weapon = next((move for move in (main, *buttons) if isinstance(move.action, Attack)), None)
    for place, move in enumerate((main, *buttons)):
        if table.saga and move is weapon:
            move = _with_odds(table, move)
        if early and isinstance(move.action, EndTurn):
            continue
        if move.hint and (move.place != "menu" or move.spell):
            table.note(f"{move.spell or move.label}: {move.hint}", "small")
        table.button(move.priced, move.action, main=not place)
    choices = {move.action.code(): move for move in menu}.items()
    if choices:
        table.tell(Menu("Other moves", "", "", [Choice(c, m.priced, m.hint) for c, m in choices]))
    if main.action != (end := EndTurn(fight.step, passing=True)) and not early:
        table.button("End turn", end)


def mine(table: Table, fight: Fight) -> Persona:
    """Whom this user plays now: their own character, then a henchman, then for the GM anyone."""
    up = [one for one in ready(table, fight) if one.owner and controls(table, one)]
    if not up:
        who = acting(table, Persona)
        up_now = fight.slot.label if fight.slot else "nobody"
        had = who.id in fight.acted or who.id in fight.done
        raise Refusal(f"{who.name} has had their turn." if had else f"It is {up_now}'s turn.")
    return max(up, key=lambda one: (table.player_of(one) == table.user.id, one.is_character))


def choose_move(table: Table, action: ChooseTarget) -> None:
    fight = current(table)
    who = mine(table, fight)
    if likely_target(table, fight, who) is None:
        raise Refusal("Nobody is left to fight. The GM ends the fight from its newest card.")
    table.headline(f"{who.name}'s turn")
    offer_moves(table, fight, who)


def show_tracker(table: Table, action: ShowTracker) -> None:
    fight = current(table)
    table.headline(f"Round {fight.round}: {_whose_turn(table, fight, ready(table, fight))}")
    for slot in fight.order:
        if slot.ids:
            _show_slot(table, slot, slot is fight.slot)
    for line in _absent(table, fight):
        table.note(line, "small")
    if table.user.is_gm:
        if foes_up(table, fight) and not victor(table, fight):
            table.button("Roll their attacks", MobAttack(fight.step), main=True)
        table.button("End the fight", EndFight(fight.began))
        table.note("/gm fight add, remove and order change who fights, and when.", "small")
    if any(table.player_of(one) == table.user.id for one in may_act_early(table, fight)):
        table.button("Act now", ActNow())
    table.fire(Moment.OVERVIEW)
    table.button(CATCH_UP, Recap())
    table.button("Post the card again", PostFight())


def _show_slot(table: Table, slot: Slot, is_up: bool) -> None:
    members = [table.get(Persona, id) for id in slot.ids]
    lead = f"{'▶ ' if is_up else ''}{slot.rank[0]} · "
    if len(members) == 1:
        line = f"{lead}{members[0].name}: {state_of(table, members[0])}"
        table.note(line, "bold" if is_up else "plain")
        return
    standing = f"{len(still_up(table, slot.ids))} of {len(members)} up"
    table.note(f"{lead}{slot.label}: {standing}", "bold" if is_up else "plain")
    alike: dict[str, list[str]] = {}
    for member in members:
        alike.setdefault(state_of(table, member), []).append(member.name)
    for state, names in alike.items():
        table.note(f"· {state}: {_names(names, slot.label)}")


def post_fight(table: Table, action: PostFight) -> None:
    fight = current(table)
    table.play_on(table.saga or fight)
    table.note("The fight's card is at the bottom of the channel.")


def _waiting(table: Table) -> Iterator[Waiting]:
    if fight := table.fight:
        text = (
            f"The fight. Round {fight.round}: {fight.slot.label if fight.slot else 'nobody'} to act"
        )
        if won := fight.round and victor(table, fight):
            beaten = "The foes are beaten" if won == "party" else "The party is down"
            text = f"{beaten}, and the fight has yet to be ended."
        yield Waiting(f"fight:{fight.id}", text, button=("The fight", ShowTracker()))


CHAPTER = Chapter(
    handlers={ShowTracker: show_tracker, ChooseTarget: choose_move, PostFight: post_fight},
    upgrades=[Upgrade(to=2, replaces=["record tracker*"])],  # a migration drops its old message
    waiting=_waiting,
    cards={Fight: draw},
    suggestions={"target": suggest_targets},
)
