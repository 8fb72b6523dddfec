"""A finished count, as a message to paste or as data."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from forumhost import tally
from forumhost.counting.counter import Uncounted
from forumhost.counting.layout import count_lines, say
from forumhost.counting.thread import Count
from forumhost.text import Block, Doc, Heading, Inline, Join, Link, lines, listed


def as_message(count: Count) -> Doc:
    counter, posts = count.counter, count.thread.posts
    first, last = (Link(post.number, post.url) for post in (posts[0], posts[-1]))
    message: list[Block] = [
        Heading(say("title", first=first, last=last)),
        *count_lines(counter.standing, str, counter.weight, _idle(count)),
        _verdict(count),
    ]
    if notes := list(_notes(count)):
        message.append(lines(notes))
    return message


def as_data(count: Count) -> dict[str, Any]:
    counter, posts = count.counter, count.thread.posts
    return {
        "posts": len(posts),
        "first": posts[0].number,
        "last": posts[-1].number,
        "players": counter.living,
        "players_from": count.players_from,
        "votes": counter.votes,
        "not_voting": _idle(count),
        "majority": counter.majority,
        "majority_post": counter.majority_post,
        "guesses": {vote.voter: vote.guess for vote in counter.standing if vote.guess},
        "unclear": to_builtins(counter.unclear),
        "outsiders": {name: post.number for name, post in count.outsiders.items()},
        "missing": count.thread.missing,
    }


def _idle(count: Count) -> list[str]:
    votes = count.counter.votes
    return [player for player in count.counter.living if player not in votes]


def _verdict(count: Count) -> Block:
    counter = count.counter
    if counter.majority is not None:
        return say("majority", target=counter.majority, post=counter.majority_post or 0)
    if count.thread.missing:
        runs = listed(Join(run, "–") for run in count.thread.missing)
        return say("missing", posts=runs)
    if count.players_from == "posters":
        return say("posters")
    alive = len(counter.living)
    return say("threshold", alive=alive, needed=tally.majority_of(alive))


def _notes(count: Count) -> Iterator[Inline]:
    yield from map(_uncounted, count.counter.unclear)
    for name, post in count.outsiders.items():
        yield say("outsider", voter=name, post=Link(post.number, post.url))
    if count.unheeded:
        post = count.unheeded[-1]
        yield say("unheeded", author=post.author.name, post=Link(post.number, post.url))


def _uncounted(vote: Uncounted) -> Inline:
    return say(
        f"uncounted.{vote.reason}",
        voter=vote.voter,
        post=Link(vote.number, vote.url),
        typed=vote.typed,
        candidates=Join(vote.candidates, " or "),
    )
