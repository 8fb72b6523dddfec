"""A game's thread: reading it into the store, and going on in another."""

from forumhost.daemon import inputs, outbox
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine.events import Citation
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.forum import Refused
from forumhost.posts import Post
from forumhost.store.rows import PostRow, Source


def read(site: Site, hosted: Hosted) -> bool:
    """To its end. False if the forum will not show it."""
    more = True
    while more:
        try:
            page = site.forum.read_thread(hosted.row.thread, hosted.row.cursor)
        except Refused as refusal:
            if not hosted.unreadable:
                log.error("%s: the thread cannot be read: %s", hosted.name, refusal)
                outbox.tell_hosts(site, hosted, say("thread.unreadable", reason=str(refusal)))
            hosted.unreadable = True
            return False
        if page.posts or page.cursor != hosted.row.cursor:
            with site.store.transaction():
                for post in page.posts:
                    _keep(site, hosted, post)
                site.store.update(hosted.row, cursor=page.cursor)
        more = page.more
    hosted.unreadable = False
    return True


def _keep(site: Site, hosted: Hosted, post: Post) -> None:
    store, author = site.store, post.author
    if store.has_post(hosted.name, post.id):
        return
    store.insert(
        PostRow(
            game=hosted.name,
            post=post.id,
            number=post.number,
            author_id=author.id,
            author=author.name,
            time=post.time,
            html=post.html,
            url=post.url,
        )
    )
    if author.id != site.me.id and (hosted.row.adopted or post.time >= hosted.row.created):
        written = inputs.Written(author, post.html, Citation(post.id, post.number, post.url))
        inputs.add(store, hosted.name, written, post.time, Source.THREAD, post.id)
        hosted.last_activity = max(hosted.last_activity, post.time)


def move(site: Site, hosted: Hosted, thread: str) -> None:
    """Makes no request. The caller reads the old thread before, and the new one after."""
    assert hosted.game
    hosted.audited, hosted.has_moved = 0, True
    site.store.update(
        hosted.row,
        thread=thread,
        cursor="",
        adopted=0,
        status_post=0,
        status_text="",
        status_phase="",
        last_post=0,
        last_text="",
        lock_timer=None,
    )
    if hosted.game.state.locked:
        outbox.add(site, hosted.name, Message(Audience.THREAD, Kind.LOCK))
