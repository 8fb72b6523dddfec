"""Takes changes to the config: games that are added or taken out, and changes to a game's keys."""

import sqlite3
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from forumhost.daemon import applying, opening, outbox, readdressing, threads
from forumhost.daemon.config import GameConfig
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.engine import AnyGame, Seat, crowd, signups
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.forum import Unavailable
from forumhost.store.rows import GameRow

FIXED_AT_ONCE = {"variant", "forum", "thread", "category", "adopt"}
SAFE_IN_PLAY = {
    *("title", "hosts", "flavour", "timezone", "day", "night", "runoff", "reminders", "chat_links"),
    *("discussion", "nominations", "final_votes", "prod_after", "replace_after", "auto_replace"),
    *("weekends", "post_minimum", "post_cap", "cap_lifted", "dead_chat"),
    *("decision_hours", "approve_results", "vote_verbs", "count_every", "count_every_posts"),
}
_PLACE = {"thread", "category"}
_IDENTITY = {*_PLACE, "variant", "title", "players"}
_SEATING = ("players", "hydras", "nicknames", "replaced")


def take_config(site: Site, games: Sequence[GameConfig]) -> dict[str, UserError]:
    """Returns the mistakes, by game. None of them holds up another game."""
    names = {config.name for config in games}
    site.set_aside = {}
    for row in site.store.live_games(site.name):
        if row.id not in names and not row.by_pm:
            log.warning("%s: unfinished, but no longer in the config, so not hosted", row.id)
            site.games.pop(row.id, None)
            site.set_aside[row.id] = Hosted(row)
        elif row.id not in site.games:
            site.games[row.id] = applying.load(site, row)
    mistakes = {}
    for config in games:
        try:
            _take(site, config)
        except (Unavailable, sqlite3.Error):
            raise
        except Exception as error:
            is_mistake = isinstance(error, UserError)
            message = str(error) if is_mistake else f"{config.where}: {error!r}"
            log.error("%s", message, exc_info=not is_mistake)
            mistakes[config.name] = UserError(message)
    return mistakes


def _take(site: Site, config: GameConfig) -> None:
    hosted = site.games.get(config.name)
    row = hosted.row if hosted else site.store.game(config.name)
    if not row:
        opening.open_game(site, config)
    elif row.by_pm:
        raise UserError(f"{config.where}: a game opened by PM has that name")
    elif hosted:
        amend(site, hosted, config)
    elif not row.retired:
        raise UserError(f"{config.where}: it began under [forums.{row.forum}], and must stay there")
    elif any(keys & _IDENTITY for keys in _changed_keys(row, config, waiting=False)):
        raise UserError(f"{config.where}: that game is over; a new one needs a new name")


def _changed_keys(row: GameRow, config: GameConfig, waiting: bool) -> tuple[set[str], set[str]]:
    """The keys that differ from the stored game's: those that can be applied, and the rest."""
    stored, table = msgspec.json.decode(row.config), msgspec.to_builtins(config.table)
    changed = {key for key in {*stored, *table} if stored.get(key) != table.get(key)}
    safe = changed - FIXED_AT_ONCE if waiting else changed & SAFE_IN_PLAY
    if config.keys.thread or not row.thread:  # it may move to a thread, but opens no second one
        safe |= changed & _PLACE
    return safe, changed - safe


def check(row: GameRow, config: GameConfig, waiting: bool) -> None:
    """Raises UserError unless every change can be applied."""
    if refused := _changed_keys(row, config, waiting)[1]:
        raise _refusal(config, refused)


def _refusal(config: GameConfig, refused: set[str]) -> UserError:
    keys = ", ".join(f"'{key}'" for key in sorted(refused))
    return UserError(f"{config.where}: {keys} cannot change now; the game keeps what it had")


def amend(site: Site, hosted: Hosted, config: GameConfig) -> None:
    """Applies the safe changes, and then raises UserError if there are others."""
    game = hosted.game
    if not game:
        return
    safe, refused = _changed_keys(hosted.row, config, game.state.status is Status.WAITING)
    if safe and "variant" not in refused:
        _apply(site, hosted, game, config, safe)
    if refused:
        raise _refusal(config, refused)


def _apply(site: Site, hosted: Hosted, game: AnyGame, config: GameConfig, keys: set[str]) -> None:
    """Whatever can fail comes before the first change."""
    state, former = game.state, game.state.hosts
    known = [*former, *(user for seat in game.seats for user in seat.users)]
    find = opening.finder(site.forum, site.me, config, known)
    listed = [find("hosts", name) for name in config.keys.hosts] if "hosts" in keys else former
    hosts = list({host.id: host for host in listed}.values())
    keeps_seat = [h for h in hosts if "players" not in keys or h.id in state.crowd.wishes]
    if playing := [host.name for host in keeps_seat if game.seat_of(host)]:
        raise UserError(f"{config.where}: hosts: {playing[0]} has a seat in the game")
    new_thread = _new_thread(site, hosted, config) if "thread" in keys else ""
    if keys.intersection(_SEATING):
        _reseat(game, opening.build(site.forum, site.me, config, known).seats)
    for host in former if state.status is not Status.WAITING else ():
        crowd.spoil(game, host)
    state.hosts, state.title = hosts, config.keys.title or config.name
    options = {key: getattr(config.options, key) for key in keys if hasattr(config.options, key)}
    state.options = replace(state.options, **options)
    stored = msgspec.json.decode(hosted.row.config)
    table = {key: value for key, value in stored.items() if key not in keys}
    table |= {key: value for key, value in config.table.items() if key in keys}
    with site.store.transaction():
        site.store.update(hosted.row, config=msgspec.json.encode(table))
        site.save(hosted)
        if {host.id for host in hosts} != {host.id for host in former}:
            readdressing.hand_over(site, hosted, former)
        if keys & _PLACE:
            site.store.update(hosted.row, url=config.keys.thread)
            site.store.retry_now(site.name, hosted.name, outbox.THREAD)
        if new_thread:
            threads.move(site, hosted, new_thread)
    log.info("%s: changed %s", hosted.name, ", ".join(sorted(keys)))
    if new_thread:
        threads.read(site, hosted)


def _new_thread(site: Site, hosted: Hosted, config: GameConfig) -> str:
    """Empty if the link is to the same thread. Otherwise the old one is read to its end."""
    thread = opening.thread_of(site.forum, config)
    if thread == hosted.row.thread:
        return ""
    opening.check_vacant(site, config, thread)
    if hosted.row.thread:
        threads.read(site, hosted)
    return thread


def _reseat(game: AnyGame, listed: list[Seat]) -> None:
    """Whoever has signed up keeps their seat."""
    wishes, present = game.state.crowd.wishes, game.seats
    game.state.seats = listed
    listed += [s for s in present if s.users[0].id in wishes and not game.seat_of(s.users[0])]
    signups.arrange(game)
