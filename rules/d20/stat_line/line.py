"""A whole line, cut at its labels. Whatever isn't understood is kept, so nothing is lost unseen."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.engine import formula
from rules.core.engine.dice import Formula
from rules.core.refusal import Refusal
from rules.d20.stat_line import attacks
from rules.d20.stat_line.armour import Armour, read_armour, settled
from rules.d20.stat_line.brackets import cut, masked
from rules.d20.stat_line.strike import Strike, begins_with_damage

_LABELS = {
    "hd": r"hd|hit dice",
    "hp": r"hp|hit points",
    "dac": r"dac|descending ac",
    "aac": r"aac|ascending ac",
    "bfac": r"bf ?ac|basic fantasy ac",
    "ac": r"ac|armou?r class",
    "count": r"# ?(?:attacks?|att?k?s?)|no\.? of attacks",
    "attacks": r"attacks?|atks?|att|at(?=:| \d)",
    "damage": r"damage|dmg|dam|d(?=:| \d| by\b| special| poison| paraly)",
    "move": r"movement|move|mv|speed",
    "morale": r"morale|ml",
    "specials": r"specials?(?= \d\d?\s*(?:$|[,;]|(?:hd|hp|ac|ml|dmg)\b))",
    "thac0": r"thac[0o]",
    "save": r"saving throws?|save as|saves?(?! v)|sv",
    "other": r"al|alignment|cl/xp|xp|na|tt|no\.? appearing|treasure type|special(?=:)",
}
_ANY_LABEL = "|".join(_LABELS.values())
_LABEL = re.compile(
    rf"(?<![\w#/])(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})"
    r"(?![a-z])\.?[ :=]*",
    re.IGNORECASE,
)
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "’": "'", "′": "'", "\xad": "", "\\": ""}
)
_BOLD = re.compile(r"(\*\*|__)([a-z#][^*_]{0,40})\1", re.IGNORECASE)
_HD = r"(?:1/[248]|[½¼]|0\.2?5)(?: ?d\d\d?)?|\d\d?(?:d\d\d?)?"
_HIT_DICE = re.compile(
    rf"({_HD})(?![\d/])(\**)(?: ?([+-]) ?(\d{{1,3}})(?![\dd]))?"
    r"( ?(?:hp|hit points?)\b(?! ?:? ?\d))? ?(\**)",
    re.IGNORECASE,
)
_BRACKETED_HP = re.compile(r"(?i)\((\d{1,4}) ?(?:hp|hit points?)\)")
_SHORT_HD = rf"(?:{_HD})(?:[+-]\d\d?)?\**"
_BARE = re.compile(rf"(?i)^({_SHORT_HD})[, ]+(\d\d?)[, ]+(\d?[\dd][\dd/x+-]*)(?:[, ]+(\d\d?)\b)?")
_HD_LAST = re.compile(rf"(?i)^({_SHORT_HD}) ?hd\b")
_STATS_BEGIN = re.compile(
    rf"(?i)(?<!\w)(?:(?:hd|hit dice|[ad]?ac|hp|dmg|damage)\W*[\d½]|{_SHORT_HD}(?: ?hd\b|[, ]+\d))"
)
_NAME_FIRST = re.compile(
    rf"(?i)(?!(?:{_ANY_LABEL})\b)[^;:]{{1,80}}?(?:: ?| - | \()(?=(?:hd|ac|hp|armou?r class)\b)"
)
_CLASS_LEVEL = re.compile(r"\([A-Za-z-]{1,10} ?(\d\d?)[,)]")  # a person's, as in (Ftr3)
_MOVE = re.compile(r"(\d{1,4})(?!\d)('|\"| ?ft\b\.?| feet)?(?: ?\((\d{1,3})'?\))?", re.IGNORECASE)
_CLAUSE = r";|,(?!\d{3}\b)"
_EDGES = " ,;.|·"


@dataclass
class StatLine:
    hit_dice: Formula | None = None
    hp: int | None = None
    specials: int | None = None
    armour: Armour | None = None
    strikes: list[Strike] = field(default_factory=list)
    to_hit: int | None = None  # as a THAC0 gives it
    move: int | None = None  # feet in a round
    morale: int | None = None
    own: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)  # one game's own parts
    # In the words of the line: each labelled part, and what none of the fields above holds.
    printed: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # what had to be guessed, to tell the GM

    def note_attacks(self) -> None:
        """Keep the attacks as they were printed, since not all of that is played by the bot."""
        said = [self.printed.get(label) for label in ("count", "attacks", "damage")]
        for text in filter(None, (self.printed.get("loose"), ", ".join(filter(None, said)))):
            if text not in self.notes:
                self.notes.insert(0, text)


class _Part(NamedTuple):
    label: str  # a key of _LABELS, or none before the first
    heading: str  # as printed
    value: str


def split_name(text: str) -> tuple[str, str]:
    """A name, and any stats that were typed after it."""
    stats = _STATS_BEGIN.search(text)
    if not stats:
        return text, ""
    return text[: stats.start()].strip(" ,;:*(-–—") or "Foe", text[stats.start() :]


def _tidy(typed: str) -> str:
    text = " ".join(_BOLD.sub(r"\2", typed.translate(_SIGNS)).split())
    if named := _NAME_FIRST.match(text):
        text = text[named.end() :]
        if named[0].endswith("("):
            text = text.rstrip(".").removesuffix(")")
        if (level := _CLASS_LEVEL.search(named[0])) and not re.search(r"(?i)\bhd\b", text):
            text = f"HD {level[1]}; {text}"
    text = _HD_LAST.sub(r"HD \1", text)
    text = _BARE.sub(
        lambda f: f"HD {f[1]} AC {f[2]} damage {f[3]}{f' ML {f[4]}' * bool(f[4])}", text
    )
    text = re.sub(r"(?i)\((hp \d+)\)", r"\1", text)
    text = re.sub(r"(?i)([,;] ?)(\d+) ?hp(?=$|[,;])", r"\1HP \2", text)
    # "Bite +2, 1d6" is one attack, comma or no.
    return re.sub(r"(?<![\dd])([+-]\d\d?), ?(?=\d{0,2}d\d)", r"\1 ", text)


def _take_own(text: str, patterns: Mapping[str, str], line: StatLine) -> str:
    """Take out a game's own parts, wherever they stand alone and so are not prose."""
    one = "|".join(patterns.values())
    run = (
        rf"(?i)(?:^|(?<=[,;\d*§']))\s*(?:and )?(?:{one})(?: (?:and )?(?:{one}))*"
        rf"(?=\s*(?:$|[,;.]|\b(?:{_ANY_LABEL})(?![a-z])|\b[a-z]+ [+-]\d))"
    )
    for found in reversed(list(re.finditer(run, masked(text)))):
        words, parts = text[found.start() : found.end()], []
        for name, pattern in patterns.items():
            whole = re.compile(rf"(?i)(?<!\w)(?:{pattern})(?!\w)")
            parts += [(name, part.groups("")) for part in whole.finditer(words)]
            words = whole.sub(",", words)
        line.own[:0] = parts
        text = f"{text[: found.start()]};{text[found.end() :]}"
    return text


