"""One member of the practice forum. A thread's cursor is the number of the last post read."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from sqlite_utils import Database

from forumhost.adapters.practice.database import open_database, writing
from forumhost.clock import Clock
from forumhost.forum import (
    Account,
    Draft,
    Finding,
    Forum,
    Inbox,
    Limits,
    Page,
    Refused,
    Sent,
    ThreadInfo,
)
from forumhost.markup import Html
from forumhost.posts import Post, PrivateMessage, User

PAGE_SIZE = 1000
_LINK = re.compile(r"/t/(\d{1,15})/?(?:#p(\d{1,15}))?$")


class PracticeForum(Forum):
    markup = Html()
    limits = Limits(max_characters=100_000, max_recipients=1000, settle_seconds=0)

    def __init__(self, account: Account, clock: Clock) -> None:
        self._account = account
        self._clock = clock

    @cached_property
    def _database(self) -> Database:
        return open_database(self._account.url)

    @cached_property
    def _me(self) -> User:
        name = self._account.username
        with writing(self._database):
            self._rows("insert or ignore into users values (null, ?, ?)", name, name.casefold())
            return User(*self._named(name)[0])

    def log_in(self) -> User:
        return self._me

    def now(self) -> float:
        return self._clock.now()

    def check(self) -> list[Finding]:
        return [Finding(True, f"{self._me.name} may post, lock and send PMs without limit")]

    def find_user(self, name: str) -> User | None:
        return next((User(*row) for row in self._named(name)), None)

    def thread_at(self, url: str) -> str:
        link = _LINK.search(url)
        if not link:
            raise Refused(f"{url} is no thread on the practice forum; links look like /t/1")
        self.describe(link[1])
        return link[1]

    def describe(self, thread: str) -> ThreadInfo:
        for title, author, name, category, locked_by in self._rows(
            """select title, author, name, category, locked_by
            from threads join users on users.id = author
            where threads.id = ? and category is not null""",
            thread,
        ):
            return ThreadInfo(title, User(author, name), category, bool(locked_by), can_lock=True)
        raise Refused(f"the practice forum has no thread {thread}")

    def cursor_before(self, thread: str, post: str) -> str:
        link = _LINK.search(post)
        number = link[2] or "1" if link and link[1] == thread else post
        if not number.isdecimal():
            raise Refused(f"'{post}' is neither a post's number nor a link into this thread")
        return str(int(number) - 1)

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        rows = self._rows(
            """select key from json_each(?) as cursor
            join threads on threads.id = cast(key as integer)
            where last_number > cast(value as integer)""",
            json.dumps(dict(cursors)),
        )
        return {thread for (thread,) in rows}

    def read_thread(self, thread: str, cursor: str) -> Page:
        self.describe(thread)
        # Read first, so that the cursor can pass deleted posts at the end but no new ones.
        [(last,)] = self._rows("select last_number from threads where id = ?", thread)
        after = int(cursor or 0)
        until = max(after, min(last, after + PAGE_SIZE))
        between = "thread = ? and number > ? and number <= ? order by number"
        posts = self._posts(between, thread, after, until)
        return Page(posts, str(until), more=until < last)

    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        self.describe(thread)
        # The + stops SQLite from scanning the whole thread by its index.
        wanted = "+thread = ? and posts.id in (select value from json_each(?))"
        return {post.id: post for post in self._posts(wanted, int(thread), json.dumps(list(ids)))}

    def read_inbox(self, cursor: str) -> Inbox:
        rows = self._rows(
            """select post, posts.author, name, time, html, title, thread
            from deliveries
            join posts on posts.id = post
            join users on users.id = posts.author
            join threads on threads.id = thread
            where user = ? and post > ? order by post limit ?""",
            self._me.id,
            int(cursor or 0),
            PAGE_SIZE,
        )
        messages = [
            PrivateMessage(post, User(author, name), time, html, title, str(thread))
            for post, author, name, time, html, title, thread in rows
        ]
        return Inbox(messages, str(rows[-1][0]) if rows else cursor, more=len(rows) == PAGE_SIZE)

    def open_thread(self, category: str, draft: Draft) -> Sent:
        me = self._me
        with writing(self._database):
            return self._append(self._create(me, draft.subject, category), me, draft)

    def post(self, thread: str, draft: Draft) -> Sent:
        me = self._me
        with writing(self._database):
            info = self.describe(thread)
            if info.locked and me.id != info.author.id and not self._locked_by(thread, me):
                raise Refused(f"the thread '{info.title}' is locked")
            return self._append(thread, me, draft)

    def edit(self, post: int, draft: Draft) -> None:
        me = self._me
        with writing(self._database):
            change = "update posts set html = ?, mark = ? where id = ? and author = ? returning id"
            if not self._rows(change, self._text(draft), draft.mark, post, me.id):
                raise Refused(f"{me.name} has no post {post} to edit")

    def set_locked(self, thread: str, locked: bool) -> None:
        locked_by = self._me.id if locked else None
        with writing(self._database):
            self.describe(thread)
            self._rows("update threads set locked_by = ? where id = ?", locked_by, thread)

    def send_pm(self, to: Sequence[User], draft: Draft, conversation: str = "") -> Sent:
        me = self._me
        with writing(self._database):
            if not conversation:
                conversation = self._create(me, draft.subject, None)
                self._admit(conversation, [me, *to])
            readers = self.readers(conversation)
            sent = self._append(conversation, me, draft)
            self._rows(
                "insert into deliveries select value, ? from json_each(?)",
                sent.id,
                json.dumps(list(readers)),
            )
            return sent

    def readers(self, conversation: str) -> set[int]:
        rows = self._rows("select user from members where thread = ?", conversation)
        members = {user for (user,) in rows}
        if self._me.id not in members:
            raise Refused(f"{self._me.name} is in no conversation {conversation}")
        return members - {self._me.id}

    def set_readers(self, conversation: str, users: Sequence[User]) -> None:
        me = self._me
        with writing(self._database):
            self.readers(conversation)
            self._rows("delete from members where thread = ?", conversation)
            self._admit(conversation, [me, *users])

    def find_post(self, thread: str, mark: str, since: float) -> Sent | None:
        for post, number, place in self._rows(
            "select id, number, thread from posts where author = ? and mark = ?", self._me.id, mark
        ):
            if thread == str(place) or (not thread and number == 1):
                return Sent(post, _link(place, number), str(place))
        return None

    def find_pm(self, conversation: str, mark: str, since: float) -> Sent | None:
        return self.find_post(conversation, mark, since)

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._database.conn.execute(sql, values).fetchall()

    def _named(self, name: str) -> list[Any]:
        return self._rows("select id, name from users where folded = ?", name.casefold())

    def _locked_by(self, thread: str, user: User) -> bool:
        return self._rows("select locked_by from threads where id = ?", thread) == [(user.id,)]

    def _posts(self, condition: str, *values: object) -> list[Post]:
        rows = self._rows(
            f"""select posts.id, thread, number, author, name, time, html
            from posts join users on users.id = author where {condition}""",
            *values,
        )
        return [
            Post(post, number, User(author, name), time, html, _link(thread, number))
            for post, thread, number, author, name, time, html in rows
        ]

    def _create(self, author: User, title: str, category: str | None) -> str:
        create = "insert into threads (title, category, author) values (?, ?, ?) returning id"
        [(thread,)] = self._rows(create, title, category, author.id)
        return str(thread)

    def _admit(self, conversation: str, users: Sequence[User]) -> None:
        for user in users:
            if not self._rows("select 1 from users where id = ?", user.id):
                raise Refused(f"the practice forum has no member {user.name}")
            self._rows("insert or ignore into members values (?, ?)", conversation, user.id)

    def _append(self, thread: str, author: User, draft: Draft) -> Sent:
        count = (
            "update threads set last_number = last_number + 1 where id = ? returning last_number"
        )
        [(number,)] = self._rows(count, thread)
        row = (thread, number, author.id, self.now(), self._text(draft), draft.mark)
        [(post,)] = self._rows("insert into posts values (null,?,?,?,?,?,?) returning id", *row)
        return Sent(post, _link(thread, number), thread)

    def _text(self, draft: Draft) -> str:
        if len(draft.text) > self.limits.max_characters:
            raise Refused(f"a post holds at most {self.limits.max_characters:,} characters")
        return draft.text


def _link(thread: str | int, number: int) -> str:
    return f"/t/{thread}#p{number}"
