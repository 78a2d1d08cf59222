"""Discord's limits that SimCord leaves unchecked. Each function yields the breaches it finds."""

from collections.abc import Iterator

from simcord import HttpLogEntry

from bot.playground.screen import Seen
from bot.playground.script import Json

_FILE_BYTES = 10 * 1024 * 1024


def command_breaches(command: Json) -> Iterator[str]:
    size = 0
    for part in _nested(command):
        where = f"/{command['name']} ({part['name']})"
        choices = part.get("choices") or []
        yield from _over(f"The description of {where}", len(part["description"]), 100)
        yield from _over(f"The option count of {where}", len(part.get("options") or []), 25)
        yield from choice_breaches(choices)
        size += len(part["name"]) + len(part["description"])
        size += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
    yield from _over(f"The size of /{command['name']}", size, 8000)


def choice_breaches(choices: list[Json]) -> Iterator[str]:
    yield from _over("The number of choices", len(choices), 25)
    for choice in choices:
        if not choice["name"].strip():
            yield "A choice has no name."
        yield from _over(f"The length of the choice {choice['name']!r}", len(choice["name"]), 100)
        yield from _over(f"The value of {choice['name']!r}", len(str(choice["value"])), 100)


def file_breaches(message: Seen) -> Iterator[str]:
    yield from _over("The number of files", len(message.files), 10)
    for name, data in message.files.items():
        yield from _over(f"The size of {name}", len(data), _FILE_BYTES)


def request_breaches(request: HttpLogEntry) -> Iterator[str]:
    if isinstance(request.json, dict):
        yield from _over("The length of a nonce", len(str(request.json.get("nonce", ""))), 25)


def _nested(command: Json) -> Iterator[Json]:
    yield command
    for option in command.get("options") or []:
        yield from _nested(option)


def _over(what: str, amount: int, limit: int) -> Iterator[str]:
    if amount > limit:
        yield f"{what} is {amount:,}; Discord allows {limit:,}."
