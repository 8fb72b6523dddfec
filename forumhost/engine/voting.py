"""What a voting rule provides, and when its counts are posted."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from random import Random
from typing import Literal

from forumhost.engine import schedule
from forumhost.engine.commands import Command, Move
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.engine.state import Seat
from forumhost.engine.words import say
from forumhost.text import Doc, Heading, Inline, Link

BotStyle = Literal["decisive", "silent", "tying", "abstaining"]


class VotingRule(ABC):
    """Keeps no state of its own. Raise `state.counts.revision` whenever the count changes."""

    votes_are_commands = False  # /vote is among its `commands`, rather than left to `hear`

    @abstractmethod
    def hear(self, game: AnyGame, seat: Seat, said: Said) -> Doc:
        """Take the votes in a post. Returns private notices for its author."""

    @abstractmethod
    def count(self, game: AnyGame) -> Doc:
        """The public count, with the threshold but no heading or deadline."""

    @abstractmethod
    def remove(self, game: AnyGame, seat: Seat) -> None:
        """The seat has been shown dead while the vote is open."""

    @abstractmethod
    def bot_moves(self, game: AnyGame, rng: Random, style: BotStyle) -> Iterator[Move]:
        """The whole table's votes. Each move is played before the next is asked for."""

    @abstractmethod
    def eliminate(self, game: AnyGame) -> list[Seat]:
        """Announce the day's verdict and carry it out. For `Variant.end`."""

    def opening(self, game: AnyGame) -> Doc:
        """How to vote, for the post that opens the phase or stage."""
        return ()

    def commands(self, game: AnyGame, seat: Seat) -> Iterable[Command]:
        return ()

    def commands_in_a_hold(self, game: AnyGame) -> Iterable[Command]:
        """What players may send while the result is held."""
        return ()

    def host_commands(self, game: AnyGame) -> Iterable[Command]:
        return ()

    def on_post(self, game: AnyGame, seat: Seat) -> None:  # noqa: B027
        """A player has posted. This comes before the post's commands and votes."""

    def review(self, game: AnyGame) -> None:  # noqa: B027
        """After each input while the vote is open. May call `game.end_phase`."""

    def reminder(self, game: AnyGame) -> Doc:
        """Added to the count that reminds the thread of the deadline."""
        return ()

    def close(self, game: AnyGame) -> bool:
        """The phase or stage is ending. Return False to put that off, having set a new timer."""
        game.announce(*headed_count(game, self, final=True))
        return True


def headed_count(game: AnyGame, rule: VotingRule, final: bool = False) -> Doc:
    key, state = "count.final" if final else "count.heading", game.state
    key = key if state.last_post or final else "count.first"
    post = Link(state.last_post, state.last_url) if state.last_url else state.last_post
    heading = Heading(say(key, phase=game.phase.title, post=post))
    deadline = () if final else [say("phase.deadline", deadline=game.deadline)]
    return [heading, *rule.count(game), *deadline]


def post_count(game: AnyGame, rule: VotingRule, *lead: Inline) -> None:
    counts = game.state.counts
    counts.posted, counts.posts_since, counts.due = counts.revision, 0, None
    body = [*lead, *headed_count(game, rule), *(rule.reminder(game) if lead else ())]
    game.mail.direct.append(
        Message(Audience.THREAD, Kind.COUNT, body, ref=counts.revision, slot="count")
    )


def post_count_if_owed(game: AnyGame, rule: VotingRule) -> None:
    """A count that would repeat the last is never owed."""
    counts, options = game.state.counts, game.options
    if counts.revision in (counts.posted, counts.idle):
        counts.due = None
    elif 0 < options.count_every_posts <= counts.posts_since or (
        counts.due is not None and counts.due <= game.state.time
    ):
        post_count(game, rule)
    elif counts.due is None and options.count_every:
        counts.due = game.state.time + schedule.seconds(options.count_every)
