"""The hosts' pages. Each needs a login, and a game that is not the visitor's is not found."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from werkzeug import Response

from forumhost.console import dispatch, forms, logins, players, queries, standing
from forumhost.console.context import store
from forumhost.console.record import Record
from forumhost.console.standing import Standing
from forumhost.engine import AnyGame, summaries, timer
from forumhost.errors import UserError
from forumhost.store.rows import AccountRow, GameRow

LATEST_VOTES = 8
MOST_LETTERS = 100
# The daemon takes these itself while a fault holds the game.
RETRIES = ("resume the game", "resume skipping it")

pages = Blueprint("hosts", __name__)


@pages.before_request
def _need_login() -> None:
    g.login = logins.current() or abort(401)


def _standing(row: GameRow) -> Standing:
    return Standing(store(), row, logins.acting_host(g.login, row))


def _find(name: str) -> Standing:
    row = store().game(name)
    return _standing(row) if row and logins.may_see(g.login, row) else abort(404)


def _open(name: str, secret: bool = False) -> tuple[Standing, AnyGame]:
    found = _find(name)
    if secret and not found.host:
        abort(403, "This game has no host, so its secrets are shown to nobody.")
    return found, found.game or abort(503, f"This game cannot be loaded. {found.row.fault}")


def _render(template: str, found: Standing, **facts: object) -> str:
    recent = dispatch.recent(store(), found.row.id, found.host) if found.host else []
    sent = request.args.get("sent", 0, int)
    return render_template(
        template,
        standing=found,
        game=found.game,
        row=found.row,
        recent=recent,
        sent=[each for each in recent if each.input.id == sent or each.is_waiting],
        seen=dispatch.last_input(store()),
        **facts,
    )


@pages.get("/")
def games() -> str:
    rows = [row for row in store().games() if logins.may_see(g.login, row)]
    accounts = store().select(AccountRow, "order by id")
    return render_template(
        "games.html",
        games=[_standing(row) for row in rows],
        accounts=[each for each in accounts if g.login.forum in ("", each.id)],
    )


@pages.get("/games/<name>")
def overview(name: str) -> str:
    found, _ = _open(name)
    record = Record(store(), found.row)
    day = players.day_of(record, record.days[-1]) if record.days else None
    return _render(
        "overview.html",
        found,
        day=day,
        latest=day.votes[: -LATEST_VOTES - 1 : -1] if day else [],
    )


@pages.get("/games/<name>/seats")
def seats(name: str) -> str:
    asked = "roles" in request.args
    found, game = _open(name, secret=asked)
    return _render(
        "seats.html",
        found,
        activity=players.activity(found.row, game),
        roles=[game.variant.true_role(game, s) if s.role else "" for s in game.seats if asked],
        # Any PM confirms a seat, so once play is on this shows who has had orders to send.
        unconfirmed=summaries.unconfirmed(game) if asked or game.state.confirming else [],
    )


@pages.get("/games/<name>/seats/<int:place>")
def seat(name: str, place: int) -> str:
    found, game = _open(name)
    facts = players.posts_facts(found.row, game, place, quoted=bool(found.host))
    return _render("seat.html", found, **facts)


@pages.get("/games/<name>/secrets")
def secrets(name: str) -> str:
    found, game = _open(name, secret=True)
    return _render(
        "secrets.html",
        found,
        missing=game.variant.yet_to_act(game) if timer.in_play(game) else [],
        notes=game.variant.host_notes(game) if game.state.proof else (),
    )


@pages.get("/games/<name>/commands")
def commands(name: str) -> str:
    return _render("commands.html", _open(name)[0])


@pages.get("/games/<name>/outbox")
def outbox(name: str) -> str:
    found, _ = _open(name)
    return _render(
        "outbox.html",
        found,
        account=store().account(found.row.forum),
        waiting=[standing.mail(letter) for letter in found.waiting[:MOST_LETTERS]],
        failed=[standing.mail(letter) for letter in found.failed[: -MOST_LETTERS - 1 : -1]],
        posted=[standing.mail(letter) for letter in queries.last_sent(store(), name, 10)],
        may_read=bool(found.host and "private" in request.args),
    )


@pages.post("/games/<name>/send/<page>")
def send(name: str, page: str) -> Response:
    found, game = _open(name, secret=True)
    assert found.host
    try:
        line = _line(found, game)
    except UserError as mistake:
        abort(409, str(mistake))
    sent = dispatch.send(store(), name, found.host, line, request.form.get("seen", 0, int))
    return _back_to(name, page, sent=sent)


def _line(found: Standing, game: AnyGame) -> str:
    assert found.host
    command = request.form.get("command", "")
    if found.row.fault and command in RETRIES:
        return f"/{command}"
    if request.form.get("phase") != game.phase.title:
        raise UserError(f"The game has moved on to {game.phase.title} since that page was drawn.")
    if command not in found.forms:
        raise UserError(f"The game no longer takes /{command[:30]}.")
    return forms.typed(found.forms[command], request.form, game, found.host)


@pages.post("/games/<name>/withdraw/<page>")
def withdraw(name: str, page: str) -> Response:
    found, _ = _open(name, secret=True)
    assert found.host
    wanted = request.form.get("input", 0, int)
    for exchange in dispatch.recent(store(), name, found.host):
        if exchange.input.id == wanted:
            dispatch.withdraw(store(), exchange)
    return _back_to(name, page, sent=wanted)


def _back_to(name: str, page: str, sent: int) -> Response:
    known = page if page in ("secrets", "commands") else "overview"
    return redirect(url_for(f".{known}", name=name, sent=sent), 303)
