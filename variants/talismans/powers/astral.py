"""The Sheep and its projection."""

from collections.abc import Iterator

from forumhost.engine import Seat
from forumhost.engine.night import Action, Investigation, Night, Trait
from forumhost.text import Inline, Join
from forumhost.variants.talismans.night import Quality, Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Aim, Errand, Power, Source
from forumhost.variants.talismans.powers.spying import Spy
from forumhost.variants.talismans.state import Talisman, Zodiac, is_projection
from forumhost.variants.talismans.words import say


class Project(Errand):
    def do(self, night: ZodiacNight, action: Action) -> None:
        night.departing.add(action.actor)


class Return(Errand):
    def do(self, night: ZodiacNight, action: Action) -> None:
        if night.is_dead(action.actor):
            action.failure = say("failed.dead", player=action.actor.name)
        else:
            night.returning.add(action.actor)


class Whisper(Errand):
    def do(self, night: ZodiacNight, action: Action) -> None:
        # On lines of their own, its words could pass for the rest of the dawn PM.
        message = say("result.message", text=" ".join(action.words[0].split()))
        npc = night.game.data.npcs.get(action.target.id)
        night.tell(night.game.seats[npc.summoner] if npc else action.target, message)
        action.note(message)


class Learn(Investigation):
    def result(self, night: Night, action: Action) -> Inline:
        found = list(self._findings(night, action.target)) or [say("learn.nothing")]
        return say("learn.result", player=action.target.name, findings=Join(found, " "))

    def _findings(self, night: Night, target: Seat) -> Iterator[Inline]:
        """A projection's own doings are beyond its reach."""
        for deed in night.resolved:
            if deed.actor is target and not night.has(deed, Quality.BODILESS):
                yield say(
                    "learn.worked" if deed.failure is None else "learn.failed",
                    order=Join([f"/{deed.ability.name}", *(t.name for t in deed.targets)], " "),
                )
        if target.shown_alive:
            yield from (say("learn.told", what=told) for told in night.results.get(target, ()))


def _cannot_return(game: Zodiac, actor: Seat) -> Inline | None:
    if not is_projection(game, actor):
        return say("limit.in_body")
    return None if actor.alive else say("limit.no_body")


PROJECT = Power(Project("sheep", Step.PROJECT), Talisman.SHEEP, Aim.NOTHING)
POWERS = [
    PROJECT,
    Power(
        Spy("astral learn", Step.LEARN, inquiry=Learn("learn")),
        Source.PROJECTION,
        Aim.ANOTHER,
        [Trait.UNSEEN],
        once=True,
    ),
    Power(Whisper("astral message", Step.ASTRAL), Source.PROJECTION, Aim.MESSAGE, [Trait.UNSEEN]),
    Power(Return("astral return", Step.ASTRAL), Source.PROJECTION, Aim.NOTHING, bar=_cannot_return),
]
