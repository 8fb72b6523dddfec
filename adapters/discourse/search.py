"""Looks for a write whose answer was lost, by the mark in its source."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from urllib.parse import quote

from forumhost.adapters.discourse.api import Api
from forumhost.adapters.discourse.drafts import has_mark
from forumhost.adapters.discourse.topics import Topics
from forumhost.adapters.discourse.wire import SMALL_ACTION, Entry, Me, PendingPosts
from forumhost.forum import Refused

LONGEST_REQUEST_SECONDS = 35  # Discourse kills a worker that has spent 30 on one request
CLOCK_SLACK_SECONDS = 60


class Search:
    def __init__(self, api: Api, me: Me, mark: str, since: float) -> None:
        self._api = api
        self._topics = Topics(api)
        self._me = me
        self._mark = mark
        self._since = since
        self._earliest = since - CLOCK_SLACK_SECONDS

    def among_replies(self, topics: list[int]) -> Entry | None:
        def look() -> Entry | None:
            for topic in topics:
                entries = self._topics.backwards(topic, author=self._me.username)
                for entry in takewhile(lambda entry: entry.time >= self._earliest, entries):
                    if self._is_marked(entry):
                        return entry
            return None

        return self._once_settled(look)

    def among_openings(self, listing: str) -> Entry | None:
        def look() -> Entry | None:
            path = f"topics/{listing}/{quote(self._me.username)}.json"
            rows = self._topics.bumped_since(path, self._earliest)
            recent = (row.id for row in rows if row.created_at.timestamp() >= self._earliest)
            return next(filter(self._is_marked, map(self._topics.first, recent)), None)

        return self._once_settled(look)

    def is_queued(self) -> bool:
        with suppress(Refused):  # older releases have no such list
            path = f"posts/{quote(self._me.username)}/pending.json"
            pending = self._api.read(PendingPosts, path).pending_posts
            return any(has_mark(post.raw_text, self._mark) for post in pending)
        return False

    def _once_settled(self, look: Callable[[], Entry | None]) -> Entry | None:
        """Absence proves nothing while the forum may still be at work on the request."""
        wait = LONGEST_REQUEST_SECONDS - max(self._api.forum_time() - self._since, 0)
        found = look()
        if found or wait <= 0:
            return found
        self._api.clock.sleep(wait)
        return look()

    def _is_marked(self, entry: Entry) -> bool:
        if entry.user_id != self._me.id or entry.post_type == SMALL_ACTION:
            return False
        if not isinstance(entry.raw, str):
            raise Refused(f"{self._api.site} withholds the source of {entry.url('')}")
        return has_mark(entry.raw, self._mark)
