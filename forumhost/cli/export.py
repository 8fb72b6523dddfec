"""`forumhost export`."""

from pathlib import Path

import click

from forumhost.cli.config_option import config_option, existing_store
from forumhost.console import export
from forumhost.console.record import Record
from forumhost.daemon.config import read_config
from forumhost.engine.state import Status
from forumhost.errors import UserError, unknown

WRITERS = {".json": export.as_json, "-votes.csv": export.as_csv, ".html": export.as_html}


@click.command("export")
@click.argument("game")
@config_option
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write in. [default: this one]",
)
@click.option("--force", is_flag=True, help="Replace files that are there already.")
def command(game: str, path: Path, folder: Path, force: bool) -> None:
    """Write a finished game as GAME.json, GAME-votes.csv and GAME.html.

    \b
    Example:
      forumhost export spring -o archive
    """
    config = read_config(path)
    store = existing_store(config)
    row = store.game(game)
    if not row:
        raise unknown("game", game, [each.id for each in store.games()])
    record = Record(store, row)
    if record.game.state.status is not Status.OVER:
        raise UserError(f"{game} is not over yet, and an export shows every role")
    files = {folder / f"{game}{ending}": write for ending, write in WRITERS.items()}
    for file in files:
        if file.exists() and not force:
            raise UserError(f"{file} exists; add --force to replace it")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, write in files.items():
            file.write_bytes(write(record).encode())
            click.echo(file)
    except OSError as error:
        raise UserError(f"{error.filename or folder}: {error.strerror}") from error
