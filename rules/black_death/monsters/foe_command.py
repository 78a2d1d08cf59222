"""/gm foe: a creature from one typed line, and the threat level that suits it (p. 50)."""

import re
from functools import lru_cache
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rules.black_death.model import stat_blocks
from rules.black_death.model.gear import Gear
from rules.black_death.model.skills import ABILITIES, ABILITY_NAMES, Skill
from rules.black_death.model.stat_blocks import NUMERALS, CreatureKind, Special, StatBlock
from rules.black_death.model.traits import NaturalAttack
from rules.black_death.monsters import printed
from rules.black_death.monsters.spawning import find_foe, is_foe_name
from rules.core import limits
from rules.core.engine import Table
from rules.core.fight.homebrew_foes import LONGEST_NAME, keep_foe, merged_notes, offer_fight
from rules.core.lookup import show_entry
from rules.core.model import Book, Entry, MakeFoe, Modifier, Term, total
from rules.core.model.effects import Effect
from rules.core.model.fitting import read_as
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, lists, shortened

EXAMPLE = "undead, STR 5, CON 7, Fighting 6, armor 1, damage 2, attacks 2, halberd, moan"

_KINDS: tuple[CreatureKind, ...] = get_args(CreatureKind)
_RANGES = {
    "armor": (0, 10),
    "damage": (0, 20),
    "attacks": (1, 10),
    "level": (1, 5),
    "speed": (0, 2000),
    "flight": (0, 2000),
    "CON": (1, 99),
}
_SPELLINGS = {
    "F": "fighting",
    "Mk": "marksmanship",
    "Armour": "armor",
    "Attack": "attacks",
    "Lvl": "level",
    "Fly": "flight",
}
_LEVEL = re.compile(r"(?ai)\b(?:level|lvl)[ :=]*(iv|v|i{1,3})\b")
# The headings of a printed stat block, and the totals in brackets after its skills.
_PRINTED = re.compile(r"(?i)\b(?:skills|specials?|equipment|gear):(?: none\b)?|(?<=\d) ?\(\d+\)")
# As the book prints a speed, "flight (90' per round)", and armour, "Cuirass (+2)".
_SPEED = re.compile(r"(?i)\b(flight|speed) \((\d+) ?(?:['’]|ft\.?|feet)(?: (?:per|a) round)?\)")
_WORN = re.compile(r"(?P<name>[^\d(]+?) ?\( ?\+?(?P<armor>\d)\)")
_NUMBER_WITH_REMARK = re.compile(r"(?P<number>[^\W\d]+ \+?\d+) \(.+\)")
# An attack as the book prints one, "2 claws (1/+2)", as a card does, "Maul (damage 4, +1 to hit)",
# or in words: "tail lash for 3 damage".
_ATTACK = re.compile(
    r"(?i)(?:(?P<count>\d\d?) ?[x×]? )?(?P<name>[^\W\d][^\d(]{0,31}?):? ?"
    r"(?:\((?:damage )?(?P<printed>\d\d?)(?: damage)?"
    r"(?:(?:/ ?|, ?(?=[+-]))(?P<bonus>[+-]?\d\d?)(?: to hit)?)?"
    r"(?:(?:/ ?|, )(?:range )?(?P<reach>\d{1,3}) ?(?:yards|yds?\.?))?\)"
    r"| (?:for |does )?(?P<before>\d\d?) damage(?: to CON)?| damage (?P<after>\d\d?))"
    r"(?: (?:at |range )?(?P<yards>\d{1,3}) ?(?:yards|yds?))?(?P<rest> .*)?"
)
_ONE_NUMBER = re.compile(r"[^\W\d]+[ :=]*[+-]?\d+|[+-]?\d+ \w+")
_PLAIN_ATTACK = "Strike"
_BLANK = StatBlock(
    id="",
    name="",
    kind="monster",
    level=1,
    abilities=dict.fromkeys(ABILITIES, 3),
    skills={"fighting": 3},
)


