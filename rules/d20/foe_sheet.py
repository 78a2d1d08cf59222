"""A spreadsheet's row as a line of stats."""

import re
from collections.abc import Sequence
from statistics import median
from typing import Any

from rules.core.model import Book, Entry
from rules.core.model.actions import AcRuns
from rules.core.model.foe_sheet import NOTES, FoeSheet, Reading, Row
from rules.core.refusal import Refusal
from rules.core.text import shortened
from rules.d20.foe_command import FoeLines
from rules.d20.stat_line import Armour
from rules.d20.stat_line.armour import UNARMORED, read_armour

_HEADINGS = {
    "Hit Dice": "hit dice, hd, hit die, hitdice hp, hd hp, level",
    "hit points": "hit points, hp, avg hp, average hp",
    "ascending AC": "aac, ascending ac, ac ascending, ac asc",
    "AC": "ac, armor class, armour class, ac aac, dac, descending ac, armor, armour",
    "attacks": "attack long, attack, attacks, att, atk, atks, at, no of attacks, "
    "number of attacks, no attacks, attack short, full attack",
    "attack bonus": "attack bonus, to hit, ab, bab, atk bonus",
    "THAC0": "thac0, thaco",
    "damage": "dmg long, damage, dmg, dam, damage attack, dmg short",
    "move": "mv rd, move, movement, mv, speed",
    "morale": "morale, ml",
    "saves": "saves, save, sv, save as, saving throws, saving throw",
    "initiative": "initiative, init",
    "tags": "tags, type, creature type, look, kind",
    "stat line": "stats, stat line, stat block",
    NOTES: "special attacks, special qualities, special abilities, special defenses, full attack, "
    "silver magic, alignment, al, xp, number appearing, no appearing, app, na, treasure, "
    "treasure type, tt",
}
_LABELS = {
    "Hit Dice": "HD", "hit points": "HP", "THAC0": "THAC0", "move": "Move", "morale": "Morale",
    "attacks": "Attacks:", "damage": "Damage:", "initiative": "Init",
}  # fmt: skip
# A spreadsheet turns 1-1, 1/2 and 2-8 into dates unless it is told not to.
_DATE = re.compile(
    r"(?i)\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\b(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\b"
)
_SQUARES = re.compile(r" ?\(\d+ squares?\)")


def _armour(row: Row) -> tuple[Armour | None, str]:
    if ascending := row.cells.get("ascending AC"):
        return read_armour("aac", ascending)
    return read_armour("ac", row.cells.get("AC", ""))


def _ac_runs(rows: Sequence[Row]) -> AcRuns:
    plain = [found.printed for found, _ in map(_armour, rows) if found and not found.runs]
    if not plain:
        return ""
    if median(plain) < UNARMORED:
        return "descending"
    # Of the books whose AC ascends, Basic Fantasy alone has its foes save as a class.
    saves_as = any(re.match(r"F(?:ighter)?:? ?\d", row.cells.get("saves", "")) for row in rows)
    return "basic_fantasy" if saves_as else "ascending"


def _text(row: Row) -> str:
    cells = {use: _SQUARES.sub("", text).replace(";", ",") for use, text in row.cells.items()}
    for use in ("Hit Dice", "attacks", "damage"):
        if _DATE.match(cells.get(use, "").lstrip("0123456789-")) or _DATE.match(cells.get(use, "")):
            raise Refusal(f"“{cells[use]}” under {use} is a date. Format that column as text.")
    parts = [f"{label} {cells[use]}" for use, label in _LABELS.items() if use in cells]
    if saves := cells.get("saves"):
        parts.append(saves if saves.lower().startswith("fort") else f"Saves: {saves}")
    return "; ".join(filter(None, [row.cells.get("stat line"), *parts]))


def foe_sheet(lines: FoeLines[Any]) -> FoeSheet:
    def block(book: Book, row: Row, runs: AcRuns, namesake: Entry | None) -> Reading:
        line = lines.read(_text(row))
        if not line.strikes and "stat line" not in row.cells:
            line = lines.read(f"{_text(row)}; Attacks: no attack")
            line.doubts.clear()  # the sheet leaves them out on purpose
        armour, rest = _armour(row)
        printed = row.cells.get("ascending AC") or row.cells.get("AC", "")
        if not (armour := armour or line.armour) or re.match(r"(?i)-$|e[+-]|[.,]\d", rest):
            raise Refusal(f"“{shortened(printed, 40)}” is no AC." if printed else "it has no AC.")
        if not (armour.runs or runs):
            raise Refusal(f"AC {armour.printed} could run either way. Write AAC or DAC.")
        line.armour = Armour(armour.printed, armour.runs or runs)
        if rest.strip() and "flat-footed" not in rest:
            line.notes.append(f"AC {printed}")
        if bonus := re.fullmatch(r"[+-]?\d\d?", row.cells.get("attack bonus", "")):
            line.to_hit = int(bonus[0])
        tags = re.findall(rf"(?i)\b{lines.own['tag']}\b", row.cells.get("tags", ""))
        line.own += [("tag", (tag,)) for tag in tags]
        line.notes += [n for n in row.notes if n.partition(": ")[2] != row.cells.get("attacks")]
        # A Skeleton stays undead, though the sheet has no column to say so.
        return Reading(lines.block(book, line, namesake, "" if namesake else row.name), line.doubts)

    headings = {use: words.split(", ") for use, words in _HEADINGS.items()}
    return FoeSheet(
        kind=lines.kind,
        headings=lambda book: headings,
        telling=("AC", "ascending AC", "stat line"),
        block=block,
        ac_runs=_ac_runs,
    )
