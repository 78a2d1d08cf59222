"""Alembic migrations. A file in `versions` is named for its revision: `0002_what_changed.py`."""

import threading
from pathlib import Path

from sqlalchemy import Connection

from bot.store.records import StoreError

FOLDER = Path(__file__).parent
READ_REVISION = "SELECT version_num FROM alembic_version"

# Alembic keeps the running migration in module globals.
_one_at_a_time = threading.RLock()


def revisions() -> list[str]:
    """Read from the file names, so that an up-to-date start never imports Alembic."""
    return sorted(file.name.partition("_")[0] for file in FOLDER.glob("versions/[0-9]*.py"))


def head() -> str:
    return revisions()[-1]


def known(revision: str) -> str:
    if revision not in revisions():
        raise StoreError(
            f"The database is from a newer Totentanz (schema {revision}; this one reads up to "
            f"{head()}) and was left untouched. Upgrade Totentanz."
        )
    return revision


def upgrade(connection: Connection) -> None:
    """Migrate inside the caller's transaction, so that a failure changes nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, "head")
