"""Reads PMs, and keeps the inbox from filling up."""

from collections.abc import Collection, Iterable, Iterator

import msgspec
from msgspec import Struct

from forumhost.adapters.phpbb import links, pm_pages
from forumhost.adapters.phpbb.bbcode import without_marks
from forumhost.adapters.phpbb.browser import Browser
from forumhost.adapters.phpbb.pm_pages import Folder
from forumhost.adapters.phpbb.screen import Screen
from forumhost.forum import Inbox, Unavailable
from forumhost.posts import PrivateMessage

INBOX, SENTBOX, OUTBOX = 0, -1, -2
DELETE_AT_ONCE = 15  # few enough that the inbox stays on one page
REMEMBERED = 200  # ids no longer in the inbox, in case someone moves them back
SHELF = "forumhost"  # how the names of our folders start
# PMs that tie in a sort can fall between pages. One sender seldom has two in a second.
ORDERS = ["sk=a&sd=a&st=0", "sk=s&sd=a&st=0", links.OLDEST_FIRST]


class Position(Struct, frozen=True):
    """A cursor. Ids alone would not do, as a PM that was held arrives after later ones."""

    seen: set[int] = set()
    total: int | None = None  # the size of the inbox, if all of it has been read


class Mailbox:
    def __init__(self, browser: Browser, discarded: Iterable[int]) -> None:
        self.browser = browser
        self.discarded = set(discarded)  # and not yet deleted
        self._is_crowded = False

    def read(self, cursor: str) -> Inbox:
        position = msgspec.json.decode(cursor or "{}", type=Position)
        folder = self._inbox()
        is_known = folder.total == position.total and position.seen.issuperset(folder.ids)
        if is_known and not folder.has_held:
            return Inbox([], cursor)
        folder = self._whole(folder)
        if _hides_some(folder) and position.seen.issuperset(folder.ids):
            folder = self._make_room(folder)
        unread = sorted(set(folder.ids) - position.seen - folder.retracted)
        messages = [
            msgspec.structs.replace(message, html=without_marks(message.html))
            for message in (self.message(INBOX, pm) for pm in unread)
            if message and message.author.id != self.browser.user_id
        ]
        messages.sort(key=lambda message: (message.time, message.id))
        seen = {*folder.ids, *sorted(position.seen)[-REMEMBERED:]}
        more = _hides_some(folder)
        after = Position(seen, None if more else folder.total)
        return Inbox(messages, msgspec.json.encode(after, order="deterministic").decode(), more)

    def discard(self, ids: Collection[int]) -> None:
        self.discarded.update(ids)
        if len(self.discarded) >= DELETE_AT_ONCE or self._is_crowded:
            self._delete_discarded()

    def message(self, folder: int, pm: int) -> PrivateMessage | None:
        """None if its sender took it back."""
        path = f"ucp.php?i=pm&mode=view&f={folder}&p={pm}"
        screen = self.browser.open(path)
        message = pm_pages.message_in(screen.root, pm)
        if message is None:
            if screen.status == 403 and screen.notice:
                return None
            raise Unavailable(f"could not open a PM: {screen.notice or 'the page is unknown'}")
        if not message.time:
            self.browser.use_exact_dates()
            message = pm_pages.message_in(self.browser.open(path).root, pm)
        if not (message and message.time):
            raise Unavailable("could not set the account's date format to c, which times PMs")
        return message

    def pages_of(self, folder: int, order: str = links.NEWEST_FIRST) -> Iterator[Folder]:
        start: int | None = 0
        while start is not None:
            page = self._folder(f"f={folder}&start={start}&{order}")
            yield page
            start = page.next_offset

    def _inbox(self) -> Folder:
        """Listing it also ends the senders' chance to edit or retract."""
        folder = self._folder(f"f={INBOX}&release=1&{links.NEWEST_FIRST}")
        is_half_full = folder.capacity is not None and 2 * folder.total >= folder.capacity
        self._is_crowded = folder.has_held or is_half_full
        return folder

    def _screen(self, query: str) -> Screen:
        return self.browser.open(f"ucp.php?i=pm&mode=view&action=view_folder&{query}")

    def _folder(self, query: str) -> Folder:
        screen = self._screen(query)
        folder = pm_pages.folder_in(screen.root)
        if folder is None:
            raise self.browser.refusal(screen, "read PMs")
        return folder

    def _whole(self, first: Folder) -> Folder:
        """The inbox as if it had a single page, as far as it can be listed."""
        if first.next_offset is None:
            return msgspec.structs.replace(first, total=len(first.ids))
        ids, retracted = set(first.ids), set(first.retracted)
        for page in self._listings():
            ids.update(page.ids)
            retracted.update(page.retracted)
            if len(ids) >= page.total:
                break
        return Folder(sorted(ids), retracted, page.total, page.capacity, page.has_held, None)

    def _listings(self) -> Iterator[Folder]:
        for order in ORDERS:
            for page in self.pages_of(INBOX, order):
                yield page
            # Later pages are counted from the end, which is what reorders ties. This one is not.
            yield self._folder(f"f={INBOX}&start={page.total // 2}&{order}")

    def _make_room(self, folder: Folder) -> Folder:
        """Held PMs come in only if all of them fit, or the inbox is empty.

        Everything in `folder` has been read. What was not discarded is moved, never deleted.
        """
        kept = sorted(set(folder.ids) - self.discarded)
        self._delete_discarded()
        folder = self._whole(self._inbox())
        if kept and _hides_some(folder):
            self._shelve(kept, folder.capacity or len(kept))
            folder = self._whole(self._inbox())
        return folder

    def _delete_discarded(self) -> None:
        if self.discarded:
            question = self._apply("delete_marked", self.discarded)
            self.browser.confirm(question, "delete PMs")
            self.discarded.clear()
            self._is_crowded = False

    def _apply(self, option: str, ids: Collection[int]) -> Screen:
        screen = self._screen(f"f={INBOX}")
        form = screen.form("viewfolder")
        if form is None:
            raise self.browser.refusal(screen, "tidy the inbox")
        self.browser.let_ripen(form)
        fields = {"cur_folder_id": str(INBOX), "mark_option": option, "submit_mark": "1"}
        marked = {f"marked_msg_id[{n}]": str(pm) for n, pm in enumerate(sorted(ids))}
        return self.browser.submit(form.action, form.token | fields | marked)

    def _shelve(self, ids: list[int], capacity: int) -> None:
        shelves = self._shelves()
        for shelf in shelves:
            room = capacity - self._folder(f"f={shelf}").total
            if ids and room > 0:
                self._move(ids[:room], shelf)
                ids = ids[room:]
        while ids:
            form = self.browser.form("ucp.php?i=ucp_pm&mode=options", "ucp", "add a PM folder")
            if "addfolder" in form.buttons:
                self.browser.press(form, "addfolder", {"foldername": f"{SHELF} {len(shelves) + 1}"})
            added = self._shelves() - shelves
            if not added:
                raise Unavailable(
                    "new PMs cannot arrive: the account's inbox and folders are full of PMs about"
                    " no game; log in to it and delete some"
                )
            shelves |= added
            self._move(ids[:capacity], added.pop())
            ids = ids[capacity:]

    def _move(self, ids: list[int], shelf: int) -> None:
        screen = self._apply(str(shelf), ids)
        if pm_pages.folder_in(screen.root) is None:
            raise Unavailable(f"could not move PMs out of the full inbox: {screen.notice}")

    def _shelves(self) -> set[int]:
        path = "//select[@name='mark_option']/option[contains(.,$name)]/@value"
        return set(map(int, self._screen(f"f={INBOX}").root.xpath(path, name=SHELF)))


def _hides_some(inbox: Folder) -> bool:
    return inbox.has_held or len(inbox.ids) < inbox.total
