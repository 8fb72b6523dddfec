"""Ways of being out of reach for a night."""

from dataclasses import dataclass

from forumhost.engine import Seat
from forumhost.engine.night import Ability, Action, Night, Step
from forumhost.variants.mafia.words import say


@dataclass(frozen=True)
class Absence(Ability):
    """The night makes every action on its actor fail."""

    step: str = Step.HIDE
    interferes = True

    def perform(self, night: Night, action: Action) -> None:
        action.note(say("journal.away"))

    def can_change(
        self, action: Action, reach: set[Seat], other: Action, other_reach: set[Seat]
    ) -> bool:
        return action.actor in other_reach


@dataclass(frozen=True)
class Hide(Absence):
    """Its actor dies if its target is killed."""

    name: str = "hide"
