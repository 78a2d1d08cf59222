"""Routines of attacks, whether each has its damage beside it or the damage is listed apart.

Where a line can be read in two ways, a sentence in `doubts` says which was taken.
"""

import re
from dataclasses import replace

from rules.core.text import counted, listed
from rules.d20.stat_line.brackets import cut, masked
from rules.d20.stat_line.strike import (
    HARMLESS,
    RIDER,
    Strike,
    has_bonus_and_damage,
    read_strike,
    with_harm,
)

Routine = list[Strike]  # the attacks of one turn

_OR = r",? or "
_COMMA = r",(?! or )"
_PLUS_BLOW = r" (?:\+|plus) (?=\d+ (?:x )?(?!level|point|hp)[a-z]{3})"
_AND = rf"(?:[,&]| and )(?! ?{RIDER} ?(?:$|[,/]))|/(?![+-]\d|round|day)|{_PLUS_BLOW}"
_BREATH = re.compile(r"(?i)\bbreath")
_STING = re.compile(r"(?i)sting|tail")


def is_attack(text: str) -> bool:
    """Whether a clause with no label begins with an attack, as "Gore +4 (1d8+3)" does."""
    return has_bonus_and_damage((cut(text, f"{_OR}| and ") or [""])[0])


def _names(strikes: Routine) -> str:
    return listed(dict.fromkeys(strike.name.lower() for strike in strikes))


def _stem(strike: Strike) -> str:
    return re.sub(r"e?s$", "", strike.name.lower().split()[-1])[:4]


def _routine(text: str) -> Routine:
    # Old-School Essentials brackets a routine that has an alternative.
    return [read_strike(part) for part in cut(re.sub(r"^\[(.*)\]", r"\1", text), _AND)]


def _routines(text: str, doubts: list[str]) -> list[Routine]:
    """Its usual turn, and then each alternative."""
    sides = [_routine(side) for side in cut(text, _OR)]
    stems = [stem for side in sides for stem in set(map(_stem, side))]
    # An attack on both sides shows that "or" parts whole routines, commas and all.
    if len(set(stems)) < len(stems):
        return sides
    usual: Routine = []
    others: list[Routine] = []
    after: Routine = []
    for clause in cut(text, _COMMA):
        first, *rest = [_routine(side) for side in cut(clause, _OR)] or [[]]
        usual += first
        after += first if others and not rest else []
        others += rest
    if after and others[0]:
        doubts.append(
            f"Its usual turn is taken to include {_names(after)}, and not {_names(others[0])}. "
            "Square brackets round each routine would settle that."
        )
    return [usual, *others]


def _joined(routines: list[Routine], doubts: list[str]) -> list[Strike]:
    """The blows of every routine. The first that does anything is its usual turn."""
    strikes = [strike for routine in routines for strike in routine]
    # A breath is saved against, and is no roll to hit.
    breaths = [s for s in strikes if _BREATH.search(s.name) and not s.bonuses]
    if not any(strike.has_effect for strike in strikes if strike not in breaths):
        breaths = []
    effective = [s for s in strikes if s.has_effect and s not in breaths]
    routines = sorted(routines, key=lambda routine: not any(s in effective for s in routine))
    rolled = any(strike.bonuses for strike in strikes)
    blows: list[Strike] = []
    for turn, routine in enumerate(routines):
        for strike in routine:
            # Beside real blows, a bare word such as "gaze" is no attack roll.
            is_blow = (strike.bonuses or not turn) if rolled else strike.has_effect or not effective
            if is_blow and strike not in breaths and not (turn and strike in blows):
                blows.append(replace(strike, instead=turn > 0))
    kept = {blow.name for blow in blows}
    left = [
        s.name.lower() + f" ({s.damage})" * (s.damage != HARMLESS)
        for s in strikes
        if s.name not in kept
    ]
    left += [blow.extra for blow in blows if blow.extra]
    if left:
        doubts.append(f"Not rolled with its attacks: {listed(dict.fromkeys(left))}.")
    if blows and not effective:
        doubts.append("I find no damage in that line, so a hit does none.")
    return blows if len(blows) == len(strikes) else [replace(b, whole=False) for b in blows]


def read_attacks(text: str, doubts: list[str]) -> list[Strike]:
    """Attacks such as "2 x claw (1d4), 1 x bite (1d8) or 1 x breath"."""
    return _joined(_routines(text, doubts), doubts)


def _by_name(routines: list[Routine], parts: list[str], doubts: list[str]) -> list[Routine]:
    """For Basic Fantasy's "1d4 claw, 1d8 bite, 3d6 breath". Empty if the damage names none."""

    def naming(attack: Strike) -> list[str]:
        return [part for part in parts if re.search(rf"(?i)\b{re.escape(_stem(attack))}", part)]

    named = {part for routine in routines for attack in routine for part in naming(attack)}
    if not named:
        return []
    spare, used = [part for part in parts if part not in named], set()
    matched: list[Routine] = []
    for turn, routine in enumerate(routines):
        matched.append([])
        for attack in routine:
            own = naming(attack) or [part for part in spare if part not in used]
            # Each of "3 heads" may have damage of its own.
            several = len(own) == attack.count > 1
            own = own if several else [part for part in own if part not in used][:1] or own[:1]
            used.update(own)
            # Of "6d6 bite or breath", the bite alone has those dice.
            own = [part for part in own if not (turn and " or " in part)]
            one = replace(attack, count=1 if several else attack.count, whole=False)
            matched[-1] += [with_harm(part, one) for part in own] or [one]
    if not any(strike.has_effect for strike in matched[0]):
        return []
    if unused := [f"“{part}”" for part in parts if part not in used]:
        doubts.append(f"No attack goes with {listed(unused)}, so that isn't rolled.")
    return matched


