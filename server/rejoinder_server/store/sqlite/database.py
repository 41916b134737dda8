"""A SQLite connection on a thread of its own, so that no sync or lock ever holds up the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from ..contract import StoreAway

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"Rjdr")
SCHEMA_VERSION = 1
"""Raise it when the schema gains a table or an index. A file that lacks one gets it when next opened."""
LOCK_WAIT_SECONDS = 5


class Database:
    def __init__(self, path: Path) -> None:
        self._connection = connect(path)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._closed = False

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._closed:
            raise StoreAway("The store is closed.")
        with failing_as_away():
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._connection)

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def in_transaction(connection: sqlite3.Connection) -> T:
            # Taking the write lock first keeps another process from writing between our check and our write.
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                return work(connection)

        return await self.run(in_transaction)

    async def query(self, sql: str, *parameters: object) -> list[Any]:
        return await self.run(lambda connection: connection.execute(sql, parameters).fetchall())

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._thread.shutdown)
        await asyncio.to_thread(self._connection.close)


@contextmanager
def failing_as_away() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreAway(f"SQLite failed: {error}") from error


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA synchronous = FULL")
    # A plain fsync on macOS leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def create_private(path: Path) -> None:
    """Make an empty owner-only file if there is none. SQLite gives its side files the same permissions."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def prepare(path: Path) -> None:
    """Make the file a store, unless it is one already."""
    if path.is_dir():
        raise IsADirectoryError("it is a folder, and a store is a file")
    create_private(path)
    with closing(connect(path)) as connection:
        owner, version, objects = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if objects and owner != APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        _use_write_ahead_log(connection)
        if not objects or version < SCHEMA_VERSION:
            schema = files(__package__).joinpath("schema.sql").read_text("utf-8")
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION};"
            connection.executescript(f"BEGIN IMMEDIATE; {stamp} {schema} COMMIT;")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # When two processes open a new file together, SQLite fails one of them here without waiting for the lock.
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
