"""New posts in the account's private conversations."""

from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from forumhost.adapters.discourse.api import Api
from forumhost.adapters.discourse.topics import Topics
from forumhost.adapters.discourse.wire import About, Entry, Me, PrivatePosts
from forumhost.forum import Inbox
from forumhost.posts import PrivateMessage

FEED_SIZE = 50
# Until partway through 3.3, the feed held only such PMs as were among the forum's last 50 posts.
FIRST_WHOLE_FEED = (3, 4)
# A post gets its id before it is committed, so it can appear after one with a higher id.
COMMIT_SECONDS = 60


class Cursor(msgspec.Struct, array_like=True):
    floor: int = 0  # every post up to this id has been read
    settled_at: float = 0  # and so has every post up to this time
    seen: list[int] = []  # ids above the floor that have been read


def read_inbox(api: Api, me: Me, about: About, position: str) -> Inbox:
    cursor = msgspec.json.decode(position or "[]", type=Cursor)
    # An admin's feed holds the whole forum's PMs, so it is never asked for.
    has_feed = about.release >= FIRST_WHOLE_FEED and not me.admin
    source = _from_feed(api, cursor) if has_feed else _by_conversation(api, me, cursor)
    settled_at = api.forum_time() - COMMIT_SECONDS
    entries = {entry.id: entry for entry in source}
    if not entries:
        return Inbox([], position)
    unread = [entries[id] for id in sorted(entries.keys() - cursor.seen)]
    floor = max((e.id for e in entries.values() if e.time < settled_at), default=cursor.floor)
    seen = sorted(id for id in {*entries, *cursor.seen} if id > floor)
    messages = [
        PrivateMessage(e.id, e.author, e.time, e.cooked or "", e.topic_title, str(e.topic_id))
        for e in unread
        # The forum's own robots have ids below zero, and would answer our answers.
        if e.is_shown and e.author.id > 0 and e.author.id != me.id
    ]
    position = msgspec.json.encode(Cursor(floor, settled_at, seen)).decode()
    return Inbox(messages, position, filled=[str(e.topic_id) for e in unread if e.says_full])


def _from_feed(api: Api, cursor: Cursor) -> Iterator[Entry]:
    before = None
    while True:
        page = api.read(PrivatePosts, "private-posts.json", {"before": before}).private_posts
        yield from (entry for entry in page if entry.id > cursor.floor)
        if len(page) < FEED_SIZE or page[-1].id <= cursor.floor:
            return
        before = page[-1].id


def _by_conversation(api: Api, me: Me, cursor: Cursor) -> Iterator[Entry]:
    topics = Topics(api)
    inbox = f"topics/private-messages/{quote(me.username)}.json"
    for row in topics.bumped_since(inbox, cursor.settled_at):
        for entry in takewhile(lambda entry: entry.id > cursor.floor, topics.backwards(row.id)):
            yield replace(entry, topic_title=row.title)