def _singly(routine: Routine) -> Routine:
    return [replace(strike, count=1) for strike in routine for _ in range(strike.count)]


def _harms(text: str) -> Routine:
    """The damage of each blow."""
    return _singly([with_harm(part, Strike()) for part in cut(text, _AND)])


def _in_order(attacks: Routine, harms: Routine, doubts: list[str]) -> Routine:
    """Give each attack the damage that stands in its place."""
    blows = _singly(attacks)
    without_breath = [blow for blow in blows if not _BREATH.search(blow.name)]
    if len(harms) == len(attacks):
        blows = attacks  # the damage of each kind is given once
    elif len(harms) == len(without_breath) < len(blows):
        return _in_order(without_breath, harms, doubts) + [
            attack for attack in attacks if _BREATH.search(attack.name)
        ]
    elif len(harms) != len(blows):
        harms = [harm for harm in harms if harm.has_effect]
        if blows and harms[1:]:
            doubts.append(
                f"It has {counted(len(blows), 'attack')} but damage for {len(harms)}, so it is "
                f"taken to make {len(harms)}."
            )
        blows = [Strike(count=len(blows) if len(harms) == 1 and blows else 1)] * len(harms)
    strikes: Routine = []
    for blow, harm in zip(blows, harms, strict=True):
        strike = replace(
            harm,
            name=blow.name,
            count=blow.count,
            bonuses=blow.bonuses,
            rider=harm.rider or blow.rider,
            whole=harm.whole and not blow.extra and bool(re.fullmatch(r"\w+", blow.name)),
        )
        if strikes and replace(strikes[-1], count=strike.count) == strike:
            strike = replace(strike, count=strikes.pop().count + strike.count)
        strikes.append(strike)
    # "+ breath" among the attacks goes with "+ 3d6" in the damage.
    if strikes and (extras := listed(attack.extra for attack in attacks if attack.extra)):
        dice = harms[-1].extra
        extras += f" ({dice})" * bool(re.match(r"d?\d", dice))
        strikes[-1] = replace(strikes[-1], extra=extras, whole=False)
    trailing = harms[1:] and harms[-1].rider and not any(harm.rider for harm in harms[:-1])
    if trailing and not (blows[-1].rider or _STING.search(blows[-1].name)):
        doubts.append(
            f"Only its last attack is taken to bring {harms[-1].rider}. If others do, write it "
            "after their damage too."
        )
    return strikes


def _by_kind(routines: list[Routine], harms: Routine) -> list[Routine]:
    """For one list of damage that gives each kind of attack once, whatever its routine."""
    kinds = list(dict.fromkeys(_stem(attack) for routine in routines for attack in routine))
    if not routines[1:] or len(harms) != len(kinds) or len(harms) == len(_singly(routines[0])):
        return []
    harm = dict(zip(kinds, harms, strict=True))
    return [[replace(harm[_stem(a)], name=a.name, count=a.count) for a in r] for r in routines]


def with_damage(attacks: str, text: str, doubts: list[str]) -> list[Strike]:
    """Join attacks to their damage, as in "2 claws/1 bite" and "1d4/1d4/1d8"."""
    if re.search(_PLUS_BLOW, attacks):  # then a plus parts the damage likewise
        text = re.sub(r" (?:\+|plus) (?=\d{0,2}d\d|\d+-\d)", "/", text)
    routines, parts, sides = _routines(attacks, doubts), cut(text, _COMMA), cut(text, _OR)
    is_one_of_many = sum(map(len, routines)) > 1 and not re.search(r"/| or ", text)
    if (parts[1:] or is_one_of_many) and (matched := _by_name(routines, parts, doubts)):
        return _joined(matched, doubts)
    is_plain = not (routines[1:] or sides[1:]) and "§" not in masked(text)
    matched = _by_kind(routines, _harms(text)) if len(sides) == 1 else []
    for turn in range(len(matched), max(len(routines), len(sides))):
        routine = routines[turn] if turn < len(routines) else []
        harms = _harms(sides[turn]) if turn < len(sides) else []
        is_usual = not any(strike.has_effect for earlier in matched for strike in earlier)
        if any(harm.has_effect for harm in harms) and (routine or is_usual):
            matched.append(_in_order(routine, harms, doubts))
        else:
            matched.append([replace(attack, whole=False) for attack in routine])
    strikes = _joined(matched, doubts) or [Strike(whole=False)]
    return strikes if is_plain else [replace(strike, whole=False) for strike in strikes]
