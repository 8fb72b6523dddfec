"""Checks deals against their exact chances, and plays bot games: python benchmarks/super_c9.py"""

import argparse
import sys
import time
from pathlib import Path
from statistics import fmean

# The checks are the tests' own, and they are not installed.
sys.path.insert(0, str(Path(__file__).parents[1]))

from forumhost.play.simulation import Summary, play, seeds
from tests.variants.super_c9 import odds, samples

WORST_ERROR = 4  # standard errors; a fair generator exceeds it in under 1 run in 100
KILLER = ("serial killer", 1)


def check_deals(deals: int) -> bool:
    seen = samples.count_facts(deals)
    errors = samples.errors(seen, deals)
    name, number = worst = max(errors, key=lambda fact: abs(errors[fact]))
    print(f"{deals:,} deals, each one that its letters can give")
    print(f"  Serial Killer: {seen[KILLER] / deals:.2%}; exactly, {odds.exact()[KILLER]:.2%}")
    print(f"  counts of letters and roles compared with their exact chances: {len(errors)}")
    print(f"  the furthest, {name} × {number}, is {abs(errors[worst]):.1f} standard errors off")
    return bool(abs(errors[worst]) < WORST_ERROR)


def check_games(games: int) -> bool:
    began = time.process_time()
    run = Summary(play("super-c9", samples.OPTIONS, 15, seed) for seed in seeds(1, games))
    print(f"{games:,} bot games, at {games / (time.process_time() - began):.0f} a second of CPU")
    print("  wins:", ", ".join(f"{team} {wins}" for team, wins in run.wins.most_common()))
    print(f"  the mean last day: {fmean(run.lengths.elements()):.1f}")
    print("  stuck:", *run.stuck or ["none"])
    return not run.stuck


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    return not all([check_deals(arguments.deals), check_games(arguments.games)])


if __name__ == "__main__":
    sys.exit(main())
