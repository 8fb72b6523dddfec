"""What a role is, and the night in which roles act."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from forumhost.engine import Seat
from forumhost.text import Inline
from forumhost.variants.council.state import BETRAYER, Character, CouncilGame, Village
from forumhost.variants.council.topics import Topic

Alignment = Literal["village", "neutral", "wolf"]
Type = Literal["investigative", "killer", "manipulative", "none"]


class Attack(NamedTuple):
    by: Character
    target: Character
    cause: Literal["kill", "remorse", "explosion", "gallows"] = "kill"
    recoils: bool = False  # if it lands, the attacker dies too


class Toll(NamedTuple):
    fatal: list[Attack]
    foiled: list[Attack]

    def kills(self, character: Character) -> bool:
        return any(attack.target is character for attack in self.fatal)


@dataclass
class Night:
    game: CouncilGame
    roles: Mapping[str, "Role"]
    visited: dict[int, Character]  # by seat
    guarded: list[Character] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)

    @property
    def village(self) -> Village:
        return self.game.data

    @property
    def number(self) -> int:
        return self.game.phase.number


class Errand(NamedTuple):
    """The one request that a role takes up tonight."""

    actor: Character
    request: str
    visitors: list[Seat]


class Role:
    """Keeps no state: what it does to a character is a status of that character."""

    name: str
    alignment: Alignment
    type: Type
    ruinous_to_hang = False

    def dying_blows(self, village: Village, dying: Character) -> Iterable[Attack]:
        return ()

    def may_live_beside(self, neighbours: list["Role"]) -> bool:
        return True


class Power(Role, ABC):
    """A role that can be visited.

    A night has three steps: every role `act`s, the attacks are reckoned, and every role `report`s.
    Only then does anyone die, so no result depends on the order of the roles.
    """

    topic: Topic
    verbs: tuple[str, ...] = ()  # that people type before the request
    once_a_game = False
    repeats = True  # may grant the same request on two nights running
    shuns_betrayer = False

    def receives(self, seat: Seat) -> bool:
        if seat.role == BETRAYER:
            return not self.shuns_betrayer
        return self.alignment != "wolf"

    def act(self, night: Night, errand: Errand) -> None:
        """Set statuses and make attacks."""

    @abstractmethod
    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        """What all of its visitors are told."""
