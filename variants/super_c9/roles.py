"""Every role, as data. The other modules know roles only by their powers and traits."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from forumhost.engine.night import Trait

TOWN, WOLVES, KILLER, IMPARTIAL = "town", "wolves", "killer", "impartial"
GREEN, BLUE, PURPLE, RED = "green", "blue", "purple", "red"
VANILLA, SERIAL_KILLER = "vanilla human", "serial killer"
CITIZEN, RESERVE = "citizen", "reserve"
ELEMENTS = ("track", "watch", "guard", "block")  # the first is the default


class Quirk(StrEnum):
    """Traits beside those that the engine's night acts on."""

    READS_GREEN = "reads green"
    MASON = "mason"
    SAINT = "saint"
    BRUTAL = "brutal"
    BACKUP = "backup"
    MORPH = "morph"
    ELEMENTAL = "elemental"


class Extra(StrEnum):
    """What a seat may hold beside its role."""

    TOTEM = "totem"
    SEAL = "royal seal"
    MARK = "d0 mark"
    OMNIBANE = "omnibane"
    JUGGERNAUT = "juggernaut"
    STRONG_WILL = "strong will"
    IMMUNITY = "investigation immunity"


ITEMS = (Extra.TOTEM, Extra.SEAL)
EXTRAS_OF_TEAM: dict[str, Sequence[Extra]] = {
    TOWN: ITEMS,
    WOLVES: (*ITEMS, Extra.MARK),
    KILLER: (*ITEMS, Extra.OMNIBANE, Extra.JUGGERNAUT, Extra.STRONG_WILL, Extra.IMMUNITY),
    IMPARTIAL: (),
}
TRAIT_OF_EXTRA: dict[Extra, str] = {
    Extra.STRONG_WILL: Trait.UNBLOCKABLE,
    Extra.IMMUNITY: Quirk.READS_GREEN,
}


class Role(NamedTuple):
    colour: str
    category: str  # what a Wolf Seer learns
    powers: Sequence[str] = ()  # keys of `powers.KINDS`
    shots: int | None = None  # for each power, or for all that a backup inherits
    traits: Sequence[str] = ()
    extras: Sequence[Extra] = ()
    team: str = TOWN
    house: bool = False  # the author only hints at it, so its rules are ours

    @property
    def has_night_ability(self) -> bool:
        return bool(self.powers) or Quirk.ELEMENTAL in self.traits


def _wolf(
    powers: Sequence[str] = (),
    shots: int | None = None,
    traits: Sequence[str] = (),
    house: bool = False,
) -> Role:
    return Role(RED, CITIZEN, powers, shots, traits, team=WOLVES, house=house)


_INVENTIONS = ["invent see", "invent guard", "invent block"]

ROLES = {
    VANILLA: Role(GREEN, CITIZEN),
    "seer": Role(BLUE, "truthseeker", ["see"]),
    "one-shot seer": Role(GREEN, "truthseeker", ["see"], shots=1),
    "tracker": Role(BLUE, "truthseeker", ["track"]),
    "guardian": Role(BLUE, "defender", ["guard"]),
    "one-shot guardian": Role(GREEN, "defender", ["guard"], shots=1),
    "watcher": Role(BLUE, "defender", ["watch"]),
    "wizard": Role(BLUE, "defender", ["jail"]),
    "saint": Role(GREEN, "mason", traits=[Quirk.SAINT], house=True),
    "mason": Role(BLUE, "mason", traits=[Quirk.MASON]),
    "roleblocker": Role(BLUE, "enforcer", ["block"]),
    "one-shot roleblocker": Role(GREEN, "enforcer", ["block"], shots=1),
    "vigilante": Role(BLUE, "killer", ["kill"]),
    "one-shot vigilante": Role(GREEN, "killer", ["kill"], shots=1),
    "kamikaze": Role(BLUE, "killer", traits=[Trait.RETALIATES], house=True),
    "bodyguard": Role(BLUE, "killer", ["bodyguard"], house=True),
    "universal backup": Role(BLUE, RESERVE, traits=[Quirk.BACKUP]),
    "one-shot backup": Role(GREEN, RESERVE, shots=1, traits=[Quirk.BACKUP]),
    "morph": Role(BLUE, RESERVE, traits=[Quirk.MORPH], house=True),
    "inventor": Role(GREEN, "alchemist", _INVENTIONS, shots=1, house=True),
    "mage": Role(BLUE, "alchemist", ["see", "guard", "block", "kill"], shots=1, house=True),
    "elemental": Role(BLUE, "alchemist", traits=[Quirk.ELEMENTAL], house=True),
    "medium": Role(BLUE, "soothsayer", ["seance"]),
    "impartial": Role(PURPLE, "soothsayer", team=IMPARTIAL, house=True),
    "wolf": _wolf(),
    "wolf seer": _wolf(["wolf see"]),
    "wolf roleblocker": _wolf(["wolf block"]),
    "wolf lancer": _wolf(["lance"], shots=1, house=True),
    "master wolf": _wolf(traits=[Quirk.READS_GREEN]),
    "alpha wolf": _wolf(traits=[Quirk.READS_GREEN, Trait.UNSEEN], house=True),
    "brutal wolf": _wolf(traits=[Quirk.BRUTAL]),
    SERIAL_KILLER: Role(PURPLE, "killer", ["serial kill"], extras=[Extra.OMNIBANE], team=KILLER),
}
