"""Keeps other sites from reading the console, or from sending it anything."""

import hmac
from urllib.parse import urlsplit

from flask import Response, abort, request

from forumhost.console.context import console, store
from forumhost.daemon import console_keys
from forumhost.store import Store

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address of a players' page is its only key
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def cookie_name() -> str:
    """Browsers share cookies between ports, and a demo may run beside a daemon."""
    return f"forumhost-{digest(store(), 'console cookie')[:8]}"


def digest(store: Store, purpose: str, text: str = "") -> str:
    key = store.key(purpose)
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def form_token() -> str:
    return digest(store(), "console forms", request.cookies.get(cookie_name(), ""))


def is_same(typed: str, secret: str) -> bool:
    return hmac.compare_digest(typed.encode(), secret.encode())


def check_request() -> None:
    url = console().keys.url.lower().rstrip("/")
    # A page that has pointed its own name at this machine still sends that name.
    names = {*console_keys.LOOPBACK, urlsplit(url).hostname} - {None}
    if urlsplit(f"//{request.host}").hostname not in names:
        abort(
            Response("Unknown host. Set the console's 'url' in host.toml.", 400, {}, "text/plain")
        )
    if request.method == "POST":
        is_ours = request.origin in (None, f"http://{request.host}", url)
        if not (is_ours and is_same(request.form.get("token", ""), form_token())):
            abort(403, "That form is out of date, or came from another site. Nothing was done.")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
