"""Catalogues: each package keeps what it says in a wording.toml beside its code."""

from functools import cached_property
from importlib.resources import files
from typing import Any

import tomli

from forumhost.text import Inline, Phrase


class Catalogue:
    """`say = Catalogue(__package__)`, then `say("vote.unclear", typed="Ann")`."""

    def __init__(self, package: str | None) -> None:
        assert package, "a catalogue belongs to a package"
        self.package = package

    @cached_property
    def templates(self) -> dict[str, str]:
        source = files(self.package).joinpath("wording.toml").read_text(encoding="utf-8")
        return _flatten(tomli.loads(source))

    def __call__(self, key: str, /, **blanks: Inline) -> Phrase:
        return Phrase(key, self.templates[key], blanks)


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        flat |= (
            {prefix + key: value} if isinstance(value, str) else _flatten(value, f"{prefix}{key}.")
        )
    return flat
