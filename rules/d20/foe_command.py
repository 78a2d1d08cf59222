"""/gm foe: showing a foe, or saving the GM's own from one line of stats."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from rules.core import limits
from rules.core.engine import Chapter, Table, offers
from rules.core.engine.game import Motive
from rules.core.fight.homebrew_foes import LONGEST_NAME, keep_foe, merged_notes, offer_fight
from rules.core.lookup import show_entry
from rules.core.model import Book, Entry, MakeFoe
from rules.core.model.actions import AcRuns
from rules.core.refusal import Refusal
from rules.core.text import clean, one_of, shortened
from rules.core.text.names import slug
from rules.d20 import undead
from rules.d20.stat_line import Armour, StatLine, read_line, split_name

E = TypeVar("E", bound=Entry)
Fields = dict[str, Any]

# As a stat block words each. The usual one, spreading its blows, goes unsaid.
MOTIVES: dict[Motive, str] = {
    "guard": "Goes for whoever attacks its leader",
    "weakest": "Goes for whoever is worst hurt",
}
_WAYS: tuple[AcRuns, ...] = ("descending", "ascending")


@dataclass(frozen=True, kw_only=True)
class FoeLines(Generic[E]):
    """How one game makes its stat blocks from lines."""

    kind: type[E]
    example: str
    own: Mapping[str, str]  # a pattern for each part of a line that only this game knows
    # Given a line and any foe to start from, the new foe. It notes on the line what it can't use.
    fields: Callable[[Book, StatLine, Fields], Fields]
    label: Callable[[E], str]  # its suggestion
    is_tagged: Callable[[E], bool]  # as undead, a person or the like

    def read(self, text: str) -> StatLine:
        shared = {"motive": r"motive[ :]+(\w+)", "living": f"({undead.DENIAL})"}
        return read_line(text, {**shared, **self.own})

    def block(self, book: Book, line: StatLine, model: E | None = None, name: str = "") -> Fields:
        """`name` is that of a new foe, and may show it to be undead."""
        start: Fields = msgspec.to_builtins(model) if model else {}
        start = {key: value for key, value in start.items() if key not in Entry.__struct_fields__}
        fields = self.fields(book, line, start)
        if motive := dict(line.own).get("motive"):
            fields["motive"] = one_of(motive[0], get_args(Motive), "motive")
        tags = fields.get("tags", ())
        if "living" in dict(line.own):
            fields["tags"] = [tag for tag in tags if tag != undead.TAG]
        elif undead.seems_undead(book, self.kind, name, line.notes):
            fields["tags"] = list(dict.fromkeys([*tags, undead.TAG]))
        is_whole = line.hit_dice and line.armour and line.strikes
        return fields | {
            "notes": merged_notes(() if is_whole else start.get("notes", ()), line.notes)
        }

    def make_foe(self, table: Table, action: MakeFoe) -> None:
        foes = table.book[self.kind]
        name, stats = action.name, action.stats.strip()
        if not name.strip():
            name, stats = split_name(stats)
            if not (name and action.stats.strip().startswith(name) and (stats or action.like)):
                raise Refusal(f"Give it a name, or begin its line with one: Ogre: {self.example}.")
        elif not (stats or action.like or foes.names.exactly(name)):
            name, stats = split_name(name)
        if not (stats or action.like):
            self._show(table, self._find(table, name), StatLine())
            return
        name = clean(name, limit=LONGEST_NAME)
        line = self.read(stats and clean(stats, "line", limits.STAT_LINE))
        if line.armour and not line.armour.runs:
            line.armour = Armour(line.armour.printed, action.ac_runs)
        known = next(iter(foes.names.exactly(name)), None)
        model = foes.find(action.like) if action.like else known
        fields = self.block(table.book, line, model, "" if known else name)
        if known:
            fields |= {key: getattr(known, key) for key in ("aliases", "text", "unique")}
        topic = f"foe_ac:{slug(name)}"
        offers.lapse(table, topic)
        if line.armour and not line.armour.runs:
            _ask_about_ac(table, topic, replace(action, name=name, stats=stats), line.armour)
        else:
            self._show(table, keep_foe(table, self.kind, name, fields), line)
            said = [values[0].lower() for part, values in line.own if part == "tag"]
            if undead.TAG in set(fields.get("tags", ())) - {*said, *getattr(model, "tags", ())}:
                table.note("Taken to be undead, from its name or its line.", "bold")
                if (denial := MakeFoe(name, undead.DENIAL)).fits_a_button:
                    table.button("Not undead", denial)

    def _find(self, table: Table, name: str) -> E:
        try:
            return table.book[self.kind].find(name)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Or give it stats, such as: {self.example}.") from None

    def _show(self, table: Table, foe: E, line: StatLine) -> None:
        show_entry(table, foe)
        for doubt in dict.fromkeys(line.doubts):
            table.note(doubt, "bold")
        if line.armour and line.armour.conversion:
            table.note(line.armour.conversion, "small")
        offer_fight(table, foe)
        # A printed line seldom says so, and turning depends on it.
        undead = MakeFoe(foe.name, "undead")
        is_own = foe.id not in table.base_book[self.kind]
        if is_own and not self.is_tagged(foe) and undead.fits_a_button:
            table.button("It is undead", undead)

    def suggest(self, table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        for foe in table.book[self.kind] if table.user.is_gm else ():
            yield shortened(self.label(foe), 100), foe.name


def _ask_about_ac(table: Table, topic: str, action: MakeFoe, armour: Armour) -> None:
    table.headline(f"{action.name} isn't saved yet")
    text = f"Which way does {action.name}'s AC {armour.printed} run? Older books count down from 9."
    choices = {
        f"{way.capitalize()}: AC {Armour(armour.printed, way).ac} here": replace(
            action, ac_runs=way
        )
        for way in _WAYS
    }
    offers.offer(table, topic, text, choices)


def foe_chapter(lines: FoeLines[E]) -> Chapter:
    return Chapter(
        entries=[lines.kind], handlers={MakeFoe: lines.make_foe}, suggestions={"foe": lines.suggest}
    )
