"""Sends each letter once.

A write is committed as "sending" before its request. After any doubt the account writes nothing
more until the write's mark has been looked for on the forum.
"""

import secrets
from collections.abc import Callable

import msgspec

from forumhost.daemon import conversations, outbox, readdressing
from forumhost.daemon.budget import EDITS
from forumhost.daemon.parcel import Parcel
from forumhost.daemon.words import say
from forumhost.engine.messages import Kind
from forumhost.engine.schedule import HOUR, MINUTE
from forumhost.forum import (
    Doubt,
    Draft,
    Queued,
    RateLimited,
    Refused,
    Sent,
    TooManyInARow,
    Unavailable,
)
from forumhost.markup import plain
from forumhost.store.rows import DROPPED, SENDING, SENT, WAITING, GameRow

RETRY_SECONDS = 5 * MINUTE
SHORT_WAIT = 2 * MINUTE  # a rate limit this short is the whole account's


def send(parcel: Parcel) -> None:
    try:
        with parcel.site.budget.writing():
            if parcel.head.kind in (Kind.LOCK, Kind.UNLOCK):
                _set_lock(parcel)
            elif parcel.in_thread:
                _post(parcel)
            else:
                _pm(parcel)
    except RateLimited as limit:
        if _holds_the_account(limit):
            parcel.set(state=WAITING)
            raise
        if parcel.head.place or not _relay_instead(parcel):
            parcel.postpone(limit.wait, str(limit))
    except Unavailable:
        parcel.set(state=WAITING)
        raise
    except (Queued, Refused) as error:
        parcel.fail(str(error))


def settle(parcel: Parcel) -> None:
    """Find out what became of a write that was left as "sending"."""
    head, forum = parcel.head, parcel.site.forum
    find = forum.find_post if parcel.in_thread else forum.find_pm
    try:
        if head.text:
            _repeat_edit(parcel)
        elif sent := find(head.place, head.mark, head.tried):
            parcel.landed(sent, parcel.render(head.tried))
        else:
            wait = min(5 * 2**head.attempts, RETRY_SECONDS) * (head.attempts > 1)
            parcel.set(state=WAITING, not_before=forum.now() + wait)
    except (Queued, Refused, RateLimited) as error:
        if isinstance(error, RateLimited) and _holds_the_account(error):
            raise
        parcel.fail(plain(say("send.unproved", reason=str(error))))


def _holds_the_account(limit: RateLimited) -> bool:
    return limit.everything or limit.wait <= SHORT_WAIT


def _write(parcel: Parcel, place: str, subject: str, request: Callable[[Draft], Sent]) -> None:
    now, mark, attempts = parcel.now(), secrets.token_hex(6), parcel.head.attempts + 1
    text = parcel.render(now)
    parcel.set(state=SENDING, mark=mark, place=place, text="", tried=now, attempts=attempts)
    parcel.landed(request(Draft(text, mark, subject)), text)


# In the thread


def _row_of(parcel: Parcel) -> GameRow:
    assert parcel.hosted
    return parcel.hosted.row


def _set_lock(parcel: Parcel) -> None:
    try:
        parcel.site.forum.set_locked(_row_of(parcel).thread, parcel.head.kind == Kind.LOCK)
    except Refused:
        parcel.set(state=DROPPED)  # late votes are ignored all the same
    except Doubt as doubt:
        raise Unavailable(str(doubt)) from None  # safe to repeat
    else:
        parcel.set(state=SENT)


def _post(parcel: Parcel) -> None:
    forum, thread = parcel.site.forum, _row_of(parcel).thread
    parcel.keep_those_that_fit()
    try:
        if thread:
            _write(parcel, thread, "", lambda draft: forum.post(thread, draft))
        else:
            _open_thread(parcel)
    except TooManyInARow:
        _add_to_last_post(parcel)
    except Refused as refusal:
        parcel.set(state=WAITING)
        if thread and not forum.describe(thread).locked:
            raise
        parcel.postpone(RETRY_SECONDS, str(refusal))


def _open_thread(parcel: Parcel) -> None:
    forum, row = parcel.site.forum, _row_of(parcel)
    if any(each.channel == outbox.THREAD and each.mark for each in parcel.store.failed(row.id)):
        parcel.postpone(HOUR, plain(say("send.no_thread")))  # the first may yet appear
        return
    config = msgspec.json.decode(row.config)
    category, title = str(config["category"]), config.get("title") or row.id
    _write(parcel, "", title, lambda draft: forum.open_thread(category, draft))


def _add_to_last_post(parcel: Parcel) -> None:
    """So that a limit on replies in a row never blocks a phase."""
    row, now = _row_of(parcel), parcel.now()
    text = f"{row.last_text}\n\n{parcel.render(now)}"
    can_wait = all(letter.kind in (Kind.COUNT, Kind.STATUS) for letter in parcel.letters)
    if can_wait or not row.last_post or not outbox.fits(parcel.site, text):
        parcel.postpone(RETRY_SECONDS, plain(say("send.in_a_row")))
        return
    parcel.set(text=text, tried=now)
    _repeat_edit(parcel)


def _repeat_edit(parcel: Parcel) -> None:
    site, row, head = parcel.site, _row_of(parcel), parcel.head
    try:
        site.forum.edit(row.last_post, Draft(head.text, head.mark))
    except Refused:
        parcel.postpone(RETRY_SECONDS, plain(say("send.in_a_row")))
        return
    with site.store.transaction():
        site.budget.spend(EDITS)
        if row.status_post == row.last_post:
            site.store.update(row, status_post=0)
        parcel.landed(Sent(row.last_post), head.text)


# In private


def _pm(parcel: Parcel) -> None:
    site, forum = parcel.site, parcel.site.forum
    conversation = conversations.usable(site, parcel.head, parcel.messages[0])
    if not conversation and _cannot_open_a_conversation(parcel):
        return
    parcel.keep_those_with_the_same_readers()
    parcel.keep_those_that_fit()
    to = list(parcel.messages[0].readers)
    if not forum.limits.has_conversations:
        to = [user for user in to if any(user.id not in m.speakers for m in parcel.messages)]
    if not to:
        parcel.set(state=DROPPED)
        return
    place = conversation.place if conversation else ""
    try:
        _write(parcel, place, parcel.subject, lambda draft: forum.send_pm(to, draft, place))
    except Refused:
        if conversation:
            with site.store.transaction():  # it is full or gone, so the next try opens another
                site.store.update(conversation, current=0)
                parcel.set(state=WAITING)
        elif len(to) == 1:
            raise
        elif not _relay_instead(parcel):
            readdressing.one_by_one(site, parcel.letters, parcel.messages)


def _cannot_open_a_conversation(parcel: Parcel) -> bool:
    """If so, the letters have been relayed or put off."""
    site, first = parcel.site, parcel.messages[0]
    must_wait = conversations.must_wait(site, parcel.letters, first)
    is_barred = must_wait or not conversations.can_open_for_chat(site, first)
    if is_barred and _relay_instead(parcel):
        return True
    if must_wait:
        parcel.postpone(HOUR, "")
    return must_wait


def _relay_instead(parcel: Parcel) -> bool:
    return conversations.relay_instead(parcel.site, parcel.letters, parcel.messages)
