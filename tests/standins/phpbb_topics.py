"""The stand-in phpBB's threads."""

from dataclasses import dataclass, field
from html import escape

from werkzeug.utils import redirect

from tests.standins import phpbb_markup as html
from tests.standins.phpbb_visit import Member

FORUMS = (2, 3)
TOPICS_PER_PAGE = 25
NO_TOPIC = "The requested topic does not exist."


@dataclass(eq=False)
class Topic:
    id: int
    forum: int
    title: str
    locked: bool = False
    posts: list = field(default_factory=list)

    def shown_to(self, member):
        if member and member.moderator:
            return self.posts
        return [
            post
            for post in self.posts
            if post.state == "public" or (post.state == "unapproved" and post.author is member)
        ]

    def total_for(self, member):
        """Members see their own unapproved posts, but the count leaves those out."""
        return len(self.shown_to(member if member and member.moderator else None))

    @property
    def last_id(self):
        return next((post.id for post in reversed(self.posts) if post.state == "public"), 0)


@dataclass(eq=False)
class Post:
    id: int
    topic: Topic
    author: Member
    time: int
    html: str
    state: str = "public"  # or "unapproved", or "deleted"


def _topic(visit):
    post = visit.board.posts.get(visit.number("p"))
    topic = post.topic if post else visit.board.topics.get(visit.number("t"))
    if topic is None or not topic.total_for(visit.member):
        visit.refuse(NO_TOPIC, 404)
    return topic, post


def view_topic(visit):
    topic, wanted = _topic(visit)
    size, member = visit.board.posts_per_page, visit.member
    posts = topic.shown_to(member)
    if visit.request.args.get("sd") == "d":
        posts = posts[::-1]
    total = topic.total_for(member)
    start, _ = visit.window(range(total), size)
    if wanted:
        start = min(sum(post.id < wanted.id for post in posts), total - 1) // size * size
    # The second half is counted from the end, so a wrong total shifts it against the first.
    first = start + len(posts) - total if start > total / 2 else start
    shown = posts[first : first + size]
    address = f"viewtopic.php?t={topic.id}"
    icon = "fa-lock" if topic.locked else "fa-reply"
    tool = f"./mcp.php?t={topic.id}&amp;quickmod=1&amp;action={'un' * topic.locked}lock"
    return visit.page(
        f'<h2 class="topic-title"><a href="./{address}&amp;start={start}">{escape(topic.title)}</a>'
        f'</h2><div class="action-bar bar-top"><a href="./posting.php?mode=reply&amp;t={topic.id}">'
        f'<i class="icon {icon}"></i></a>'
        f"{html.pagination(address, start, size, total)}</div>"
        + "".join(map(html.post_box, shown))
        + f'<div id="quickmod"><a href="{tool}">Lock</a></div>' * bool(member and member.moderator),
        header='<a href="./viewforum.php?f=1">Games</a>'
        f'<a href="./viewforum.php?f={topic.forum}">Mafia</a>',
    )


def _topic_list(visit, address, topics):
    topics = sorted((t for t in topics if t.last_id), key=lambda topic: -topic.last_id)
    start, shown = visit.window(topics, TOPICS_PER_PAGE)
    rows = "".join(html.topic_row(t, t.last_id, t.total_for(visit.member)) for t in shown)
    return html.pagination(address, start, TOPICS_PER_PAGE, len(topics)) + rows


def view_forum(visit):
    forum = visit.number("f")
    topics = [topic for topic in visit.board.topics.values() if topic.forum == forum]
    return visit.page(_topic_list(visit, f"viewforum.php?f={forum}", topics))


def search(visit):
    author = visit.number("author_id")
    topics = [t for t in visit.board.topics.values() if t.posts[0].author.id == author]
    found = _topic_list(visit, f"search.php?author_id={author}", topics)
    return visit.page(f'<h2 class="searchresults-title">Search</h2>{found}')


def moderate(visit):
    visit.require_login()
    if not visit.member.moderator:
        visit.refuse("You are not authorised to access this area.", 403)
    topic, action = _topic(visit)[0], visit.request.args["action"]
    visit.require_confirmation(f"mcp.php?t={topic.id}&action={action}", {})
    topic.locked = action == "lock"
    return html.notice(visit.member, "Done.", then=f"viewtopic.php?t={topic.id}")


def posting(visit):
    visit.require_login()
    mode = visit.request.args["mode"]
    topic, edited = _target(visit, mode)
    error, unseen = "", []
    if mode == "reply" and (seen := visit.form.get("topic_cur_post_id", 0, type=int)):
        unseen = [post for post in topic.shown_to(None) if post.id > seen]
    if visit.form and not unseen:
        error = visit.message_error(floods=mode != "edit")
        if "post" in visit.form and not error:
            return _store(visit, topic, edited)
    fields = visit.token() | ({"topic_cur_post_id": topic.last_id} if mode == "reply" else {})
    ticked = topic.locked or "lock_topic" in visit.form
    extra = html.checkbox("lock_topic", ticked) * visit.member.moderator
    extra += "".join(map(html.review_box, unseen))
    action = f"posting.php?{visit.request.query_string.decode()}"
    return visit.page(html.editor(action, fields, topic.title, error, extra))


def _target(visit, mode):
    if mode == "post":
        if visit.number("f") not in FORUMS:
            visit.refuse("The requested topic does not exist.")  # as phpBB words it
        return Topic(0, visit.number("f"), ""), None
    topic, post = _topic(visit)
    if not visit.member.moderator:
        if topic.locked:
            visit.refuse("This topic is locked, you cannot edit posts or make further replies.")
        if post and post.author is not visit.member:
            visit.refuse("You cannot edit posts in this forum.")
    return topic, post


def _store(visit, topic, post):
    board, member, is_new = visit.board, visit.member, not topic.id
    if is_new:
        topic.id, topic.title = len(board.topics) + 1, visit.form["subject"]
        board.topics[topic.id] = topic
    if member.moderator:
        topic.locked = "lock_topic" in visit.form
    if post is None:
        post = board.append_post(topic, member, "")
        member.last_sent = visit.now
    post.html = visit.message_html()
    if member.newly_registered:
        post.state = "unapproved"
        then = f"viewforum.php?f={topic.forum}" if is_new else f"viewtopic.php?t={topic.id}"
        return html.notice(member, "A moderator must approve this.", then=f"{board.url}/{then}")
    query = f"t={topic.id}" if is_new else f"p={post.id}#p{post.id}"
    return redirect(f"{board.url}/viewtopic.php?{query}")
