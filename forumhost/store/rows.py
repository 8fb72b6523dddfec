"""One type for each table. Times are the forum's unless they say otherwise."""

from enum import IntEnum
from typing import ClassVar

import msgspec
from msgspec import Struct

from forumhost.posts import User


class Row(Struct, kw_only=True):
    table: ClassVar[str]


class Numbered(Row, kw_only=True):
    id: int | None = None  # given on insert


class AccountRow(Row, kw_only=True):
    table = "accounts"
    id: str  # the forum's name in host.toml
    url: str
    user_id: int = 0
    since: float = 0  # when it first logged in; earlier PMs ask nothing of it
    session: str = ""
    inbox_cursor: str = ""
    polled: float = 0  # by the machine's clock
    trouble: str = ""


class SpendingRow(Numbered, kw_only=True):
    """One use of something that the forum rations by the day."""

    table = "spending"
    forum: str
    what: str
    time: float


class GameRow(Row, kw_only=True):
    table = "games"
    id: str  # the game's name
    forum: str
    config: bytes  # its table in host.toml, as last accepted
    by_pm: int = 0  # opened by PM, and so in no host.toml
    created: float
    adopted: int = 0  # so posts from before it was created count
    thread: str = ""  # empty until the bot has opened one
    url: str = ""
    cursor: str = ""
    state: bytes
    # Kept beside the state, so that a game which cannot be loaded still gets its mail.
    hosts: bytes = b"[]"
    people: bytes = b"[]"
    fault: str = ""  # why the game is held until a host resumes it
    retired: int = 0  # over, with everything sent
    status_post: int = 0
    status_text: str = ""
    status_phase: str = ""
    last_post: int = 0  # the bot's, to add to when it may not reply again
    last_text: str = ""
    lock_timer: float | None = None  # when the forum has been told to lock the thread

    @property
    def host_list(self) -> list[User]:
        return msgspec.json.decode(self.hosts, type=list[User])


class Source(IntEnum):
    """The order of inputs that share a time."""

    DAEMON = 0
    THREAD = 1
    PM = 2
    CONSOLE = 3


class InputRow(Numbered, kw_only=True):
    table = "inputs"
    game: str
    time: float | None  # None until the daemon stamps an input from the console
    source: int
    ref: int = 0  # the post's or PM's id
    content: bytes
    applied: int = 0


class PostRow(Numbered, kw_only=True):
    """A post as it was first seen."""

    table = "posts"
    game: str
    post: int
    number: int
    author_id: int
    author: str
    time: float
    html: str
    url: str
    watched: int = 0  # holds its author's latest vote, so a change is reported


class VoteRow(Numbered, kw_only=True):
    table = "votes"
    game: str
    phase: str
    time: float
    voter: str
    target: str | None
    number: int
    url: str


class SnapshotRow(Numbered, kw_only=True):
    table = "snapshots"
    game: str
    phase: str
    state: bytes
    last_letter: int  # the outbox's highest id once the phase's own messages were in it


WAITING, SENDING, SENT, FAILED, DROPPED = "waiting", "sending", "sent", "failed", "dropped"


class Letter(Numbered, kw_only=True):
    """A message in the outbox. Letters in one channel go in order, merged where they fit."""

    table = "outbox"
    forum: str
    game: str  # empty for a reply that belongs to no game
    channel: str
    kind: str
    slot: str = ""
    message: bytes
    state: str = WAITING
    not_before: float = 0
    attempts: int = 0
    mark: str = ""  # shared by the letters of one write
    place: str = ""  # the thread or conversation written to
    text: str = ""  # kept while an edit is in flight, to repeat it
    tried: float = 0
    note: str = ""  # why it waits or failed


class ConversationRow(Numbered, kw_only=True):
    table = "conversations"
    forum: str
    place: str
    game: str
    channel: str
    readers: bytes
    current: int = 1
