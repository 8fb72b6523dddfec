"""Discourse, through its JSON API."""

from forumhost.adapters.discourse.account import DiscourseAccount
from forumhost.adapters.discourse.archive import DiscourseArchive
from forumhost.adapters.discourse.markdown import Markdown
from forumhost.clock import Clock
from forumhost.forum import Adapter, Forum


def _connect(account: DiscourseAccount, clock: Clock, session: str) -> Forum:
    # Imported late: counting a saved page needs no HTTP library.
    from forumhost.adapters.discourse.forum import Discourse

    return Discourse(account, clock, session)


ADAPTER = Adapter(
    account=DiscourseAccount,
    connect=_connect,
    archive=DiscourseArchive(Clock()),
    formats={"markdown": Markdown()},
    secret_key="password",
)
