"""Bot games of new-world-chaos at each player count: none may stick, and every character must play.

Half have a scripted Storyteller who answers at random, and half have `storyteller = "auto"`.
Where the table is large enough, some have Travellers too.

    python benchmarks/new_world_chaos.py [GAMES AT EACH COUNT]
"""

import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from forumhost.play import Table, bots
from forumhost.variants.new_world_chaos import VARIANT
from forumhost.variants.new_world_chaos.character import RESIDENT_KINDS, Kind, characters
from forumhost.variants.new_world_chaos.dealing import RESIDENTS_FOR_TRAVELLERS


@dataclass
class Run:
    stuck: list[int] = field(default_factory=list)  # seeds
    undealt: set[str] = field(default_factory=set)
    wins: Counter[str] = field(default_factory=Counter)


def play(residents: int, games: int) -> Run:
    has_room = residents >= RESIDENTS_FOR_TRAVELLERS
    run = Run(undealt=set(characters(*(Kind if has_room else RESIDENT_KINDS))))
    for seed in range(games):
        guests = [f"P{residents + n + 1}" for n in range(has_room * (seed % 3))]
        options = {
            "storyteller": "auto" if seed % 2 else "host",
            "travellers": guests,
            "fabled": ["angel", "fiddler"] * (seed % 5 == 0),
            "new_players": ["P1"],
        }
        table = Table(VARIANT, residents + len(guests), seed=seed, options=options)
        run.undealt -= {seat.role for seat in table.game.seats}
        bots.play_out(table, Random(seed))
        if outcome := table.game.state.outcome:
            run.wins.update(outcome.teams or ["draw"])
        else:
            run.stuck.append(seed)
    return run


def main(games: int = 1000) -> int:
    print("residents  games  good  evil  draw  stuck  never dealt")
    failed = False
    for residents in VARIANT.player_counts:
        run = play(residents, games)
        wins = "".join(f"{run.wins[team]:6}" for team in ("good", "evil", "draw"))
        print(f"{residents:9}{games:7}{wins}{len(run.stuck):7}  {sorted(run.undealt)}", flush=True)
        if run.stuck:
            print("stuck seeds:", run.stuck)
        failed |= bool(run.stuck or run.undealt)
    print(f"{time.process_time():.0f} s of CPU")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
