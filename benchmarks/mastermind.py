"""Plays bot games of every mastermind plot and size: python benchmarks/mastermind.py [GAMES]"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from forumhost.play import Table
from forumhost.play.bots import MAX_PHASES, play_phase
from forumhost.variants.mastermind import VARIANT
from forumhost.variants.mastermind.casting import overcrowding
from forumhost.variants.mastermind.plots import PLOTS, Event, Plot, Scheme

TEAMS = ("village", "wolves", "mastermind", "neutral", "draw", "stuck")


def play(plot: Plot, players: int, seed: int) -> Table:
    """One day in five ends with no lynch."""
    options = {"scheme": plot.scheme.value, "spins": [spin.value for spin in plot.spins]}
    table, rng = Table(VARIANT, players, seed=seed, options=options), Random(seed)
    for _ in range(MAX_PHASES):
        if table.over:
            break
        play_phase(table, rng, "abstaining" if rng.random() < 0.2 else "decisive")
    return table


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=2000)
    games, started = parser.parse_args().games, time.process_time()
    asked = [(plot, players) for plot in PLOTS for players in VARIANT.player_counts]
    tables = [each for each in asked if not overcrowding(*each)]
    Random(0).shuffle(tables)
    wins: dict[Scheme, Counter[str]] = {scheme: Counter() for scheme in Scheme}
    events: Counter[str] = Counter()
    for seed in range(games):
        plot, players = tables[seed % len(tables)]
        try:
            table = play(plot, players, seed)
        except Exception as error:
            error.add_note(f"seed {seed}: {players} players, {plot}")
            raise
        outcome = table.game.state.outcome
        wins[plot.scheme][(outcome.teams or ["draw"])[0] if outcome else "stuck"] += 1
        said = table.since().keys("thread")
        events.update(
            said[at + 1].removeprefix("event.")
            for at, key in enumerate(said)
            if key == "public.event"
        )
    print(f"{len(tables)} of {len(asked)} combinations of scheme, spins and size can be dealt")
    print(f"{games} games over {min(games, len(tables))} of them")
    print(f"{time.process_time() - started:.0f} s of CPU")
    for scheme, won in wins.items():
        print(f"{scheme}: " + ", ".join(f"{team} {won[team]}" for team in TEAMS))
    print("Events: " + ", ".join(f"{event} {events[event]}" for event in Event))
    return int(any(won["stuck"] for won in wins.values()))


if __name__ == "__main__":
    sys.exit(main())
