"""Messages in the tags that every phpBB has, and the invisible marks that they carry."""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import quote

from forumhost.markup import Markup

ZERO_WIDTH_SPACE = "\u200b"
WORD_JOINER = "\u2060"
MARK_BITS = 48

# Just inside a tag or a smiley. A smiley is a word of its own, such as :D, ;) or 8-).
_INSIDE_MARKUP = re.compile(r"(?<=\[)|(?<=[:;])(?<!\S[:;])(?=\S)|(?<=8)(?<!\S8)(?=-?\))")
_MARK = re.compile(f"[{ZERO_WIDTH_SPACE}{WORD_JOINER}]{{{MARK_BITS},}}")


class BBCode(Markup):
    def escape(self, text: str) -> str:
        return _INSIDE_MARKUP.sub(ZERO_WIDTH_SPACE, text)

    def bold(self, text: str) -> str:
        return f"[b]{text}[/b]"

    def code(self, raw: str) -> str:
        # [code] is a block. An empty tag defuses "[" and, unlike U+200B, is not copied with it.
        return f"[i]{raw.replace('[', '[[u][/u]')}[/i]"

    def link(self, text: str, url: str) -> str:
        return f"[url={quote(url, safe='%/:?#&=+;,@~')}]{text}[/url]"

    def heading(self, text: str) -> str:
        return f"[size=130]{self.bold(text)}[/size]"

    def items(self, items: Sequence[str], numbered: bool) -> str:
        entries = "".join(f"[*]{item}\n" for item in items)
        return f"[list{'=1' if numbered else ''}]\n{entries}[/list]"

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        """Columns cannot be lined up, so each row is a list entry whose cells name themselves."""
        return self.items([self._row(header, row) for row in rows], numbered=False) if rows else ""

    def _row(self, header: Sequence[str], row: Sequence[str]) -> str:
        cells = zip(header[1:], row[1:], strict=False)
        details = [f"{name}: {cell}" if name else cell for name, cell in cells if cell]
        return " · ".join([*map(self.bold, filter(None, row[:1])), *details])

    def quote(self, text: str) -> str:
        return f"[quote]{text}[/quote]"


def invisible(mark: str) -> str:
    """A mark in characters of no width, which last even where BBCode is turned off."""
    digest = int.from_bytes(hashlib.blake2b(mark.encode(), digest_size=MARK_BITS // 8).digest())
    return f"{digest:0{MARK_BITS}b}".replace("0", ZERO_WIDTH_SPACE).replace("1", WORD_JOINER)


def without_marks(html: str) -> str:
    return _MARK.sub("", html)
