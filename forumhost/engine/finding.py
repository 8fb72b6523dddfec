"""Picks out the lines of a message that may be commands, and the command that each names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from forumhost.engine.commands import Command
from forumhost.engine.events import Said

_COMMAND_WORD = re.compile(r"/(?=[^\W\d_]{2})\w+(?![\w/])")
_FILLER = re.compile(r"((for )?(tonight|today|now)|please|all|that|it|me|my \w+\b|[\s.,!])*")


class Line(NamedTuple):
    text: str  # without its slash
    later: Sequence[str] = ()  # the lines after it
    marked: bool = True  # typed with a slash, so that it is surely meant as a command
    bold: bool = False

    @property
    def below(self) -> str:
        """Up to the next command."""
        return "\n".join(takewhile(lambda line: not _COMMAND_WORD.match(line), self.later))


def lines_of(said: Said, needs_slash: bool) -> Iterator[Line]:
    lines = said.body.lines
    for index, text in enumerate(lines):
        marked = bool(_COMMAND_WORD.match(text))
        if marked or not (needs_slash or text.endswith("?")):
            yield Line(text.removeprefix("/"), lines[index + 1 : index + 500], marked)
    if said.post:
        yield from (Line(text, (), False, bold=True) for text in said.body.bold if text[:1] != "/")


def find(commands: Iterable[Command], line: Line) -> tuple[Command, str] | None:
    """The command with the longest name that starts the line, and the words after it."""
    typed = line.text.lower()
    best: tuple[Command, str] | None = None
    for command in commands:
        for name in command.phrases if line.bold else (command.name, *command.aliases):
            fits = typed.startswith(name.lower()) and not typed[len(name) : len(name) + 1].isalnum()
            if fits and (best is None or len(line.text) - len(name) < len(best[1])):
                best = command, line.text[len(name) :]
    return best and (best[0], best[1].lstrip(" :,"))


def is_meant(command: Command, rest: str) -> bool:
    """With no slash, "pass the salt" and "role looks fun" are talk."""
    if command.name == "cancel":
        return len(rest.split()) <= 2
    is_free_text = command.takes_text and (len(command.params) == 1 or not command.is_order)
    if is_free_text or command.needs_slash:
        return False
    return bool(command.params or _FILLER.fullmatch(rest.lower()))
