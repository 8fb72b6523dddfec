"""Plays a scripted game, and keeps what each line of the script caused."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from forumhost import plugins, settings
from forumhost.errors import UserError, unknown
from forumhost.play.table import Table, Told, table_options
from forumhost.settings import Settings
from forumhost.text import Inline

_FORMS = "'NAME: text', 'NAME pm: text', 'NAME in CHAT: text' or 'next'"
_AFTER_A_NAME = r"(?:\s+(?P<pm>pm)|\s+in\s+(?P<chat>[^:\n]+?))?\s*:\s*(?P<text>.*)"


class Plan(Settings, frozen=True):
    variant: str
    cast: dict[str, str]
    script: str
    start: str = ""
    seed: int = 0
    options: dict[str, Any] = {}


class Step(NamedTuple):
    number: int  # of its first line in the script; 0 for the start of the game
    text: str
    told: Told
    journal: list[Inline]  # why each action that it resolved worked or failed


def rehearse(path: Path) -> tuple[Table, list[Step]]:
    given = settings.read_toml(path)
    for section in ("cast", "options"):
        if isinstance(keys := given.get(section), dict) and keys.keys() & {"script", "start"}:
            raise UserError(f"{path}: 'start' and 'script' must come above [{section}]")
    plan = settings.load(Plan, given, str(path))
    try:
        if not plan.cast:
            raise UserError('cast: name each player and their role, as in Ada = "town cop"')
        variant = plugins.variant(plan.variant)
        options = table_options(variant, plan.options, path.parent)
        table = Table(variant, plan.cast, start=plan.start, seed=plan.seed, options=options)
        return table, list(perform(table, plan.script))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def perform(table: Table, script: str) -> Iterator[Step]:
    yield Step(0, "", table.since(), [what for _, what in table.game.state.journal])
    for number, text in _entries(table, script):
        recorded = len(table.game.state.journal)
        try:
            told = _act(table, text)
        except UserError as error:
            shown = textwrap.shorten(text[:200], 60, placeholder="…")
            raise UserError(f"script line {number} ({shown}): {error}") from error
        yield Step(number, text, told, [what for _, what in table.game.state.journal[recorded:]])


def _entries(table: Table, script: str) -> Iterator[tuple[int, str]]:
    """Lazy, since a line may bring in a substitute who speaks in the next."""
    lines = textwrap.dedent(script).split("\n")
    at = 0
    while at < len(lines):
        first, at = at, at + 1
        if _is_blank_or_comment(lines[first]):
            continue
        while at < len(lines) and _carries_on(table, lines[at]):
            at += 1
        below = textwrap.dedent("\n".join(lines[first + 1 : at]))
        yield first + 1, f"{lines[first].strip()}\n{below}".strip()


def _is_blank_or_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _carries_on(table: Table, line: str) -> bool:
    """A line that can stand alone does, however it is indented."""
    text = line.strip()
    return not text or (line[0].isspace() and not (_is_next(text) or _speech(table, text)))


def _is_next(text: str) -> bool:
    first, *below = text.split("\n")
    return first.lower() == "next" and all(map(_is_blank_or_comment, below))


def _speech(table: Table, text: str) -> tuple[str, re.Match[str]] | None:
    """Names are tried whole and longest first, since one may hold a colon or end in "pm"."""
    for name in sorted(table.users, key=len, reverse=True):
        is_theirs = text[: len(name)].lower() == name.lower()
        if is_theirs and (rest := re.match(_AFTER_A_NAME, text[len(name) :], re.I | re.S)):
            return name, rest
    return None


def _act(table: Table, text: str) -> Told:
    if _is_next(text):
        return table.since(len(table.messages)) if table.over else table.next()
    if not (speech := _speech(table, text)):
        if stranger := re.match(r"([^:\n]{1,100}?)" + _AFTER_A_NAME, text, re.I):
            raise unknown("speaker", stranger[1], table.users)
        raise UserError(f"a line is {_FORMS}; indent it to carry on the line above")
    name, said = speech
    if not said["text"]:
        raise UserError(f"{name} says nothing")
    if said["chat"]:
        return table.pm(name, said["text"], _chat_id(table, said["chat"]))
    return table.pm(name, said["text"]) if said["pm"] else table.post(name, said["text"])


def _chat_id(table: Table, typed: str) -> str:
    chats = table.game.state.chats
    ids = {name.lower(): chat.id for chat in chats for name in (chat.title, chat.id)}
    if typed.lower() not in ids:
        raise unknown("chat", typed, ids) if ids else UserError("this game has no chat")
    return ids[typed.lower()]
