"""SQLite: one process, one writing connection and one reading."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import aiosqlite
from sqlalchemy import ClauseElement, NullPool, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from bot.store import migrations
from bot.store.driver import DISK_FULL, LOCK_WAIT_MS, LOCKED, REPEAT_GUARDS, Driver, Row, Step
from bot.store.records import Repeated, StoreError, Unreachable

T = TypeVar("T")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if str(cause).rpartition(" ")[2].replace(".", "_") in REPEAT_GUARDS:
            raise Repeated from error
        if code == sqlite3.SQLITE_BUSY:
            raise Unreachable(LOCKED) from error
        if code == sqlite3.SQLITE_FULL:
            raise StoreError(DISK_FULL) from error
        if code == sqlite3.SQLITE_IOERR:
            raise StoreError("The database's disk is full or failing.") from error
        raise StoreError(f"The database can't be used: {cause}.") from error
    except OSError as error:
        raise StoreError(f"Can't use {error.filename}: {error.strerror}.") from error


class Claim(sqlite3.Connection):
    """This process's hold on a database, for as long as anything refers to it.

    It is SQLite's own lock on an empty file alongside, so it works on every system, ends with the
    process however that dies, and leaves the database itself open to backups.
    """

    def __del__(self) -> None:
        self.close()


_claims: WeakValueDictionary[tuple[int, Path], Claim] = WeakValueDictionary()


def claim(path: Path) -> Claim:
    key = (os.getpid(), path)
    if held := _claims.get(key):
        return held
    if path.is_dir():
        raise StoreError(f"{path} is a folder. DATABASE_URL must name a file.")
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    lock = path.with_name(f"{path.name}.lock")
    create_private(lock)
    held = sqlite3.connect(lock, timeout=0, check_same_thread=False, factory=Claim)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(f"Another Totentanz process is using {path}. Stop it first.") from error
    _claims[key] = held
    return held


def create_private(path: Path) -> None:
    """Make the file if it is missing, readable by this user alone: it will hold GMs' secrets."""
    if not path.exists():
        path.touch(mode=0o600)


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_WAIT_MS / 1000, isolation_level=None)
    connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
    )
    return connection


def copy_file(source: Path, target: Path) -> None:
    """Copy one instant of a database, even while it is written, to a file that stands alone."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    create_private(partial)
    try:
        with closing(connect(source)) as original, closing(connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def revision_of(path: Path) -> str | None:
    """The file's schema revision, or None if it is empty. Refuses one that isn't ours to open."""
    with closing(connect(path)) as connection:
        listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = [name for (name,) in listed]
        if not tables:
            return None
        if not {"alembic_version", "journal"}.issubset(tables):
            raise StoreError(f"{path} is not a Totentanz database.")
        (revision,) = connection.execute(migrations.READ_REVISION).fetchone()
    return migrations.known(revision)


def migrate(path: Path) -> None:
    create_private(path)
    revision = revision_of(path)
    if revision != migrations.head():
        if revision is not None:
            copy_file(path, path.with_name(f"{path.name}.schema-{revision}.bak"))
        engine = create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)
        with engine.begin() as transaction:
            transaction.exec_driver_sql("BEGIN IMMEDIATE")
            migrations.upgrade(transaction)
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction in one visit to the connection's thread."""

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: connect(path), iter_chunk_size=64)
        # Everything acknowledged is on disk, so an unclosed store needn't hold the process open.
        self._thread.daemon = True

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        with plain_errors():
            return cast(T, await self._execute(work, self._conn, *arguments))  # type: ignore[no-untyped-call]


class Sqlite(Driver):
    shared = False

    def __init__(self, writer: _Connection, reader: _Connection, held: Claim) -> None:
        super().__init__(sqlite.dialect())
        self._writer = writer
        self._reader = reader
        self._held: Claim | None = held
        self._scrub_owed = False

    @classmethod
    async def open(cls, path: Path) -> "Sqlite":
        with plain_errors():
            held = await asyncio.to_thread(claim, path)
            await asyncio.to_thread(migrate, path)
            async with AsyncExitStack() as opened:
                writer, reader = _Connection(path), _Connection(path)
                await opened.enter_async_context(writer)
                await opened.enter_async_context(reader)
                opened.pop_all()
        return cls(writer, reader, held)

    async def read(self, statement: ClauseElement, **values: Any) -> Sequence[Row]:
        text, arguments = self.bind(statement, values)
        return await self._reader.run(lambda reader: reader.execute(text, arguments).fetchall())

    async def write(self, steps: Sequence[Step], *, scrub: bool = False) -> None:
        await self._writer.run(self._transact, [self.bind(*step) for step in steps], scrub)

    def _transact(
        self, connection: sqlite3.Connection, steps: list[tuple[str, list[Any]]], scrub: bool
    ) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for text, arguments in steps:
                connection.execute(text, arguments)
        if scrub or self._scrub_owed:
            self._empty_log(connection, LOCK_WAIT_MS if scrub else 0)

    def _empty_log(self, connection: sqlite3.Connection, wait_ms: int) -> None:
        """Old pages linger in the write-ahead log. If a backup pins it, a later write retries."""
        self._scrub_owed = True
        connection.execute(f"PRAGMA busy_timeout = {wait_ms}")
        # The transaction is already saved, so a failure here must not be reported as its failure.
        with suppress(sqlite3.OperationalError):
            self._scrub_owed = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._held = None
