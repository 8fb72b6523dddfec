"""The [console] table of host.toml, and the signed links that log a host in to the console."""

import secrets
from urllib.parse import urlsplit

from itsdangerous import BadData, URLSafeTimedSerializer
from msgspec import Struct, convert, to_builtins

from forumhost.engine.schedule import HOUR
from forumhost.settings import Settings
from forumhost.store import Store

LOOPBACK = ("127.0.0.1", "localhost", "::1")
LINK_LIFE = 2 * HOUR  # a reply by PM can be held back for one

_KEY, _ADDRESS, _USED = "console", "console address", "console link "


class ConsoleKeys(Settings, frozen=True, kw_only=True):
    listen: str = "127.0.0.1:8350"  # empty for no console
    url: str = ""  # the address that browsers use, if it is another
    quote_posts: bool = False  # on the players' page, while the game runs

    def __post_init__(self) -> None:
        host, _, port = self.listen.rpartition(":")
        if self.listen and not (host and port.isdecimal() and int(port) < 2**16):
            raise ValueError(f"listen: '{self.listen}' is not an address such as 127.0.0.1:8350")
        if self.listen and self.host not in LOOPBACK and not self.url:
            raise ValueError(f"to listen on {host}, also give the 'url' that browsers will use")
        url = urlsplit(self.url)
        is_site = url.scheme in ("http", "https") and url.hostname
        if self.url and not (is_site and self.url.rstrip("/") == f"{url.scheme}://{url.netloc}"):
            raise ValueError("url: give a site with no path, such as https://console.example.org")

    @property
    def host(self) -> str:
        return self.listen.rpartition(":")[0].strip("[]")

    @property
    def port(self) -> int:
        return int(self.listen.rpartition(":")[2])


class Login(Struct, frozen=True):
    """A member of one forum or, with no forum, whoever runs the daemon."""

    forum: str = ""
    user: int = 0
    name: str = ""


def address(store: Store) -> str:
    """Where the console is being served, if it is."""
    return store.value(_ADDRESS)


def set_address(store: Store, url: str) -> None:
    store.sqlite.execute("insert or replace into keys values (?, ?)", (_ADDRESS, url))


def login_link(store: Store, login: Login) -> str:
    """Empty if no console is being served."""
    site = address(store)
    return site and f"{site}/login/{seal(store, 'link', login)}"


def seal(store: Store, purpose: str, login: Login) -> str:
    return _signer(store, purpose).dumps([secrets.token_hex(8), to_builtins(login)])


def unseal(store: Store, purpose: str, token: str, life: int) -> Login | None:
    """None if the token is forged, spent or older than `life` seconds."""
    try:
        serial, login = _signer(store, purpose).loads(token, max_age=life)
    except BadData:
        return None
    return None if store.value(_USED + serial) else convert(login, Login)


def spend(store: Store, purpose: str, token: str) -> bool:
    """Makes a sound token useless. True only the first time."""
    serial, _ = _signer(store, purpose).loads(token)
    return store.set_once(_USED + serial, "spent")


def revoke_all(store: Store) -> None:
    store.sqlite.execute("delete from keys where id = ? or id glob ?", (_KEY, f"{_USED}*"))


def _signer(store: Store, purpose: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(store.key(_KEY), salt=purpose)
