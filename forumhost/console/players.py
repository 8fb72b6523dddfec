"""The players' page. It needs no login, so it is built from the public record alone."""

from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request

from forumhost.console import chart, guards, queries
from forumhost.console.chart import Chart
from forumhost.console.context import console, store
from forumhost.console.counts import Count
from forumhost.console.record import Chapter, Record
from forumhost.engine import AnyGame, Seat
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.store import Store
from forumhost.store.rows import GameRow, PostRow, VoteRow

VOTES_A_PAGE = 100
POSTS_A_PAGE = 30

pages = Blueprint("players", __name__, url_prefix="/watch/<name>/<key>")


@dataclass
class Day:
    chapter: Chapter
    count: Count | None
    chart: Chart | None
    votes: list[VoteRow]


class Pager(NamedTuple):
    page: int
    pages: int
    skip: int

    @classmethod
    def asked(cls, items: int, size: int) -> "Pager":
        pages = max(ceil(items / size), 1)
        page = min(max(request.args.get("page", 1, int), 1), pages)
        return cls(page, pages, (page - 1) * size)


def path(store: Store, name: str) -> str:
    """Unguessable, since the game may be in a part of the forum that only members can read."""
    return f"/watch/{name}/{guards.digest(store, 'players', name)[:20]}"


def day_of(record: Record, chapter: Chapter, post: PostRow | None = None) -> Day:
    count, votes = record.count(chapter, post), record.votes(chapter)
    drawn = count if count and not count.as_posted else record.replay(chapter, post).count()
    needed = drawn.needed if drawn else 0
    return Day(chapter, count, chart.draw(record.rewind(chapter), votes, needed), votes)


def authors_of(seat: Seat) -> list[int]:
    return [user.id for user in (*seat.users, *seat.former)]


def activity(row: GameRow, game: AnyGame) -> dict[int, queries.Activity]:
    return {seat.id: queries.activity(store(), row.id, authors_of(seat)) for seat in game.seats}


def _record(name: str, key: str) -> Record:
    store().sqlite.execute("begin")  # one view of the store, however the daemon goes on
    row = store().game(name)
    if not row or not guards.is_same(f"/watch/{name}/{key}", path(store(), name)):
        abort(404)
    try:
        return Record(store(), row)
    except UserError:
        abort(503, "This game cannot be read just now. Its hosts have been told.")


def _render(template: str, record: Record, key: str, **facts: object) -> str:
    game = record.game
    return render_template(
        template,
        record=record,
        row=record.row,
        game=game,
        base=f"/watch/{record.row.id}/{key}",
        **facts,
    )


@pages.get("")
def votes(name: str, key: str) -> str:
    record = _record(name, key)
    if number := request.args.get("post", "").strip().removeprefix("#"):
        if not (number.isdecimal() and len(number) < 10):
            abort(400, "Give the post's number, such as 120.")
        post = queries.post_numbered(store(), name, int(number), request.args.get("by", inf, float))
        chapter = record.chapter_of(post) if post else None
    else:
        wanted, post = request.args.get("day", 0, int), None
        chapter = next((each for each in record.days if each.place == wanted), None)
        chapter = chapter or next(reversed(record.days), None)
    day = day_of(record, chapter, post) if chapter else None
    history = day.votes[::-1] if day else []
    pager = Pager.asked(len(history), VOTES_A_PAGE)
    shown = history[pager.skip : pager.skip + VOTES_A_PAGE]
    return _render(
        "votes.html", record, key, day=day, asked=number, post=post, history=shown, pager=pager
    )


@pages.get("/players")
def players(name: str, key: str) -> str:
    record = _record(name, key)
    return _render("players.html", record, key, activity=activity(record.row, record.game))


@pages.get("/players/<int:place>")
def posts(name: str, key: str, place: int) -> str:
    record = _record(name, key)
    game = record.game
    # A post is kept as first seen, and its author may since have deleted a slip.
    is_over = game.state.status is Status.OVER
    facts = posts_facts(record.row, game, place, quoted=is_over or console().keys.quote_posts)
    return _render("player.html", record, key, **facts)


def posts_facts(row: GameRow, game: AnyGame, place: int, quoted: bool) -> dict[str, object]:
    seat = game.seats[place] if place < len(game.seats) else abort(404)
    total = queries.activity(store(), row.id, authors_of(seat)).posts
    pager = Pager.asked(total, POSTS_A_PAGE)
    found = queries.posts_by(store(), row.id, authors_of(seat), pager.skip, POSTS_A_PAGE)
    cast = queries.votes_in_posts(store(), row.id, [post.number for post in found])
    return {
        "seat": seat,
        "total": total,
        "pager": pager,
        "posts": found,
        "cast": cast,
        "quoted": quoted,
    }
