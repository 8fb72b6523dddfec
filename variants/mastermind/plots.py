"""The schemes and spins, and the roles and events that each brings."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple, TypeVar

from forumhost.errors import nearest
from forumhost.variants.mastermind.roles import KILLERS, PLAYER_ROLES, TEAM_OF, Extra, Role, Team


class Scheme(StrEnum):
    CHOSEN_ONE = "The Chosen One"
    TURMOIL = "Turmoil"
    DUEL = "Duel of the Fates"
    STALEMATE = "Stalemate"
    PRECIPICE = "Precipice of Darkness"


class Spin(StrEnum):
    LOVERS = "Star-Crossed Lovers"
    LABORATORY = "The Hidden Laboratory"
    PRESENTS = "Presents"
    NEW_MOON = "New Moon"
    BAD_MEDICINE = "Bad Medicine"
    WOLF_SEASON = "Wolf Season"
    ALIENS = "Must Be Aliens"


class Event(StrEnum):
    BUTTERFLY = "Butterfly Effect"
    SUICIDE = "Suicide"
    MURDER = "Murder"
    STORM = "Calm Before the Storm"
    CONSPIRACY = "Conspiracy"
    LUCKY_BREAK = "Lucky Break"
    DARKNESS = "Overwhelming Darkness"
    WINDFALL = "Unexpected Windfall"
    SERIAL_MURDER = "Serial Murder"


class Plot(NamedTuple):
    scheme: Scheme
    spins: tuple[Spin, ...]


PLOTS = [Plot(scheme, spins) for scheme in Scheme for spins in combinations(Spin, 2)]

Part = Role | Extra
ALWAYS = 0

# For each copy of a part, the number of players from which it is dealt.
_PARTS: dict[Scheme | Spin, dict[Part, list[int]]] = {
    Scheme.CHOSEN_ONE: {Extra.CHOSEN: [ALWAYS]},
    Scheme.TURMOIL: {},
    Scheme.DUEL: {Role.ANGEL: [ALWAYS, 15], Role.ALPHA: [ALWAYS], Role.MONSTER: [ALWAYS]},
    Scheme.STALEMATE: {},
    Scheme.PRECIPICE: {Role.PRIEST: [ALWAYS], Role.GHOST: [ALWAYS, 15, 20]},
    Spin.LOVERS: {
        Extra.LOVER: [ALWAYS, ALWAYS],
        Extra.ASSASSIN: [ALWAYS],
        Role.ANGEL: [ALWAYS, 16],
    },
    Spin.LABORATORY: {
        Role.SCIENTIST: [ALWAYS],
        Role.LYCAN: [ALWAYS, 16],
        Extra.CURSED: [ALWAYS],
        Extra.BLESSED: [ALWAYS],
        Role.SEER: [ALWAYS],
    },
    Spin.PRESENTS: {
        Role.SHAMAN: [16],
        Role.WOLF_SHAMAN: [ALWAYS],
        Role.CRAZED_SHAMAN: [13],
        Role.DETECTIVE: [ALWAYS],
        Role.HUNTER: [ALWAYS],
    },
    Spin.NEW_MOON: {
        Role.WARLOCK: [ALWAYS],
        Role.SEER: [ALWAYS],
        Role.HARLOT: [ALWAYS],
        Role.SORCERER: [16],
        Role.AUGUR: [16],
    },
    Spin.BAD_MEDICINE: {
        Role.DOCTOR: [ALWAYS],
        Role.PRIEST: [ALWAYS],
        Role.DOOMSAYER: [ALWAYS],
        Role.AUGUR: [13],
    },
    Spin.WOLF_SEASON: {Role.HUNTER: [ALWAYS, ALWAYS], Role.GHOST: [ALWAYS], Extra.CURSED: [ALWAYS]},
    Spin.ALIENS: {Role.CLONE: [ALWAYS, ALWAYS]},
}


class Date(NamedTuple):
    """A line of a scheme's calendar."""

    day: int
    event: Event
    targets: Sequence[Collection[Part]]  # the first of these that somebody has


