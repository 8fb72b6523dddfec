"""A finished game as files that need nothing of forumhost. No PM or chat is in them."""

import csv
import io
from datetime import UTC, datetime
from importlib.resources import files

import msgspec
from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from forumhost.console import filters, players, queries
from forumhost.console.record import Record
from forumhost.engine import proof, summaries
from forumhost.markup import plain

FORMAT = 1
VOTE_COLUMNS = ("phase", "time", "voter", "target", "post", "url", "undone")


def as_json(record: Record) -> str:
    game, row = record.game, record.row
    state, outcome = game.state, game.state.outcome
    assert outcome
    seats = [
        {
            "name": seat.name,
            "accounts": [user.name for user in seat.users],
            "replaced": [user.name for user in seat.former],
            "role": seat.role,
            "team": seat.team,
            "alive": seat.alive,
            "died": seat.fate or None,
            "won": seat.id in outcome.winners,
        }
        for seat in game.seats
    ]
    posts = [
        {"number": p.number, "author": p.author, "time": _iso(p.time), "url": p.url, "html": p.html}
        for p in queries.posts_of(record.store, row.id)
    ]
    whole = {
        "format": FORMAT,
        "name": row.id,
        "title": state.title,
        "variant": state.variant,
        "thread": row.url,
        "hosts": [host.name for host in state.hosts],
        "outcome": {"teams": outcome.teams, "why": plain(outcome.why)},
        "deal_hash": proof.fingerprint(state.seed, state.proof) if state.proof else None,
        "seats": seats,
        "phases": [
            {"name": c.snapshot.phase, "began": _iso(c.start.time), "undone": c.is_undone}
            for c in record.chapters
        ],
        "journal": [{"phase": phase.lower(), "text": plain(what)} for phase, what in state.journal],
        "votes": [dict(zip(VOTE_COLUMNS, vote, strict=True)) for vote in _votes(record)],
        "posts": posts,
    }
    return msgspec.json.format(msgspec.json.encode(whole)).decode() + "\n"


def as_csv(record: Record) -> str:
    sheet = io.StringIO()
    sheet.write("\ufeff")  # or Excel takes it for the local code page
    rows = [VOTE_COLUMNS, *(map(_inert, vote) for vote in _votes(record))]
    # Quoted throughout, as some spreadsheets also split at a semicolon or a tab.
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(rows)
    return sheet.getvalue()


def as_html(record: Record) -> str:
    environment = Environment(loader=PackageLoader(__package__), autoescape=True)
    filters.install(environment)
    game, outcome = record.game, record.game.state.outcome
    assert outcome
    style = files(__package__).joinpath("static/console.css").read_text(encoding="utf-8")
    return environment.get_template("export.html").render(
        style=Markup(style),
        game=game,
        row=record.row,
        ending=[block for block in summaries.ending(game, outcome)[1:] if block != outcome.why],
        days=[players.day_of(record, chapter) for chapter in record.days],
    )


def _votes(record: Record) -> list[tuple[object, ...]]:
    undone = {vote.id for day in record.days if day.is_undone for vote in record.votes(day)}
    return [
        (v.phase, _iso(v.time), v.voter, v.target, v.number or None, v.url, v.id in undone)
        for v in record.store.votes(record.row.id)
    ]


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as "=cmd" as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell
