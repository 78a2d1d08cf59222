"""Names that say whose they are, for as long as an action concerns several groups.

Rules write names into plain sentences, where someone called August can't be told from the month.
So each name is wrapped in two of Unicode's noncharacters, the first of which gives the card that
its bearer is told on: a private scene's, or 0. They come off before anything is saved or shown.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import replace

from rules.core.model import AnyEvent, Menu, Note, Persona
from rules.core.refusal import Refusal
from rules.core.text import listed

if TYPE_CHECKING:
    from rules.core.engine.table import Table

S = TypeVar("S", bound=msgspec.Struct)

ELSEWHERE = "a companion"  # in place of the name of someone in a private scene
_CLOSE, _FIRST = "\ufdd0", 0xFDD1  # 31 can open a tag, which is more than limits.SCENES
_OPEN = re.compile("[\ufdd1-\ufdef]")
_MARK = re.compile("[\ufdd0-\ufdef]")
_NAME = re.compile(f"{_OPEN.pattern}[^\ufdd0-\ufdef]*{_CLOSE}")
# In a list, a name's brackets or odds go with it: "Greta (wounded)", "Odo under 1%".
_ITEM = re.compile(rf"{_NAME.pattern}(?: \([^()\ufdd0-\ufdef]*\)| (?:over |under )?\d+%| \?)?")
_LIST = re.compile(f"{_ITEM.pattern}(?:(?:, | and ){_ITEM.pattern})*")


def bare(text: str) -> str:
    return _MARK.sub("", text)


def _cards(text: str) -> list[int]:
    return list(dict.fromkeys(_FIRST - ord(mark) for mark in _OPEN.findall(text)))


def card_of(name: str, default: int = 0) -> int:
    return next(iter(_cards(name)), default)


def tag(table: Table, cards: Mapping[str, int]) -> None:
    """Tag these personas, given by id, if the table is within `allowed`."""
    if table.tagged is not None:
        table.tagged |= cards
        for one in table.each(Persona, cards):
            one.name = unspoken([cards[one.id]]) + bare(one.name) + _CLOSE


def unspoken(cards: Iterable[int]) -> str:
    """Tags without names, which send a line to these cards."""
    return "".join(chr(_FIRST - card) for card in cards)


def concerning(about: Persona | None, text: str) -> str:
    """Send words with someone whom they don't name, or name as an earlier action stored it."""
    return text + unspoken(_cards(about.name)) if about and not _cards(text) else text


def _json(record: msgspec.Struct) -> str:
    return msgspec.json.encode(record).decode()


def untagged(record: S) -> S:
    text = _json(record)
    return msgspec.json.decode(bare(text), type=type(record)) if _MARK.search(text) else record


@contextmanager
def allowed(table: Table) -> Iterator[None]:
    """Let names be tagged meanwhile, and then take the tags off wherever they have got to."""
    table.tagged = {}
    try:
        yield
    except Refusal as refusal:
        refusal.args = tuple(bare(arg) if isinstance(arg, str) else arg for arg in refusal.args)
        raise
    finally:
        tagged, table.tagged = table.tagged, None
        if tagged:
            for one in table.each(Persona, tagged):
                one.name = bare(one.name)
            for note in (event for event in table.events if isinstance(event, Note)):
                note.bold_to = len(bare(note.text[: note.bold_to]))
            table.events[:] = map(untagged, table.events)
            table.rewrite(untagged)
            table.then = table.then and untagged(table.then)


def cards_in(table: Table, event: AnyEvent) -> list[int]:
    """The cards of those whom an event names, in order, and of those whom its action does."""
    code, tagged = getattr(event, "action", ""), table.tagged or {}
    by_id = [card for id, card in tagged.items() if f'"{id}"' in code] if code else []
    return list(dict.fromkeys([*_cards(_json(event)), *by_id]))


def lists_groups(text: str) -> bool:
    return any(_cards(names)[1:] for names in _LIST.findall(text))


def _veiled(text: str, card: int) -> str:
    """A list keeps only a card's own people. Elsewhere, no other private scene's are named."""

    def veil(names: re.Match[str]) -> str:
        items = _ITEM.findall(names[0])
        own = [item for item in items if card_of(item) == card]
        kept = own or [bare(item) for item in items if not card_of(item)]
        if len(kept) == len(items):
            return names[0] if own else bare(names[0])
        return listed(kept) or (ELSEWHERE if names.start() else ELSEWHERE.capitalize())

    return _OPEN.sub(unspoken([card]), _LIST.sub(veil, text))


def for_each(event: AnyEvent, cards: Sequence[int]) -> dict[int, AnyEvent]:
    """An event as each of these cards may tell it. For a single card, it is edited in place."""
    told = {card: replace(event) if cards[1:] else event for card in cards}
    for card, part in told.items():
        if isinstance(part, Menu):
            part.choices = [c for c in part.choices if min(_cards(c.label), default=card) == card]
        for field in part.__struct_fields__:
            if field != "action" and isinstance(text := getattr(part, field), str):
                setattr(part, field, _veiled(text, card))
    return {card: part for card, part in told.items() if not isinstance(part, Menu) or part.choices}
