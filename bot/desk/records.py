"""What is known of stored records beyond their types, and a walk over them."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rules.core.game import Game


class Bound(Struct, frozen=True, forbid_unknown_fields=True):
    """One field. `ids`, `range` and `dice` apply to each value in a list or a mapping."""

    ids: tuple[str, ...] = ()  # the book's tables, one of which must hold it
    keys: tuple[str, ...] = ()  # the same, for a mapping's keys
    filled: bool = False  # empty text won't do
    range: tuple[int, int] = (-(10**13), 10**13)
    most: int | None = None  # things in the list
    dice: bool = False
    persona: bool = False  # may be someone's id, which changes when a character moves
    free: bool = False  # text that no table of the book is asked for
    person: bool = False  # a Discord id
    clock: Literal["", "minute", "day"] = ""  # game time, which moves with a character
    character: Literal["", "needs", "lacks"] = ""  # on a player's character
    hidden: bool = False  # from the character's own player


@cache
def declared(folder: str) -> Mapping[str, Mapping[str, Bound]]:
    """In a folder of data/. The top one speaks for every game."""
    text = (files("data") / folder / "bounds.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, dict[str, Bound]])


@cache
def bounds_of(game: Game, kind: type[Struct]) -> Mapping[str, Bound]:
    """For every field, counting what is declared of the classes that it inherits from."""
    found = dict.fromkeys(kind.__struct_fields__, Bound())
    for base in reversed(kind.__mro__):
        for folder in (".", game.folder):
            known = declared(folder).get(base.__name__, {})
            found |= {field: bound for field, bound in known.items() if field in found}
    return found


def leaves(value: Any) -> Iterator[Any]:
    """Whatever a field holds, out of its lists and mappings."""
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def records(record: Struct) -> Iterator[Struct]:
    """A record and all those within it."""
    yield record
    for field in record.__struct_fields__:
        value = getattr(record, field)
        if value and isinstance(value, dict | list | tuple | Struct):
            for leaf in leaves(value):
                if isinstance(leaf, Struct):
                    yield from records(leaf)


def bounded(game: Game, document: Struct) -> Iterator[tuple[Struct, str, Bound]]:
    """Every field of a document and of the records within it."""
    for record in records(document):
        for field, bound in bounds_of(game, type(record)).items():
            yield record, field, bound