def threat_terms(book: Book, block: StatBlock) -> list[Term]:
    """The parts of the total that gives a threat level."""
    best = max(stat_blocks.THREAT_SKILLS, key=lambda skill: block.skills.get(skill, 0))
    specials = [book[Special][id] for id in block.specials if id not in _KINDS]
    natural = [effect for effect in block.effects if isinstance(effect, NaturalAttack)]
    own = {effect.to for effect in block.effects if not isinstance(effect, NaturalAttack)}
    own |= {"damage"} if any(attack.damage > 1 for attack in natural) else set()
    own |= {"attacks"} if sum(a.count for a in natural if not a.optional) > 1 else set()
    terms = [
        ("CON", block.abilities["CON"]),
        (book[Skill][best].name, block.skills.get(best, 0)),
        ("specials", len(own) + sum(bool(s.effects or s.switch) for s in specials)),
        ("arms", sum(book[Gear][id].is_arms for id in set(block.gear))),
    ]
    return [term for term in terms if term[1]]


@lru_cache(8)
def _vocabulary(book: Book) -> tuple[Names[str], Names[str | Special | Gear]]:
    """What takes a number in a line, and what stands alone."""
    numbers: list[tuple[str, str]] = [*ABILITY_NAMES, *((key, key) for key in _RANGES)]
    numbers += [*_SPELLINGS.items(), *((name, skill.id) for name, skill in book[Skill].named)]
    words: list[tuple[str, str | Special | Gear]] = [(kind, kind) for kind in _KINDS]
    words += [pair for pair in book[Special].named if pair[1].id not in _KINDS]
    return (
        Names(numbers, "ability, skill or number of a foe"),
        Names([*words, *book[Gear].named], "type, special or piece of gear"),
    )


