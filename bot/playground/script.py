"""The lines of a script: who does what, and where. Nothing here talks to a bot."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import AppCommandOptionType as Kind

T = TypeVar("T")
Json = dict[str, Any]

_LINE = re.compile(
    r"@?(?P<who>[\w.'’-]{1,32})(?:\s+in\s+(?P<where>#[^\s:]+|dm))?\s*:\s*"
    r"(?:/(?P<command>\S.*)|\[(?P<press>.+)\]|\{(?P<form>.*)\})",
    re.IGNORECASE | re.DOTALL,
)
_STRAIGHT = str.maketrans("‘’“”−–", "''\"\"--")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class ScriptError(Exception):
    """A line that nobody could carry out in Discord."""


@dataclass(frozen=True)
class Line:
    """One thing that one person does. Exactly one of `command`, `press` and `form` is set."""

    text: str
    who: str
    where: str | None
    command: str | None
    press: str | None
    form: str | None


@dataclass(frozen=True)
class Call:
    """A slash command, matched against the commands that the bot registered."""

    path: list[Json]
    typed: dict[str, str]

    @property
    def name(self) -> str:
        return " ".join(step["name"] for step in self.path)

    @property
    def declared(self) -> dict[str, Json]:
        return _options(self.path[-1])


def numbered_lines(script: str) -> Iterator[tuple[int, str]]:
    """The lines that do something, with their numbers in the file."""
    for number, text in enumerate(re.split(r"\r\n?|\n", script), 1):
        if text.strip() and not text.lstrip().startswith("#"):
            yield number, text.strip()


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except ScriptError as error:
        raise ScriptError(f"Line {number}: {error}") from None


def parse_line(text: str) -> Line:
    text = text.strip()
    found = _LINE.fullmatch(text)
    if not found:
        raise ScriptError(
            "Write a name, a colon, then a /command, a [Button] or a {Field: text}, "
            "as in `ann: /check what:Hear Noise`."
        )
    where = found["where"] and found["where"].lower()
    return Line(text, found["who"].lower(), where, *found.group("command", "press", "form"))


def parse_call(command: str, registered: Iterable[Json]) -> Call:
    """Split `check what:Hear Noise mod:-2` by the option names that the command really has."""
    path: list[Json] = []
    children = {entry["name"]: entry for entry in registered}
    while not path or children:
        word, command = [*command.split(maxsplit=1), "", ""][:2]
        if word.lower() not in children:
            typed = " ".join([*(step["name"] for step in path), word]).strip()
            raise ScriptError(f"There is no /{typed}. Choose from: {', '.join(children)}.")
        path.append(children[word.lower()])
        children = subcommands(path[-1])
    return Call(path, _split_options(command, list(_options(path[-1]))))


def parse_form(form: str) -> dict[str, str]:
    r"""Read `Name: Greta | Notes: one\ntwo`. A bar within a value is written `\|`."""
    fields = {}
    for part in filter(str.strip, re.split(r"(?<!\\)\|", form)):
        label, colon, value = part.partition(":")
        if not colon:
            raise ScriptError("Fill in a form as {Field: text | Other field: text}.")
        fields[label.strip()] = value.strip().replace(r"\|", "|").replace(r"\n", "\n")
    return fields


def subcommands(command: Json) -> dict[str, Json]:
    nested = (Kind.subcommand.value, Kind.subcommand_group.value)
    return {name: option for name, option in _options(command).items() if option["type"] in nested}


def option_value(option: Json, text: str) -> str | int | float | bool:
    """What Discord would send for a choice, a number, a boolean or plain text."""
    if choices := option.get("choices"):
        values = {str(choice["value"]): choice["value"] for choice in choices}
        names = {choice["name"]: choice["value"] for choice in choices}
        exact = [value for key, value in values.items() if fold(key) == fold(text)]
        chosen: str | int | float = exact[0] if exact else pick(text, names, option["name"])
        return chosen
    kind = Kind(option["type"])
    try:
        if kind is Kind.boolean:
            return _TRUTH[fold(text)]
        if kind is Kind.integer:
            return int(fold(text))
        if kind is Kind.number:
            return float(fold(text))
    except (KeyError, ValueError):
        wanted = {Kind.boolean: "true or false", Kind.integer: "a whole number"}
        raise ScriptError(
            f"{option['name']} takes {wanted.get(kind, 'a number')}, not “{text}”."
        ) from None
    return text


def fold(text: str) -> str:
    """Text without the differences of case, quotes and spacing that editors bring in."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_STRAIGHT).casefold().split())


def pick(text: str, named: Mapping[str, T], what: str) -> T:
    """The entry with exactly this name, or else the only one whose name starts so."""
    found = [name for name in named if fold(name) == fold(text)] or [
        name for name in named if fold(name).startswith(fold(text))
    ]
    if len(found) != 1:
        problem = "fits more than one" if found else "is not a"
        raise ScriptError(f"“{text}” {problem} {what}. Choose from: {', '.join(found or named)}.")
    return named[found[0]]


def _options(command: Json) -> dict[str, Json]:
    return {option["name"]: option for option in command.get("options") or []}


def _split_options(text: str, names: list[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    while text:
        if label := re.match(r"([\w-]+):\s*", text):
            name, text = label[1].lower(), text[label.end() :]
        else:
            # As in Discord's own box, text before any option name fills the first option.
            name = names[0] if names else text
        if name not in names:
            raise ScriptError(
                f"This command has no option “{name}”. It takes: {', '.join(names) or 'nothing'}."
            )
        names.remove(name)
        # A value runs to the next unused option's name; quotes let it contain one.
        end = "|".join([r"\Z", *(rf"(?:^|\s+)(?={re.escape(other)}:)" for other in names)])
        value = re.match(rf"(?is)(?:[\"“](.*?)[\"”]|(.*?))(?:{end})", text)
        assert value
        typed[name], text = value[1] or value[2] or "", text[value.end() :]
    return typed
