"""A foe's stat block from one line of stats (OSR-MONSTER)."""

import re

from rules.core.model import Book
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, listed, lists
from rules.d20.foe_command import Fields, FoeLines, foe_chapter
from rules.d20.foe_notes import notes_chapter
from rules.d20.stat_line import StatLine, Strike
from rules.osr.model.spells import Spell
from rules.osr.model.stat_blocks import FEARLESS, MOST_ATTACKS, TAGS, Monster, Power
from rules.osr.monsters.spawning import EXAMPLE

USUAL_MORALE = 7

_OWN = {
    "range": r"range[ :=]*(\d{1,4})(?: ?ft)?",
    "casts": r"casts[ :]+([^,;]+)",
    "powers": r"powers[ :]+([^,;]+)",
    "tag": f"({'|'.join(TAGS)})",
}
_XP = re.compile(r"(?i)(?:cl/xp[ :=]*[^/]+/|xp[ :=]*)(\d[\d,]{0,6})")
_SPECIAL = re.compile(r"(?i)(?:sa|specials?(?: attacks| abilities)?)\b[ :=]*(.+)")
_SPELLS = re.compile(r"(?i)spells?[ :=]+(.+)")
# What it is proof against, or weak to, is no power of its own.
_DEFENCE = re.compile(r"(?i)immun|resist|vulnerab|unaffected|\b(?:no|not|only|vs|from|to)\b")
_ALSO_CALLED = {"paralyze": "paralysis", "paralyse": "paralysis", "regenerate": "regeneration"}


def _take_spells(book: Book, line: StatLine) -> list[str]:
    """Those after "casts" or "Spells:". A note goes once all of it is played."""
    casts = dict(line.own).get("casts")
    if not casts and not any(map(_SPELLS.fullmatch, line.notes)):
        return []
    # Where both lists have a spell, the arcane one comes later and so is the one kept.
    known = Names({spell.name: spell.id for spell in book[Spell]}.items(), "spell")
    ids = [known.find(name) for name in casts[0].split("/")] if casts else []
    for note in list(line.notes):
        headed = _SPELLS.fullmatch(note)
        names = lists.entries((headed[1] if headed else note).replace("/", ","))
        found = [known.recognised(name) for name in names]
        # A comma ends "casts", and leaves the rest of its list as a note.
        if headed or (casts and found and found[0]):
            ids += filter(None, found)
            if all(found):
                line.notes.remove(note)
    return list(dict.fromkeys(ids))


def _blows(line: StatLine) -> list[Strike]:
    """Each blow of its usual turn."""
    usual = [strike for strike in line.strikes if not strike.instead]
    return [s for s in usual for _ in range(s.count * max(len(s.bonuses), 1))]


def _attacks(line: StatLine) -> list[str]:
    """The damage of each blow. Hit Dice decide the rest, so that is noted."""
    blows = [blow.damage for blow in _blows(line)]
    if not 1 <= len(blows) <= MOST_ATTACKS:
        raise Refusal(f"A foe has 1 to {MOST_ATTACKS} attacks. Write them like 1d4/1d4/1d8.")
    if any(s.instead or s.bonuses or s.element or s.dc for s in line.strikes):
        line.note_attacks()
    if others := [strike.name.lower() for strike in line.strikes if strike.instead]:
        line.doubts.append(f"Only its first routine is rolled, and not {listed(others)}.")
    return blows


def _riders(book: Book, line: StatLine, fields: Fields) -> Fields:
    """The book's Poison or Paralysis, for the blows that a line says bring them."""
    brought_by: dict[str, list[int]] = {}
    for number, blow in enumerate(_blows(line), 1):
        if not blow.rider:
            continue
        # The GM may have chosen a gentler one, such as Venom.
        alike = (
            power.id
            for power in (book[Power][id] for id in fields.get("powers", ()))
            if power.working in ("hit", "last_hit") and power.danger == blow.rider
        )
        brought_by.setdefault(next(alike, blow.rider), []).append(number)
    powers = list(dict.fromkeys([*fields.get("powers", ()), *brought_by]))
    return {"powers": powers, "brought_by": brought_by}


