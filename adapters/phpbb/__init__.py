"""phpBB, which has no API: the adapter reads its pages and fills in its forms."""

from forumhost.adapters.phpbb.account import PhpbbAccount
from forumhost.adapters.phpbb.archive import PhpbbArchive
from forumhost.adapters.phpbb.bbcode import BBCode
from forumhost.clock import Clock
from forumhost.forum import Adapter, Forum


def connect(account: PhpbbAccount, clock: Clock, session: str) -> Forum:
    # Counting votes needs no account, and should not wait for BeautifulSoup to be imported.
    from forumhost.adapters.phpbb.forum import Phpbb

    return Phpbb(account, clock, session)


ADAPTER = Adapter(
    account=PhpbbAccount,
    connect=connect,
    archive=PhpbbArchive(),
    formats={"bbcode": BBCode()},
    secret_key="password",
)
