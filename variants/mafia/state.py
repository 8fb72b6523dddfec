"""What a game of Mafia remembers, and the options that it adds."""

from msgspec import Struct, structs

from forumhost.engine import Game, Options, Seat, schedule
from forumhost.variants.mafia.definitions import Feature, Side


class MafiaOptions(Options, frozen=True, kw_only=True):
    open_setup: bool = False  # the first post lists the roles that may be in play
    night_start: bool = False
    compulsory_kill: bool = False
    twilight: str = "12h"  # for an eliminated vengeful player to choose

    def __post_init__(self) -> None:
        super().__post_init__()
        self.validate(schedule.check, "twilight")


class Held(Struct, omit_defaults=True):
    """An ability or a passive in one seat's hands."""

    feature: Feature
    command: str = ""
    is_gift: bool = False
    dormant: bool = False  # a backup's, until it is needed
    used: int = 0
    last_used: int | None = None  # the number of the night or day
    last_targets: list[int] = []

    @property
    def is_spent(self) -> bool:
        return self.feature.shots is not None and self.used >= self.feature.shots

    def leave(self, shots: int) -> None:
        """The total is kept if it can be, since a card shows that of a passive."""
        total = max(self.feature.shots or 1, shots)
        self.feature, self.used = structs.replace(self.feature, shots=total), total - shots

    def is_in_season(self, number: int) -> bool:
        wrong_parity = "even" if number % 2 else "odd"
        return number >= self.feature.from_night and self.feature.nights != wrong_parity


class Sheet(Struct, omit_defaults=True):
    """A seat's role as it now stands. Its card is written from this, and its commands too."""

    side: Side
    abilities: list[Held] = []
    passives: list[Held] = []
    group: str = ""
    flavour: str = ""
    keepsakes: list[str] = []
    neighbourhood: str = ""  # the id of the chat that its neighbourising has opened
    vouched_for: bool = False  # an innocent child whom the thread has been told of
    eliminated: bool = False

    def has(self, passive: str) -> bool:
        return bool(self.passives) and any(held.feature.use == passive for held in self.passives)

    def ability(self, command: str) -> Held | None:
        return next((held for held in self.abilities if held.command == command), None)


class Theft(Struct, array_like=True):
    thief: int
    victim: int


class Secrets(Struct, omit_defaults=True):
    sheets: dict[int, Sheet] = {}
    poisoned: list[int] = []
    silenced: list[int] = []
    thefts: list[Theft] = []
    avengers: list[int] = []  # eliminated today, and yet to strike


MafiaGame = Game[Secrets, MafiaOptions]


def sheet(game: MafiaGame, seat: Seat) -> Sheet:
    return game.state.data.sheets[seat.id]
