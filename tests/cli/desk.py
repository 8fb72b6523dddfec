"""A host's computer: a host.toml for a stand-in forum, and the command line."""

import subprocess
import sys
import time

from click.testing import CliRunner

from forumhost.cli import main
from forumhost.store import Store
from tests.daemon.venue import FIVE, Venue


def forumhost(*arguments, answers=()):
    """Any exception but an exit would be a traceback, so it fails the test."""
    typed = "".join(f"{answer}\n" for answer in answers)
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def wait_for(condition, seconds=60):
    limit = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < limit, "waited in vain"
        time.sleep(0.05)


class Desk(Venue):
    def __init__(self, board, **traits):
        super().__init__(board, **traits)
        self.database = board.folder / "forumhost.db"
        self.log = board.folder / "log.txt"
        self.daemons = []
        for name in ("Host", *FIVE):
            board.add_user(name)
        self.games["spring"] = {
            "variant": "mafia",
            "title": "The spring game of Mafia",
            "category": board.category,
            "hosts": ["Host"],
            "players": FIVE,
        }

    def save(self):
        self.write_config()
        with self.path.open("a") as file:
            file.write('\n[console]\nlisten = ""\n')

    def type(self, *arguments):
        self.save()
        return forumhost(*arguments, "-c", self.path)

    def start_daemon(self):
        """In a process of its own. Returns once it has opened the game's thread."""
        self.save()
        command = [sys.executable, "-c", "from forumhost.cli import main; main()", "run"]
        with self.log.open("w") as log:
            daemon = subprocess.Popen(command, cwd=self.board.folder, stdout=log, stderr=log)
        self.daemons.append(daemon)
        wait_for(lambda: daemon.poll() is not None or "spring: opened" in self.log.read_text())
        assert daemon.poll() is None, self.log.read_text()
        wait_for(lambda: self.row.thread)
        return daemon

    @property
    def row(self):
        store = Store(self.database)
        try:
            return store.game("spring")
        finally:
            store.close()

    def writes(self):
        """The requests that changed something, logins aside."""
        return [
            request
            for request in self.board.requests
            if not request.startswith("GET") and "login" not in request and "session" not in request
        ]

    def close(self):
        for daemon in self.daemons:
            daemon.kill()
            daemon.wait()
        self.board.close()
