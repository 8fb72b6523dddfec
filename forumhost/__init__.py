"""Hosts play-by-post games on forums."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forumhost.counting.counter import NO_ELIMINATION, VoteCounter

__all__ = ["NO_ELIMINATION", "VoteCounter"]


def __getattr__(name: str) -> object:
    """Import the counter on first use, so that the command line starts without an HTML parser."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("forumhost.counting.counter"), name)
