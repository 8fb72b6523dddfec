"""What every view shares."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from flask import current_app, g

from forumhost.clock import Clock
from forumhost.daemon.console_keys import ConsoleKeys
from forumhost.store import Store


@dataclass
class Console:
    database: Path
    keys: ConsoleKeys
    clock: Clock


def console() -> Console:
    return cast(Console, current_app.extensions["console"])


def store() -> Store:
    """This request's own connection."""
    if "store" not in g:
        g.store = Store(console().database)
    return cast(Store, g.store)


def close_store(_error: BaseException | None) -> None:
    if "store" in g:
        g.store.close()