class _Draft:
    """A stat block being changed, in the shape of the data files."""

    def __init__(self, book: Book, block: StatBlock, gear: tuple[str, ...]) -> None:
        self.book = book
        self.fields: dict[str, Any] = msgspec.to_builtins(block)
        self.fields["gear"] = list(gear)
        self.fields["specials"] = [id for id in block.specials if id not in _KINDS]
        self.effects: list[Effect] = list(block.effects)
        self.notes: list[str] = []
        self.level_given = False
        self.is_pasted = False  # its words are the book's, and not abbreviations of ours
        self.damage: int | None = None  # of whatever it turns out to attack with
        self.numbers, self.words = _vocabulary(book)

    def read_block(self, block: printed.Printed) -> None:
        if block.kind.lower() in _KINDS:
            self.fields["kind"] = block.kind.lower()
        elif block.kind:
            self.notes.append(clean(block.kind, "line", limits.STAT_LINE))
        for key, value in block.scores.items():
            if value is None:
                self.fields["skills"].pop(key, None)
            else:
                self._number(key, value)
        self.is_pasted = True
        self.read(_one_line(block.lists))
        if block.description:
            self.notes.append(_one_line(shortened(block.description, limits.STAT_LINE)))

    def read(self, line: str) -> None:
        line = _SPEED.sub(r"\1 \2", line)
        line = _LEVEL.sub(lambda found: f"level {NUMERALS.index(found[1].upper())}", line)
        for part in lists.parts(_PRINTED.sub(",", line.replace("−", "-"))):
            entries = lists.entries(part, self.words.knows)
            # Every entry is tried, so that "moan and smells of peat" still gives the moan.
            applied = [self._entry(entry) for entry in entries]
            if not all(applied):
                self.notes.append(part)

    def _entry(self, text: str) -> bool:
        """Apply one entry of the line, and say whether that was all there is to it."""
        if not any(letter.isdigit() for letter in text):
            return self._word(text)
        attack = _ATTACK.fullmatch(text)
        if attack and not self.numbers.knows(attack["name"]):
            if re.search(r"(?i)\battacks? (?:or|deals)\b", attack["name"]):
                return False  # a sentence about its attacks, and not the name of one
            self._attack(attack)
            return not attack["rest"]
        if (worn := _WORN.fullmatch(text)) and self._wear(worn["name"], int(worn["armor"])):
            return True
        remarked = _NUMBER_WITH_REMARK.fullmatch(text)
        if remarked and self.numbers.knows(remarked["number"].split()[0]):
            self._entry(remarked["number"])
            return False
        try:
            scores = lists.scores(text, self.numbers)
        except Refusal:
            # A lone number or a row of scores with a slip in it is not meant as prose.
            words = re.findall(r"[^\W\d]+", text)
            if _ONE_NUMBER.fullmatch(text) or sum(map(self.numbers.knows, words)) * 2 > len(words):
                raise
            return False
        for key, value in scores.items():
            self._number(key, value)
        return True

    def _wear(self, name: str, armor: int) -> bool:
        gear = self.words.recognised(name)
        if not isinstance(gear, Gear) or gear.is_weapon or gear.armor != armor:
            return False
        return self._word(name)

    def _attack(self, found: re.Match[str]) -> None:
        name, bonus = found["name"].strip(), int(found["bonus"] or 0)
        damage = int(found["printed"] or found["before"] or found["after"])
        gear = self.words.recognised(name)
        if isinstance(gear, Gear) and gear.is_weapon and not found["count"]:
            self._word(name)
            self._modify("damage", damage - gear.damage, f"with:{gear.id}")
            if found["bonus"]:
                self._modify(gear.skill, bonus - gear.bonus, f"with:{gear.id}")
            return
        yards = int(found["yards"] or found["reach"] or 0)
        attack = NaturalAttack(
            name=name.capitalize(),
            skill="marksmanship" if yards else "fighting",
            damage=damage,
            bonus=bonus,
            count=int(found["count"] or 1),
            yards=yards,
        )
        self.fields["skills"].setdefault(attack.skill, 0)
        replaced = (attack.name, _PLAIN_ATTACK)
        kept = (e for e in self.effects if not (type(e) is NaturalAttack and e.name in replaced))
        self.effects = [*kept, attack]

    def _number(self, key: str, value: int) -> None:
        low, high = _RANGES.get(key, (0, 99))
        if not low <= value <= high:
            raise Refusal(f"Keep {key.replace('_', ' ')} from {low} to {high}.")
        if key in ABILITIES:
            self.fields["abilities"][key] = value
        elif key in ("level", "speed", "flight"):
            self.fields[key] = value
            self.level_given |= key == "level"
        elif key == "armor":
            self._modify(key, value)
        elif key == "attacks":
            self._change_attacks(count=1)
            usual = [e for e in self._usual_attacks() if not e.when]
            self.effects = [e for e in self.effects if e not in usual[value:]]
            self._modify(key, max(value - max(len(usual), 1), 0))
        elif key == "damage":
            self.damage = value
        else:
            self.fields["skills"][key] = value

    def _modify(self, to: str, value: int, *when: str) -> None:
        old = [e for e in self.effects if type(e) is Modifier and (e.to, e.when) == (to, when)]
        self.effects = [e for e in self.effects if e not in old]
        self.effects += [Modifier(to=to, value=value, when=when)] if value else []

    def _usual_attacks(self) -> list[NaturalAttack]:
        return [e for e in self.effects if type(e) is NaturalAttack and not e.optional]

    def _change_attacks(self, **changes: int) -> None:
        usual = self._usual_attacks()
        self.effects = [replace(e, **changes) if e in usual else e for e in self.effects]

    def _word(self, part: str) -> bool:
        typed = re.sub(r"(?i)^(?:no |without |[-−])", "", part)
        found = self.words.matches(typed)
        is_guess = found[1:] or not (" " in typed or self.words.knows(typed))
        if not found or (self.is_pasted and is_guess):
            return False
        meant = self.words.find(typed)
        if isinstance(meant, str):
            self.fields["kind"] = meant
            return True
        ids = self.fields["specials" if isinstance(meant, Special) else "gear"]
        if typed != part and meant.id not in ids:
            raise Refusal(f"It has no {meant.name} to take away.")
        if typed != part:
            ids.remove(meant.id)
        elif meant.id not in ids:
            # What is newly given goes in hand, or on the body.
            ids.insert(0, meant.id)
        return True

    def finished(self) -> dict[str, Any]:
        gear = self.book[Gear]
        weapon = next((gear[id] for id in self.fields["gear"] if gear[id].kind == "melee"), None)
        natural = any(isinstance(effect, NaturalAttack) for effect in self.effects)
        if "fighting" in self.fields["skills"] and not weapon and not natural:
            self.effects.append(NaturalAttack(name=_PLAIN_ATTACK))
        if self.damage is not None:
            self._change_attacks(damage=self.damage)
            if weapon:
                self._modify("damage", self.damage - weapon.damage, f"with:{weapon.id}")
        for id in self.fields["gear"]:
            if gear[id].is_weapon:
                self.fields["skills"].setdefault(gear[id].skill, 0)
        self.fields["notes"] = merged_notes(self.fields["notes"], self.notes)
        return {**self.fields, "effects": msgspec.to_builtins(self.effects)}


