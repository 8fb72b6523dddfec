"""Hands a host's command to the daemon as an input, and finds the reply in the outbox.

An input's `ref` is the outbox's last id when it was sent, so its reply comes after that.
"""

from typing import NamedTuple

import msgspec

from forumhost.console.filters import own_words
from forumhost.daemon import inputs, outbox
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.markup import Html
from forumhost.posts import User
from forumhost.store import Store
from forumhost.store.rows import InputRow, Letter, Source
from forumhost.text import Doc

WITHDRAWN = 2  # as `applied`
LOOK_BACK = 5000  # inputs, of all games
KEPT = 12


class Exchange(NamedTuple):
    input: InputRow
    line: str
    reply: Doc

    @property
    def is_waiting(self) -> bool:
        return not self.input.applied

    @property
    def is_withdrawn(self) -> bool:
        return self.input.applied == WITHDRAWN


def last_input(store: Store) -> int:
    return int(store.scalar("select coalesce(max(id), 0) from inputs"))


def send(store: Store, game: str, host: User, line: str, seen: int) -> int:
    """Returns the input's id. `seen` was the last when the form was drawn, to tell a repeat."""
    written = inputs.Written(host, Html().render(["\n".join(line.splitlines())]))
    with store.transaction():
        clause = "not indexed where id > ? and game = ? and content = ? and applied != ?"
        same = store.first(InputRow, clause, seen, game, msgspec.json.encode(written), WITHDRAWN)
        if same and same.id:
            return same.id
        inputs.add(store, game, written, None, Source.CONSOLE, store.last_letter())
        return last_input(store)


def withdraw(store: Store, exchange: Exchange) -> None:
    """Only until the daemon has taken it up."""
    sql = "update inputs set applied = ? where id = ? and time is null"
    store.sqlite.execute(sql, (WITHDRAWN, exchange.input.id))


def recent(store: Store, game: str, host: User) -> list[Exchange]:
    """The host's last few commands, the newest first."""
    clause = """not indexed where id > ? and source = ? and game = ?
    and json_extract(cast(content as text), '$.author.id') = ? order by id desc limit ?"""
    since = last_input(store) - LOOK_BACK
    rows = store.select(InputRow, clause, since, Source.CONSOLE, game, host.id, KEPT)
    receipts = _receipts(store, game, host, rows[-1].ref) if rows else []
    found = []
    for row in reversed(rows):
        written = inputs.content_of(row)
        assert isinstance(written, inputs.Written)
        line = own_words(written.html)
        reply = _take_reply(receipts, row, line) if row.applied not in (0, WITHDRAWN) else ()
        found.append(Exchange(row, line, reply))
    return found[::-1]


def _receipts(store: Store, game: str, host: User, after: int) -> list[Letter]:
    channel = outbox.channel_of(Message(Audience.USERS, Kind.RECEIPT, readers=[host]))
    clause = "where game = ? and channel = ? and id > ? and slot glob 'receipt *' order by id"
    return store.select(Letter, clause, game, channel, after)


def _take_reply(receipts: list[Letter], row: InputRow, line: str) -> Doc:
    """A receipt's slot names its command, or is "?" for one that had gone by then."""
    for letter in receipts:
        name = letter.slot.removeprefix("receipt ")
        if (letter.id or 0) > row.ref and (name == "?" or line.startswith(f"/{name}")):
            receipts.remove(letter)
            return outbox.message_of(letter).body
    return ()
