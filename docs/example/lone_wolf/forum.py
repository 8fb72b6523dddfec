"""The practice forum with a limit on a post's length, as a small example of an adapter."""

from msgspec.structs import replace

from forumhost.adapters.practice.forum import PracticeForum
from forumhost.clock import Clock
from forumhost.forum import Account, Adapter


class StrictAccount(Account, frozen=True, kw_only=True):
    longest_post: int = 2000  # a key of the forum's table in host.toml


class StrictForum(PracticeForum):
    def __init__(self, account: StrictAccount, clock: Clock, session: str) -> None:
        super().__init__(account, clock)
        self.limits = replace(self.limits, max_characters=account.longest_post)


ADAPTER = Adapter(StrictAccount, StrictForum)
