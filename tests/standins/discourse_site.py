"""What the Discourse stand-in holds, and the rules that it keeps, at Discourse's defaults."""

import math
import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count

from tests.standins.discourse_cooking import cook, mentions

DAY = 86_400
REGULAR, MODERATOR, SMALL_ACTION, WHISPER = 1, 2, 3, 4
CATEGORY = 4


class Rejected(Exception):
    def __init__(self, status, body, headers=None):
        self.status, self.body, self.headers = status, body, headers or {}


def not_found():
    message = "The requested URL or resource could not be found."
    return Rejected(404, {"errors": [message], "error_type": "not_found"})


def require_right(allowed):
    if not allowed:
        message = "You are not permitted to view the requested resource."
        raise Rejected(403, {"errors": [message], "error_type": "invalid_access"})


def require(valid, message):
    if not valid:
        raise Rejected(422, {"action": "create_post", "errors": [message]})


@dataclass(eq=False)
class Member:
    id: int
    name: str
    trust_level: int = 2
    moderator: bool = False
    admin: bool = False
    sign_in: str = "password"
    takes_pms: bool = True
    needs_approval: bool = False
    first_day: bool = False  # its first post is under a day old, or yet to come
    ignores: list = field(default_factory=list)

    @property
    def staff(self):
        return self.moderator or self.admin

    @property
    def leads(self):
        return self.staff or self.trust_level == 4


@dataclass(eq=False)
class Topic:
    id: int
    title: str
    author: Member
    readers: list | None  # None in a public topic
    groups: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    closed: bool = False
    closes_at: float | None = None
    listed: bool = True
    slow_mode_seconds: int = 0
    posts_count: int = 0

    @property
    def private(self):
        return self.readers is not None

    def is_open_to(self, user):
        return not self.private or (user is not None and (user.admin or user in self.readers))

    def takes_posts_from(self, user):
        return user is not None and self.is_open_to(user) and (user.leads or not self.closed)

    def may_remove_readers(self, user):
        return user is not None and (user.staff or (user is self.author and user.trust_level >= 2))

    def latest(self):
        """Newest first."""
        return (post for post in reversed(self.posts) if not post.deleted)

    def last_posted_at(self, user):
        return next((post.time for post in self.latest() if post.author is user), None)


@dataclass(eq=False)
class Post:
    id: int
    topic: Topic
    number: int
    author: Member
    time: float
    raw: str
    type: int = REGULAR
    action_code: str | None = None
    hidden: bool = False
    user_deleted: bool = False
    deleted: bool = False

    def is_streamed_to(self, user):
        if self.deleted or (user and self.author in user.ignores):
            return False
        return self.type != WHISPER or (user is not None and user.staff)


