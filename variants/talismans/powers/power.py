"""A power: who has it, what it is aimed at, and the ability that it sets going."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto

from forumhost.engine import Seat
from forumhost.engine.night import Ability, Action, Night
from forumhost.text import Inline
from forumhost.variants.talismans.night import ZodiacNight
from forumhost.variants.talismans.state import Act, Talisman, Zodiac
from forumhost.variants.talismans.words import say

# What else people type for a command.
_SPELLINGS = {
    "astral learn": ["sheep learn"],
    "astral message": ["sheep message", "astral message to"],
    "astral return": ["sheep return"],
    "monkey steal": ["monkey steal from"],
    "search": ["search for"],
    "shot": ["shoot"],
    "snake targets": ["snake target", "snake track"],
    "snake visitors": ["snake visitor", "snake watch"],
}


class Source(Enum):
    """Who has a power that comes with no talisman."""

    MAFIA = auto()
    PROJECTION = auto()
    LO_PEI = auto()
    MOOSE = auto()


class Aim(Enum):
    NOTHING = auto()
    ANYONE = auto()
    ANOTHER = auto()
    ANOTHER_OR_NOBODY = auto()
    MESSAGE = auto()  # another, and some words
    GUESS = auto()  # another, and all that they hold
    HIDDEN_TALISMAN = auto()


@dataclass(frozen=True)
class Power:
    ability: Ability
    source: Talisman | Source
    aim: Aim = Aim.ANYONE
    traits: Collection[str] = ()
    once: bool = False  # for each player
    effect: str = ""  # names the powers that are one for the rule against repeats
    extra: bool = False  # beside its actor's other orders, and outside the limit on targets
    # Why its actor cannot use it in the coming night, whatever the target, as far as they know.
    bar: Callable[[Zodiac, Seat], Inline | None] = lambda game, actor: None

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def spellings(self) -> list[str]:
        """Others that its command answers to."""
        spelled_out = self.name.replace("lopei", "lo pei").replace("moose", "super moose")
        return [spelled_out] * (spelled_out != self.name) + _SPELLINGS.get(self.name, [])

    @property
    def slot(self) -> str:
        """A sender's later order replaces their earlier one in the same slot."""
        return self.name if self.extra else self.source.name.lower()

    @property
    def help(self) -> Inline:
        return say(f"help.{self.name.replace(' ', '_')}")

    def use(self, act: Act) -> tuple[object, ...]:
        """What may not be the same two nights running."""
        sought = act.words if self.aim is Aim.HIDDEN_TALISMAN else ()
        return self.effect or self.name, act.target, sought


@dataclass(frozen=True)
class Deed(Ability):
    """An ability that needs this game's own statuses."""

    def perform(self, night: Night, action: Action) -> None:
        assert isinstance(night, ZodiacNight)
        self.do(night, action)

    @abstractmethod
    def do(self, night: ZodiacNight, action: Action) -> None: ...

    def touches(self, night: ZodiacNight, action: Action) -> Collection[Seat]:
        """Those on whom it falls, whether or not the order names them."""
        return action.targets


@dataclass(frozen=True)
class Errand(Deed):
    """Its actor cannot miss that it failed, and is told so in the same words whatever the cause."""

    def fail(self, night: Night, action: Action) -> None:
        night.tell(action.actor, say("result.failed", power=self.name))
