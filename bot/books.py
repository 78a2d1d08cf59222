"""Reading a game's tables from data/."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.core.book import Book
from rules.core.game import Game


@cache
def book_of(game: Game) -> Book:
    folder = files("data") / game.folder
    paths = {kind.file: folder / f"{kind.file}.toml" for kind in game.entries}
    tables = {name: tomllib.loads(path.read_text("utf-8")) for name, path in paths.items()}
    return Book(game.entries, tables)
