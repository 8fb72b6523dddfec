"""Flattens a post's HTML to the words that its author shows as their own."""

import re

from lxml import etree
from msgspec import Struct

from forumhost.reading.styles import Effect, effect_of

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 200  # libxml2 silently drops what follows a depth of 256
REACH = 120  # characters read on either side of a verb or mark, which keeps the cost linear

# A style is one letter. Of two that apply, the later in the alphabet wins.
# DOUBTFUL text may be hidden or someone else's, so a vote in it gets a notice.
PLAIN, BOLD, TAG, DOUBTFUL, CODE = "abcde"
_STYLES = {
    Effect.BOLD: BOLD,
    Effect.VOTE_TAG: TAG,
    Effect.WHITE: DOUBTFUL,
    Effect.INLINE_CODE: CODE,
}
# Rendered or not, the vote plugin's blocks read as the host typed them.
_AS_TYPED = {Effect.ALIVE: "alive", Effect.VOTECOUNT: "votecount"}

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
_TOO_DEEP = etree.XPath(f"boolean(/html/body{'/*' * (MAX_DEPTH + 1)})")
_STRIKE = re.compile(r"<(/?)(?:s|strike)(?=[\s>])", re.IGNORECASE)
_ZERO_WIDTH = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class TooLarge(ValueError):
    """A post is far longer, deeper or fuller of votes than any that people write."""


class Visible(Struct, frozen=True):
    text: str
    styles: str  # a letter for each character of `text`
    code: tuple[str, ...] = ()


def check_length(html: str) -> None:
    if len(html) > MAX_CHARACTERS:
        raise TooLarge(f"it has over {MAX_CHARACTERS:,} characters of HTML")


def visible(html: str) -> Visible:
    check_length(html)
    # libxml2 ends <s> at a <p>, which would bring struck paragraphs back. It leaves <del> open.
    source = "<body>" + _STRIKE.sub(lambda tag: f"<{tag[1]}del", html)
    root = etree.fromstring(source.encode(errors="replace"), _PARSER)
    if html.count("<") > MAX_DEPTH and _TOO_DEEP(root):
        raise TooLarge(f"its markup is nested over {MAX_DEPTH} deep")
    page = _Page()
    page.add_children(root[0], PLAIN)
    return Visible("".join(page.text), "".join(page.styles), tuple(page.code))


class _Page:
    def __init__(self) -> None:
        self.text: list[str] = []
        self.styles: list[str] = []
        self.code: list[str] = []

    def add(self, text: str, style: str) -> None:
        if not text.isascii():
            text = _ZERO_WIDTH.sub("", text).replace("\xa0", " ")
        self.text.append(text.replace("\n", " "))
        self.styles.append(style * len(text))

    def end_line(self) -> None:
        self.text.append("\n")
        self.styles.append(PLAIN)

    def add_children(self, parent: etree._Element, style: str) -> None:
        if text := parent.text:
            self.add(text, style)
        for node in parent:
            tag = node.tag
            if tag == "br":
                self.end_line()
            elif tag == "blockquote":
                self.end_line()  # the commonest elements are settled without a look at attributes
            else:
                effect, is_block = effect_of(tag, node.get("class", ""), node.get("style", ""))
                if is_block:
                    self.end_line()
                self.add_element(node, effect, style)
                if is_block:
                    self.end_line()
            if text := node.tail:
                self.add(text, style)

    def add_element(self, node: etree._Element, effect: Effect, style: str) -> None:
        if effect is Effect.VOTE_TAG:
            self.add(" ", PLAIN)  # each tag is a phrase of its own, even inside another
            self.add_children(node, max(style, TAG))
            self.add(" ", PLAIN)
        elif effect is Effect.NONE or effect in _STYLES:
            self.add_children(node, max(style, _STYLES.get(effect, PLAIN)))
        elif effect is Effect.EMOJI:
            self.add(node.get("alt", ""), style)
        elif effect is Effect.PREVIEW:
            self.add(node.get("href", ""), style)
        elif effect is Effect.CODE_BLOCK:
            self.code.append(_code_in(node))
        elif effect in _AS_TYPED:
            self.add(f"[{_AS_TYPED[effect]}]", style)
            self.end_line()
            self.add_children(node, style)
            self.add(f"[/{_AS_TYPED[effect]}]", style)


def _code_in(block: etree._Element) -> str:
    code = next(block.iter("code"), block)
    for line_break in code.iter("br"):
        line_break.text = "\n"
    text = etree.tostring(code, method="text", encoding="unicode", with_tail=False)
    return _ZERO_WIDTH.sub("", text).replace("\xa0", " ")
