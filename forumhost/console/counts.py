"""A vote count as a page draws it. It rests on what the thread is shown, and on nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from forumhost import tally
from forumhost.engine import AnyGame, Wagons
from forumhost.engine.state import Status
from forumhost.text import Doc


class Voter(NamedTuple):
    name: str
    url: str = ""
    weight: int = 1
    guess: str = ""


class Wagon(NamedTuple):
    target: str
    total: int
    voters: Sequence[Voter]


class Count(NamedTuple):
    wagons: Sequence[Wagon] = ()
    idle: Sequence[str] = ()
    needed: int = 0  # 0 where the most votes win
    threshold: Doc = ()
    as_posted: Doc = ()  # in place of the rest, for a rule that has no wagons


def live(game: AnyGame) -> Count | None:
    rule = game.variant.voting(game)
    if not rule or game.state.status not in (Status.RUNNING, Status.PAUSED):
        return None
    return of_wagons(game, rule) if isinstance(rule, Wagons) else Count(as_posted=rule.count(game))


def of_wagons(game: AnyGame, rule: Wagons) -> Count:
    votes, voters = game.state.ballot.votes, rule.voters(game)

    def voter(vote: tally.Vote[int]) -> Voter:
        weight = rule.shown_weight(game, vote.voter)
        return Voter(game.seats[vote.voter].name, vote.url, weight, vote.guess)

    wagons = [
        Wagon(rule.name(game, target), total, [voter(vote) for vote in on])
        for target, total, on in tally.wagons(votes, lambda seat: rule.shown_weight(game, seat))
    ]
    voted = {vote.voter for vote in votes}
    idle = [seat.name for seat in voters if seat.id not in voted]
    needed = tally.majority_of(len(voters)) if rule.shows_majority(game) else 0
    return Count(wagons, idle, needed, [rule.threshold(game)])
