"""Public topics and saved JSON, for `forumhost count`."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import msgspec

from forumhost.adapters.discourse.links import Link, parse_link, post_in
from forumhost.adapters.discourse.topics import END, IDS_PER_REQUEST, Topics
from forumhost.adapters.discourse.wire import Entry, sequel_among, shown_posts
from forumhost.clock import Clock
from forumhost.forum import RateLimited, Refused
from forumhost.posts import Post

T = TypeVar("T")

LONGEST_PAUSE = 60


class DiscourseArchive:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def parse(self, saved: bytes) -> Sequence[Post] | None:
        try:
            match json.loads(saved):
                case {"post_stream": {"posts": entries}} | {"posts": entries}:
                    pass
                case {"cooked": _} as entry:
                    entries = [entry]
                case entries:
                    pass
            found = msgspec.convert(entries, list[Entry])
        except (ValueError, msgspec.ValidationError, RecursionError):
            return None
        found.sort(key=lambda entry: (entry.topic_id, entry.post_number))
        return shown_posts(found, site="")

    def recognises(self, url: str) -> bool:
        link = parse_link(url)
        return link is not None and link.site.startswith("http")

    def locate(self, post_link: str, posts: Sequence[Post]) -> Post | None:
        link = parse_link(post_link)
        ending = link and str(link._replace(site=""))
        return next((post for post in posts if ending and post.url.endswith(ending)), None)

    def read(self, url: str, first: str, last: str) -> Iterator[tuple[Sequence[Post], int]]:
        """Goes on into sequels, unless `last` is in this topic."""
        from forumhost.adapters.discourse.api import Api  # slow to import

        link = parse_link(url)
        if not link:
            raise Refused(f"{url} is no link to a Discourse topic")
        topics = Topics(Api(link.site, self._clock))
        start = post_in(link.topic, first or "1")
        stop = post_in(start.topic, last) if last else Link("", 0, END)
        done = 0
        while True:
            until = stop.number if stop.topic == start.topic else END
            sequel = None
            for entries, left in self._between(topics, start, until):
                posts = shown_posts(entries, link.site)
                done += len(posts)
                sequel = sequel or sequel_among(entries)
                yield posts, done + left
            if stop.topic == start.topic or not (sequel or last):
                return
            if not sequel:
                raise Refused(f"{last} is not in this topic or a sequel to it")
            start = Link("", sequel, 1)

    def _between(
        self, topics: Topics, start: Link, until: int
    ) -> Iterator[tuple[list[Entry], int]]:
        """Batches, each with the number of entries still to come."""

        def within(entries: list[Entry]) -> list[Entry]:
            return [entry for entry in entries if start.number <= entry.post_number <= until]

        def fetch(ids: list[int]) -> list[Entry]:
            return next(topics.with_ids(start.topic, ids))

        near = self._patiently(partial(topics.around, start.topic, start.number)).post_stream.posts
        reached = max((entry.post_number for entry in near), default=until)
        ids = []
        if reached < until:
            ids = self._patiently(partial(topics.ids_after, start.topic, reached))
            ids = ids[: until - reached]
        yield within(near), len(ids)
        while ids:
            batch, ids = ids[:IDS_PER_REQUEST], ids[IDS_PER_REQUEST:]
            yield within(self._patiently(partial(fetch, batch))), len(ids)

    def _patiently(self, request: Callable[[], T]) -> T:
        try:
            return request()
        except RateLimited as limit:
            if limit.wait > LONGEST_PAUSE:
                raise
            self._clock.sleep(limit.wait + 1)
            return request()
