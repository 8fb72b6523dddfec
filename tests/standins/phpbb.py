"""A phpBB 3.3 board with default settings."""

import secrets
from html import escape

from werkzeug.utils import redirect

from forumhost.posts import User
from tests.standins import phpbb_markup as html
from tests.standins import phpbb_pms as pms
from tests.standins import phpbb_topics as topics
from tests.standins.phpbb_visit import Member, Visit
from tests.standins.server import PASSWORD, Board

COOKIE = "phpbb3_test"
IDLE_SECONDS = 3600
LOGIN_ATTEMPTS = 3


class PhpbbBoard(Board):
    kind = "phpbb"
    category = "2"

    def __init__(self, folder, clock=None):
        self.flood_seconds = 15  # if changed before `account` is called, the accounts know of it
        self.posts_per_page = 10
        self.disabled = False
        self.members, self.topics, self.posts, self.pms = {}, {}, {}, {}
        self._logins = {}  # session id -> (member, User-Agent, time of the last request)
        self._autologin_keys = {}
        super().__init__(folder, clock)

    def account(self, name):
        return super().account(name) | {"flood_seconds": self.flood_seconds}

    def add_user(self, name, moderator=False):
        member = Member(len(self.members) + 58, name, moderator)
        self.members[member.id] = member
        return User(member.id, name)

    def member(self, name):
        return next((m for m in self.members.values() if m.name.lower() == name.lower()), None)

    def delete_post(self, post_id):
        self.posts[post_id].state = "deleted"

    def approve_post(self, post_id):
        self.posts[post_id].state = "public"

    def expire_logins(self, autologin_too=False):
        self._logins.clear()
        if autologin_too:
            self._autologin_keys.clear()

    def append_post(self, topic, author, body):
        """Past every limit, which also lets a test fill a thread quickly."""
        post = topics.Post(len(self.posts) + 1, topic, author, int(self.now()), body)
        self.posts[post.id] = post
        topic.posts.append(post)
        return post

    def append_pm(self, author, to, subject, body):
        """As `append_post`."""
        pm = pms.Pm(len(self.pms) + 1, author, int(self.now()), subject, body)
        self.pms[pm.id] = pm
        pms.box(author, pms.OUTBOX).append(pm)
        for member in to:
            pms.box(member, pms.UNDELIVERED).append(pm)
        return pm

    def respond(self, request):
        sid, key = (request.cookies.get(f"{COOKIE}_{name}", "") for name in ("sid", "k"))
        agent = request.user_agent.string
        member, same_agent, last_seen = self._logins.get(sid, (None, "", 0))
        is_alive = same_agent == agent and self.now() - last_seen <= IDLE_SECONDS
        visit = Visit(self, request, member if is_alive else self._autologin_keys.get(key))
        before = visit.member
        try:
            response = self._route(visit)
        except html.Stop as stop:
            response = stop.response
        if not is_alive or visit.member is not before:
            sid = secrets.token_hex(16)
            response.set_cookie(f"{COOKIE}_u", str(visit.member.id if visit.member else 1))
            response.set_cookie(f"{COOKIE}_sid", sid)
        self._logins[sid] = (visit.member, agent, self.now())
        return response

    def _route(self, visit):
        if visit.request.args.get("mode") == "login":
            return self._log_in(visit)
        if self.disabled:
            visit.refuse("Sorry but this board is currently unavailable.")
        scripts = {
            "/index.php": lambda visit: visit.page("<h2>Board index</h2>"),
            "/viewforum.php": topics.view_forum,
            "/viewtopic.php": topics.view_topic,
            "/posting.php": topics.posting,
            "/search.php": topics.search,
            "/mcp.php": topics.moderate,
            "/memberlist.php": self._profile,
            "/ucp.php": self._control_panel,
        }
        if visit.request.path not in scripts:
            visit.refuse("The requested page could not be found.", 404)
        return scripts[visit.request.path](visit)

    def _log_in(self, visit):
        if visit.member:
            return redirect("index.php")
        if "login" not in visit.form:
            return visit.login_page()
        member = self.member(visit.form["username"])
        if error := visit.token_error() or ("" if member else "Incorrect username."):
            return visit.login_page(error)
        if member.failed_logins >= LOGIN_ATTEMPTS:
            return visit.login_page("You now also have to pass the CAPTCHA test.", captcha=True)
        if visit.form["password"] != PASSWORD:
            member.failed_logins += 1
            return visit.login_page("You have specified an incorrect password.")
        member.failed_logins, visit.member = 0, member
        response = redirect("index.php")
        if "autologin" in visit.form:
            key = secrets.token_hex(8)
            self._autologin_keys[key] = member
            response.set_cookie(f"{COOKIE}_k", key)
        return response

    def _profile(self, visit):
        visit.require_login()
        member = self.member(visit.request.args["un"])
        if member is None:
            visit.refuse("The requested user does not exist.", 404)
        address = f"{self.url}/memberlist.php?mode=viewprofile&amp;u={member.id}"
        details = f'<dl class="details"><dd><span>{escape(member.name)}</span></dd></dl>'
        return visit.page(
            f'<form id="viewprofile">{details}</form>',
            head=f'<link rel="canonical" href="{address}">',
        )

    def _control_panel(self, visit):
        visit.require_login()
        if visit.request.args["i"] != "ucp_prefs":
            return pms.control_panel(visit)
        member = visit.member
        if "submit" in visit.form and not visit.token_error():
            member.date_format = visit.form["dateformat"]
            member.accepts_pms = visit.form["allowpm"] == "1"
            return html.notice(member, "Your preferences have been updated.")
        fields = visit.token() | {"dateformat": member.date_format, "allowpm": +member.accepts_pms}
        action = "ucp.php?i=ucp_prefs&mode=personal"
        return visit.page(html.form("ucp", action, fields, {"submit": "Submit"}))