def _own_fields(book: Book, line: StatLine) -> Fields:
    fields: Fields = {}
    own = dict(line.own)
    if "range" in own:
        fields["range"] = int(own["range"][0])
    if spells := _take_spells(book, line):
        fields["spells"] = spells
    if "powers" in own:
        fields["powers"] = [book[Power].find(name).id for name in own["powers"][0].split("/")]
    if "tag" in own:
        fields["tags"] = list(dict.fromkeys(v[0].lower() for name, v in line.own if name == "tag"))
    return fields


def _take_xp(line: StatLine) -> int | None:
    for note in line.notes:
        if found := _XP.fullmatch(note):
            line.notes.remove(note)
            return int(found[1].replace(",", ""))
    return None


def _take_powers(book: Book, line: StatLine) -> list[str]:
    """The book's powers among a line's specials. A note goes once all of it is played."""
    ids = []
    for note in list(line.notes):
        if (special := _SPECIAL.fullmatch(note)) and not _DEFENCE.search(note):
            names = lists.entries(special[1])
            meant = (_ALSO_CALLED.get(fold(name).removesuffix("s"), name) for name in names)
            known = [power.id for name in meant if (power := book[Power].names.recognised(name))]
            ids += known
            if len(known) == len(names):
                line.notes.remove(note)
    return ids


def _stated(book: Book, line: StatLine, fields: Fields) -> Fields:
    """What a printed line says outright, in place of what Hit Dice would give."""
    stated: Fields = {}
    if (xp := _take_xp(line)) is not None or line.hit_dice:
        stated["stated_xp"] = xp
    if line.to_hit is not None or line.hit_dice:
        stated["stated_attack"] = line.to_hit
    if line.to_hit is not None:
        line.notes = [note for note in line.notes if note != line.printed.get("thac0")]
    if powers := _take_powers(book, line):
        stated["powers"] = list(dict.fromkeys([*fields.get("powers", ()), *powers]))
    return stated


def _fields(book: Book, line: StatLine, start: Fields) -> Fields:
    fields = {"morale": USUAL_MORALE, **start}
    fields["haunts"] = []  # the GM's own foes appear only where the GM puts them
    if line.hit_dice and line.armour and line.strikes:
        fields["powers"] = []
    if line.hit_dice:
        fields |= {"hit_dice": str(line.hit_dice), "hp": 0}
    if line.armour:
        fields["ac"] = line.armour.ac
    if line.strikes:
        fields["damage"] = _attacks(line)
        gone = fields.get("brought_by", ())  # with the attacks that brought them
        fields["powers"] = [id for id in fields.get("powers", ()) if id not in gone]
    numbers = {"hp": line.hp, "specials": line.specials, "morale": line.morale, "move": line.move}
    fields |= {name: number for name, number in numbers.items() if number is not None}
    fields |= _own_fields(book, line)
    fields |= _stated(book, line, fields)
    if line.strikes:
        fields |= _riders(book, line, fields)
    wanted = {"hit_dice": "Hit Dice", "ac": "AC", "damage": "damage"}
    if missing := [label for field, label in wanted.items() if field not in fields]:
        raise Refusal(f"That foe still needs {listed(missing)}. Write it like: {EXAMPLE}.")
    if not (2 <= fields["morale"] <= FEARLESS and 0 <= fields["ac"] <= 40):
        raise Refusal(f"Morale runs from 2 to {FEARLESS}, and AC from 0 to 40. Check the line.")
    return fields


LINES = FoeLines(
    kind=Monster,
    example=EXAMPLE,
    own=_OWN,
    fields=_fields,
    is_tagged=lambda foe: bool(foe.tags),
    label=lambda foe: f"{foe.name} · {foe.line}",
)
CHAPTERS = (foe_chapter(LINES), notes_chapter(Monster))
