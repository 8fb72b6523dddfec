"""Forum members for adapter tests."""

import secrets

from lxml import html

from forumhost.forum import Draft, RateLimited

LONGEST_WAIT = 120

# Adapters escape with invisible characters, and Discourse curls everyone's quotes.
AS_TYPED = str.maketrans("“”‘’", "\"\"''", "\u200b\u2060")


class Member:
    """A `Forum` that waits out short rate limits, as the outbox does."""

    def __init__(self, forum, clock):
        self.forum = forum
        self.clock = clock
        self.user = self.log_in()

    def __getattr__(self, name):
        found = getattr(self.forum, name)
        if not callable(found):
            return found

        def patiently(*arguments):
            for _ in range(5):
                try:
                    return found(*arguments)
                except RateLimited as limit:
                    if limit.wait > LONGEST_WAIT:
                        raise
                    self.clock.sleep(limit.wait)
            return found(*arguments)

        return patiently

    def draft(self, *blocks, subject=None):
        mark = secrets.token_hex(6)
        subject = f"Testing forumhost, case {mark}" if subject is None else subject
        return Draft(self.markup.render(blocks), mark, subject)

    def start(self, category):
        """Open a thread, and return it."""
        return self.open_thread(category, self.draft("The game begins here.")).place

    def say(self, thread, *blocks):
        return self.post(thread, self.draft(*blocks))

    def tell(self, members, *blocks, conversation=""):
        return self.send_pm([m.user for m in members], self.draft(*blocks), conversation)

    def read_all(self, thread, cursor=""):
        """The posts after the cursor, and the cursor after them."""
        page = self.read_thread(thread, cursor)
        posts = list(page.posts)
        while page.more:
            page = self.read_thread(thread, page.cursor)
            posts += page.posts
        return posts, page.cursor

    def read_pms(self, cursor=""):
        inbox = self.read_inbox(cursor)
        messages = list(inbox.messages)
        while inbox.more:
            inbox = self.read_inbox(inbox.cursor)
            messages += inbox.messages
        return messages, inbox.cursor


def body(post):
    return html.fragment_fromstring(post.html, create_parent="div")


def words(post):
    """What a reader sees."""
    root = body(post)
    for line_break in root.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    return " ".join(root.text_content().translate(AS_TYPED).split())
