"""The game's settings, and the Grimoire: all that the Storyteller keeps track of."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from forumhost.engine import Call, Game, Options, Outcome, Seat
from forumhost.wording import Catalogue

say = Catalogue(__package__)

GOOD, EVIL = "good", "evil"
Fabled = Literal["angel", "buddhist", "hell's librarian", "fiddler", "deus ex fiasco"]


class ChaosOptions(Options, frozen=True, kw_only=True):
    voting: Literal["both", "majority", "plurality", "nominations"] = "nominations"
    threshold: Literal["half", "more than half"] = "more than half"
    flips: Literal["role", "team", "nothing"] = "nothing"
    early_dawn: bool = True

    storyteller: Literal["host", "auto"] = "host"
    bomb_from_day: Annotated[int, Meta(ge=1)] = 1
    bluffs: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    fabled: tuple[Fabled, ...] = ()
    new_players: tuple[str, ...] = ()  # whom the Angel protects
    veterans: tuple[str, ...] = ()  # whom the Buddhist silences


class Page(Struct, omit_defaults=True):
    """The reminders beside one seat's character. A new character starts a new page."""

    shown: str = ""  # the character on their card, if that is not their own
    borrowed: list[str] = []  # other characters' abilities
    faulty: str = ""  # the one of those that malfunctions
    tapped: list[int] = []  # a Wiretap's two players
    football: int | None = None  # to whom a MAD-Man has handed it
    spent: list[str] = []  # abilities that work once
    last_words: dict[str, bool] = {}  # abilities that death set off, and whether each worked


class Deal(Struct):
    broker: int
    parties: list[int]
    terms: str
    day: int


class Lead(Struct):
    """Interpol lets the visitor learn something about the subject on this day."""

    visitor: int
    subject: int
    day: int
    is_sound: bool


class Keys(Struct):
    """A proposal to drop The Bomb."""

    holders: list[int]
    turned: list[int] = []


class Claim(Struct, frozen=True, order=True):
    seat: int
    character: str
    while_alive: bool


class Today(Struct, omit_defaults=True):
    """Wiped at dawn."""

    opened: float | None = None
    claims: list[Claim] = []
    used: list[tuple[int, str]] = []  # day abilities
    broken: list[int] = []  # by the Storyteller or a Fabled, they malfunction until dawn
    breaches: list[tuple[int, int]] = []  # (Diplomat, who broke the deal and so malfunctions)
    offers: list[tuple[int, int]] = []  # (Spymaster, recruit)
    recruits: list[tuple[int, int]] = []  # the offers that were agreed to
    vetoes: list[int] = []
    ratifiers: list[int] = []
    bombs: list[Keys] = []


class Grimoire(Struct, omit_defaults=True):
    pages: list[Page] = []  # by seat
    today: Today = field(default_factory=Today)
    minions: list[int] = []  # those who began as Minions
    uninformed: list[int] = []  # Evil players who get no starting information
    decoys: list[tuple[int, int]] = []  # (a Minion, whom the Demon sees instead)
    bluffs: list[str] = []
    drunk: int | None = None
    defector: int | None = None
    encore: int | None = None  # acts twice until dusk
    chair: int | None = None  # runs nominations
    poisoned: list[int] = []  # by the Storyteller, until lifted
    statements: list[tuple[int, int, str]] = []  # (Agitprop, target, what must not be denied)
    deals: list[Deal] = []
    leads: list[Lead] = []
    fabled: list[str] = []
    silenced: list[int] | None = None  # during a call for silence, those who have broken it
    fiddling: bool = False
    contestants: list[int] = []
    fiasco_admitted: bool = False
    plays_on: bool = False  # the Storyteller has declined to call a game that only Evil is left in
    victories: list[tuple[str, str]] = []  # (team, reason) that an ability or Fabled has brought
    outcome: Outcome | None = None


Chaos = Game[Grimoire, ChaosOptions]
ChaosCall = Call[Grimoire, ChaosOptions]


def page(game: Chaos, seat: Seat) -> Page:
    return game.data.pages[seat.id]


def opponent(team: str) -> str:
    return EVIL if team == GOOD else GOOD


def is_listed(seat: Seat, names: tuple[str, ...]) -> bool:
    return not {name.casefold() for name in names}.isdisjoint(map(str.casefold, seat.names))
