"""What an ability is, and one use of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from forumhost.engine.state import Seat
from forumhost.text import Inline

if TYPE_CHECKING:
    from forumhost.engine.night.night import Night


class Step(StrEnum):
    """In the order in which natural action resolution breaks a loop."""

    COPY = "copy"
    HIDE = "hide"
    SWAP = "swap"
    BLOCK = "block"
    JAIL = "jail"  # half block and half protection, so a plain block beats it
    REDIRECT = "redirect"
    PROTECT = "protect"
    OTHER = "other"
    KILL = "kill"
    RECRUIT = "recruit"
    INVESTIGATE = "investigate"


class Trait(StrEnum):
    """Held by a seat, or by one action."""

    UNBLOCKABLE = "unblockable"
    UNSTOPPABLE = "unstoppable"  # its kills pass every shield
    UNSEEN = "unseen"  # its visits escape tracking, watching and motion detection
    RETALIATES = "retaliates"  # strikes back at the attacker who kills it
    EXPLODES = "explodes"  # strikes back at every attacker who gets through


@dataclass(frozen=True)
class Ability(ABC):
    name: str  # as the journal shows it
    step: str = Step.OTHER
    visits: bool = True

    interferes: ClassVar[bool] = False  # it can stop or move other actions: see `can_change`
    follows_swaps: ClassVar[bool] = True

    @abstractmethod
    def perform(self, night: "Night", action: "Action") -> None:
        """Take effect. Called only if nothing has stopped the action."""

    def fail(self, night: "Night", action: "Action") -> None:  # noqa: B027
        """Called instead of `perform` if something has."""

    def visited(self, targets: Sequence[Seat]) -> Sequence[Seat]:
        """The targets that it acts on. They come first, and the rest are only named."""
        return targets

    def can_change(
        self, action: "Action", reach: set[Seat], other: "Action", other_reach: set[Seat]
    ) -> bool:
        """Whether `action` might stop or move `other`. A reach is all whom one might land on."""
        return other.actor in reach

    def destinations(self, action: "Action", reach: set[Seat]) -> Collection[Seat]:
        """Where it might send an action that it changes."""
        return ()


@dataclass(eq=False)
class Action:
    actor: Seat
    ability: Ability
    targets: Sequence[Seat] = ()  # as ordered, and once it has begun, where it landed
    words: Sequence[str] = ()  # any other choices in the order
    traits: Collection[str] = ()  # beside those of its actor

    ordered: Sequence[Seat] = field(init=False)
    went: bool = field(init=False, default=False)  # it was not blocked, so its visits were made
    failure: Inline | None = field(init=False, default=None)
    notes: list[Inline] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self.ordered = self.targets

    @property
    def target(self) -> Seat:
        return self.targets[0]

    def note(self, what: Inline) -> None:
        """Add a sentence to this action's line in the journal."""
        self.notes.append(what)
