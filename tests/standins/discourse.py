"""A stand-in for Discourse: signing in, request limits, and the controls that tests use.

Every member is taken to have an IP address of their own.
"""

import json
import secrets

from werkzeug.wrappers import Response

from forumhost.posts import User
from tests.standins.discourse_routes import Routes, basic
from tests.standins.discourse_site import CATEGORY, DAY, Member, Rejected, Site, require_right
from tests.standins.server import PASSWORD, Board

ADDRESS_LIMITS = [("ip_1_sec_limit", 12, 1), ("ip_10_secs_limit", 50, 10), ("ip_60_secs", 200, 60)]
USER_KEY_LIMITS = [
    ("user_api_key_limiter_60_secs", 20, 60),
    ("user_api_key_limiter_1_day", 2880, DAY),
]
ROTATE_SECONDS = 600
LONGEST_ADDRESS = 8000


class DiscourseBoard(Board):
    kind = "discourse"
    category = str(CATEGORY)

    def __init__(self, folder, clock=None):
        super().__init__(folder, clock)
        self.site = Site(self.now, self.url)
        self.keys = {}  # (sign_in, key) -> member
        self.logins = {}  # the cookie _t -> (member, when issued, the token that it replaced)
        self.sessions = set()  # the cookie _forum_session, from which a CSRF token is made
        self._remembered = {}

    def add_user(self, name, moderator=False, **traits):
        """`traits` are those of `Member`, such as trust_level=1 or sign_in="user_key"."""
        member = Member(len(self.site.members), name, moderator=moderator, **traits)
        self.site.members.append(member)
        if member.sign_in != "password":
            key = secrets.token_hex(16)
            self.keys[member.sign_in, key] = member
            (self.folder / f"key-{member.id}").write_text(key + "\n")
        return User(member.id, name)

    def account(self, name):
        table, member = super().account(name), self.site.named(name)
        if member and member.sign_in != "password":
            del table["password"]
            table[member.sign_in] = {"file": str(self.folder / f"key-{member.id}")}
        return table

    def delete_post(self, post_id):
        self.site.posts[post_id].deleted = True

    def expire_logins(self):
        self.logins.clear()
        self.sessions.clear()

    def topic(self, place):
        return self.site.topics[int(place)]

    def invite(self, conversation, name):
        """As any of its readers may."""
        self.topic(conversation).readers.append(self.site.named(name))

    def write(self, place, name, raw, **fields):
        """Add a post past every limit. `fields` are those of `Post`. Returns it."""
        with self.lock:
            return self.site.add_post(self.topic(place), self.site.named(name), raw, **fields)

    def respond(self, request):
        self.site.run_jobs()
        response = Response(mimetype="application/json")
        try:
            body = self._answer(request, response)
        except Rejected as rejection:
            body, response.status_code = rejection.body, rejection.status
            response.headers.update(rejection.headers)
        if isinstance(body, str):
            response.mimetype = "text/plain"
        response.data = body if isinstance(body, str) else json.dumps(body)
        return response

    def _answer(self, request, response):
        if len(request.full_path) > LONGEST_ADDRESS:
            raise Rejected(414, "Request-URI Too Large")
        by_key = self._key_holder(request)
        user = by_key or self._cookie_holder(request, response)
        if user:
            self.site.spend(user, *ADDRESS_LIMITS)
        if request.path == "/session/csrf.json":
            return self._issue_csrf(request, response)
        if request.method != "GET" and not by_key:
            session = request.cookies.get("_forum_session")
            if session not in self.sessions or request.headers.get("X-CSRF-Token") != session[::-1]:
                raise Rejected(403, ["BAD CSRF"])
        if request.path == "/session.json":
            return self._log_in(request.form, response)
        answer = Routes(self.site, user, request).answer
        if "Api-Key" in request.headers and request.path == "/posts.json":
            return self._remember((user, request.data), 120, answer)
        if not user and request.path.startswith("/t/") and "post" not in request.path:
            return self._remember(request.full_path, 60, answer)
        return answer()

    def _remember(self, key, seconds, answer):
        """Replays an answer, even a refusal."""
        until, result = self._remembered.get(key, (0, None))
        if self.now() >= until:
            try:
                result = answer()
            except Rejected as rejection:
                if rejection.status != 422:
                    raise
                result = rejection
            self._remembered[key] = self.now() + seconds, result
        if isinstance(result, Rejected):
            raise result
        return result

    def _key_holder(self, request):
        if key := request.headers.get("Api-Key"):
            user = self.keys.get(("admin_key", key))
            require_right(user and user is self.site.named(request.headers["Api-Username"]))
            self.site.spend("every admin key", ("admin_api_key_rate_limit", 60, 60))
            return user
        if key := request.headers.get("User-Api-Key"):
            require_right(("user_key", key) in self.keys)
            self.site.spend(key, *USER_KEY_LIMITS)
            return self.keys["user_key", key]
        return None

    def _cookie_holder(self, request, response):
        token = request.cookies.get("_t")
        if token not in self.logins:
            if token:
                response.headers["Discourse-Logged-Out"] = "1"
                response.delete_cookie("_t")
            return None
        user, issued, replaced = self.logins[token]
        self.logins.pop(replaced, None)
        if self.now() - issued > ROTATE_SECONDS:
            self._issue_token(user, response, token)
        return user

    def _issue_token(self, user, response, replaced=None):
        token = secrets.token_hex(16)
        self.logins[token] = user, self.now(), replaced
        response.set_cookie("_t", token, httponly=True)

    def _issue_csrf(self, request, response):
        session = request.cookies.get("_forum_session")
        if session not in self.sessions:
            session = secrets.token_hex(16)
            self.sessions.add(session)
            response.set_cookie("_forum_session", session, httponly=True)
        return {"csrf": session[::-1]}

    def _log_in(self, form, response):
        self.site.spend(form["login"], ("logins a minute", 6, 60), ("logins", 30, 3600))
        user = self.site.named(form["login"])
        if not user or form["password"] != PASSWORD:
            return {"error": "Incorrect username, email or password"}
        self._issue_token(user, response)
        return {"user": basic(user)}
