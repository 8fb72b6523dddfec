"""The [console] table of host.toml."""

from forumhost.settings import Settings


class ConsoleKeys(Settings, frozen=True, kw_only=True):
    listen: str = "127.0.0.1:8350"
