"""A forum member who types what they are told to."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress

from forumhost.clock import Clock
from forumhost.forum import Draft, Forum, RateLimited, Refused, Sent
from forumhost.posts import Post, PrivateMessage, User
from forumhost.text import Block


class Actor:
    def __init__(self, forum: Forum, clock: Clock, bot: User) -> None:
        self.forum, self.clock, self.bot = forum, clock, bot
        self.user = forum.log_in()
        self.sent: list[PrivateMessage] = []
        self._inbox: list[PrivateMessage] = []
        self._cursor = ""

    @property
    def inbox(self) -> list[PrivateMessage]:
        more = True
        while more:
            read = self.forum.read_inbox(self._cursor)
            self._inbox += read.messages
            self._cursor, more = read.cursor, read.more
            self.forum.discard([message.id for message in read.messages])
        return self._inbox

    def read(self, thread: str) -> Iterator[Post]:
        cursor, more = "", True
        while more:
            page = self.forum.read_thread(thread, cursor)
            yield from page.posts
            cursor, more = page.cursor, page.more

    def post(self, thread: str, *body: Block) -> Sent | None:
        """None if the thread is locked."""
        with suppress(Refused):
            return self._write(lambda draft: self.forum.post(thread, draft), body, "")
        return None

    def pm(self, subject: str, *body: Block) -> Sent:
        """Replies to the bot's latest PM with this subject, if there is one."""
        places = (
            [pm.conversation for pm in self.inbox if pm.subject == subject]
            if self.forum.limits.has_conversations
            else []
        )
        place = places[-1] if places else ""
        sent = self._write(
            lambda draft: self.forum.send_pm([self.bot], draft, place), body, subject
        )
        text = self.forum.markup.render(body)
        self.sent.append(PrivateMessage(sent.id, self.user, self.forum.now(), text, subject, place))
        return sent

    def _write(self, send: Callable[[Draft], Sent], body: tuple[Block, ...], subject: str) -> Sent:
        draft = Draft(self.forum.markup.render(body), secrets.token_hex(6), subject)
        while True:
            try:
                return send(draft)
            except RateLimited as limit:
                self.clock.sleep(limit.wait)
