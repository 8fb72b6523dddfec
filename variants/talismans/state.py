"""What a game of talismans remembers, and the plain questions that can be asked of it."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct, field

from forumhost.engine import Game, Options, Seat

TOWN, MAFIA = "town", "mafia"

# Where a talisman is when nobody holds it.
HIDDEN, GONE = -1, -2

# The NPCs have no place at the table. Their ids sort after every player's.
LO_PEI, MOOSE = 1000, 1001
NPC_NAMES = {LO_PEI: ("Lo Pei", "Lopei"), MOOSE: ("Super Moose", "Moose")}

TOWN_FOR_A_SHOT = 5


class Talisman(StrEnum):
    ROOSTER = auto()
    BULL = auto()
    SNAKE = auto()
    SHEEP = auto()
    RABBIT = auto()
    DRAGON = auto()
    RAT = auto()
    HORSE = auto()
    DOG = auto()
    PIG = auto()
    MONKEY = auto()
    TIGER = auto()


class Once(StrEnum):
    """The defences that work once for each figure."""

    SAVE = "the Bull's save"
    DODGE = "the Rabbit's dodge"
    REPRIEVE = "the Tiger's reprieve"
    HIDE = "his thick hide"


class TalismanOptions(Options, frozen=True, kw_only=True):
    mafia_talisman: bool = False
    voting: Literal["both", "majority", "plurality", "nominations"] = "plurality"
    flips: Literal["role", "team", "nothing"] = "team"


class Act(Struct, frozen=True, omit_defaults=True):
    """One night order, with whoever carries it out."""

    power: str
    actor: int
    target: int | None = None
    words: tuple[str, ...] = ()


class Figure(Struct, omit_defaults=True):
    """The condition of a player or an NPC."""

    burned: bool = False
    marked: bool = False  # by the Tiger, for the coming day and night
    resting: bool = False  # saved by the Bull, and so idle in the coming night
    self_healed: bool = False  # by the Horse, last night
    astral: bool = False
    removed: bool = False  # by a host, which also ends their command of an NPC
    spent: list[str] = []  # each `Once`, once-a-game powers, and this round's scrolls

    def spend(self, what: str) -> bool:
        """Whether it was still there to spend."""
        unspent = what not in self.spent
        self.spent += [what] * unspent
        return unspent


class Npc(Struct):
    body: Seat
    summoner: int


class Theft(Struct):
    """Waits for dusk, since its victim has a choice."""

    thief: int
    victim: int
    among: list[Talisman]


class Census(Struct):
    """The town at the start of the day. Projections keep the mafia from knowing `living`."""

    living: int = 0
    at_least: int = 0
    at_most: int = 0


class Data(Struct):
    places: dict[Talisman, int] = field(default_factory=lambda: dict.fromkeys(Talisman, HIDDEN))
    figures: dict[int, Figure] = {}
    npcs: dict[int, Npc] = {}  # every one summoned, living or not
    last_night: list[Act] = []  # as ordered, whatever came of it
    delayed: list[Act] = []  # by the Monkey, to the coming night
    theft: Theft | None = None
    town: Census = field(default_factory=Census)
    to_brief: list[int] = []  # seats, when the next phase begins

    def at(self, place: int) -> list[Talisman]:
        return [talisman for talisman, where in self.places.items() if where == place]

    def holds(self, holder: Seat, talisman: Talisman) -> bool:
        """Whether it works for them. An NPC only carries its talismans."""
        return self.places[talisman] == holder.id and holder.id not in NPC_NAMES

    def move(self, talismans: Iterable[Talisman], place: int) -> None:
        self.places |= dict.fromkeys(talismans, place)


Zodiac = Game[Data, TalismanOptions]


def body(game: Zodiac, figure: int) -> Seat:
    return game.data.npcs[figure].body if figure in NPC_NAMES else game.seats[figure]


def bodies(game: Zodiac) -> list[Seat]:
    """The players and then the NPCs, living or dead."""
    return [body(game, figure) for figure in sorted(game.data.figures)]


def condition(game: Zodiac, seat: Seat) -> Figure:
    return game.data.figures[seat.id]


def is_projection(game: Zodiac, seat: Seat) -> bool:
    """Its body may be dead."""
    return condition(game, seat).astral and not seat.shown_alive


def npcs_of(game: Zodiac, seat: Seat) -> list[Seat]:
    """The living NPCs that take this seat's orders."""
    if condition(game, seat).removed and not seat.alive:
        return []
    return [n.body for n in game.data.npcs.values() if n.summoner == seat.id and n.body.alive]


def takes_part(game: Zodiac, seat: Seat) -> bool:
    return seat.shown_alive or is_projection(game, seat) or bool(npcs_of(game, seat))


def mafia_at_large(game: Zodiac) -> list[Seat]:
    """Those who can give or carry out the mafia's orders."""
    return [seat for seat in game.shown_living if seat.team == MAFIA]
