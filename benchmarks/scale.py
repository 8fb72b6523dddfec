"""Times the daemon on the practice forum: many games, a long thread, and a hammer.

The first and last run `forumhost run` as a process of its own, on the real clock.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from forumhost.clock import Clock, FastClock
from forumhost.demo.stage import NAMES
from forumhost.engine.schedule import DAY
from forumhost.forum import Draft
from forumhost.store import Store
from tests.daemon.venue import Played, Venue
from tests.standins.practice import PracticeBoard

PLAYERS = NAMES[:13]
PROSE = "<p>I think that the wagon on him is poor, but we have time left today.</p>" * 6


@contextmanager
def practice_venue(clock):
    with tempfile.TemporaryDirectory() as folder:
        yield Venue(PracticeBoard(Path(folder), clock))


@contextmanager
def daemon_process(venue):
    command = [Path(sys.executable).with_name("forumhost"), "run", "-c", venue.path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def wait_until(condition, pause):
    while not condition():
        time.sleep(pause)


def many_dawns(count):
    """Every night ends at the same second, with a kill and a PM to each living player."""
    with practice_venue(FastClock(time.time() - DAY)) as venue:
        table = {"variant": "mafia", "category": "games", "hosts": ["Host"], "players": PLAYERS}
        table |= {"night_start": True, "autostart": True, "reminders": []}
        for name in ("Host", *PLAYERS):
            venue.cast[name]
        venue.games = {f"game-{number}": table for number in range(count)}
        venue.restart()
        venue.settle()
        games = [Played(venue, name) for name in venue.games]
        for game in games:
            seats = game.game.seats
            goon, victim = (next(s for s in seats if s.team == t) for t in ("mafia", "town"))
            order = Draft(f"/kill {victim.name}", "order", f"[{game.name}] Tonight")
            venue.cast[goon.name].forum.send_pm([venue.worker.site.me], order)
        venue.settle()
        deadline = time.time() + 10 + count / 50
        for game in games:
            live = game.game
            live.state.timer.deadline = deadline
            venue.store.update(game.row, state=live.save())
        last_letter = venue.store.last_letter()
        opened = "select count(*) from outbox where id > ? and kind = 'unlock' and state = 'sent'"
        with daemon_process(venue):
            wait_until(lambda: venue.store.scalar(opened, last_letter) == count, 0.25)
            took = time.time() - deadline
        assert all(len(game.dead) == 1 and str(game.game.phase).startswith("day") for game in games)
        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        letters = venue.store.last_letter() - last_letter
    print(f"{count} dawns: {letters} messages out {took:.1f} s after; {megabytes:.0f} MB at most")


def long_thread(sizes, samples=200):
    """CPU time of the daemon's step that reads, applies and answers one new post."""
    draw = random.Random(1)
    with practice_venue(FastClock()) as venue:
        game = venue.open(variant="mafia", players=PLAYERS, voting="plurality", day="300d")
        thread, written, costs = game.row.thread, 0, []

        def write():
            vote = f"<b>Vote: {draw.choice(PLAYERS)}</b>" * (draw.random() < 0.1)
            venue.cast[draw.choice(PLAYERS)].forum.post(thread, Draft(PROSE + vote, ""))
            venue.clock.sleep(60)

        for size in sizes:
            for _ in range(size - written):
                write()
            game.settle()
            began = time.process_time()
            for _ in range(samples):
                write()
                venue.worker.step(poll=True)
            costs.append((time.process_time() - began) / samples)
            written = size + samples
            print(
                f"a post at {size:,}: {costs[-1] * 1000:.2f} ms, {costs[-1] / costs[0]:.2f} times"
            )


def hammers(count):
    """From the last vote's post to the lock and the announcement, with the default poll."""
    waits, draw = [], random.Random(1)
    with practice_venue(Clock()) as venue:
        games = [venue.open(f"game-{n}", variant="mafia", players=PLAYERS) for n in range(count)]
        for game in games:
            for voter in PLAYERS[:6]:
                game.vote(voter, PLAYERS[-1], settle=False)
        store = Store(venue.write_config().database)
        dusk = """select count(*) from outbox
        where game = ? and kind = 'announcement' and state = 'sent'"""
        with daemon_process(venue):
            time.sleep(5)
            for game in games:
                time.sleep(draw.uniform(0, 5))
                game.vote(PLAYERS[6], PLAYERS[-1], settle=False)
                began = time.time()
                wait_until(lambda name=game.name: store.scalar(dusk, name) == 2, 0.05)
                waits.append(time.time() - began)
                assert game.is_locked()
    print(f"{count} hammers: median {statistics.median(waits):.1f} s, worst {max(waits):.1f} s")


RUNS = {
    "games": lambda: [many_dawns(count) for count in (50, 500)],
    "thread": lambda: long_thread((500, 5_000, 50_000)),
    "hammer": lambda: hammers(10),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=RUNS)
    only = parser.parse_args().only
    for name in [only] if only else RUNS:
        RUNS[name]()
