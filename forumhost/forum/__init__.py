"""The interface between forumhost and a forum, and the parts that adapters share."""

from forumhost.forum.errors import (
    Doubt,
    ForumError,
    LoginFailed,
    Queued,
    RateLimited,
    Refused,
    TooManyInARow,
    Unavailable,
)
from forumhost.forum.interface import (
    Account,
    Adapter,
    Archive,
    Draft,
    Finding,
    Forum,
    Inbox,
    Limits,
    Page,
    Sent,
    ThreadInfo,
)

__all__ = [
    "Account",
    "Adapter",
    "Archive",
    "Doubt",
    "Draft",
    "Finding",
    "Forum",
    "ForumError",
    "Inbox",
    "Limits",
    "LoginFailed",
    "Page",
    "Queued",
    "RateLimited",
    "Refused",
    "Sent",
    "ThreadInfo",
    "TooManyInARow",
    "Unavailable",
]
