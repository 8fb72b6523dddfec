"""Times each shell command from start to exit, on a usual input and on one ten times its size.

`count` is timed in pages.py, and the console in console.py.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from forumhost.clock import FastClock
from forumhost.demo.stage import NAMES
from forumhost.engine.schedule import DAY
from forumhost.forum import Draft
from forumhost.play import Table, bots
from tests.daemon.venue import Venue
from tests.standins.practice import PracticeBoard

PROGRAM = Path(sys.executable).with_name("forumhost")
PLAYERS = NAMES[:13]
RUNS = 3


def seconds(folder, line):
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        subprocess.run([PROGRAM, *line.split()], cwd=folder, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
        shutil.rmtree(folder / "out")
        (folder / "out").mkdir()
    return statistics.median(times)


def prepare(folder, scale):
    """Live games, a finished one of 2,000 posts, a script and a last post, each times `scale`."""
    (folder / "out").mkdir()
    venue, draw = Venue(PracticeBoard(folder, FastClock(time.time() - 30 * DAY))), Random(scale)
    game = venue.open("spring", PLAYERS, variant="mafia", voting="plurality")
    for number in range(2000 * scale):
        vote = f"<b>Vote: {draw.choice(PLAYERS)}</b>" * (number % 10 == 0)
        text = "<p>A thought about the wagon, at the usual length.</p>" * 8 + vote
        venue.cast[draw.choice(PLAYERS)].forum.post(game.row.thread, Draft(text, ""))
    game.play_out()
    table = venue.games["spring"] | {"autostart": True, "day": "60d"}
    venue.games |= {f"live-{number}": table for number in range(5 * scale)}
    venue.restart()
    venue.settle()

    votes = (f"{draw.choice(PLAYERS)}: /vote {draw.choice(PLAYERS)}" for _ in range(50 * scale))
    cast = (
        f'{name} = "{"town vanilla" if n > 2 else "mafia goon"}"' for n, name in enumerate(PLAYERS)
    )
    script = ['variant = "mafia"', 'script = """', *votes, 'next"""', "[options]"]
    script += ['voting = "plurality"', "[cast]", *cast]
    (folder / "script.toml").write_text("\n".join(script), encoding="utf-8")
    played = Table(
        "mafia",
        9 * scale,
        options={"setup": {"seats": {"mafia goon": 2 * scale, "town vanilla": 7 * scale}}},
    )
    bots.play_out(played, draw)
    last_post = played.since().to("thread")[-1]
    (folder / "last.txt").write_text(played.since().render(last_post), encoding="utf-8")


def lines(scale):
    return {
        "--help": "--help",
        "check": "check",
        "status": "status",
        "run --once": "run --once",
        "backup": "backup out/copy.db",
        "export": "export spring -o out",
        "deal": f"deal super-c9 --games {100 * scale} --json",
        "simulate": f"simulate mafia --players 9 --games {100 * scale} --json",
        "rehearse": "rehearse script.toml",
        "verify": "verify last.txt",
        "demo": "demo mafia" if scale == 1 else "demo mastermind",
    }


if __name__ == "__main__":
    results = {}
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as temporary:
            prepare(Path(temporary), scale)
            for name, line in lines(scale).items():
                results.setdefault(name, []).append(seconds(Path(temporary), line))
    for name, (usual, large) in results.items():
        print(f"{name:12}{usual:6.2f} s{large:8.2f} s")
