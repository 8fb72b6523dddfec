"""The practice forum in a browser, served beside the console by `forumhost demo --play`."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import cast

from flask import Blueprint, Flask, abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Conflict

from forumhost import plugins
from forumhost.clock import Clock
from forumhost.console import forms, logins
from forumhost.console.app import create_app
from forumhost.console.context import Console, console, store
from forumhost.console.players import path as players_page
from forumhost.daemon.console_keys import ConsoleKeys, Login
from forumhost.demo.sitting import Sitting
from forumhost.demo.stage import BOT, GAME, KIND
from forumhost.engine import NOBODY, AnyGame, Seat, Wagons, Where, player_commands, steps, timer
from forumhost.errors import UserError
from forumhost.posts import PrivateMessage

LONGEST_POST = 10_000

pages = Blueprint("practice", __name__, "static", "/practice/static", template_folder="templates")


@dataclass
class Practice:
    folder: Path
    variant: str
    seed: int | None  # of the bots' choices
    sitting: Sitting | None = None


def create_site(folder: Path, variant: str, port: int = 0, seed: int | None = None) -> Flask:
    """Serve it from one thread, since its requests run the daemon."""
    keys = ConsoleKeys(listen=f"127.0.0.1:{port}", quote_posts=True)
    app = create_app(Console(folder / "lobby.db", keys, Clock()))
    app.extensions["practice"] = Practice(folder, variant, seed)
    app.register_blueprint(pages)
    app.jinja_env.globals |= {"practice_forum": "/practice", "bot": BOT, "next_due": steps.next_due}
    return app


def _practice() -> Practice:
    return cast(Practice, current_app.extensions["practice"])


def _sitting() -> Sitting:
    return _practice().sitting or abort(redirect(url_for("practice.lobby")))


@pages.errorhandler(UserError)
def _refuse(mistake: UserError) -> tuple[str, int]:
    return render_template("error.html", error=Conflict(), why=str(mistake)), Conflict.code


@pages.before_app_request
def _show_the_way() -> Response | None:
    """Nobody needs a link here: a host is logged in, and anyone else goes to the forum."""
    if request.blueprint != "hosts" or logins.current():
        return None
    sitting = _sitting()
    if sitting.seat:
        return _to_thread("end")
    login = Login(KIND, sitting.me.user.id, sitting.me.user.name)
    return logins.admit(login, redirect(url_for("hosts.overview", name=GAME), 303))


@pages.after_app_request
def _run_the_daemon(response: Response) -> Response:
    """It has no thread of its own here, so it takes a console's command at once."""
    if request.endpoint == "hosts.send" and response.status_code == 303:
        _sitting().carry_on()
    return response


@pages.get("/practice")
def forum() -> Response:
    return _to_thread("end")


@pages.get("/practice/new")
def lobby() -> str:
    return render_template(
        "lobby.html", variants=plugins.variant_names(), practice=_practice(), practice_forum=""
    )


@pages.post("/practice/new")
def sit_down() -> Response:
    practice, form = _practice(), request.form
    folder, hosting = Path(mkdtemp(dir=practice.folder)), form.get("as") == "host"
    sitting = Sitting(folder, form.get("variant", ""), form.get("name", ""), hosting, practice.seed)
    practice.sitting, practice.variant = sitting, form["variant"]
    console().database, console().clock = sitting.stage.database, sitting.stage.clock
    return redirect(url_for("hosts.games"), 303) if hosting else _to_thread("p2")


@pages.get("/t/<place>")
def thread(place: str) -> str:
    sitting = _sitting()
    game, subject = sitting.troupe.game, sitting.troupe.subject
    seat = game.seat_of(sitting.me.user)
    if place != sitting.troupe.row.thread:
        abort(404)
    return _render(
        "thread.html",
        sitting,
        is_locked=sitting.me.forum.describe(place).locked,
        forms=_forms(game, seat),
        targets=_targets(game, seat),
        card=game.variant.role_card(game, seat) if seat and game.state.proof else (),
        latest=next((pm for pm in sitting.me.inbox[::-1] if pm.subject == subject), None),
    )


@pages.get("/practice/messages")
def messages() -> str:
    sitting = _sitting()
    conversations: dict[str, list[PrivateMessage]] = {}
    for pm in sorted([*sitting.me.inbox, *sitting.me.sent], key=lambda pm: pm.id):
        conversations.setdefault(pm.subject, []).append(pm)
    subject = request.args.get("subject", sitting.troupe.subject)
    return _render("messages.html", sitting, conversations=conversations, subject=subject)


def _render(template: str, sitting: Sitting, **facts: object) -> str:
    return render_template(
        template,
        sitting=sitting,
        game=sitting.troupe.game,
        players_page=players_page(store(), GAME),
        practice_forum="",
        **facts,
    )


def _forms(game: AnyGame, seat: Seat | None) -> dict[str, forms.Form]:
    return forms.forms_for(player_commands.available(game, seat)) if seat else {}


def _targets(game: AnyGame, seat: Seat | None) -> list[str]:
    rule = game.variant.voting(game)
    if not (isinstance(rule, Wagons) and timer.is_open(game) and seat in rule.voters(game)):
        return []
    keys = [*(entry.key for entry in rule.candidates(game) if entry.living), NOBODY]
    return [rule.name(game, key) for key in keys if seat and not rule.refuse(game, seat, key)]


@pages.post("/practice/act")
def act() -> Response:
    sitting, form = _sitting(), request.form
    game, text = sitting.troupe.game, form.get("part0", "")
    read = len(sitting.posts)
    if len(text) > LONGEST_POST:
        raise UserError(f"A message holds at most {LONGEST_POST:,} characters.")
    match form.get("act"):
        case "skip" if form.get("serial", 0, int) == game.state.timer.serial:
            sitting.skip()
        case "post" if text.strip():
            sitting.post(text)
        case "vote" if text:
            sitting.post(f"/vote {text}")
        case "pm" if text.strip():
            sitting.pm(text, form.get("subject", ""))
            return redirect(url_for(".messages", subject=form.get("subject"), _anchor="end"), 303)
        case "command":
            _send_command(sitting, game, form.get("command", ""))
    if form.get("back"):
        return redirect(url_for("hosts.overview", name=GAME), 303)
    return _to_thread(f"p{read + 1}" if len(sitting.posts) > read else "end")


def _send_command(sitting: Sitting, game: AnyGame, name: str) -> None:
    form = _forms(game, game.seat_of(sitting.me.user)).get(name)
    if not form:
        raise UserError(f"The game no longer takes /{name[:30]} from you.")
    line = forms.typed(form, request.form, game, sitting.me.user)
    (sitting.pm if form.command.where is Where.PM else sitting.post)(line)


def _to_thread(anchor: str) -> Response:
    return redirect(url_for(".thread", place=_sitting().troupe.row.thread, _anchor=anchor), 303)
