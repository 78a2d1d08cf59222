"""The host's settings, from the environment and `.env`."""

import io
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_state_path

from bot.store import StoreError, parse_url

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MOST_SHARDS = 100_000


class SettingsError(ValueError):
    """A setting can't be used; the message is one plain line."""


def default_database_url() -> str:
    return f"sqlite:///{user_state_path('totentanz', appauthor=False) / 'totentanz.db'}"


@dataclass(frozen=True, kw_only=True)
class Settings:
    # The two secrets stay out of `repr`, and so out of logs.
    token: str = field(default="", repr=False)
    database_url: str = field(default_factory=default_database_url, repr=False)
    commands_per_minute: int = 300
    shard_count: int = 1
    shard_ids: tuple[int, ...] | None = None
    log_level: str = "INFO"

    @classmethod
    def from_environment(cls) -> "Settings":
        """Read `.env` in the working folder, then the environment, which wins unless blank."""
        given = _filled(_read_env_file(Path(".env"))) | _filled(os.environ)
        shard_count = _count(given, "SHARD_COUNT", cls.shard_count, MOST_SHARDS)
        return cls(
            token=given.get("DISCORD_TOKEN", ""),
            database_url=_database_url(given),
            commands_per_minute=_count(
                given, "COMMANDS_PER_MINUTE", cls.commands_per_minute, 10**12
            ),
            shard_count=shard_count,
            shard_ids=_shard_ids(given, shard_count),
            log_level=_log_level(given),
        )


def _read_env_file(path: Path) -> Mapping[str, str | None]:
    if not path.is_file():
        return {}
    try:
        saved = path.read_bytes()
        # Notepad and PowerShell may save UTF-16.
        text = saved.decode(json.detect_encoding(saved))
    except OSError as error:
        raise SettingsError(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise SettingsError(f"{path} isn't UTF-8 text. Save it again as UTF-8.") from error
    lines = list(parse_stream(io.StringIO(text, newline=None)))
    # Skipping a mangled DATABASE_URL would quietly start on an empty database.
    for line in lines:
        if line.error or (line.key and line.value is None):
            source = line.original.string
            number = line.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise SettingsError(f"Line {number} of {path} must look like NAME=value.")
    return {line.key: line.value for line in lines if line.key}


def _filled(values: Mapping[str, str | None]) -> dict[str, str]:
    return {name.upper(): text.strip() for name, text in values.items() if text and text.strip()}


def _database_url(given: Mapping[str, str]) -> str:
    url = given.get("DATABASE_URL") or default_database_url()
    try:
        parse_url(url)
    except StoreError as error:
        raise SettingsError(str(error)) from error
    return url


def _count(given: Mapping[str, str], name: str, default: int, most: int) -> int:
    text = given.get(name, str(default))
    try:
        if 1 <= (count := int(text)) <= most:
            return count
    except ValueError:
        pass
    raise SettingsError(f"{name} must be a whole number from 1 to {most}, not {text!r}.")


def _shard_ids(given: Mapping[str, str], shard_count: int) -> tuple[int, ...] | None:
    if (text := given.get("SHARD_IDS")) is None:
        return None
    try:
        ids = {int(part) for part in text.strip("[]").replace(",", " ").split()}
    except ValueError:
        ids = set()
    if not ids or not all(0 <= shard < shard_count for shard in ids):
        raise SettingsError(
            f"SHARD_IDS must list numbers from 0 to {shard_count - 1} with commas between, "
            f"since SHARD_COUNT is {shard_count}, not {text!r}."
        )
    return tuple(sorted(ids))


def _log_level(given: Mapping[str, str]) -> str:
    text = given.get("LOG_LEVEL", Settings.log_level)
    if text.upper() not in LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {text!r}.")
    return text.upper()
