"""Reads a thread a little at a time, although phpBB pages by offset and offsets move."""

from collections.abc import Callable, Collection, Iterator, Mapping

import msgspec
from msgspec import Struct

from forumhost.adapters.phpbb import links, pages
from forumhost.adapters.phpbb.bbcode import without_marks
from forumhost.adapters.phpbb.browser import Browser
from forumhost.adapters.phpbb.pages import Listed, ThreadPage
from forumhost.forum import Page, Refused
from forumhost.posts import Post

WINDOW = 200  # how many posts back a late approval is still noticed
OVERLAP = 5  # read again with each poll, for a deletion and an approval that cancel out
FIRST_STEP_BACK = 2
PAGES_PER_CALL = 10


class Position(Struct, frozen=True, omit_defaults=True):
    """A cursor. A post is new if its id is above `floor` and in neither `rows` nor `displaced`."""

    forum: int = 0
    floor: int = 0
    offset: int = 0  # of the first of `rows`
    rows: list[int] = []  # the latest ids, as they stood in the thread
    displaced: list[int] = []  # read before, and since deleted or moved to an unknown offset
    unapproved: list[int] = []  # which a moderator sees, so that approval moves nothing
    listed: Listed | None = None  # what the forum's list says while nothing is new; None midway

    @classmethod
    def of(cls, cursor: str) -> "Position":
        return msgspec.json.decode(cursor or "{}", type=cls)

    @property
    def cursor(self) -> str:
        return msgspec.json.encode(self).decode()

    def next_start(self) -> int:
        """Known rows lead the next page, to show whether anything has moved."""
        known = max(len(self.rows) - (OVERLAP if self.listed else 1), 0)
        return max(self.offset + known, 0)

    def joins(self, page: ThreadPage) -> bool:
        """Whether no post was skipped on the way to this page."""
        first = page.rows[0].post.id
        return page.offset == 0 or first <= self.floor or first in self.rows

    def is_unmoved(self, page: ThreadPage) -> bool:
        """Whether, besides, no post has appeared or vanished before it."""
        first = page.rows[0].post.id
        if page.offset and first in self.rows:
            return page.offset == self.offset + self.rows.index(first)
        return self.joins(page)

    def after(self, page: ThreadPage) -> tuple[list[Post], "Position"]:
        """The page's new posts, and the position at its end."""
        known = {*self.rows, *self.displaced}.difference(self.unapproved)
        new = [r for r in page.rows if r.post.id > self.floor and r.post.id not in known]
        on_page = [row.post.id for row in page.rows]
        before = self.rows[: self.rows.index(on_page[0])] if on_page[0] in self.rows else []
        rows = before + on_page
        floor = max([self.floor, *rows[:-WINDOW]])
        rows = rows[-WINDOW:]
        newest = max((post.id for post in page.public_posts()), default=0)
        waiting = {*self.unapproved}.difference(on_page) | {r.post.id for r in new if r.unapproved}
        return [row.post for row in new if row.public], Position(
            forum=page.forum,
            floor=floor,
            offset=page.end - len(rows),
            rows=rows,
            displaced=sorted(post for post in known.difference(rows) if post > floor),
            unapproved=sorted(post for post in waiting if post > floor),
            listed=Listed(newest, page.total) if page.end >= page.total else None,
        )


class Threads:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser

    def page(self, query: str, order: str = links.OLDEST_FIRST) -> ThreadPage:
        page = self.browser.thread_page(f"{query}&{order}")
        if page is None:
            raise Refused(f"{self.browser.board} has no such thread or post ({query})")
        return page

    def cursor_before(self, thread: str, post: str) -> str:
        if post.strip().isdecimal():
            offset = max(int(post) - 1, 0)
            page = self.page(f"t={thread}&start={offset}")
            if offset > page.total:
                raise Refused(f"there is no post {post}: the thread has {page.total}")
            first = page.rows[0].post.id if offset < page.total else page.rows[-1].post.id + 1
        else:
            first = links.required_post(post)
            page = self.page(f"p={first}")
            offset = page.offset
            if str(page.topic) != thread:
                raise Refused("that link leads to a post in another thread")
        return Position(page.forum, floor=first - 1, offset=offset).cursor

    def read(self, thread: str, cursor: str) -> Page:
        posts, position = self._approved(thread, Position.of(cursor))
        for turn in range(PAGES_PER_CALL):
            # Only once: where a thread's count is wrong, its two halves never agree on offsets.
            fits = position.joins if turn else position.is_unmoved
            new, position = position.after(self._rewind(thread, position.next_start(), fits))
            posts += new
            if position.listed:
                break
        return Page([*map(_unmarked, posts)], position.cursor, more=not position.listed)

    def _rewind(self, thread: str, start: int, fits: Callable[[ThreadPage], bool]) -> ThreadPage:
        page = self.page(f"t={thread}&start={start}")
        step = FIRST_STEP_BACK
        while not fits(page):
            page = self.page(f"t={thread}&start={max(page.offset - step, 0)}")
            step *= 2
        return page

    def _approved(self, thread: str, position: Position) -> tuple[list[Post], Position]:
        rows = list(self._rows(thread, position.unapproved))
        waiting = [row.post.id for row in rows if row.unapproved]
        approved = [row.post for row in rows if row.public]
        displaced = [*position.displaced, *(post.id for post in approved)]
        return approved, msgspec.structs.replace(position, unapproved=waiting, displaced=displaced)

    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        return {row.post.id: _unmarked(row.post) for row in self._rows(thread, ids) if row.public}

    def _rows(self, thread: str, ids: Collection[int]) -> Iterator[pages.Row]:
        wanted = set(ids)
        for post in sorted(wanted):
            if post not in wanted:
                continue
            page = self.browser.thread_page(f"p={post}&{links.OLDEST_FIRST}")
            if page and str(page.topic) == thread:
                yield from (row for row in page.rows if row.post.id in wanted)
                wanted.difference_update(row.post.id for row in page.rows)

    def newest_first(self, thread: str) -> Iterator[pages.Row]:
        start = 0
        while True:
            page = self.page(f"t={thread}&start={start}", links.NEWEST_FIRST)
            yield from sorted(page.rows, key=lambda r: (r.post.time, r.post.id), reverse=True)
            start += len(page.rows)
            if start >= page.total:
                return

    def changed(self, cursors: Mapping[str, str]) -> set[str]:
        quiet: dict[int, dict[int, Listed]] = {}
        for thread, cursor in cursors.items():
            position = Position.of(cursor)
            if position.forum and position.listed and not position.unapproved:
                quiet.setdefault(position.forum, {})[int(thread)] = position.listed
        changed = set(cursors)
        for forum, expected in quiet.items():
            listing = self._listing(forum, set(expected))
            changed -= {str(t) for t, listed in expected.items() if listing.get(t) == listed}
        return changed

    def _listing(self, forum: int, wanted: set[int]) -> dict[int, Listed]:
        """Turns the page only while that may cost less than opening the missing threads."""
        topics: dict[int, Listed] = {}
        start: int | None = 0
        pages_read = 0
        while start is not None and len(wanted - topics.keys()) > pages_read:
            screen = self.browser.open(
                f"viewforum.php?f={forum}&start={start}&{links.NEWEST_FIRST}"
            )
            topics |= pages.topics_in(screen.root)
            start = pages.next_offset(screen.root)
            pages_read += 1
        return topics


def _unmarked(post: Post) -> Post:
    return msgspec.structs.replace(post, html=without_marks(post.html))
