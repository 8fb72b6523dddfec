"""A [forums.NAME] table of kind "discourse"."""

from forumhost.forum import Account
from forumhost.forum.addresses import require_web_address
from forumhost.settings import Secret


class DiscourseAccount(Account, frozen=True, kw_only=True):
    password: Secret | None = None
    user_key: Secret | None = None
    admin_key: Secret | None = None

    def __post_init__(self) -> None:
        if [self.password, self.user_key, self.admin_key].count(None) != 2:
            raise ValueError("give exactly one of password, user_key and admin_key")
        require_web_address(self.url)
