"""A table of bots in the square."""

from collections.abc import Iterator, Sequence
from random import Random

from forumhost.engine.commands import Move, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.square import circle, floor, hands
from forumhost.engine.square.state import NOMINATIONS
from forumhost.engine.voting import BotStyle

# Seats are passed about by id, since a move that waits for a decision replaces the state.


def moves(game: AnyGame, rng: Random, style: BotStyle, travellers: Sequence[int]) -> Iterator[Move]:
    """A decisive table executes one living resident, drawn evenly."""
    if not game.phase.stage:
        yield from _mingle(game, rng)
        present = [seat for seat in travellers if game.seats[seat].shown_alive]
        if present and not game.state.square.today.nominations and rng.random() < 0.3:
            yield from _accuse(game, rng, "exile", circle.seated(game)[0].id, rng.choice(present))
    elif game.phase.stage == NOMINATIONS and style != "abstaining":
        residents = [seat.id for seat in game.shown_living if seat.id not in travellers]
        for accused in rng.sample(residents, min(len(residents), 1 + (style == "tying"))):
            accusers = [seat.id for seat in game.shown_living if floor.may_nominate(game, seat)]
            if accusers:
                yield from _accuse(game, rng, "nominate", rng.choice(accusers), accused, style)


def _mingle(game: AnyGame, rng: Random) -> Iterator[Move]:
    seats = [seat for seat in circle.seated(game) if seat.users]
    for _ in range(len(seats) // 3 if game.options.whispers else 0):
        asker, other = rng.sample(seats, 2)
        yield Move(asker, Where.THREAD, f"/whisper {other.name}")
        yield Move(other, Where.THREAD, f"/accept {asker.name}")
    if game.options.neighbour_words and len(seats) > 1:
        sender = rng.choice(seats)
        neighbour = rng.choice(circle.neighbours(game, sender))
        yield Move(sender, Where.PM, f"/neighbour {neighbour.name} Hello")


def _accuse(
    game: AnyGame, rng: Random, verb: str, accuser: int, accused: int, style: BotStyle = "decisive"
) -> Iterator[Move]:
    name = game.seats[accused].name
    yield Move(game.seats[accuser], Where.THREAD, f"/{verb} {name}")
    yield Move(game.seats[accused], Where.THREAD, "/defend It was not me.")
    for voter in rng.sample(range(len(game.seats)), len(game.seats)):
        seat = game.seats[voter]
        if _is_free(game, accused, voter):
            is_yes = seat.shown_alive or (style == "decisive" and rng.random() < 0.3)
            where = Where.PM if rng.random() < 0.2 else Where.THREAD
            yield Move(seat, where, f"/vote {name} {'yes' if is_yes else 'no'}")
        if _is_free(game, accused, voter) and rng.random() < 0.1:
            yield Move(seat, Where.THREAD, f"/lock {name}")


def _is_free(game: AnyGame, accused: int, voter: int) -> bool:
    nomination = game.state.square.today.nomination_of(accused)
    if not nomination or nomination.decided or hands.has_no_vote(game, nomination, voter):
        return False
    hand = nomination.hand_of(voter)
    return bool(hand and not hand.locked)
