"""Bounds what one person can heap up: talk that waits to go out, and PMs left in the inbox."""

from collections import Counter

from forumhost.daemon import outbox
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.engine.schedule import DAY
from forumhost.posts import PrivateMessage, User
from forumhost.store.rows import SpendingRow

WRITES_OF_WAITING_TALK = 2
PMS_KEPT_IN_A_WEEK = 25


def pass_on(site: Site, hosted: Hosted, author: User, talk: Message) -> None:
    """Or else tells the author that too much of their talk is waiting already."""
    label = f"from {author.id}"
    waiting: Counter[str] = Counter()
    for letter in site.store.unsent_of(site.name, hosted.name):
        if letter.slot == label:
            waiting[letter.channel] += len(letter.message)
    if max(waiting.values(), default=0) < WRITES_OF_WAITING_TALK * site.forum.limits.max_characters:
        outbox.add(site, hosted.name, talk, label)
        return
    seat = hosted.game and hosted.game.seat_of(author)
    readers = seat.users if seat else [author]
    refusal = Message(Audience.USERS, Kind.RECEIPT, [say("pm.too_much")], readers, slot="too much")
    outbox.add(site, hosted.name, refusal)


def is_one_too_many(site: Site, pm: PrivateMessage) -> bool:
    """For a PM that would be left in the inbox. Once that is full, no game gets its orders.

    A player's has been stored or answered, but an outsider's exists nowhere else, and so stays.
    """
    games = (hosted for hosted in site.games.values() if pm.time >= hosted.row.created)
    if not any(hosted.involves(pm.author) for hosted in games):
        return False
    what = f"inbox room for {pm.author.id}"
    kept = site.store.spent(site.name, what, pm.time - 7 * DAY)
    if kept >= PMS_KEPT_IN_A_WEEK:
        return True
    site.store.insert(SpendingRow(forum=site.name, what=what, time=pm.time))
    if kept + 1 == PMS_KEPT_IN_A_WEEK:
        log.warning("%s: further PMs from %s may be deleted once read", site.name, pm.author.name)
    return False
