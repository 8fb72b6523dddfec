"""Bots who are worth reading: they chat, start rival wagons, and only then come to agree."""

from collections.abc import Iterator
from functools import cached_property
from itertools import cycle

from forumhost import tally
from forumhost.demo.troupe import Troupe
from forumhost.engine import Seat, Wagons, timer
from forumhost.engine.schedule import HOUR
from forumhost.text import Block, Bold
from forumhost.wording import Catalogue

say = Catalogue(__package__)

RIVAL_WAGONS = 3
LONGEST_PAUSE = 1.5 * HOUR


class Talkers(Troupe):
    """Under any voting rule but wagons, they just make a `Troupe`'s moves."""

    def post(self, name: str, *body: Block) -> None:
        """After a pause, but never one that would pass the deadline."""
        clock, deadline = self.actors[name].clock, self.game.state.timer.deadline
        longest = min(LONGEST_PAUSE, (deadline - clock.now()) / 40) if deadline else LONGEST_PAUSE
        clock.sleep(round(longest * self.rng.uniform(0.1, 1)))
        super().post(name, *body)

    def play_moves(self) -> None:
        self.open_phase()
        self.agree()

    def open_phase(self) -> None:
        """Everything but ending the day, which a person should have a say in."""
        game = self.game
        rule, serial = game.variant.voting(game), game.state.timer.serial
        if not isinstance(rule, Wagons):
            super().play_moves()
            return
        for seat in self._bots(game.seats):
            if self._is_still(serial):
                self._make_all(game, list(game.variant.bot_moves(game, seat, self.rng)))
        for seat in self._bots(rule.voters(game))[:2]:
            self._say(serial, seat, self._line("opening"))
        for size in range(RIVAL_WAGONS, 0, -1):
            self._start_wagon(serial, rule, size)

    def agree(self, most: int | None = None, behind: str = "") -> None:
        """Bots join the largest wagon, or the one that the player `behind` is on."""
        game = self.game
        rule, serial = game.variant.voting(game), game.state.timer.serial
        if not isinstance(rule, Wagons):
            return
        votes = [v for v in game.state.ballot.votes if behind in ("", game.seats[v.voter].name)]
        if not votes:
            return
        totals = tally.totals(votes, lambda voter: 1)
        target = max(totals, key=lambda each: totals[each] + 1.5 * self.rng.random())
        name = rule.name(game, target)
        on_it = {vote.voter for vote in game.state.ballot.votes if vote.target == target}
        others = [seat for seat in self._bots(rule.voters(game)) if seat.id not in on_it]
        for seat in sorted(others, key=lambda seat: seat.name != name)[:most]:
            if seat.name == name:
                self._say(serial, seat, self._line("protest"))
            else:
                self._say(serial, seat, self._line("follow"), Bold(f"Vote: {name}"))

    def _start_wagon(self, serial: int, rule: Wagons, size: int) -> None:
        game = self.game
        voted = {vote.voter for vote in game.state.ballot.votes}
        taken = {rule.name(game, vote.target) for vote in game.state.ballot.votes}
        # The rule's own bots know who may be voted for.
        move = next(rule.bot_moves(game, self.rng, "decisive"), None)
        name = move.text.removeprefix("/vote ") if move else ""
        voters = rule.voters(game)
        free = [seat for seat in self._bots(voters) if seat.id not in voted and seat.name != name]
        size = min(size, max(tally.majority_of(len(voters)) - 2, 1))
        for seat in free[:size] if name and name not in taken else ():
            self._say(serial, seat, self._line("reason"), Bold(f"Vote: {name}"))

    def _bots(self, seats: list[Seat]) -> list[Seat]:
        bots = [seat for seat in seats if seat.users and seat.name not in self.people]
        return self.rng.sample(bots, len(bots))

    def _is_still(self, serial: int) -> bool:
        game = self.game
        return game.state.timer.serial == serial and timer.is_open(game)

    def _say(self, serial: int, seat: Seat, *body: Block) -> None:
        if self._is_still(serial):
            self.post(seat.users[0].name, *body)

    def _line(self, mood: str) -> str:
        return next(self._lines[mood])

    @cached_property
    def _lines(self) -> dict[str, Iterator[str]]:
        """Shuffled, so that none comes again before all have been said."""
        moods = ("opening", "reason", "follow", "protest")
        lines = {mood: say(f"talk.{mood}").template.splitlines() for mood in moods}
        return {mood: cycle(self.rng.sample(each, len(each))) for mood, each in lines.items()}
