"""One account on a Discourse forum. Threads and conversations are topic ids."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from forumhost.adapters.discourse import drafts, inbox, rights, wire
from forumhost.adapters.discourse.account import DiscourseAccount
from forumhost.adapters.discourse.api import CURRENT_USER, signed_in
from forumhost.adapters.discourse.links import category_number, parse_link
from forumhost.adapters.discourse.markdown import Markdown
from forumhost.adapters.discourse.search import Search
from forumhost.adapters.discourse.threads import Threads
from forumhost.adapters.discourse.topics import Topics
from forumhost.clock import Clock
from forumhost.forum import (
    Doubt,
    Draft,
    Finding,
    Forum,
    ForumError,
    Inbox,
    LoginFailed,
    Page,
    Queued,
    RateLimited,
    Refused,
    Sent,
    ThreadInfo,
    TooManyInARow,
)
from forumhost.posts import GUEST, Post, User

REPLIES_IN_A_ROW = 3
AWAITS_APPROVAL = "the post awaits a moderator's approval"


class Discourse(Forum):
    markup = Markdown()

    def __init__(self, account: DiscourseAccount, clock: Clock, session: str) -> None:
        self._account = account
        self._api = signed_in(account, clock, session)
        self._topics = Topics(self._api)
        self._threads = Threads(self._api)
        self._settings = wire.SiteSettings()
        self._about = wire.About()
        self._identity: wire.Me | None = None
        self._refusals = 0
        self.limits = rights.limits(account, wire.Me(0, account.username, 1), self._settings)

    @property
    def requests_made(self) -> int:
        return self._api.requests_made

    def session(self) -> str:
        return self._api.cookies() if self._account.password else ""

    def log_in(self) -> User:
        return self._identify().user

    def now(self) -> float:
        if not self._identity:
            self._identify()
        return self._api.forum_time()

    def check(self) -> list[Finding]:
        return list(rights.findings(self._account, self._identify()))

    def find_user(self, name: str) -> User | None:
        if valid := re.fullmatch(r"@?(\w[\w.-]{0,59})", name.strip()):
            with suppress(Refused):
                return self._api.read(wire.Profile, f"u/{quote(valid[1])}.json").user.user
        return None

    def thread_at(self, url: str) -> str:
        link = parse_link(url)
        if not link or urlsplit(link.site).hostname not in (
            None,
            urlsplit(self._api.site).hostname,
        ):
            raise Refused(f"{url} is no link to a topic on {self._api.site}")
        return str(self._threads.parts(str(link.topic))[0].id)

    def describe(self, thread: str) -> ThreadInfo:
        parts = self._threads.parts(thread)
        first, last = parts[0], parts[-1]
        author = first.details.created_by
        return ThreadInfo(
            title=first.title,
            author=author.user if author else User(GUEST, "(deleted)"),
            category=str(first.category_id),
            locked=last.closed or last.archived,
            can_lock=last.details.can_close_topic or self._me.is_staff,
        )

    def cursor_before(self, thread: str, post: str) -> str:
        return self._threads.cursor_before(thread, post)

    def changed(self, cursors: Mapping[str, str]) -> Collection[str]:
        return self._threads.changed(cursors)

    def read_thread(self, thread: str, cursor: str) -> Page:
        return self._threads.read(thread, cursor)

    def reread(self, thread: str, ids: Collection[int]) -> dict[int, Post]:
        return self._threads.reread(thread, ids)

    def read_inbox(self, cursor: str) -> Inbox:
        me = self._me  # first, as that is when the release is learnt
        return inbox.read_inbox(self._api, me, self._about, cursor)

    def check_category(self, category: str) -> None:
        path = f"c/{category_number(category)}/show.json"
        found = self._api.read(wire.CategoryPage, path).category
        if not found.takes_topics:
            raise Refused(f"{self._me.username} may not open topics in '{found.name}'")

    def open_thread(self, category: str, draft: Draft) -> Sent:
        number = category_number(category)

        def create(suffix: str) -> Sent:
            title = drafts.topic_title(draft.subject, self._settings, suffix)
            return self._create(draft, {"title": title, "category": number})

        self._require_trust()
        try:
            return create("")
        except Refused as refusal:
            if "already been used" not in str(refusal):
                raise
            return create(f" ({draft.mark[:4]})")

    def post(self, thread: str, draft: Draft) -> Sent:
        self._require_trust()
        topic = self._threads.writable_part(thread)
        if not topic.details.can_create_post:
            why = "it is closed" if topic.closed else "it lacks the right"
            raise Refused(f"{self._me.username} cannot reply in '{topic.title}': {why}")
        try:
            return self._create(draft, {"topic_id": topic.id}, thread)
        except Refused as refusal:
            if self._threads.writable_part(thread).id != topic.id:  # it filled up just now
                return self.post(thread, draft)
            raise self._sort_refusal(refusal, topic) from None

    def edit(self, post: int, draft: Draft) -> None:
        self._require_trust()
        change = {"post": {"raw": drafts.body(draft, self._settings)}}
        self._api.write(dict, "PUT", f"posts/{post}.json", change)

    def set_locked(self, thread: str, locked: bool) -> None:
        topic = self._threads.writable_part(thread)
        if topic.closed != locked:
            status = {"status": "closed", "enabled": "true" if locked else "false"}
            self._api.write(dict, "PUT", f"t/{topic.id}/status.json", status)

    def lock_at(self, thread: str, time: float | None) -> None:
        topic = self._threads.writable_part(thread)
        # Setting a timer on a closed topic would open it, and a blank time deletes the timer.
        when = datetime.fromtimestamp(time, UTC).isoformat() if time and not topic.closed else ""
        timer = {"status_type": "close", "time": when}
        self._api.write(dict, "POST", f"t/{topic.id}/timer.json", timer)

    def send_pm(self, to: Sequence[User], draft: Draft, conversation: str = "") -> Sent:
        self._require_trust()
        if not conversation:
            fields = {
                "archetype": "private_message",
                "title": drafts.pm_title(draft.subject, self._settings),
                "target_recipients": ",".join(map(self._name_now, to)),
            }
            return self._create(draft, fields)
        # These accounts could still write in a full conversation, where nobody can answer.
        if self._me.locks_anywhere and self._conversation(conversation).closed:
            raise Refused("the conversation is full or closed")
        return self._create(draft, {"topic_id": int(conversation)})

    def readers(self, conversation: str) -> set[int]:
        details = self._conversation(conversation).details
        members = {member.id for member in details.allowed_users} - {self._me.id}
        return members | {GUEST} if details.allowed_groups else members

    def set_readers(self, conversation: str, users: Sequence[User]) -> None:
        details = self._conversation(conversation).details
        wanted = {self._me.id, *(user.id for user in users)}
        present = {member.id for member in details.allowed_users}
        leaving = [member for member in details.allowed_users if member.id not in wanted]
        if (leaving or details.allowed_groups) and not details.can_remove_allowed_users:
            raise Refused(f"{self._me.username} needs trust level 2 to remove a reader from a PM")
        joining = [self._name_now(user) for user in users if user.id not in present]
        path = f"t/{conversation}"
        for group in details.allowed_groups:
            self._api.write(dict, "PUT", f"{path}/remove-allowed-group.json", {"name": group.name})
        for member in leaving:
            who = {"username": member.username}
            self._api.write(dict, "PUT", f"{path}/remove-allowed-user.json", who)
        for name in joining:
            self._api.write(dict, "POST", f"{path}/invite.json", {"user": name})

    def find_post(self, thread: str, mark: str, since: float) -> Sent | None:
        search = Search(self._api, self._me, mark, since)
        if thread:
            found = search.among_replies([part.id for part in self._threads.parts(thread)[::-1]])
        else:
            found = search.among_openings("created-by")
        if not found and search.is_queued():
            raise Refused(AWAITS_APPROVAL)
        return self._sent(found, thread) if found else None

    def find_pm(self, conversation: str, mark: str, since: float) -> Sent | None:
        search = Search(self._api, self._me, mark, since)
        if conversation:
            found = search.among_replies([int(conversation)])
        else:
            found = search.among_openings("private-messages-sent")
        return self._sent(found) if found else None

    def _identify(self) -> wire.Me:
        me = self._api.read(wire.Session, CURRENT_USER).current_user
        expected = self._account.username
        if self._account.user_key and me.username.casefold() != expected.casefold():
            raise LoginFailed(f"the user key belongs to {me.username}, not to {expected}")
        with suppress(Refused):  # a key's scopes may leave these out
            self._settings = self._api.read(wire.SiteSettings, "site/settings.json")
        with suppress(Refused):
            self._about = self._api.read(wire.AboutPage, "about.json").about
        self.limits = rights.limits(self._account, me, self._settings)
        self._identity = me
        return me

    @property
    def _me(self) -> wire.Me:
        return self._identity or self._identify()

    def _require_trust(self) -> None:
        """Discourse silences a newcomer who posts without seeming to type."""
        if self._me.is_new and self._identify().is_new:
            raise Refused(f"{self._me.username} has trust level 0; ask the admin to raise it")

    def _create(self, draft: Draft, fields: dict[str, Any], place: str = "") -> Sent:
        # For an admin key, Discourse replays its answer to an identical request for two minutes.
        # That is welcome unless it was a refusal, so each refusal changes later bodies.
        raw = drafts.body(draft, self._settings, self._refusals)
        try:
            answer = self._api.write(dict, "POST", "posts.json", {**fields, "raw": raw})
        except Refused:
            self._refusals += 1
            raise
        if answer.get("action") == "enqueued":
            raise Queued(AWAITS_APPROVAL)
        try:
            return self._sent(msgspec.convert(answer, wire.Entry), place)
        except msgspec.ValidationError as error:
            raise Doubt(f"{self._api.site} did not say where the post went: {error}") from None

    def _sent(self, entry: wire.Entry, place: str = "") -> Sent:
        return Sent(entry.id, entry.url(self._api.site), place or str(entry.topic_id))

    def _sort_refusal(self, refusal: Refused, topic: wire.Topic) -> ForumError:
        """Refusals have no codes and come in the forum's language, so the topic must tell."""
        if topic.slow_mode_seconds and topic.user_last_posted_at:
            wait = topic.user_last_posted_at.timestamp() + topic.slow_mode_seconds - self.now()
            if wait > 0:
                return RateLimited(f"'{topic.title}' is in slow mode", wait)
        me, author = self._me, topic.details.created_by
        exempt = me.is_staff or (author and author.id == me.id)
        last = [entry.user_id for entry in topic.post_stream.posts[-REPLIES_IN_A_ROW:]]
        if "consecutive" in str(refusal) or (last == [me.id] * REPLIES_IN_A_ROW and not exempt):
            return TooManyInARow(str(refusal))
        return refusal

    def _conversation(self, conversation: str) -> wire.Topic:
        topic = self._topics.around(conversation)
        if not topic.is_private:
            raise Refused(f"the conversation '{topic.title}' has been made public")
        return topic

    def _name_now(self, user: User) -> str:
        """PMs are addressed by name, and a player's old name may be someone else's by now."""
        found = self.find_user(user.name)
        if found and found.id == user.id:
            return found.name
        for member in self._api.read(wire.Cards, "user-cards.json", {"user_ids": user.id}).users:
            return member.username
        raise Refused(f"{self._api.site} no longer has the member {user.name}")
