"""Scores a typed phrase against every name of a roster, and finds where the name in it ends."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from forumhost.reading import words
from forumhost.reading.likeness import (
    EXACT,
    FAINT,
    GOOD,
    INITIALS,
    PREFIX,
    STRONG,
    Spelling,
    fold,
    likeness,
    spelling,
)

NOBODY = -1  # the seat of "no elimination"

_MAX_WORDS = 6  # of a name that is not typed exactly
_MARGIN = 4  # by which the best score must beat the next
_POSSESSIVE = re.compile(r"['’]s$|(?<=[A-Z]{2})s$")
_TOKEN = re.compile(r"[^\s/,:(]+?(?:[/,:…]|\.{2,}|(?=[\s(]|$))|/")


class Fit(Struct, frozen=True):
    scores: dict[int, float] = {}  # by seat
    name: str = ""  # the words that were scored
    is_plain: bool = True  # the words around them leave no doubt that they are the name

    @property
    def best(self) -> float:
        return max(self.scores.values(), default=0)

    @property
    def leader(self) -> int | None:
        return max(self.scores, key=self.scores.__getitem__, default=None)

    @property
    def leaders(self) -> list[int]:
        """The seats that fit well enough, and too nearly alike to choose between."""
        enough = max(self.best - _MARGIN, FAINT - 1)
        return [seat for seat, score in self.scores.items() if score > enough]


class Names:
    def __init__(self, seats: Sequence[tuple[str, ...]]) -> None:
        self._seats = seats
        self._exact: dict[str, list[int]] = {}
        for seat, names in enumerate(seats):
            for name in names:
                self._exact.setdefault(fold(name), []).append(seat)

    def fit_name(self, typed: str) -> Fit:
        """The whole text as one name."""
        return self._exactly(typed) or Fit(self._score(typed), typed, not _is_common(typed))

    def fit_phrase(self, typed: str) -> Fit:
        """The name that opens the text."""
        if exact := self._exactly(typed):
            return exact
        tokens = _TOKEN.findall(typed)
        fit, length = self._opening(tokens)
        for _ in range(_MAX_WORDS):
            if len(tokens) < 2 or fit.best >= PREFIX or fold(tokens[0]) not in words.FILLERS:
                break
            tokens = tokens[1:]
            fit, length = self._opening(tokens)
        if fit.best < FAINT:
            return self._later_word(tokens)
        if other := self._second_name(fit.name, tokens[length:]):
            return Fit(dict.fromkeys(fit.leaders + other.leaders, PREFIX), typed)
        return fit

    @cached_property
    def _spellings(self) -> list[tuple[int, Spelling]]:
        return [(seat, spelling(name)) for seat, names in enumerate(self._seats) for name in names]

    def _exactly(self, typed: str) -> Fit | None:
        seats = self._exact.get(fold(typed))
        if not seats:
            return None
        if len(seats) > 1:  # names that differ only in punctuation or accents
            forms = {typed.casefold(), typed.casefold().strip("@.,!: ")}
            seats = [s for s in seats if forms & set(map(str.casefold, self._seats[s]))] or seats
        return Fit(dict.fromkeys(seats, EXACT), typed)

    def _score(self, typed: str) -> dict[int, float]:
        wanted = spelling(_POSSESSIVE.sub("", typed))
        scores: dict[int, float] = {}
        if not wanted.whole or wanted.whole in words.PRONOUNS:
            return scores
        for seat, name in self._spellings:
            if (score := likeness(wanted, name)) > scores.get(seat, 0):
                scores[seat] = score
        if wanted.whole in words.NO_ELIMINATION:
            return dict.fromkeys([NOBODY, *(s for s in scores if scores[s] >= PREFIX)], EXACT)
        if wanted.whole in words.MAYBE_NO_ELIMINATION:
            scores[NOBODY] = INITIALS
        elif wanted.whole.startswith("no") and len(wanted.whole) > 4:
            score = max(likeness(wanted, spelling(phrase)) for phrase in words.NO_ELIMINATION)
            if score >= GOOD:
                scores[NOBODY] = min(score, INITIALS)
        return scores

    def _opening(self, tokens: Sequence[str]) -> tuple[Fit, int]:
        """The run of opening words that best fits a name, and its length."""
        best, best_length = Fit(), 0
        for length in range(1, len(tokens) + 1):
            fit = self._exactly(" ".join(tokens[:length]))
            if not fit:
                is_settled = best.best == EXACT and _is_common(tokens[best_length])
                fit = Fit() if is_settled else self._roughly(tokens, length, best)
            # A longer run explains more, so "Alder Fnch" is Alder Finch even with Alder playing.
            explains_more = fit.best >= STRONG and fit.leader != best.leader
            is_punctuation = length > 1 and not words.split(tokens[length - 1])
            if fit.scores and not is_punctuation and (explains_more or fit.best >= best.best):
                best, best_length = fit, length
        return best, best_length

    def _roughly(self, tokens: Sequence[str], length: int, shorter: Fit) -> Fit:
        run, is_all = " ".join(tokens[:length]), length == len(tokens)
        if length > _MAX_WORDS or (shorter.best >= GOOD and _is_common(tokens[length - 1])):
            return Fit()
        is_common, ends_name = _is_common(run), is_all or _ends_name(tokens, length)
        if is_common and not is_all:
            return Fit()
        fit = Fit(self._score(run), run, ends_name and not is_common)
        if fit.best == EXACT:
            return Fit(fit.scores, run)
        if fit.leader == NOBODY and not ends_name:
            return Fit()  # "Nobody Else" is someone's name
        is_doubtful = not ends_name or fold(tokens[0]) in words.NEGATIONS
        return Fit() if is_doubtful and fit.best < GOOD else fit

    def _later_word(self, tokens: Sequence[str]) -> Fit:
        """As in "that liar Bo"."""
        if len(tokens) > 4 or not words.NEGATIONS.isdisjoint(map(fold, tokens)):
            return Fit()
        fits = (self.fit_name(token) for token in tokens[1:] if not _is_common(token))
        named = (seat for fit in fits if fit.best >= PREFIX for seat in fit.leaders)
        return Fit(dict.fromkeys(named, FAINT), is_plain=False)

    def _second_name(self, first: str, rest: Sequence[str]) -> Fit | None:
        """As in "Bo or Cy", "Bo/Cy", "Bo, Cy" and "Bo, no wait, Cy"."""
        if not rest:
            return None
        if rest[0] in ("/", "&") or fold(rest[0]) in words.ALTERNATIVES:
            fit = self._opening(rest[1:])[0]
        elif len(aside := list(takewhile(_is_second_thought, rest))) > 1:
            fit = self._opening(rest[len(aside) :])[0]
        elif first.endswith("/"):
            fit = self._opening(rest)[0]
        else:
            return self._exactly(" ".join(rest)) if first.endswith(",") else None
        return fit if fit.best >= PREFIX else None


def _is_common(text: str) -> bool:
    return all(fold(word) in words.COMMON for word in text.split())


def _is_second_thought(token: str) -> bool:
    return words.SECOND_THOUGHTS.issuperset(words.split(token))


def _ends_name(tokens: Sequence[str], length: int) -> bool:
    """Whether what follows the first `length` words is plainly no part of a name."""
    last, following = tokens[length - 1], tokens[length]
    return not last[-1].isalnum() or not following[0].isalpha() or _is_common(following)
