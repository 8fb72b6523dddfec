"""Finds out whether a write landed, by looking for its mark."""

from collections.abc import Iterator

from forumhost.adapters.phpbb import links, pages
from forumhost.adapters.phpbb.bbcode import invisible
from forumhost.adapters.phpbb.mailbox import OUTBOX, SENTBOX, Mailbox
from forumhost.adapters.phpbb.threads import Threads
from forumhost.forum import Queued, Refused, Sent

SLACK_SECONDS = 30


def find_post(threads: Threads, thread: str, mark: str, since: float) -> Sent | None:
    browser = threads.browser
    candidates = (
        ((thread, row) for row in threads.newest_first(thread)) if thread else _openings(threads)
    )
    for place, row in candidates:
        if row.post.author.id == browser.user_id and invisible(mark) in row.post.html:
            if row.unapproved:
                raise Queued("the post awaits a moderator's approval")
            return Sent(row.post.id, row.post.url, place)
        if row.post.time < since - SLACK_SECONDS:
            break
    return None


def _openings(threads: Threads) -> Iterator[tuple[str, pages.Row]]:
    """The first posts of the account's threads, newest first."""
    browser = threads.browser
    topics: set[int] = set()
    start: int | None = 0
    while start is not None:
        search = f"search.php?sr=topics&sf=firstpost&start={start}&{links.NEWEST_FIRST}"
        screen = browser.open(f"{search}&author_id={browser.user_id}")
        if not screen.root.xpath("//*[contains(@class,'searchresults-title')]"):
            raise browser.refusal(screen, "search for the account's threads")
        topics.update(pages.topics_in(screen.root))
        start = pages.next_offset(screen.root)
    for topic in sorted(topics, reverse=True):
        yield str(topic), threads.page(f"t={topic}").rows[0]


def find_pm(mailbox: Mailbox, mark: str, since: float) -> Sent | None:
    # In this order, as a PM may pass from the first to the second while we look.
    for box in (OUTBOX, SENTBOX):
        for folder, pm in ((page, pm) for page in mailbox.pages_of(box) for pm in page.ids):
            message = mailbox.message(box, pm)
            if message and invisible(mark) in message.html:
                return Sent(pm)
            if message and message.time < since - SLACK_SECONDS:
                break
            is_full = box == SENTBOX and folder.total >= (folder.capacity or folder.total + 1)
            if is_full and folder.next_offset is None and pm == folder.ids[-1]:
                raise Refused("the sentbox has dropped PMs from that time, so nothing is proved")
    return None
