"""The parts of a command that only this game has."""

import re
from dataclasses import dataclass

from forumhost.engine import AnyGame, Choice, Entry, Param, Player, Read, Refusal, Said, Seat
from forumhost.engine.game import roster_of
from forumhost.engine.params import read_name
from forumhost.variants.talismans.state import NPC_NAMES, Talisman, bodies
from forumhost.variants.talismans.words import say

NONE = "none"

# What may follow a choice whose end could not otherwise be told from a slip.
_ASIDE = r"$|[.!(]|(please|thanks|tonight|because|since)\b"
_ONESELF = re.compile(rf"{_ASIDE}|((on )?(me|myself|self))\b", re.IGNORECASE)
_END_OF_GUESS = re.compile(rf"{_ASIDE}|(by|or|if|unless)\b|\?", re.IGNORECASE)


@dataclass(frozen=True)
class Target(Player):
    """A player or an NPC, living or dead."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        everyone = bodies(game)
        taken = {name.casefold() for seat in game.seats for name in seat.names}
        entries = (Entry(key, _names(seat, taken)) for key, seat in enumerate(everyone))
        key, _, rest = read_name(roster_of(tuple(entries)), text, [s.name for s in everyone])
        if everyone[key] not in self.among:
            raise Refusal(self.why)
        return Read(everyone[key], everyone[key].name, rest)


def _names(seat: Seat, taken: set[str]) -> tuple[str, ...]:
    """A player called Moose keeps that name, and the NPC answers to his other."""
    npc_names = tuple(name for name in NPC_NAMES.get(seat.id, ()) if name.casefold() not in taken)
    return npc_names or seat.names


@dataclass(frozen=True)
class TargetOrNobody(Target):
    """Gives None only where that is plainly meant, so that a mistyped name is refused."""

    @property
    def usage(self) -> str:
        return "[PLAYER]"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        lowered = text.casefold()
        named = (name.casefold() for seat in self.among for name in seat.names)
        if _ONESELF.match(text) and not any(map(lowered.startswith, named)):
            return Read(None, "", "")
        return super().read(game, said, text)


@dataclass(frozen=True)
class Named(Choice):
    """One talisman, with or without "the"."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        return super().read(game, said, re.sub(r"(?i)^the ", "", text))


@dataclass(frozen=True)
class Guess(Param):
    """Gives talismans, or none. A wrong guess kills, so no word of it is passed over."""

    @property
    def usage(self) -> str:
        return f"{NONE}|TALISMAN..."

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        one, named = Named([*Talisman, NONE]), set[str]()
        while not named or not _END_OF_GUESS.match(text):
            word, rest = _first_word(re.sub(r"(?i)^(and |[&+] ?)?(the )?", "", text))
            named.add(one.read(game, said, word).value)
            text = rest
        if NONE in named and len(named) > 1:
            raise Refusal(say("limit.none_and_some"))
        guess = [talisman for talisman in Talisman if talisman in named]
        return Read(guess, ", ".join(guess) or NONE, text)


def _first_word(text: str) -> tuple[str, str]:
    word = re.split(r"[\s,.!?&+]", text, maxsplit=1)[0]
    return word, text[len(word) :].lstrip(" ,")
