"""Matches what someone typed to a player."""

import re
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct

from forumhost.reading import words
from forumhost.reading.likeness import (
    EXACT,
    FAINT,
    GOOD,
    INITIALS,
    PREFIX,
    Spelling,
    fold,
    likeness,
    spelling,
)
from forumhost.reading.votes import Intent

K = TypeVar("K", bound=Hashable)

_MAX_TYPED = 200  # characters; no name is as long
_MAX_WORDS = 6  # of a name that is not typed exactly
_MARGIN = 4  # by which the best fit must beat the next
_NOBODY = -1  # the seat of "no elimination"
_POSSESSIVE = re.compile(r"['’]s$|(?<=[A-Z]{2})s$")
_TOKEN = re.compile(r"[^\s/,:(]+?(?:[/,:…]|\.{2,}|(?=[\s(]|$))|/")


class Certainty(Enum):
    SURE = "sure"
    GUESS = "guess"
    UNCLEAR = "unclear"
    DEAD = "dead"
    IGNORED = "ignored"  # no vote after all: pass over it in silence


class Entry(Struct, Generic[K], frozen=True):
    key: K
    names: tuple[str, ...]  # the current one, then old names, hydra heads and nicknames
    living: bool = True


class Match(Struct, Generic[K], frozen=True):
    certainty: Certainty
    key: K | None
    candidates: tuple[K, ...] = ()


Scores = dict[int, float]  # by place in the roster


