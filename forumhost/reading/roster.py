"""Matches what someone typed to a player, and says how certain that is."""

from collections.abc import Hashable, Iterable
from enum import Enum
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from forumhost.reading import words
from forumhost.reading.fitting import NOBODY, Fit, Names
from forumhost.reading.likeness import EXACT, GOOD, PREFIX, fold
from forumhost.reading.votes import Intent

K = TypeVar("K", bound=Hashable)

_MAX_TYPED = 200  # characters; no name is as long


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


class Roster(Generic[K]):
    def __init__(self, entries: Iterable[Entry[K]], no_elimination: K | None = None) -> None:
        self._entries = list(entries)
        self._no_elimination = no_elimination
        self._names = Names([entry.names for entry in self._entries])

    @lru_cache(maxsize=4096)  # noqa: B019 - a roster never changes
    def read(self, intent: Intent, voter: K | None = None) -> Match[K]:
        """Whom a vote is for. Given the `voter`, "Vote: myself" can be read too."""
        fit = self._names.fit_phrase(intent.typed[:_MAX_TYPED])
        if intent.tentative:
            if not _is_more_than_talk(intent.typed, fit):
                return Match(Certainty.IGNORED, None)
            return self._decide(Fit(fit.scores, fit.name, is_plain=False))
        if voter is not None and not fit.scores and fold(intent.typed) in words.ONESELF:
            return Match(Certainty.GUESS, voter)
        return self._decide(fit)

    def match(self, typed: str) -> Match[K]:
        """The player named at the start of the text. Other words may follow."""
        return self._decide(self._names.fit_phrase(typed[:_MAX_TYPED]))

    @lru_cache(maxsize=4096)  # noqa: B019 - a roster never changes
    def match_name(self, typed: str) -> Match[K]:
        """The player named by the whole text."""
        return self._decide(self._names.fit_name(typed[:_MAX_TYPED]))

    def _decide(self, fit: Fit) -> Match[K]:
        leaders = fit.leaders
        living = [seat for seat in leaders if seat == NOBODY or self._entries[seat].living]
        if leaders and not living:
            return Match(
                Certainty.DEAD, self._entries[max(leaders, key=fit.scores.__getitem__)].key
            )
        if len(living) > 1 and fit.best == EXACT and NOBODY not in living:
            # One person has sat in two seats, and the name is theirs where they sit now.
            name = fold(fit.name)
            living = [s for s in living if fold(self._entries[s].names[0]) == name] or living
        keys = (self._no_elimination if s == NOBODY else self._entries[s].key for s in living)
        candidates = tuple(key for key in keys if key is not None)
        if len(candidates) != 1 or max(map(fit.scores.__getitem__, living)) < fit.best:
            return Match(Certainty.UNCLEAR, None, candidates)
        is_alone = sum(score >= PREFIX for score in fit.scores.values()) == 1
        is_sure = fit.is_plain and (is_alone or (fit.best == EXACT and NOBODY not in leaders))
        return Match(Certainty.SURE if is_sure else Certainty.GUESS, candidates[0])


def _is_more_than_talk(typed: str, fit: Fit) -> bool:
    """With Will and Count Ada playing, "vote will stay" and "vote count" still name nobody."""
    said, named = words.split(typed), words.split(fit.name)
    if said and said[0] in words.TALK_OPENERS:
        if said[0] == "on":
            return said[1:] == named and fit.best >= PREFIX
        return fit.best == EXACT and named[:1] == said[:1] and (len(named) > 1 or said == named)
    return fit.best >= (GOOD if fit.is_plain else PREFIX)
