"""Reading DATABASE_URL."""

from pathlib import Path

from bot.store.records import StoreError


def parse_url(url: str) -> Path | str:
    """A SQLite file's path, or a PostgreSQL connection string."""
    scheme, separator, rest = url.strip().partition("://")
    match scheme.lower():
        case "sqlite" | "sqlite+aiosqlite" if rest in ("", "/", "/:memory:"):
            raise StoreError("DATABASE_URL must name a file, as in sqlite:///totentanz.db.")
        case "sqlite" | "sqlite+aiosqlite" if rest.startswith("/") and rest.isprintable():
            try:
                return Path(rest[1:]).expanduser().resolve()
            except (OSError, RuntimeError, UnicodeError) as error:
                raise StoreError(f"This system can't use DATABASE_URL's path: {error}") from error
        case "postgres" | "postgresql" | "postgresql+asyncpg" if separator:
            return f"postgresql://{rest}"
    # The URL isn't quoted back, since it may hold a password.
    raise StoreError(
        "DATABASE_URL must look like sqlite:///totentanz.db or postgresql://user:password@host/name"
        ", with forward slashes."
    )
