"""Matches what someone typed to a player."""

import re
from collections.abc import Hashable, Iterable
from enum import Enum
from typing import Generic, TypeVar

from anyascii import anyascii
from msgspec import Struct

from forumhost.reading.votes import Intent

K = TypeVar("K", bound=Hashable)

_NOBODY = {"nolynch", "noelim", "noelimination", "sleep", "abstain"}


class Certainty(Enum):
    SURE = "sure"
    GUESS = "guess"
    UNCLEAR = "unclear"
    DEAD = "dead"
    IGNORED = "ignored"  # no vote after all: pass over it in silence


class Entry(Struct, Generic[K], frozen=True):
    key: K
    names: tuple[str, ...]  # the current one first
    living: bool = True


class Match(Struct, Generic[K], frozen=True):
    certainty: Certainty
    key: K | None
    candidates: tuple[K, ...] = ()


def _fold(name: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(name).lower())


class Roster(Generic[K]):
    def __init__(self, entries: Iterable[Entry[K]], no_elimination: K | None = None) -> None:
        self._names = [(_fold(name), entry) for entry in entries for name in entry.names]
        self._no_elimination = no_elimination

    def match_name(self, typed: str) -> Match[K]:
        folded = _fold(typed)
        found = [entry for name, entry in self._names if name == folded]
        if not found and folded in _NOBODY and self._no_elimination is not None:
            return Match(Certainty.SURE, self._no_elimination)
        if not found and len(folded) >= 3:
            found = [entry for name, entry in self._names if name.startswith(folded)]
        keys = tuple(dict.fromkeys(entry.key for entry in found))
        if len(keys) != 1:
            return Match(Certainty.UNCLEAR, None, keys)
        return Match(Certainty.SURE if found[0].living else Certainty.DEAD, keys[0])

    def match(self, typed: str) -> Match[K]:
        words = typed.split()[:8]
        for length in range(len(words), 0, -1):
            found = self.match_name(" ".join(words[:length]))
            if found.key is not None or found.candidates:
                return found
        return Match(Certainty.UNCLEAR, None)

    def read(self, intent: Intent) -> Match[K]:
        return self.match(intent.typed)
