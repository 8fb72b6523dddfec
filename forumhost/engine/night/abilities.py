"""The abilities that most games have."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from forumhost.engine.night.actions import Ability, Action, Step
from forumhost.engine.night.night import Night, Shield
from forumhost.engine.night.words import say
from forumhost.engine.state import Seat
from forumhost.engine.summaries import names
from forumhost.text import Inline


@dataclass(frozen=True)
class Block(Ability):
    name: str = "block"
    step: str = Step.BLOCK
    interferes = True

    def perform(self, night: Night, action: Action) -> None:
        night.blocked.setdefault(action.target, action.actor)


@dataclass(frozen=True)
class Jail(Block):
    """Blocks and protects at once. To set the two apart in a fixed order, use two actions."""

    name: str = "jail"
    step: str = Step.JAIL
    kills: int | None = None

    def perform(self, night: Night, action: Action) -> None:
        super().perform(night, action)
        night.shield(action.target, Shield(action.actor, self.kills))


@dataclass(frozen=True)
class Redirect(Ability):
    """Sends the first target's actions to the second, whom it does not visit."""

    name: str = "redirect"
    step: str = Step.REDIRECT
    interferes = True

    def perform(self, night: Night, action: Action) -> None:
        night.redirected.setdefault(action.target, action.targets[1])

    def visited(self, targets: Sequence[Seat]) -> Sequence[Seat]:
        return targets[:1]

    def destinations(self, action: Action, reach: set[Seat]) -> Collection[Seat]:
        return action.targets[1:]


@dataclass(frozen=True)
class Swap(Ability):
    """Actions on either target land on the other."""

    name: str = "swap"
    step: str = Step.SWAP
    interferes = True
    follows_swaps = False

    def perform(self, night: Night, action: Action) -> None:
        night.swaps.append((action.targets[0], action.targets[1]))
        # Swaps that overlap apply in the order given, however late one was resolved.
        order = [each.targets for each in night.actions if isinstance(each.ability, Swap)]
        night.swaps.sort(key=lambda pair: [tuple(targets) for targets in order].index(pair))

    def can_change(
        self, action: Action, reach: set[Seat], other: Action, other_reach: set[Seat]
    ) -> bool:
        return other.ability.follows_swaps and not reach.isdisjoint(other_reach)

    def destinations(self, action: Action, reach: set[Seat]) -> Collection[Seat]:
        return reach


@dataclass(frozen=True)
class Protect(Ability):
    name: str = "protect"
    step: str = Step.PROTECT
    kills: int | None = None  # how many it stops; None for all

    def perform(self, night: Night, action: Action) -> None:
        night.shield(action.target, Shield(action.actor, self.kills))


@dataclass(frozen=True)
class Bodyguard(Ability):
    """Dies in the target's place, for one kill."""

    name: str = "guard"
    step: str = Step.PROTECT
    strikes_back: bool = False

    def perform(self, night: Night, action: Action) -> None:
        shield = Shield(action.actor, 1, sacrifice=True, strikes_back=self.strikes_back)
        night.shield(action.target, shield)


@dataclass(frozen=True)
class Kill(Ability):
    name: str = "kill"
    step: str = Step.KILL
    unstoppable: bool = False
    cause: str = "night"

    def perform(self, night: Night, action: Action) -> None:
        night.attack(action, action.target, unstoppable=self.unstoppable, cause=self.cause)


@dataclass(frozen=True)
class Investigation(Ability):
    """Tells its actor something. Every way of failing reads the same."""

    step: str = Step.INVESTIGATE

    @abstractmethod
    def result(self, night: Night, action: Action) -> Inline:
        """Name `action.ordered`, not `targets`, or the result gives away a redirection."""

    def perform(self, night: Night, action: Action) -> None:
        result = self.result(night, action)
        night.tell(action.actor, result)
        action.note(say("journal.result", result=result))

    def fail(self, night: Night, action: Action) -> None:
        night.tell(action.actor, self.no_result)

    @property
    def no_result(self) -> Inline:
        return say("result.none", ability=self.name)


@dataclass(frozen=True)
class Track(Investigation):
    name: str = "track"

    def result(self, night: Night, action: Action) -> Inline:
        visited = (to for visitor, to in night.seen_visits(action) if visitor is action.target)
        return say("result.track", player=action.ordered[0].name, visited=_in_seat_order(visited))


@dataclass(frozen=True)
class Watch(Investigation):
    name: str = "watch"

    def result(self, night: Night, action: Action) -> Inline:
        visitors = (visitor for visitor, to in night.seen_visits(action) if to is action.target)
        return say("result.watch", player=action.ordered[0].name, visitors=_in_seat_order(visitors))


@dataclass(frozen=True)
class DetectMotion(Investigation):
    """Learns whether the target made or received a visit, but not which."""

    name: str = "detect"

    def result(self, night: Night, action: Action) -> Inline:
        moved = any(action.target in visit for visit in night.seen_visits(action))
        return say("result.motion" if moved else "result.still", player=action.ordered[0].name)


def _in_seat_order(seats: Iterable[Seat]) -> Inline:
    """The order of the visits would hint at their abilities."""
    return names(sorted(set(seats), key=lambda seat: seat.id))
