"""The parts of a command: how each is read, shown in help, and made up by a bot."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from forumhost.engine import schedule
from forumhost.engine.asides import without_courtesy
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame, roster_of
from forumhost.engine.state import Seat
from forumhost.engine.words import say
from forumhost.reading import Certainty, Entry, Roster
from forumhost.text import Inline, listed

MAX_WORDS_IN_A_NAME = 6
LONGEST_NAME = 200
_WORD = re.compile(r"[^\s,]+")


class Refusal(Exception):
    """Raise it before changing anything. The reason goes privately to the sender."""

    def __init__(self, reason: Inline) -> None:
        self.reason = reason


class Missing(Refusal):
    """The words are not an attempt at this part, so an optional part is simply absent."""


class Read(NamedTuple):
    value: Any
    shown: str  # for the receipt
    rest: str


class Param(ABC):
    @property
    @abstractmethod
    def usage(self) -> str: ...

    @abstractmethod
    def read(self, game: AnyGame, said: Said, text: str) -> Read: ...

    def sample(self, rng: Random) -> str | None:
        """Something legal to type, if there is anything."""
        return None


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """The first few words and what follows them, longest run first."""
    for word in reversed(list(islice(_WORD.finditer(text), MAX_WORDS_IN_A_NAME))):
        yield text[: word.end()].strip(" ,"), text[word.end() :].lstrip(" ,")


def read_name(roster: Roster[int], text: str, names: Sequence[str]) -> tuple[int, str, str]:
    """The sure name at the start of `text`: its key, how it was typed, and the rest."""
    doubts: dict[int, str] = {}
    for typed, rest in _runs(text):
        match = roster.match_name(typed)
        if match.certainty is Certainty.SURE and match.key is not None:
            # "Alder Fnch" may be a slip for Alder Finch, so it is not Alder and a stray word.
            rivals = [
                key
                for key in doubts
                if key != match.key and names[key].casefold().startswith(typed.casefold())
            ]
            # "Bo's neighbour" is not Bo.
            is_possessive = rest and re.search("['’]s$", typed) and typed != names[match.key]
            if is_possessive:
                doubts = {match.key: typed}
                break
            if not rivals:
                return match.key, typed, rest
            doubts = dict.fromkeys([match.key, *rivals], doubts[rivals[0]])
            break
        doubts |= dict.fromkeys(match.candidates if match.key is None else [match.key], typed)
    if doubts:
        candidates = listed(names[key] for key in doubts)
        raise Refusal(say("param.unsure", typed=list(doubts.values())[-1], candidates=candidates))
    raise Missing(say("param.unknown", typed=text[:60]) if text else say("param.missing"))


@dataclass(frozen=True)
class Player(Param):
    """Gives a Seat. `among` must rest only on what the sender knows; `why` explains who is not."""

    among: Sequence[Seat]
    why: Inline = ""
    exact: bool = False

    @property
    def usage(self) -> str:
        return "PLAYER"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        roster = roster_of(tuple(Entry(seat.id, seat.names) for seat in game.seats))
        key, typed, rest = read_name(roster, text, [seat.name for seat in game.seats])
        seat = game.seats[key]
        if self.exact and typed.lstrip("@").casefold() != seat.name.casefold():
            raise Refusal(say("param.exact", player=seat.name))
        if seat not in self.among:
            why = self.why if seat.shown_alive else say("param.dead", player=seat.name)
            allowed = listed((other.name for other in self.among), say("nobody"))
            raise Refusal(say("param.barred", player=seat.name, why=why, allowed=allowed))
        return Read(seat, seat.name, rest)

    def sample(self, rng: Random) -> str | None:
        return rng.choice(self.among).name if self.among else None


@dataclass(frozen=True)
class Choice(Param):
    """Gives one of the options, which may be any names: roles, items, characters, yes and no."""

    options: Sequence[str]
    label: str = ""

    @property
    def usage(self) -> str:
        return self.label or "|".join(self.options)

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        roster = roster_of(tuple(Entry(i, (option,)) for i, option in enumerate(self.options)))
        try:
            key, _, rest = read_name(roster, text, self.options)
        except Missing:
            raise Missing(
                say("param.choose", options=listed(self.options, say("nobody")))
            ) from None
        return Read(self.options[key], self.options[key], rest)

    def sample(self, rng: Random) -> str | None:
        return rng.choice(self.options) if self.options else None


@dataclass(frozen=True)
class Number(Param):
    least: int
    most: int
    label: str = "NUMBER"

    @property
    def usage(self) -> str:
        return self.label

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        found = re.match(r"#?(\d{1,9})\b[\s,.:]*", text)
        if not found or not self.least <= int(found[1]) <= self.most:
            raise (Refusal if found else Missing)(
                say("param.number", least=self.least, most=self.most)
            )
        return Read(int(found[1]), found[1], text[found.end() :])

    def sample(self, rng: Random) -> str:
        return str(rng.randint(self.least, self.most))


@dataclass(frozen=True)
class Text(Param):
    """Gives the rest of the line and the lines below it, up to the next command."""

    max_characters: int = 10_000
    label: str = "TEXT"

    @property
    def usage(self) -> str:
        return self.label

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        text = text.lstrip(":").strip()
        if not text:
            raise Missing(say("param.missing"))
        if len(text) > self.max_characters:
            raise Refusal(say("param.too_long", length=len(text), most=self.max_characters))
        return Read(text, text, "")

    def sample(self, rng: Random) -> str:
        return rng.choice(("I have a hunch.", "Trust me on this.", "Watch the quiet ones."))


@dataclass(frozen=True)
class Words(Text):
    """Gives the rest of the line alone, so that what is written below it stays talk or commands."""

    max_characters: int = 200


@dataclass(frozen=True)
class Length(Param):
    """Gives seconds."""

    @property
    def usage(self) -> str:
        return "LENGTH"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        for typed, rest in _runs(text.removeprefix("by ").removeprefix("for ")):
            try:
                return Read(schedule.seconds(typed.rstrip(".")), typed, rest)
            except ValueError:
                continue
        raise Missing(say("param.length"))


class LookUp(Exception):
    """The engine cannot ask the forum who a name is, so its caller must."""

    def __init__(self, name: str) -> None:
        self.name = name


class Recall(Exception):
    """The engine keeps no earlier states, so its caller must fetch this phase's."""

    def __init__(self, phase: str) -> None:
        self.phase = phase


