"""What is read from a forum. Times are the forum's, in seconds since 1970."""

from msgspec import Struct

GUEST = 0


class User(Struct, frozen=True):
    id: int  # GUEST if the author has no account
    name: str


class Post(Struct, frozen=True):
    id: int  # unique on the forum, and never changes
    number: int  # its place in the thread, as readers cite it
    author: User
    time: float  # 0 where a saved page does not say
    html: str  # the body alone, with no signature
    url: str = ""


class PrivateMessage(Struct, frozen=True):
    id: int
    author: User
    time: float
    html: str
    subject: str
    conversation: str = ""  # empty on forums that have no conversations
