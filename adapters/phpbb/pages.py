"""Reads thread pages and lists of topics, in any language, from phpBB 3.0 on."""

import re
from datetime import datetime
from html import escape
from itertools import pairwise
from typing import Any

from lxml import etree
from msgspec import Struct

from forumhost.adapters.phpbb.links import board_of, number_in, post_in, post_link
from forumhost.forum import ForumError, Refused, Unavailable
from forumhost.posts import GUEST, Post, User

Element = Any  # lxml's stubs cannot say what an XPath returns

# Buttons and contact menus are half of a page, and cheaper to cut out than to parse.
_CLUTTER = re.compile(
    rb'<(?:ul class="post-buttons">(?:[^<]++|<(?!/ul>))*+</ul>'
    rb'|dd class="profile-contact">(?:[^<]++|<(?!/dd>))*+</dd>)'
)
_POST_START = re.compile(rb'(?=<div id="p\d+")')
_POST_ID = re.compile(r"p\d+")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d")
_GROUPED_NUMBER = re.compile(r"\d+(?:[,.\u00a0\u202f]\d{3})*")


class Row(Struct, frozen=True):
    """A post as the page has it. A moderator's page has some that players cannot see."""

    post: Post
    deleted: bool
    unapproved: bool

    @property
    def public(self) -> bool:
        return not (self.deleted or self.unapproved)


class ThreadPage(Struct, frozen=True):
    root: Element
    topic: int
    title: str
    offset: int  # how many rows come before this page
    total: int
    rows: list[Row]  # oldest first, and never empty

    @property
    def end(self) -> int:
        return self.offset + len(self.rows)

    @property
    def forum(self) -> int:
        trail = self.root.xpath("//*[@id='page-header']//a[contains(@href,'viewforum.php')]/@href")
        return number_in(trail[-1], "f") or 0 if trail else 0

    def public_posts(self) -> list[Post]:
        return [row.post for row in self.rows if row.public]


class Listed(Struct, frozen=True):
    """What a list of topics says of one."""

    last_post: int
    total: int


def parse(page: bytes) -> Element:
    parser = _parser()
    root = etree.fromstring(_CLUTTER.sub(b"", page) or b" ", parser)
    if root is None:
        return etree.Element("html")
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        # lxml gives up inside a post of thousands of nested tags. That must not hide the others.
        parser = _parser(root.getroottree().docinfo.encoding)
        root, *pieces = (etree.fromstring(piece, parser) for piece in _POST_START.split(page))
        root.extend(pieces)
    return root


def _parser(encoding: str | None = None) -> Element:
    return etree.HTMLParser(encoding=encoding, huge_tree=True, collect_ids=False)


def text_of(element: Element) -> str:
    text = "".join(element.itertext()) if len(element) else element.text or ""
    return " ".join(text.split())


def inner_html(element: Element) -> str:
    if not len(element):
        return escape(element.text or "", quote=False)
    whole = etree.tostring(element, encoding="unicode", method="html", with_tail=False)
    return whole[whole.index(">") + 1 : whole.rindex("<")]


def iso_time(text: str) -> float:
    """The last ISO 8601 time in the text, or 0."""
    found = _ISO_TIME.findall(text)
    return datetime.fromisoformat(found[-1]).timestamp() if found else 0


def user_in(element: Element) -> User | None:
    """The first user that it names."""
    for named in element.iter("a", "span"):
        if named.get("class", "").startswith("username"):
            return User(number_in(named.get("href", ""), "u") or GUEST, text_of(named))
    return None


def total_in(root: Element) -> int:
    """The "29 posts" or "49 messages" beside the page numbers."""
    for bar in root.iter("div"):
        if "pagination" in bar.get("class", "") and (count := _count("".join(bar.xpath("text()")))):
            return count
    return 0


def _count(text: str) -> int:
    found = _GROUPED_NUMBER.search(text)
    return int(re.sub(r"\D", "", found[0])) if found else 0


def notice_in(root: Element) -> str:
    """What the board says on a page that holds only a message."""
    return " ".join(map(text_of, root.xpath("//div[@id='message']//p[1]")))


def why_no_posts(root: Element) -> ForumError:
    if notice := notice_in(root):
        return Unavailable(f"the board shows no posts, and says: {notice}")
    if root.xpath("//input[@type='password']") and root.xpath("//form[starts-with(@id,'login')]"):
        return Refused("this is a login page; log in with a browser and save the thread's pages")
    return Refused(
        "this page has no posts that can be read; use the thread's ordinary view (not the print"
        " view) in a style based on prosilver"
    )


