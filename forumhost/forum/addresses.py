"""The `url` of a forum on the web."""

from urllib.parse import urlsplit


def require_web_address(url: str) -> None:
    address = urlsplit(url)
    if address.scheme not in ("http", "https") or not address.hostname or address.username:
        raise ValueError("url must be the forum's address, such as https://forum.example.org")
