"""Checks council's villages, reports and secrecy at each size: python benchmarks/council.py"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The referee is the tests' own, and they are not installed.
sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.variants.council import audit


def run(check: Callable[[int, int], Any], players: int, seeds: int) -> list[Any]:
    results = []
    for seed in range(seeds):
        try:
            results.append(check(players, seed))
        except AssertionError as failure:
            failure.add_note(f"{check.__name__} failed with {players} players and seed {seed}")
            raise
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=audit.SETUPS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--pairs", type=int, default=100, help="with and without a betrayer")
    arguments = parser.parse_args()
    print("players  villages  betrayers  games  reports  pairs  CPU seconds")
    for players in arguments.players or audit.SETUPS:
        began, games = time.process_time(), arguments.games
        betrayers = sum(run(audit.check_village, players, games))
        reports = sum(run(audit.check_game, players, games), Counter[str]()).total()
        pairs = len(run(audit.check_secrecy, players, arguments.pairs if players >= 3 else 0))
        seconds = time.process_time() - began
        print(
            f"{players:7} {games:9} {betrayers:10} {games:6} {reports:8} {pairs:6} {seconds:12.0f}"
        )


if __name__ == "__main__":
    main()
