"""Counts the requests that the daemon makes of the stand-ins, in a day at its own pace."""

import logging
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from forumhost.daemon.checking import games_carried
from forumhost.demo.stage import NAMES
from forumhost.engine.schedule import DAY, HOUR
from forumhost.forum import Draft
from tests.daemon.venue import Venue
from tests.standins import BOARDS

PLAYERS = NAMES[:13]


def run_daemon(venue, seconds, happenings=()):
    """Returns the daemon's requests by method. `happenings` are (seconds from now, function)."""
    start, made = venue.clock.now(), Counter()
    coming = [*sorted(happenings, key=lambda each: each[0]), (seconds, lambda: None)]
    wake = start
    for offset, happen in coming:
        while wake <= start + offset:
            venue.clock.sleep(wake - venue.clock.now())
            venue.board.requests.clear()
            wake = venue.clock.now() + max(venue.worker.step(), 0.5)
            assert not venue.worker.failure or wake < venue.clock.now() + 61, "locked out"
            made.update(request.split()[0] for request in venue.board.requests)
        venue.clock.sleep(start + offset - venue.clock.now())
        happen()
    return made


def open_games(venue, count, **keys):
    games = []
    for number in range(count):
        games.append(venue.open(f"game-{number}", players=PLAYERS, start=False, **keys))
        while venue.store.unsent("main"):  # the day's new conversations are used up
            games[-1].wait(6 * HOUR)
    games[-1].wait(DAY)
    for game in games:
        game.pm("Host", "/start the game")
    return games


def idle(venue, count):
    open_games(venue, count, variant="manual", day="30d")
    run_daemon(venue, HOUR)
    polls = []
    read_inbox = venue.worker.forum.read_inbox
    venue.worker.forum.read_inbox = lambda cursor: polls.append(1) or read_inbox(cursor)
    made = run_daemon(venue, 3 * HOUR).total()
    return f"{count} idle: {made / len(polls):.2f} requests a poll"


def busy_day(venue, count, posts=400, pms=30):
    """Each game has a 20-hour day in which one post in eight is a vote, then dusk and dawn."""
    draw = random.Random(1)
    games = open_games(venue, count, variant="mafia", voting="plurality", day="20h", night="3h")
    happenings = []
    for game in games:
        for number in range(posts):
            text = f"Thought number {number}, on who is to be trusted."
            text += f"\n\n/vote {draw.choice(PLAYERS)}" * (number % 8 == 0)
            actor, draft = venue.cast[draw.choice(PLAYERS)], Draft(text, "")
            post = lambda a=actor, t=game.row.thread, d=draft: a.post(t, d.text)  # noqa: E731
            happenings.append((draw.uniform(0, 19 * HOUR), post))
        subject = f"[{game.name}] {game.game.state.title}"
        for number in range(pms):
            actor = venue.cast[draw.choice(PLAYERS)]
            ask = lambda a=actor, s=subject, n=number: a.pm(s, f"/role, time {n}")  # noqa: E731
            happenings.append((draw.uniform(0, DAY), ask))
    made = run_daemon(venue, DAY, happenings)
    assert all(str(game.game.phase) == "day 2" for game in games)
    return f"{count} busy: {made.total():,} requests in the day, {made['GET']:,} of them reads"


def measure(kind, trial, count, **traits):
    with tempfile.TemporaryDirectory() as folder, closing(BOARDS[kind](Path(folder))) as board:
        venue = Venue(board, moderator=False, **traits)
        result = trial(venue, count)
        carried = games_carried(venue.worker.forum.limits)
    print(f"{kind}, {result}; `check` expects it to carry {carried} games", flush=True)


if __name__ == "__main__":
    logging.disable()  # short waits for the limit by the minute are expected
    for games in (1, 10):
        measure("discourse", idle, games, sign_in="user_key")
        measure("phpbb", idle, games)
    for games in (1, 8):
        measure("discourse", busy_day, games, sign_in="user_key")
