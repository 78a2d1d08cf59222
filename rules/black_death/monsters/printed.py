"""A foe pasted in the bestiary's layout: a title, headings, their numbers, then lists (p. 49)."""

import re
from typing import NamedTuple

from rules.black_death.model.skills import ABILITIES
from rules.black_death.model.stat_blocks import NUMERALS
from rules.core.refusal import Refusal

# Magic resistance and courage are always derived (ruling block-derived).
_COLUMNS = {"LVL": "level", "F": "fighting", "MK": "marksmanship", "MR": "", "COU": ""}
_COLUMNS |= {ability: ability for ability in ABILITIES}
_HEADING = rf"(?:{'|'.join(_COLUMNS)})\b"
_HEADINGS = re.compile(rf"(?ai)\b{_HEADING}(?:[\s|,]+{_HEADING}){{3,}}")
_NUMERAL = r"(?:IV|V|I{1,3})"
# Of two levels, as in "I / II", the first counts. A skill's total follows it in brackets.
_CELL = re.compile(
    rf"(?i)[\s|,]*(?:(?P<numeral>{_NUMERAL})(?: ?/ ?{_NUMERAL})*"
    r"|(?P<number>\d{1,3})(?:\s?\(\d{1,3}\))?|[-–—−])(?![^\s|,])"
)
_LIST = r"(?i:skills|specials?|equipment|gear):"
_ENDS_THE_ROW = re.compile(rf"[ \t|,]*(?:[\d\n]|$|{_LIST})")
_PAGE = re.compile(r"(?m)\n[4-9]\d$")
# A list may wrap. The description is the first line that opens as a sentence does.
_DESCRIPTION = re.compile(
    rf"(?<![,:])\n(?=(?!{_LIST})[A-Z][^\W\d]*\b(?![^\n]*{_LIST})"
    r"(?:[^\n]*\.$|,? [^\W\d]+(?:,? [a-z]+){3}))",
    re.MULTILINE,
)
_WRAP = re.compile(r"(?<=[^\W\d])\n(?=[\d(+])|\n(?=[a-z(])")
TITLE = re.compile(r"(?P<name>.*?) ?(?:\((?P<kind>[^()]*)\))?")


class Printed(NamedTuple):
    name: str
    kind: str  # whatever stands in brackets after the name
    scores: dict[str, int | None]  # None for a dash
    lists: str  # skills, specials and equipment
    description: str


def read(text: str) -> Printed | None:
    """The parts of a pasted block, or None if the text has no row of headings."""
    text = "\n".join(line.strip() for line in text.splitlines() if line.strip())
    if (row := _HEADINGS.search(text)) is None:
        return None
    headings = re.findall(r"\w+", row[0].upper())
    scores, rest = _scores(headings, text[row.end() :])
    lists, *description = _DESCRIPTION.split(rest, maxsplit=1)
    title = TITLE.fullmatch(" ".join(text[: row.start()].strip("\n\t |,:").split()))
    assert title
    prose = "".join(description).replace("\n", " ")
    return Printed(title["name"], title["kind"] or "", scores, _WRAP.sub(" ", lists), prose)


def _scores(headings: list[str], text: str) -> tuple[dict[str, int | None], str]:
    """The number under each heading, and the text after the last."""
    uneven = Refusal(
        f"That block has {len(headings)} headings, from {headings[0]} to {headings[-1]}. "
        "Give one number for each, in order, with a dash for a skill that it lacks."
    )
    scores: dict[str, int | None] = {}
    for heading in headings:
        key, cell = _COLUMNS[heading], _CELL.match(text)
        if cell is None or (cell["numeral"] and key != "level"):
            raise uneven
        text, numeral, number = text[cell.end() :], cell["numeral"], cell["number"]
        if numeral or number:
            scores[key] = NUMERALS.index(numeral.upper()) if numeral else int(number)
        elif key in ("fighting", "marksmanship"):
            scores[key] = None
        elif key in ABILITIES:
            scores[key] = 0
    scores.pop("", None)
    text = _PAGE.sub("", text)
    if (spare := _CELL.match(text)) and _ENDS_THE_ROW.match(text, spare.end()):
        raise uneven
    return scores, text
