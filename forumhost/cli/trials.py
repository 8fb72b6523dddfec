"""What the commands that try a setup have in common: their options, and how they print."""

import datetime
import json
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import click
import tomli

from forumhost import plugins, settings
from forumhost.engine import Options, Variant
from forumhost.errors import UserError
from forumhost.play.table import table_options

T = TypeVar("T")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Trial(NamedTuple):
    variant: Variant[Any, Any]
    options: Options
    players: int
    seed: int
    games: int

    def with_progress(self, each: Iterable[T]) -> Iterator[T]:
        is_shown = self.games > 1 and sys.stderr.isatty()
        with click.progressbar(
            each, self.games, show_pos=True, hidden=not is_shown, file=sys.stderr
        ) as bar:
            yield from bar

    def heading(self, noun: str) -> str:
        count = f"{self.games:,} {noun}{'s' * (self.games > 1)}"
        return f"{count} of {self.variant.name} for {self.players}, from seed {self.seed}"


def takes_a_trial(games: int) -> Callable[[Callable[[Trial, bool], None]], Callable[..., None]]:
    """Gives a command the shared options, read into a Trial. `games` is how many by default."""

    def decorate(run: Callable[[Trial, bool], None]) -> Callable[..., None]:
        @click.argument("variant")
        @click.option("--setup", metavar="S", help="A ready setup's name, or a .toml file.")
        @click.option("--players", type=int, metavar="N", help="[default: the setup's usual]")
        @click.option("--seed", type=int, metavar="N", help="Repeat an earlier run.")
        @click.option(
            "--games", type=click.IntRange(1), default=games, show_default=True, metavar="N"
        )
        @click.option("--option", multiple=True, metavar="KEY=VALUE", help="A game's config key.")
        @as_json
        @wraps(run)
        def command(as_json: bool, **given: Any) -> None:
            run(_trial(**given), as_json)

        return command

    return decorate


def _trial(
    variant: str,
    setup: str | None,
    players: int | None,
    seed: int | None,
    games: int,
    option: Sequence[str],
) -> Trial:
    rules = plugins.variant(variant)
    keys = settings.parse_toml("\n".join(map(_as_toml, option)), "--option")
    options = table_options(rules, keys | ({"setup": setup} if setup else {}))
    players = rules.default_players(options) if players is None else players
    rules.validate(options, players)
    return Trial(rules, options, players, secrets.randbelow(10**9) if seed is None else seed, games)


def _as_toml(option: str) -> str:
    """Text needs no quotes, since the shell would take them off."""
    key, equals, value = option.partition("=")
    if not (key and equals):
        raise UserError(f"--option takes KEY=VALUE, not '{option}'")
    with suppress(tomli.TOMLDecodeError):
        if not isinstance(tomli.loads(f"value = {value}")["value"], datetime.time):
            return option
    return f"{key} = {json.dumps(value.strip(), ensure_ascii=False)}"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names on the left, and figures lined up on the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, others)]) for name, *rest in rows]
