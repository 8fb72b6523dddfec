"""The [forums.NAME] table of a phpBB board."""

from typing import Annotated

from msgspec import Meta

from forumhost.forum import Account
from forumhost.forum.addresses import require_web_address
from forumhost.settings import Secret


class PhpbbAccount(Account, frozen=True, kw_only=True):
    password: Secret
    flood_seconds: Annotated[float, Meta(ge=0, le=3600)] = 15  # a board does not publish its own

    def __post_init__(self) -> None:
        require_web_address(self.url)