def _parts(text: str) -> Iterator[_Part]:
    label, heading, start, seen = "", "", 0, {"other": False}
    for found in _LABEL.finditer(masked(text)):
        name, before, after = found.lastgroup or "", text[: found.start()], text[found.end() :]
        opens = before.rstrip()[-1:] in _EDGES or ":" in found[0]
        numbered = re.match(r"-?[\d½¼]|d\d", after)
        # Amid other words, as in "half damage from fire", a label is only a word.
        follows = re.search(r"(?:[\d*)\]'½]| and) ?$", before) and name not in ("hp", "damage")
        if name == "hp" and not numbered:
            continue
        if not (opens or follows or (numbered and label != "other")):
            continue
        if seen.get(name):
            if name in ("hd", "hp", "ac") and re.match(r"\d+\s*(?:$|[,;]|[A-Z]{2} )", after):
                raise Refusal(f"That line gives {name.upper()} twice. Give it once.")
            continue
        yield _Part(label, heading, before[start:].removesuffix(" and ").strip(_EDGES))
        label, heading, start = name, found[0], found.end()
        seen.setdefault(name, True)
    yield _Part(label, heading, text[start:].strip(_EDGES))


def _read_hit_dice(text: str, line: StatLine) -> str:
    found = _HIT_DICE.match(text)
    if not found:
        raise Refusal("I can't read those Hit Dice. Write them like HD 2, HD 4+1 or HD 3d8+6.")
    dice, early_stars, sign, plus, in_points, stars = found.groups("")
    rest = text[found.end() :]
    bracketed = _BRACKETED_HP.search(rest)
    hp = bracketed[1] if bracketed else ""
    if dice == "0" and plus:
        raise Refusal("Under one Hit Die is HD 1/2 or HD 1-1.")
    if in_points and dice.isdecimal():
        dice, hp = "0", dice
    if dice == "0" or not re.fullmatch(r"(?i)[\dd]+", dice):
        dice = "1d2" if re.match(r"1/[48]|¼|0\.25", dice) else "1d4"
    line.hit_dice = formula(f"{dice}{'d8' * dice.isdecimal()}{sign}{plus}")
    line.hp = int(hp) if hp else line.hp
    line.specials = len(early_stars + stars) or line.specials
    if bonus := re.search(r"\(\+(\d\d?)\)", rest):  # Basic Fantasy's, for the largest
        line.to_hit = int(bonus[1])
    return _BRACKETED_HP.sub("", rest, 1)


