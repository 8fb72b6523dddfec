"""Sends each letter once.

A write is committed as "sending" before its request. After any doubt the account writes nothing
more until the write's mark has been looked for on the forum.
"""

import math
import secrets
from collections.abc import Callable
from itertools import accumulate, compress, islice, takewhile

import msgspec

from forumhost.daemon import conversations, inputs, outbox
from forumhost.daemon.budget import EDITS
from forumhost.daemon.hosted import Site, log
from forumhost.daemon.words import say
from forumhost.engine import timer
from forumhost.engine.events import Delivered, Undeliverable
from forumhost.engine.messages import TRACKED, Audience, Kind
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
from forumhost.store.rows import DROPPED, FAILED, SENDING, SENT, WAITING, Letter
from forumhost.text import Inline

RETRY_SECONDS = 5 * MINUTE
SHORT_WAIT = 2 * MINUTE  # a rate limit this short is the whole account's


class Write:
    """One request, which carries the letters at the head of a channel that fit together."""

    def __init__(self, site: Site, letters: list[Letter]) -> None:
        self.site, self.store, self.forum = site, site.store, site.forum
        self.letters = letters
        self.messages = [outbox.message_of(letter) for letter in letters]
        self.head = letters[0]
        self.hosted = site.games.get(self.head.game)
        self.in_thread = self.head.channel == outbox.THREAD

    def send(self) -> None:
        try:
            with self.site.budget.writing():
                if self.head.kind in (Kind.LOCK, Kind.UNLOCK):
                    self._set_lock()
                elif self.in_thread:
                    self._post()
                else:
                    self._pm()
        except RateLimited as limit:
            if limit.everything or limit.wait <= SHORT_WAIT:
                self._set(state=WAITING)
                raise
            if self.head.place or not conversations.relay_instead(
                self.site, self.letters, self.messages
            ):
                self._postpone(limit.wait, str(limit))
        except Unavailable:
            self._set(state=WAITING)
            raise
        except (Queued, Refused) as error:
            self._fail(str(error))

    def settle(self) -> None:
        """Find out what became of a write that was left as "sending"."""
        head = self.head
        find = self.forum.find_post if self.in_thread else self.forum.find_pm
        try:
            if head.text:
                self._repeat_edit()
            elif sent := find(head.place, head.mark, head.tried):
                self._landed(sent, self._render(head.tried))
            else:
                wait = min(5 * 2**head.attempts, RETRY_SECONDS) * (head.attempts > 1)
                self._set(state=WAITING, not_before=self.forum.now() + wait)
        except (Queued, Refused) as error:
            self._fail(plain(say("send.unproved", reason=str(error))))
        except RateLimited as limit:
            if limit.everything or limit.wait <= SHORT_WAIT:
                raise
            self._fail(plain(say("send.unproved", reason=str(limit))))

    # The three kinds of write

    def _set_lock(self) -> None:
        assert self.hosted
        try:
            self.forum.set_locked(self.hosted.row.thread, self.head.kind == Kind.LOCK)
        except Refused:
            self._set(state=DROPPED)  # late votes are ignored all the same
        except Doubt as doubt:
            raise Unavailable(str(doubt)) from None  # safe to repeat
        else:
            self._set(state=SENT)

    def _post(self) -> None:
        assert self.hosted
        row = self.hosted.row
        config = msgspec.json.decode(row.config)
        try:
            if row.thread:
                self._write(row.thread, "", lambda draft: self.forum.post(row.thread, draft))
            else:
                category, title = str(config["category"]), config.get("title") or row.id
                self._write("", title, lambda draft: self.forum.open_thread(category, draft))
        except TooManyInARow:
            self._add_to_last_post()
        except Refused as refusal:
            self._set(state=WAITING)
            if row.thread and not self.forum.describe(row.thread).locked:
                raise
            self._postpone(RETRY_SECONDS, str(refusal))

    def _pm(self) -> None:
        conversation = conversations.usable(self.site, self.head, self.messages[0])
        if not conversation and self._cannot_open_a_conversation():
            return
        self._keep_those_with_the_same_readers()
        self._keep_those_that_fit()
        to = list(self.messages[0].readers)
        if not self.forum.limits.has_conversations:
            to = [user for user in to if any(user.id not in m.speakers for m in self.messages)]
        if not to:
            self._set(state=DROPPED)
            return
        place = conversation.place if conversation else ""
        try:
            self._write(place, self._subject(), lambda draft: self.forum.send_pm(to, draft, place))
        except Refused:
            if not conversation:
                raise
            with self.store.transaction():  # it is full or gone, so the next try opens another
                self.store.update(conversation, current=0)
                self._set(state=WAITING)

    def _cannot_open_a_conversation(self) -> bool:
        """If so, the letters have been relayed or put off."""
        site, first = self.site, self.messages[0]
        must_wait = conversations.must_wait(site, self.letters, first)
        is_barred = must_wait or not conversations.can_open_for_chat(site, first)
        if is_barred and conversations.relay_instead(site, self.letters, self.messages):
            return True
        if must_wait:
            self._postpone(HOUR, "")
        return must_wait

    def _subject(self) -> str:
        """The name in brackets is how a reply finds its game."""
        if not self.hosted:
            return plain(say("pm.subject"))
        title = self.messages[0].title or (self.hosted.game.state.title if self.hosted.game else "")
        return f"[{self.hosted.name}] {title}"

    def _write(self, place: str, subject: str, request: Callable[[Draft], Sent]) -> None:
        self._keep_those_that_fit()
        now = self._now()
        text = self._render(now)
        mark = secrets.token_hex(6)
        self._set(
            state=SENDING,
            mark=mark,
            place=place,
            text="",
            tried=now,
            attempts=self.head.attempts + 1,
        )
        self._landed(request(Draft(text, mark, subject)), text)

    def _add_to_last_post(self) -> None:
        """So that a limit on replies in a row never blocks a phase."""
        assert self.hosted
        row, now = self.hosted.row, self._now()
        text = f"{row.last_text}\n\n{self._render(now)}"
        can_wait = all(letter.kind in (Kind.COUNT, Kind.STATUS) for letter in self.letters)
        if can_wait or not row.last_post or not outbox.fits(self.site, text):
            self._postpone(RETRY_SECONDS, plain(say("send.in_a_row")))
            return
        self._set(text=text, tried=now)
        self._repeat_edit()

    def _repeat_edit(self) -> None:
        assert self.hosted
        row, head = self.hosted.row, self.head
        try:
            self.forum.edit(row.last_post, Draft(head.text, head.mark))
        except Refused:
            self._postpone(RETRY_SECONDS, plain(say("send.in_a_row")))
            return
        with self.store.transaction():
            self.site.budget.spend(EDITS)
            if row.status_post == row.last_post:
                self.store.update(row, status_post=0)
            self._landed(Sent(row.last_post), head.text)

    # The text

    def _now(self) -> float:
        """In whole seconds, as phpBB's post times are, but never before the game's own time."""
        game = self.hosted and self.hosted.game
        return max(math.floor(self.forum.now()), game.state.time if game else 0)

    def _keep_those_with_the_same_readers(self) -> None:
        """A conversation's readers change in order. Elsewhere a large chat's groups take turns."""
        same = [message.readers == self.messages[0].readers for message in self.messages]
        self._keep(list(takewhile(bool, same)) if self.forum.limits.has_conversations else same)

    def _keep_those_that_fit(self) -> None:
        markup = self.forum.markup
        texts = accumulate(markup.render(message.body) + "\n\n" for message in self.messages)
        if len(self.messages) > 1:
            fitting = (outbox.fits(self.site, text) for text in islice(texts, 1, None))
            self._keep([True, *takewhile(bool, fitting)])

    def _keep(self, which: list[bool]) -> None:
        self.letters = list(compress(self.letters, which))
        self.messages = list(compress(self.messages, which))

    def _render(self, now: float) -> str:
        body = [block for message in self.messages for block in message.body]
        return self.forum.markup.render(body, self._deadline(now))

    def _deadline(self, now: float) -> Inline:
        """The same sum that the engine does when it hears that this write was delivered."""
        game = self.hosted and self.hosted.game
        at = game and (game.state.timer.deadline or timer.deadline_if_opened(game, now))
        return game.moment(at) if game and at else say("send.no_deadline")

    # The outcome

    def _set(self, **changes: object) -> None:
        with self.store.transaction():
            for letter in self.letters:
                self.store.update(letter, **changes)

    def _landed(self, sent: Sent, text: str) -> None:
        with self.store.repeatable_transaction():
            if self.in_thread:
                self._note_post(sent, text)
            elif sent.place and not self.head.place:
                conversations.opened(self.site, self.head, self.messages[0], sent.place)
            self._set(state=SENT, text="", note="")
            for message in self.messages:
                if message.kind in TRACKED:
                    event = Delivered(self.head.tried, message.kind, message.ref)
                    inputs.add(self.store, self.head.game, event, event.time)

    def _note_post(self, sent: Sent, text: str) -> None:
        assert self.hosted
        row = self.hosted.row
        self.store.update(row, last_post=sent.id, last_text=text)
        if not row.thread:
            self.store.update(row, thread=sent.place, url=sent.url)
        if self.head.kind == Kind.STATUS:
            self.store.update(row, status_post=sent.id, status_text=text)

    def _postpone(self, seconds: float, reason: str) -> None:
        with self.store.transaction():
            urgent = any(letter.kind in (Kind.ANNOUNCEMENT, Kind.ROLE) for letter in self.letters)
            if self.hosted and (urgent or not self.hosted.row.thread) and not self.head.note:
                log.warning("%s: a message is held up: %s", self.head.game, reason)
                outbox.tell_hosts(
                    self.site, self.hosted, say("send.held_up", to=self._to(), reason=reason)
                )
                self._set(note=reason)
            self._set(state=WAITING, text="", not_before=self.forum.now() + seconds)

    def _fail(self, reason: str) -> None:
        log.warning("%s: a message to %s was not delivered: %s", self.head.game, self._to(), reason)
        now = self._now()
        with self.store.transaction():
            self._set(state=FAILED, text="", note=reason, tried=now)
            for message in self.messages if self.hosted else ():
                # The hosts cannot be told of their own mail, and need not be of what comes again.
                silent = message.audience is Audience.HOSTS or message.kind in (
                    Kind.COUNT,
                    Kind.STATUS,
                )
                text = plain(*message.body)
                event = Undeliverable(
                    now, message.kind, message.ref, "" if silent else self._to(), reason, text
                )
                inputs.add(self.store, self.head.game, event, now)

    def _to(self) -> str:
        return ", ".join(user.name for user in self.messages[0].readers) or plain(
            say("send.thread")
        )
