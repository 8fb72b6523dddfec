"""Flattens a post's HTML to the words that its author shows as their own."""

import re

from lxml import etree
from msgspec import Struct

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 200
PLAIN, BOLD, TAG, CODE = "-", "b", "t", "c"

_BLOCKS = {"p", "div", "li", "tr", "br", "hr", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
_SKIPPED = {"blockquote", "aside", "details", "s", "del", "strike", "script", "style"}
_SKIPPED_CLASSES = {"spoiler", "bbcode-s", "quotecontent", "quotetitle", "inline-attachment"}
_HIDDEN = re.compile(r"line-through|transparent|display:\s*none")
_ZERO_WIDTH = re.compile("[\u200b-\u200f\u2060\ufeff\xad]")
_SPACE = re.compile(r"\s+")


class TooLarge(ValueError):
    """A post is far longer or more deeply nested than any forum allows."""


class Visible(Struct, frozen=True):
    text: str
    styles: str  # a letter for each character of `text`
    code: tuple[str, ...]


def visible(html: str) -> Visible:
    if len(html) > MAX_CHARACTERS:
        raise TooLarge(f"it has over {MAX_CHARACTERS:,} characters")
    runs: list[tuple[str, str]] = []
    code: list[str] = []

    def add(text: str | None, style: str) -> None:
        if text:
            runs.append((_SPACE.sub(" ", _ZERO_WIDTH.sub("", text)), style))

    def walk(node: etree._Element, style: str, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooLarge(f"it is nested over {MAX_DEPTH} deep")
        tag, classes, css = node.tag, node.get("class", "").split(), node.get("style", "")
        if tag == "pre" or "codebox" in classes:
            code.append("".join(node.xpath(".//code//text()")))  # type: ignore[arg-type]
        if tag in _BLOCKS and "inline" not in css or tag in ("pre", "blockquote"):
            runs.append(("\n", PLAIN))
        if tag in _SKIPPED or tag == "pre" or "codebox" in classes or _HIDDEN.search(css):
            return
        if _SKIPPED_CLASSES.intersection(classes):
            return
        if tag in ("code", "kbd"):
            style = CODE
        elif "vote" in classes or "bbvote" in classes:
            style = TAG
        elif style == PLAIN and (tag in ("b", "strong") or "bold" in css or "bbcode-b" in classes):
            style = BOLD
        add(node.get("alt") if tag == "img" else node.text, style)
        for child in node:
            walk(child, style, depth + 1)
            add(child.tail, style)
        if tag in _BLOCKS and "inline" not in css:
            runs.append(("\n", PLAIN))

    parser = etree.HTMLParser(remove_comments=True, remove_pis=True)
    walk(etree.fromstring(f"<body>{html}", parser), PLAIN, 0)
    return Visible("".join(t for t, _ in runs), "".join(s * len(t) for t, s in runs), tuple(code))
