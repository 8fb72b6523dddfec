"""Plays bot games of talismans and audits each phase: python benchmarks/talismans.py [GAMES]"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from forumhost.engine import AnyGame, Seat
from forumhost.play import Table
from forumhost.play.bots import MAX_PHASES, play_phase
from forumhost.text import Join, Phrase
from forumhost.variants.talismans.state import GONE, HIDDEN, Talisman

TWELVE = Counter(talisman.value for talisman in Talisman)


def told_to_hold(game: AnyGame, seat: Seat) -> list[str]:
    """What the seat's own role card says that it holds."""
    for block in game.variant.role_card(game, seat):
        if isinstance(block, Phrase) and block.key == "brief.holds":
            held = block.blanks["talismans"]
            parts = held.parts if isinstance(held, Join) else ()
            return [str(part).removeprefix("the ").lower() for part in parts]
    return []


def audit(game: AnyGame) -> tuple[set[str], set[str]]:
    """Each talisman is on one living player's card, with a living NPC, hidden or gone.

    Returns the hidden and the gone.
    """
    data = game.data
    held = [talisman for seat in game.living for talisman in told_to_hold(game, seat)]
    carried = [t for key, npc in data.npcs.items() if npc.body.alive for t in data.at(key)]
    hidden, gone = data.at(HIDDEN), data.at(GONE)
    found = Counter(map(str, [*held, *carried, *hidden, *gone]))
    assert found == TWELVE, f"lost: {list(TWELVE - found)}; doubled: {list(found - TWELVE)}"
    return set(hidden), set(gone)


def play(seed: int) -> Table:
    """One audited game, in which some days end in a tie. It may be stuck."""
    rng = Random(seed)
    table = Table("talismans", 12, seed=seed, options={"mafia_talisman": seed % 2 == 1})
    hidden, gone = audit(table.game)
    for _ in range(MAX_PHASES):
        if table.over:
            break
        play_phase(table, rng, "tying" if rng.random() < 0.3 else "decisive")
        now_hidden, now_gone = audit(table.game)
        assert now_hidden <= hidden, "a talisman was hidden again"
        assert now_gone >= gone, "a talisman came back into the game"
        hidden, gone = now_hidden, now_gone
    return table


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=2000)
    games, started = parser.parse_args().games, time.process_time()
    results: Counter[str] = Counter()
    for seed in range(games):
        try:
            outcome = play(seed).game.state.outcome
        except AssertionError as failure:
            print(f"seed {seed}: {failure}")
            results["failed"] += 1
        else:
            results["stuck" if outcome is None else "".join(outcome.teams) or "draw"] += 1
    print(f"{games} games in {time.process_time() - started:.0f} s of CPU")
    print(", ".join(f"{k} {results[k]}" for k in ("town", "mafia", "draw", "stuck", "failed")))
    return int(bool(results["stuck"] or results["failed"]))


if __name__ == "__main__":
    sys.exit(main())