ANYONE = [PLAYER_ROLES]
ANY_KILLER = [KILLERS]
_VILLAGER = [[Role.VILLAGER]]

CALENDARS = {
    Scheme.CHOSEN_ONE: [
        Date(2, Event.MURDER, ANY_KILLER),
        Date(3, Event.SUICIDE, [[Extra.CHOSEN]]),
        Date(4, Event.SERIAL_MURDER, ANYONE),
    ],
    Scheme.TURMOIL: [
        Date(1, Event.STORM, _VILLAGER),
        Date(2, Event.LUCKY_BREAK, [[Role.SCIENTIST], [Role.CRAZED_SHAMAN], [Role.LYCAN]]),
        Date(3, Event.BUTTERFLY, ANYONE),
        Date(4, Event.BUTTERFLY, ANYONE),
    ],
    Scheme.DUEL: [
        Date(3, Event.STORM, [[Role.MONSTER]]),
        Date(4, Event.CONSPIRACY, _VILLAGER),
        Date(5, Event.WINDFALL, ANYONE),
    ],
    Scheme.STALEMATE: [
        Date(2, Event.DARKNESS, _VILLAGER),
        Date(3, Event.STORM, [[Role.WOLF]]),
        Date(4, Event.CONSPIRACY, ANYONE),
        Date(5, Event.CONSPIRACY, ANYONE),
    ],
    Scheme.PRECIPICE: [
        Date(2, Event.DARKNESS, [[Role.GHOST]]),
        Date(3, Event.CONSPIRACY, [[Role.PRIEST]]),
        Date(4, Event.SERIAL_MURDER, _VILLAGER),
        Date(5, Event.BUTTERFLY, _VILLAGER),
    ],
}
LAST_EVENT_DAY = max(date.day for dates in CALENDARS.values() for date in dates)


def parts(sources: Iterable[Scheme | Spin], players: int) -> Counter[Part]:
    """Roles do not stack: of each, as many as any one source asks for."""
    found: Counter[Part] = Counter()
    for source in sources:
        for part, thresholds in _PARTS[source].items():
            found |= {part: sum(players >= least for least in thresholds)}
    return found


def roles_for(plot: Plot, players: int) -> list[Role]:
    """Wolves first and villagers last. Longer than the seats if the plot does not fit."""
    asked = parts([plot.scheme, *plot.spins], players).elements()
    seated = (Role.AMNESIAC if part == Extra.CHOSEN else part for part in asked)
    named = [part for part in seated if isinstance(part, Role)]
    wolves = [role for role in named if TEAM_OF[role] == Team.WOLVES]
    others = [role for role in named if TEAM_OF[role] != Team.WOLVES]
    pack_size = (players - 1) // 3
    if len(wolves) + KILLERS.isdisjoint(wolves) < pack_size:
        wolves.append(Role.TRAITOR)
    roles = [*wolves, *[Role.WOLF] * (pack_size - len(wolves)), *others]
    return roles + [Role.VILLAGER] * (players - 1 - len(roles))


def matching(scheme: Scheme | None, spins: Collection[Spin]) -> list[Plot]:
    """Those that agree with what has been chosen so far."""
    return [plot for plot in PLOTS if scheme in (None, plot.scheme) and {*spins} <= {*plot.spins}]


Named = TypeVar("Named", Scheme, Spin)


def named(kind: type[Named], typed: str) -> Named:
    """As a host writes it in the config: in any case, and with or without "the"."""
    known = {each.lower().removeprefix("the "): each for each in kind}
    key = typed.lower().strip().removeprefix("the ")
    if key not in known:
        raise ValueError(f"unknown name '{typed}'; did you mean '{known[nearest(key, known)]}'?")
    return known[key]
