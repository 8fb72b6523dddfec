"""Every night order of the game, by its command's name."""

from forumhost.variants.talismans.powers import (
    astral,
    hindrance,
    killing,
    mafia,
    protection,
    spying,
    summoning,
    theft,
)
from forumhost.variants.talismans.powers.power import Aim, Power, Source

_FAMILIES = (hindrance, spying, astral, killing, summoning, protection, theft, mafia)
POWERS = {power.name: power for family in _FAMILIES for power in family.POWERS}

__all__ = ["POWERS", "Aim", "Power", "Source"]
