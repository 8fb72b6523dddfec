"""What templates may do with our values. All that is not `Markup` is escaped by Jinja."""

import textwrap
import zlib
from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from jinja2 import Environment
from markupsafe import Markup

from forumhost.console.chart import COLOURS
from forumhost.daemon import inputs
from forumhost.engine.schedule import DAY, HOUR, MINUTE
from forumhost.markup import Html, plain
from forumhost.text import Block, Inline, Join, Link

_HTML = Html()


def install(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters |= {
        each.__name__: each
        for each in (doc, inline, link, moment, span, own_words, excerpt, counted, hue)
    }


def doc(blocks: Iterable[Block]) -> Markup:
    return Markup(_HTML.render(list(blocks)))


def inline(text: Inline) -> Markup:
    return Markup(_HTML.render([Join([text])]).removeprefix("<p>").removesuffix("</p>"))


def link(text: Inline, url: str) -> Markup:
    """Plain text, unless the address is a web page's."""
    return inline(Link(text, url))


def moment(at: float, zone: str = "UTC") -> str:
    local = datetime.fromtimestamp(at, ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b, %H:%M}"


def span(seconds: float) -> str:
    """Such as "1 d 4 h" or "12 min"."""
    days, rest = divmod(max(int(seconds), 0), DAY)
    hours, minutes = rest // HOUR, rest % HOUR // MINUTE
    parts = ((days, "d"), (hours, "h")) if days else ((hours, "h"), (minutes, "min"))
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "under a minute"


def own_words(html: str) -> str:
    """A forum's HTML never reaches a page: only the text that its author did not quote."""
    body = inputs.body_of(html)
    return "\n".join(body.lines) if body else ""


def excerpt(blocks: Iterable[Block]) -> str:
    return textwrap.shorten(plain(*blocks), 70, placeholder="…")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def hue(name: str) -> int:
    return 1 + zlib.crc32(name.encode()) % COLOURS
