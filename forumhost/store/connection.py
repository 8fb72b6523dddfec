"""Typed rows over one SQLite connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlite_utils import Database

from forumhost.errors import UserError
from forumhost.store.rows import Numbered, Row
from forumhost.store.schema import MIGRATIONS

R = TypeVar("R", bound=Row)

BUSY_SECONDS = 60


class Connection:
    """Used by one thread at a time."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the database is in memory."""
        self._careful = True
        try:
            if path:
                path.touch(mode=0o600)  # it holds every role, and the forum logins
            self.sqlite = sqlite3.connect(
                path or ":memory:", BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self.db = Database(self.sqlite, execute_plugins=False)
            self.db.enable_wal()
            self.sqlite.execute("pragma foreign_keys = on")
            self._migrate(path)
        except (OSError, sqlite3.DatabaseError) as error:
            raise UserError(f"{path}: cannot open the database: {error}") from error

    def _migrate(self, path: Path | None) -> None:
        known = {migration.name for migration in MIGRATIONS.pending(Database(memory=True))}
        if any(migration.name not in known for migration in MIGRATIONS.applied(self.db)):
            raise UserError(f"{path}: written by a newer forumhost; upgrade to open it")
        if MIGRATIONS.pending(self.db):
            with self.transaction():
                MIGRATIONS.apply(self.db)

    def close(self) -> None:
        self.sqlite.close()

    def trade_safety_for_speed(self) -> None:
        """For a database that need not outlive a power cut."""
        self._careful = False
        self.sqlite.execute("pragma synchronous = off")

    def copy(self, path: Path | None) -> Self:
        """Consistent even while another process writes."""
        duplicate = type(self)(path)
        self.sqlite.backup(duplicate.sqlite)
        return duplicate

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """May be nested. Make no request inside one: other forums wait for it."""
        if self.sqlite.in_transaction:
            with self.db.atomic():
                yield
            return
        # `atomic` alone defers the lock, and under WAL a deferred writer fails instead of waiting.
        self.sqlite.execute("begin immediate")
        with self.sqlite:
            yield

    @contextmanager
    def repeatable_transaction(self) -> Iterator[None]:
        """For work that is simply done again if a power cut takes it, so the disk is not awaited.

        The next ordinary commit makes it durable too.
        """
        hurry = self._careful and not self.sqlite.in_transaction
        if hurry:
            self.sqlite.execute("pragma synchronous = normal")
        try:
            with self.transaction():
                yield
        finally:
            if hurry:
                self.sqlite.execute("pragma synchronous = full")

    def select(self, kind: type[R], clause: str = "", *values: object) -> list[R]:
        fields = kind.__struct_fields__
        rows = self.sqlite.execute(f"select {', '.join(fields)} from {kind.table} {clause}", values)
        return [kind(**dict(zip(fields, row, strict=True))) for row in rows]

    def first(self, kind: type[R], clause: str, *values: object) -> R | None:
        return next(iter(self.select(kind, f"{clause} limit 1", *values)), None)

    def scalar(self, sql: str, *values: object) -> Any:
        return self.sqlite.execute(sql, values).fetchone()[0]

    def insert(self, row: Row) -> None:
        fields = row.__struct_fields__
        sql = (
            f"insert into {row.table} ({', '.join(fields)}) values ({', '.join('?' * len(fields))})"
        )
        cursor = self.sqlite.execute(sql, [getattr(row, field) for field in fields])
        if isinstance(row, Numbered):
            row.id = cursor.lastrowid

    def update(self, row: Any, **changes: object) -> None:
        """Change the row both here and in the database."""
        columns = ", ".join(f"{field} = ?" for field in changes)
        self.sqlite.execute(
            f"update {row.table} set {columns} where id = ?", [*changes.values(), row.id]
        )
        for field, value in changes.items():
            setattr(row, field, value)
