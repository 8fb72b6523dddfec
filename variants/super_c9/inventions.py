"""The Inventor's gifts."""

from dataclasses import dataclass

from forumhost.engine.night import Ability, Action, Night
from forumhost.variants.super_c9.state import Power, sheet
from forumhost.variants.super_c9.words import say


@dataclass(frozen=True)
class Invent(Ability):
    gift: str = ""

    def perform(self, night: Night, action: Action) -> None:
        sheet(night.game, action.target).powers.append(Power(self.gift, shots=1, is_gift=True))


def announce_gifts(night: Night) -> None:
    """After dawn, so that the dead learn nothing of an Inventor."""
    for action in night.actions:
        if isinstance(action.ability, Invent) and action.failure is None and action.target.alive:
            gift = action.ability.gift
            night.game.tell(action.target, say("told.gift", gift=gift, help=say(f"power.{gift}")))