def new_block(book: Book, line: str) -> dict[str, Any]:
    """The fields of a foe that is made from nothing but a line."""
    draft = _Draft(book, _BLANK, ())
    draft.read(line)
    fields = draft.finished()
    if not draft.level_given:
        threat = total(threat_terms(book, read_as(fields, StatBlock)))
        fields["level"] = stat_blocks.threat_level(threat)
    return {key: value for key, value in fields.items() if key not in Entry.__struct_fields__}


def _one_line(text: str) -> str:
    return text.strip() and clean(text.replace("\n", ","), "line", limits.STAT_LINE)


def _named(table: Table, action: MakeFoe) -> MakeFoe:
    """With a name, which its line may begin with."""
    if action.name.strip():
        return action
    if block := printed.read(action.stats):
        name, stats = block.name, action.stats
    else:
        name, stats = [*re.split(r"[:,;\n]", action.stats.strip(), maxsplit=1), ""][:2]
        numbers, words = _vocabulary(table.book)
        is_stat = numbers.knows(name) or words.knows(name) or re.search(r"\d", name)
        if is_stat or _LEVEL.search(name) or _PRINTED.match(f"{name}:"):
            name = ""
        elif (title := printed.TITLE.fullmatch(name.strip())) and title["kind"]:
            name, stats = title["name"], f"{title['kind']}, {stats}"
    if not name.strip():
        raise Refusal(f"Give it a name, or begin its line with one. Bog Wight: {EXAMPLE}")
    return replace(action, name=name, stats=stats)


def make_foe(table: Table, action: MakeFoe) -> None:
    action = _named(table, action)
    name = clean(action.name, limit=LONGEST_NAME)
    blocks = table.book[StatBlock]
    known = next(iter(blocks.names.exactly(name)), None)
    if action.stats.strip() or action.like:
        known = _save_foe(table, action, name, known)
    elif known is None:
        raise Refusal(f"Give {name} some stats, or a foe to be like. For example: {EXAMPLE}")
    show_entry(table, known)
    terms = threat_terms(table.book, known)
    level = stat_blocks.threat_level(total(terms))
    working = " + ".join(f"{label} {value}" for label, value in terms)
    table.note(f"Suggested threat level {NUMERALS[level]}: {working} = {total(terms)}", "bold")
    offer_fight(table, known)
    relevel = MakeFoe(known.name, f"level {level}")
    if level != known.level and relevel.fits_a_button:
        table.button(f"Make it level {NUMERALS[level]}", relevel)


def _save_foe(table: Table, action: MakeFoe, name: str, known: StatBlock | None) -> StatBlock:
    model, gear = known or _BLANK, known.gear if known else ()
    # A mercenary has no block of its own, so adjusting one starts from the soldier's.
    if action.like or (not known and is_foe_name(table, name)):
        _, model, gear = find_foe(table, action.like or name)
    draft = _Draft(table.book, model, gear)
    if block := printed.read(action.stats):
        draft.read_block(block)
    else:
        draft.read(_one_line(action.stats))
    fields = draft.finished()
    del fields["id"]
    if known:
        fields |= {key: getattr(known, key) for key in ("name", "aliases", "page", "text")}
    else:
        fields |= {"name": name, "aliases": (), "page": 0, "text": "", "unique": False}
    kept = keep_foe(table, StatBlock, fields["name"], fields)
    if known or draft.level_given or not action.stats.strip():
        return kept  # a printed level stands (ruling block-level)
    level = stat_blocks.threat_level(total(threat_terms(table.book, kept)))
    return keep_foe(table, StatBlock, kept.name, {**fields, "level": level})
