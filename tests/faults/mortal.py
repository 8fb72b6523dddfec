"""A daemon in a process of its own, which is sent SIGKILL at a seeded point and started again."""

import logging
import multiprocessing
import os
import signal
import sqlite3
import sys
from collections import Counter
from random import Random

from forumhost import plugins
from forumhost.clock import FastClock
from forumhost.daemon import opening, service
from forumhost.daemon.config import read_config
from forumhost.daemon.sending import RETRY_SECONDS
from forumhost.demo.troupe import catch_up
from forumhost.engine.messages import Kind
from forumhost.forum.http import Http

# Each kind of moment, with the most of them that one life may see.
MOMENTS = {
    "before a read": 40,
    "after a read": 40,
    "before a write": 5,
    "after a write": 5,
    "before a commit": 25,
    "after a commit": 25,
    "in between": 400,  # statements, and then some function calls more
}
MOST_CALLS = 2000
FULL_DISK_CHANCE = 0.15
LONGEST_DOWNTIME = 90

for kind in plugins.adapter_names():  # so that no life has to import them
    plugins.adapter(kind)
for name in plugins.variant_names():
    plugins.variant(name)


class SharedClock(FastClock):
    """One time for the forum, the players and each daemon. They take turns, so it has no lock."""

    def __init__(self):
        self._time = multiprocessing.RawValue("d", FastClock().now())

    def now(self):
        return self._time.value

    monotonic = now

    def sleep(self, seconds):
        self._time.value += max(seconds, 0)


class Doom:
    """Counts one kind of moment inside the daemon's process, and kills it at the last."""

    def __init__(self, moment, rng):
        self.moment, self.left = moment, rng.randint(1, MOMENTS[moment])
        self.calls = {"after a commit": 1, "in between": rng.randint(1, MOST_CALLS)}.get(moment, 0)

    def watch(self, database):
        fetch = Http._fetch

        def watched_fetch(http, method, *rest):
            what = "a read" if method == "GET" else "a write"
            self.reach(f"before {what}")
            try:
                return fetch(http, method, *rest)
            finally:
                self.reach(f"after {what}")

        def before_statement(sql):
            verb = sql.split()[0].lower()
            if verb == "commit" or (verb in ("insert", "update") and not database.in_transaction):
                self.reach("before a commit")
                self.reach("after a commit")
            self.reach("in between")

        Http._fetch = watched_fetch
        database.set_trace_callback(before_statement)

    def reach(self, moment):
        if moment != self.moment:
            return
        self.left -= 1
        if self.left == 0:
            sys.setprofile(self._count_call) if self.calls else self._die()

    def _count_call(self, frame, event, _):
        self.calls -= event == "call" and frame.f_code.co_filename != __file__
        if self.calls == 0:
            self._die()

    def _die(self):
        os.kill(os.getpid(), signal.SIGKILL)


class Alarms(logging.Handler):
    """Makes room once the disk has been found full, and keeps any other error for the trial."""

    def __init__(self, database, path):
        super().__init__(logging.ERROR)
        self.database, self.path = database, path

    def emit(self, record):
        error = record.exc_info and record.exc_info[1]
        if isinstance(error, sqlite3.OperationalError) and "disk is full" in str(error):
            self.database.execute("pragma max_page_count = 1000000")
            note = "full disk\n"
        else:
            note = self.format(record) + "\n"
        with self.path.open("a", encoding="utf-8") as file:
            file.write(note)


def rest(worker):
    """Players wait for a phase's post, and so for any write that is about to be tried again."""
    catch_up(worker)
    while any(
        0 < letter.not_before - worker.forum.now() <= RETRY_SECONDS and letter.attempts
        for letter in worker.store.unsent(worker.config.name)
        if not (letter.kind == Kind.COUNT and letter.note)  # that one waits for a player's post
    ):
        worker.clock.sleep(20)
        catch_up(worker)


def live(path, clock, deal, moment, seed, flaw, pipe):
    rng = Random(seed)
    opening.new_seed = lambda: deal
    if flaw:
        flaw()
    [worker] = service.workers_for(read_config(path), clock)
    database = worker.store.sqlite
    worker.store.trade_safety_for_speed()  # what was written outlives a kill, synced or not
    logging.getLogger().addHandler(Alarms(database, path.with_name("alarms.txt")))
    if rng.random() < FULL_DISK_CHANCE:
        database.execute("pragma max_page_count = 1")  # SQLite raises this to the present size
    Doom(moment, rng).watch(database)
    while True:
        rest(worker) if pipe.recv() == "rest" else worker.step(poll=True)
        pipe.send("done")


class Mortal:
    """`deal` is every game's seed. `flaw` is called in each new process, to break it on purpose."""

    def __init__(self, path, clock, deal, rng, flaw=None):
        self.path, self.clock, self.deal, self.rng, self.flaw = path, clock, deal, rng, flaw
        self.kills = Counter()
        self._process = None
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload([__name__, "pytest"])

    def rest(self):
        """Until a daemon has answered everything said so far."""
        while not self._ask("rest"):
            pass

    def stir(self):
        """One step, or as much of it as the daemon lives to take."""
        self._ask("step")

    def alarms(self):
        path = self.path.with_name("alarms.txt")
        return path.read_text(encoding="utf-8").splitlines() if path.exists() else []

    def close(self):
        if self._process:
            self._process.kill()
            self._process.join()

    def _ask(self, request):
        if not self._process:
            self._start()
        try:
            self._pipe.send(request)
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
        assert self._process.exitcode == -signal.SIGKILL, "the daemon died by itself"
        self._process = None
        self.kills[self._moment] += 1
        self.clock.sleep(self.rng.choice([0, self.rng.uniform(0, LONGEST_DOWNTIME)]))
        return None

    def _start(self):
        self._moment = self.rng.choice(list(MOMENTS))
        self._pipe, theirs = self._context.Pipe()
        life = self.path, self.clock, self.deal, self._moment, self.rng.random(), self.flaw, theirs
        self._process = self._context.Process(target=live, args=life, daemon=True)
        self._process.start()
        theirs.close()
