"""The Dragon, the Pig and Lo Pei's scroll of energy."""

from forumhost.engine import Seat
from forumhost.engine.night import Action, Kill
from forumhost.text import Inline
from forumhost.variants.talismans.night import Quality, Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Deed, Power, Source
from forumhost.variants.talismans.state import Talisman, Zodiac, condition
from forumhost.variants.talismans.words import say

DRAGON = Kill("dragon", Step.DRAGON)


class Burn(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        night.seared.add(action.target)
        victim = condition(night.game, action.target)
        if victim.burned or night.is_dead(action.target):
            night.attack(action, action.target)
        else:
            victim.burned = True
            night.burned.add(action.target)
            action.note(say("journal.burned", player=action.target.name))


def _dragon_rests(game: Zodiac, holder: Seat) -> Inline | None:
    """Whoever held it last night."""
    breathed = any(act.power == DRAGON.name for act in game.data.last_night)
    return say("limit.dragon") if breathed else None


POWERS = [
    Power(DRAGON, Talisman.DRAGON, bar=_dragon_rests),
    Power(Burn("pig", Step.BURN), Talisman.PIG, traits=[Quality.SEARING]),
    Power(Kill("lopei energy", Step.ENERGY), Source.LO_PEI),
]
