"""The engine's inputs. Each carries its forum time, and they are applied in that order."""

from msgspec import Struct

from forumhost.engine.messages import Kind, Message
from forumhost.posts import User
from forumhost.reading import Body
from forumhost.text import Link


class Timed(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    time: float


class Opened(Timed, frozen=True):
    """The first input. With a phase, the game is adopted in it and its backlog follows."""

    adopt: str = ""


class CaughtUp(Timed, frozen=True):
    """The backlog of an adopted game has been read."""


class Tick(Timed, frozen=True):
    """Everything said before this time has been applied."""


class Citation(Struct, frozen=True):
    id: int
    number: int
    url: str = ""

    @property
    def link(self) -> Link:
        """Some forums show no post numbers."""
        return Link(self.number, self.url)


class Past(Struct, frozen=True):
    """A game as it stood at the start of a phase, and all that it has said since."""

    state: bytes
    messages: list[Message]


class Said(Timed, frozen=True):
    author: User
    body: Body
    post: Citation | None = None  # set for a post in the thread
    chat: str = ""  # set for a message in one of the game's chats
    heard: bool = False  # the chat's members have it already, so it needs no relay
    members: dict[str, User | None] = {}  # forum accounts that the text names, looked up
    pasts: dict[str, Past] = {}  # phases that the text names, recalled
    too_large: bool = False  # past the limits of what is read, so its body is empty


class Delivered(Timed, frozen=True):
    kind: Kind
    ref: int


class Undeliverable(Timed, frozen=True):
    kind: Kind
    ref: int
    to: str
    reason: str
    text: str


Event = Opened | CaughtUp | Tick | Said | Delivered | Undeliverable
