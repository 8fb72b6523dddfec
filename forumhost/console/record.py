"""A game's public record: its phases, their votes, and the count as it stood at any post."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from math import inf

import msgspec

from forumhost.console import counts, queries
from forumhost.console.counts import Count
from forumhost.console.replay import Replay, replay_of
from forumhost.daemon import outbox
from forumhost.engine import AnyGame, steps
from forumhost.store import Store
from forumhost.store.rows import GameRow, PostRow, SnapshotRow, VoteRow
from forumhost.text import Doc


class _Start(msgspec.Struct):
    """All that is read of most snapshots."""

    time: float
    last_post: int


@dataclass
class Chapter:
    """One phase, from its snapshot to the next."""

    place: int
    snapshot: SnapshotRow
    following: SnapshotRow | None
    is_undone: bool = False  # by a rollback

    @property
    def title(self) -> str:
        return self.snapshot.phase.capitalize() + " (undone)" * self.is_undone

    @cached_property
    def start(self) -> _Start:
        return msgspec.json.decode(self.snapshot.state, type=_Start)

    @property
    def end(self) -> float:
        return (
            msgspec.json.decode(self.following.state, type=_Start).time if self.following else inf
        )


def _mark_undone(chapters: list[Chapter]) -> None:
    """A phase that begins again undoes its earlier self, and all that followed it."""
    standing: list[Chapter] = []
    for chapter in chapters:
        while any(each.snapshot.phase == chapter.snapshot.phase for each in standing):
            standing.pop().is_undone = True
        standing.append(chapter)


class Record:
    def __init__(self, store: Store, row: GameRow) -> None:
        self.store, self.row = store, row
        self._live = steps.load_game(row.state)
        # The stored state runs ahead of the thread, and no news may break here.
        self._unsent = queries.first_unsent_news(store, row.forum, row.id) or inf
        self.chapters = [
            Chapter(place, snapshot, following)
            for place, (snapshot, following) in enumerate(
                pairwise([*store.snapshots(row.id), None]), 1
            )
            if snapshot and snapshot.last_letter < self._unsent
        ]
        _mark_undone(self.chapters)

    @property
    def is_behind(self) -> bool:
        return self._unsent < inf

    @cached_property
    def game(self) -> AnyGame:
        """As the thread knows it now. Pages take only its public parts."""
        if self.is_behind and self.chapters:
            return self.replay(self.chapters[-1]).game
        return self._live

    @cached_property
    def days(self) -> list[Chapter]:
        """The phases that have votes, or may yet."""
        voted = queries.phases_with_votes(self.store, self.row.id)
        open_now = self.chapters[-1:] if counts.live(self.game) else []
        return [each for each in self.chapters if each.snapshot.phase in voted or each in open_now]

    def chapter_of(self, post: PostRow) -> Chapter | None:
        """The post that ends a day belongs to it."""
        begun = (
            each
            for each in reversed(self.chapters)
            if (post.time, post.number) > (each.start.time, each.start.last_post)
        )
        return next(begun, None)

    def votes(self, chapter: Chapter) -> list[VoteRow]:
        phase, start = chapter.snapshot.phase, chapter.start.time
        votes = queries.votes_between(self.store, self.row.id, phase, start, chapter.end)
        # A rollback may start a day again in the very second of a vote.
        votes = [v for v in votes if v.time > start or not 0 < v.number <= chapter.start.last_post]
        if self.is_behind and chapter is self.chapters[-1]:
            # Votes that come from no post may stem from a death that is not yet announced.
            while votes and not votes[-1].number:
                votes.pop()
        return votes

    def count(self, chapter: Chapter, post: PostRow | None = None) -> Count | None:
        """With no post, the latest or final one."""
        is_now = not (post or chapter.following or self.is_behind)
        return (is_now and counts.live(self._live)) or self.replay(chapter, post).count()

    def replay(self, chapter: Chapter, post: PostRow | None = None) -> Replay:
        """The phase as it stood just after the post, or at its last."""
        past, until = self.rewind(chapter), (post.time, post.number) if post else (inf, 0)
        for vote in takewhile(lambda vote: (vote.time, vote.number) <= until, self.votes(chapter)):
            past.take_vote(vote)
        for news in self._news(chapter, until[0]):
            past.take_news(news)
        return past

    def rewind(self, chapter: Chapter) -> Replay:
        later = steps.load_game(chapter.following.state) if chapter.following else self._live
        return replay_of(steps.load_game(chapter.snapshot.state), later)

    def _news(self, chapter: Chapter, until: float) -> Iterator[Doc]:
        last = chapter.following.last_letter if chapter.following else inf
        for letter in queries.news_sent(
            self.store, self.row.id, chapter.snapshot.last_letter, last
        ):
            if letter.tried <= until:
                yield outbox.message_of(letter).body