def _read_move(text: str, line: StatLine, in_tens: bool) -> str:
    if mode := re.match(r"(?i)(?:fly|swim) |\(", text):  # its only way of moving
        _read_move(text[mode.end() :], line, in_tens)
        return text
    found = _MOVE.match(text)
    if not found:
        return text
    far, unit, bracketed = int(found[1]), found[2], int(found[3] or 0)
    # B/X gives a turn's feet and then a round's. Basic Fantasy's brackets hold a turning distance.
    if (
        bracketed
        and 3 * bracketed == far
        and not (line.armour and line.armour.printed > 10 and "count" in line.printed)
    ):
        line.move = bracketed
        return text[found.end() :]
    # Swords & Wizardry's 12 is B/X's 120' (40').
    is_scaled = unit == '"' or (in_tens and not unit and far <= 24 and far not in (10, 20))
    line.move = far * 10 // 3 if is_scaled else far
    return text[found.end(2 if unit else 1) :]


def _read_number(label: str, text: str, line: StatLine) -> str:
    found = re.match(r"\d{1,5}(?![\dd])", text)
    if found:
        setattr(line, label, int(found[0]))
    return text[found.end() :] if found else text


def _read_value(part: _Part, text: str, line: StatLine, labels: set[str]) -> str:
    """Read the first clause of a labelled part, and return what is left of it."""
    if part.label == "hd":
        return _read_hit_dice(text, line)
    if part.label in ("hp", "morale", "specials"):
        return _read_number(part.label, text, line)
    if part.label == "move":
        return _read_move(text, line, in_tens=bool(labels & {"count", "attacks"}))
    if part.label.endswith("ac"):
        armour, rest = read_armour(part.label, text)
        # Of two, the ascending one needs no conversion.
        line.armour = line.armour if line.armour and part.label != "aac" else armour
        return rest
    if part.label == "thac0" and (found := re.match(r"(\d\d?)(?: ?\[([+-]?\d\d?)\])?", text)):
        line.to_hit = int(found[2]) if found[2] else 19 - int(found[1])
    return text


def _continues(label: str, clause: str) -> bool:
    """Whether what follows a comma still belongs to the label before it."""
    if label == "damage":
        return begins_with_damage(clause)
    if label in ("count", "attacks"):
        return bool(re.match(r"(?i)\d|or |and |[^()]+\(\d", clause))
    return label in ("save", "other") and not attacks.is_attack(clause)


def _clauses(part: _Part) -> list[str]:
    """A part's own text, and then each clause with no label that follows it."""
    first, *others = cut(part.value, ";") or [""]
    own, *rest = cut(first, _CLAUSE) or [""]
    while rest and _continues(part.label, rest[0]):
        own += f", {rest.pop(0)}"
    return [own, *rest, *(clause for other in others for clause in cut(other, _CLAUSE))]


def _read_loose(clauses: list[str], line: StatLine) -> None:
    prose = False
    for clause in filter(None, (clause.strip(_EDGES) for clause in clauses)):
        if attacks.is_attack(clause):
            line.printed["loose"] = f"{line.printed['loose']}, {clause}".lstrip(", ")
            prose = False
        elif prose:
            line.notes[-1] += f", {clause}"
        else:
            line.notes.append(clause)
            prose = True


def _read_attacks(values: Mapping[str, str], line: StatLine) -> None:
    line.strikes += attacks.read_attacks(line.printed["loose"], line.doubts)
    listed = values.get("attacks") or values.get("count", "")
    if "damage" in values:
        line.strikes += attacks.with_damage(listed, values["damage"], line.doubts)
    else:
        line.strikes += attacks.read_attacks(listed, line.doubts)
    if not all(
        strike.whole and (strike.bonuses or not line.printed["loose"]) for strike in line.strikes
    ):
        line.note_attacks()


def read_line(typed: str, own: Mapping[str, str]) -> StatLine:
    """Read a line. `own` has a pattern for each part that only one game knows."""
    line = StatLine(printed={"loose": ""})
    parts = list(_parts(_take_own(_tidy(typed), own, line)))
    labels = {part.label for part in parts}
    values = {}
    for part in parts:
        first, *loose = _clauses(part)
        values[part.label], line.printed[part.label] = first, f"{part.heading}{first}".strip()
        if not part.label:
            loose.insert(0, first)
        elif part.label not in ("count", "attacks", "damage"):
            rest = _read_value(part, first, line, labels).strip(_EDGES)
            if rest and rest != first and attacks.is_attack(rest):
                loose.insert(0, rest)
            elif rest and first.lower() != "none":
                line.notes.append(line.printed[part.label])
        _read_loose(loose, line)
    _read_attacks(values, line)
    if line.armour:
        line.armour = settled(line.armour, labels, any(s.bonuses for s in line.strikes))
    return line
