"""The day's vote, as totems bend it. The counts show only what was posted."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import NOBODY, BotStyle, Command, Move, Refusal, Said, Seat, Wagons, Where
from forumhost.engine.night import Death
from forumhost.engine.options import allowed_on
from forumhost.reading import Intent
from forumhost.text import Doc, Inline
from forumhost.variants.mastermind import deaths
from forumhost.variants.mastermind.roles import Totem
from forumhost.variants.mastermind.state import (
    MindCall,
    MindGame,
    Today,
    living,
    mastermind,
    sheet,
    under,
)
from forumhost.variants.mastermind.words import say


class Lynch(Wagons):
    def voters(self, game: MindGame) -> list[Seat]:
        return living(game)

    def commands(self, game: MindGame, seat: Seat) -> Iterator[Command]:
        if seat in living(game):
            hint, aliases = say("help.abstain"), ["abs", "nolynch", "no lynch", "nl"]
            yield Command("abstain", hint, self._abstain, where=Where.THREAD, aliases=aliases)

    def _abstain(self, call: MindCall) -> None:
        if any(each.kind == "vote" and not each.tentative for each in call.said.body.votes):
            raise Refusal(say("refused.also_voted"))
        self._take(call.game, call.seat, Intent("vote", "no elimination"), call.said.post)

    def hear(self, game: MindGame, seat: Seat, said: Said) -> Doc:
        """Commands run first, so an unvote that clears the way for /abstain must not undo it."""
        cast = [(vote.target, vote.number) for vote in game.state.ballot.votes]
        if said.post and (NOBODY, said.post.number) in cast:
            return []
        return super().hear(game, seat, said)

    def refuse(self, game: MindGame, seat: Seat, target: int) -> Inline | None:
        if target == game.data.mastermind:
            return say("refused.mastermind")
        if _is_absent(game, seat):
            return say("refused.absent")
        return super().refuse(game, seat, target)

    def weight(self, game: MindGame, voter: int) -> int:
        """A vote that a totem casts is counted by `needed` instead."""
        seat = game.seats[voter]
        return 0 if _compulsion(game, seat) else _strength(game, seat)

    def needed(self, game: MindGame, target: int) -> int:
        totem = Totem.PACIFISM if target == NOBODY else Totem.IMPATIENCE
        compelled = [s for s in living(game) if _compulsion(game, s) == totem and s.id != target]
        return super().needed(game, target) - sum(_strength(game, seat) for seat in compelled)

    def opening(self, game: MindGame) -> Doc:
        if not allowed_on(game.options.no_elimination, game.phase.number):
            return super().opening(game)
        return [*super().opening(game), say("vote.abstain", needed=super().needed(game, NOBODY))]

    def eliminate(self, game: MindGame) -> list[Seat]:
        verdict = self.verdict(game)
        game.announce(verdict.why)
        game.record(verdict.why)
        fallen = {}
        for seat in (game.seats[target] for target in verdict.eliminated):
            if under(game, seat, Totem.REVEALING):
                game.announce(say("vote.revealed", player=seat.name, role=seat.role))
            else:
                last = [vote.voter for vote in game.state.ballot.votes if vote.target == seat.id]
                fallen[seat] = Death(game.seats[last[-1]], "vote")
        deaths.slay(game, fallen)
        return list(fallen)

    def bot_moves(self, game: MindGame, rng: Random, style: BotStyle) -> Iterator[Move]:
        return self.bot_moves_sparing([mastermind(game)], game, rng, style)


def _is_absent(game: MindGame, seat: Seat) -> bool:
    today = sheet(game, seat).today
    return under(game, seat, Totem.NARCOLEPSY) or Today.WOUNDED in today or Today.AT_PRAYER in today


def _strength(game: MindGame, seat: Seat) -> int:
    return 0 if _is_absent(game, seat) else 1 + under(game, seat, Totem.INFLUENCE)


def _compulsion(game: MindGame, seat: Seat) -> Totem | None:
    """The two cancel each other."""
    held = {Totem.PACIFISM, Totem.IMPATIENCE}.intersection(sheet(game, seat).spells)
    return held.pop() if len(held) == 1 else None


LYNCH = Lynch()