def thread_page(root: Element, board: str = "") -> ThreadPage | None:
    """None if the page has no posts. A saved page may name its own `board`."""
    boxes = [box for box in root.iter("div") if _POST_ID.fullmatch(box.get("id", ""))]
    parts = [(box, found) for box in boxes if (found := _parts(box))]
    if not parts:
        return None
    title, address = _heading(root)
    board = board or board_of(address) or board_of(_canonical(root))
    total = total_in(root)
    offset = _offset(root, address, len(parts), total)
    rows = _rows(parts, offset, board)
    if _is_reversed([row.post for row in rows]):
        offset = max(total - offset - len(parts), 0)
        rows = _rows(parts[::-1], offset, board)
    if not total and next_offset(root):  # a style that leaves the count out
        total = offset + len(rows) + 1
    topic = number_in(address, "t") or 0
    return ThreadPage(root, topic, title, offset, max(total, offset + len(rows)), rows)


def _canonical(root: Element) -> str:
    return str(root.xpath("string(head/link[@rel='canonical']/@href)"))


def _heading(root: Element) -> tuple[str, str]:
    """The thread's title, and the page's own address."""
    for heading in root.iter("h2"):
        link = heading.find("a")
        if link is not None and ("topic" in link.get("href", "") + heading.get("class", "")):
            return text_of(link), link.get("href", "")
    return "", _canonical(root)


def _offset(root: Element, address: str, rows: int, total: int) -> int:
    if "viewtopic.php" in address:
        return number_in(address, "start") or 0
    # Rewritten addresses hide the offset, but the page number gives it.
    current = root.xpath("//div[@class='pagination']//*[@class='active' or self::strong]")
    page = _count(text_of(current[0])) if current else 1
    is_last = not root.xpath("//div[@class='pagination']//a[. > $page]", page=page)
    return max(total - rows if is_last else (page - 1) * rows, 0)


def _is_reversed(posts: list[Post]) -> bool:
    return len(posts) > 1 and all((a.time, a.id) > (b.time, b.id) for a, b in pairwise(posts))


class _Parts(Struct):
    content: Element
    bylines: list[Element]
    unapproved: bool


def _parts(box: Element) -> _Parts | None:
    """Looks no further than the body's start, so nothing that a player writes can mislead it."""
    bylines: list[Element] = []
    unapproved = False
    for element in box.iter("p", "div"):
        if not (classes := element.get("class", "").split()):
            continue
        if "content" in classes:
            return _Parts(element, bylines, unapproved)
        if "author" in classes:
            bylines.append(element)
        # phpBB 3.0 says so in a "rules" paragraph, inside the form that approves the post.
        unapproved |= "unapproved" in classes or (
            "rules" in classes and bool(element.xpath("input[@name='action[approve]']"))
        )
    return None


def _rows(boxes: list[tuple[Element, _Parts]], offset: int, board: str) -> list[Row]:
    return [_row(box, parts, n, board) for n, (box, parts) in enumerate(boxes, offset + 1)]


def _row(box: Element, parts: _Parts, number: int, board: str) -> Row:
    post_id = int(box.get("id")[1:])
    author, time = None, 0.0
    for line in parts.bylines:
        author = author or user_in(line)
        time = _time(line) or time
        number = _printed_number(line, number)
    author = author or _unmarked_author(box, parts.bylines)
    url = board and post_link(board, post_id)
    post = Post(post_id, number, author, time, inner_html(parts.content), url)
    return Row(post, "deleted" in box.get("class", "").split(), parts.unapproved)


def _time(byline: Element) -> float:
    """Before phpBB 3.2.9 there is only the closing text, in the reader's own date format."""
    for stamp in byline.iter("time"):
        return iso_time(stamp.get("datetime", ""))
    return iso_time(byline[-1].tail or "") if len(byline) else 0


def _printed_number(byline: Element, otherwise: int) -> int:
    """MafiaScum prints numbers, and starts them at 0."""
    for span in byline.iter("span"):
        if "post-number-bolded" in span.get("class", ""):
            return _count(span.text or "")
    return otherwise


def _unmarked_author(box: Element, bylines: list[Element]) -> User:
    """phpBB 3.0 gives plain names no class, and some styles name the author only in the margin."""
    for place in [*bylines, *box.xpath(".//*[contains(@class,'postprofile')]/dt")]:
        for named in place.xpath(".//a[contains(@href,'viewprofile')] | .//strong[not(.//a)]"):
            if name := text_of(named):
                return User(number_in(named.get("href", ""), "u") or GUEST, name)
    return User(GUEST, "")


def topics_in(root: Element) -> dict[int, Listed]:
    """The topics in a forum's list or in search results, less the shadows of moved ones."""
    topics = {}
    for row in root.xpath("//dl[not(contains(@class,'moved'))][dt//a[@class='topictitle']]"):
        topic = number_in(row.xpath("string(dt//a[@class='topictitle']/@href)"), "t")
        last = post_in(row.xpath("string(dd[@class='lastpost']//a[contains(@href,'#p')]/@href)"))
        replies = _count(row.xpath("string(dd[@class='posts'])"))
        if topic:
            topics[topic] = Listed(last or 0, replies + 1)
    return topics


def next_offset(root: Element) -> int | None:
    """Where the next page of a list starts, if it has one."""
    return number_in(
        root.xpath("string(//div[@class='pagination']//a[@rel='next']/@href)"), "start"
    )
