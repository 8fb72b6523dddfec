"""One account on a phpBB board."""

import re
from collections.abc import Collection, Mapping, Sequence
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec import Struct

from forumhost.adapters.phpbb import checks, links, marks, pages
from forumhost.adapters.phpbb.account import PhpbbAccount
from forumhost.adapters.phpbb.bbcode import BBCode
from forumhost.adapters.phpbb.browser import Browser, Rejection
from forumhost.adapters.phpbb.composer import Composer
from forumhost.adapters.phpbb.mailbox import Mailbox
from forumhost.adapters.phpbb.pages import ThreadPage
from forumhost.adapters.phpbb.threads import Threads
from forumhost.clock import Clock
from forumhost.forum import (
    Doubt,
    Draft,
    Finding,
    Forum,
    ForumError,
    Inbox,
    Limits,
    Page,
    Queued,
    Refused,
    Sent,
    ThreadInfo,
    Unavailable,
)
from forumhost.posts import Post, User

MAX_CHARACTERS = 50_000  # of 60,000, as the board counts each & < > and " as up to six
MAX_RECIPIENTS = 5
NO_SUBJECT = "(no subject)"  # the board insists on one


class Session(Struct, frozen=True):
    """What lasts over a restart."""

    login: tuple[str, str]  # whose it is: the board's address and the user's name
    cookies: str = ""
    rejection: Rejection | None = None
    discarded: list[int] = []


class Phpbb(Forum):
    def __init__(self, account: PhpbbAccount, clock: Clock, session: str) -> None:
        self.markup = BBCode()
        self.limits = Limits(
            max_characters=MAX_CHARACTERS,
            seconds_between_writes=account.flood_seconds,
            has_conversations=False,
            max_recipients=MAX_RECIPIENTS,
        )
        self._login = (account.url, account.username)
        stored = msgspec.json.decode(session, type=Session) if session else None
        if stored is None or stored.login != self._login:
            stored = Session(self._login)
        self._browser = Browser(account, clock, stored.cookies, stored.rejection)
        self._threads = Threads(self._browser)
        self._mailbox = Mailbox(self._browser, stored.discarded)
        self._composer = Composer(self._browser)

    @property
    def requests_made(self) -> int:
        return self._browser.http.requests_made

    def session(self) -> str:
        cookies, discarded = self._browser.http.cookies(), sorted(self._mailbox.discarded)
        session = Session(self._login, cookies, self._browser.rejection, discarded)
        return msgspec.json.encode(session).decode()

    def log_in(self) -> User:
        front = self._browser.open("index.php")
        if front.notice:
            raise Unavailable(f"{self._browser.board} says: {front.notice}")
        menus = front.root.xpath("//*[@id='username_logged_in']")
        shown = pages.user_in(menus[0]) if menus else None
        return User(self._browser.user_id, shown.name if shown else self._browser.account.username)

    def now(self) -> float:
        return self._browser.http.forum_time()

    def check(self) -> list[Finding]:
        logged_in = Finding(True, f"logged in as {self.log_in().name}")
        return [logged_in, *checks.findings(self._browser, self._mailbox)]

    def find_user(self, name: str) -> User | None:
        if not name.strip():
            return None
        profile = self._browser.open(f"memberlist.php?mode=viewprofile&{urlencode({'un': name})}")
        if profile.status == 404 and profile.notice:
            return None
        address = profile.root.xpath("string(head/link[@rel='canonical']/@href)")
        user_id = links.number_in(address, "u") or links.number_in(
            profile.link("author_id=", within="viewprofile"), "author_id"
        )
        names = profile.root.xpath("//form[@id='viewprofile']//dl[contains(@class,'details')]/dd")
        if not (user_id and names):
            raise self._browser.refusal(profile, f"look up the member {name}")
        return User(user_id, str(names[0].xpath("string(span)")))

    def thread_at(self, url: str) -> str:
        if _site(links.board_of(url)) != _site(self._browser.board):
            raise Refused(f"that is no link to a thread on {self._browser.board}")
        return str(self._threads.page(links.thread_query(url)).topic)

    def describe(self, thread: str) -> ThreadInfo:
        page = self._threads.page(f"t={thread}")
        author = page.rows[0].post.author
        return ThreadInfo(
            page.title, author, str(page.forum), _is_locked(page), bool(_toggle(page))
        )

    def cursor_before(self, thread: str, post: str) -> str:
        return self._threads.cursor_before(thread, post)

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        return self._threads.changed(cursors)

    def read_thread(self, thread: str, cursor: str) -> Page:
        return self._threads.read(thread, cursor)

    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        return self._threads.reread(thread, ids)

    def read_inbox(self, cursor: str) -> Inbox:
        return self._mailbox.read(cursor)

    def discard(self, ids: Collection[int]) -> None:
        self._mailbox.discard(ids)

    def check_category(self, category: str) -> None:
        self._browser.form(_new_thread_form(category), "postform", f"post in forum {category}")

    def open_thread(self, category: str, draft: Draft) -> Sent:
        subject = {"subject": draft.subject.strip() or NO_SUBJECT}
        led_to = self._composer.send(_new_thread_form(category), "open a thread", draft, subject)
        if "viewforum.php" in led_to:
            raise Queued("the thread awaits a moderator's approval")
        try:
            page = self._threads.page(links.thread_query(led_to))
        except ForumError as error:
            raise Doubt(f"the new thread could not be read: {error}") from None
        return Sent(page.rows[0].post.id, page.rows[0].post.url, str(page.topic))

    def post(self, thread: str, draft: Draft) -> Sent:
        path = f"posting.php?mode=reply&t={thread}"
        post = _public_post(self._composer.send(path, "reply", draft, {}))
        return Sent(post, links.post_link(self._browser.board, post), thread)

    def edit(self, post: int, draft: Draft) -> None:
        path = f"posting.php?mode=edit&p={post}"
        _public_post(self._composer.rewrite(path, "edit the post", draft, {}))

    def set_locked(self, thread: str, locked: bool) -> None:
        page = self._threads.page(f"t={thread}")
        if _is_locked(page) == locked:
            return
        purpose = f"{'lock' if locked else 'unlock'} the thread"
        if not (link := _toggle(page)):
            raise Refused(f"could not {purpose}: the account is no moderator of its forum")
        self._browser.confirm(self._browser.open(link), purpose)
        if _is_locked(self._threads.page(f"t={thread}")) != locked:
            raise Unavailable(f"could not {purpose}: the board ignored the confirmation")

    def send_pm(self, to: Sequence[User], draft: Draft, conversation: str = "") -> Sent:
        if not 0 < len(to) <= MAX_RECIPIENTS:
            raise Refused(f"a PM needs from 1 to {MAX_RECIPIENTS} recipients")
        fields = {f"address_list[u][{user.id}]": "to" for user in to}
        fields["subject"] = draft.subject.strip() or NO_SUBJECT
        led_to = self._composer.send(checks.COMPOSE, "send the PM", draft, fields)
        if pm := links.number_in(led_to, "p"):
            return Sent(pm)
        raise Doubt("the board did not say whether it sent the PM")

    def find_post(self, thread: str, mark: str, since: float) -> Sent | None:
        return marks.find_post(self._threads, thread, mark, since)

    def find_pm(self, conversation: str, mark: str, since: float) -> Sent | None:
        return marks.find_pm(self._mailbox, mark, since)


