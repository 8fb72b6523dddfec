"""The night abilities, and the priority tree that orders them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from forumhost.engine.night import (
    Ability,
    Action,
    Block,
    Bodyguard,
    Investigation,
    Kill,
    Night,
    Protect,
    Track,
    Trait,
    Watch,
)
from forumhost.text import Inline
from forumhost.variants.super_c9.inventions import Invent
from forumhost.variants.super_c9.roles import CITIZEN, GREEN, ROLES, Quirk
from forumhost.variants.super_c9.seances import Seance
from forumhost.variants.super_c9.state import Power
from forumhost.variants.super_c9.words import say

LANCE = "lance"


class Priority(StrEnum):
    """The author's tree. Copying and messages come before these, and banes after bodyguards."""

    WIZARDS_BLOCK = "wizards block"
    WOLVES_BLOCK = "wolves block"
    HUMANS_BLOCK = "humans block"
    GUARDIANS = "guardians"
    WIZARDS_PROTECT = "wizards protect"
    BODYGUARDS = "bodyguards"
    MISCELLANEOUS = "miscellaneous"
    WOLVES_KILL = "wolves kill"
    HUMANS_KILL = "humans kill"
    KILLER_KILLS = "killer kills"
    INVESTIGATION = "investigation"


@dataclass(frozen=True)
class SeeColour(Investigation):
    def result(self, night: Night, action: Action) -> Inline:
        target = action.target
        colour = GREEN if night.has(target, Quirk.READS_GREEN) else ROLES[target.role].colour
        return say("told.reading", player=target.name, reading=colour)


@dataclass(frozen=True)
class SeeCategory(Investigation):
    def result(self, night: Night, action: Action) -> Inline:
        target = action.target
        category = CITIZEN if night.has(target, Quirk.READS_GREEN) else ROLES[target.role].category
        return say("told.reading", player=target.name, reading=category)


class Kind(NamedTuple):
    command: str
    abilities: Sequence[Ability]  # each becomes an action of its own
    traits: Sequence[str] = ()


def _invention(gift: str) -> Kind:
    name = f"invent {gift}"
    return Kind(name, [Invent(name, Priority.MISCELLANEOUS, gift=gift)])


PACK_KILL = Kill("the wolves' kill", Priority.WOLVES_KILL)

KINDS = {
    "see": Kind("see", [SeeColour("vision", Priority.INVESTIGATION)]),
    "wolf see": Kind("see", [SeeCategory("vision", Priority.INVESTIGATION)]),
    "track": Kind("track", [Track(step=Priority.INVESTIGATION)]),
    "watch": Kind("watch", [Watch(step=Priority.INVESTIGATION)]),
    "guard": Kind("guard", [Protect("guard", Priority.GUARDIANS, kills=1)]),
    "bodyguard": Kind("guard", [Bodyguard("bodyguard", Priority.BODYGUARDS, strikes_back=True)]),
    "block": Kind("block", [Block(step=Priority.HUMANS_BLOCK)]),
    "wolf block": Kind("block", [Block(step=Priority.WOLVES_BLOCK)]),
    "jail": Kind(
        "jail",
        [
            Block("jail (block)", Priority.WIZARDS_BLOCK),
            Protect("jail (protection)", Priority.WIZARDS_PROTECT, kills=1),
        ],
    ),
    "kill": Kind("kill", [Kill(step=Priority.HUMANS_KILL)]),
    "serial kill": Kind("kill", [Kill(step=Priority.KILLER_KILLS)]),
    "juggernaut": Kind(
        LANCE, [Kill("juggernaut", Priority.KILLER_KILLS, unstoppable=True)], [Trait.UNBLOCKABLE]
    ),
    LANCE: Kind(LANCE, [Kill("the wolves' kill, lanced", Priority.WOLVES_KILL, unstoppable=True)]),
    "invent see": _invention("see"),
    "invent guard": _invention("guard"),
    "invent block": _invention("block"),
    "seance": Kind("seance", [Seance("seance", Priority.MISCELLANEOUS, visits=False)]),
}


def command_name(power: Power) -> str:
    return "gift " * power.is_gift + KINDS[power.name].command


def slot(power: Power) -> str:
    """A role acts once a night, and each gift may be used beside it."""
    return f"ability {power.name}" if power.is_gift else "ability"


def describe(power: Power) -> Inline:
    return say(f"power.{power.name}")
