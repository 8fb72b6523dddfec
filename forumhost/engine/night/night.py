"""One night being resolved: the statuses through which abilities meet, and its outcome."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forumhost.engine.game import AnyGame
from forumhost.engine.night.actions import Action, Trait
from forumhost.engine.night.words import say
from forumhost.engine.state import Seat
from forumhost.engine.summaries import names
from forumhost.text import Inline, Join


@dataclass(eq=False)
class Shield:
    """Protection for one seat. A guard's is tried first, then a bodyguard's, then its own."""

    by: Seat | None = None  # None: the seat's own
    kills: int | None = None  # how many it can stop; None for all
    sacrifice: bool = False  # `by` dies in the seat's place
    strikes_back: bool = False
    why: Inline = ""  # for the journal, in place of the usual words
    stopped: int = 0


class Death(NamedTuple):
    killer: Seat | None
    cause: str  # for `game.kill`


class Night:
    def __init__(
        self,
        game: AnyGame,
        actions: Iterable[Action],
        traits: Callable[[Seat], Collection[str]] = lambda seat: (),
    ) -> None:
        """Actions that share a step take effect in the order given."""
        self.game = game
        self.actions = list(actions)
        self.traits = traits
        self.blocked: dict[Seat, Seat] = {}  # and by whom
        self.redirected: dict[Seat, Seat] = {}  # and to whom
        self.swaps: list[tuple[Seat, Seat]] = []
        self.shields: dict[Seat, list[Shield]] = {}
        self.deaths: dict[Seat, Death] = {}
        self.results: dict[Seat, list[Inline]] = {}
        self.resolved: list[Action] = []

    def has(self, holder: Seat | Action, trait: str) -> bool:
        if isinstance(holder, Action):
            return trait in holder.traits or trait in self.traits(holder.actor)
        return trait in self.traits(holder)

    # Acting

    def resolve(self, actions: Sequence[Action]) -> None:
        """All set out at once, so none of them can stop or move another."""
        for action in actions:
            self._begin(action)
        for action in actions:
            if action.failure is None:
                action.ability.perform(self, action)
            else:
                action.ability.fail(self, action)
        self.resolved += actions

    def _begin(self, action: Action) -> None:
        if action.actor in self.blocked and not self.has(action, Trait.UNBLOCKABLE):
            action.failure = say("failed.blocked", player=self.blocked[action.actor].name)
        else:
            action.targets, action.went = self.aim(action), True
            action.failure = self.obstacle(action)

    def aim(self, action: Action) -> Sequence[Seat]:
        """Where the action would land now: a redirection moves its first target, then swaps."""
        targets = list(action.ordered)
        if targets and action.actor in self.redirected:
            targets[0] = self.redirected[action.actor]
        for one, other in self.swaps if action.ability.follows_swaps else ():
            for place, target in enumerate(action.ability.visited(targets)):
                targets[place] = {one: other, other: one}.get(target, target)
        return targets

    def obstacle(self, action: Action) -> Inline | None:
        """Why an action fails on arrival, if it does. It still counts as a visit."""
        for target in action.ability.visited(action.targets):
            if not target.alive and self.needs_the_living(action):
                return say("failed.dead", player=target.name)
        return None

    def needs_the_living(self, action: Action) -> bool:
        """An ability that visits nobody, such as a seance, may name the dead."""
        return action.ability.visits

    def tell(self, seat: Seat, result: Inline) -> None:
        self.results.setdefault(seat, []).append(result)

    def visits(self) -> Iterator[tuple[Action, Seat]]:
        """Every visit made so far, the unseen included."""
        for action in self.actions:
            if action.went and action.ability.visits:
                for target in action.ability.visited(action.targets):
                    yield action, target

    def seen_visits(self, observer: Action) -> list[tuple[Seat, Seat]]:
        """(visitor, visited), leaving out the observer's own action."""
        return [
            (action.actor, target)
            for action, target in self.visits()
            if action is not observer and not self.has(action, Trait.UNSEEN)
        ]

    # Killing

    def shield(self, seat: Seat, shield: Shield) -> None:
        held = self.shields.setdefault(seat, [])
        held.append(shield)
        held.sort(key=lambda each: (each.by is None, each.sacrifice, each.kills is not None))

    def attack(
        self, action: Action, target: Seat, *, unstoppable: bool = False, cause: str = "night"
    ) -> bool:
        """Whether it got through. What happened is noted on `action`."""
        unstoppable = unstoppable or self.has(action, Trait.UNSTOPPABLE)
        if not unstoppable and (shield := self._stop(action, target, cause)):
            blows_up = shield.sacrifice and shield.by and self.has(shield.by, Trait.EXPLODES)
            if shield.by and (shield.strikes_back or blows_up):
                self.retaliate(action, shield.by)
            return False
        is_first = target not in self.deaths
        action.note(say("attack.killed" if is_first else "attack.killed_too", player=target.name))
        self.die(target, action.actor, cause)
        if self.has(target, Trait.EXPLODES) or (is_first and self.has(target, Trait.RETALIATES)):
            self.retaliate(action, target)
        return True

    def retaliate(self, action: Action, avenger: Seat) -> None:
        """A plain attack on the actor, which is not itself avenged."""
        action.note(say("attack.struck_back", player=avenger.name))
        if not self._stop(action, action.actor, "night"):
            action.note(say("attack.killed", player=action.actor.name))
            self.die(action.actor, avenger)

    def _stop(self, action: Action, target: Seat, cause: str) -> Shield | None:
        shields = self.shields.get(target, ())
        shield = next((each for each in shields if each.stopped != each.kills), None)
        if shield:
            shield.stopped += 1
            key = "immune" if not shield.by else "taken" if shield.sacrifice else "protected"
            by = (shield.by or target).name
            action.note(shield.why or say(f"attack.{key}", player=target.name, by=by))
            if shield.by and shield.sacrifice:
                self.die(shield.by, action.actor, cause)
        return shield

    def die(self, seat: Seat, killer: Seat | None = None, cause: str = "night") -> None:
        """A death that nothing can stop. It waits for dawn, so the seat's actions go on."""
        self.deaths.setdefault(seat, Death(killer, cause))

    # The outcome

    def dawn(self) -> None:
        """Those who die get no results: theirs stay in `results`."""
        for action in self.resolved:
            self.game.record(_journal_line(action))
        for seat in self.game.living:
            if seat in self.results and seat not in self.deaths:
                self.game.tell(seat, *self.results.pop(seat))
        for seat in sorted(self.deaths, key=lambda seat: seat.id):
            self.game.kill(seat, self.deaths[seat].cause)


def _journal_line(action: Action) -> Inline:
    parts: list[Inline] = [
        say(
            "journal.targeted" if action.ordered else "journal.untargeted",
            actor=action.actor.name,
            ability=action.ability.name,
            targets=names(list(action.ordered)),
        )
    ]
    if list(action.targets) != list(action.ordered):
        parts.append(say("journal.moved", targets=names(list(action.targets))))
    if action.failure is not None:
        parts.append(say("journal.failed", why=action.failure))
    elif not action.notes:
        parts.append(say("journal.worked"))
    return Join([*parts, *action.notes], " ")
