"""Requests to Discourse: signing in, pacing, and sorting its refusals."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from requests import Response

from forumhost.adapters.discourse.account import DiscourseAccount
from forumhost.clock import Clock
from forumhost.forum import Doubt, LoginFailed, RateLimited, Refused, Unavailable
from forumhost.forum.http import Http

T = TypeVar("T")

# (requests, seconds), a little inside the default limits. All admin keys of a site share theirs.
ADDRESS_PACE = [(10, 1.0), (45, 10.0), (180, 60.0)]
ADMIN_KEY_PACE = [(10, 1.0), (40, 60.0)]
USER_KEY_PACE = [(10, 1.0), (20, 62.0)]
LOGIN_COOKIE = "_t"
CURRENT_USER = "session/current.json"


class Api(Http):
    """Anonymous. The forum may answer from a cache that is a minute old."""

    def __init__(
        self,
        url: str,
        clock: Clock,
        cookies: str = "",
        pace: Sequence[tuple[int, float]] = ADDRESS_PACE,
    ) -> None:
        super().__init__(url, clock, cookies, pace)
        self.site = self.base_url.rstrip("/")
        self.session.headers["Accept"] = "application/json"
        self.session.headers["X-Requested-With"] = "XMLHttpRequest"

    def read(self, shape: type[T], path: str, query: Mapping[str, Any] | None = None) -> T:
        response = self._send("GET", path, query or {})
        return self._decode(shape, response, Unavailable)

    def write(self, shape: type[T], method: str, path: str, body: Mapping[str, Any]) -> T:
        return self._decode(shape, self._send(method, path, body), Doubt)

    def rate_limit(self, response: Response) -> RateLimited:
        """A limit on the address is plain text, one on the key has a code or also stops reads,
        and any other is on one kind of write."""
        answer = _json(response)
        if "errors" not in answer:
            return super().rate_limit(response)
        wait = answer.get("extras", {}).get("wait_seconds") or super().rate_limit(response).wait
        everything = (
            "Discourse-Rate-Limit-Error-Code" in response.headers
            or response.request.method == "GET"
            or response.url.endswith("/session.json")
        )
        return RateLimited(f"{self.site}: {_reasons(answer)}", wait, everything=everything)

    def _send(self, method: str, path: str, data: Mapping[str, Any]) -> Response:
        if method == "GET":
            return self.get(path, params=data)
        return self.request(method, path, writes=True, json=data)

    def _decode(self, shape: type[T], response: Response, garbled: type[Exception]) -> T:
        if response.status_code == 200:
            try:
                return msgspec.json.decode(response.content, type=shape)
            except msgspec.DecodeError as error:
                raise garbled(f"{self.site} did not answer as Discourse does: {error}") from None
        answer = _json(response)
        if "errors" in answer or "failed" in answer or response.status_code in (413, 414):
            raise Refused(f"{self.site}: {_reasons(answer) or 'refused, with no reason given'}")
        # A firewall or a maintenance page, which says nothing of the topic that was asked for.
        raise Unavailable(f"{self.site} answered with status {response.status_code}")


class KeyApi(Api):
    def __init__(self, account: DiscourseAccount, clock: Clock) -> None:
        pace = USER_KEY_PACE if account.user_key else ADMIN_KEY_PACE
        super().__init__(account.url, clock, pace=pace)
        self._account = account

    def _send(self, method: str, path: str, data: Mapping[str, Any]) -> Response:
        self.session.headers.update(self._credentials())
        response = super()._send(method, path, data)
        if response.status_code == 403 and "errors" in _json(response):
            if path == CURRENT_USER:
                raise LoginFailed(f"{self.site} rejects the key of {self._account.username}")
            self._send("GET", CURRENT_USER, {})  # a revoked key looks like a missing right
        return response

    def _credentials(self) -> dict[str, bytes]:
        account = self._account
        if account.admin_key:
            headers = {"Api-Key": account.admin_key.reveal(), "Api-Username": account.username}
        else:
            assert account.user_key
            headers = {"User-Api-Key": account.user_key.reveal()}
        return {name: value.strip().encode() for name, value in headers.items()}


class PasswordApi(Api):
    """Never takes an anonymous answer, which may be stale or lack a private category."""

    def __init__(self, account: DiscourseAccount, clock: Clock, cookies: str) -> None:
        super().__init__(account.url, clock, cookies)
        self._account = account

    def _send(self, method: str, path: str, data: Mapping[str, Any]) -> Response:
        for _ in range(3):
            if not self._has_login():
                self._log_in()
            if method != "GET" and "X-CSRF-Token" not in self.session.headers:
                self._renew_token()
                if not self._has_login():
                    continue
            response = super()._send(method, path, data)
            if response.status_code == 403 and b"BAD CSRF" in response.content:
                del self.session.headers["X-CSRF-Token"]
            elif self._was_anonymous(response):
                self.session.cookies.clear()
            else:
                return response
        raise LoginFailed(f"{self.site} does not keep {self._account.username} logged in")

    def _has_login(self) -> bool:
        return any(cookie.name == LOGIN_COOKIE for cookie in self.session.cookies)

    def _was_anonymous(self, response: Response) -> bool:
        if response.ok and response.request.method != "GET":
            return False  # it was written, and must not be sent again
        return (
            "Discourse-Logged-Out" in response.headers
            or not self._has_login()
            or (not response.ok and _json(response).get("error_type") == "not_logged_in")
        )

    def _renew_token(self) -> None:
        answer = self._decode(_Token, self.get("session/csrf.json"), Unavailable)
        self.session.headers["X-CSRF-Token"] = answer.csrf

    def _log_in(self) -> None:
        account = self._account
        assert account.password
        login = {"login": account.username, "password": account.password.reveal()}
        self._renew_token()
        response = self.request("POST", "session.json", writes=False, data=login)
        answer = _json(response)
        if not answer:
            raise Unavailable(f"{self.site} answered a login with status {response.status_code}")
        if not self._has_login():  # a wrong password has status 200
            raise LoginFailed(f"{self.site} will not log {account.username} in: {_reasons(answer)}")


class _Token(msgspec.Struct):
    csrf: str


def signed_in(account: DiscourseAccount, clock: Clock, cookies: str) -> Api:
    return PasswordApi(account, clock, cookies) if account.password else KeyApi(account, clock)


def _json(response: Response) -> dict[str, Any]:
    try:
        return msgspec.json.decode(response.content, type=dict[str, Any])
    except msgspec.DecodeError:
        return {}


def _reasons(answer: Mapping[str, Any]) -> str:
    reasons = answer.get("errors") or answer.get("error") or ""
    return " ".join(map(str, reasons)) if isinstance(reasons, list) else str(reasons)
