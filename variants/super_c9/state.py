"""What a game of Super C9++ remembers, and its options."""

from typing import Literal

from msgspec import Struct

from forumhost.engine import Call, Game, Options, Phase, Seat
from forumhost.text import Inline
from forumhost.variants.super_c9.roles import IMPARTIAL, ROLES, TRAIT_OF_EXTRA, Extra

NIGHT_ZERO = Phase("night", 0)


class C9Options(Options, frozen=True, kw_only=True):
    flips: Literal["colour"] = "colour"  # type: ignore[assignment]


class Power(Struct, omit_defaults=True):
    """A night ability in one seat's hands."""

    name: str  # a key of `powers.KINDS`
    shots: int | None = None
    used: int = 0
    is_gift: bool = False

    @property
    def is_spent(self) -> bool:
        return self.shots is not None and self.used >= self.shots


class Sheet(Struct, omit_defaults=True):
    """A seat's role as it now stands."""

    powers: list[Power] = []
    extras: list[Extra] = []  # one that is used up is removed
    group: str = ""  # a mason's, where there are two
    revealed: bool = False  # a saint whom the thread has been told of
    grudge: int | None = None  # whom a brutal wolf last named
    shape: int | None = None  # whom a morph has copied tonight
    copied: list[int] = []
    interrupted: list[Inline] = []  # results that death kept from it
    callers: list[int] = []  # the mediums whom it may answer


class Petition(Struct, omit_defaults=True):
    sender: int
    text: str
    phase: str
    sealed: bool = False
    status: Literal["held", "due", "posted"] = "held"


class Secrets(Struct, omit_defaults=True):
    letters: str = ""  # empty if the host fixed the deal
    sheets: dict[int, Sheet] = {}
    marked: int | None = None
    petitions: list[Petition] = []  # the Impartial knows each by its place, from 1


C9Game = Game[Secrets, C9Options]
C9Call = Call[Secrets, C9Options]


def sheet(game: C9Game, seat: Seat) -> Sheet:
    return game.data.sheets[seat.id]


def traits(game: C9Game, seat: Seat) -> list[str]:
    extras = (TRAIT_OF_EXTRA[each] for each in sheet(game, seat).extras if each in TRAIT_OF_EXTRA)
    return [*ROLES[seat.role].traits, *extras]


def has(seat: Seat, trait: str) -> bool:
    """Whether its role has the trait."""
    return trait in ROLES[seat.role].traits


def contenders(game: C9Game) -> list[Seat]:
    """The living who vote, can be targeted and count toward a side."""
    return [seat for seat in game.living if seat.team != IMPARTIAL]


def impartials(game: C9Game) -> list[Seat]:
    return [seat for seat in game.living if seat.team == IMPARTIAL]


def the_dead(game: C9Game) -> list[Seat]:
    return [seat for seat in game.seats if not seat.alive]


def abilities_work(game: C9Game) -> bool:
    return game.phase.kind == "night" and game.phase != NIGHT_ZERO
