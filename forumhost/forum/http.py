"""HTTP for adapters: one origin, paced, with failures sorted into `ForumError`s."""

import json
from collections import deque
from collections.abc import Sequence
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from urllib3.exceptions import ConnectTimeoutError, MaxRetryError

from forumhost.clock import Clock
from forumhost.forum.errors import Doubt, RateLimited, Refused, Unavailable

# Never changes: phpBB ends a login whose User-Agent does.
USER_AGENT = "forumhost"
TIMEOUT_SECONDS = (10, 30)
MAX_RESPONSE_BYTES = 30_000_000
MAX_REDIRECTS = 5


class Http:
    """`pace` lists (requests, seconds) windows to keep within, by sleeping."""

    def __init__(
        self, base_url: str, clock: Clock, cookies: str = "", pace: Sequence[tuple[int, float]] = ()
    ) -> None:
        self.base_url = base_url.rstrip("/") + "/"
        self.clock = clock
        self.pace = pace
        self.requests_made = 0
        self.session = requests.Session()
        self.session.headers["User-Agent"] = USER_AGENT
        for cookie in json.loads(cookies or "[]"):
            self.session.cookies.set(**cookie)
        self._recent: deque[float] = deque(maxlen=1000)
        self._forum_ahead_by = clock.now() - clock.monotonic()

    def cookies(self) -> str:
        keep = ("name", "value", "domain", "path", "secure")
        return json.dumps([{key: getattr(c, key) for key in keep} for c in self.session.cookies])

    def forum_time(self) -> float:
        """A Date header is rounded down and takes time to arrive, so this is never ahead."""
        return self.clock.monotonic() + self._forum_ahead_by

    def get(self, path: str, **options: Any) -> requests.Response:
        """Follows redirects within the forum."""
        response = self.request("GET", path, writes=False, **options)
        for _ in range(MAX_REDIRECTS):
            if not response.is_redirect:
                return response
            target = urljoin(response.url, response.headers["Location"])
            response = self.request("GET", target, writes=False, headers=options.get("headers"))
        raise Unavailable(f"{self.base_url} redirects in a loop")

    def request(self, method: str, path: str, *, writes: bool, **options: Any) -> requests.Response:
        """Follows no redirect. With `writes`, a failure that may hide a success is a `Doubt`."""
        url = urljoin(self.base_url, path)
        if urlsplit(url)[:2] != urlsplit(self.base_url)[:2]:
            elsewhere = "://".join(urlsplit(url)[:2])
            raise Refused(
                f"{self.base_url} points to {elsewhere}; if it has moved, use that address"
            )
        self._wait_for_turn()
        failure = Doubt if writes else Unavailable
        try:
            response = self._fetch(method, url, options)
        except requests.RequestException as error:
            # The error's own text can quote the address, and with it a session id.
            failure = Unavailable if _never_connected(error) else failure
            raise failure(f"no answer from {self.base_url} ({type(error).__name__})") from None
        if response is None:
            raise failure(f"{self.base_url} sent more than {MAX_RESPONSE_BYTES:,} bytes")
        if response.status_code >= 500:
            raise failure(f"{self.base_url} answered with error {response.status_code}")
        self._note_time(response)
        if response.status_code == 429:
            raise self.rate_limit(response)
        return response

    def rate_limit(self, response: requests.Response) -> RateLimited:
        """Adapters whose forum has limits of several scopes override this."""
        wait = response.headers.get("Retry-After", "")
        seconds = int(wait) if wait.isdecimal() else 60
        return RateLimited(f"{self.base_url} asks for a pause", seconds, everything=True)

    def _fetch(self, method: str, url: str, options: dict[str, Any]) -> requests.Response | None:
        with self.session.request(
            method, url, allow_redirects=False, timeout=TIMEOUT_SECONDS, stream=True, **options
        ) as response:
            body = bytearray()
            for chunk in response.iter_content(1 << 16):
                body += chunk
                if len(body) > MAX_RESPONSE_BYTES:
                    return None
            response._content = bytes(body)  # requests has no size limit of its own
            return response

    def _wait_for_turn(self) -> None:
        for allowed, seconds in self.pace:
            if len(self._recent) >= allowed:
                self.clock.sleep(self._recent[-allowed] + seconds - self.clock.monotonic())
        self._recent.append(self.clock.monotonic())
        self.requests_made += 1

    def _note_time(self, response: requests.Response) -> None:
        if date := parsedate_tz(response.headers.get("Date")):
            self._forum_ahead_by = mktime_tz(date) - self.clock.monotonic()


def _never_connected(error: requests.RequestException) -> bool:
    cause = error.args[0] if error.args else None
    return isinstance(cause, MaxRetryError) and isinstance(cause.reason, ConnectTimeoutError)
