"""A foe's stat block from one line of stats."""

import re
from typing import Any, get_args

from rules.core.model import Book
from rules.core.refusal import Refusal
from rules.core.text import fold, listed
from rules.d20.foe_command import Fields, FoeLines, foe_chapter
from rules.d20.foe_notes import notes_chapter
from rules.d20.stat_line import StatLine, Strike
from rules.microlite.model.entries import SAVES, Element, Tag
from rules.microlite.model.stat_blocks import MOST_ATTACKS, Overcomes, StatBlock

EXAMPLE = "HD 2, HP 13, AC 14, bite +2 1d6+1, saves 0/2/5, undead"

BASE_DC, MOST_DC = 10, 99  # ML-FOES

_NUMBERS = {
    "level": "hd", "init": "init", "initiative": "init", "heals": "heals", "casts": "casts",
    "int": "int_bonus", "stench": "stench", "dr": "dr", "fort": "fortitude", "ref": "reflex",
    "el": "el", **{save: save for save in SAVES},
}  # fmt: skip
_RIDERS = ("paralysis", "drain", "venom")
_ELEMENT = f"(?:{'|'.join(filter(None, get_args(Element)))})"
_OVERCOMES = "|".join(get_args(Overcomes))
_OWN = {
    "saves": r"saves?[ :]*([+-]?\d{1,2})/([+-]?\d{1,2})/([+-]?\d{1,2})",
    "hide": rf"dr ?(\d{{1,2}})/((?:{_OVERCOMES})(?: or (?:{_OVERCOMES}))?)",
    "number": rf"({'|'.join([*_NUMBERS, *_RIDERS])})[ :=]*(?:dc ?)?([+-]?\d{{1,5}})",
    "immune": rf"immun(?:e|ity|ities)(?: to)?[ :]+({_ELEMENT}(?:(?:[ ,/&]|and)+{_ELEMENT})*)",
    "tag": f"({'|'.join(get_args(Tag))})",
}


def _own_fields(line: StatLine) -> Fields:
    read: Fields = {}
    for name, values in line.own:
        first = values[0].lower()
        if name == "saves":
            read.update(zip(SAVES, map(int, values), strict=True))
        elif name == "hide":
            read["dr"], read["dr_unless"] = int(first), values[1].lower().split(" or ")
        elif name == "number" and first in _RIDERS:
            read["rider"], read["rider_dc"] = first, int(values[1])
        elif name == "number":
            read[_NUMBERS[fold(first)]] = int(values[1])
        elif name == "immune":
            read.setdefault("immune", []).extend(re.findall(_ELEMENT, first))
        elif name == "tag":
            read.setdefault("tags", []).append(first)
    return read


def _attack(strike: Strike, usual_bonus: int) -> dict[str, Any]:
    bonuses = list(strike.bonuses or [usual_bonus]) * strike.count
    if not 1 <= len(bonuses) <= MOST_ATTACKS:
        raise Refusal(f"An attack has 1 to {MOST_ATTACKS} blows. Write it like: 2 claws +4 1d6.")
    given = {key: getattr(strike, key) for key in ("element", "missile", "range", "instead")}
    plain = {"name": strike.name, "bonuses": bonuses, "damage": strike.damage}
    return plain | {key: value for key, value in given.items() if value}


def _riders(line: StatLine, fields: Fields) -> Fields:
    """The poison or paralysis that a line gives some attacks. A foe has only one rider."""
    first = next((strike for strike in line.strikes if strike.rider), None)
    if not first:
        return {}
    rider = "venom" if first.rider == "poison" else first.rider
    stated = _own_fields(line).get("rider", rider)
    if any(strike.rider not in ("", first.rider) for strike in line.strikes) or stated != rider:
        line.note_attacks()
        line.doubts.append(f"Of what its hits bring, only {stated} is rolled.")
    if stated != rider:
        return {}
    dc = max(strike.dc for strike in line.strikes if strike.rider == first.rider)
    if not dc and fields.get("rider") == rider:
        dc = fields["rider_dc"]
    if not dc:
        dc = min(BASE_DC + fields["hd"], MOST_DC)
        line.doubts.append(
            f"The line gives no DC for its {first.rider}, so it is {BASE_DC} + Hit Dice. To change "
            f"that, edit it with “{rider} DC {dc}”."
        )
    attacks = [
        attack | {"plain": strike.rider != first.rider}
        for attack, strike in zip(fields["attacks"], line.strikes, strict=True)
    ]
    return {"rider": rider, "rider_dc": dc, "attacks": attacks}


def _usual_stats(hd: int) -> Fields:
    """What Hit Dice alone suggest, for the numbers that the GM leaves out."""
    attack = {"name": "Attack", "bonuses": [hd], "damage": "1d6"}
    return {"hp": max(hd * 9 // 2, 1), "ac": 12, "attacks": [attack], "saves": [hd] * 3}


def _fields(book: Book, line: StatLine, start: Fields) -> Fields:
    read = _own_fields(line)
    if dice := line.hit_dice:
        read["hd"] = dice.dice
        if not start or (line.armour and line.strikes):
            read["hp"] = max(dice.dice * (dice.sides + 1) // 2 + dice.plus, 1)
    if not start and "hd" not in read:
        raise Refusal(f"Give its Hit Dice at least, or a foe that it is like: {EXAMPLE}")
    fields = start or _usual_stats(read["hd"])
    saves = [read.pop(save, old) for save, old in zip(SAVES, fields["saves"], strict=True)]
    if "hd" in read:
        fields.pop("el", 0)  # the model's was for its own Hit Dice
    numbers = {"hp": line.hp, "speed": line.move, "ac": line.armour.ac if line.armour else None}
    fields = fields | read | {name: n for name, n in numbers.items() if n is not None}
    if line.strikes:
        bonus = fields["hd"] if line.to_hit is None else line.to_hit
        fields["attacks"] = [_attack(strike, bonus) for strike in line.strikes]
        fields |= _riders(line, fields)
    if others := [s.name.lower() for s in line.strikes if s.instead and not s.missile]:
        line.doubts.append(f"Not in its usual turn, but by name in /attack: {listed(others)}.")
    if line.morale is not None and line.printed["morale"] not in line.notes:
        line.notes.append(line.printed["morale"])
    return fields | {"saves": saves}


LINES = FoeLines(
    kind=StatBlock,
    example=EXAMPLE,
    own=_OWN,
    fields=_fields,
    is_tagged=lambda foe: bool(foe.tags),
    label=lambda foe: f"{foe.name} (HD {foe.hd})",
)
CHAPTERS = (foe_chapter(LINES), notes_chapter(StatBlock))
