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
        return self.bot_moves_sparing(impartials(game), game, rng, style)


LYNCH = Lynch()
