"""Many games between bots, and what they add up to."""

import math
import signal
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from forumhost.engine import Options
from forumhost.play import bots
from forumhost.play.table import Table

DRAW = "draw"
GAMES_WORTH_SHARING = 500
_Z_95 = NormalDist().inv_cdf(0.975)


def seeds(first: int, games: int) -> Iterator[int]:
    """Any of them, given as `first`, repeats its game. Neighbouring runs share no game."""
    rng = Random(first)
    yield first
    yield from (rng.getrandbits(48) for _ in range(games - 1))


class Result(NamedTuple):
    seed: int
    teams: list[str]  # at the table
    winners: list[str]  # teams, which may win together; none if the game is stuck
    length: int  # the number of the last day or night


def play(variant: str, options: Options, players: int, seed: int) -> Result:
    try:
        table = Table(variant, players, seed=seed, options=options)
        bots.play_out(table, Random(seed))
    except Exception as error:
        error.add_note(f"in the game with seed {seed}")
        raise
    game, outcome = table.game, table.game.state.outcome
    teams = [seat.team for seat in game.seats if seat.team]
    return Result(seed, teams, (outcome.teams or [DRAW]) if outcome else [], game.phase.number)


def play_many(
    variant: str, options: Options, players: int, first_seed: int, games: int
) -> Iterator[Result]:
    """A long run uses every core, and gives the same results in the same order."""
    play_one = partial(play, variant, options, players)
    if games < GAMES_WORTH_SHARING:
        yield from map(play_one, seeds(first_seed, games))
        return
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play_one, seeds(first_seed, games), chunksize=20)


class Summary:
    def __init__(self, results: Iterable[Result]) -> None:
        self.games = 0
        self.wins: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.stuck: list[int] = []  # seeds
        for result in results:
            self.games += 1
            self.wins.update(dict.fromkeys(result.teams, 0) | dict.fromkeys(result.winners, 1))
            if result.winners:
                self.lengths[result.length] += 1
            else:
                self.stuck.append(result.seed)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for a team that never or always wins."""
    centre = successes + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)
