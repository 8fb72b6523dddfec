"""What an adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec import Struct

from forumhost.clock import Clock
from forumhost.markup import Markup
from forumhost.posts import Post, PrivateMessage, User
from forumhost.settings import Settings


class Account(Settings, frozen=True, kw_only=True):
    """The keys of a [forums.NAME] table that every kind has. Adapters add their own."""

    kind: str
    url: str
    username: str


class Limits(Struct, frozen=True, kw_only=True):
    """What the account may do. None means no limit."""

    max_characters: int  # of a draft's text, leaving room for its mark
    seconds_between_writes: float = 0  # posts and PMs
    requests_per_day: int | None = None
    edits_per_day: int | None = None
    new_conversations_per_day: int | None = None
    has_conversations: bool = True  # if not, each PM stands alone and chats are relayed
    max_recipients: int = 30
    has_lock_timer: bool = False
    settle_seconds: float = 2  # how long after its own time a post may first be seen


class Draft(Struct, frozen=True):
    text: str  # rendered by the forum's `markup`
    mark: str  # random letters and digits, which the adapter hides in the text to find it again
    subject: str = ""  # plain text; the title of a new thread or PM


class Sent(Struct, frozen=True):
    id: int
    url: str = ""
    place: str = ""  # the thread or conversation that holds it


class Page(Struct, frozen=True):
    """Posts after a cursor, oldest first, the account's own included."""

    posts: Sequence[Post]
    cursor: str
    more: bool = False  # call again: the end of the thread was not reached


class Inbox(Struct, frozen=True):
    """Other people's PMs after a cursor, oldest first."""

    messages: Sequence[PrivateMessage]
    cursor: str
    more: bool = False  # some are not yet read: store these, `discard`, and call again
    filled: Sequence[str] = ()  # conversations that the forum has just closed as full


class ThreadInfo(Struct, frozen=True):
    title: str
    author: User
    category: str
    locked: bool
    can_lock: bool


class Finding(Struct, frozen=True):
    """One line of `forumhost check`."""

    ok: bool
    text: str
    ask_admin: str = ""  # what to ask the forum's admin for
    fatal: bool = False  # no game can run until it is mended


class Forum(ABC):
    """One account on one forum, used by one thread at a time.

    Any method may raise a `ForumError`. Each logs in again if it must. A write that raises
    anything but `Doubt` or `Queued` did not happen. Threads, conversations and cursors are strings
    that only the adapter understands; callers store them. An empty cursor is the very beginning.
    """

    markup: Markup
    limits: Limits  # exact once `log_in` has returned

    @property
    def requests_made(self) -> int:
        return 0

    def session(self) -> str:
        """What `connect` needs to stay logged in over a restart."""
        return ""

    @abstractmethod
    def log_in(self) -> User: ...

    @abstractmethod
    def now(self) -> float:
        """The forum's time, never ahead of it. Makes no request once logged in."""

    @abstractmethod
    def check(self) -> list[Finding]:
        """Test the account's rights without posting."""

    @abstractmethod
    def find_user(self, name: str) -> User | None: ...

    @abstractmethod
    def thread_at(self, url: str) -> str:
        """The thread that a link points into. `Refused` if it is no thread on this forum."""

    @abstractmethod
    def describe(self, thread: str) -> ThreadInfo: ...

    @abstractmethod
    def cursor_before(self, thread: str, post: str) -> str:
        """A cursor from which reading starts at `post`, a number or a link."""

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        """Which of these threads may have posts after their cursors, in the fewest requests."""
        return cursors.keys()

    @abstractmethod
    def read_thread(self, thread: str, cursor: str) -> Page:
        """Follows a thread into its sequel. A post that appears late may come out of order."""

    @abstractmethod
    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        """These posts as they now stand. Deleted and hidden ones are left out."""

    @abstractmethod
    def read_inbox(self, cursor: str) -> Inbox:
        """Without `more`, every PM sent before this call began has been returned."""

    def discard(self, ids: Collection[int]) -> None:  # noqa: B027
        """These PMs belong to games and are safely stored, so they may make room for others."""

    def check_category(self, category: str) -> None:  # noqa: B027
        """`Refused` if the account could not open a thread there. Posts nothing."""

    @abstractmethod
    def open_thread(self, category: str, draft: Draft) -> Sent: ...

    @abstractmethod
    def post(self, thread: str, draft: Draft) -> Sent:
        """Reply, leaving the thread's lock as it is."""

    @abstractmethod
    def edit(self, post: int, draft: Draft) -> None:
        """Replace a post's text. Safe to repeat."""

    @abstractmethod
    def set_locked(self, thread: str, locked: bool) -> None:
        """Safe to repeat. `Refused` if the account lacks the right."""

    def lock_at(self, thread: str, time: float | None) -> None:
        """Set or clear the forum's own timer, where `limits.has_lock_timer`. Safe to repeat."""
        raise NotImplementedError

    @abstractmethod
    def send_pm(self, to: Sequence[User], draft: Draft, conversation: str = "") -> Sent:
        """Reply in `conversation`, or open one. `Refused` if that conversation is full or gone."""

    def readers(self, conversation: str) -> set[int]:
        """Who can read it now, this account aside. A whole group counts as a GUEST."""
        raise NotImplementedError

    def set_readers(self, conversation: str, users: Sequence[User]) -> None:
        """Invite and remove until just these can read it. `Refused` if the account may not."""
        raise NotImplementedError

    @abstractmethod
    def find_post(self, thread: str, mark: str, since: float) -> Sent | None:
        """The account's post with this mark, tried at `since`. None proves that it did not land.

        With no thread, look for a thread that it opened. `Refused` if nothing can be proved.
        """

    @abstractmethod
    def find_pm(self, conversation: str, mark: str, since: float) -> Sent | None:
        """As `find_post`. With no conversation, look for one that the account opened."""


class Archive(Protocol):
    """Reads public threads with no account, for `forumhost count`."""

    def parse(self, saved: bytes) -> Sequence[Post] | None:
        """The posts in a saved page. None if it is not from this kind of forum."""

    def recognises(self, url: str) -> bool:
        """Whether the address has this kind of forum's shape. Makes no request."""

    def locate(self, post_link: str, posts: Sequence[Post]) -> Post | None:
        """The post that a link points to, among those already read."""

    def read(self, url: str, first: str, last: str) -> Iterator[tuple[Sequence[Post], int]]:
        """Batches of posts from `first` to `last`, each with the total expected.

        Either bound is a number, a link or empty. Only the pages between them are fetched.
        """


@dataclass(frozen=True)
class Adapter:
    """What the entry point `forumhost.adapters` names."""

    account: type[Account]
    connect: Callable[[Any, Clock, str], Forum]  # account, clock, stored session; makes no request
    archive: Archive | None = None
    formats: Mapping[str, Markup] | None = None  # offered by `count --format`
    secret_key: str = ""  # the account's key that `init` asks for
