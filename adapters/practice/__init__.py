"""A forum in one SQLite file, for demos and rehearsals."""

from forumhost.adapters.practice.forum import PracticeForum
from forumhost.forum import Account, Adapter

ADAPTER = Adapter(Account, lambda account, clock, _session: PracticeForum(account, clock))
