"""Beginning and ending a fight, and who joins or leaves it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from rules.core import limits
from rules.core.engine import Chapter, Moment, Table, formula, offers, resolve, several, throw
from rules.core.engine.conditions import ends_with_fight, run_out
from rules.core.engine.resolve import name_is_taken
from rules.core.fight import people
from rules.core.fight.actions import EndFight
from rules.core.fight.aid import left_to_the_foes, offer_aid
from rules.core.fight.defeated import keep_reward
from rules.core.fight.foe_turns import called
from rules.core.fight.turns import current, join, leave, next_turn, victor
from rules.core.model import CHARACTER, FOE, HENCHMAN, Action, Entry, Fight, Persona, Who
from rules.core.model.documents import seq_of
from rules.core.model.fight import Side
from rules.core.model.prep import PreparedFight
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, listed, stacked
from rules.core.text.lists import counted_things
from rules.core.text.names import numbered_names

PREPARED = "p~"  # and then its id: what a button holds for a prepared fight


class StartFight(Action, frozen=True):
    who = Who.GM
    foe: str  # one kind, or several with their counts
    count: int = 1
    ambush: Side | Literal[""] = ""
    by_sides: bool = False
    distance: int = 0


class AddToFight(Action, frozen=True):
    who = Who.GM
    foe: str
    count: int = 1
    side: Side = "foes"


class RemoveFromFight(Action, frozen=True):
    who = Who.GM
    whom: str


def foe_kinds(table: Table) -> Names[Entry]:
    return table.book.names(*(kind for kind in table.book.kinds if kind.secret), what="foe")


def spelt_out(table: Table, typed: str, count: int) -> str:
    """A prepared fight's foes in place of its name."""
    if typed.startswith(PREPARED) and seq_of(typed):
        return table.get(PreparedFight, typed.removeprefix(PREPARED)).foes
    ready = [one for one in table.all(PreparedFight) if fold(one.name) == fold(typed)]
    return ready[0].foes if ready and count == 1 and not foe_kinds(table).exactly(typed) else typed


def add_foes(
    table: Table,
    fight: Fight,
    typed: str,
    count: int,
    side: Side = "foes",
    *,
    kinds_only: bool = False,
) -> list[Persona]:
    """Bring in each person or kind of a list such as "Bone Sexton, 6 Skeletons and 1d6 Wolves"."""
    kinds, typed = foe_kinds(table), typed if kinds_only else spelt_out(table, typed, count)
    known = Names(resolve.people(table).items(), "person")
    groups = counted_things(typed, lambda text: bool(kinds.exactly(text) or known.exactly(text)))
    if count != 1 and (groups[1:] or any(number for _, number in groups)):
        raise Refusal("Give each kind its count in the list, as in “6 Skeletons”, without “count”.")
    added, lone = [], []
    for name, number in groups or [(typed, "")]:
        size = _how_many(table, name, number) if number else count
        if not 1 <= size <= limits.COMBATANTS:
            raise Refusal(
                f"A fight holds 1 to {limits.COMBATANTS} foes. Try /gm battle for armies."
            )
        if size == 1 and not kinds_only and (person := people.person_meant(table, name, kinds)):
            mob = [people.bring_in(table, fight, person, side)]
        else:
            mob = [table.game.combat.make_foe(table, name) for _ in range(size)]
            enrol(table, fight, mob, side)
        added += mob
        lone += mob[:1] if size == 1 else []
    if lone and added[1:] and side == "foes" and not fight.leader:
        fight.leader = lone[0].id
    return added


def _how_many(table: Table, name: str, number: str) -> int:
    return int(number) if number.isdecimal() else max(throw(table, name, formula(number)), 1)


def enrol(
    table: Table, fight: Fight, mob: list[Persona], side: Side = "foes", *, named: bool = False
) -> list[Persona]:
    """Number creatures of one kind, unless one has a name of its own, and bring them in."""
    kind = mob[0].name
    taken = [*(c.name for c in fight.combatants), *table.names(CHARACTER), *table.names(HENCHMAN)]
    names = numbered_names(kind, taken)
    if not mob[1:] and (named or _is_own_name(table, kind)) and not name_is_taken(table, kind):
        names = iter([kind])
    for persona, name in zip(mob, names, strict=False):
        persona.id, persona.name = table.new_id(Persona, FOE), name
        table.put(persona)
    join(table, fight, mob, side, kind)
    return mob


def open_fight(table: Table, ambush: Side | Literal[""] = "", by_sides: bool = False) -> Fight:
    """Enrol the company. Add the foes next, and then `begin`."""
    if table.fight:
        raise Refusal("A fight is already on. Use /gm fight add, or /gm fight end first.")
    # Steps start from the log's number so that an earlier fight's buttons never fit this one.
    fight = Fight(
        id=table.group, began=table.seq, step=table.seq * 100, ambush=ambush, by_sides=by_sides
    )
    join(table, table.put(fight), table.company(Persona), "party")
    people.bring_in_hired(table, fight)
    return fight


def _is_own_name(table: Table, name: str) -> bool:
    """Whether a foe is one of a kind, as the book says or as the GM's own are taken to be."""
    kinds = (kind for kind in table.book.kinds if kind.secret)
    entries = [entry for kind in kinds for entry in table.book[kind].names.exactly(name)]
    return any(e.unique or e.id not in table.base_book[type(e)] for e in entries)


def _foes_of(fight: Fight) -> str:
    mobs = [c.mob or c.name for c in fight.combatants if c.side == "foes"]
    return listed(stacked(mob, mobs.count(mob)) for mob in dict.fromkeys(mobs))


