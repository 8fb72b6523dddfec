"""Printing what other people wrote."""

import re

import click

# Only these, since the forums' markup relies on invisible characters to keep a name as text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(*lines: str) -> None:
    """A post or a file must not steer the terminal."""
    click.echo(_CONTROLS.sub("", "\n".join(lines)))
