"""The arithmetic of a day's votes, shared by the daemon and `VoteCounter`."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from msgspec import Struct

K = TypeVar("K", bound=Hashable)


class Vote(Struct, Generic[K], omit_defaults=True):
    voter: K
    target: K
    number: int = 0  # of its post
    url: str = ""
    guess: str = ""  # what was typed, if the target had to be guessed from it
    post_id: int = 0


def cast(votes: list[Vote[K]], vote: Vote[K]) -> None:
    """Votes stay in the order cast. Repeating a standing vote keeps its place on the wagon."""
    for standing in votes:
        if standing.voter == vote.voter and standing.target == vote.target:
            standing.guess = vote.guess and standing.guess
            return
    withdraw(votes, vote.voter)
    votes.append(vote)


def withdraw(votes: list[Vote[K]], voter: K) -> None:
    votes[:] = [vote for vote in votes if vote.voter != voter]


def remove_player(votes: list[Vote[K]], player: K) -> list[K]:
    """Clear a player's vote and the votes on them. Returns those who had voted for them."""
    bereft = [vote.voter for vote in votes if vote.target == player and vote.voter != player]
    votes[:] = [vote for vote in votes if player not in (vote.voter, vote.target)]
    return bereft


def totals(votes: Iterable[Vote[K]], weight: Callable[[K], int]) -> dict[K, int]:
    counted: dict[K, int] = {}
    for vote in votes:
        counted[vote.target] = counted.get(vote.target, 0) + weight(vote.voter)
    return counted


def wagons(
    votes: Iterable[Vote[K]], weight: Callable[[K], int]
) -> list[tuple[K, int, list[Vote[K]]]]:
    """(target, total, votes): the largest first, and among equals the first to reach its size."""
    by_target: dict[K, list[Vote[K]]] = {}
    for vote in votes:
        by_target[vote.target] = [*by_target.pop(vote.target, ()), vote]
    found = [(target, sum(weight(v.voter) for v in on), on) for target, on in by_target.items()]
    return sorted(found, key=lambda wagon: -wagon[1])


def majority_of(voters: int) -> int:
    return voters // 2 + 1


def half_of(voters: int) -> int:
    return (voters + 1) // 2
