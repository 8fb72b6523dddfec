"""Trades a link for a cookie, and says whose games a visitor may see."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from forumhost.console.context import console, store
from forumhost.console.guards import cookie_name
from forumhost.daemon import console_keys
from forumhost.daemon.console_keys import LINK_LIFE, Login
from forumhost.engine.schedule import DAY
from forumhost.posts import User
from forumhost.store.rows import GameRow

COOKIE_LIFE = 30 * DAY

pages = Blueprint("logins", __name__)


def current() -> Login | None:
    cookie = request.cookies.get(cookie_name(), "")
    return console_keys.unseal(store(), "cookie", cookie, COOKIE_LIFE)


def acting_host(login: Login, row: GameRow) -> User | None:
    """Whoever runs the daemon acts as a game's first host."""
    hosts = row.host_list
    if login.forum:
        hosts = [host for host in hosts if (row.forum, host.id) == (login.forum, login.user)]
    return next(iter(hosts), None)


def may_see(login: Login, row: GameRow) -> bool:
    return not login.forum or acting_host(login, row) is not None


def admit(login: Login, response: Response) -> Response:
    response.set_cookie(
        cookie_name(),
        console_keys.seal(store(), "cookie", login),
        COOKIE_LIFE,
        secure=(request.origin or "").startswith("https://") and bool(console().keys.url),
        httponly=True,
        samesite="Lax",
    )
    return response


@pages.route("/login/<link>", methods=["GET", "POST"])
def log_in(link: str) -> Response | str:
    """Forums fetch links to preview them, so only the button spends one."""
    login = console_keys.unseal(store(), "link", link, LINK_LIFE)
    if login and request.method != "POST":
        return render_template("login.html", invited=login)
    if not (login and console_keys.spend(store(), "link", link)):
        abort(401, "That link has been used already, or is over two hours old.")
    return admit(login, redirect(url_for("hosts.games"), 303))


@pages.post("/logout")
def log_out() -> Response:
    if current():
        console_keys.spend(store(), "cookie", request.cookies[cookie_name()])
    response = redirect(url_for("hosts.games"), 303)
    response.delete_cookie(cookie_name())
    return response
