"""phpBB's addresses."""

import re
from functools import lru_cache

from forumhost.forum import Refused

# An account's own preferences could otherwise reverse a thread, or hide its older posts.
OLDEST_FIRST = "sk=t&sd=a&st=0"
NEWEST_FIRST = "sk=t&sd=d&st=0"


@lru_cache(maxsize=512)  # each post repeats the link to its author
def number_in(link: str, key: str) -> int | None:
    """The value of a numeric query parameter."""
    found = re.search(rf"[?&;]{key}=(\d{{1,12}})", link)
    return int(found[1]) if found else None


def post_in(link: str) -> int | None:
    anchor = re.search(r"#p(\d{1,12})", link)
    return int(anchor[1]) if anchor else number_in(link, "p")


def post_link(board: str, post: int) -> str:
    return f"{board}viewtopic.php?p={post}#p{post}"


def board_of(link: str) -> str:
    """The board's address with its closing slash, or "" if this is no link to a thread."""
    found = re.match(r"(https?://[^?#]+/)viewtopic\.php\?", link)
    return found[1] if found else ""


def thread_query(link: str) -> str:
    """The part of a link that tells viewtopic.php which thread is meant."""
    if topic := number_in(link, "t"):
        return f"t={topic}"
    return f"p={required_post(link)}"


def required_post(link: str) -> int:
    post = post_in(link)
    if post is None:
        raise Refused("that link leads to no post; copy the link in the post's heading")
    return post
