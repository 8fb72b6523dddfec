"""An account's daily quotas, shared by its games. Polls and status edits give way first."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from forumhost.engine.schedule import DAY
from forumhost.forum import Forum
from forumhost.store import Store
from forumhost.store.rows import SpendingRow

EDITS, CONVERSATIONS = "edits", "conversations"

# Of a day's requests, these two shares together are the most that reading can use.
READING_SHARE = 0.6
BURST_SHARE = 0.06
KEPT_FOR_HASTE = 0.8  # the part of the burst that routine reading may not touch
WRITING_SHARE = 0.28  # what writes use beyond this is taken from reading, which leaves a reserve

EDITS_KEPT_FOR_MERGING = 6
CONVERSATIONS_KEPT_FOR_SEATS = 3
CONVERSATIONS_KEPT_FROM_ONLOOKERS = 10


class Budget:
    def __init__(self, forum: Forum, store: Store, name: str) -> None:
        self.forum, self.store, self.name = forum, store, name
        self._owed = 0.0  # requests read with and not yet earned back
        self._as_of = forum.now()
        self._written: deque[float] = deque()  # the time of each request of the last day's writes

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Slower polls bring fewer answers, so no crowd can make the account overspend."""
        before, quota = self.forum.requests_made, self.forum.limits.requests_per_day
        try:
            yield
        finally:
            if quota is not None:
                now, requests = self.forum.now(), self.forum.requests_made - before
                while self._written and self._written[0] <= now - DAY:
                    self._written.popleft()
                self._written.extend([now] * requests)
                if len(self._written) > quota * WRITING_SHARE:
                    self.charge_reading(requests)

    def charge_reading(self, requests: int) -> None:
        self._owed = self._debt() + requests
        self._as_of = self.forum.now()

    def wait_to_read(self, hasty: bool = False) -> float:
        """Seconds until a poll can be afforded."""
        quota = self.forum.limits.requests_per_day
        if quota is None:
            return 0
        credit = quota * BURST_SHARE * (1 if hasty else 1 - KEPT_FOR_HASTE)
        return max(self._debt() - credit, 0) * DAY / (quota * READING_SHARE)

    def _debt(self) -> float:
        quota = self.forum.limits.requests_per_day
        if quota is None:
            return 0
        return max(self._owed - (self.forum.now() - self._as_of) * quota * READING_SHARE / DAY, 0)

    def spend(self, what: str) -> None:
        if self._quota(what) is not None:
            self.store.insert(SpendingRow(forum=self.name, what=what, time=self.forum.now()))

    def left(self, what: str) -> float:
        quota = self._quota(what)
        if quota is None:
            return float("inf")
        return quota - self.store.spent(self.name, what, self.forum.now() - DAY)

    def _quota(self, what: str) -> int | None:
        limits = self.forum.limits
        return limits.edits_per_day if what == EDITS else limits.new_conversations_per_day