class Site:
    def __init__(self, now, url):
        self.now, self.url = now, url
        self.system = Member(-1, "system", 4, admin=True)
        self.members = [self.system]
        self.topics = {}
        self.posts = {}
        self.private_posts = []
        self.queue = []  # (member, raw) awaiting approval
        self.settings = {
            "min_post_length": 20,
            "min_personal_message_post_length": 10,
            "max_post_length": 32_000,
            "min_topic_title_length": 15,
        }
        self.full_at = {"topic": 10_000, "pm": 500}
        self.version = "2026.1.0-latest"
        self.links_sequels_in_notice = True  # releases before 2021 add a moderator post
        self.post_ids = count(1_000_001)
        self._topic_ids = count(101)
        self.timed = set()
        self._sequels_due = []
        self._events = defaultdict(deque)
        self._recent_bodies = {}

    def named(self, name):
        return next((m for m in self.members if m.name.lower() == name.lower()), None)

    def topic_for(self, user, topic_id):
        topic = self.topics.get(int(topic_id))
        if not topic or not topic.is_open_to(user):
            raise not_found()
        return topic

    def spend(self, who, *limits):
        """Each limit is (name, count, seconds). Nothing is spent unless all allow it."""
        now = self.now()
        for name, allowed, seconds in limits:
            events = self._events[who, name]
            while events and events[0] <= now - seconds:
                events.popleft()
            if len(events) >= allowed:
                raise too_often(name, math.ceil(events[0] + seconds - now))
        for name, _, _ in limits:
            self._events[who, name].append(now)

    def add_topic(self, author, title, readers=None):
        topic = Topic(next(self._topic_ids), title, author, readers)
        self.topics[topic.id] = topic
        return topic

    def add_post(self, topic, author, raw, **fields):
        number = topic.posts[-1].number + 1 if topic.posts else 1
        post = Post(next(self.post_ids), topic, number, author, self.now(), raw, **fields)
        self.posts[post.id] = post
        topic.posts.append(post)
        if topic.private:
            self.private_posts.append(post)
        if post.type == REGULAR:
            topic.posts_count += 1
            self._close_if_full(topic)
        return post

    def add_notice(self, topic, author, code, raw=""):
        return self.add_post(topic, author, raw, type=SMALL_ACTION, action_code=code)

    def set_closed(self, topic, user, closed, why=""):
        topic.closed = closed
        return self.add_notice(topic, user, f"closed.{'enabled' if closed else 'disabled'}", why)

    def run_jobs(self):
        for topic in [t for t in self.timed if t.closes_at and t.closes_at <= self.now()]:
            topic.closes_at = None
            topic.closed = True
            self.add_notice(topic, self.system, "autoclosed.enabled", "Closed by its timer.")
        while self._sequels_due and self._sequels_due[0].time + 5 <= self.now():
            notice = self._sequels_due.pop(0)
            old = notice.topic
            new = self.add_topic(self.system, f"{old.title} (Part 2)")
            self.add_post(new, self.system, f"Continuing from {self.url}/t/topic/{old.id}.")
            link = f"Continue discussion at [{new.title}]({self.url}/t/part-2/{new.id})."
            if self.links_sequels_in_notice:
                notice.raw += f" {link}"
            else:
                self.add_post(old, self.system, link, type=MODERATOR)

    def reply(self, user, topic_id, raw):
        """None if the post is queued."""
        topic = self.topics.get(int(topic_id))
        require(
            topic and topic.takes_posts_from(user),
            "Something has gone wrong. Perhaps this topic was closed or deleted?",
        )
        self._check_body(user, raw, topic.private)
        if not user.staff:
            self._check_pace(user, topic)
            limits = [("post", 1, 30 if user.trust_level == 0 else 5)]
            if user.first_day and user.trust_level < 2:
                limits.append(("first day", 10, DAY))
            self.spend(user, *limits)
        if user.needs_approval and not topic.private:
            return self.queue.append((user, raw))
        return self._accept(topic, user, raw)

    def open_topic(self, user, title, category, raw):
        require_right(category == CATEGORY)
        require(len(title) >= self.settings["min_topic_title_length"], "Title is too short")
        require(len(set(title.encode())) >= 10, "Title seems unclear")
        taken = (topic.title.lower() for topic in self.topics.values() if not topic.private)
        require(title.lower() not in taken, "Title has already been used")
        self._check_opening(user, title, raw, private=False)
        if user.needs_approval:
            return self.queue.append((user, raw))
        return self._accept(self.add_topic(user, title), user, raw)

    def open_pm(self, user, title, names, raw):
        require(user.staff or user.trust_level >= 1, "You cannot send personal messages.")
        require(len(title) >= 2, "Title is too short")
        readers = [self.named(name) for name in names]
        require(all(readers), "One of the users you are sending this to could not be found.")
        if not user.staff:
            require(len(readers) <= 30, "You can only send a message to 30 recipients.")
            require(all(r.takes_pms for r in readers), "That user is not accepting messages.")
        self._check_opening(user, title, raw, private=True)
        return self._accept(
            self.add_topic(user, title, [*dict.fromkeys([user, *readers])]), user, raw
        )

    def edit(self, user, post, raw):
        require_right(post.author is user or user.staff)
        window = 30 * DAY if user.trust_level >= 2 else DAY
        require(
            user.leads or self.now() - post.time < window, "That post was created too long ago."
        )
        if raw != post.raw:
            self._check_body(user, raw, post.topic.private)
            if not user.staff:
                self.spend(user, ("edit", 30 * [1, 1, 1.5, 2, 3][user.trust_level], DAY))
            post.raw = raw

    def _accept(self, topic, user, raw):
        self._recent_bodies[user, raw] = self.now()
        return self.add_post(topic, user, raw)

    def _check_opening(self, user, title, raw, private):
        require(len(title) <= 255, "Title is too long")
        emoji = re.findall("[\U0001f300-\U0001faff]|:\\w+:", title)
        require(len(emoji) <= 1, "Title can't have more than 1 emoji")
        self._check_body(user, raw, private)
        if not user.staff:
            self.spend(user, ("topic", 1, 15), ("pms" if private else "topics", 20, DAY))

    def _check_body(self, user, raw, private):
        shortest = self.settings[
            "min_personal_message_post_length" if private else "min_post_length"
        ]
        counted = re.sub(r"<!--.*?-->", "", raw).strip()
        require(len(counted) >= shortest, f"Body is too short (minimum is {shortest} characters)")
        require(len(raw) <= self.settings["max_post_length"], "Body is too long")
        require(len(set(raw.encode())) >= 7 and raw != raw.upper(), "Body seems unclear")
        if not user.staff:
            most = 10 if user.trust_level else 2
            require(
                len(mentions(cook(raw))) <= most, f"You can only mention {most} users in a post."
            )
            last_used = self._recent_bodies.get((user, raw), -math.inf)
            require(
                self.now() - last_used >= 300, "Body is too similar to what you recently posted"
            )

    def _check_pace(self, user, topic):
        if topic.slow_mode_seconds:
            waited = self.now() - (topic.last_posted_at(user) or 0)
            require(waited >= topic.slow_mode_seconds, "This topic is in slow mode.")
        if not topic.private and user is not topic.author:
            last = [post.author for post, _ in zip(topic.latest(), range(3), strict=False)]
            require(last != [user] * 3, "No more than 3 consecutive replies are allowed.")

    def _close_if_full(self, topic):
        if (
            not topic.closed
            and topic.posts_count >= self.full_at["pm" if topic.private else "topic"]
        ):
            notice = self.set_closed(topic, self.system, True, "It reached the limit of replies.")
            if not topic.private:
                self._sequels_due.append(notice)


def too_often(limit, wait):
    headers = {"Retry-After": str(wait)}
    if "api_key" in limit or limit.startswith("ip_"):
        headers["Discourse-Rate-Limit-Error-Code"] = limit
    if limit.startswith("ip_"):
        return Rejected(429, "Slow down, too many requests from this IP address.", headers)
    body = {
        "errors": ["You’ve performed this action too many times."],
        "error_type": "rate_limit",
        "extras": {"wait_seconds": wait, "time_left": f"{wait} seconds"},
    }
    return Rejected(429, body, headers)
