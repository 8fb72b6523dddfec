"""Voting by nomination. Subclass it to change who counts, and what an exile does."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from forumhost import tally
from forumhost.engine import timer
from forumhost.engine.commands import Command, Move
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame
from forumhost.engine.square import bots, circle, floor, hands, rulings, table, whispers
from forumhost.engine.square.state import FINAL_VOTES, NOMINATIONS
from forumhost.engine.square.words import say
from forumhost.engine.state import Phase, Seat
from forumhost.engine.voting import BotStyle, VotingRule
from forumhost.engine.wagons import Verdict
from forumhost.engine.words import say as engine_says
from forumhost.text import Block, Doc, Heading, Inline, listed


class Nominations(VotingRule):
    votes_are_commands = True

    # What a variant may change

    def travellers(self, game: AnyGame) -> list[Seat]:
        """They are exiled, never nominated. Who they are is public."""
        names = {name.casefold() for name in game.options.travellers}
        return [seat for seat in game.seats if not names.isdisjoint(map(str.casefold, seat.names))]

    def counted_living(self, game: AnyGame) -> int:
        """When the day resolves. It may differ in secret from the number that tables use."""
        return len(game.shown_living)

    def weight(self, game: AnyGame, voter: int) -> int:
        """Secret, and for executions alone."""
        return 1

    def hears_every_vote(self, game: AnyGame, traveller: Seat) -> bool:
        """Whether this exile waits for its last vote, rather than pass once it has enough."""
        return False

    def exile(self, game: AnyGame, traveller: Seat, supporters: list[int]) -> bool:
        """Carry out an exile that has the votes. Return False if it is thwarted."""
        game.announce(say("exile.passed", player=traveller.name, yeses=len(supporters)))
        game.kill(traveller, "exile")
        return True

    # Deciding

    def needed(self, game: AnyGame, living: int) -> int:
        share = tally.half_of if game.options.threshold == "half" else tally.majority_of
        return game.state.square.bylaws.votes_needed or max(share(living), 1)

    def _shown_needed(self, game: AnyGame, is_exile: bool = False) -> int:
        if is_exile:
            return tally.majority_of(len(circle.seated(game)))
        return self.needed(game, len(game.shown_living))

    def _leaders(self, game: AnyGame, needed: int, weight: Callable[[int], int]) -> list[int]:
        nominations = (n for n in game.state.square.today.nominations if not n.is_exile)
        totals = {n.accused: sum(map(weight, n.supporters)) for n in nominations}
        top = max([needed, *totals.values()])
        return [accused for accused, total in totals.items() if total == top]

    def verdict(self, game: AnyGame) -> Verdict:
        """Most votes is executed, given enough. A tie for the top spares all."""
        needed = self.needed(game, self.counted_living(game))
        leaders = self._leaders(game, needed, lambda voter: self.weight(game, voter))
        if len(leaders) == 1:
            seat = game.seats[leaders[0]]
            key = "verdict.executed" if seat.shown_alive else "verdict.already_dead"
            return Verdict(leaders, say(key, player=seat.name))
        # A tie is not named, since one below the shown threshold would give a secret away.
        return Verdict([], say("verdict.nobody"), leaders)

    def eliminate(self, game: AnyGame) -> list[Seat]:
        verdict = self.verdict(game)
        game.announce(verdict.why)
        seats = [game.seats[seat] for seat in verdict.eliminated if game.seats[seat].alive]
        for seat in seats:
            game.kill(seat, "vote")
        return seats

    def _decide_exiles(self, game: AnyGame) -> None:
        today = game.state.square.today
        for call in [each for each in today.nominations if each.is_exile]:
            if call.decided:
                continue
            seat = game.seats[call.accused]
            passes = len(call.supporters) >= self._shown_needed(game, is_exile=True)
            if today.exiled or not call.turn or (passes and not self.hears_every_vote(game, seat)):
                call.decided = True
                game.state.counts.revision += 1
                if passes and not today.exiled and self.exile(game, seat, call.supporters):
                    today.exiled = True
                    self._decide_exiles(game)  # any other call lapses
                else:
                    game.announce(say("exile.failed", player=seat.name))

    # The course of the day

    def length(self, game: AnyGame) -> str:
        options = game.options
        stages = {NOMINATIONS: options.nominations, FINAL_VOTES: options.final_votes}
        return str(stages.get(game.phase.stage, options.discussion))

    def _is_settled(self, game: AnyGame) -> bool:
        return all(each.decided or not each.turn for each in game.state.square.today.nominations)

    def review(self, game: AnyGame) -> None:
        self._decide_exiles(game)
        if game.phase.stage == FINAL_VOTES and self._is_settled(game):
            game.end_phase()

    def close(self, game: AnyGame) -> bool:
        stage = game.phase.stage
        if stage == NOMINATIONS and not self._is_settled(game):
            self._open_stage(game, FINAL_VOTES)
        elif stage not in (NOMINATIONS, FINAL_VOTES):
            self._open_stage(game, NOMINATIONS)
        else:
            hands.advance(game, at_dusk=True)
            whispers.end(game)
            if record := whispers.record(game):
                game.record(record)
            self._decide_exiles(game)
            return super().close(game)
        return False

    def _open_stage(self, game: AnyGame, stage: str) -> None:
        game.state.phase = Phase(game.phase.kind, game.phase.number, stage)
        timer.restart(game, game.variant.length(game))
        game.announce(
            Heading(game.phase.title),
            *self.opening(game),
            *(self.count(game) if game.state.square.today.nominations else ()),
            engine_says("phase.deadline", deadline=game.deadline),
        )
        counts = game.state.counts
        counts.revision += 1
        counts.idle = counts.revision

    def on_post(self, game: AnyGame, seat: Seat) -> None:
        whispers.end(game, seat)

    def remove(self, game: AnyGame, seat: Seat) -> None:
        nomination = game.state.square.today.nomination_of(seat.id)
        if nomination and not nomination.decided:
            hands.withdraw(game, nomination)
        game.state.counts.revision += 1
        hands.advance(game)

    # Commands

    def hear(self, game: AnyGame, seat: Seat, said: Said) -> Doc:
        return floor.hear(game, seat, said)

    def commands(self, game: AnyGame, seat: Seat) -> Iterator[Command]:
        if seat.id not in game.state.square.departed:
            yield from floor.commands(game, self.travellers(game))
            yield from whispers.commands(game, seat)

    def host_commands(self, game: AnyGame) -> Iterable[Command]:
        return rulings.host_commands(game)

    def bot_moves(self, game: AnyGame, rng: Random, style: BotStyle) -> Iterator[Move]:
        return bots.moves(game, rng, style, [seat.id for seat in self.travellers(game)])

    # Showing

    def opening(self, game: AnyGame) -> Doc:
        if game.phase.stage == FINAL_VOTES:
            return [say("stage.final")]
        if game.phase.stage == NOMINATIONS:
            return [say("stage.nominations"), self._threshold(game)]
        seats = listed(seat.name for seat in circle.seated(game))
        whispering = say("stage.whispers") if game.options.whispers else ""
        return [say("stage.seating", seats=seats), say("stage.discussion"), whispering]

    def farewell(self) -> Inline:
        return say("farewell")

    def count(self, game: AnyGame) -> Doc:
        nominations = game.state.square.today.nominations
        blocks: list[Block] = [] if nominations else [say("table.empty")]
        for each in nominations:
            blocks += table.of_nomination(game, each, self._shown_needed(game, each.is_exile))
        leaders = self._leaders(game, self._shown_needed(game), lambda voter: 1)
        key = {0: "table.nobody", 1: "table.about_to_die"}.get(len(leaders), "table.tied")
        standing = say(key, players=listed(game.seats[seat].name for seat in leaders))
        return [
            *blocks,
            standing,
            table.hold_ups(game),
            self._threshold(game),
            whispers.record(game),
        ]

    def reminder(self, game: AnyGame) -> Doc:
        keys = {NOMINATIONS: "stage.more_nominations", FINAL_VOTES: "stage.last_call"}
        return [say(keys.get(game.phase.stage, "stage.more_discussion"))]

    def _threshold(self, game: AnyGame) -> Inline:
        return say("table.needed", living=len(game.shown_living), needed=self._shown_needed(game))
