"""Finding the foes that a table's result names."""

import re

from rules.core.engine import Table
from rules.core.engine.trial import tried
from rules.core.fight.lifecycle import AddToFight, StartFight, foe_kinds
from rules.core.text import numbers

LONGEST_NAME = 4  # in words
MOST_WORDS = 60
REACH = 2  # how many words before a name its count may stand, as in "2 hungry wolves"
_DICE_SHOWN = re.compile(r" \(\d*[dD]\d[^()]*\)")  # after the number that they rolled
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


def foes_named(table: Table, text: str) -> str:
    """From "A pack of 3 (1d6) wolves, and a brigand", "3 Wolf, 1 Brigand"."""
    kinds, found, at = foe_kinds(table), [], 0
    words = _WORD.findall(_DICE_SHOWN.sub("", text))[:MOST_WORDS]
    count, counted_at = 1, 0
    while at < len(words):
        if (number := numbers.whole_number(words[at])) is not None:
            count, counted_at, at = number, at, at + 1
            continue
        for end in range(min(at + LONGEST_NAME, len(words)), at, -1):
            if kind := kinds.recognised(" ".join(words[at:end])):
                count = count if at - counted_at <= REACH else 1
                found += [f"{count} {kind.name}"] * (count > 0)
                count, at = 1, end - 1
                break
        at += 1
    return ", ".join(found)


def offer_fight(table: Table, result: str) -> None:
    if foes := foes_named(table, result):
        action = AddToFight(foes) if table.fight else StartFight(foes)
        if action.fits_a_button and tried(table, action):
            table.button("Add to the fight" if table.fight else "Start the fight", action)
