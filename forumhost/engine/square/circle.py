"""Who sits in the circle, and next to whom."""

from forumhost.engine.game import AnyGame
from forumhost.engine.state import Seat


def seated(game: AnyGame) -> list[Seat]:
    """The living and the dead."""
    departed = game.state.square.departed
    return [seat for seat in game.seats if seat.id not in departed]


def round_from(game: AnyGame, last: Seat) -> list[Seat]:
    """Down the list from the next seat, wrapping round to end with this one."""
    return sorted(seated(game), key=lambda seat: (seat.id <= last.id, seat.id))


def neighbours(game: AnyGame, seat: Seat) -> list[Seat]:
    others = round_from(game, seat)[:-1]
    return list(dict.fromkeys(others[-1:] + others[:1]))
