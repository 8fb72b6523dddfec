"""The Rat, which brings Lo Pei or Super Moose to life and stays with him."""

from dataclasses import dataclass

from forumhost.engine import Seat
from forumhost.engine.night import Action
from forumhost.text import Inline
from forumhost.variants.talismans.night import Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Aim, Errand, Power
from forumhost.variants.talismans.state import (
    LO_PEI,
    MOOSE,
    NPC_NAMES,
    Figure,
    Npc,
    Talisman,
    Zodiac,
)
from forumhost.variants.talismans.words import say


@dataclass(frozen=True, kw_only=True)
class Summon(Errand):
    npc: int

    def do(self, night: ZodiacNight, action: Action) -> None:
        data, name = night.game.data, NPC_NAMES[self.npc][0]
        data.npcs[self.npc] = Npc(Seat(self.npc, name, []), action.actor.id)
        data.figures[self.npc] = Figure()
        data.move([Talisman.RAT], self.npc)
        night.game.announce(say("dawn.summoned", npc=name))

    def bar(self, game: Zodiac, holder: Seat) -> Inline | None:
        name = NPC_NAMES[self.npc][0]
        return say("limit.summoned", npc=name) if self.npc in game.data.npcs else None


POWERS = [
    Power(summon, Talisman.RAT, Aim.NOTHING, effect="rat", bar=summon.bar)
    for summon in (
        Summon("rat lopei", Step.SUMMON, npc=LO_PEI),
        Summon("rat moose", Step.SUMMON, npc=MOOSE),
    )
]
