"""The powers that change when others act, or whether: Rabbit, Bull, Rooster, Monkey, Lo Pei."""

from collections.abc import Collection

from forumhost.engine import Seat
from forumhost.engine.night import Action, Block
from forumhost.variants.talismans.night import Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Aim, Deed, Power, Source
from forumhost.variants.talismans.state import Talisman
from forumhost.variants.talismans.words import say


class Hasten(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        night.hastened.add(action.target)


class Isolate(Deed):
    def touches(self, night: ZodiacNight, action: Action) -> Collection[Seat]:
        return action.targets or [action.actor]

    def do(self, night: ZodiacNight, action: Action) -> None:
        night.isolated.update(self.touches(night, action))


class Fly(Isolate):
    def touches(self, night: ZodiacNight, action: Action) -> Collection[Seat]:
        game = night.game
        return [action.actor, game.seats[game.data.npcs[action.actor.id].summoner]]


class Slow(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        if action.target in night.blocked or action.target in night.felled:
            action.failure = say("failed.nothing_to_slow", player=action.target.name)
        else:
            night.slowed.add(action.target)


POWERS = [
    Power(Isolate("rooster", Step.ISOLATE), Talisman.ROOSTER, Aim.ANOTHER_OR_NOBODY),
    Power(Block("bull", Step.BLOCK), Talisman.BULL),
    Power(Hasten("rabbit", Step.HASTEN), Talisman.RABBIT),
    Power(Slow("monkey slow", Step.SLOW), Talisman.MONKEY),
    Power(Fly("lopei flight", Step.FLIGHT), Source.LO_PEI, Aim.NOTHING),
    Power(Block("lopei immobility", Step.IMMOBILITY), Source.LO_PEI),
]
