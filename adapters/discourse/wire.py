"""The parts of Discourse's JSON that we read. Defaults cover what older releases leave out."""

import re
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from forumhost.adapters.discourse.links import Link, parse_link
from forumhost.posts import GUEST, Post, User

SYSTEM_USER = -1
REGULAR, MODERATOR, SMALL_ACTION = 1, 2, 3


class Entry(Struct):
    """Anything in a topic's stream: a post, a whisper, or a notice such as "closed"."""

    id: int
    topic_id: int
    post_number: int
    created_at: datetime
    cooked: str | None = None
    raw: object = None  # text when asked for, unless a plugin has changed it
    user_id: int | None = None
    username: str | None = None
    post_type: int = REGULAR
    action_code: str | None = None
    hidden: bool | None = None
    user_deleted: bool | None = None
    deleted_at: str | None = None
    topic_title: str = ""

    @property
    def time(self) -> float:
        return self.created_at.timestamp()

    @property
    def author(self) -> User:
        return User(self.user_id or GUEST, self.username or "(deleted)")

    @property
    def is_shown(self) -> bool:
        """Whether a member reads it as a post. Staff are also sent hidden and deleted ones."""
        return self._is_standing_post and not self.hidden

    @property
    def may_come_back(self) -> bool:
        """Flags hide a post until its author edits it or a moderator rejects them."""
        return self._is_standing_post and bool(self.hidden)

    @property
    def _is_standing_post(self) -> bool:
        return self.post_type in (REGULAR, MODERATOR) and not (self.user_deleted or self.deleted_at)

    @property
    def says_full(self) -> bool:
        """The notice of any other closing has an author or no text."""
        closes = self.action_code == "closed.enabled"
        return closes and self.user_id == SYSTEM_USER and bool(self.cooked)

    @property
    def sequel(self) -> int | None:
        """Older releases link a sequel in a moderator post; newer ones add it to the notice."""
        if self.says_full or (self.user_id == SYSTEM_USER and self.post_type == MODERATOR):
            for url in re.findall(r'href="([^"]+)"', self.cooked or ""):
                if (link := parse_link(url)) and link.topic > self.topic_id:
                    return link.topic
        return None

    def url(self, site: str) -> str:
        return str(Link(site, self.topic_id, self.post_number))


def shown_posts(entries: Iterable[Entry], site: str) -> list[Post]:
    return [
        Post(e.id, e.post_number, e.author, e.time, e.cooked or "", e.url(site))
        for e in entries
        if e.is_shown
    ]


def sequel_among(entries: Iterable[Entry]) -> int | None:
    return next(filter(None, (entry.sequel for entry in entries)), None)


class Stream(Struct):
    posts: list[Entry]


class Batch(Struct):
    post_stream: Stream


class PostIds(Struct):
    post_ids: list[int]


class Member(Struct):
    id: int
    username: str

    @property
    def user(self) -> User:
        return User(self.id, self.username)


class Group(Struct):
    name: str


class Details(Struct):
    created_by: Member | None = None
    can_create_post: bool = False
    can_close_topic: bool = False
    can_remove_allowed_users: bool = False
    allowed_users: list[Member] = []
    allowed_groups: list[Group] = []


class Topic(Batch):
    id: int
    title: str
    details: Details
    archetype: str = "regular"
    category_id: int | None = None
    closed: bool = False
    archived: bool = False
    slow_mode_seconds: int = 0
    user_last_posted_at: datetime | None = None

    @property
    def is_private(self) -> bool:
        return self.archetype == "private_message"


class Row(Struct):
    """A topic in a list."""

    id: int
    title: str
    highest_post_number: int
    created_at: datetime
    bumped_at: datetime
    closed: bool = False


class Rows(Struct):
    topics: list[Row] = []
    more_topics_url: str | None = None


class Listing(Struct):
    topic_list: Rows


class PrivatePosts(Struct):
    private_posts: list[Entry]


class PendingPost(Struct):
    raw_text: str = ""


class PendingPosts(Struct):
    pending_posts: list[PendingPost] = []


class Profile(Struct):
    user: Member


class Cards(Struct):
    users: list[Member] = []


class Category(Struct):
    name: str
    permission: int | None = None

    @property
    def takes_topics(self) -> bool:
        """From the member who asked."""
        return self.permission == 1


class CategoryPage(Struct):
    category: Category


class Me(Member):
    trust_level: int
    admin: bool = False
    moderator: bool = False
    can_send_private_messages: bool = True
    can_create_topic: bool = True
    ignored_users: list[str] = []

    @property
    def is_staff(self) -> bool:
        return self.admin or self.moderator

    @property
    def is_new(self) -> bool:
        return self.trust_level == 0 and not self.is_staff

    @property
    def locks_anywhere(self) -> bool:
        return self.is_staff or self.trust_level == 4


class Session(Struct):
    current_user: Me


class About(Struct):
    version: str | None = None

    @property
    def release(self) -> tuple[int, ...]:
        """Such as (3, 5) or (2026, 1). Empty, and so the oldest of all, if it is not told."""
        return tuple(map(int, re.findall(r"\d+", self.version or "")[:2]))


class AboutPage(Struct):
    about: About


class SiteSettings(Struct):
    """Those that a forum shows its members, with Discourse's defaults."""

    min_post_length: int = 20
    min_first_post_length: int = 20
    min_personal_message_post_length: int = 10
    max_post_length: int = 32_000
    min_topic_title_length: int = 15
    min_personal_message_title_length: int = 2
    max_topic_title_length: int = 255
