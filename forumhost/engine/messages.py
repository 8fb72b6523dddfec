"""The engine's outputs. Every message has an audience, and none is public unless addressed so."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from forumhost.posts import User
from forumhost.text import Block


class Audience(StrEnum):
    THREAD = "thread"
    USERS = "users"  # one seat, or one person who wrote to the bot
    CHAT = "chat"
    HOSTS = "hosts"


class Kind(StrEnum):
    NEWS = "news"
    ANNOUNCEMENT = "announcement"  # its delivery starts the timer whose serial is `ref`
    COUNT = "count"  # `ref` is the revision that it shows
    QUESTION = "question"  # its delivery starts the wait for decisions up to number `ref`
    GREETING = "greeting"  # opens a conversation ahead of need
    ROLE = "role"  # the game does not open without it
    RECEIPT = "receipt"
    RELAY = "relay"  # talk, which may wait for a digest
    STATUS = "status"  # the post that is kept up to date
    LOCK = "lock"
    UNLOCK = "unlock"


TRACKED = (Kind.ANNOUNCEMENT, Kind.COUNT, Kind.QUESTION)  # the engine is told of their delivery


class Message(Struct, omit_defaults=True):
    audience: Audience
    kind: Kind
    body: Sequence[Block] = ()
    readers: Sequence[User] = ()  # empty for THREAD
    chat: str = ""  # the id, for CHAT
    title: str = ""  # the chat's
    speakers: Sequence[int] = ()  # who wrote what a RELAY carries, and so needs no copy
    ref: int = 0
    slot: str = ""  # while it waits, a newer message to the same readers in this slot replaces it


class VoteRecord(Struct):
    """A row of the public vote history. No target is an unvote."""

    phase: str
    time: float
    voter: str
    target: str | None
    number: int = 0
    url: str = ""


class Mail(Struct):
    """What one step has to say, gathered so that each audience gets one message."""

    public: list[Block] = []
    private: dict[int, list[Block]] = {}
    chats: dict[str, list[Block]] = {}
    hosts: list[Block] = []
    direct: list[Message] = []  # already addressed
    votes: list[VoteRecord] = []
    starts_timer: bool = False
    asks_hosts: bool = False
    deals_roles: bool = False
    private_first: bool = False  # results reach the players before the day opens
    new_phase: bool = False
    shows_death: bool = False

    def absorb(self, later: "Mail") -> None:
        for name in self.__struct_fields__:
            if not (theirs := getattr(later, name)):
                continue
            mine = getattr(self, name)
            if isinstance(mine, dict):
                for key, blocks in theirs.items():
                    mine.setdefault(key, []).extend(blocks)
            else:
                setattr(self, name, mine + theirs if isinstance(mine, list) else mine or theirs)


class Output(Struct):
    messages: list[Message] = []
    votes: list[VoteRecord] = []
    phase_starts: list[tuple[str, bytes]] = []  # (title, saved state)
