"""The GM's own foes, kept for the campaign."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from rules.core import limits
from rules.core.engine import Table
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import AddToFight, StartFight
from rules.core.model import Entry, Note, Persona
from rules.core.model.actions import AskFoe, ListPrep
from rules.core.model.fitting import read_as
from rules.core.refusal import Refusal
from rules.core.text.names import slug

E = TypeVar("E", bound=Entry)

LONGEST_NAME = limits.NAME - len(" 500")  # leaves room for its number in a fight
_MOST_NOTES = 30
_LEFT = "Left to the GM"
# What the bot leaves to the GM, in the GM's words. Unlike an entry's `text`, players never see it.
Notes = Annotated[
    tuple[Annotated[str, Meta(max_length=limits.STAT_LINE)], ...], Meta(max_length=_MOST_NOTES)
]


def merged_notes(old: Iterable[str], new: Iterable[str]) -> list[str]:
    notes = list(dict.fromkeys([*old, *new]))
    if len(notes) > _MOST_NOTES or sum(map(len, notes)) > 2 * limits.STAT_LINE:
        raise Refusal("That is too much text for one foe. Keep the rest in /journal add.")
    return notes


# What tells a note on a foe's blows from one on its treasure, its senses or its morale.
_ON_A_HIT = re.compile(
    r"\b(?:plus|hits?(?! (?:dice|points))|touch|bite|sting|claw|sa\b|special attack|poison|"
    r"venom|paraly|drain|diseas|petrif|swallow|grab|grappl|constrict|curse|rot|stun|acid|burn)",
    re.IGNORECASE,
)


def noted(notes: Sequence[str]) -> list[str]:
    """The line of a card that names them, if there are any."""
    return [f"{_LEFT}: {'; '.join(notes)}"] if notes else []


def is_well_known(table: Table, foe: Persona, kind: type[Entry], stat_block: str) -> bool:
    """Whether a foe is straight from the book, so that anyone can tell what has no hold on it."""
    printed = table.base_book[kind].by_id.get(stat_block)
    return not foe.is_person and printed is not None and printed == table.book[kind][stat_block]


def remind_of_hit(table: Table, foe: Persona, victim: Persona, notes: Sequence[str]) -> None:
    """Tell the GM alone what a foe's hit may bring that the bot leaves to them."""
    if not notes or table.silent or not (riders := list(filter(_ON_A_HIT.search, notes))):
        return
    hit, left = f"{foe.name} hit {victim.name}", noted(riders)[0]
    told = [event.text for event in table.events if isinstance(event, Note)]
    if any(text.startswith((f"{hit}. ", f"{hit}, likewise")) for text in told):
        return
    latest = next((text for text in reversed(told) if f". {_LEFT}" in text), "")
    with table.privately():
        table.note(f"{hit}, likewise." if latest.endswith(left) else f"{hit}. {left}", "bold")


def keep_foe(table: Table, kind: type[E], name: str, fields: dict[str, Any]) -> E:
    """Save a homebrew foe, replacing any with the same name."""
    foes = table.book[kind]
    same = next((foe for foe in foes if slug(foe.name) == slug(name)), None)
    if same is None and len(foes) >= limits.FOE_KINDS:
        raise Refusal(
            f"A campaign keeps {limits.FOE_KINDS:,} kinds of foe. Reuse an old one's name."
        )
    id, name = (same.id, same.name) if same else (f"own_{slug(name)}", name)
    read_as({**fields, "id": id, "name": name}, kind)  # a fault then names no file's heading
    table.add_homebrew({kind.file: {id: {**fields, "name": name}}})
    return table.book[kind][id]


def offer_fight(table: Table, foe: Entry) -> None:
    table.note("Kept for this campaign. Players can't see its numbers.", "small")
    fighting = AddToFight(foe.name) if table.fight else StartFight(foe.name)
    if fighting.fits_a_button:
        table.button("Forecast one", Forecast(foe.name))
        table.button("Fight one", fighting)
        table.button("Edit", AskFoe(foe.name))
    table.button("Prep", ListPrep())