def _outcome(table: Table, fight: Fight) -> str:
    kinds = [one.kind for one in fight.cleared]
    foes = _foes_of(fight) or listed(
        stacked(kind, kinds.count(kind)) for kind in dict.fromkeys(kinds)
    )
    if all(c.side == "foes" for c in fight.combatants):
        return f"The fight with {foes or 'its foes'} was broken off."
    ours = {c.id: c.name for c in fight.combatants if c.side == "party"}
    ran = [name for id, name in ours.items() if id in fight.fled]
    if ran and (fallen := [ours[id] for id in left_to_the_foes(table, fight)]):
        return f"{listed(ran)} fled from {foes}, and {listed(fallen)} fell."
    verb = {"party": "beat", "foes": "fled from" if ran else "fell to"}
    who = listed(ours.values()) if ours and table.scenes else "The party"
    return f"{who} {verb.get(victor(table, fight) or '', 'fought')} {foes or 'its foes'}."


def begin(table: Table, fight: Fight) -> None:
    table.lead(f"{'Ambush' if fight.ambush else 'Fight'}: {_foes_of(fight)}", "grim")
    table.fire(Moment.FIGHT)
    next_turn(table, fight)
    if order := [f"{slot.label} ({slot.rank[0]})" for slot in fight.order[:30]]:
        table.note(f"Initiative: {', '.join(order)}", "small")


def start_fight(table: Table, action: StartFight) -> None:
    fight = open_fight(table, action.ambush, action.by_sides)
    fight.distance = action.distance
    add_foes(table, fight, action.foe, action.count)
    begin(table, fight)


def _latecomers(table: Table, fight: Fight) -> list[Persona]:
    return [persona for persona in table.company(Persona) if persona.id not in fight.ids()]


def draw_in(table: Table, arrivals: Iterable[Persona]) -> None:
    """Enrol those who have come upon this group's fight, if it has one, and their followers."""
    fight, ids = table.fight, {one.id for one in arrivals}
    if fight is None or all(map(fight.side_of, ids)):
        return
    if victor(table, fight) in ("party", "nobody"):  # too late to fight, or to share the reward
        return
    outside = (one for one in table.company(Persona) if fight.side_of(one.id) is None)
    if coming := [one for one in outside if one.id in ids or one.master in ids]:
        join(table, fight, coming, "party")
        table.note(f"Joining the fight: {listed(one.name for one in coming)}", "bold")
        table.fire(Moment.JOINED)


def add_to_fight(table: Table, action: AddToFight) -> None:
    fight = current(table)
    known = Names(((p.name, p) for p in table.company(Persona)), "character").exactly(action.foe)
    if known and known[0].id in fight.ids():
        raise Refusal(f"{known[0].name} is already in the fight.")
    if known:
        leave(table, fight, known[0])  # in case they had fled
        join(table, fight, known, "party")
    added = known or add_foes(table, fight, action.foe, action.count, action.side)
    table.lead(f"Joining the fight: {called(fight, added)}", "grim")
    table.fire(Moment.JOINED)


def remove_from_fight(table: Table, action: RemoveFromFight) -> None:
    fight = current(table)
    leaving = several(table, Persona, action.whom)
    table.headline(f"Leaving the fight: {listed(persona.name for persona in leaving)}")
    for persona in leaving:
        if fight.side_of(persona.id) is None:
            raise Refusal(f"{persona.name} isn't in the fight.")
        keep_reward(table, fight, persona)
        leave(table, fight, persona)
        if persona.is_foe:
            _dismiss(table, persona)


def end_fight(table: Table, action: EndFight) -> None:
    if action.began and not (table.fight and table.fight.began == action.began):
        meant = (one.id for one in table.all(Fight) if one.began == action.began)
        table.group = next(meant, table.group)
    fight = current(table)
    if action.began not in (0, fight.began):
        raise Refusal("That fight is already over. /gm fight end closes this one.")
    table.headline(f"The fight is over, in round {fight.round}")
    table.note(_outcome(table, fight), story=True)
    _keep_shares(table, fight)
    abandoned = left_to_the_foes(table, fight)
    table.settling = action.settle
    table.fire(Moment.AFTERMATH)
    table.drop(fight)
    for combatant in fight.combatants:
        if (foe := table.find(Persona, combatant.id)) and foe.is_foe:
            _dismiss(table, foe)
    for persona in table.company(Persona):
        for condition in [c for c in persona.conditions if ends_with_fight(table, c)]:
            run_out(table, persona, condition)
    table.fire(Moment.FOUGHT)
    if action.settle:
        table.fire(Moment.SETTLED)
    if not (table.silent or table.saga):
        offer_aid(table, abandoned)  # last, where no other card buries it


def _keep_shares(table: Table, fight: Fight) -> None:
    for id in fight.excused:
        if (absent := table.find(Persona, id)) and absent.away:
            absent.away.has_share = True


def _dismiss(table: Table, foe: Persona) -> None:
    offers.lapse(table, about=foe)
    if foe.is_person:
        people.stand_down(table, foe)
    else:
        table.drop(foe)


def suggest_latecomers(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    fight = table.fight
    return (persona.name for persona in (_latecomers(table, fight) if fight else ()))


CHAPTER = Chapter(
    documents=[Fight],
    handlers={
        StartFight: start_fight,
        AddToFight: add_to_fight,
        RemoveFromFight: remove_from_fight,
        EndFight: end_fight,
    },
    suggestions={"foe": suggest_latecomers},
)
