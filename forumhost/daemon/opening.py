"""Turns a game's config into a stored game, and takes later changes to that config."""

import math
import secrets
from collections.abc import Callable

import msgspec

from forumhost.daemon import inputs, upkeep
from forumhost.daemon.config import GameConfig
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.engine import AnyGame, Seat, crowd, phases, signups, steps
from forumhost.engine.events import CaughtUp, Opened
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.forum import Forum, Refused
from forumhost.posts import User
from forumhost.store.rows import GameRow, Source

FIXED_AT_ONCE = {"variant", "forum", "thread", "category", "adopt"}
SAFE_IN_PLAY = {
    *("title", "hosts", "flavour", "timezone", "day", "night", "runoff", "reminders", "chat_links"),
    *("discussion", "nominations", "final_votes", "prod_after", "replace_after", "auto_replace"),
    *("weekends", "post_minimum", "post_cap", "cap_lifted", "dead_chat"),
    *("decision_hours", "approve_results", "vote_verbs", "count_every", "count_every_posts"),
}
_SEATING = ("players", "hydras", "nicknames", "replaced")


def new_seed() -> str:
    return secrets.token_hex(32)


def build(forum: Forum, me: User, config: GameConfig) -> AnyGame:
    """Looks everyone up and tries a deal, so that mistakes show now. Stores and posts nothing."""
    find = _finder(forum, me, config)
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


def _finder(forum: Forum, me: User, config: GameConfig) -> Callable[[str, str], User]:
    def find(key: str, name: str) -> User:
        user = forum.find_user(name)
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


def locate(forum: Forum, config: GameConfig) -> tuple[str, str]:
    """The game's thread, if it has one yet, and the cursor to read it from."""
    keys = config.keys
    try:
        thread = forum.thread_at(keys.thread) if keys.thread else ""
        return thread, forum.cursor_before(thread, str(keys.adopt.from_post)) if keys.adopt else ""
    except Refused as refusal:
        raise UserError(f"{config.where}: thread: {refusal}") from None


def open_game(site: Site, config: GameConfig, asked_at: float | None = None) -> Hosted:
    """`asked_at` is the time of the PM, for a game that is opened by one."""
    thread, cursor = locate(site.forum, config)
    for other in site.store.live_games(site.name) if thread else ():
        if other.thread == thread:
            raise UserError(f"{config.where}: thread: the unfinished game '{other.id}' is in it")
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


def changed_keys(row: GameRow, config: GameConfig, waiting: bool) -> tuple[set[str], set[str]]:
    """The keys that differ from the stored game's: those that can be applied, and the rest."""
    stored, table = msgspec.json.decode(row.config), msgspec.to_builtins(config.table)
    changed = {key for key in {*stored, *table} if stored.get(key) != table.get(key)}
    safe = changed - FIXED_AT_ONCE if waiting else changed & SAFE_IN_PLAY
    return safe, changed - safe


def refusal(config: GameConfig, refused: set[str]) -> UserError:
    keys = ", ".join(f"'{key}'" for key in sorted(refused))
    return UserError(f"{config.where}: {keys} cannot change now; the game keeps what it had")


def amend(site: Site, hosted: Hosted, config: GameConfig) -> None:
    """Applies the safe changes, and then raises UserError if there are others."""
    game = hosted.game
    if not game:
        return
    safe, refused = changed_keys(hosted.row, config, game.state.status is Status.WAITING)
    if safe and "variant" not in refused:
        _apply(site, hosted, game, config, safe)
    if refused:
        raise refusal(config, refused)


def _apply(site: Site, hosted: Hosted, game: AnyGame, config: GameConfig, keys: set[str]) -> None:
    find, state = _finder(site.forum, site.me, config), game.state
    hosts = [find("hosts", name) for name in config.keys.hosts] if "hosts" in keys else state.hosts
    keeps_seat = [h for h in hosts if "players" not in keys or h.id in state.crowd.wishes]
    if playing := [host.name for host in keeps_seat if game.seat_of(host)]:
        raise UserError(f"{config.where}: hosts: {playing[0]} has a seat in the game")
    if keys.intersection(_SEATING):
        _reseat(game, build(site.forum, site.me, config).seats)
    for former in state.hosts if state.status is not Status.WAITING else ():
        crowd.spoil(game, former)
    state.hosts, state.title = hosts, config.keys.title or config.name
    options = {key: getattr(config.options, key) for key in keys if hasattr(config.options, key)}
    state.options = msgspec.structs.replace(state.options, **options)
    table = {
        key: value
        for key, value in msgspec.json.decode(hosted.row.config).items()
        if key not in keys
    }
    table |= {key: value for key, value in config.table.items() if key in keys}
    with site.store.transaction():
        site.store.update(hosted.row, config=msgspec.json.encode(table))
        site.save(hosted)
    log.info("%s: changed %s", hosted.name, ", ".join(sorted(keys)))


def _reseat(game: AnyGame, listed: list[Seat]) -> None:
    """Whoever has signed up keeps their seat."""
    wishes, present = game.state.crowd.wishes, game.seats
    game.state.seats = listed
    listed += [s for s in present if s.users[0].id in wishes and not game.seat_of(s.users[0])]
    signups.arrange(game)
