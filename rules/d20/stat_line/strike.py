"""One attack: its name, its bonuses, its damage and what comes with a hit."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rules.core import limits
from rules.core.engine import formula
from rules.core.engine.dice import Formula
from rules.d20.stat_line.brackets import cut

HARMLESS = "0"  # the damage of an attack whose whole effect is the GM's to play
BY_WEAPON = "1d6"

_DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd%]| ?(?:point|level)))?"
_AMOUNT = rf"{_DICE}|\d{{1,2}}-\d{{1,3}}(?:\+\d{{1,2}}(?![\dd]))?|\d{{1,3}}(?![\d%'])"
_HARM = re.compile(
    rf"(?:(\d\d?) ?x ?)?({_AMOUNT})(?: ?x ?(\d\d?)\b)?(?: (?:points?|hp|damage|each)\b)*", re.I
)
# Dice that measure something other than wounds.
_NO_WOUND = re.compile(
    r" ?(?:str|dex|con|mind|int|wis|cha|strength|constitution|wisdom|levels?|rounds?|turns?)\b",
    re.I,
)
_STRIKE = re.compile(
    r"(?:(?P<count>\d\d?)(?: ?x(?![a-z]) ?| |$))?"
    r"(?P<name>(?:\+\d )?[^\W\d](?:[^\d+(:]*?))??[ :]*"
    r"(?P<bonuses>[+-]\d\d?(?:/[+-]\d\d?)*(?![\dd]))?"
    r"(?P<manner>(?: ?\b(?:melee|ranged|missile|touch)\b)*) ?"
    r"(?:\((?P<bracketed>(?:[^()]|\([^()]*\))*)\)(?P<after>.*)|(?P<bare>\b\d{0,2}d\d.*))?",
    re.I,
)
_RANGE = re.compile(r"\b(?:missile|ranged?)\b(?: (\d{1,4})(?: ?ft\b|')?)?", re.I)
_SHOT = re.compile(r"(?i)bows?\b|\b(?:sling|javelin|dart|rock|boulder|thrown)s?\b")
_ELEMENT = re.compile(r"(?i)(?:fire|cold|electricity|acid|sonic|poison|necrotic|force|holy)\b")
RIDER = r"(?:(?P<poison>poison|venom)|(?P<paralysis>paraly(?:sis|[sz]ation|[sz]es?)))\b"
# After "1d6 + poison or disease", which of them comes is the GM's to say.
_RIDES = re.compile(
    rf"(?i)(?:^|[+&,] ?|\b(?:plus|and|with) ){RIDER}(?! or | damage| breath)"
    r"(?:[ ,(]*(?:fort\w* )?dc ?(?P<dc>\d\d?)\)?)?"
)
_PLUS = r"\+(?= ?[a-z]| ?\d{0,2}d\d| \d+-\d)|\bplus\b"
Rider = Literal["", "poison", "paralysis"]


@dataclass(frozen=True)
class Strike:
    name: str = "Attack"
    count: int = 1
    bonuses: tuple[int, ...] = ()  # one for each blow of a count of one
    damage: str = HARMLESS
    element: str = ""
    missile: bool = False
    range: int = 0
    rider: Rider = ""  # what a hit calls for a save against
    dc: int = 0  # of that save, if the line gives one
    extra: str = ""  # whatever else follows a plus, as in "+ hug" or "+ 3d6"
    instead: bool = False  # after an "or"
    whole: bool = True  # nothing was said of it that isn't in the fields that are played

    @property
    def has_effect(self) -> bool:
        return self.damage != HARMLESS or bool(self.rider)


def _dice(amount: str) -> str:
    """Dice for an amount, which older books give as a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    found = re.fullmatch(r"(\d+)-(\d+)(\+\d+)?", amount)
    if not found:
        return str(formula(amount))
    low, high, plus = (int(number or 0) for number in found.groups())
    for dice in range(max(low, 1), 0, -1):
        sides, spare = divmod(high - low + dice, dice)
        if not spare and sides in (4, 6, 8, 10, 12, 20):
            return str(Formula(dice, sides, low - dice + plus))
    return str(formula(f"1d{high - low + 1}{low - 1 + plus:+}"))


def _with_rider(text: str, strike: Strike) -> Strike:
    """A strike with what a text says after its damage or its name."""
    if found := _RIDES.search(text):
        rider: Rider = "poison" if found["poison"] else "paralysis"
        strike = replace(strike, rider=rider, dc=int(found["dc"] or 0))
        text = f"{text[: found.start()]}{text[found.end() :]}".strip()
    extra = " ".join(filter(None, [strike.extra, *cut(f"it {text}", _PLUS)[1:]]))
    return replace(strike, extra=extra, whole=strike.whole and not text)


def with_harm(text: str, strike: Strike) -> Strike:
    """A strike with the damage that a text begins with."""
    found = _HARM.match(text)
    if not found or _NO_WOUND.match(text, found.end()):
        weapon = re.match(r"(?i)(?:by |as )?weapon", text)
        return _with_rider(text, replace(strike, damage=BY_WEAPON if weapon else HARMLESS))
    rest = text[found.end() :].strip()
    element, reach = _ELEMENT.match(rest), _RANGE.search(rest)
    rest = _RANGE.sub("", rest[element.end() :] if element else rest)
    strike = replace(
        strike,
        count=int(found[1] or found[3] or strike.count),
        damage=_dice(found[2]),
        element=element[0].lower() if element else "",
        missile=strike.missile or bool(reach),
        range=int(reach[1] or 0) if reach else 0,
    )
    return _with_rider(rest.strip(), strike)


def read_strike(text: str) -> Strike:
    """Such as "2 x claw (1d4)" or "1 bite + hug". Without damage, it is left for `with_harm`."""
    text = re.sub(r"(?i)(?<=[a-z]): (?=[a-z]{2})", " ", text)  # a head's, as in "goat: gore"
    first, *added = cut(text, r"(?:\+ ?|\bplus )(?=[a-z]{2})") or [""]
    if added:
        return _with_rider(text[len(first) :].strip(), read_strike(first))
    found = _STRIKE.fullmatch(text)
    if not found:
        lead = re.match(r"(?:\d\d? )?[^\W\d][^\d+(:]*|\d\d?\b", text)
        strike = read_strike(lead[0].strip()) if lead and lead[0] != text else Strike()
        return replace(strike, whole=False)
    name = (found["name"] or found["manner"]).strip() or "Attack"
    strike = Strike(
        name=name.capitalize()[: limits.NAME],
        count=int(found["count"] or 1),
        bonuses=tuple(map(int, found["bonuses"].split("/"))) if found["bonuses"] else (),
        missile=bool(_RANGE.search(found["manner"]) or _SHOT.search(name)),
        whole=not (found["bonuses"] and "touch" in found["manner"]),
    )
    harm = found["bracketed"] or found["bare"]
    strike = with_harm(harm, strike) if harm else replace(strike, whole=False)
    return _with_rider((found["after"] or "").strip(), strike)


def has_bonus_and_damage(text: str) -> bool:
    found = _STRIKE.fullmatch(text)
    return bool(found and found["bonuses"] and (found["bracketed"] or found["bare"]))


def begins_with_damage(text: str) -> bool:
    return bool(re.match(rf"(?i)(?:\d\d? ?x ?)?{_DICE}|\d+-\d", text))
