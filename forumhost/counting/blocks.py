"""A host's [alive], [votecount] and [reset], as used with Discourse's vote plugin."""

import re
from collections.abc import Iterator

from msgspec import Struct

from forumhost.reading import Body

_TAG = re.compile(r"(\[/?(?:alive|votecount)\])", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•]) ")
_WAGON = re.compile(r"(?P<target>.{1,100}?) ?\(\d+\)(?::| |$)(?P<voters>.*)")


class Reset(Struct, frozen=True):
    pass


class Alive(Struct, frozen=True):
    players: list[str]


class Votecount(Struct, frozen=True):
    votes: dict[str, str]  # each living player, to their target as typed or to ""


HostBlock = Reset | Alive | Votecount


def blocks_in(body: Body) -> Iterator[HostBlock]:
    """A block opens at the start of a line, so that rules which mention one do nothing."""
    opened = ""
    inside: list[str] = []
    for line in body.lines:
        if line.lower().startswith("[reset]") or (line == "RESET" and line in body.bold):
            yield Reset()
        for place, piece in enumerate(filter(None, map(str.strip, _TAG.split(line)))):
            if place == 0 and piece.lower() in ("[alive]", "[votecount]"):
                opened, inside = piece.lower()[1:], []
            elif opened and piece.lower() == f"[/{opened}":
                yield from _alive(inside) if opened == "alive]" else _votecount(inside)
                opened = ""
            elif opened:
                inside.append(piece)


def _names(text: str) -> list[str]:
    return list(filter(None, (name.strip().removeprefix("@") for name in text.split(","))))


def _alive(lines: list[str]) -> Iterator[Alive]:
    if players := [name for line in lines for name in _names(_BULLET.sub("", line))]:
        yield Alive(players)


def _votecount(lines: list[str]) -> Iterator[Votecount]:
    votes: dict[str, str] = {}
    for wagon in filter(None, (_WAGON.match(line.replace("**", "")) for line in lines)):
        target = "" if wagon["target"].lower() == "not voting" else wagon["target"]
        votes |= dict.fromkeys(_names(wagon["voters"]), target)
    if votes:
        yield Votecount(votes)
