"""The Discourse stand-in's JSON API, for one request by one member (or None)."""

import re
from bisect import bisect_left, bisect_right
from datetime import UTC, datetime
from itertools import islice
from operator import attrgetter

from tests.standins.discourse_cooking import cook
from tests.standins.discourse_site import (
    CATEGORY,
    DAY,
    Rejected,
    not_found,
    require,
    require_right,
)

NUMBER = attrgetter("number")
READ_ONLY_CATEGORY = 5
ROUTES = []


def route(pattern):
    def register(method):
        ROUTES.append((re.compile(pattern + r"\.json"), method))
        return method

    return register


def stamp(time):
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def basic(member):
    return {"id": member.id, "username": member.name}


class Routes:
    def __init__(self, site, user, request):
        self.site, self.user, self.request = site, user, request
        self.query = request.args
        self.staff = user is not None and user.staff

    def answer(self):
        if self.request.method != "GET" and not self.user:
            raise Rejected(403, {"errors": ["You need to log in."], "error_type": "not_logged_in"})
        for pattern, method in ROUTES:
            if found := pattern.fullmatch(f"{self.request.method} {self.request.path}"):
                return method(self, *found.groups())
        raise not_found()

    @route("GET /session/current")
    def current(self):
        me = self.signed_in()
        rights = {
            "trust_level": me.trust_level,
            "admin": me.admin,
            "moderator": me.moderator,
            "can_send_private_messages": me.staff or me.trust_level >= 1,
            "ignored_users": [member.name for member in me.ignores],
        }
        return {"current_user": basic(me) | rights}

    @route("GET /site/settings")
    def settings(self):
        return self.site.settings

    @route("GET /about")
    def about(self):
        return {"about": {"version": self.site.version}}

    @route("GET /u/([^/]+)")
    def profile(self, name):
        if not (member := self.site.named(name)):
            raise not_found()
        return {"user": basic(member)}

    @route(r"GET /c/(\d+)/show")
    def category(self, number):
        if int(number) not in (CATEGORY, READ_ONLY_CATEGORY):
            raise not_found()
        return {"category": {"name": "Games", "permission": 1 if int(number) == CATEGORY else None}}

    @route("GET /user-cards")
    def cards(self):
        ids = self.query["user_ids"].split(",")
        return {"users": [basic(member) for member in self.site.members if str(member.id) in ids]}

    @route(r"GET /t/(\d+)(?:/(\d+))?")
    def show(self, topic_id, number):
        topic, user = self.site.topic_for(self.user, topic_id), self.user
        at = bisect_left(topic.posts, int(number or 1), key=NUMBER)
        before, after = self.page(topic.posts[:at][::-1]), self.page(topic.posts[at:])
        posts = [*before[: max(5, 20 - len(after))][::-1], *after][:20]
        rights = {
            "can_create_post": topic.takes_posts_from(user),
            "can_close_topic": user and user.leads,
            "can_remove_allowed_users": topic.may_remove_readers(user),
        }
        details = {"created_by": basic(topic.author)} | {r: True for r in rights if rights[r]}
        if topic.private:
            details["allowed_users"] = [basic(member) for member in topic.readers]
            details["allowed_groups"] = [{"name": name} for name in topic.groups]
        slow = {"slow_mode_seconds": topic.slow_mode_seconds}
        if topic.slow_mode_seconds and topic.last_posted_at(user):
            slow["user_last_posted_at"] = stamp(topic.last_posted_at(user))
        return self.row(topic) | slow | self.stream(posts) | {"details": details}

    @route(r"GET /t/(\d+)/posts")
    def posts(self, topic_id):
        topic = self.site.topic_for(self.user, topic_id)
        if ids := self.query.getlist("post_ids[]", int):
            asked = filter(None, map(self.site.posts.get, ids))
            posts = [p for p in asked if p.topic is topic]
            # Staff are sent deleted posts that they ask for by id.
            return self.stream(p for p in posts if self.staff or p.is_streamed_to(self.user))
        if "post_number" not in self.query:
            return self.stream(self.page(topic.posts))
        at = self.nearest(topic)
        if self.query.get("asc") == "true":
            return self.stream(self.page(topic.posts[at + 1 :]))
        return self.stream(self.page(topic.posts[:at][::-1]))

    @route(r"GET /t/(\d+)/post_ids")
    def post_ids(self, topic_id):
        topic = self.site.topic_for(self.user, topic_id)
        later = topic.posts[self.nearest(topic) + 1 :]
        return {"post_ids": [post.id for post in later if post.is_streamed_to(self.user)]}

    @route(r"GET /posts/by_number/(\d+)/1")
    def first_post(self, topic_id):
        return self.post(self.site.topic_for(self.user, topic_id).posts[0], raw=True)

    @route("GET /posts/([^/]+)/pending")
    def pending(self, _name):
        return {
            "pending_posts": [{"raw_text": r} for who, r in self.site.queue if who is self.user]
        }

    @route("GET /latest")
    def latest(self):
        ids = self.query["topic_ids"].split(",")
        topics = filter(None, (self.site.topics.get(int(id)) for id in ids))
        return self.listing(topic for topic in topics if topic.listed and not topic.private)

    @route("GET /topics/(created-by|private-messages|private-messages-sent)/([^/]+)")
    def topics_of(self, listing, name):
        me = self.signed_in()
        require_right(self.site.named(name) is me)
        topics = self.site.topics.values()
        if listing == "created-by":
            return self.listing(t for t in topics if t.author is me and not t.private)
        sent = listing.endswith("sent")
        mine = (topic for topic in topics if topic.private and me in topic.readers)
        return self.listing(t for t in mine if any((p.author is me) == sent for p in t.posts))

    @route("GET /private-posts")
    def private_posts(self):
        me, before = self.signed_in(), self.query.get("before", float("inf"), int)
        posts = (
            post
            for post in reversed(self.site.private_posts)
            if post.id < before and post.topic.is_open_to(me) and not post.deleted
        )
        if self.site.version.startswith(("2.", "3.0", "3.1", "3.2")):
            newest = max(self.site.posts, default=0)
            posts = (post for post in posts if post.id > min(before, newest) - 50)
        titled = (self.post(p, raw=True) | {"topic_title": p.topic.title} for p in posts)
        return {"private_posts": list(islice(titled, 50))}

    @route("POST /posts")
    def create(self):
        site, form = self.site, self.request.json
        if "topic_id" in form:
            require("archetype" not in form, "You must select a valid user.")
            post = site.reply(self.user, form["topic_id"], form["raw"])
        elif form.get("archetype") == "private_message":
            names = form["target_recipients"].split(",")
            post = site.open_pm(self.user, form["title"], names, form["raw"])
        else:
            post = site.open_topic(self.user, form["title"], form["category"], form["raw"])
        if not post:
            return {"action": "enqueued", "success": True, "pending_count": len(site.queue)}
        return self.post(post, raw=True)

    @route(r"PUT /posts/(\d+)")
    def edit(self, post_id):
        post = self.site.posts.get(int(post_id))
        if not post or post.deleted:
            raise not_found()
        self.site.edit(self.user, post, self.request.json["post"]["raw"])
        return {"post": self.post(post, raw=True)}

    @route(r"PUT /t/(\d+)/status")
    def status(self, topic_id):
        topic = self.site.topic_for(self.user, topic_id)
        require_right(self.user.leads and self.request.json["status"] == "closed")
        self.site.set_closed(topic, self.user, self.request.json["enabled"] == "true")
        return {"success": "OK"}

    @route(r"POST /t/(\d+)/timer")
    def timer(self, topic_id):
        topic, time = self.site.topic_for(self.user, topic_id), self.request.json["time"]
        require_right(self.user.leads and self.request.json["status_type"] == "close")
        topic.closes_at = datetime.fromisoformat(time).timestamp() if time else None
        self.site.timed.add(topic)
        return {"success": "OK"}

    @route(r"POST /t/(\d+)/invite")
    def invite(self, topic_id):
        topic = self.site.topic_for(self.user, topic_id)
        guest = self.site.named(self.request.json["user"])
        require(guest and guest not in topic.readers, "That user has already been invited.")
        if not self.staff:
            self.site.spend(self.user, ("invites a minute", 5, 60), ("invites", 30, DAY))
        topic.readers.append(guest)
        self.site.add_notice(topic, self.user, "invited_user")
        return {"user": basic(guest)}

    @route(r"PUT /t/(\d+)/remove-allowed-(user|group)")
    def remove(self, topic_id, what):
        topic = self.site.topic_for(self.user, topic_id)
        require_right(topic.may_remove_readers(self.user))
        if what == "user":
            topic.readers.remove(self.site.named(self.request.json["username"]))
        else:
            topic.groups.remove(self.request.json["name"])
        self.site.add_notice(topic, self.user, f"removed_{what}")
        return {"success": "OK"}

    def signed_in(self):
        if not self.user:
            raise not_found()
        return self.user

    def nearest(self, topic):
        """Where a missing number stands is guessed from the nearest, deleted posts included."""
        number = int(self.query["post_number"])
        at = bisect_right(topic.posts, number, key=NUMBER)
        candidates = [index for index in (at, at - 1) if 0 <= index < len(topic.posts)]
        return min(candidates, key=lambda index: abs(topic.posts[index].number - number))

    def page(self, posts):
        posts = (post for post in posts if post.is_streamed_to(self.user))
        if name := self.query.get("username_filters"):
            posts = (post for post in posts if post.author.name == name or post.number == 1)
        return list(islice(posts, 20))

    def stream(self, posts):
        raw = "include_raw" in self.query
        return {"post_stream": {"posts": [self.post(post, raw) for post in posts]}}

    def post(self, post, raw):
        withheld = post.hidden and not self.staff
        answer = {
            "id": post.id,
            "topic_id": post.topic.id,
            "post_number": post.number,
            "post_type": post.type,
            "user_id": post.author.id,
            "username": post.author.name,
            "created_at": stamp(post.time),
            "cooked": "<p>This post was flagged.</p>" if withheld else cook(post.raw),
            "hidden": post.hidden,
            "user_deleted": post.user_deleted,
            "deleted_at": stamp(post.time) if post.deleted else None,
        }
        if post.action_code:
            answer["action_code"] = post.action_code
        return answer | ({"raw": post.raw} if raw and not withheld else {})

    def row(self, topic):
        last = next(p for p in reversed(topic.posts) if p.is_streamed_to(self.user))
        return {
            "id": topic.id,
            "title": topic.title,
            "archetype": "private_message" if topic.private else "regular",
            "category_id": None if topic.private else CATEGORY,
            "closed": topic.closed,
            "highest_post_number": last.number,
            "created_at": stamp(topic.posts[0].time),
            "bumped_at": stamp(last.time),
        }

    def listing(self, topics):
        rows = sorted(map(self.row, topics), key=lambda row: row["bumped_at"], reverse=True)
        start = 30 * self.query.get("page", 0, int)
        return {"topic_list": {"per_page": 30, "topics": rows[start : start + 30]}}
