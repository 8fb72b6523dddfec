"""Many games between bots, and what they add up to."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import NormalDist
from typing import Any

from forumhost.engine import Options, Variant
from forumhost.play import bots
from forumhost.play.table import Table

DRAW = "draw"
_Z_95 = NormalDist().inv_cdf(0.975)


def seeds(first: int, games: int) -> Iterator[int]:
    """Any of them, given as `first`, repeats its game. Neighbouring runs share no game."""
    rng = Random(first)
    yield first
    yield from (rng.getrandbits(48) for _ in range(games - 1))


@dataclass
class Simulation:
    variant: Variant[Any, Any]
    options: Options
    players: int
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)  # teams may win together
    lengths: Counter[int] = field(default_factory=Counter)  # by the number of the last phase
    stuck: list[int] = field(default_factory=list)  # seeds

    def play(self, seed: int) -> None:
        try:
            table = Table(self.variant, self.players, seed=seed, options=self.options)
            bots.play_out(table, Random(seed))
        except Exception as error:
            error.add_note(f"in the game with seed {seed}")
            raise
        self.games += 1
        self.wins.update({seat.team: 0 for seat in table.game.seats if seat.team})
        if outcome := table.game.state.outcome:
            self.wins.update(outcome.teams or [DRAW])
            self.lengths[table.game.phase.number] += 1
        else:
            self.stuck.append(seed)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for a team that never or always wins."""
    centre = successes + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)
