"""`forumhost backup`."""

import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from forumhost.cli.config_option import config_option
from forumhost.clock import Clock
from forumhost.daemon import restoring, service
from forumhost.daemon.config import Config, read_config
from forumhost.errors import UserError
from forumhost.store import Store

SQLITE_HEADER = b"SQLite format 3\0"
JOURNALS = ("-wal", "-shm")


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path), default=".")
@config_option
@click.option("--restore", is_flag=True, help="Put FILE in the database's place instead.")
def command(file: Path, path: Path, restore: bool) -> None:
    """Copy the database to FILE, or to a dated file in a folder. The daemon may be running.

    A new name with no ending, such as "backups", is made a folder. A backup holds every role and
    the forum login. Its games start paused once it is restored.

    \b
    Example:
      forumhost backup backups
      forumhost backup --restore backups/forumhost-2027-03-01-040000.db
    """
    config = read_config(path)
    try:
        _restore(config, file) if restore else _back_up(config.database, file)
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{file}: {getattr(error, 'strerror', None) or error}") from error


def _dated(database: Path, now: float) -> str:
    return f"{database.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}"


def _back_up(database: Path, file: Path) -> None:
    if not database.exists():
        raise UserError(f"{database}: there is no database yet, so nothing to back up")
    now = Clock().now()
    if file.is_dir() or not (file.suffix or file.exists()):
        file.mkdir(mode=0o700, exist_ok=True)
        file /= f"{_dated(database, now)}.db"
    if file.exists():
        raise UserError(f"{file} exists; give a new name, or a folder")
    # So that a backup which is cut short never bears a backup's name.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder, closing(Store(database)) as store:
        draft = Path(folder, file.name)
        restoring.back_up(store, draft, now)
        draft.rename(file)
    click.echo(f"Wrote {file}. It holds every role and the forum login, so keep it private.")


def _restore(config: Config, file: Path) -> None:
    database = config.database
    with file.open("rb") as source:
        if source.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise UserError(f"{file} was not made by `forumhost backup`")
    with service.sole_use(database), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        draft.write_bytes(file.read_bytes())
        _check(config, draft, file)
        aside = database.with_name(f"{_dated(database, Clock().now())}-replaced.db")
        # A journal that was left behind would be played into the backup, and ruin it.
        for ending in (*JOURNALS, ""):
            if (old := Path(f"{database}{ending}")).exists():
                old.rename(f"{aside}{ending}")
        draft.rename(database)
    if aside.exists():
        click.echo(f"The database as it was is now {aside}.")
    click.echo(
        f"Restored {file}. Now `forumhost run`: it pauses each game, and tells the hosts by PM "
        "what has happened since the backup."
    )


def _check(config: Config, draft: Path, file: Path) -> None:
    try:
        store = Store(draft)
    except UserError as mistake:
        raise UserError(str(mistake).replace(str(draft), str(file))) from None
    with closing(store):
        if store.scalar("pragma integrity_check") != "ok":
            raise UserError(f"{file} is damaged; try an earlier backup")
        if not any(restoring.made_at(store, forum) for forum in config.forums):
            raise UserError(f"{file} was not made by `forumhost backup` for {config.path}")
        for name, game in config.games.items():
            if not store.game(name):
                raise UserError(
                    f"{game.where} is newer than {file}, and would be opened a second time; "
                    "take it out, restore, and then add it again as a new or an adopted game"
                )
