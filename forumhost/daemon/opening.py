"""Turns a game's config into a stored game."""

import math
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import msgspec

from forumhost.daemon import inputs, upkeep
from forumhost.daemon.config import GameConfig
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.engine import AnyGame, Seat, phases, steps
from forumhost.engine.events import CaughtUp, Opened
from forumhost.errors import UserError
from forumhost.forum import Forum, Refused
from forumhost.posts import User
from forumhost.store.rows import GameRow, Source


def new_seed() -> str:
    return secrets.token_hex(32)


def build(forum: Forum, me: User, config: GameConfig, known: Sequence[User] = ()) -> AnyGame:
    """Looks everyone up and tries a deal, so that mistakes show now. Stores and posts nothing."""
    find = finder(forum, me, config, known)
    keys = config.keys
    game = steps.new_game(
        config.variant,
        config.options,
        title=keys.title or config.name,
        seed=new_seed(),
        hosts=[find("hosts", name) for name in keys.hosts],
        seats=_seats(config, find),
    )
    if not config.options.signups:
        try:
            phases.start(steps.load_game(game.save()), keys.adopt.phase if keys.adopt else "")
        except UserError as error:
            raise UserError(f"{config.where}: {error}") from None
    return game


def finder(
    forum: Forum, me: User, config: GameConfig, known: Sequence[User]
) -> Callable[[str, str], User]:
    """The `known` are not looked up again: after a rename, the name may be a stranger's."""
    by_name = {user.name.casefold(): user for user in known}

    def find(key: str, name: str) -> User:
        with blaming(config, key):
            user = by_name.get(name.casefold()) or forum.find_user(name)
        if not user:
            raise UserError(f"{config.where}: {key}: the forum has no member named '{name}'")
        if user.id == me.id:
            raise UserError(
                f"{config.where}: {key}: '{name}' is the bot; it needs an account of its own"
            )
        return user

    return find


def _seats(config: GameConfig, find: Callable[[str, str], User]) -> list[Seat]:
    keys, seats = config.keys, []
    for index, name in enumerate(keys.players):
        users = [find("players", head) for head in keys.hydras.get(name, [name])]
        former = [find("replaced", old) for old, new in keys.replaced.items() if new == name]
        shown = name if name in keys.hydras else users[0].name
        seats.append(Seat(index, shown, users, former, list(keys.nicknames.get(name, ()))))
    return seats


@contextmanager
def blaming(config: GameConfig, key: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise UserError(f"{config.where}: {key}: {refusal}") from None


def thread_of(forum: Forum, config: GameConfig) -> str:
    """Empty if the bot is to open it."""
    with blaming(config, "thread"):
        return forum.thread_at(config.keys.thread) if config.keys.thread else ""


def locate(forum: Forum, config: GameConfig) -> tuple[str, str]:
    """The game's thread, if it has one yet, and the cursor to read it from."""
    thread, adopt = thread_of(forum, config), config.keys.adopt
    with blaming(config, "thread"):
        return thread, forum.cursor_before(thread, str(adopt.from_post)) if adopt else ""


def check_vacant(site: Site, config: GameConfig, thread: str) -> None:
    for other in site.store.live_games(site.name) if thread else ():
        if other.thread == thread:
            raise UserError(f"{config.where}: thread: the unfinished game '{other.id}' is in it")


def open_game(site: Site, config: GameConfig, asked_at: float | None = None) -> Hosted:
    """`asked_at` is the time of the PM, for a game that is opened by one."""
    thread, cursor = locate(site.forum, config)
    check_vacant(site, config, thread)
    game, adopt = build(site.forum, site.me, config), config.keys.adopt
    now = math.floor(site.forum.now()) if asked_at is None else asked_at
    row = GameRow(
        id=config.name,
        forum=site.name,
        config=msgspec.json.encode(config.table),
        by_pm=asked_at is not None,
        created=now,
        adopted=bool(adopt),
        status_phase=adopt.phase.lower() if adopt else "",
        thread=thread,
        url=config.keys.thread,
        cursor=cursor,
        state=b"",
    )
    hosted = Hosted(row, game)
    with site.store.transaction():
        site.store.insert(row)
        site.save(hosted)
        if adopt:
            inputs.add(site.store, row.id, Opened(0, adopt.phase), 0)
            inputs.add(site.store, row.id, CaughtUp(now), now, Source.CONSOLE)
        else:
            inputs.add(site.store, row.id, Opened(now), now)
            upkeep.post_status(site, hosted, game)
    site.games[row.id] = hosted
    log.info("%s: opened", row.id)
    return hosted
