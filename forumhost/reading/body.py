"""The two ways to read a post: for its votes alone, or for everything in it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from forumhost.reading.verbs import PROMISING
from forumhost.reading.visible import BOLD, DOUBTFUL, TAG, check_length, visible
from forumhost.reading.votes import Intent, votes_in

# Without a promising word, a vote needs bold or a literal tag. So most posts are never parsed.
_BOLD_TAG = re.compile(r"<(?:b[ >]|strong|h\d|(?:span|div) [^<>]{0,200}?(?:bold|weight|bbcode-b))")
_BOLD_PHRASE = re.compile(f"{BOLD}+|{TAG}+")
_LEGIBLE = re.compile(f"[^{DOUBTFUL}]+")


class Body(Struct, frozen=True):
    lines: tuple[str, ...] = ()  # the author's own visible lines
    bold: tuple[str, ...] = ()
    votes: tuple[Intent, ...] = ()
    code: tuple[str, ...] = ()  # code blocks, with their whitespace


def find_votes(html: str, verbs: tuple[str, ...] = ()) -> list[Intent]:
    """In the post's order. `verbs` are a host's own words for "vote". May raise `TooLarge`."""
    check_length(html)
    lowered = html.lower()
    has_markup = "[" in html or "*" in html or "/v " in lowered or _BOLD_TAG.search(lowered)
    if verbs or has_markup or PROMISING.search(lowered):
        return votes_in(visible(html), verbs)
    return []


def read_body(html: str, verbs: tuple[str, ...] = ()) -> Body:
    page = visible(html)

    def styled(pattern: re.Pattern[str]) -> Iterable[str]:
        return (page.text[run.start() : run.end()] for run in pattern.finditer(page.styles))

    return Body(
        lines=_tidy("".join(styled(_LEGIBLE)).split("\n")),
        bold=_tidy(styled(_BOLD_PHRASE)),
        votes=tuple(votes_in(page, verbs)),
        code=page.code,
    )


def _tidy(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(text.split()) for text in texts)))
