"""What a game of Mastermind remembers, and its options."""

import math
from enum import StrEnum
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from forumhost.engine import Call, Game, Options, Phase, Refusal, Seat, schedule
from forumhost.variants.mastermind import plots
from forumhost.variants.mastermind.plots import Event, Plot, Scheme, Spin
from forumhost.variants.mastermind.roles import Extra, Role, Team, Totem
from forumhost.variants.mastermind.words import say

DOSES_PER_PLAYER = 0.135

SETUP = Phase("setup")
FIRST_NIGHT = Phase("night", 1)


class MastermindOptions(Options, frozen=True, kw_only=True):
    scheme: str = ""  # chosen for her, as are the spins
    spins: tuple[str, ...] = ()
    cult_size: Annotated[int, Meta(ge=0, le=5)] = 0  # 0: by the number of players
    stalemate_from_day: Annotated[int, Meta(ge=1)] = 2
    setup_length: str = "48h"
    event_length: str = "12h"

    voting: Literal["majority"] = "majority"
    no_elimination_at_half: bool = True
    flips: Literal["role"] = "role"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.validate(schedule.check, "setup_length", "event_length")
        self.validate(partial(plots.named, Scheme), "scheme")
        self.validate(partial(plots.named, Spin), "spins")
        if self.spins and not len(self.spins) == len({*self.fixed_spins}) == 2:
            raise ValueError("spins: name two different ones")

    @property
    def fixed_scheme(self) -> Scheme | None:
        return plots.named(Scheme, self.scheme) if self.scheme else None

    @property
    def fixed_spins(self) -> list[Spin]:
        return [plots.named(Spin, spin) for spin in self.spins]


class Mark(StrEnum):
    BRIBE = "bribe"
    FEAR = "fear"
    LEADERSHIP = "leadership"


class Today(StrEnum):
    """Holds until the next dawn."""

    INVESTIGATED = "investigated"
    WOUNDED = "wounded"
    AT_PRAYER = "at prayer"  # has given up the vote to consecrate a corpse
    CONSECRATED = "consecrated"
    EXCUSED = "excused"  # from tonight's draw for the player powers


class Kit(Struct, omit_defaults=True):
    """What goes with a role when it changes hands."""

    uses: dict[str, int] = {}  # left, of each ability that runs out and has been used
    totem: Totem | None = None  # to give tonight
    last: int | None = None  # whom it guarded or gave a totem last night
    model: int | None = None  # a clone's


class Sheet(Struct, omit_defaults=True):
    kit: Kit = field(default_factory=Kit)
    extras: list[Extra] = []
    marks: dict[Mark, int] = {}
    denied: list[Mark] = []
    spells: list[Totem] = []  # in force until the next dawn, from a totem or a doom
    wards: int = 0  # last night's protection that no kill used up
    today: list[Today] = []
    led: list[int] = []  # today's leadership powers, by their marks
    bullets: int = 0
    quarry: int | None = None  # an assassin's
    haunts: Team | None = None
    banished: bool = False
    pinned: list[int] = []  # the days of which the host made it the event's target


class Omen(Struct):
    """An event with its target."""

    day: int
    event: Event
    target: int


class Play(Struct):
    """One of the mastermind's powers, waiting for dawn."""

    power: str
    target: int


class Secrets(Struct, omit_defaults=True):
    mastermind: int = 0
    lots: list[int] = []  # the order in which seats take roles; empty if the host fixed them all
    plot: Plot = plots.PLOTS[0]
    to_choose: list[str] = []  # what she has yet to choose in the setup; chance's choice stands
    under_way: bool = False  # the setup is over
    sheets: dict[int, Sheet] = {}
    omens: list[Omen] = []

    plays: list[Play] = []
    spent: list[str] = []  # her once-a-game powers, from the dusk at which that is made known
    empowered: list[int] = []  # who has a player power tonight
    player_uses: list[str] = []

    darkness: bool = False
    bite_nights: list[int] = []  # each follows a killing wolf's death
    sick_night: int = 0  # on which the wolves cannot kill
    quiet: int = 0  # whole nights, and days with their events, since the last death
    ghost_died: bool = False
    triumph: str = ""  # the win condition that she has met
    stats_posted: int = 0  # their checksum


MindGame = Game[Secrets, MastermindOptions]
MindCall = Call[Secrets, MastermindOptions]


def sheet(game: MindGame, seat: Seat) -> Sheet:
    return game.data.sheets[seat.id]


def has(game: MindGame, seat: Seat, extra: Extra) -> bool:
    return extra in sheet(game, seat).extras


def under(game: MindGame, seat: Seat, spell: Totem) -> bool:
    return spell in sheet(game, seat).spells


def grant(game: MindGame, seat: Seat, extra: Extra) -> None:
    if not has(game, seat, extra):
        sheet(game, seat).extras.append(extra)


def uses_left(game: MindGame, seat: Seat, ability: str) -> int:
    at_first = math.ceil(DOSES_PER_PLAYER * len(game.seats)) if ability == "immunise" else 1
    return sheet(game, seat).kit.uses.get(ability, at_first)


def spend(game: MindGame, seat: Seat, ability: str) -> None:
    if not (left := uses_left(game, seat, ability)):
        raise Refusal(say("refused.spent"))
    sheet(game, seat).kit.uses[ability] = left - 1


def mastermind(game: MindGame) -> Seat:
    return game.seats[game.data.mastermind]


def everyone(game: MindGame) -> list[Seat]:
    """The village, living and dead. She is no member of it."""
    return [seat for seat in game.seats if seat.id != game.data.mastermind]


def living(game: MindGame) -> list[Seat]:
    return [seat for seat in everyone(game) if seat.alive]


def others(game: MindGame, seat: Seat) -> list[Seat]:
    return [other for other in living(game) if other is not seat]


def corpses(game: MindGame) -> list[Seat]:
    return [seat for seat in everyone(game) if not seat.alive]


def markable(game: MindGame) -> list[Seat]:
    """Whom her powers and the players' may target."""
    return [
        seat
        for seat in everyone(game)
        if seat.alive or (seat.role == Role.GHOST and roles_are_laid(game))
    ]


def holders(game: MindGame, extra: Extra) -> list[Seat]:
    return [seat for seat in everyone(game) if has(game, seat, extra)]


def living_cult(game: MindGame) -> list[Seat]:
    return [seat for seat in holders(game, Extra.CULTIST) if seat.alive]


def pack(game: MindGame) -> list[Seat]:
    return [seat for seat in living(game) if seat.team == Team.WOLVES]


def roles_are_laid(game: MindGame) -> bool:
    """Until then, the seats hold only the roles that they get if she chooses nothing."""
    return {"scheme", "spins"}.isdisjoint(game.data.to_choose)


def neighbours(game: MindGame, seat: Seat) -> list[Seat]:
    """The nearest living to the left and to the right, in the ring of the player list."""
    ring = sorted(others(game, seat), key=lambda other: (other.id - seat.id) % len(game.seats))
    return ring[-1:] + ring[:1]
