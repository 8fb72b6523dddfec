"""Stays logged in, and sends forms as phpBB expects them."""

import hashlib
from collections.abc import Mapping

import requests
from msgspec import Struct

from forumhost.adapters.phpbb import pages
from forumhost.adapters.phpbb.account import PhpbbAccount
from forumhost.adapters.phpbb.screen import Form, Screen
from forumhost.clock import Clock
from forumhost.forum import ForumError, LoginFailed, Refused, Unavailable
from forumhost.forum.http import Http

Fields = Mapping[str, str]

ANONYMOUS = 1
TOKEN_SECONDS = 1.1  # a form is invalid in the second that it was made
LASTCLICK_SECONDS = 2.1  # and for longer on boards before 3.2.4
# Three wrong passwords lock an account behind a CAPTCHA, however far apart they come.
WRONG_PASSWORD_PAUSE = 24 * 3600
# Once it is locked, only the limit of 50 tries in 6 hours from one address is left to hit.
CAPTCHA_PAUSE = 15 * 60


class Rejection(Struct, frozen=True):
    """A failed login, which is not repeated before `until` unless the password changes."""

    fingerprint: str
    until: float
    reason: str


class Browser:
    def __init__(
        self, account: PhpbbAccount, clock: Clock, cookies: str, rejection: Rejection | None
    ) -> None:
        self.account = account
        self.clock = clock
        self.http = Http(account.url.removesuffix("index.php"), clock, cookies)
        self.board = self.http.base_url
        self.rejection = rejection

    @property
    def user_id(self) -> int:
        """The board resets this cookie when a login ends, and shows the guests' view unasked."""
        cookies = {cookie.name: cookie.value or "" for cookie in self.http.session.cookies}
        for name, value in cookies.items():
            if name.endswith("_u") and f"{name[:-2]}_sid" in cookies and value.isdecimal():
                return int(value)
        return ANONYMOUS

    def open(self, path: str) -> Screen:
        """The page as the account sees it."""
        if self.user_id != ANONYMOUS:
            screen = _screen(self.http.get(path))
            if self.user_id != ANONYMOUS and not screen.root.xpath("//form[@id='login']"):
                return screen
        self._log_in()
        screen = _screen(self.http.get(path))
        if self.user_id == ANONYMOUS:
            raise Unavailable(f"{self.board} forgets the login at once; is that its exact address?")
        return screen

    def form(self, path: str, form_id: str, purpose: str) -> Form:
        screen = self.open(path)
        if form := screen.form(form_id):
            return form
        raise self.refusal(screen, purpose)

    def let_ripen(self, form: Form) -> None:
        self.clock.sleep(LASTCLICK_SECONDS if "lastclick" in form.names else TOKEN_SECONDS)

    def submit(self, action: str, fields: Fields, *, writes: bool = False) -> Screen:
        screen = _screen(self.http.request("POST", action, writes=writes, data=fields))
        if self.user_id == ANONYMOUS:
            raise Unavailable(f"the login to {self.board} ended while a form was being sent")
        return screen

    def press(self, form: Form, button: str, changes: Fields) -> Screen:
        """For forms that are safe to send twice."""
        self.let_ripen(form)
        return self.submit(form.action, {**form.fields, **changes, button: form.buttons[button]})

    def confirm(self, question: Screen, purpose: str) -> None:
        """Answer Yes. The board may ignore that in silence, so callers look at the result."""
        form = question.form("confirm")
        if form is None:
            raise self.refusal(question, purpose)
        self.submit(form.action, {**form.fields, "confirm": form.buttons["confirm"]})

    def refusal(self, screen: Screen, purpose: str) -> ForumError:
        """Why the board sent this page in place of the one needed for `purpose`."""
        if not screen.notice:
            page = "an unknown page" if screen.status == 200 else f"error {screen.status}"
            return Unavailable(f"could not {purpose}: {self.board} answered with {page}")
        # A closed board looks like any refusal, except that its front page says the same.
        is_closed = screen.status == 200 and self.open("index.php").notice == screen.notice
        return (Unavailable if is_closed else Refused)(f"could not {purpose}: {screen.notice}")

    def _log_in(self) -> None:
        password = self.account.password.reveal()
        # Too short to be of use in guessing the password, since it is stored with the session.
        fingerprint = hashlib.sha256(password.encode()).hexdigest()[:4]
        past = self.rejection
        if past and past.fingerprint == fingerprint and self.clock.now() < past.until:
            raise LoginFailed(past.reason)
        self.http.session.cookies.clear()  # some may bear a name that the board has since changed
        screen = _screen(self.http.get("ucp.php?mode=login"))
        form = screen.form("login")
        if form is None:
            said = screen.notice or "there is no login form; is `url` the board's front page?"
            raise Unavailable(f"could not log in to {self.board}: {said}")
        self.let_ripen(form)
        typed = {"username": self.account.username, "password": password, "autologin": "on"}
        fields = {**form.fields, **typed, "login": "1"}
        answer = _screen(self.http.request("POST", form.action, writes=False, data=fields))
        if self.user_id != ANONYMOUS:
            self.rejection = None
            return
        reason, pause = self._rejection(answer, form)
        self.rejection = Rejection(fingerprint, self.clock.now() + pause, reason)
        raise LoginFailed(reason)

    def _rejection(self, answer: Screen, first: Form) -> tuple[str, float]:
        start = f"{self.board} did not let {self.account.username} log in"
        again = answer.form("login")
        if again is None:
            said = answer.notice or "its cookies are meant for another address"
            return f"{start}: {said}", CAPTCHA_PAUSE
        if again.names - first.names or answer.root.xpath("//*[contains(@class,'captcha')]"):
            return f"{start} without a CAPTCHA; log in once with a browser", CAPTCHA_PAUSE
        waiting = "Three wrong tries lock the account, so `run` tries each password once a day."
        return f"{start}: {again.error} {waiting}", WRONG_PASSWORD_PAUSE

    def use_exact_dates(self) -> None:
        """PMs show their time only in the reader's own format, which has no seconds by default."""
        form = self.preferences()
        self.press(form, "submit", {"dateformat": "c"})

    def preferences(self) -> Form:
        return self.form("ucp.php?i=ucp_prefs&mode=personal", "ucp", "open the preferences")

    def thread_page(self, query: str) -> pages.ThreadPage | None:
        """None if there is no such thread or post."""
        screen = self.open(f"viewtopic.php?{query}")
        page = pages.thread_page(screen.root, self.board)
        if page and not page.rows[0].post.time:
            self.use_exact_dates()
            screen = self.open(f"viewtopic.php?{query}")
            page = pages.thread_page(screen.root, self.board)
        if page is None and not (screen.status == 404 and screen.notice):
            raise self.refusal(screen, "read the thread")
        if page and not page.rows[0].post.time:
            raise Refused(f"{self.board} does not show the exact times of posts")
        return page


def _screen(response: requests.Response) -> Screen:
    return Screen(response.content, response.status_code, response.headers.get("Location", ""))
