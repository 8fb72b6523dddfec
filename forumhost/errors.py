"""The error that means "the person running forumhost made a mistake"."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Shown as one plain message, with exit status 2 and no traceback."""


def nearest(typed: str, valid: Iterable[str]) -> str:
    """The valid word most like a mistyped one."""
    return "".join(get_close_matches(typed.lower(), list(valid), n=1, cutoff=0))


def unknown(what: str, typed: str, valid: Iterable[str]) -> UserError:
    closest = nearest(typed, valid)
    return UserError(f"unknown {what} '{typed}'" + (f"; did you mean '{closest}'?" * bool(closest)))
