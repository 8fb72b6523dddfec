"""Plays bot games of each ready setup and of one with every role: python benchmarks/mafia.py"""

import argparse
import sys
import time
from pathlib import Path

# The checks are the tests' own, and they are not installed.
sys.path.insert(0, str(Path(__file__).parents[1]))

from forumhost.variants.mafia.setup import READY
from tests.variants.mafia import bot_games

EVERY_ROLE = "every-role"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setups", nargs="+", choices=[*READY, EVERY_ROLE])
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    failed = False
    print("setup        players  games  stuck  town wins  games per CPU second")
    for name in arguments.setups or [*READY, EVERY_ROLE]:
        began = time.process_time()
        given = bot_games.every_role() if name == EVERY_ROLE else name
        run = bot_games.simulate(given, arguments.games)
        players = bot_games.usual_players(given)
        rate, town = run.games / (time.process_time() - began), run.wins["town"] / run.games
        print(f"{name:12} {players:7} {run.games:6} {len(run.stuck):6} {town:10.1%} {rate:21.0f}")
        if run.stuck:
            failed = True
            print("  stuck with the seeds", *run.stuck)
        if name == "mountainous":
            exact = float(bot_games.town_chance(7, 2))
            agrees = bot_games.is_within_sampling_error(run, exact)
            failed |= not agrees
            print(
                f"  the exact figure, {exact:.1%}, is {'within' if agrees else 'OUTSIDE'} 3 sigma"
            )
    return failed


if __name__ == "__main__":
    sys.exit(main())
