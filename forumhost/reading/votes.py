"""Turns the verbs of a post into what its author meant by them."""

import re
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from forumhost.reading import words
from forumhost.reading.literal import apply_literal_markup
from forumhost.reading.verbs import CLOSER, Standing, Verb, verbs_in
from forumhost.reading.visible import BOLD, DOUBTFUL, PLAIN, REACH, TAG, Visible

_SEPARATOR = re.compile(r"\s*(?:[:：;=|\]>→]|[-–—](?!\w))*\s*")
_RUN = {style: re.compile(f"{style}*") for style in (BOLD, TAG, DOUBTFUL)}
_REST_OF_WORD = re.compile(r"\w*")
_REST_OF_LINE = re.compile(".*")
_NO_VOTE = re.compile(r"(?:no ?vote|not voting)\W*", re.IGNORECASE)


class Intent(Struct, frozen=True):
    """An "unreadable" one looks like an attempt to vote, but is not counted."""

    kind: Literal["vote", "unvote", "unreadable"]
    typed: str
    tentative: bool = False  # it may be talk, so it is a vote only if it plainly names someone


def votes_in(page: Visible, own_verbs: tuple[str, ...]) -> list[Intent]:
    page = apply_literal_markup(page)
    verbs = verbs_in(page, own_verbs)
    intents = (
        _intent(page, verb, following if following and following.previous else None)
        for verb, following in zip_longest(verbs, verbs[1:])
    )
    return [intent for intent in intents if intent]


def _intent(page: Visible, verb: Verb, following: Verb | None) -> Intent | None:
    """`following` is the next verb on the line, where this one's words must end."""
    limit = following.start if following else verb.end + len(verb.after)
    typed, is_outside = _target(page, verb, limit)
    if not typed and following and not verb.unvotes:
        return None  # "Vote: Vote: Bo", "VOTE: unvote"
    said = words.split(typed)
    may_be_talk = _may_be_talk(verb, said)
    if verb.standing is Standing.UNMARKED or verb.style == DOUBTFUL:
        return None if may_be_talk else _unreadable(page, verb, limit)
    is_tentative = verb.standing is Standing.TENTATIVE
    if verb.unvotes or _NO_VOTE.fullmatch(typed):
        is_appeal = not verb.is_explicit and not words.APPEALS.isdisjoint(said[:2])
        return None if is_appeal or (is_tentative and len(said) > 2) else Intent("unvote", typed)
    is_in_sentence = not verb.is_explicit and (len(said) > 3 or bool(words.split(verb.before)))
    if typed:
        return Intent("vote", typed, is_tentative or may_be_talk or (is_outside and is_in_sentence))
    if is_tentative or is_in_sentence or (verb.previous and not verb.previous.unvotes):
        return None
    below = _name_below(page, verb, limit)
    return Intent("vote", below) if below else _unreadable(page, verb, limit)


def _may_be_talk(verb: Verb, said: list[str]) -> bool:
    if not said or verb.has_colon or verb.after.startswith("]"):
        return False
    if verb.is_explicit:
        return said[0] == "count"
    return said[0] in (words.TALK_OPENERS if len(said) > 1 else words.TALK_AFTER)


def _unreadable(page: Visible, verb: Verb, limit: int) -> Intent:
    touching = len(verb.before) - len(verb.before.rstrip("[#/!"))
    start = verb.start - (len(verb.before) if verb.is_closer else touching)
    return Intent("unreadable", " ".join(page.text[start:limit].split()))


def _target(page: Visible, verb: Verb, limit: int) -> tuple[str, bool]:
    """What was typed after the verb, and whether that lies outside the verb's own bold."""
    start = _end_of(_SEPARATOR, page.text, verb.end, limit)
    if verb.style == PLAIN:
        return _tidy(page.text[start:limit]), False
    if page.styles[start : start + 1] != verb.style:
        return "" if verb.unvotes else _tidy(page.text[start:limit]), True
    end = _end_of(_RUN[verb.style], page.styles, start, limit)
    if page.text[end - 1 : end].isalnum():
        end = _end_of(_REST_OF_WORD, page.text, end, limit)
    return _tidy(page.text[start:end]), False


def _name_below(page: Visible, verb: Verb, line_end: int) -> str:
    """The next line, as far as it is still in the verb's bold or tag."""
    start = _end_of(_SEPARATOR, page.text, line_end, line_end + REACH)
    end = _end_of(_REST_OF_LINE, page.text, start, start + REACH)
    if verb.style != PLAIN:
        return _tidy(page.text[start : _end_of(_RUN[verb.style], page.styles, start, end)])
    is_open = verb.opens_tag and not CLOSER.search(verb.after)
    is_closed_below = CLOSER.search(page.text, start, end + len("\n [/"))
    return _tidy(page.text[start:end]) if is_open and is_closed_below else ""


def _tidy(text: str) -> str:
    typed = " ".join(CLOSER.split(text, maxsplit=1)[0].split()).rstrip(",;[/ ").lstrip(",; ")
    return typed if "[" in typed else typed.removesuffix("]")


def _end_of(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start
