"""Everything that a game remembers, as plain data. This is the stored format."""

from enum import StrEnum
from typing import Generic, Literal, TypeVar

from msgspec import Struct, field

from forumhost.engine.options import Options
from forumhost.engine.square.state import Square
from forumhost.posts import User
from forumhost.tally import Vote
from forumhost.text import Block, Inline

FORMAT_VERSION = 1

D = TypeVar("D")
O = TypeVar("O", bound=Options)  # noqa: E741

NOBODY = -1  # the target of a vote for no elimination


class Activity(Struct):
    """How much a seat's occupant has been posting."""

    heard: float = 0.0  # the reading of `State.talk_clock` at their last post
    warnings: int = 0  # in this silence: a prod, and then word to the hosts
    prods: int = 0
    posts_today: int = 0
    away_until: float | None = None
    excused: bool = False  # away for some of today


class Seat(Struct, eq=False, omit_defaults=True):
    """A place in the game, which outlasts whoever sits in it."""

    id: int  # its index in the list of seats
    name: str
    users: list[User]  # several for a hydra
    former: list[User] = []
    nicknames: list[str] = []
    role: str = ""
    team: str = ""
    alive: bool = True
    shown_alive: bool = True
    fate: str = ""  # the phase of its shown death
    epitaph: Inline = ""  # that death as it was announced
    confirmed: bool = False
    activity: Activity = field(default_factory=Activity)
    history: list[Block] = []  # what it was told, for /history and for a substitute

    @property
    def names(self) -> tuple[str, ...]:
        users = self.users
        if len(users) == 1 and users[0].name == self.name and not (self.former or self.nicknames):
            return (self.name,)  # the usual case, and asked for many times a vote
        people = (user.name for user in (*users, *self.former))
        return tuple(dict.fromkeys((self.name, *people, *self.nicknames)))


class Crowd(Struct, omit_defaults=True):
    """The people around a game. Numbers are user ids."""

    wishes: dict[int, int] = {}  # everyone who signed up, to the place that they asked for or 0
    backups: list[User] = []
    turned_away: list[int] = []  # backups who asked for a seat when all were taken
    spectators: list[User] = []
    spoiled: list[int] = []  # may know secrets, and so can never be given a seat
    unseated: list[int] = []  # a rollback undid their seats; they may join again, but not stand in


class Phase(Struct, frozen=True):
    kind: str  # "day" and "night" mean something to the engine; a variant may add others
    number: int = 0
    stage: str = ""

    def __str__(self) -> str:
        return (
            f"{self.kind} {self.number}"
            if self.kind in ("day", "night") or self.number
            else self.kind
        )

    @property
    def title(self) -> str:
        return str(self).capitalize() + (f", {self.stage}" if self.stage else "")


PREGAME = Phase("pregame")


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    OVER = "over"


class Timer(Struct):
    """Starts only once its announcement is on the forum, so that no phase passes unseen."""

    serial: int = 0
    length: str = ""  # empty: until a host ends it
    opened: float | None = None
    deadline: float | None = None
    reminders: list[float] = []


class Order(Struct, omit_defaults=True):
    """A choice that waits for the end of the phase."""

    seat: int
    ability: str
    targets: list[int] = []
    words: list[str] = []
    slot: str = ""  # a seat's later order replaces its earlier one in the same slot
    text: str = ""  # the command as it was understood
    final: bool = False  # cannot be replaced or cancelled


class Chat(Struct, omit_defaults=True):
    id: str
    title: str
    members: list[int]
    hours: Literal["always", "night", "never"] = "always"
    for_the_dead: bool = False  # otherwise a member leaves on dying
    guests: list[User] = []  # members with no seat
    readers: list[int] = []  # the users last told that they are in it


class Decision(Struct):
    key: str
    question: Inline
    options: list[str]
    suggestion: str
    free_text: bool
    number: int = 0
    due: float | None = None  # set once the hosts have the question
    reminder: float | None = None


class Task(Struct):
    """Work that may need a host's decisions. It is run afresh until it has all its answers."""

    name: str
    arguments: list[int | str] = []
    answers: dict[str, str] = {}
    questions: list[Decision] = []
    follows_a_mend: bool = False  # so it ends the game only with the hosts' approval


class Unclear(Struct):
    """A voter's latest vote, where it was not counted because its name fits nobody or several."""

    voter: int
    typed: str
    candidates: list[int]
    number: int
    url: str


class Ballot(Struct):
    """One day's votes under the majority and plurality rules."""

    votes: list[Vote[int]] = []
    hammered: int | None = None
    runoff: list[int] = []
    unclear: list[Unclear] = []
    unshown: dict[int, int] = {}  # voter to the revision of a guess that no count has shown
    hold: Literal["", "waiting", "objected"] = ""
    time_left: float | None = 0.0  # when voting closed; None in a day with no deadline


class Counts(Struct):
    """When the next vote count is owed."""

    revision: int = 0  # rises whenever the count changes
    posted: int = 0  # the revision last posted
    idle: int = 0  # the revision with which the phase began
    posts_since: int = 0
    due: float | None = None


class Outcome(Struct):
    teams: list[str]  # empty for a draw
    winners: list[int]
    why: Inline


class State(Struct, Generic[D, O], kw_only=True):
    version: int = FORMAT_VERSION
    variant: str
    rules_version: int
    title: str
    seed: str
    proof: str = ""  # all that decided the deal, fixed when it was made
    options: O
    data: D  # the variant's own
    hosts: list[User]
    seats: list[Seat]
    crowd: Crowd = field(default_factory=Crowd)
    status: Status = Status.WAITING
    phase: Phase = PREGAME
    phases_begun: list[str] = []
    confirming: bool = False  # the roles are out, and the first phase waits for the players
    closed: bool = False  # the phase has ended and awaits its result
    locked: bool = False
    catching_up: bool = False  # reading the backlog of an adopted game
    time: float = 0.0
    talk_clock: float = 0.0  # the seconds so far in which silence has counted
    last_post: int = 0
    last_url: str = ""  # that post's
    timer: Timer = field(default_factory=Timer)
    orders: list[Order] = []
    passed: list[int] = []
    ballot: Ballot = field(default_factory=Ballot)
    square: Square = field(default_factory=Square)
    counts: Counts = field(default_factory=Counts)
    chats: list[Chat] = []
    tasks: list[Task] = []
    decisions_asked: int = 0
    rollback_offered: str = ""  # the phase whose secrets the hosts were last shown
    mended_results: dict[int, str] = {}  # a host's words in place of a seat's held result
    quiet_phases: int = 0  # days and nights since the last death
    journal: list[tuple[str, Inline]] = []  # (phase, what happened), shown when the game is over
    outcome: Outcome | None = None
