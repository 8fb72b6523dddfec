"""One request to the stand-in phpBB, with the rules that all its pages share."""

import secrets
from dataclasses import dataclass, field

from werkzeug.utils import redirect

from tests.standins import phpbb_markup as html
from tests.standins.phpbb_markup import Stop

TOKEN_LIFETIME = 7200
MAX_CHARACTERS = 60_000
YES = "Ja"  # the board checks this label, which is translated


@dataclass(eq=False)
class Member:
    id: int
    name: str
    moderator: bool = False
    newly_registered: bool = False
    accepts_pms: bool = True
    date_format: str = "D M d, Y g:i a"
    failed_logins: int = 0
    last_sent: int = 0
    confirm_key: str = ""
    pms: dict = field(default_factory=dict)  # folder -> list of PMs
    folder_names: dict = field(default_factory=dict)


class Visit:
    def __init__(self, board, request, member):
        self.board = board
        self.request = request
        self.member = member
        self.form = request.form
        self.now = int(board.now())

    def number(self, key, default=0):
        return self.request.args.get(key, default, type=int)

    def page(self, body, **options):
        return html.page(self.member, body, **options)

    def refuse(self, text, status=200):
        raise Stop(html.notice(self.member, text, status))

    def token(self):
        return {"creation_time": self.now, "form_token": self._token(self.now)}

    def _token(self, time):
        return f"{self.member.id if self.member else 1}-{time}"

    def token_error(self):
        made = self.form.get("creation_time", 0, type=int)
        is_ripe = 0 < self.now - made <= TOKEN_LIFETIME
        is_valid = is_ripe and self.form.get("form_token") == self._token(made)
        return "" if is_valid else "The submitted form was invalid. Try submitting again."

    def login_page(self, error="", captcha=False):
        inside = f'<div class="error">{error}</div>' * bool(error)
        inside += '<input name="username" /><input type="password" name="password" />'
        inside += html.checkbox("autologin") + '<input name="confirm_code" />' * captcha
        action = "ucp.php?mode=login"
        return self.page(html.form("login", action, self.token(), {"login": "Login"}, inside))

    def require_login(self):
        if not self.member:
            raise Stop(self.login_page())

    def require_confirmation(self, action, fields):
        """Only the newest question counts. An answer to an older one is dropped in silence."""
        if "confirm" not in self.form:
            self.member.confirm_key = secrets.token_hex(5)
            action += f"&confirm_key={self.member.confirm_key}"
            raise Stop(self.page(html.form("confirm", action, fields, {"confirm": YES})))
        key, self.member.confirm_key = self.member.confirm_key, ""
        if self.form["confirm"] != YES or self.request.args.get("confirm_key") != key:
            raise Stop(redirect("index.php"))

    def message_error(self, floods):
        """What is wrong with a submitted or previewed post or PM."""
        length = html.counted_length(self.form.get("message", ""))
        is_too_soon = self.now - self.member.last_sent < self.board.flood_seconds
        if floods and is_too_soon and "post" in self.form:
            return "Bitte warte kurz."  # not English, so that nothing can lean on the wording
        if length > MAX_CHARACTERS:
            return f"Your message contains {length} characters."
        if not self.form.get("subject", "").strip():
            return "You must specify a subject."
        return self.token_error()

    def message_html(self):
        return html.bbcode(self.form["message"], smilies="disable_smilies" not in self.form)

    def window(self, items, size):
        """The offset and items of the page asked for. Past the end comes the last page."""
        start = self.number("start")
        if start >= len(items):
            start = max(len(items) - 1, 0) // size * size
        return start, items[start : start + size]
