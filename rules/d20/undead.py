"""Telling that a GM's foe is undead, which few printed stat lines say in so many words."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from rules.core.model import Book
from rules.core.text.names import words_of

TAG = "undead"
DENIAL = "not undead"

_ANYWHERE = {TAG, "skeleton", "skeletal", "zombie"}
# These count only as what a thing is: a Barrow Ghoul, but not a Vampire Bat or a Ghoul Hunter.
_KINDS = {
    "ghost", "ghoul", "lich", "mummy", "revenant", "specter", "spectre", "vampire", "wight",
    "wraith",
}  # fmt: skip
_SAID = re.compile(
    r"(?i)(?:(?:type|traits?|sq|special(?: qualities)?)[ :=]+)?"
    r"(?:(?:[lnc][gne]|tiny|small|medium|large|huge|incorporeal|mindless) )*undead\b"
)


def seems_undead(book: Book, kind: type[Any], name: str, notes: Iterable[str]) -> bool:
    """For a `kind` of stat block that has `tags`."""
    words = [word for word in words_of(name) if not word.isdecimal()]
    noun = "".join(list(takewhile(lambda word: word != "of", words))[-1:])
    kin = book[kind].names.recognised(noun) if noun else None
    return bool(
        (kin and TAG in kin.tags)
        or noun.removesuffix("s") in _KINDS
        or _ANYWHERE.intersection(word.removesuffix("s") for word in words)
        or any(map(_SAID.match, notes))
    )
