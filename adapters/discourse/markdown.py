"""Discourse's Markdown."""

import re
import string
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from forumhost.markup import Markup
from forumhost.text import Time

_BLANKS = re.compile(r"[\s\x00-\x1f]+")
_BACKSLASHED = str.maketrans({mark: "\\" + mark for mark in string.punctuation})
# Mentions, hashtags, emoji and BBCode are found after backslashes are resolved, so an invisible
# word joiner must part each from what follows.
_TRIGGER = re.compile(r"[@#:;\[](?! )")


class Markdown(Markup):
    def escape(self, text: str) -> str:
        return _TRIGGER.sub("\\g<0>\u2060", _BLANKS.sub(" ", text)).translate(_BACKSLASHED)

    def bold(self, text: str) -> str:
        text = _one_line(text)
        # Beside a space or punctuation, asterisks may be shown as they are.
        if text[:1].isalnum() and text[-1:].isalnum():
            return f"**{text}**"
        return text and f"<strong>{text}</strong>"

    def code(self, raw: str) -> str:
        raw = _BLANKS.sub(" ", raw).strip()
        fence = "`" * (1 + max(map(len, re.findall("`+", raw)), default=0))
        padding = " " * ("`" in raw)
        return raw and f"{fence}{padding}{raw}{padding}{fence}"

    def link(self, text: str, url: str) -> str:
        """Never a bare address, which Discourse would turn into a quote of the post."""
        return f"[{_one_line(text)}]({quote(url, safe='/:?#@&=%+,;')})"

    def time(self, moment: Time) -> str:
        at = datetime.fromtimestamp(moment.at, UTC)
        return f'[date={at:%Y-%m-%d} time={at:%H:%M:%S} timezone="UTC"]'

    def heading(self, text: str) -> str:
        return f"### {_one_line(text)}"

    def items(self, items: Sequence[str], numbered: bool) -> str:
        return super().items([_one_line(item) for item in items], numbered)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n".join(map(_row, [header, ["---"] * len(header), *rows]))

    def spoiler(self, title: str, body: str) -> str:
        from markdown_it import MarkdownIt  # slow to import, and seldom needed

        # The title of [details="…"] has no escapes, and Markdown is not read inside <summary>.
        summary = MarkdownIt().renderInline(_one_line(title))
        return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _one_line(text: str) -> str:
    return text.replace("\n", "<br>")


def _row(cells: Sequence[str]) -> str:
    # A bar ends a cell even inside `code`, the one place where it is not yet escaped.
    escaped = (re.sub(r"(?<!\\)\|", r"\\|", _one_line(cell)) for cell in cells)
    return f"| {' | '.join(escaped)} |"
