"""The Horse, Super Moose and the Tiger. The Dog's and the Bull's defences are the night's own."""

from forumhost.engine.night import Action
from forumhost.variants.talismans.night import Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Aim, Deed, Power, Source
from forumhost.variants.talismans.state import Talisman, condition


class Heal(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        night.heal(action.target)


class Guard(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        night.guards[action.target] = action.actor


class Mark(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        condition(night.game, action.target).marked = True


def heal_the_holder(night: ZodiacNight) -> None:
    """No order, so nothing blocks it."""
    game = night.game
    for seat in game.seats:
        figure = condition(game, seat)
        figure.self_healed = game.data.holds(seat, Talisman.HORSE) and not figure.self_healed
        if figure.self_healed:
            night.heal(seat)


POWERS = [
    Power(Heal("horse", Step.PROTECT), Talisman.HORSE, Aim.ANOTHER),
    Power(Mark("tiger", Step.MARK), Talisman.TIGER),
    Power(Guard("moose", Step.PROTECT), Source.MOOSE, Aim.ANOTHER),
]
