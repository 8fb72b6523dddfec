"""This game's catalogue."""

from collections.abc import Iterable

from forumhost.text import Inline, listed
from forumhost.wording import Catalogue

say = Catalogue(__package__)


def titled(talismans: Iterable[str]) -> Inline:
    return listed((f"the {talisman.title()}" for talisman in talismans), say("no_talisman"))
