"""One wolf against a village."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from forumhost.engine import Command, Game, Options, Outcome, Phase, Player, Seat, Variant
from forumhost.errors import unknown
from forumhost.text import Doc
from forumhost.wording import Catalogue

say = Catalogue(__package__)

TEAMS = {"wolf": "wolf", "villager": "village"}


class Secrets(Struct):
    """Whatever the game must remember beyond its seats and orders. This one needs nothing."""


Village = Game[Secrets, Options]


class LoneWolf(Variant[Secrets, Options]):
    name = "lone-wolf"
    data = Secrets
    options = Options
    player_counts = range(4, 10)
    usual_players = 5

    def deal(self, game: Village) -> None:
        wolf = game.random("deal").choice(game.seats)
        for seat in game.seats:
            self.assign(game, seat, "wolf" if seat is wolf else "villager")

    def assign(self, game: Village, seat: Seat, role: str) -> None:
        if role not in TEAMS:
            raise unknown("role", role, TEAMS)
        seat.role, seat.team = role, TEAMS[role]

    def introduction(self, game: Village) -> Doc:
        return [say("rules")]

    def role_card(self, game: Village, seat: Seat) -> Doc:
        return [say(f"card.{seat.role}")]

    def commands(self, game: Village, seat: Seat) -> Iterator[Command]:
        if game.phase.kind == "night" and seat.alive and seat.role == "wolf":
            prey = Player([other for other in game.shown_living if other is not seat])
            yield Command(
                "maul", say("help"), lambda call, it: call.order([it]), [prey], is_order=True
            )

    def end(self, game: Village) -> Phase:
        if voting := self.voting(game):
            voting.eliminate(game)
            return Phase("night", game.phase.number)
        for order in game.state.orders:
            wolf, victim = game.seats[order.seat], game.seats[order.targets[0]]
            game.record(say("journal", wolf=wolf.name, victim=victim.name))
            game.kill(victim, "night")
        return Phase("day", game.phase.number + 1)

    def outcome(self, game: Village) -> Outcome | None:
        wolf_lives = any(seat.role == "wolf" for seat in game.living)
        if wolf_lives and len(game.living) > 2:
            return None
        team = "wolf" if wolf_lives else "village"
        return Outcome([team], [s.id for s in game.seats if s.team == team], say(f"win.{team}"))

    def twins(self, game: Village, seat: Seat, rng: Random) -> bool:
        """A villager must not be able to tell which of the others is the wolf."""
        others = [other for other in game.living if other is not seat]
        if seat.role == "wolf" or game.state.orders:
            return False
        wolf = rng.choice(others)
        for other in others:
            self.assign(game, other, "wolf" if other is wolf else "villager")
        return True


VARIANT = LoneWolf()
