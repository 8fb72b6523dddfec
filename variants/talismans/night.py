"""The statuses through which the powers meet in one night, and the defences against them."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto

from forumhost.engine import Seat
from forumhost.engine.night import Action, Night
from forumhost.text import Inline
from forumhost.variants.talismans.state import MOOSE, Once, Talisman, Zodiac, condition
from forumhost.variants.talismans.words import say


class Step(StrEnum):
    """In order. The numbers are those of the author's list."""

    SHOT = auto()  # 1
    HASTEN = auto()  # 2, and then 3: all that the hastened player does
    BLOCK = auto()  # 4a
    IMMOBILITY = auto()  # 4b
    ISOLATE = auto()  # 4c
    FLIGHT = auto()  # 4d
    SLOW = auto()  # 4e
    PROJECT = auto()  # 5
    ASTRAL = auto()  # 5
    PROTECT = auto()  # 6
    DRAGON = auto()  # 7
    MAFIA = auto()  # 8
    ENERGY = auto()  # 9
    BURN = auto()  # 10
    SUMMON = auto()  # 11
    MARK = auto()  # 11
    THEFT = auto()  # 12
    SEARCH = auto()  # 12
    WATCH = auto()  # 12
    LEARN = auto()  # 12


class Quality(StrEnum):
    """Traits of an action, beside the engine's."""

    SEARING = auto()  # isolation stops it at neither end
    CERTAIN = auto()  # nothing at its target stops it
    UNHURRIED = auto()  # the Rabbit does not move it
    BODILESS = auto()  # a projection's: what is done to the body leaves it be


class ZodiacNight(Night):
    game: Zodiac

    def __init__(self, game: Zodiac, actions: Iterable[Action]) -> None:
        super().__init__(game, actions)
        self.hastened: set[Seat] = set()
        self.felled: set[Seat] = set()  # at step 1, and so too soon to act
        self.isolated: set[Seat] = set()
        self.slowed: set[Seat] = set()
        self.postponed: list[Action] = []
        self.healed: set[Seat] = set()
        self.guards: dict[Seat, Seat] = {}
        self.seared: set[Seat] = set()  # and so out of isolation from step 10 on
        self.burned: set[Seat] = set()  # afresh
        self.departing: set[Seat] = set()  # as projections
        self.returning: set[Seat] = set()
        self.reports: list[tuple[Action, Callable[[], None]]] = []  # need the whole night

    # Setting out

    def resolve(self, actions: Sequence[Action]) -> None:
        """One by one, since here an action can stop another of its own step."""
        for action in actions:
            action.failure = self.hindrance(action)
            if action.failure is None:
                super().resolve([action])
                continue
            self.resolved.append(action)
            if action.actor in self.slowed:
                self.postponed.append(action)
            else:
                action.ability.fail(self, action)

    def hindrance(self, action: Action) -> Inline | None:
        """What keeps its actor from setting out, if anything."""
        actor = action.actor
        if self.has(action, Quality.BODILESS):
            return None
        if actor in self.felled:
            return say("failed.felled")
        if actor in self.slowed:
            return say("failed.slowed")
        if actor in self.blocked:
            return say("failed.blocked", player=self.blocked[actor].name)
        if actor in self.isolated and not self.has(action, Quality.SEARING):
            return say("failed.isolated", player=actor.name)
        if action.ability.step == Step.LEARN and actor not in self.departing:
            return say("failed.in_body")  # the Pig ended their isolation too late for the Sheep
        return None

    # Arriving

    def obstacle(self, action: Action) -> Inline | None:
        if not action.targets or self.has(action, Quality.CERTAIN):
            return None
        target = action.target
        if target in self.isolated and not self.has(action, Quality.SEARING):
            return say("failed.isolated", player=target.name)
        if target is not action.actor and self._spends(target, Talisman.RABBIT, Once.DODGE):
            return say("failed.dodged", player=target.name)
        return None

    def seen_visits(self, observer: Action) -> list[tuple[Seat, Seat]]:
        return [visit for visit in super().seen_visits(observer) if visit[0] is not visit[1]]

    def _spends(self, holder: Seat, talisman: Talisman, defence: Once) -> bool:
        """Use up a defence that works once for each holder, if it is there."""
        game = self.game
        return game.data.holds(holder, talisman) and condition(game, holder).spend(defence)

    # Harm and healing

    def is_dead(self, seat: Seat) -> bool:
        return not seat.alive or seat in self.deaths

    def attack(
        self, action: Action, target: Seat, *, unstoppable: bool = False, cause: str = "night"
    ) -> bool:
        if self.is_dead(target):
            action.failure = say("failed.dead", player=target.name)
        elif not unstoppable and (guard := self.guards.get(target)):
            action.note(say("journal.guarded", guard=guard.name))
            if guard not in self.isolated or self.has(action, Quality.SEARING):
                return self.attack(action, guard)
            action.failure = say("failed.isolated", player=guard.name)
        elif not unstoppable and (defence := self._defend(target)):
            action.failure = say(f"failed.{defence}", player=target.name)
        else:
            action.note(say("journal.killed", player=target.name))
            self.die(target, action.actor, cause)
        return action.failure is None

    def _defend(self, target: Seat) -> str:
        """The first defence that applies, which alone is spent."""
        if self.game.data.holds(target, Talisman.DOG):
            return "dog"
        if target in self.healed:
            return "healed"
        if target.id == MOOSE and condition(self.game, target).spend(Once.HIDE):
            return "hide"
        if self._spends(target, Talisman.BULL, Once.SAVE):
            condition(self.game, target).resting = True
            self.tell(target, say("result.saved"))
            return "bull"
        return ""

    def heal(self, seat: Seat) -> None:
        self.healed.add(seat)
        condition(self.game, seat).burned = False
