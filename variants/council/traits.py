"""The features of houses that the council can ask about."""

import re
from collections.abc import Callable
from typing import NamedTuple

from forumhost.text import Inline
from forumhost.variants.council.state import CHIMNEYS, SHADES, STREETS, Character
from forumhost.variants.council.words import say

_COUNTS = {2: "two", 3: "three"}
_ORDINALS = ("first", "second", "third", "fourth")


class Trait(NamedTuple):
    name: str
    specific: bool  # a street or a colour, rather than a shade or a number of chimneys
    spellings: str  # a pattern
    fits: Callable[[Character], bool]
    houses: Inline

    def read(self, text: str) -> str | None:
        """What follows the trait, if the text starts with it."""
        found = re.match(
            rf"(?i)(?:the )?(?:houses (?:with|in|on) )?(?:{self.spellings})(?: houses?)?\b[\s,.]*",
            text,
        )
        return text[found.end() :] if found else None


def _shade(shade: str) -> Trait:
    houses = say("houses.coloured", colour=shade)
    return Trait(shade, False, shade, lambda at: SHADES[at.colour] == shade, houses)


def _chimneys(count: int) -> Trait:
    spellings = rf"(?:{count}|{_COUNTS[count]})(?:[ -]?chimn(?:eys?|ies)|\W*$)"
    houses = say("houses.chimneys", count=count)
    return Trait(f"{count} chimneys", False, spellings, lambda at: at.chimneys == count, houses)


def _street(number: int) -> Trait:
    ordinal = STREETS[number - 1]
    spellings = (
        rf"(?:{ordinal}|{_ORDINALS[number - 1]})(?: street| st)?|street {number}"
        rf"|{number}(?: street|\W*$)"
    )
    houses = say("houses.street", street=ordinal)
    return Trait(f"{ordinal} street", True, spellings, lambda at: at.street == number, houses)


def _colour(colour: str) -> Trait:
    houses = say("houses.coloured", colour=colour)
    spellings = colour.replace("grey", "gr[ae]y")
    return Trait(colour, True, spellings, lambda at: at.colour == colour, houses)


TRAITS = {
    trait.name: trait
    for trait in (
        *map(_shade, dict.fromkeys(SHADES.values())),
        *map(_chimneys, CHIMNEYS),
        *map(_street, range(1, len(STREETS) + 1)),
        *map(_colour, SHADES),
    )
}
