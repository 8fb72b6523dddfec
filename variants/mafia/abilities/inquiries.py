"""Investigations of who a player is, and the question that only a host can answer."""

from dataclasses import dataclass

from forumhost.engine import names
from forumhost.engine.night import Action, Investigation, Night
from forumhost.text import Inline
from forumhost.variants.mafia.definitions import Passive, Side
from forumhost.variants.mafia.state import sheet
from forumhost.variants.mafia.words import say

NO_RESULT = "no result"


@dataclass(frozen=True)
class CheckAlignment(Investigation):
    name: str = "check"

    def result(self, night: Night, action: Action) -> Inline:
        side = sheet(night.game, action.target).side
        if night.has(action.target, Passive.GODFATHER):
            side = Side.TOWN
        elif night.has(action.target, Passive.MILLER):
            side = Side.MAFIA
        return say("result.alignment", player=action.ordered[0].name, side=side.value)


@dataclass(frozen=True)
class CheckRole(Investigation):
    name: str = "inspect"

    def result(self, night: Night, action: Action) -> Inline:
        found = sheet(night.game, action.target)
        # A plain role's name, such as "goon", would give away its team.
        is_plain = all(held.is_gift for held in (*found.abilities, *found.passives))
        role = say("result.vanilla") if is_plain else action.target.role
        return say("result.role", player=action.ordered[0].name, role=role)


@dataclass(frozen=True)
class AskTheHost(Investigation):
    name: str = "ask"

    def result(self, night: Night, action: Action) -> Inline:
        actor = action.actor
        held = sheet(night.game, actor).ability(self.name)
        assert held, "only its holder acts with it"
        targets = names(list(action.targets))
        question = say(
            "ask.question",
            player=actor.name,
            role=actor.role,
            command=self.name,
            targets=targets,
            text=held.feature.text,
        )
        key = f"{actor.id} {self.name} {[target.id for target in action.targets]}"
        answer = night.game.decide(key, question, [], NO_RESULT, free_text=True)
        if answer.casefold() == NO_RESULT:
            return self.no_result
        return say("ask.answer", command=self.name, answer=answer)
