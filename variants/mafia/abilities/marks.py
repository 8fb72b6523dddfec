"""Abilities that leave something on a player for the next day or night."""

from dataclasses import dataclass

from forumhost.engine.night import Ability, Action, Night
from forumhost.variants.mafia import votes
from forumhost.variants.mafia.state import Theft
from forumhost.variants.mafia.words import say


@dataclass(frozen=True)
class Poison(Ability):
    name: str = "poison"

    def perform(self, night: Night, action: Action) -> None:
        if action.target.id not in night.game.data.poisoned:
            night.game.data.poisoned.append(action.target.id)
            night.tell(action.target, say("told.poisoned"))


@dataclass(frozen=True)
class Silence(Ability):
    name: str = "silence"

    def perform(self, night: Night, action: Action) -> None:
        night.game.data.silenced.append(action.target.id)


@dataclass(frozen=True)
class StealVote(Ability):
    name: str = "steal"

    def perform(self, night: Night, action: Action) -> None:
        if votes.own_votes(night.game, action.target.id):
            night.game.data.thefts.append(Theft(action.actor.id, action.target.id))
        else:
            action.failure = say("failed.no_vote", player=action.target.name)
