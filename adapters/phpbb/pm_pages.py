"""Reads a folder of PMs, and a single PM."""

import re

from msgspec import Struct

from forumhost.adapters.phpbb import pages
from forumhost.adapters.phpbb.pages import Element
from forumhost.posts import GUEST, PrivateMessage, User

_PERCENTAGE = re.compile(r"\d+\s?%|%\s?\d+")


class Folder(Struct, frozen=True):
    """One page of it."""

    ids: list[int]
    retracted: set[int]  # by their senders: still listed, but with no text
    total: int
    capacity: int | None
    has_held: bool  # more have been sent, and wait for room
    next_offset: int | None


def folder_in(root: Element) -> Folder | None:
    forms = root.xpath("//form[@id='viewfolder']")
    if not forms:
        return None
    rows = forms[0].xpath(".//dl[dd/input[@name='marked_msg_id[]']]")
    ids = [int(row.xpath("string(dd/input/@value)")) for row in rows]
    can_open = [row.xpath("dt//a[contains(@href,'mode=view&')]") for row in rows]
    total = max(pages.total_in(forms[0]), len(ids))
    return Folder(
        ids=ids,
        retracted={pm for pm, link in zip(ids, can_open, strict=True) if not link},
        total=total,
        capacity=_capacity(forms[0].xpath("string(.//p)"), total),
        has_held=bool(forms[0].xpath(".//a[contains(@href,'release=1')]")),
        next_offset=pages.next_offset(root),
    )


def _capacity(status: str, total: int) -> int | None:
    """From "Folder is 98% full (49 out of 50 messages stored)", in any language's word order."""
    numbers = [int(number) for number in re.findall(r"\d+", _PERCENTAGE.sub("", status))]
    if len(numbers) != 2 or total not in numbers:
        return None
    return sum(numbers) - total or None


def message_in(root: Element, pm: int) -> PrivateMessage | None:
    """An edited PM is dated by its last edit. The time is 0 unless dates are shown exactly."""
    bodies = root.xpath("//div[@id=$id]//div[@class='postbody']", id=f"post-{pm}")
    if not bodies:
        return None
    [content, *_] = bodies[0].xpath(".//div[@class='content']")
    [byline, *_] = bodies[0].xpath(".//p[@class='author']")
    notices = content.xpath("following-sibling::div[@class='notice']")
    # Their own text only: names are in links, and could be made to look like a date.
    times = [pages.iso_time("".join(line.xpath("text()"))) for line in [byline, *notices]]
    return PrivateMessage(
        id=pm,
        author=pages.user_in(byline) or User(GUEST, ""),
        time=max(times),
        html=pages.inner_html(content),
        subject=" ".join(bodies[0].xpath("string(.//h3)").split()),
    )
