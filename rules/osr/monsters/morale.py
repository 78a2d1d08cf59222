"""Morale, on Basic Fantasy's 2d6."""

from collections.abc import Sequence

from rules.core.engine import Table, hidden_if_foe
from rules.core.fight.foe_turns import rout, runs
from rules.core.fight.turns import current
from rules.core.model import Fight, Rolled, Term, total
from rules.core.text import listed
from rules.d20.reach import is_routed
from rules.d20.reactions import Mood, reaction
from rules.osr.model import harm
from rules.osr.model.creature import Creature, condition_bonuses, stat_block_of
from rules.osr.model.stat_blocks import FEARLESS


def bands(table: Table, fight: Fight) -> dict[str, list[Creature]]:
    """The foes by kind, since like foes stand or run together."""
    found: dict[str, list[Creature]] = {}
    for id in (combatant.id for combatant in fight.combatants if combatant.side == "foes"):
        foe = table.get(Creature, id)
        found.setdefault(foe.stat_block, []).append(foe)
    return found


def is_steady(table: Table, creature: Creature) -> bool:
    return harm.is_fighting(table, creature) and not is_routed(table, creature)


def strain(table: Table, band: Sequence[Creature]) -> int:
    """How hard pressed a band is: 1 once hurt, and 2 at half its numbers or, alone, its HP."""
    kind = stat_block_of(table, band[0]).name
    cleared = sum(foe.kind == kind for foe in current(table).cleared) if band[0].is_foe else 0
    if len(band) + cleared == 1:
        halved = band[0].hp * 2 <= band[0].max_hp
    else:
        halved = sum(is_steady(table, one) for one in band) * 2 <= len(band) + cleared
    return 2 if halved else int(cleared > 0 or any(one.hurt is not None for one in band))


def roll_morale(
    table: Table, band: Sequence[Creature], why: str, extra: Sequence[Term] = ()
) -> bool:
    """Roll morale once for all who still stand. Returns whether they hold, or else routs them."""
    standing = [one for one in band if is_steady(table, one)]
    if not standing:
        return False
    first = standing[0]
    who = (
        first.name if len(standing) == 1 else f"{stat_block_of(table, first).name} ×{len(standing)}"
    )
    if first.morale >= FEARLESS:
        with hidden_if_foe(table, first):
            table.note(f"{who}: morale {FEARLESS} never breaks.", "small")
        return True
    because = [("morale", first.morale), *condition_bonuses(table, first, "morale"), *extra]
    faces = table.dice.faces(2)
    holds = sum(faces) <= total(because)
    with hidden_if_foe(table, first):
        outcome, needed = "holds" if holds else "breaks", f"{total(because)} or less"
        what = f"{who}, morale {why}"
        table.tell(Rolled(what, "2d6", faces, sum(faces), [], outcome, needed, because))
    if not holds:
        names = listed(one.name for one in standing) if len(standing) <= 4 else who
        table.note(f"Morale breaks, on a roll of {sum(faces)}. Fleeing: {names}.", "bold")
        for one in standing:
            harm.end_grapple(table, one)
        if fight := table.fight:
            rout(fight, standing)
    return holds


def hold_or_flee(
    table: Table, band: Sequence[Creature], why: str, extra: Sequence[Term] = ()
) -> bool:
    """Roll morale out of turn, as the GM may. Those who break try to flee at once."""
    holds = roll_morale(table, band, why, extra)
    if not holds and (fight := table.fight):
        for one in band:
            if one.id in fight.routed and one.id in fight.ids() and harm.is_fighting(table, one):
                runs(table, fight, one)
    return holds


def party_reaction(table: Table) -> Mood:
    """Roll how the party is met, with its best Charisma. Returns the mood."""
    able = [c for c in table.party(Creature) if not harm.is_down(table, c)]
    speakers = sorted(able, key=lambda c: -c.bonus("cha"))[:1]
    terms = [(f"{c.name}'s CHA", c.bonus("cha")) for c in speakers if c.bonus("cha")]
    return reaction(table, terms)
