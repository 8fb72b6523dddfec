"""The everyday words that people write around a command, and the names among them."""

import re
from collections.abc import Iterable

_COURTESY = re.compile(r"(?i)(\b(please|now|thanks|thank you)|[\s.,!])+$")
_REASON = re.compile(r"(?i)\b(?:because|since)\b")


def without_courtesy(text: str) -> str:
    """As in "town doctor, please"."""
    return _COURTESY.sub("", text)


def without_reason(text: str) -> str:
    """A reason may name anyone, without casting doubt on the choice before it."""
    return _REASON.split(text)[0]


def mentions(text: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", text) for name in names)
