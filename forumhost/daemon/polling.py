"""Reads the threads and the inbox into the store, and notes how far each game has been read."""

from forumhost.daemon import conversations, floods, inputs, lobby, routing, threads
from forumhost.daemon.hosted import Site
from forumhost.forum import Unavailable
from forumhost.posts import PrivateMessage
from forumhost.reading import Body

MAX_INBOX_ROUNDS = 40


def poll(site: Site) -> None:
    forum = site.forum
    # Taken before any request: whatever is older than this will be in the answers.
    read_to = forum.now() - forum.limits.settle_seconds
    cursors = {
        hosted.row.thread: hosted.row.cursor for hosted in site.games.values() if hosted.row.thread
    }
    changed = forum.changed(cursors) if cursors else ()
    whole = [
        hosted
        for hosted in site.games.values()
        if not (hosted.row.thread in changed or hosted.unreadable) or threads.read(site, hosted)
    ]
    _read_inbox(site)
    for hosted in whole:
        hosted.read_to = max(hosted.read_to, read_to)


def _read_inbox(site: Site) -> None:
    for _ in range(MAX_INBOX_ROUNDS):
        inbox = site.forum.read_inbox(site.account.inbox_cursor)
        ours = [pm.id for pm in inbox.messages if _take(site, pm)]
        for place in inbox.filled:
            conversations.go_on_from_full(site, place)
        if inbox.cursor != site.account.inbox_cursor:
            site.store.update(site.account, inbox_cursor=inbox.cursor)
        if ours or inbox.more:
            site.forum.discard(ours)
        if not inbox.more:
            return
    raise Unavailable("the inbox cannot be read to its end; make room in it by hand")


def _take(site: Site, pm: PrivateMessage) -> bool:
    """Whether the PM is new, and may now be deleted to make room."""
    if site.store.has_pm(site.name, pm.id):
        return False
    body = inputs.body_of(pm.html) or Body()
    # It makes requests, so it comes first, and is safe to repeat.
    answer = lobby.serve(site, pm, body)
    with site.store.transaction():
        site.store.note_pm(site.name, pm.id)
        if answer:
            routing.reply(site, pm, *answer)
        return (
            bool(answer) or routing.route(site, pm, body.lines) or floods.is_one_too_many(site, pm)
        )
