"""host.toml: the forums, and the games on them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from forumhost import plugins, settings
from forumhost.daemon.console_keys import ConsoleKeys
from forumhost.engine import Options, Variant, schedule
from forumhost.errors import UserError, unknown
from forumhost.forum import Account, Adapter
from forumhost.settings import Secret, Settings


class Adoption(Settings, frozen=True):
    phase: str
    from_post: int | str


class GameKeys(Settings, frozen=True, kw_only=True):
    """The keys of a [games.NAME] table that are not the variant's options."""

    variant: str
    forum: str = ""
    title: str = ""
    thread: str = ""
    category: int | str = ""
    hosts: list[str] = []
    players: list[str] = []
    hydras: dict[str, list[str]] = {}
    nicknames: dict[str, list[str]] = {}
    replaced: dict[str, str] = {}  # old name to the player now in that seat
    adopt: Adoption | None = None


class ForumKeys(Settings, frozen=True, kw_only=True):
    """The keys of a [forums.NAME] table that are not the adapter's."""

    poll: str = "1m"
    hosts: tuple[str, ...] = ()  # the members who may open games by PM
    categories: tuple[int | str, ...] = ()  # where their threads must be
    games_per_host: Annotated[int, Meta(ge=1)] = 3

    def __post_init__(self) -> None:
        try:
            schedule.seconds(self.poll)
        except ValueError as error:
            raise ValueError(f"poll: {error}") from None
        if self.hosts and not self.categories:
            raise ValueError("hosts: also list the 'categories' in which they may host")


class _File(Settings, frozen=True):
    forums: dict[str, dict[str, Any]]
    games: dict[str, dict[str, Any]] = {}
    database: str = "forumhost.db"
    console: ConsoleKeys = ConsoleKeys()


@dataclass(frozen=True)
class ForumConfig:
    name: str
    adapter: Adapter
    account: Account
    keys: ForumKeys


@dataclass(frozen=True)
class GameConfig:
    name: str
    forum: str
    keys: GameKeys
    variant: Variant[Any, Any]
    options: Options
    table: Mapping[str, Any]  # as written, with its setup file read in
    where: str  # starts a message about it


@dataclass(frozen=True)
class Config:
    path: Path
    database: Path
    forums: Mapping[str, ForumConfig]
    games: Mapping[str, GameConfig]
    console: ConsoleKeys

    def games_on(self, forum: str) -> list[GameConfig]:
        return [game for game in self.games.values() if game.forum == forum]

    def check_secrets(self) -> None:
        for name, forum in self.forums.items():
            for key, value in asdict(forum.account).items():
                try:
                    if isinstance(value, Secret):
                        value.reveal()
                except UserError as error:
                    raise UserError(f"{self.path}: forums.{name}: {key}: {error}") from None


def read_config(path: Path) -> Config:
    if not path.exists():
        raise UserError(f"{path}: no such file; `forumhost init` writes one")
    file = settings.load(_File, settings.read_toml(path), str(path))
    forums = {name: _forum(name, table, path) for name, table in file.forums.items()}
    if not forums:
        raise UserError(f"{path}: there is no [forums.NAME] table")
    games = {}
    for name, table in file.games.items():
        where = f"{path}: games.{name}"
        if "setup" in table:
            table["setup"] = settings.read_setup(table["setup"], path.parent)
        games[name] = game_config(name, table, list(forums), where)
    return Config(path, path.parent / Path(file.database).expanduser(), forums, games, file.console)


def _forum(name: str, table: Mapping[str, Any], path: Path) -> ForumConfig:
    where = f"{path}: forums.{name}"
    adapter = _plugin(plugins.adapter, table, "kind", where)
    own, rest = _split(table, ForumKeys, adapter.account, where)
    account = settings.load(adapter.account, rest, where, path.parent)
    return ForumConfig(name, adapter, account, settings.load(ForumKeys, own, where))


def game_config(name: str, table: Mapping[str, Any], forums: list[str], where: str) -> GameConfig:
    if not re.fullmatch(r"[\w-]{1,30}", name):
        raise UserError(f"{where}: a game's name is up to 30 letters, digits and dashes")
    variant = _plugin(plugins.variant, table, "variant", where)
    own, rest = _split(table, GameKeys, variant.options, where)
    keys = settings.load(GameKeys, own, where)
    options = settings.load(variant.options, rest, where)
    try:
        forum = keys.forum or (forums[0] if len(forums) == 1 else "")
        if forum not in forums:
            raise (
                unknown("forum", forum, forums)
                if forum
                else UserError("the key 'forum' is missing")
            )
        _check_game(keys, options)
        variant.validate(options, None if options.cast else options.signups or len(keys.players))
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    return GameConfig(name, forum, keys, variant, options, table, where)


def _check_game(keys: GameKeys, options: Options) -> None:
    if bool(keys.thread) == bool(keys.category):
        raise UserError(
            "give either 'thread', a link, or 'category', where the bot should open one"
        )
    if keys.adopt and not keys.thread:
        raise UserError("adopt: the key 'thread' is missing")
    if not (keys.players or options.signups):
        raise UserError("list the 'players', or give 'signups', the number of seats to fill")
    if keys.adopt and options.signups:
        raise UserError("signups: a game that is adopted has its players already")
    if not keys.hosts and not options.autostart:
        raise UserError("name the 'hosts', or set autostart = true for a game that has none")
    for key, names in (
        ("hydras", keys.hydras),
        ("nicknames", keys.nicknames),
        ("replaced", keys.replaced.values()),
    ):
        for name in names:
            if name not in keys.players:
                raise UserError(f"{key}: {unknown('player', name, keys.players)}")
    seen: set[str] = set()
    for name in (*keys.hosts, *keys.players, *(h for heads in keys.hydras.values() for h in heads)):
        if name.casefold() in seen:
            raise UserError(f"'{name}' is listed twice among the hosts and players")
        seen.add(name.casefold())


def _plugin(load: Any, table: Mapping[str, Any], key: str, where: str) -> Any:
    if key not in table:
        raise UserError(f"{where}: the key '{key}' is missing")
    try:
        return load(str(table[key]).lower())
    except UserError as error:
        raise UserError(f"{where}: {key}: {error}") from None


def _split(
    table: Mapping[str, Any], first: type[Settings], second: type[Settings], where: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """One table holds the keys of two types, so a mistyped key is compared with both."""
    valid = (*first.__struct_encode_fields__, *second.__struct_encode_fields__)
    for key in table:
        if key not in valid:
            raise UserError(f"{where}: {unknown('key', key, valid)}")
    own = {key: table[key] for key in first.__struct_encode_fields__ if key in table}
    return own, {key: value for key, value in table.items() if key not in own}
