"""A game's thread: a topic, and the sequels that Discourse opens as each one fills up."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from forumhost.adapters.discourse.api import Api
from forumhost.adapters.discourse.links import post_in
from forumhost.adapters.discourse.topics import PAGE_SIZE, Topics
from forumhost.adapters.discourse.wire import Entry, Row, Topic, sequel_among, shown_posts
from forumhost.forum import Page, RateLimited, Refused
from forumhost.posts import Post

POSTS_PER_CALL = 1500
SEQUEL_WAIT_SECONDS = 600  # it is due after 5, but from a queue of jobs that can lag
HIDDEN_GAP_SECONDS = 600  # between looks at hidden posts, as their return shows in no list


class Cursor(NamedTuple):
    topic: int
    number: int = 0  # of the last entry read
    newest_id: int = 0  # numbers are used again after a moderator moves posts away; ids never are
    closed: int = False  # the notice that closed the topic has been read
    hidden: tuple[int, ...] = ()  # ids of posts that were passed while hidden, in any part

    @classmethod
    def parse(cls, thread: str, cursor: str) -> "Cursor":
        topic, number, newest_id, closed, *hidden = map(
            int, (cursor or f"{thread}:0:0:0").split(":")
        )
        return cls(topic, number, newest_id, closed, tuple(hidden))

    def __str__(self) -> str:
        parts = (self.topic, self.number, self.newest_id, int(self.closed), *self.hidden)
        return ":".join(map(str, parts))

    def past(self, entry: Entry) -> "Cursor":
        action, _, state = (entry.action_code or "").partition(".")
        closed = state == "enabled" if action in ("closed", "autoclosed") else self.closed
        newest_id = max(entry.id, self.newest_id)
        return self._replace(number=entry.post_number, newest_id=newest_id, closed=closed)

    def is_at(self, entry: Entry) -> bool:
        return entry.post_number == self.number and entry.id <= self.newest_id

    def is_behind(self, row: Row) -> bool:
        if not row.closed:
            return row.highest_post_number != self.number
        return not self.closed or row.highest_post_number > self.number


class Threads:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._topics = Topics(api)
        self._sequels: dict[int, int] = {}
        self._next_look: dict[str, float] = {}  # at each thread's hidden posts

    def parts(self, thread: str) -> list[Topic]:
        """The thread's topics, each with its last posts."""
        parts = [self._topics.around(thread)]
        while sequel := self._sequel_to(parts[-1].id, parts[-1].post_stream.posts):
            parts.append(self._topics.around(sequel))
        if parts[0].is_private:
            raise Refused(f"topic {thread} on {self._api.site} is a private message, not a thread")
        return parts

    def writable_part(self, thread: str) -> Topic:
        """Asked anew for each write: a full topic would take a moderator's post, unread by all."""
        topic = self.parts(thread)[-1]
        if topic.closed and any(map(self._awaits_sequel, topic.post_stream.posts)):
            raise RateLimited(f"'{topic.title}' is full, and its sequel is not open yet", 10)
        return topic

    def cursor_before(self, thread: str, post: str) -> str:
        link = post_in(int(thread), post)
        if link.topic != int(thread) and link.topic not in [t.id for t in self.parts(thread)]:
            raise Refused(f"{post} is not in this thread")
        cursor = Cursor(link.topic)
        for entry in self._topics.around(link.topic, link.number).post_stream.posts:
            if entry.post_number < link.number:
                cursor = cursor.past(entry)
        return str(cursor)

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        if len(cursors) == 1:
            return cursors.keys()  # reading it costs no more than asking
        places = {thread: Cursor.parse(thread, cursor) for thread, cursor in cursors.items()}
        rows = self._topics.rows({cursor.topic for cursor in places.values()})
        return {
            thread
            for thread, cursor in places.items()
            if cursor.topic not in rows
            or cursor.is_behind(rows[cursor.topic])
            or self._look_is_due(thread, cursor)
        }

    def read(self, thread: str, position: str) -> Page:
        cursor, entries, more = self._entries_after(Cursor.parse(thread, position))
        sequel = self._sequel_to(cursor.topic, entries)
        if not sequel and not more:
            entries = self._short_of_full_notice(entries)
        hidden, passed = cursor.hidden, []
        if self._look_is_due(thread, cursor):
            hidden, passed = (), self._in_any_part(thread, hidden)
            self._next_look[thread] = self._api.forum_time() + HIDDEN_GAP_SECONDS
        for entry in entries:
            cursor = cursor.past(entry)
        if sequel and not more:
            cursor, more = Cursor(sequel), True
        entries = passed + entries
        hidden += tuple(entry.id for entry in entries if entry.may_come_back)
        return Page(shown_posts(entries, self._api.site), str(cursor._replace(hidden=hidden)), more)

    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        entries = self._in_any_part(thread, ids)
        return {post.id: post for post in shown_posts(entries, self._api.site)}

    def _look_is_due(self, thread: str, cursor: Cursor) -> bool:
        return bool(cursor.hidden) and self._api.forum_time() >= self._next_look.get(thread, 0)

    def _in_any_part(self, thread: str, ids: Collection[int]) -> list[Entry]:
        entries = self._with_ids(int(thread), ids)
        if missing := set(ids) - {entry.id for entry in entries}:
            for sequel in self.parts(thread)[1:]:
                entries += self._with_ids(sequel.id, missing)
                missing -= {entry.id for entry in entries}
        return entries

    def _entries_after(self, cursor: Cursor) -> tuple[Cursor, list[Entry], bool]:
        """The cursor, corrected if its post is gone; what follows it; and whether there is more."""
        # Overlaps what was read by one post, to prove that the numbers still mean the same.
        batch = self._topics.after(cursor.topic, max(cursor.number - 1, 0))
        entries = [entry for entry in batch if entry.post_number > cursor.number]
        if cursor.number and not any(map(cursor.is_at, batch)):
            cursor, entries = self._step_back(cursor), []
        elif len(batch) < PAGE_SIZE:
            return cursor, entries, False
        ids = self._topics.ids_after(
            cursor.topic, entries[-1].post_number if entries else cursor.number
        )
        entries += self._with_ids(cursor.topic, ids[:POSTS_PER_CALL])
        return cursor, entries, len(ids) > POSTS_PER_CALL

    def _step_back(self, cursor: Cursor) -> Cursor:
        """To the last post that was read and is still there."""
        read = (
            entry.post_number
            for entry in self._topics.backwards(cursor.topic, start=cursor.number)
            if entry.post_number <= cursor.number and entry.id <= cursor.newest_id
        )
        return cursor._replace(number=next(read, 1))

    def _short_of_full_notice(self, entries: list[Entry]) -> list[Entry]:
        """The link to a sequel may yet be edited into the notice, which must then be read again."""
        for index, entry in enumerate(entries):
            if self._awaits_sequel(entry) or (entry.says_full and entry is entries[-1]):
                return entries[:index]
        return entries

    def _awaits_sequel(self, entry: Entry) -> bool:
        return entry.says_full and self._api.forum_time() < entry.time + SEQUEL_WAIT_SECONDS

    def _sequel_to(self, topic: int, entries: list[Entry]) -> int | None:
        if sequel := sequel_among(entries):
            self._sequels[topic] = sequel
        return self._sequels.get(topic)

    def _with_ids(self, topic: int, ids: Collection[int]) -> list[Entry]:
        return [entry for batch in self._topics.with_ids(topic, list(ids)) for entry in batch]
