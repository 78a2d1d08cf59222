"""Initiative, rounds and turns."""

from collections.abc import Mapping
from typing import TypeVar

from rules.core import limits
from rules.core.engine import Moment, Table
from rules.core.engine.conditions import run_out
from rules.core.engine.offers import Offer
from rules.core.model import FOE, Action, Fight, Persona
from rules.core.model.documents import seq_of
from rules.core.model.fight import Combatant, Held, Side, Slot
from rules.core.refusal import Refusal

P = TypeVar("P", bound=Persona)


class AskFirst(Exception):
    """What is being done looks like a slip. The message says why."""


class FightInTheWay(Refusal):
    """Something has to wait for a fight, which the GM is offered to end."""

    def __init__(self, why: str, began: int = 0) -> None:
        super().__init__(why)
        self.began = began


def foes_here(table: Table, kind: type[P]) -> list[P]:
    """The creatures made for this group's fight, standing or not. Other scenes have their own."""
    combatants = table.fight.combatants if table.fight else ()
    found = (table.find(kind, c.id) for c in combatants if c.id.startswith(FOE))
    return [foe for foe in found if foe]


def current(table: Table) -> Fight:
    fight = table.fight
    if fight is None:
        raise Refusal("There is no fight on. The GM begins one with /gm fight start.")
    return fight


def still_up(table: Table, ids: list[str]) -> list[Persona]:
    is_down, up = table.game.combat.is_down, []
    for id in ids:
        persona = table.find(Persona, id)
        if persona and persona.standing == "active" and not is_down(table, persona):
            up.append(persona)
    return up


def join(table: Table, fight: Fight, personas: list[Persona], side: Side, mob: str = "") -> None:
    """Enrol combatants. Latecomers roll initiative and take their place in this round."""
    if len(fight.combatants) + len(personas) > limits.COMBATANTS:
        raise Refusal(f"A fight holds {limits.COMBATANTS} combatants. Try /gm battle for armies.")
    newcomers = [Combatant(persona.id, persona.name, side, mob) for persona in personas]
    fight.combatants += newcomers
    table.involved.update({persona.id: None for persona in personas if not mob})
    if not fight.round:
        return
    for slot in _slots(table, fight, newcomers):
        shared = [s for s in fight.order if s.label == slot.label and (mob or fight.by_sides)]
        if shared:
            shared[0].ids += slot.ids
            continue
        place = sum(1 for other in fight.order if other.rank >= slot.rank)
        fight.order.insert(place, slot)
        fight.at += place <= fight.at and len(fight.order) > 1


def this_turn(table: Table, step: int) -> Fight:
    """The fight, if it is still at the turn for which a button was drawn."""
    fight = current(table)
    if step != fight.step:
        up = fight.slot.label if fight.slot else "nobody"
        raise Refusal(f"That turn is already over. It is round {fight.round}, and {up} is up.")
    return fight


def victor(table: Table, fight: Fight) -> str | None:
    """Who is left, once one side has nobody on their feet."""
    party, foes = _anyone_up(table, fight.ids("party")), _anyone_up(table, fight.ids("foes"))
    return None if party and foes else "party" if party else "foes" if foes else "nobody"


def _anyone_up(table: Table, ids: list[str]) -> bool:
    # From the back, and one at a time: the first fall first, and most go unread.
    is_down = table.game.combat.is_down
    for id in reversed(ids):
        persona = table.find(Persona, id)
        if persona and persona.standing == "active" and not is_down(table, persona):
            return True
    return False


def question_waiting(table: Table) -> Offer | None:
    """The offer, if any, that the whole fight waits for."""
    pauses = table.game.combat.pauses
    asked = table.all(Offer) if pauses else ()
    return next((o for o in asked if o.topic in pauses and o.group == table.group), None)


def asked_of(table: Table, question: Offer) -> str:
    about = None if question.for_gm else table.find(Persona, question.about)
    return about.name if about else "the GM"


def leave(table: Table, fight: Fight, persona: Persona) -> None:
    """Take someone out of the fight. If it was their turn alone, the next begins."""
    fight.combatants = [c for c in fight.combatants if c.id != persona.id]
    was_up = fight.slot is not None and fight.slot.ids == [persona.id]
    drop_from_order(fight, persona.id)
    fight.fled = [id for id in fight.fled if id != persona.id]
    fight.routed = [id for id in fight.routed if id != persona.id]
    if was_up:
        next_turn(table, fight)


def drop_from_order(fight: Fight, id: str) -> None:
    for slot in fight.order:
        slot.ids = [other for other in slot.ids if other != id]
    if fight.held and fight.held.persona == id:
        fight.held = None


def note_turn(table: Table, persona: Persona) -> None:
    """Record that someone has taken their action for this round, in their turn or out of it."""
    fight = table.fight
    if fight is None or fight.slot is None or fight.side_of(persona.id) is None:
        return
    fight.moved_on = False
    if table.guarded:
        _check_may_act(table, fight, persona)
    if persona.id in fight.acted:
        if table.guarded:
            raise AskFirst(f"{persona.name} has already acted this round.")
        with table.in_detail():
            table.note(f"{persona.name} has already acted this round.", "small")
        return
    fight.acted.append(persona.id)
    if persona.id not in fight.slot.ids:
        table.note(
            f"Out of turn: {fight.slot.label} is up. This is {persona.name}'s turn for the round.",
            "small",
        )


