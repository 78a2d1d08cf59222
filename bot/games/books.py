"""Reading a game's tables from data/."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import rtoml  # eight times as fast as tomllib, which was a tenth of start-up

from rules.core.engine import Game
from rules.core.model import Book
from rules.core.model.book import BookError


@cache
def book_of(game: Game) -> Book:
    folder = files("data") / game.folder
    book = Book(game.entries, {kind.file: _table(folder, kind.file) for kind in game.entries})
    for kind, ids in (pair for chapter in game.chapters for pair in chapter.ids.items()):
        if missing := [id for id in ids if id not in book[kind]]:
            raise BookError(f"In {kind.file}: the rules need an entry with the id {missing[0]}.")
    return book


def _table(folder: Traversable, name: str) -> dict[str, Any]:
    """One TOML file, or a folder of them where a table spans several topics.

    A game with no table of that name has the shared one.
    """
    if not ((folder / name).is_dir() or (folder / f"{name}.toml").is_file()):
        shared = files("data") / "shared"
        folder = shared if (shared / f"{name}.toml").is_file() else folder
    parts = (folder / name).iterdir() if (folder / name).is_dir() else [folder / f"{name}.toml"]
    table: dict[str, Any] = {}
    for part in sorted(parts, key=lambda part: part.name):
        entries = rtoml.loads(part.read_text("utf-8"))
        if twice := entries.keys() & table.keys():
            raise BookError(f"In {name}: {min(twice)} is defined twice.")
        table |= entries
    return table
