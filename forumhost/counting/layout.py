"""The lines of a vote count, the same from the daemon and from `forumhost count`."""

from collections.abc import Callable, Sequence

from forumhost.tally import K, Vote, wagons
from forumhost.text import Block, Inline, Link, lines, listed
from forumhost.wording import Catalogue

say = Catalogue(__package__)


def count_lines(
    votes: Sequence[Vote[K]],
    name: Callable[[K], str],
    weight: Callable[[K], int],
    idle: Sequence[K],
) -> list[Block]:
    """A line for each wagon, those not voting, and how each guess was read."""

    def voter(vote: Vote[K]) -> Inline:
        linked = Link(name(vote.voter), vote.url) if vote.url else name(vote.voter)
        worth = weight(vote.voter)
        return linked if worth == 1 else say("weighted", voter=linked, weight=worth)

    standing = [
        say("wagon", target=name(target), total=total, voters=listed(map(voter, on)))
        for target, total, on in wagons(votes, weight)
    ]
    blocks: list[Block] = [lines(standing) if standing else say("no_votes")]
    if idle:
        blocks.append(say("idle", total=len(idle), players=listed(map(name, idle))))
    guesses = [
        say("guess", typed=vote.guess, voter=name(vote.voter), target=name(vote.target))
        for vote in votes
        if vote.guess
    ]
    return [*blocks, lines(guesses)] if guesses else blocks
