"""Discourse's Markdown."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from forumhost.markup import Markup
from forumhost.text import Time

WORD_JOINER = "\u2060"

_BLANKS = re.compile(r"[\s\x00-\x1f]+")
# These are escaped wherever they stand, so a bare one is always part of our own markup.
_ALWAYS = str.maketrans(
    {mark: f"\\{mark}" for mark in "\\`*]<|~$="} | {"[": f"\\[{WORD_JOINER}"},
)
# An escape, a code span, a link's address or a date.
_OURS = r"\\. | (?P<fence>`++) .*? (?<!`)(?P=fence)(?!`) | \]\([^)]*\) | \[date=[^]]*\]"
_BY_CONTEXT = re.compile(
    _OURS
    + r"""
    # Mentions, hashtags, emoji and BBCode are found after backslashes are resolved, so only an
    # invisible character can part them from what follows.
    | (?P<parted> [@#:;^](?=[^\s<]) | 8(?=-\)) )
    | (?P<escaped>
        ^[-+>] | \#                                     # lists, quotes and headings
        | (?<![^\W_])_ | _(?![^\W_])                    # emphasis, which no word holds
        | &(?=\S) | !(?=\[) | (?<=\[)/                  # an entity, an image, a closing tag
        | \.(?=[^\W\d]) | /(?=/)                        # an address
        | [-+](?=[->]) | (?P<twice>[.,!?])(?=(?P=twice)) | \((?=(?i:c|r|tm|pa)\))  # typography
    )""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
# Elsewhere, asterisks may be shown as they are.
_FREE_STANDING_BOLD = re.compile(
    _OURS + r"| (?<!\S) <strong> (?P<bold>(?!\s)(?:\\.|[^\\<`])+(?<!\s)) </strong> (?![^\s.,:])",
    re.VERBOSE,
)


class Markdown(Markup):
    """Most punctuation is markup only beside certain others, so each line is escaped as a whole."""

    def escape(self, text: str) -> str:
        return _BLANKS.sub(" ", text).translate(_ALWAYS)

    def bold(self, text: str) -> str:
        return text and f"<strong>{_one_line(text)}</strong>"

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

    def paragraph(self, text: str) -> str:
        return "\n".join(map(_finished, text.split("\n")))

    def quote(self, text: str) -> str:
        return super().quote(self.paragraph(text))

    def heading(self, text: str) -> str:
        return f"### {_finished(text)}"

    def items(self, items: Sequence[str], numbered: bool) -> str:
        return super().items([_finished(item) for item in items], numbered)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n".join([_row(header), "| --- " * len(header) + "|", *map(_row, rows)])

    def spoiler(self, title: str, body: str) -> str:
        from markdown_it import MarkdownIt  # slow to import, and seldom needed

        # The title of [details="…"] has no escapes, and Markdown is not read inside <summary>.
        summary = MarkdownIt().renderInline(_finished(title))
        return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _one_line(text: str) -> str:
    return text.replace("\n", "<br>")


def _finished(text: str) -> str:
    line = _BY_CONTEXT.sub(_defused, _one_line(text).strip())
    line = _LIST_NUMBER.sub(r"\g<0>\\", line)
    return _FREE_STANDING_BOLD.sub(lambda m: f"**{m['bold']}**" if m["bold"] else m[0], line)


def _defused(found: re.Match[str]) -> str:
    if found["parted"]:
        return found[0] + WORD_JOINER
    return f"\\{found[0]}" if found["escaped"] else found[0]


def _row(cells: Sequence[str]) -> str:
    # A bar ends a cell even inside `code`, the one place where it is not yet escaped.
    escaped = (re.sub(r"(?<!\\)\|", r"\\|", _finished(cell)) for cell in cells)
    return f"| {' | '.join(escaped)} |"
