"""Finds the votes in a post's visible text, by judging each word for "vote" in its setting."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from forumhost.reading import words
from forumhost.reading.literal import apply_literal_markup
from forumhost.reading.visible import BOLD, CODE, PLAIN, TAG, WHITE, Visible

MAX_VOTES = 50  # of a post's votes, only this many of the last are kept
_REACH = 120  # characters read on either side of a verb, which keeps the cost linear

_MISSPELT = "v[a-z]ote|vo[a-z]te|v[a-z]te|vo[a-z]e|vtoe|voet|veot|ovte|vot|vte|[bcf]ote"
_CLOSER = re.compile(r"[\[{<\]][/\\]|\[b/|/b\]|\[$")
_SEPARATOR = re.compile(r"\s*(?:[:;=|\]\"]|[-–—](?!\w))*\s*")
_CLAUSE_END = re.compile(r"[.,;:!?)\]…–—-]")
_WORD = re.compile(r"[^\W_]+(?:['’]\w+)?")
_RUN = {style: re.compile(f"{style}*") for style in (PLAIN, BOLD, TAG, WHITE)}
_REST_OF_WORD = re.compile(r"\w*")
_NO_VOTE = re.compile(r"(?:none|no ?vote|not voting)\W*", re.IGNORECASE)


class Intent(Struct, frozen=True):
    """An "unreadable" one looks like an attempt to vote, but is not counted."""

    kind: Literal["vote", "unvote", "unreadable"]
    typed: str
    tentative: bool = False  # it may be talk, so it is a vote only if it plainly names someone


@lru_cache(maxsize=64)
def _verb_pattern(verbs: tuple[str, ...]) -> re.Pattern[str]:
    own = (r"\s+".join(map(re.escape, verb.split())) for verb in verbs if verb.strip())
    known = "|".join([*sorted(own, key=len, reverse=True), "vote"])
    return re.compile(
        r"(?<![^\W_])(?:(?P<un>u[nm]-?|un )|(?P<prefix>[a-z]{2,8}?(?=vote:)|re-?))?"
        rf"(?:{known}|(?P<odd>{_MISSPELT}|voting|voted)|(?<=\[)(?P<short>v|uv|unv))(?![^\W_]|['’]s)",
        re.IGNORECASE,
    )


def votes_in(page: Visible, verbs: tuple[str, ...]) -> list[Intent]:
    page = apply_literal_markup(page)
    found: list[Intent] = []
    for verb, following in _candidates(page, verbs):
        if intent := verb.intent(following):
            found.append(intent)
    return found[-MAX_VOTES:]


def _candidates(page: Visible, verbs: tuple[str, ...]) -> Iterator[tuple["_Verb", "_Verb | None"]]:
    """Each verb that is not talk, with the next such on its line."""
    previous: _Verb | None = None
    for match in _verb_pattern(verbs).finditer(page.text):
        verb = _Verb(page, match, previous)
        if verb.standing:
            if previous:
                yield previous, verb if verb.is_chained else None
            previous = verb
    if previous:
        yield previous, None


def _words_in(text: str) -> list[str]:
    return [word.replace("'", "").replace("’", "") for word in _WORD.findall(text.lower())]


Standing = Literal["firm", "tentative", "unmarked", ""]


class _Verb:
    """One word for "vote" or "unvote", with what stands around it on its line."""

    def __init__(self, page: Visible, match: re.Match[str], previous: "_Verb | None") -> None:
        self.page, self.match = page, match
        start, end = self.start, self.end = match.span()
        self.before = page.text[max(0, start - _REACH) : start].rpartition("\n")[2]
        self.after = page.text[end : end + _REACH].partition("\n")[0]
        self.style = max(page.styles[start:end])
        self.unvotes = bool(match["un"]) or (match["short"] or "").lower().startswith("u")
        self.has_colon = self.after.lstrip().startswith((":", ";", "="))
        near = previous is not None and previous.end >= start - len(self.before)
        earlier = previous if near else None
        self.is_chained = earlier is not None
        self.follows_unvote = (
            earlier is not None and earlier.unvotes and earlier.style == self.style
        )
        # In "VOTE: vote Bo", the second verb stands as the first does.
        self.repeats: Standing = ""
        if (
            earlier
            and earlier.style == self.style
            and not _WORD.search(page.text, earlier.end, start)
        ):
            self.repeats = earlier.standing
        self.standing: Standing = self._standing()

    def _standing(self) -> Standing:
        """How surely this is meant as a vote. Empty if it is talk."""
        before = self.before
        if self.style == CODE or before.endswith(("[/", "[\\", "{/", "]/", "[ /")):
            return ""
        if (self.match["prefix"] or "").lower() in words.TALK_BEFORE:
            return ""
        if before.endswith("["):
            return self._standing_in_brackets()
        if self.style == TAG and self.page.styles[self.start - 1] != TAG:
            return "firm"
        if before.endswith(('"', "“", "'", "‘")):
            return ""
        if self.repeats and not self.match["odd"]:
            return self.repeats
        if self.style == PLAIN:
            return "" if self.match["odd"] else self._standing_in_plain_text()
        return self._standing_in_bold()

    def _standing_in_brackets(self) -> Standing:
        if _CLOSER.search(self.after):
            return "firm"
        if self.match["odd"] or self.match["short"]:
            return "tentative" if self.after.startswith("]") else ""
        opens_clause = not self._lead(self.before[:-1])
        if self.after.startswith(("]", ":", "=")):
            return "firm" if opens_clause else "tentative"
        return "tentative" if opens_clause else ""

    def _standing_in_plain_text(self) -> Standing:
        unmarked = self.before.rstrip("#/! ")
        mark = self.before[len(unmarked) :]
        lead = self._lead(unmarked)
        if mark.rstrip().endswith("##"):
            return "" if unmarked.endswith(('"', "“")) else "firm"
        if mark.endswith(("#", "/", "!")) and (not unmarked or mark.startswith(" ")):
            return "firm" if words.LEAD_INS.issuperset(lead) else "unmarked"
        if not words.LEAD_INS.issuperset(lead):
            return ""
        name = self.end + len(self.after) - len(self.after.lstrip(":] "))
        name_is_bold = self.has_colon and self.page.styles[name : name + 1] == BOLD
        if name_is_bold or _CLOSER.search(self.after[:50]):
            return "firm" if self.has_colon or self.after.startswith("]") else "tentative"
        said = _words_in(self.after)
        if self.has_colon and self.after.lstrip().startswith(":"):
            return "unmarked" if said or not lead else ""
        is_whole_line = not _WORD.search(self.before) or self.follows_unvote
        is_brief = (said or self.unvotes) and len(said) <= 2 and "?" not in self.after
        return "unmarked" if is_whole_line and is_brief else ""

    def _standing_in_bold(self) -> Standing:
        styles = self.page.styles[self.start - len(self.before) : self.start]
        phrase = self.before[len(styles.rstrip(self.style)) :]
        lead = self._lead(phrase)
        if not words.TALK_BEFORE.isdisjoint(lead):
            return ""
        is_led_in = words.LEAD_INS.issuperset(lead)
        if self.match["odd"]:
            if _WORD.search(phrase) and not self.follows_unvote:
                return ""
            is_misspelt = self.match["odd"].lower() not in ("voting", "voted")
            return "firm" if is_misspelt and self.has_colon else "tentative"
        if self.has_colon:
            return "firm" if len(lead) <= 2 else "tentative"
        if not is_led_in:
            return ""
        return "tentative" if _WORD.search(phrase) and not self.follows_unvote else "firm"

    def _lead(self, text: str) -> list[str]:
        """The words of its clause that come before the verb."""
        if not text or self.follows_unvote:
            return []
        return _words_in(_CLAUSE_END.split(text)[-1])

    def intent(self, following: "_Verb | None") -> Intent | None:
        limit = following.start if following else self.end + len(self.after)
        typed, is_outside = self._target(limit)
        said = _words_in(typed)
        is_explicit = self.has_colon or self.style == TAG or self.before.endswith("[")
        talk = words.TALK_OPENERS if len(said) > 1 else words.TALK_AFTER
        may_be_talk = bool(said) and said[0] in talk and not is_explicit
        if not typed and following and not self.unvotes:
            return None  # "Vote: Vote: Bo", "VOTE: unvote"
        if self.standing == "unmarked" or self.style == WHITE:
            return None if may_be_talk else self._unreadable(limit)
        if self.unvotes or _NO_VOTE.fullmatch(typed):
            is_appeal = not is_explicit and not words.APPEALS.isdisjoint(said[:2])
            is_aside = self.standing == "tentative" and len(said) > 2
            return None if is_appeal or is_aside else Intent("unvote", typed)
        if not typed:
            is_stray = self.is_chained or (not is_explicit and _WORD.search(self.before))
            return None if is_stray or self.standing != "firm" else self._unreadable(limit)
        is_loose = is_outside and not is_explicit
        return Intent("vote", typed, self.standing == "tentative" or may_be_talk or is_loose)

    def _unreadable(self, limit: int) -> Intent:
        return Intent("unreadable", " ".join(self.page.text[self.start : limit].split()))

    def _target(self, limit: int) -> tuple[str, bool]:
        """What was typed after the verb, and whether it lies outside the verb's own bold."""
        text, styles = self.page.text, self.page.styles
        start = _end_of(_SEPARATOR, text, self.end, limit)
        end = limit
        is_outside = self.style != PLAIN and styles[start : start + 1] != self.style
        if self.style != PLAIN and not is_outside:
            end = _end_of(
                _REST_OF_WORD, text, _end_of(_RUN[self.style], styles, start, limit), limit
            )
        if is_outside and self.unvotes:
            return "", True
        typed = _CLOSER.split(text[start:end], maxsplit=1)[0]
        return " ".join(typed.split()).strip(",;[ "), is_outside


def _end_of(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start
