"""Reads the name of a character in a command."""

import re
from functools import cache

from forumhost.engine import AnyGame, Choice, Read, Said
from forumhost.variants.new_world_chaos.character import SCRIPT, Kind, title


def respell(text: str) -> str:
    """The script spells one Demon in two ways."""
    return re.sub(r"(?i)^the ", "", re.sub(r"(?i)comitern", "comintern", text))


class Named(Choice):
    """Gives a character's name, in lower case."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        value, shown, rest = super().read(game, said, respell(text))
        return Read(value.lower(), shown, rest)


@cache
def one_of(kinds: tuple[Kind, ...], barred: tuple[str, ...] = ()) -> Named:
    found = (character for _, character in sorted(SCRIPT.items()) if character.kind in kinds)
    names = dict.fromkeys(n for c in found for n in (c.family, c.name) if n and n not in barred)
    return Named(tuple(map(title, names)), "CHARACTER")
