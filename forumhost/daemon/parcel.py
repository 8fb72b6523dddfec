"""The letters that go in one request: their text, and the record of what became of them."""

import math
from itertools import accumulate, compress, islice, takewhile

from forumhost.daemon import conversations, inputs, outbox
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine import timer
from forumhost.engine.events import Delivered, Undeliverable
from forumhost.engine.messages import TRACKED, Audience, Kind
from forumhost.forum import Sent
from forumhost.markup import plain
from forumhost.store.rows import DROPPED, FAILED, SENT, WAITING, Letter
from forumhost.text import Inline


class Parcel:
    """Starts as the letters at the head of a channel, and keeps those that can go together."""

    def __init__(self, site: Site, letters: list[Letter]) -> None:
        self.site, self.store = site, site.store
        self.letters = letters
        self.messages = [outbox.message_of(letter) for letter in letters]
        self.head = letters[0]
        self.hosted = site.games.get(self.head.game)
        self.in_thread = self.head.channel == outbox.THREAD

    # The text

    @property
    def subject(self) -> str:
        """The name in brackets is how a reply finds its game."""
        if not self.hosted:
            return plain(say("pm.subject"))
        title = self.messages[0].title or (self.hosted.game.state.title if self.hosted.game else "")
        return f"[{self.hosted.name}] {title}"

    def now(self) -> float:
        """In whole seconds, as phpBB's post times are, but never before the game's own time."""
        game = self.hosted and self.hosted.game
        return max(math.floor(self.site.forum.now()), game.state.time if game else 0)

    def keep_those_with_the_same_readers(self) -> None:
        """A conversation's readers change in order. Elsewhere a large chat's groups take turns."""
        same = [message.readers == self.messages[0].readers for message in self.messages]
        self._keep(
            list(takewhile(bool, same)) if self.site.forum.limits.has_conversations else same
        )

    def keep_those_that_fit(self) -> None:
        markup = self.site.forum.markup
        texts = accumulate(markup.render(message.body) + "\n\n" for message in self.messages)
        if len(self.messages) > 1:
            fitting = (outbox.fits(self.site, text) for text in islice(texts, 1, None))
            self._keep([True, *takewhile(bool, fitting)])

    def _keep(self, which: list[bool]) -> None:
        self.letters = list(compress(self.letters, which))
        self.messages = list(compress(self.messages, which))

    def render(self, now: float) -> str:
        body = [block for message in self.messages for block in message.body]
        return self.site.forum.markup.render(body, self._deadline(now))

    def _deadline(self, now: float) -> Inline:
        """The same sum that the engine does when it hears that this write was delivered."""
        game = self.hosted and self.hosted.game
        at = game and (game.state.timer.deadline or timer.deadline_if_opened(game, now))
        return game.moment(at) if game and at else say("send.no_deadline")

    # The outcome

    def set(self, **changes: object) -> None:
        with self.store.transaction():
            for letter in self.letters:
                self.store.update(letter, **changes)

    def landed(self, sent: Sent, text: str) -> None:
        with self.store.repeatable_transaction():
            if self.in_thread:
                self._note_post(sent, text)
            elif sent.place and not self.head.place:
                conversations.opened(self.site, self.head, self.messages[0], sent.place)
            self.set(state=SENT, text="", note="")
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

    def postpone(self, seconds: float, reason: str) -> None:
        site, head = self.site, self.head
        held = self.store.unsent_in(site.name, head.game, head.channel)
        with self.store.transaction():
            if self.hosted and self.hosted.row.thread and head.kind == Kind.STATUS and held[1:]:
                self.set(state=DROPPED)  # those behind it may be added to the last post
                return
            if self.hosted:
                self._report_hold_up(self.hosted, held, reason)
            self.set(state=WAITING, text="", not_before=site.forum.now() + seconds)

    def _report_hold_up(self, hosted: Hosted, held: list[Letter], reason: str) -> None:
        """Once for each letter that matters."""
        opens_thread = self.in_thread and not hosted.row.thread
        untold = [e for e in held if not e.note and (e.kind in outbox.WEIGHTY or opens_thread)]
        if not (untold and reason) or self.head.channel == outbox.channel_to(hosted.hosts):
            return
        log.warning("%s: a message is held up: %s", hosted.name, reason)
        waits = opens_thread or any(each.kind in (Kind.ANNOUNCEMENT, Kind.ROLE) for each in held)
        notice = say("send.held_up" if waits else "send.delayed", to=self._to(), reason=reason)
        outbox.tell_hosts(self.site, hosted, notice)
        for letter in untold:
            self.store.update(letter, note=reason)

    def fail(self, reason: str) -> None:
        log.warning("%s: a message to %s was not delivered: %s", self.head.game, self._to(), reason)
        now = self.now()
        with self.store.transaction():
            self.set(state=FAILED, text="", note=reason, tried=now)
            if self.hosted and self.in_thread and not self.hosted.row.thread:
                outbox.tell_hosts(self.site, self.hosted, say("thread.unopened", reason=reason))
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
