"""Reads what hosts write in TOML into typed settings, and names their mistakes."""

import copy
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import msgspec.inspect
import tomli

from forumhost.errors import UserError, nearest

T = TypeVar("T")

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 30


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A TOML table. `__post_init__` may raise ValueError with a message for the host."""


class Secret:
    """`{ env = "NAME" }` or `{ file = "path" }`. The value is read on use and never shown."""

    def __init__(self, source: object, folder: Path) -> None:
        match source:
            case {"env": str(name), **rest} if not rest:
                self._source: str | Path = name
            case {"file": str(path), **rest} if not rest:
                self._source = folder / Path(path).expanduser()
            case _:
                raise ValueError(
                    'keep secrets out of this file: { env = "NAME" } or { file = "…" }'
                )

    def reveal(self) -> str:
        if isinstance(self._source, Path):
            if not (secret := read_text(self._source).strip()):
                raise UserError(f"{self._source}: the file is empty")
            return secret
        if not os.environ.get(self._source):
            raise UserError(f"the environment variable {self._source} is not set")
        return os.environ[self._source]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and self._source == other._source

    def __hash__(self) -> int:
        return hash(self._source)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: not UTF-8 text; save it again with the encoding UTF-8") from error


def parse_toml(source: str, where: str) -> dict[str, Any]:
    try:
        table = tomli.loads(source)
    except tomli.TOMLDecodeError as error:
        line = source.split("\n")[error.lineno - 1]
        causes = [cause for marks, cause in _TYPING_SLIPS if re.search(marks, line)]
        raise UserError("; ".join([f"{where}: {error}", *causes])) from error
    except RecursionError as error:
        raise UserError(f"{where}: nested too deeply") from error
    if _is_deeper(table, MAX_DEPTH):
        raise UserError(f"{where}: nested too deeply")
    return table


def _is_deeper(value: object, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deeper(each, levels - 1) for each in inner)


_TYPING_SLIPS = [
    (r"^\s*(```|~~~|\[/?code\])", "that line marks a block of code on a web page; delete it"),
    (r"^[\s\[]*[\w.-]+( +[\w.-]+)+ *[=\]]", 'a name with a space needs quotes, as in "town cop"'),
    ("[“”‘’]", 'that line has curly quotes, where TOML needs straight ones (")'),
    ("[\u00a0\u200b\u3000\ufeff]", "that line has an invisible or non-breaking space; retype it"),
    ("\0", "the file is not UTF-8 text; save it again with the encoding UTF-8"),
]


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def read_setup(value: object, folder: Path) -> object:
    """A setup is a ready one's name, a table, or a .toml file that holds the table."""
    if not (isinstance(value, str) and value.lower().endswith(".toml")):
        return value
    path = folder / Path(value).expanduser()
    if not (table := read_toml(path)):  # or it would pass for no setup at all
        raise UserError(f"{path}: the setup file is empty")
    return table


def load(kind: type[T], table: Mapping[str, Any], where: str, folder: Path = Path()) -> T:
    """`where` starts each message, as in "host.toml: games.spring". Paths start from `folder`."""

    def custom(wanted: type, value: object) -> object:
        return Secret(value, folder) if wanted is Secret else folder / Path(str(value)).expanduser()

    def convert(given: Mapping[str, Any]) -> T:
        return msgspec.convert(given, kind, dec_hook=custom)

    try:
        return convert(table)
    except msgspec.ValidationError as error:
        message = _name_the_entry(str(error), table, convert)
        raise UserError(f"{where}: {_explain(message, kind)}") from error


def _name_the_entry(
    message: str, table: Mapping[str, Any], convert: Callable[[Mapping[str, Any]], object]
) -> str:
    """msgspec writes any entry of a table as "[...]", so each is tried alone."""
    if not (found := re.search(r" - at `\$([\w.\[\]]*?)\[\.\.\.\]", message)):
        return message
    trial = copy.deepcopy(dict(table))
    entries: Any = trial
    for step in re.findall(r"\w+", found[1]):
        entries = entries[int(step) if step.isdigit() else step]
    for key, value in list(entries.items()):
        entries.clear()
        entries[key] = value
        try:
            convert(trial)
        except msgspec.ValidationError as error:
            if str(error) == message:
                return message.replace("[...]", f"[{key!r}]", 1)
    return message


def _explain(message: str, kind: type) -> str:
    problem, _, path = message.partition(" - at `$")
    path = path.strip(".`")
    found = _type_at(kind, re.findall(r"\w+", re.sub(r"\[.*?\]", "", path)))
    if typed := re.fullmatch(r"Object contains unknown field `(.*)`", problem):
        keys = [field.encode_name for field in getattr(found, "fields", ())]
        problem = f"unknown key '{typed[1]}'; did you mean '{nearest(typed[1], keys)}'?"
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        problem = f"the key '{missing[1]}' is missing"
    elif problem.startswith("Invalid enum value"):
        valid = getattr(found, "values", None) or [m.value for m in getattr(found, "cls", ())]
        problem = f"{problem.split(' ', 3)[3]} is not one of {', '.join(map(str, valid))}"
    else:
        problem = re.sub(r"`(.*?)`", lambda m: _TOML_TYPES.get(m[1], m[1]), problem)
    return f"{path}: {problem}" if path else problem


_TOML_TYPES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}


def _type_at(kind: type, keys: list[str]) -> msgspec.inspect.Type:
    found = _innermost(msgspec.inspect.type_info(kind))
    for key in keys:
        fields = {field.encode_name: field.type for field in getattr(found, "fields", ())}
        found = _innermost(fields.get(key, found))
    return found


def _innermost(kind: msgspec.inspect.Type) -> msgspec.inspect.Type:
    """Looks through lists, tables and unions for the type that has keys or a set of values."""
    for wrapped in ("item_type", "value_type", "type"):
        if hasattr(kind, wrapped):
            return _innermost(getattr(kind, wrapped))
    members = map(_innermost, getattr(kind, "types", ()))
    return next((m for m in members if hasattr(m, "fields") or hasattr(m, "values")), kind)
