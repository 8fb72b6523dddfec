"""The questions that pages ask of the store. None reads every post of a game."""

import json
from collections.abc import Collection
from typing import NamedTuple

from forumhost.daemon.outbox import THREAD
from forumhost.store import Store
from forumhost.store.rows import Letter, PostRow, VoteRow

_POSTS = "indexed by posts_by_author where game = ?"
_NEWS = f"game = ? and channel = '{THREAD}' and kind in ('news', 'announcement')"


class Activity(NamedTuple):
    posts: int = 0
    last: PostRow | None = None


def activity(store: Store, game: str, authors: Collection[int]) -> Activity:
    sql = f"select count(*) from posts {_POSTS} and author_id in (select value from json_each(?))"
    latest = posts_by(store, game, authors, 0, 1, newest_first=True)
    return Activity(store.scalar(sql, game, json.dumps(list(authors))), next(iter(latest), None))


def posts_by(
    store: Store,
    game: str,
    authors: Collection[int],
    skip: int,
    limit: int,
    newest_first: bool = False,
) -> list[PostRow]:
    order = "order by id" + " desc" * newest_first
    # The ids come from the index alone, so that only these few posts are read.
    clause = f"""where id in (
        select id from posts {_POSTS} and author_id in (select value from json_each(?))
        {order} limit ? offset ?
    ) {order}"""
    return store.select(PostRow, clause, game, json.dumps(list(authors)), limit, skip)


def post_numbered(store: Store, game: str, number: int, by: float) -> PostRow | None:
    """That post, or the nearest before it. Numbers start again in a sequel, so `by` is a time."""
    nearest = store.scalar(f"select max(number) from posts {_POSTS} and number <= ?", game, number)
    clause = f"where id in (select id from posts {_POSTS} and number = ?) and time <= ?"
    return store.first(PostRow, f"{clause} order by id desc", game, nearest, by)


def posts_of(store: Store, game: str) -> list[PostRow]:
    return store.select(PostRow, "where game = ? order by id", game)


def votes_between(store: Store, game: str, phase: str, first: float, last: float) -> list[VoteRow]:
    clause = "where game = ? and phase = ? and time between ? and ? order by id"
    return store.select(VoteRow, clause, game, phase, first, last)


def votes_in_posts(store: Store, game: str, numbers: Collection[int]) -> list[VoteRow]:
    clause = "where game = ? and number in (select value from json_each(?)) order by id"
    return store.select(VoteRow, clause, game, json.dumps(list(numbers)))


def phases_with_votes(store: Store, game: str) -> set[str]:
    rows = store.sqlite.execute("select distinct phase from votes where game = ?", [game])
    return {phase for (phase,) in rows}


def first_unsent_news(store: Store, forum: str, game: str) -> int | None:
    clause = f"""indexed by outbox_unsent
    where forum = ? and {_NEWS} and state in ('waiting', 'sending') order by id"""
    letter = store.first(Letter, clause, forum, game)
    return letter.id if letter else None


def news_sent(store: Store, game: str, after: int, up_to: float) -> list[Letter]:
    clause = f"where {_NEWS} and state = 'sent' and id > ? and id <= ? order by id"
    return store.select(Letter, clause, game, after, up_to)


def last_sent(store: Store, game: str, limit: int) -> list[Letter]:
    """Only the thread's: who is written to in private can give a role away."""
    clause = "where game = ? and channel = ? and tried > 0 and state = 'sent' order by tried desc"
    return store.select(Letter, f"{clause} limit ?", game, THREAD, limit)
