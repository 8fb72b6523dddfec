"""What a role can be asked about, and how each kind of request is read."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from forumhost.engine import Choice, Missing, Player, Refusal, Said, Seat
from forumhost.engine.asides import mentions, without_reason
from forumhost.text import Code, Inline, listed
from forumhost.variants.council.state import CouncilGame
from forumhost.variants.council.traits import TRAITS
from forumhost.variants.council.words import say


class Topic(ABC):
    """A request is kept as text. Its checks rest only on public facts."""

    example: str

    @abstractmethod
    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        """All that the seat may ask now."""

    @abstractmethod
    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        """The request at the start of the text, and what follows it."""

    def show(self, game: CouncilGame, request: str) -> str:
        """As a player would type it."""
        return request


def choose(
    game: CouncilGame, said: Said, text: str, known: Sequence[str], otherwise: Inline
) -> tuple[str, str]:
    try:
        chosen, _, rest = Choice(known).read(game, said, text)
    except Missing:
        raise Refusal(otherwise) from None
    return chosen, rest


def choose_role(
    game: CouncilGame, said: Said, text: str, known: Sequence[str], otherwise: Inline
) -> tuple[str, str]:
    return choose(game, said, re.sub(r"(?i)^the\s+", "", text), known, otherwise)


class Nothing(Topic):
    example = ""

    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        return [""]

    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        return "", text


@dataclass(frozen=True)
class Houses(Topic):
    specific: bool
    example: str

    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        traits = (trait for trait in TRAITS.values() if trait.specific == self.specific)
        return [trait.name for trait in traits if any(map(trait.fits, game.data.characters))]

    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        allowed = self.requests(game, seat)
        for name in allowed:
            rest = TRAITS[name].read(text)
            if rest is not None and all(other.read(rest) is None for other in TRAITS.values()):
                return name, rest
        raise Refusal(say("refuse.trait", traits=listed(map(Code, allowed))))


class Resident(Topic):
    example = "NAME"

    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        return [character.name for character in game.data.living]

    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        # The dead are known too, so that their names never slide to the living.
        known = [character.name for character in game.data.characters]
        how = say("refuse.resident", names=listed(self.requests(game, seat)))
        name, rest = choose(game, said, text, known, how)
        if not game.data.named(name).alive:
            raise Refusal(say("refuse.dead_resident", name=name, how=how))
        # The last visit of a night brings dawn at once, with no time to correct it.
        afterthought = without_reason(rest)
        for other in self.requests(game, seat):
            if other != name and mentions(afterthought, [other]):
                raise Refusal(say("refuse.two_residents", name=name, other=other))
        return name, rest


class Colleague(Topic):
    """Kept as the seat's number, which outlasts a replacement."""

    example = "PLAYER"

    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        return [str(other.id) for other in game.living if other is not seat]

    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        others = [game.seats[int(request)] for request in self.requests(game, seat)]
        how = say("refuse.colleague", players=listed(other.name for other in others))
        try:
            other, _, rest = Player(others, say("refuse.yourself")).read(game, said, text)
        except Missing:
            raise Refusal(how) from None
        return str(other.id), rest

    def show(self, game: CouncilGame, request: str) -> str:
        return game.seats[int(request)].name


@dataclass(frozen=True)
class OneOfTheRoles(Topic):
    among: Callable[[CouncilGame], list[str]]
    example = "ROLE"

    def requests(self, game: CouncilGame, seat: Seat) -> list[str]:
        return self.among(game)

    def read(self, game: CouncilGame, seat: Seat, said: Said, text: str) -> tuple[str, str]:
        allowed = self.requests(game, seat)
        known = sorted({character.role for character in game.data.characters})
        how = say("refuse.role", roles=listed(allowed))
        role, rest = choose_role(game, said, text, known, how)
        if role not in allowed:
            raise Refusal(how)
        return role, rest