@dataclass(frozen=True)
class Member(Param):
    """Gives the forum account whose exact name is the rest of the line, or ends at a comma."""

    @property
    def usage(self) -> str:
        return "MEMBER"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        name = text.strip().removeprefix("@")
        if not name:
            raise Missing(say("param.missing"))
        clause = name[:LONGEST_NAME].partition(",")[0]
        for typed in filter(None, (name, without_courtesy(clause))):
            if typed not in said.members:
                raise LookUp(typed)
            if user := said.members[typed]:
                return Read(user, user.name, "")
        raise Refusal(say("param.no_member", typed=name))


@dataclass(frozen=True)
class Maybe(Param):
    """Gives None if the part is left out."""

    param: Param

    @property
    def usage(self) -> str:
        return f"[{self.param.usage}]"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        try:
            return self.param.read(game, said, text)
        except Missing:
            return Read(None, "", text)

    def sample(self, rng: Random) -> str:
        return (self.param.sample(rng) or "") if rng.random() < 0.5 else ""


@dataclass(frozen=True)
class After(Param):
    """A part that follows a fixed word, as in "by Cy". Once the word is typed, the part is owed."""

    word: str
    param: Param

    @property
    def usage(self) -> str:
        return f"{self.word} {self.param.usage}"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        found = re.match(rf"(?i)\W*((please|tonight)\W+)*{re.escape(self.word)}\b[\s:]*", text)
        if not found:
            raise Missing(say("param.missing"))
        rest = text[found.end() :]
        try:
            bare = rest.replace(")", " ", 1) if "(" in found[0] else rest
            value, shown, rest = self.param.read(game, said, bare)
        except Missing as missing:
            raise Refusal(missing.reason) from None
        return Read(value, f"{self.word} {shown}", rest)

    def sample(self, rng: Random) -> str | None:
        typed = self.param.sample(rng)
        return typed and f"{self.word} {typed}"


@dataclass(frozen=True)
class Several(Param):
    """Gives a list of different values, typed with spaces, commas or "and" between them."""

    param: Param
    least: int
    most: int

    @property
    def usage(self) -> str:
        one = self.param.usage
        return " ".join([one] * self.least) if self.least == self.most else f"{one}..."

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        found: list[Read] = []
        while len(found) < self.least or (text and len(found) <= self.most):
            found.append(self.param.read(game, said, text.removeprefix("and ")))
            text = found[-1].rest
            if len(found) == self.most and not _starts_with(self.param, game, said, text):
                break
        if len(found) > self.most or len({read.shown for read in found}) < len(found):
            raise Refusal(say("param.several", least=self.least, most=self.most))
        return Read([read.value for read in found], ", ".join(read.shown for read in found), text)

    def sample(self, rng: Random) -> str | None:
        wanted = rng.randint(self.least, self.most)
        drawn = dict.fromkeys(filter(None, (self.param.sample(rng) for _ in range(4 * wanted))))
        return ", ".join(islice(drawn, wanted)) if len(drawn) >= self.least else None


def _starts_with(param: Param, game: AnyGame, said: Said, text: str) -> bool:
    try:
        return bool(text and param.read(game, said, text.removeprefix("and ")))
    except Refusal:
        return False


def takes_text(param: Param) -> bool:
    """Whether it goes on into the lines below."""
    if isinstance(param, Maybe | After):
        return takes_text(param.param)
    return isinstance(param, Text) and not isinstance(param, Words)
