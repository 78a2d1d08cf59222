"""Turning the undead and calming animals, which work alike (OSR-TURN, OSR-ANIMAL)."""

from msgspec.structs import replace

from rules.core.engine import Formula, Table, after, given, impose, throw, times_used, use
from rules.core.model import Check, Note, Rolled
from rules.core.refusal import Refusal
from rules.d20.conditions import book_condition
from rules.d20.rolls import roll_d20
from rules.osr.magic.targets import named_targets, within_reach
from rules.osr.model import harm
from rules.osr.model.creature import Creature, class_of, feature_rank, hd_of
from rules.osr.model.entries import TURN, Turning
from rules.osr.model.ids import ConditionId


def _counted_hd(table: Table, turning: Turning, creature: Creature) -> int:
    hd = hd_of(table, creature)
    if turning.tag == "animal":
        hd = hd // 2 if "domestic" in creature.tags else hd + ("monstrous" in creature.tags)
    return max(hd, turning.first_column)


def is_subject(turning: Turning, creature: Creature) -> bool:
    return turning.tag in creature.tags or (turning.tag == "animal" and "domestic" in creature.tags)


def _tell_roll(table: Table, rolled: Rolled, row: dict[int, int | str], outcome: str) -> None:
    rolled.outcome, rolled.tone = outcome, "good" if outcome == "success" else "bad"
    rolled.needed = ", ".join(
        f"{'any roll' if isinstance(cell, str) else cell} for {hd or 'under 1'} HD"
        for hd, cell in row.items()
    )
    table.tell(replace(rolled, what="The roll"))


def row_level(table: Table, creature: Creature, turning: Turning) -> int:
    """The row that a character uses. A Paladin gains it at level 5 and starts on the first."""
    return turning.first_level + creature.level - class_of(table, creature).features[turning.id][0]


def attempt_turning(table: Table, creature: Creature, turning: Turning, action: Check) -> None:
    if not feature_rank(table, creature, turning.id):
        raise Refusal(f"{creature.name} doesn't have {turning.name}. /rules says who does.")
    if times_used(table, creature, turning.id, "fight"):
        raise Refusal(f"{creature.name} has failed at that once, and can't again this encounter.")
    level = row_level(table, creature, turning)
    row = turning.row(level)
    rolled = roll_d20(table, creature, turning.name, given(action.mod))
    reached = [hd for hd, cell in row.items() if isinstance(cell, str) or rolled.total >= cell]

    typed = action.vs
    present = named_targets(table, creature, typed) if typed else within_reach(table, creature)
    heeding = [c for c in present if is_subject(turning, c) and harm.is_present(table, c)]
    heeding.sort(key=lambda c: _counted_hd(table, turning, c))
    moved = [c for c in heeding if _counted_hd(table, turning, c) in reached]
    worked = bool(moved if present else reached)
    outcome = "success" if worked else "no effect" if reached else "failure"
    table.lead(f"{rolled.what}: {outcome}", "good" if worked else "bad")
    _tell_roll(table, rolled, row, outcome)
    if reached:
        kind = f"{turning.tag} creatures of {max(reached) or 'under 1'} HD or less"
        table.note(f"{creature.name}'s {turning.name} is enough for {kind}.")
    if not worked:
        if reached:  # which of the two is the GM's secret
            table.note("These are stronger than that, or of another kind.")
        _fail(table, creature, turning, untagged=bool(present) and not heeding)
        return
    _drive_off(table, creature, turning, row, moved)
    if not present and (doomed := [hd for hd, cell in row.items() if cell == "D"]):
        table.note(f"Those of {max(doomed)} HD or less are destroyed.")


def _fail(table: Table, creature: Creature, turning: Turning, *, untagged: bool) -> None:
    use(table, creature, turning.id, "fight")
    table.note(f"Nothing heeds {creature.name}. There is no second try in this encounter.")
    if untagged:
        with table.privately():
            why = f"{creature.name} turned nothing: no foe is tagged {turning.tag}."
            table.tell(Note(f"{why} /gm edit changes tags.", urgent=not table.bot_is_gm))


def _drive_off(
    table: Table,
    creature: Creature,
    turning: Turning,
    row: dict[int, int | str],
    victims: list[Creature],
) -> None:
    """Turn, calm or destroy the weakest first, until 2d6 Hit Dice are spent."""
    budget = throw(table, "Hit Dice affected", Formula(2, 6))
    turns = throw(table, "Turns of flight", Formula(2, 4)) if turning.tag == "undead" else 0
    id, until = (
        (ConditionId.TURNED, after(table, minutes=turns * TURN))
        if turns
        else (ConditionId.CALMED, None)
    )
    for place, victim in enumerate(victims):
        column = _counted_hd(table, turning, victim)
        budget -= max(column, 1)
        if budget < 0 and place:
            break
        if row[column] == "D":
            harm.set_hp(table, victim, 0, f"destroyed by {creature.name}")
        else:
            impose(table, victim, book_condition(table, id, until=until))
