"""The weighted vote, and the hanging."""

import sys
from collections.abc import Iterator

from forumhost.engine import AnyGame, Call, Command, Seat, Wagons
from forumhost.text import Doc
from forumhost.variants.talismans import loot
from forumhost.variants.talismans.powers import theft
from forumhost.variants.talismans.state import (
    Data,
    Once,
    Talisman,
    TalismanOptions,
    Zodiac,
    condition,
)
from forumhost.variants.talismans.words import say

REFUSE = "refuse"


class AsCounted(Wagons):
    def shown_weight(self, game: AnyGame, voter: int) -> int:
        """Burns are public. The Dog and the Tiger's mark are not."""
        return 0 if game.data.figures[voter].burned else 1

    def needed(self, game: AnyGame, target: int) -> int:
        """No total is enough by itself: with the Tiger's mark, two can each pass half."""
        return sys.maxsize


class Gallows(AsCounted):
    def weight(self, game: AnyGame, voter: int) -> int:
        has_dog = game.data.holds(game.seats[voter], Talisman.DOG)
        return int((has_dog or self.shown_weight(game, voter)) + game.data.figures[voter].marked)


GALLOWS = Gallows()


def commands(game: Zodiac, seat: Seat) -> Iterator[Command]:
    if seat.shown_alive:
        yield from theft.commands(game, seat)
        yield Command(REFUSE, say("help.refuse"), _refuse)


def _refuse(call: Call[Data, TalismanOptions]) -> Doc:
    call.order()
    return [call.receipt, say("order.refused_loot")]


def resolve_day(game: Zodiac) -> None:
    verdict = GALLOWS.verdict(game)
    if verdict != AsCounted().verdict(game):
        game.announce(say("day.weights"))
    game.announce(verdict.why)
    for vote in game.state.ballot.votes:
        weight = GALLOWS.weight(game, vote.voter)
        if weight != GALLOWS.shown_weight(game, vote.voter):
            game.record(say("journal.weight", player=game.seats[vote.voter].name, weight=weight))
    theft.settle(game)
    hanged = [game.seats[seat] for seat in verdict.eliminated]
    hanged = [seat for seat in hanged if not _is_reprieved(game, seat)]
    for seat in hanged:
        game.record(say("journal.hanged", player=seat.name))
        game.kill(seat, "vote")
    for seat in hanged:
        loot.after_a_hanging(game, seat, _takers(game, seat))


def _is_reprieved(game: Zodiac, seat: Seat) -> bool:
    figure = condition(game, seat)
    if not (figure.marked and figure.spend(Once.REPRIEVE)):
        return False
    game.announce(say("day.reprieved", player=seat.name))
    game.record(say("journal.reprieved", player=seat.name))
    return True


def _takers(game: Zodiac, hanged: Seat) -> list[Seat]:
    refusers = {order.seat for order in game.state.orders if order.ability == REFUSE}
    voters = (game.seats[v.voter] for v in game.state.ballot.votes if v.target == hanged.id)
    return [seat for seat in voters if seat.alive and seat.id not in refusers]
