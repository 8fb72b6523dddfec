"""PMs that ask something of the daemon rather than of a game: /host, /setup and /console."""

import re
from typing import Any

import msgspec

from forumhost import settings
from forumhost.daemon import amending, console_keys, opening, routing
from forumhost.daemon.config import GameConfig, game_config
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.forum import Refused
from forumhost.posts import PrivateMessage, User
from forumhost.reading import Body
from forumhost.text import Doc, Link

_REQUEST = re.compile(r"/(host|setup|console)\b[ :]*\[?([\w-]*).*", re.IGNORECASE)
_NOT_BY_PM = ("forum", "category")


def serve(site: Site, pm: PrivateMessage, body: Body) -> Doc:
    """The answer, or nothing if the PM is no such request. Serving one twice does no harm."""
    found = next(filter(None, map(_REQUEST.fullmatch, body.lines)), None)
    if not found or pm.time < site.account.since:
        return []
    answer = _answer(site, pm, body, found[1].lower(), found[2])
    has_others = sum(line.startswith("/") for line in body.lines) > 1
    return [*answer, say("lobby.one_only", verb=found[1])] if answer and has_others else answer


def _answer(site: Site, pm: PrivateMessage, body: Body, verb: str, name: str) -> Doc:
    if verb == "console":
        return _log_in(site, pm.author)
    if not site.config.keys.hosts:
        return []  # on this forum it can only be a game's command
    if (verb == "setup" and not _games_of(site, pm.author)) or _is_talk(site, pm, body):
        return []
    try:
        if not (name and body.code):
            return [say(f"lobby.how_to_{verb}")]
        table = settings.parse_toml("\n".join(body.code), "your code block")
        if verb == "setup":
            return _amend(site, pm.author, name, {"setup": table})
        return _host(site, pm, name, table)
    except UserError as mistake:
        return [say("lobby.refused", reason=str(mistake))]


def _is_talk(site: Site, pm: PrivateMessage, body: Body) -> bool:
    """A player's "/host, a question" must not swallow the orders in the same PM."""
    own, named = _games_of(site, pm.author), routing.game_named(site, pm)
    games = (h for h in site.games.values() if not own or (h.name == named and named not in own))
    return not body.code and any(hosted.involves(pm.author) for hosted in games)


def _games_of(site: Site, user: User) -> dict[str, Hosted]:
    return {
        name: hosted
        for name, hosted in site.games.items()
        if any(host.id == user.id for host in hosted.hosts)
    }


def _log_in(site: Site, user: User) -> Doc:
    if not _games_of(site, user):
        return []
    link = console_keys.login_link(site.store, console_keys.Login(site.name, user.id, user.name))
    return [say("console.link", link=Link(link, link)) if link else say("console.off")]


def _host(site: Site, pm: PrivateMessage, name: str, table: dict[str, Any]) -> Doc:
    if site.store.game(name):
        return _amend(site, pm.author, name, table)
    keys = site.config.keys
    if pm.author.name.casefold() not in (host.casefold() for host in keys.hosts):
        raise UserError("you are not listed as a host; ask whoever runs this account")
    if (
        sum(hosted.row.by_pm for hosted in _games_of(site, pm.author).values())
        >= keys.games_per_host
    ):
        raise UserError(f"you may have {keys.games_per_host} unfinished games at once")
    if "thread" not in table:
        raise UserError("the key 'thread' is missing: a link to a thread that you opened")
    co_hosts = table.get("hosts", [])
    if isinstance(co_hosts, list):
        others = (host for host in co_hosts if str(host).casefold() != pm.author.name.casefold())
        table["hosts"] = [pm.author.name, *others]
    config = _config(site, name, table)
    _check_thread(site, pm.author, config)
    opening.open_game(site, config, asked_at=pm.time)
    log.info("%s: opened by %s", name, pm.author.name)
    return [say("lobby.opened", game=name)]


def _own_game(site: Site, user: User, name: str) -> Hosted:
    hosted = _games_of(site, user).get(name)
    if not (hosted and hosted.row.by_pm):
        raise UserError(f"'{name}' is taken, or is no unfinished game that you opened by PM")
    return hosted


def _amend(site: Site, user: User, name: str, changes: dict[str, Any]) -> Doc:
    """All of the changes, or none."""
    hosted = _own_game(site, user, name)
    table = msgspec.json.decode(hosted.row.config) | changes
    if isinstance(table["hosts"], list):
        table["hosts"] = list(dict.fromkeys([hosted.hosts[0].name, *map(str, table["hosts"])]))
    config = _config(site, hosted.name, table)
    waiting = bool(hosted.game and hosted.game.state.status is Status.WAITING)
    amending.check(hosted.row, config, waiting)
    if config.keys.thread != hosted.row.url:
        _check_thread(site, user, config)
    amending.amend(site, hosted, config)
    return [say("lobby.amended", game=hosted.name, keys=", ".join(changes))]


def _config(site: Site, name: str, table: dict[str, Any]) -> GameConfig:
    for key in _NOT_BY_PM:
        if key in table:
            raise UserError(f"the key '{key}' cannot be sent by PM")
    return game_config(name, table, [site.name], name)


def _check_thread(site: Site, user: User, config: GameConfig) -> None:
    try:
        thread = site.forum.describe(site.forum.thread_at(config.keys.thread))
    except Refused as refusal:
        raise UserError(f"thread: {refusal}") from None
    # One answer for both, so that it says nothing of a thread that only the bot can read.
    categories = [str(category) for category in site.config.keys.categories]
    if thread.author.id != user.id or thread.category not in categories:
        raise UserError(
            f"thread: it must be one that you opened, in category {' or '.join(categories)}"
        )
