"""Links to topics and posts: /t/ID, /t/SLUG/ID, and either with /NUMBER."""

import re
from typing import NamedTuple

from forumhost.forum import Refused

_LINK = re.compile(
    r"""(?P<site>(?:https?://[^/?#\s]+)?(?:/[^/?#\s]+)*?)
    /[tn]/(?:(?!\d+/)[^/?#\s]+/)?(?P<topic>\d{1,10})  # a slug is never all digits
    (?:/(?P<number>\d{1,10})|/last|/print)?(?:\.json|/)?(?:[?#].*)?""",
    re.VERBOSE,
)


class Link(NamedTuple):
    site: str  # empty in a relative link
    topic: int
    number: int

    def __str__(self) -> str:
        return f"{self.site}/t/{self.topic}/{self.number}"


def parse_link(url: str) -> Link | None:
    found = _LINK.fullmatch(url.strip())
    return Link(found["site"], int(found["topic"]), int(found["number"] or 1)) if found else None


def post_in(topic: int, post: str) -> Link:
    """What a host means by a post: its number in `topic`, or a link, which may be to a sequel."""
    if number := re.fullmatch(r"\s*#?(\d{1,10})\s*", post):
        return Link("", topic, int(number[1]))
    if link := parse_link(post):
        return link
    raise Refused(f"'{post}' is neither a post's number nor a link to one")


def category_number(category: str) -> int:
    if not category.isdecimal():
        raise Refused(f"the category '{category}' must be the number that ends its address")
    return int(category)
