"""The day's vote, which leaves the Impartial out."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import NOBODY, AnyGame, BotStyle, Move, Seat, Wagons
from forumhost.text import Inline
from forumhost.variants.super_c9.roles import IMPARTIAL
from forumhost.variants.super_c9.state import contenders, impartials
from forumhost.variants.super_c9.words import say


class Lynch(Wagons):
    def voters(self, game: AnyGame) -> list[Seat]:
        return contenders(game)

    def refuse(self, game: AnyGame, seat: Seat, target: int) -> Inline | None:
        if target != NOBODY and game.seats[target].team == IMPARTIAL:
            return say("refused.vote")
        return super().refuse(game, seat, target)

    def bot_moves(self, game: AnyGame, rng: Random, style: BotStyle) -> Iterator[Move]:
        """Drawn again if the lot falls on the Impartial."""
        barred = {f"/vote {seat.name}" for seat in impartials(game)}
        while True:
            moves = list(super().bot_moves(game, rng, style))
            if barred.isdisjoint(move.text for move in moves):
                return iter(moves)


LYNCH = Lynch()
