"""Saved pages and public threads, read with no account."""

from collections.abc import Callable, Iterator, Sequence

from forumhost.adapters.phpbb import links, pages
from forumhost.adapters.phpbb.pages import ThreadPage
from forumhost.clock import Clock
from forumhost.forum import Refused, Unavailable
from forumhost.posts import Post

PACE = [(20, 5.0)]
LARGEST_PAGE = 200  # MafiaScum lets a reader choose; other boards ignore the request


class PhpbbArchive:
    def __init__(self, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()

    def parse(self, saved: bytes) -> Sequence[Post] | None:
        root = pages.parse(saved)
        if page := pages.thread_page(root):
            return page.public_posts()
        if root.xpath("body[@id='phpbb']"):
            raise pages.why_no_posts(root)
        return None

    def recognises(self, url: str) -> bool:
        return bool(links.board_of(url))

    def locate(self, post_link: str, posts: Sequence[Post]) -> Post | None:
        wanted = links.post_in(post_link)
        return next((post for post in posts if post.id == wanted), None)

    def read(self, url: str, first: str, last: str) -> Iterator[tuple[Sequence[Post], int]]:
        fetch = self._fetcher(links.board_of(url))
        if first and not first.isdecimal():
            page, low = _follow(fetch, first, links.number_in(url, "t"))
        else:
            low = int(first or 0)
            page = _open(fetch, url, max(low - 1, 0))
        high = None
        if last:
            high = int(last) if last.isdecimal() else _follow(fetch, last, page.topic)[1]
        base = page.rows[0].post.number - page.offset  # the number of the thread's first post
        low = max(low, base)
        if low >= base + page.total:
            raise Refused(f"there is no post {low}: the thread ends at {base + page.total - 1}")
        while True:
            end = page.total if high is None else min(page.total, high - base + 1)
            posts = [post for post in page.public_posts() if low <= post.number < base + end]
            yield posts, max(base + end - low, 0)
            if page.end >= end:
                return
            size = min(end - page.end, LARGEST_PAGE)
            previous, page = page, fetch(f"t={page.topic}&start={page.end}&ppp={size}")
            if page.offset != previous.end:
                raise Unavailable("the thread changed while it was being read; try again")

    def _fetcher(self, board: str) -> Callable[[str], ThreadPage]:
        from forumhost.forum.http import Http  # saved pages should not wait for this import

        http = Http(board, self.clock, pace=PACE)

        def fetch(query: str) -> ThreadPage:
            response = http.get(f"viewtopic.php?{query}&{links.OLDEST_FIRST}")
            root = pages.parse(response.content)
            if page := pages.thread_page(root, board):
                return page
            if not response.ok:
                reason = pages.notice_in(root) or f"error {response.status_code}"
                raise Refused(f"{board} does not show that thread to guests: {reason}")
            raise pages.why_no_posts(root)

        return fetch


def _open(fetch: Callable[[str], ThreadPage], url: str, offset: int) -> ThreadPage:
    if topic := links.number_in(url, "t"):
        return fetch(f"t={topic}&start={offset}")
    page = fetch(f"p={links.required_post(url)}")
    return page if page.offset <= offset < page.end else fetch(f"t={page.topic}&start={offset}")


def _follow(
    fetch: Callable[[str], ThreadPage], link: str, topic: int | None
) -> tuple[ThreadPage, int]:
    """The page that a link to a post leads to, and the post's number."""
    wanted = links.required_post(link)
    page = fetch(f"p={wanted}")
    for post in page.public_posts():
        if post.id == wanted and topic in (None, page.topic):
            return page, post.number
    raise Refused(f"the linked post (p={wanted}) is deleted, or in another thread")