class Roster(Generic[K]):
    def __init__(self, entries: Iterable[Entry[K]], no_elimination: K | None = None) -> None:
        self._entries = list(entries)
        self._no_elimination = no_elimination
        self._exact: dict[str, list[int]] = {}
        for seat, entry in enumerate(self._entries):
            for name in entry.names:
                self._exact.setdefault(fold(name), []).append(seat)

    def read(self, intent: Intent) -> Match[K]:
        """Whom a vote is for."""
        if not intent.tentative:
            return self.match(intent.typed)
        scores, is_clean = self._score_phrase(intent.typed)
        if is_clean and max(scores.values(), default=0) >= GOOD:
            return self._decide(scores, can_be_sure=False)
        return Match(Certainty.IGNORED, None)

    def match(self, typed: str) -> Match[K]:
        """The player named at the start of the text. Other words may follow."""
        return self._decide(*self._score_phrase(typed))

    def match_name(self, typed: str) -> Match[K]:
        """The player named by the whole text."""
        typed = typed[:_MAX_TYPED]
        scores = self._score_exactly(typed)
        return self._decide(scores or self._score(typed), bool(scores) or not _is_common(typed))

    @cached_property
    def _spellings(self) -> list[tuple[int, Spelling]]:
        entries = enumerate(self._entries)
        return [(seat, spelling(name)) for seat, entry in entries for name in entry.names]

    def _score_exactly(self, typed: str) -> Scores:
        seats = self._exact.get(fold(typed), ())
        if len(seats) < 2:
            return dict.fromkeys(seats, EXACT)
        # Names that fold alike, or one person who has sat in two seats.
        bare = typed.strip("@.,!: ")

        def closeness(seat: int) -> tuple[bool, ...]:
            entry = self._entries[seat]
            lowered = [name.casefold() for name in entry.names]
            is_literal = typed.casefold() in lowered or bare.casefold() in lowered
            return is_literal, entry.living, fold(entry.names[0]) == fold(typed)

        best = max(map(closeness, seats))
        return {seat: EXACT for seat in seats if closeness(seat) == best}

    def _score(self, typed: str) -> Scores:
        wanted = spelling(typed)
        scores: Scores = {}
        if not wanted.whole or wanted.whole in words.PRONOUNS:
            return scores
        for seat, name in self._spellings:
            if (score := likeness(wanted, name)) > scores.get(seat, 0):
                scores[seat] = score
        if wanted.whole in words.NO_ELIMINATION:
            rivals = {seat: EXACT for seat, score in scores.items() if score >= PREFIX}
            return {_NOBODY: EXACT, **rivals}
        if wanted.whole in words.MAYBE_NO_ELIMINATION:
            scores[_NOBODY] = INITIALS
        elif wanted.whole.startswith("no") and len(wanted.whole) > 4:
            phrases = (spelling(phrase) for phrase in words.NO_ELIMINATION)
            if (score := max(likeness(wanted, phrase) for phrase in phrases)) >= GOOD:
                scores[_NOBODY] = min(score, INITIALS)
        return scores

    def _score_phrase(self, typed: str) -> tuple[Scores, bool]:
        """Scores for the name that opens the text, and whether it is clear where that name ends."""
        typed = typed[:_MAX_TYPED]
        if scores := self._score_exactly(typed):
            return scores, True
        tokens = _TOKEN.findall(typed)
        scores, length = self._score_opening(tokens)
        while len(tokens) > 1 and fold(tokens[0]) in words.FILLERS and _best(scores) < PREFIX:
            tokens = tokens[1:]
            scores, length = self._score_opening(tokens)
        if _best(scores) < FAINT:
            return self._score_later_words(tokens) or scores, False
        name, rest = " ".join(tokens[:length]), tokens[length:]
        if rest and (name.endswith("/") or rest[0] in "/&" or fold(rest[0]) in words.ALTERNATIVES):
            other = self._score_opening(rest if name.endswith("/") else rest[1:])[0]
            if _best(other) >= PREFIX:
                return dict.fromkeys(self._leaders(scores) + self._leaders(other), PREFIX), True
        if _best(scores) == EXACT:
            return scores, True
        return scores, not _is_common(name) and _ends_name(tokens, length)

    def _score_opening(self, tokens: Sequence[str]) -> tuple[Scores, int]:
        """Scores for the run of opening words that best fits a name, and that run's length."""
        best: Scores = {}
        best_length = 0
        for length in range(1, len(tokens) + 1):
            run = " ".join(tokens[:length])
            if not tokens[length - 1].strip(".,!?/&:;-…") and length > 1:
                continue
            scores = self._score_exactly(run)
            if (
                not scores
                and length <= _MAX_WORDS
                and (len(tokens) == length or not _is_common(run))
            ):
                scores = self._score(_POSSESSIVE.sub("", run))
                if _is_common(tokens[length - 1]) and _best(best) >= GOOD:
                    continue
                if not _ends_name(tokens, length) and (
                    _best(scores) < GOOD or _leader(scores) == _NOBODY
                ):
                    continue
            # A longer run explains more, so "Alder Fnch" is Alder Finch even with Alder playing.
            explains_more = _best(scores) >= GOOD + 6 and _leader(scores) != _leader(best)
            if explains_more or _best(scores) >= max(_best(best), 1):
                best, best_length = scores, length
        return best, best_length

    def _score_later_words(self, tokens: Sequence[str]) -> Scores:
        """As in "that liar Bo"."""
        if len(tokens) > 4 or not words.NEGATIONS.isdisjoint(map(fold, tokens)):
            return {}
        found: Scores = {}
        for token in tokens[1:]:
            if not _is_common(token):
                scores = self._score_exactly(token) or self._score(token)
                found |= {seat: FAINT for seat, score in scores.items() if score >= PREFIX}
        return found

    def _leaders(self, scores: Scores) -> list[int]:
        enough = max(_best(scores) - _MARGIN, FAINT - 1)
        return [seat for seat in scores if scores[seat] > enough]

    def _decide(self, scores: Scores, can_be_sure: bool) -> Match[K]:
        leaders = self._leaders(scores)
        living = [seat for seat in leaders if seat == _NOBODY or self._entries[seat].living]
        if leaders and not living:
            return Match(Certainty.DEAD, self._entries[_leader(scores)].key)
        keys = (self._no_elimination if s == _NOBODY else self._entries[s].key for s in living)
        candidates = tuple(dict.fromkeys(key for key in keys if key is not None))
        if len(candidates) != 1 or scores[living[0]] < _best(scores):
            return Match(Certainty.UNCLEAR, None, candidates)
        rivals = sum(score >= PREFIX for score in scores.values())
        is_sure = can_be_sure and rivals == 1 and scores[living[0]] >= PREFIX
        return Match(Certainty.SURE if is_sure else Certainty.GUESS, candidates[0])


def _best(scores: Scores) -> float:
    return max(scores.values(), default=0)


def _leader(scores: Scores) -> int:
    return max(scores, key=scores.__getitem__, default=_NOBODY)


def _is_common(text: str) -> bool:
    return all(fold(word) in words.COMMON for word in text.split())


def _ends_name(tokens: Sequence[str], length: int) -> bool:
    """Whether what follows the first `length` words is plainly no part of a name."""
    if length == len(tokens):
        return True
    last, following = tokens[length - 1], tokens[length]
    return not last[-1].isalnum() or not following[0].isalpha() or _is_common(following)
