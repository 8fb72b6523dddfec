"""Inputs as they are stored: kept as the forum gave them until their turn comes."""

import re

import msgspec

from forumhost.engine import AnyGame
from forumhost.engine.events import (
    CaughtUp,
    Citation,
    Delivered,
    Event,
    Opened,
    Past,
    Said,
    Undeliverable,
)
from forumhost.posts import User
from forumhost.reading import Body, TooLarge, read_body
from forumhost.store import Store
from forumhost.store.rows import InputRow, Source

GAME_LINE = re.compile(r"/game[ :]+\[?([\w-]+)\]?(?:.*?\s(?P<command>/.*)|.*)", re.IGNORECASE)


class Written(msgspec.Struct, tag="written", omit_defaults=True):
    """A post, a PM or a line from the console."""

    author: User
    html: str
    post: Citation | None = None
    chat: str = ""
    heard: bool = False
    subject: str = ""  # names the chat, on a forum with no conversations
    members: dict[str, User | None] = {}
    pasts: dict[str, Past] = {}


Content = Written | Opened | CaughtUp | Delivered | Undeliverable
_DECODER = msgspec.json.Decoder(Content)


def add(
    store: Store,
    game: str,
    content: Content,
    time: float | None,
    source: Source = Source.DAEMON,
    ref: int = 0,
) -> None:
    store.insert(
        InputRow(game=game, time=time, source=source, ref=ref, content=msgspec.json.encode(content))
    )


def content_of(row: InputRow) -> Content:
    content: Content = _DECODER.decode(row.content)
    return content


def body_of(html: str, verbs: tuple[str, ...] = ()) -> Body | None:
    """None if it is past the limits of what is read."""
    try:
        return read_body(html, verbs)
    except TooLarge:
        return None


def _without_game(line: str) -> str | None:
    found = GAME_LINE.fullmatch(line)
    return found["command"] if found else line


def event_for(game: AnyGame, row: InputRow) -> Event:
    content = content_of(row)
    if not isinstance(content, Written):
        return content
    assert row.time is not None
    body = body_of(content.html, game.options.vote_verbs)
    if body and not content.post:
        lines = filter(None, map(_without_game, body.lines))
        body = msgspec.structs.replace(body, lines=tuple(lines))
    titled = (chat.id for chat in game.state.chats if content.subject.endswith(f"] {chat.title}"))
    chat = content.chat or next(titled, "")
    return Said(
        row.time,
        content.author,
        body or Body(),
        content.post,
        chat,
        content.heard,
        content.members,
        content.pasts,
        too_large=body is None,
    )
