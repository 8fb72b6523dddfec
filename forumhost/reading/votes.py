"""Finds the votes in a post's visible text."""

import re
from typing import Literal

from msgspec import Struct

from forumhost.reading.visible import BOLD, CODE, TAG, Visible


class Intent(Struct, frozen=True):
    kind: Literal["vote", "unvote", "unreadable"]
    typed: str


def votes_in(page: Visible, verbs: tuple[str, ...]) -> list[Intent]:
    words = "|".join(["vote", *map(re.escape, verbs)])
    found = []
    for verb in re.finditer(rf"(?i)(##|[/!\[])?\b(un)?(?:{words})\b[\]: ]*", page.text):
        style = page.styles[verb.start()]
        if style == CODE or not (verb[1] or style in (BOLD, TAG)):
            continue
        typed = re.split(r"\n|\[/", page.text[verb.end() : verb.end() + 80])[0].strip()
        if verb[2]:
            found.append(Intent("unvote", ""))
        elif typed:
            found.append(Intent("vote", typed))
    return found
