"""How an order is read, and the parts of a command that only this game has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from forumhost.engine import (
    AnyGame,
    Choice,
    Command,
    Entry,
    Param,
    Player,
    Read,
    Refusal,
    Said,
    Seat,
)
from forumhost.engine.asides import mentions, without_reason
from forumhost.engine.game import roster_of
from forumhost.engine.params import read_name
from forumhost.variants.talismans.state import NPC_NAMES, Talisman, bodies
from forumhost.variants.talismans.words import say

NONE = "none"

# What may follow a choice whose end could not otherwise be told from a slip.
_ASIDE = r"$|[.!(]|(please|thanks|tonight|because|since)\b"
_NO_NAME = re.compile(_ASIDE, re.IGNORECASE)
_ONESELF = re.compile(r"(on )?(me|myself|self)\b[\s,]*", re.IGNORECASE)
_BY = re.compile(r"\W*((please|tonight|talismans?)\W+)*(by|executor)\b[\s:]*", re.IGNORECASE)
_END_OF_GUESS = re.compile(rf"{_ASIDE}|(by|executor|or|if|unless)\b|\?", re.IGNORECASE)


class NightOrder(Command):
    """Stricter than other commands: a stray name anywhere may be a target, executor or guess."""

    def read(self, game: AnyGame, said: Said, text: str) -> tuple[list[Any], str]:
        values, understood = super().read(game, said, text)
        typed = without_reason(text)
        for names in self._choices(game):
            if mentions(typed, names) and not mentions(understood, names):
                raise Refusal(say("order.stray", name=names[0], understood=understood))
        return values, understood

    def _choices(self, game: AnyGame) -> Iterator[tuple[str, ...]]:
        yield from (seat.names for seat in bodies(game))
        if any(isinstance(param, Guess | Named) for param in self.params):
            yield from ((talisman.title(),) for talisman in Talisman)


def _starts_with_a_name(game: AnyGame, text: str) -> bool:
    names = (name for seat in game.seats for name in seat.names)
    return any(re.match(rf"(?i){re.escape(name)}(?!\w)", text) for name in names)


@dataclass(frozen=True)
class Target(Player):
    """A player or an NPC, living or dead. "Me" is the sender."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        seat, rest = self._find(game, said, text)
        if seat not in self.among:
            raise Refusal(self.why)
        return Read(seat, seat.name, rest)

    def _find(self, game: AnyGame, said: Said, text: str) -> tuple[Seat, str]:
        sender, oneself = game.seat_of(said.author), _ONESELF.match(text)
        if sender and oneself and not _starts_with_a_name(game, text):
            return sender, text[oneself.end() :]
        everyone = bodies(game)
        taken = {name.casefold() for seat in game.seats for name in seat.names}
        entries = (Entry(key, _names(seat, taken)) for key, seat in enumerate(everyone))
        key, _, rest = read_name(roster_of(tuple(entries)), text, [s.name for s in everyone])
        return everyone[key], rest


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
        if _NO_NAME.match(text) and not _starts_with_a_name(game, text):
            return Read(None, "", "")
        return super().read(game, said, text)


@dataclass(frozen=True)
class Executor(Target):
    """Gives None if no other is named, and so the sender carries the order out."""

    @property
    def usage(self) -> str:
        return "[by PLAYER]"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        if not (by := _BY.match(text)):
            if any(self._names_one(game, line) for line in said.body.lines):
                raise Refusal(say("order.executor_astray"))
            return Read(None, "", text)
        seat, name, rest = super().read(game, said, text[by.end() :])
        return Read(seat, f"by {name}", rest)

    def _names_one(self, game: AnyGame, line: str) -> bool:
        by = _BY.match(line)
        return bool(by and _starts_with_a_name(game, line[by.end() :].removeprefix("@")))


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
        text = re.sub(r"(?i)^(has|holds|with) ", "", text)
        text = re.sub(r"(?i)^(nothing|no talismans?)\b", NONE, text)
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