def _site(board: str) -> tuple[str, str]:
    """Links come with either scheme, and with or without www."""
    parts = urlsplit(board)
    return parts.netloc.lower().removeprefix("www."), parts.path


def _new_thread_form(category: str) -> str:
    forum = int(category) if category.isdecimal() else links.number_in(category, "f")
    if forum is None:
        raise Refused(f"'{category}' is no forum: give its link, or the number after f= in it")
    return f"posting.php?mode=post&f={forum}"


def _public_post(led_to: str) -> int:
    if post := links.post_in(led_to):
        return post
    if re.search(r"view(topic|forum)\.php", led_to):
        raise Queued("the post awaits a moderator's approval")
    raise Doubt("the board did not say whether it took the post")


def _is_locked(page: ThreadPage) -> bool:
    padlock = "//div[contains(@class,'action-bar')]//a[contains(@href,'mode=reply')]"
    padlock += "[contains(@class,'locked') or i[contains(@class,'fa-lock')]]"
    toggle = _toggle(page)
    return "action=unlock" in toggle if toggle else bool(page.root.xpath(padlock))


def _toggle(page: ThreadPage) -> str:
    """The link that locks or unlocks. An author who may lock, but never unlock, gets none."""
    if not page.root.xpath("//*[@id='page-header']//a[contains(@href,'mcp.php')]"):
        return ""
    tools = page.root.xpath("//*[@id='quickmod']//a/@href")
    return next((str(link) for link in tools if re.search(r"action=(un)?lock\b", link)), "")
