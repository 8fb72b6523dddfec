"""Kills the daemon all through whole games on the stand-ins, and compares each with a calm run."""

import argparse
import sys
from collections import Counter
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults.trial import Plan, play_in_calm, play_in_storm

GAMES = [
    ("mafia", 9, {"setup": "newd3"}),
    ("talismans", 12, {}),
    ("mafia", 7, {"dead_chat": True}),
    ("super-c9", 15, {}),
    ("new-world-chaos", 6, {}),
]


def plan_for(seed):
    variant, players, keys = GAMES[seed % len(GAMES)]
    kind = ("discourse", "phpbb")[seed % 2]
    return Plan(
        kind, variant, players, seed, by_pm=seed % 3 == 0, moderator=seed % 4 > 1, keys=keys
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="at least; each game is finished")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    kills, mishaps, failures = Counter(), Counter(), 0
    for seed in count(arguments.seed):
        plan = plan_for(seed)
        script, calm = play_in_calm(plan)
        storm = play_in_storm(plan, script, seed)
        found = storm.differences_from(calm)
        kills, mishaps = kills + storm.kills, mishaps + storm.mishaps
        failures += bool(found)
        lines = sum(lines.total() for lines in calm.lines.values())
        print(
            f"seed {seed}: {plan.variant} on {plan.kind}{', opened by PM' * plan.by_pm}: "
            f"{storm.kills.total()} kills, {lines} lines compared, {found or 'no difference'}",
            flush=True,
        )
        if kills.total() >= arguments.kills:
            break
    for title, counts in (("kills", kills), ("other faults", mishaps)):
        parts = ", ".join(f"{name} {number}" for name, number in sorted(counts.items()))
        print(f"{counts.total()} {title}: {parts}")
    print(f"{failures} of {seed - arguments.seed + 1} games differ from their calm runs")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
