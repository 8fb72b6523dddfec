"""Turns any of the engine's commands into a form, and a filled form into the line to be typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from werkzeug.datastructures import MultiDict

from forumhost.engine import (
    After,
    AnyGame,
    Choice,
    Command,
    Maybe,
    Number,
    Param,
    Player,
    Refusal,
    Said,
    Seat,
    Several,
    Text,
)
from forumhost.engine.params import LookUp
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.reading import Body

LONGEST_ON_ONE_LINE = 200


@dataclass(frozen=True)
class Field:
    label: str
    kind: Literal["one", "several", "number", "line", "text"] = "line"
    options: Sequence[str] = ()
    word: str = ""  # typed before the value
    required: bool = True
    least: int = 0
    most: int = 0  # the highest number, or the longest text


@dataclass(frozen=True)
class Form:
    command: Command
    fields: Sequence[Field]

    @property
    def name(self) -> str:
        return self.command.name


def forms_for(commands: Iterable[Command]) -> dict[str, Form]:
    """Of two commands with one name, the engine runs the first."""
    forms: dict[str, Form] = {}
    for command in commands:
        forms.setdefault(command.name, Form(command, [_field(each) for each in command.params]))
    return forms


def _field(param: Param) -> Field:
    match param:
        case Maybe():
            return replace(_field(param.param), required=False)
        case After():
            return replace(_field(param.param), word=param.word)
        case Several():
            one = _field(param.param)
            return replace(one, kind="several") if one.kind == "one" else Field(param.usage)
        case Player():
            label, *words = param.usage.split("|")  # a subclass may also take "nobody"
            return Field(label, "one", [*(seat.name for seat in param.among), *words])
        case Choice():
            return Field(param.label or "CHOICE", "one", param.options)
        case Number():
            return Field(param.usage, "number", least=param.least, most=param.most)
        case Text():
            is_long = param.max_characters > LONGEST_ON_ONE_LINE
            word, _, label = param.usage.rpartition(" ")  # as in "with MEMBER"
            return Field(label, "text" if is_long else "line", (), word, most=param.max_characters)
        case _:
            return Field(param.usage, required=not param.usage.startswith("["))


def typed(form: Form, filled: MultiDict[str, str], game: AnyGame, author: User) -> str:
    """Raises UserError unless the line would be read as the form was meant."""
    parts, chosen = [f"/{form.name}"], set()
    for place, field in enumerate(form.fields):
        values = [value.strip() for value in filled.getlist(f"part{place}") if value.strip()]
        if values:
            parts += [field.word, ", ".join(values)]
        if field.kind not in ("text", "line"):
            chosen |= set(values)
    line = " ".join(filter(None, parts))
    if any(below.lstrip().startswith("/") for below in line.splitlines()[1:]):
        raise UserError("A line of that text starts with “/”, and would be run as a command.")
    is_chosen = all(field.kind != "line" for field in form.fields)
    for seat in _seats_read(form.command, line, game, author) if chosen and is_chosen else ():
        if seat.name not in chosen:
            raise UserError(f"Those words would be read as naming {seat.name}. Reword them.")
    return line


def _seats_read(command: Command, line: str, game: AnyGame, author: User) -> Iterator[Seat]:
    """With players called "Ada" and "Ada May", a note to Ada that starts "May I" goes astray."""
    try:
        rest = line.removeprefix(f"/{command.name}").strip()
        values, _ = command.read(game, Said(game.state.time, author, Body()), rest)
    except (Refusal, LookUp):
        return  # the daemon's reply will say why
    for value in values:
        yield from (
            v for v in (value if isinstance(value, list) else [value]) if isinstance(v, Seat)
        )
