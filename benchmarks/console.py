"""Times each page of the console on a long game: python benchmarks/console.py [--posts N]

The game is played through the daemon on the practice forum, so the database is as it would be.
"""

import argparse
import re
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from forumhost import plugins
from forumhost.clock import FastClock
from forumhost.console import players
from forumhost.console.app import create_app
from forumhost.console.context import Console
from forumhost.daemon import console_keys
from forumhost.daemon.config import ForumConfig, ForumKeys, game_config
from forumhost.daemon.worker import Worker
from forumhost.demo.actor import Actor
from forumhost.demo.stage import NAMES
from forumhost.demo.troupe import Troupe, catch_up
from forumhost.store import Store
from forumhost.text import Bold, Quote

DAYS, PLAYERS, POSTS_A_VOTE, POSTS_A_POLL, RUNS = 8, 24, 10, 200, 5
SLOWEST = 0.2
TALK = "I have read it all again, and I still do not like how that wagon came together. " * 5


def play(folder: Path, posts: int) -> tuple[Troupe, FastClock]:
    clock, adapter, rng = FastClock(), plugins.adapter("practice"), Random(0)
    accounts = {
        name: adapter.account(kind="practice", url=str(folder / "forum.db"), username=name)
        for name in ("Bot", "Host", *NAMES[:PLAYERS])
    }
    forums = {name: adapter.connect(account, clock, "") for name, account in accounts.items()}
    actors = {name: Actor(forum, clock, forums["Bot"].log_in()) for name, forum in forums.items()}
    table = {
        "variant": "manual",
        "wait_for_host": False,
        "voting": "plurality",
        "tie": "first",
        "category": "games",
        "hosts": ["Host"],
        "players": NAMES[:PLAYERS],
    }
    store = Store(folder / "forumhost.db")
    store.trade_safety_for_speed()
    forum = ForumConfig("practice", adapter, accounts["Bot"], ForumKeys())
    worker = Worker(forum, [game_config("long", table, ["practice"], "long")], store, clock)
    troupe = Troupe(store, "long", actors, lambda: catch_up(worker), rng)
    troupe.settle()
    troupe.pm("Host", "/start the game")
    for day in range(1, DAYS + 1):
        living, thread = [seat.name for seat in troupe.game.shown_living], troupe.row.thread
        for number in range(1, posts // DAYS + 1):
            vote = Bold(f"Vote: {rng.choice(living)}") if number % POSTS_A_VOTE == 0 else ""
            actors[rng.choice(living)].post(thread, Quote(TALK), TALK, vote)
            clock.sleep(40 * 3600 * DAYS / posts)
            if number % POSTS_A_POLL == 0:
                troupe.settle()
        troupe.settle()
        for _ in range(2 * (day < DAYS)):
            troupe.reach_deadline()
    return troupe, clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=50_000)
    posts = parser.parse_args().posts
    with TemporaryDirectory() as folder:
        troupe, clock = play(Path(folder), posts)
        store, keys = troupe.store, console_keys.ConsoleKeys(quote_posts=True)
        client = create_app(Console(Path(folder) / "forumhost.db", keys, clock)).test_client()
        link = "/login/" + console_keys.seal(store, "link", console_keys.Login())
        token = re.findall(r'name="token" value="(\w+)"', client.get(link).text)[0]
        client.post(link, data={"token": token})
        stored = [store.scalar(f"select count(*) from {table}") for table in ("posts", "votes")]
        print(f"{stored[0]:,} posts, {stored[1]:,} votes, {troupe.game.phase.title}")
        print(f"CPU ms, the first time and the slowest of {RUNS} more")
        tabs = ("", "/seats?roles", "/seats/0?page=40", "/secrets", "/commands", "/outbox")
        asked = ("", "?day=1", f"?post={posts // 10}", f"?post={posts}", "/players", "/players/0")
        worst = 0.0
        for base, shown, rests in (
            ("", "", ("/", *(f"/games/long{tab}" for tab in tabs))),
            (players.path(store, "long"), "/watch/…", asked),
        ):
            for rest in rests:
                seconds = []
                for _ in range(1 + RUNS):
                    start = time.process_time()
                    assert client.get(base + rest).status_code == 200, rest
                    seconds.append(time.process_time() - start)
                print(f"{seconds[0] * 1000:6.0f} {max(seconds[1:]) * 1000:6.0f}  {shown}{rest}")
                worst = max(worst, *seconds)
    raise SystemExit(worst > SLOWEST)


if __name__ == "__main__":
    main()
