"""The practice forum with a `Board`'s controls. It has no network, and so no faults."""

from contextlib import closing

from forumhost.adapters.practice.database import open_database, writing
from forumhost.clock import Clock, FastClock
from forumhost.plugins import adapter


class PracticeBoard:
    kind = "practice"
    category = "games"

    def __init__(self, folder, clock=None):
        self.folder = folder
        self.clock = clock or FastClock()
        self.ahead_by = 0
        self.requests = []
        self.url = str(folder / "practice-forum.db")

    def close(self):
        """Nothing runs in the background."""

    def now(self):
        return self.clock.now() + self.ahead_by

    def account(self, name):
        return {"kind": self.kind, "url": self.url, "username": name}

    def connect(self, name, session=""):
        practice = adapter(self.kind)
        return practice.connect(practice.account(**self.account(name)), BoardClock(self), session)

    def add_user(self, name, moderator=False):
        return self.connect(name).log_in()

    def delete_post(self, post_id):
        with closing(open_database(self.url)) as database, writing(database):
            database.conn.execute("delete from posts where id = ?", [post_id])

    def expire_logins(self):
        """Logins never expire."""


class BoardClock(Clock):
    def __init__(self, board):
        self.now = board.now
