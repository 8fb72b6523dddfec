"""The practice forum's tables. A conversation is a thread that has members and no category."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from forumhost.forum import Unavailable

SCHEMA = """
create table if not exists users (
    id integer primary key,
    name text not null,
    folded text not null unique
);
create table if not exists threads (
    id integer primary key,
    title text not null,
    category text,
    author integer not null references users,
    locked_by integer references users,
    last_number integer not null default 0
);
create table if not exists posts (
    id integer primary key autoincrement,
    thread integer not null references threads,
    number integer not null,
    author integer not null references users,
    time real not null,
    html text not null,
    mark text not null,
    unique (thread, number)
);
create index if not exists posts_by_mark on posts (author, mark);
create table if not exists members (
    thread integer references threads,
    user integer references users,
    primary key (thread, user)
) without rowid;
create table if not exists deliveries (
    user integer references users,
    post integer references posts on delete cascade,
    primary key (user, post)
) without rowid;
"""


def open_database(path: str) -> Database:
    try:
        Path(path).touch(mode=0o600)  # it holds role PMs
        connection = sqlite3.connect(path, timeout=30, check_same_thread=False)
        database = Database(connection, execute_plugins=False)
        database.executescript(
            "pragma journal_mode = wal; pragma synchronous = off; pragma foreign_keys = on;"
            + SCHEMA
        )
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"cannot open the practice forum {path}: {error}") from error
    return database


@contextmanager
def writing(database: Database) -> Iterator[None]:
    """Takes the write lock first: under WAL, a transaction that reads and then writes can fail."""
    try:
        with database.conn:
            database.conn.execute("begin immediate")
            yield
    except sqlite3.OperationalError as error:
        raise Unavailable(f"cannot write to the practice forum: {error}") from error
