"""A forum that reads for real and only prints what it would write."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from forumhost.forum import Draft, Forum, Limits, Sent
from forumhost.markup import Markup
from forumhost.posts import User

UNOPENED = "dry run"


class DryRun:
    """Stands in for a `Forum`: whatever is not named here goes to the real one."""

    markup = Markup()

    def __init__(self, forum: Forum, show: Callable[[str], None]) -> None:
        self._forum, self._show = forum, show
        self._ids = count(1)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._forum, name)

    @property
    def limits(self) -> Limits:
        return replace(self._forum.limits, seconds_between_writes=0, has_lock_timer=False)

    def _would(self, what: str, draft: Draft, place: str = "") -> Sent:
        self._show(f"--- would {what}\n{draft.text}\n")
        return Sent(next(self._ids), place=place)

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        real = {thread: cursor for thread, cursor in cursors.items() if thread != UNOPENED}
        return self._forum.changed(real) if real else ()

    def discard(self, ids: Collection[int]) -> None:
        """Nothing is stored, so nothing may go."""

    def open_thread(self, category: str, draft: Draft) -> Sent:
        return self._would(f"open the thread '{draft.subject}'", draft, UNOPENED)

    def post(self, thread: str, draft: Draft) -> Sent:
        return self._would("post", draft)

    def edit(self, post: int, draft: Draft) -> None:
        self._would("edit its post", draft)

    def set_locked(self, thread: str, locked: bool) -> None:
        self._show(f"--- would {'lock' if locked else 'unlock'} the thread\n")

    def send_pm(self, to: Sequence[User], draft: Draft, conversation: str = "") -> Sent:
        return self._would(f"write to {', '.join(user.name for user in to)}", draft)

    def set_readers(self, conversation: str, users: Sequence[User]) -> None:
        """The next `send_pm` shows who they would be."""
