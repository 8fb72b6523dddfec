"""What a host writes in a setup file."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta

from forumhost.settings import Settings

PLAYER_COUNTS = range(3, 201)
OWN_KILL = "slay"  # in a mafia, where /kill is the team's

Seats = dict[str, Annotated[int, Meta(ge=0, le=PLAYER_COUNTS[-1])]]  # as "town cop", and how many
Prose = Annotated[str, Meta(max_length=5000)]


class Side(StrEnum):
    """How a team wins. Each side is also a team of the same name."""

    TOWN = "town"
    MAFIA = "mafia"
    CULT = "cult"
    KILLER = "killer"
    JESTER = "jester"
    SURVIVOR = "survivor"


CONSPIRACIES = (Side.MAFIA, Side.CULT)  # their members know each other
THREATS = (*CONSPIRACIES, Side.KILLER)
LONERS = (Side.KILLER, Side.JESTER, Side.SURVIVOR)


class Passive(StrEnum):
    ASCETIC = "ascetic"
    BACKUP = "backup"
    BOMB = "bomb"
    BULLETPROOF = "bulletproof"
    DOUBLE_VOTER = "double voter"
    GODFATHER = "godfather"
    HATED = "hated"
    INNOCENT_CHILD = "innocent child"
    LOVED = "loved"
    LOVER = "lover"
    MACHO = "macho"
    MASON = "mason"
    MILLER = "miller"
    NEIGHBOUR = "neighbour"
    NINJA = "ninja"
    ONE_ACTION = "one action"
    STRONGMAN = "strongman"
    TRAITOR = "traitor"
    VENGEFUL = "vengeful"
    VOTELESS = "voteless"


class Feature(Settings, frozen=True, omit_defaults=True):
    """An ability or a passive, with its modifiers."""

    use: str
    shots: Annotated[int, Meta(ge=1, le=1000)] | None = None
    nights: Literal["all", "odd", "even"] = "all"
    from_night: Annotated[int, Meta(ge=0, le=1000)] = 0
    twice_running: bool = True
    repeat_target: bool = True
    self_target: bool = False
    compulsive: bool = False
    weak: bool = False
    loyal: bool = False
    command: str = ""
    item: Annotated[str, Meta(max_length=40)] = ""  # what "give an item" gives
    grants: str = ""  # and what that lets its holder do, once
    text: Prose = ""  # what "ask the host" does
    targets: Annotated[int, Meta(ge=0, le=3)] | None = None  # and how many players it names


class RoleDefinition(Settings, frozen=True):
    team: str = ""  # where a seat names none
    abilities: Annotated[list[str | Feature], Meta(max_length=30)] = []
    passives: Annotated[list[str | Feature], Meta(max_length=30)] = []
    group: str = ""  # keeps one set of masons, neighbours or lovers apart from another
    flavour: Prose = ""
    aliases: list[str] = []


class Lineup(Settings, frozen=True):
    seats: Seats
    players: tuple[int, int] | None = None  # the least and the most


class SetupFile(Settings, frozen=True):
    name: str = ""  # shown only if the setup is open
    teams: dict[str, Side] = {}
    roles: Annotated[dict[str, Any], Meta(max_length=500)] = {}  # read one by one, to name faults
    seats: Seats = {}
    lineups: Annotated[list[Lineup], Meta(max_length=200)] = []  # one is drawn, and adds its seats
    fill: str = ""  # takes the seats left over
