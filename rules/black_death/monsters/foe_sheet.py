"""A spreadsheet's row as a line for /gm foe."""

import re
from collections.abc import Mapping, Sequence

from rules.black_death.model.skills import ABILITY_NAMES, Skill
from rules.black_death.model.stat_blocks import StatBlock
from rules.black_death.monsters.foe_command import new_block
from rules.core.fight.homebrew_foes import merged_notes
from rules.core.model import Book
from rules.core.model.actions import AcRuns
from rules.core.model.foe_sheet import FoeSheet, Reading, Row
from rules.core.refusal import Refusal

_NUMBERS = {
    "level": ("level", "lvl", "threat", "threat level"),
    "armor": ("armor", "armour"),
    "damage": ("damage", "dmg"),
    "attacks": ("attacks", "attack"),
    "speed": ("speed", "move", "movement"),
    "flight": ("flight", "fly"),
}
_WORDS = {
    "type": ("type", "kind", "category"),
    "skills": ("skills",),
    "gear": ("gear", "equipment", "weapons", "weapon"),
    "specials": ("specials", "special", "powers"),
    "stat line": ("stats", "stat line", "stat block"),
}
_FIGURE = re.compile(r"(?i)([+-]?\d+|iv|v|i{1,3})(?: ?\(\d+\)| ?ft\.?|')?")


def _headings(book: Book) -> Mapping[str, Sequence[str]]:
    scores: dict[str, list[str]] = {}
    for name, ability in ABILITY_NAMES:
        scores.setdefault(ability, []).append(name)
    skills = {skill.name: (skill.name, *skill.aliases) for skill in book[Skill]}
    return {**_WORDS, **scores, **skills, **_NUMBERS}


def _part(use: str, text: str) -> str:
    if use in _WORDS:
        return text
    if figure := _FIGURE.fullmatch(text):
        return f"{use} {figure[1]}"
    if use in ("attacks", "armor"):  # in words: a bite, or a cuirass
        return text
    raise Refusal(f"“{text}” under {use} is not a whole number.")


def _block(book: Book, row: Row, runs: AcRuns, namesake: StatBlock | None) -> Reading:
    if "CON" not in row.cells and "stat line" not in row.cells:
        raise Refusal("it has no CON.")
    fields = new_block(book, ", ".join(_part(*cell) for cell in row.cells.items()))
    return Reading(fields | {"notes": merged_notes(fields["notes"], row.notes)})


SHEET = FoeSheet(kind=StatBlock, headings=_headings, telling=("CON", "stat line"), block=_block)
