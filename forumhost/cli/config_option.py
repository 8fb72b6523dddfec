"""The option that names host.toml, and the database that it leads to."""

from pathlib import Path

import click

from forumhost.daemon.config import Config
from forumhost.store import Store

DEFAULT = "host.toml"

config_option = click.option(
    "-c",
    "--config",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT,
    show_default=True,
    help="The config file.",
)


def existing_store(config: Config) -> Store:
    """Empty and in memory until `forumhost run` has made the file."""
    return Store(config.database if config.database.exists() else None)
