"""What the town square remembers."""

from msgspec import Struct, field

# A day opens with discussion, which has no stage name, so any variant's `Phase("day", n)` will do.
NOMINATIONS = "nominations"
FINAL_VOTES = "final votes"


class Stance(Struct, frozen=True, omit_defaults=True):
    yes: bool
    after: int = 0  # a yes only if this many yeses lock ahead of it


class Source(Struct, frozen=True, omit_defaults=True):
    """The post in which something was said, if it was said in one."""

    number: int = 0
    url: str = ""


class Hand(Struct, omit_defaults=True):
    """One seat's vote on one nomination."""

    voter: int
    shown: Stance | None = None
    secret: Stance | None = None  # sent by PM; it takes the place of `shown` when its turn comes
    source: Source = Source()
    locked: bool = False
    ghostly: bool = False  # it spent a ghost token

    @property
    def counts(self) -> bool:
        return self.locked and self.shown is not None and self.shown.yes


class Nomination(Struct, eq=False, omit_defaults=True):
    accuser: int
    accused: int
    hands: list[Hand]  # in voting order
    is_exile: bool = False
    accusation: Source = Source()
    defence: Source = Source()
    decided: bool = False  # only an exile is decided before dusk

    @property
    def supporters(self) -> list[int]:
        return [hand.voter for hand in self.hands if hand.counts]

    @property
    def turn(self) -> Hand | None:
        """The hand that the vote is waiting for."""
        return next((hand for hand in self.hands if not hand.locked), None)

    def hand_of(self, voter: int) -> Hand | None:
        return next((hand for hand in self.hands if hand.voter == voter), None)


class Day(Struct, omit_defaults=True):
    """Kept through the night that follows, whose abilities may ask about it."""

    nominations: list[Nomination] = []
    exiled: bool = False
    requests: list[tuple[int, int]] = []  # (who asked to whisper, whom)
    whispers: list[tuple[int, int]] = []  # each pair once, the lower seat first
    notes: list[tuple[int, int, int]] = []  # (sender, neighbour, words)

    def nomination_of(self, accused: int) -> Nomination | None:
        return next((each for each in self.nominations if each.accused == accused), None)

    def whispered_with(self, seat: int) -> list[int]:
        return sorted(sum(pair) - seat for pair in self.whispers if seat in pair)


class Bylaws(Struct, omit_defaults=True):
    """Changes to the rules of execution, for characters that make them. Exiles ignore them."""

    votes_needed: int = 0  # 0 for the game's own threshold
    nominations_each: int = 1
    dead_nominate: bool = False
    dead_vote_freely: bool = False


class Square(Struct, omit_defaults=True):
    today: Day = field(default_factory=Day)
    spent: list[int] = []  # seats that have used their ghost token
    departed: list[int] = []  # seats that have left the circle
    bylaws: Bylaws = field(default_factory=Bylaws)
