"""The two ways to read a post: for its votes alone, or for everything in it."""

import re

from msgspec import Struct

from forumhost.reading.visible import BOLD, visible
from forumhost.reading.votes import Intent, votes_in


class Body(Struct, frozen=True):
    lines: tuple[str, ...] = ()  # the author's own visible lines
    bold: tuple[str, ...] = ()
    votes: tuple[Intent, ...] = ()
    code: tuple[str, ...] = ()  # code blocks, with their whitespace


def find_votes(html: str, verbs: tuple[str, ...] = ()) -> list[Intent]:
    return votes_in(visible(html), verbs)


def read_body(html: str, verbs: tuple[str, ...] = ()) -> Body:
    page = visible(html)
    bold = (page.text[m.start() : m.end()].strip() for m in re.finditer(f"{BOLD}+", page.styles))
    return Body(
        tuple(filter(None, (" ".join(line.split()) for line in page.text.split("\n")))),
        tuple(filter(None, bold)),
        tuple(votes_in(page, verbs)),
        page.code,
    )
