"""The [forums.NAME] table of a phpBB board."""

from typing import Annotated

from msgspec import Meta

from forumhost.forum import Account
from forumhost.settings import Secret


class PhpbbAccount(Account, frozen=True, kw_only=True):
    password: Secret
    flood_seconds: Annotated[float, Meta(ge=0, le=3600)] = 15  # a board does not publish its own