def _check_may_act(table: Table, fight: Fight, persona: Persona) -> None:
    question = question_waiting(table)
    if question and seq_of(question.id) != table.seq:
        raise AskFirst(f"The fight is waiting for {asked_of(table, question)} to answer.")
    if persona.id not in fight.fled and not any(persona.id in slot.ids for slot in fight.order):
        raise AskFirst(f"{persona.name} was caught unawares, and has no turn this round.")


def hold(table: Table, persona: Persona, text: str, choices: Mapping[str, Action]) -> bool:
    """Keep someone's turn open for a choice that their attack has earned.

    Returns False if it isn't their turn, or nobody can be asked: then offer it on the card instead.
    """
    fight = table.fight
    in_turn = fight and fight.slot and persona.id in fight.slot.ids
    if not (fight and in_turn and choices and table.player_of(persona)) or table.unattended:
        return False
    if fight.held and fight.held.persona != persona.id:  # on a side's turn, one at a time
        return False
    codes = [(label, action.code()) for label, action in choices.items()]
    fight.held = Held(persona=persona.id, seq=table.seq, text=text, choices=codes)
    return True


def next_turn(table: Table, fight: Fight) -> None:
    """Move on to the next slot in which someone can act, or at most a whole round."""
    if fight.slot:
        _count_down(table, fight, fight.slot, through_turn=True)
    fight.at += 1
    open_turn(table, fight)


def open_turn(table: Table, fight: Fight) -> None:
    """Start the turn of the slot at `fight.at`, passing over any in which nobody can act."""
    fight.step += 1
    fight.held, fight.moved_on = None, False
    last_round = fight.round + 1
    while True:
        if fight.at >= len(fight.order):
            if fight.round == last_round and fight.order:
                fight.at -= 1
                return
            _new_round(table, fight)
            if not fight.order:
                return
        slot = fight.order[fight.at]
        if slot.label not in fight.begun:
            fight.begun.append(slot.label)
            _count_down(table, fight, slot, through_turn=False)
            present = still_up(table, slot.ids)
            fight.done += [p.id for p in present if not table.game.combat.start_turn(table, p)]
            fight.done += [p.id for p in present if stands_back(table, p)]
        over = (*fight.done, *fight.acted)
        if _anyone_up(table, [id for id in slot.ids if id not in over]):
            return
        _count_down(table, fight, slot, through_turn=True)
        fight.at += 1


def stands_back(table: Table, who: Persona) -> bool:
    """A hireling who is no fighter takes no turn, until only such as they are left standing."""
    is_servant = table.game.combat.is_servant
    if not (who.master and is_servant(table, who) and (fight := table.fight)):
        return False
    up = still_up(table, fight.ids("party"))
    return who in up and not all(one.master and is_servant(table, one) for one in up)


def ready(table: Table, fight: Fight) -> list[Persona]:
    """Those who may still act this turn, or whose turn is held open."""
    if fight.slot is None:
        return []
    over = {*fight.done, *fight.acted} - {fight.held and fight.held.persona}
    return still_up(table, [id for id in fight.slot.ids if id not in over])


def _new_round(table: Table, fight: Fight) -> None:
    fight.round += 1
    fight.at = 0
    fight.begun, fight.acted, fight.done, fight.closed = [], [], [], {}
    table.fire(Moment.ROUND)
    if fight.round == 1 or table.game.combat.rolls_initiative(table):
        with table.in_detail():
            present = [c for c in fight.combatants if c.id not in fight.fled]
            fight.order = _slots(table, fight, present)
    else:
        fight.order = [slot for slot in fight.order if slot.ids]
    if fight.first:
        fight.order = put_first(fight.order, fight.first)


def _slots(table: Table, fight: Fight, combatants: list[Combatant]) -> list[Slot]:
    groups: dict[tuple[Side, str], list[Combatant]] = {}
    for combatant in combatants:
        groups.setdefault((combatant.side, combatant.mob or combatant.id), []).append(combatant)
    rolled: list[tuple[Side, Slot]] = []
    for (side, _), group in groups.items():
        ids = [combatant.id for combatant in group]
        # The fallen keep a place, in case they are healed before their turn.
        standing = (persona for id in ids for persona in still_up(table, [id]))
        roller = (next(standing, None) if ids[1:] else None) or table.get(Persona, ids[0])
        combat = table.game.combat
        slain = roller.is_foe and combat.health(table, roller) <= 0
        rank = (0,) if slain else combat.initiative(table, roller)
        if rank is not None:
            rolled.append((side, Slot(group[0].mob or group[0].name, ids, list(rank))))
    rolled.sort(key=lambda pair: pair[1].rank, reverse=True)
    if not fight.by_sides:
        return [slot for _, slot in rolled]
    sides: dict[Side, Slot] = {}
    for side, slot in rolled:
        sides.setdefault(side, Slot(f"The {side}", [], slot.rank)).ids += slot.ids
    return list(sides.values())


def _count_down(table: Table, fight: Fight, slot: Slot, *, through_turn: bool) -> None:
    for persona in table.each(Persona, [combatant.id for combatant in fight.combatants]):
        if not persona.conditions:
            continue
        for condition in persona.conditions[:]:
            if condition.rounds is None or condition.through_turn != through_turn:
                continue
            clock = condition.turn_of if fight.side_of(condition.turn_of) else persona.id
            if clock in slot.ids:
                condition.rounds -= 1
                if condition.rounds <= 0:
                    run_out(table, persona, condition)


def put_first(slots: list[Slot], labels: list[str]) -> list[Slot]:
    return sorted(slots, key=lambda s: labels.index(s.label) if s.label in labels else len(labels))
