"""The option that names host.toml."""

from pathlib import Path

import click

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
