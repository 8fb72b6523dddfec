"""Voting by majority, plurality or both. Subclass it to change who votes, and for whom."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from forumhost import tally
from forumhost.counting.layout import count_lines
from forumhost.engine import rulings, timer
from forumhost.engine.commands import Command, Move, Where
from forumhost.engine.events import Citation, Said
from forumhost.engine.game import AnyGame, roster_of
from forumhost.engine.messages import VoteRecord
from forumhost.engine.options import allowed_on
from forumhost.engine.params import Refusal
from forumhost.engine.state import NOBODY, Ballot, Phase, Seat, Unclear
from forumhost.engine.voting import BotStyle, VotingRule
from forumhost.engine.words import say
from forumhost.markup import plain
from forumhost.reading import Certainty, Entry, Intent
from forumhost.tally import Vote
from forumhost.text import Block, Doc, Inline, listed


class Verdict(NamedTuple):
    eliminated: list[int]
    why: Inline
    tied: Sequence[int] = ()


class Wagons(VotingRule):
    # Who votes, for whom, and what it takes

    def voters(self, game: AnyGame) -> list[Seat]:
        """As the table knows them. The majority is of this many."""
        return game.shown_living

    def candidates(self, game: AnyGame) -> tuple[Entry[int], ...]:
        """The dead too, so that their names never slide to the living. Keys count up from 0."""
        return tuple([Entry(seat.id, seat.names, seat.shown_alive) for seat in game.seats])

    def weight(self, game: AnyGame, voter: int) -> int:
        return self.shown_weight(game, voter)

    def shown_weight(self, game: AnyGame, voter: int) -> int:
        return 1

    def needed(self, game: AnyGame, target: int) -> int:
        """May differ in secret from the majority that counts show."""
        at_half = target == NOBODY and game.options.no_elimination_at_half
        return (tally.half_of if at_half else tally.majority_of)(len(self.voters(game)))

    def refuse(self, game: AnyGame, seat: Seat, target: int) -> Inline | None:
        """Why this vote may not be cast, if so."""
        options, runoff = game.options, game.state.ballot.runoff
        if runoff and target not in runoff:
            return say("vote.not_in_runoff", candidates=self.names(game, runoff))
        if target == NOBODY and not allowed_on(options.no_elimination, game.phase.number):
            return say("vote.must_eliminate")
        if target == seat.id and not allowed_on(options.self_votes, game.phase.number):
            return say("vote.not_self")
        return None

    def name(self, game: AnyGame, target: int) -> str:
        return (
            plain(say("vote.no_elimination"))
            if target == NOBODY
            else self.candidates(game)[target].names[0]
        )

    def names(self, game: AnyGame, targets: Iterable[int]) -> Inline:
        return listed(self.name(game, target) for target in targets)

    # Casting

    def hear(self, game: AnyGame, seat: Seat, said: Said) -> Doc:
        notices: list[Block] = []
        for intent in said.body.votes:
            try:
                self._take(game, seat, intent, said.post)
            except Refusal as refusal:
                post = said.post.link if said.post else 0
                notice = say("vote.not_counted", post=post, reason=refusal.reason)
                notices += [notice] * (notice not in notices)
        return notices

    def _take(self, game: AnyGame, seat: Seat, intent: Intent, post: Citation | None) -> None:
        if intent.kind == "unreadable":
            raise Refusal(say("vote.unreadable", typed=intent.typed))
        target, guess = None, ""
        if intent.kind == "vote":
            match = roster_of(self.candidates(game), NOBODY).read(intent, seat.id)
            if match.certainty is Certainty.IGNORED:
                return
            if match.key is None:
                _note_unclear(game, seat, intent.typed, match.candidates, post)
                key = "vote.unclear" if match.candidates else "vote.unknown"
                raise Refusal(
                    say(key, typed=intent.typed, candidates=self.names(game, match.candidates))
                )
            if match.certainty is Certainty.DEAD:
                raise Refusal(say("param.dead", player=self.name(game, match.key)))
            target, guess = match.key, intent.typed if match.certainty is Certainty.GUESS else ""
        voters = self.voters(game)
        if seat not in voters:
            raise Refusal(say("vote.no_vote"))
        standing = [vote.target for vote in game.state.ballot.votes if vote.voter == seat.id]
        if len(voters) <= game.options.lock_votes_at and standing not in ([], [target]):
            raise Refusal(say("vote.locked"))
        if target is not None and (reason := self.refuse(game, seat, target)):
            raise Refusal(reason)
        self.set_vote(game, seat, target, post, guess)

    def set_vote(
        self,
        game: AnyGame,
        seat: Seat,
        target: int | None,
        post: Citation | None = None,
        guess: str = "",
    ) -> None:
        state, ballot = game.state, game.state.ballot
        post = post or Citation(0, 0)
        ballot.unclear = [each for each in ballot.unclear if each.voter != seat.id]
        before = [(vote.voter, vote.target) for vote in ballot.votes]
        if target is None:
            tally.withdraw(ballot.votes, seat.id)
        else:
            tally.cast(ballot.votes, Vote(seat.id, target, post.number, post.url, guess, post.id))
        if not guess:
            ballot.unshown.pop(seat.id, None)
        if before == [(vote.voter, vote.target) for vote in ballot.votes]:
            return
        state.counts.revision += 1
        if guess:
            ballot.unshown[seat.id] = state.counts.revision
        name = None if target is None else self.name(game, target)
        game.mail.votes.append(
            VoteRecord(str(game.phase), state.time, seat.name, name, post.number, post.url)
        )

    def remove(self, game: AnyGame, seat: Seat) -> None:
        for vote in list(game.state.ballot.votes):
            voter = game.seats[vote.voter]
            if voter is seat:
                self.set_vote(game, seat, None)
            elif self.name(game, vote.target) == seat.name:
                self.set_vote(game, voter, None)
                game.tell(voter, say("vote.cleared", player=seat.name))
        game.state.counts.revision += 1

    # Deciding

    def ends_on_majority(self, game: AnyGame) -> bool:
        options = game.options
        return bool(
            options.voting != "plurality" and game.phase.number >= options.majority_from_day
        )

    def shows_majority(self, game: AnyGame) -> bool:
        """Whether counts give a threshold, rather than say that the most votes win."""
        return self.ends_on_majority(game) or game.options.voting == "majority"

    def _majority(self, game: AnyGame, votes: Iterable[Vote[int]]) -> int | None:
        totals = tally.totals(votes, lambda voter: self.weight(game, voter))
        return next((on for on, total in totals.items() if total >= self.needed(game, on)), None)

    def review(self, game: AnyGame) -> None:
        ballot = game.state.ballot
        if ballot.votes and self.ends_on_majority(game):
            ballot.hammered = self._majority(game, ballot.votes)
            if ballot.hammered is not None:
                game.end_phase()

    def verdict(self, game: AnyGame, votes: Sequence[Vote[int]] | None = None) -> Verdict:
        """What the votes decide, ties settled. For `Variant.end`."""
        votes = game.state.ballot.votes if votes is None else votes
        wagons = tally.wagons(votes, lambda voter: self.weight(game, voter))
        leaders = [target for target, total, _ in wagons if total == wagons[0][1] > 0]
        majority = self._majority(game, votes)
        if majority is not None:
            chosen, why = [majority], "verdict.majority"
        elif game.options.voting == "majority" or game.state.ballot.hammered is not None:
            return Verdict([], say("verdict.no_majority"))
        elif len(leaders) > 1:
            return self._settle_tie(game, leaders)
        elif leaders:
            chosen, why = leaders, "verdict.plurality"
        else:
            return Verdict([], say("verdict.no_votes"))
        if chosen == [NOBODY]:
            return Verdict([], say("verdict.spared"))
        return Verdict(chosen, say(why, target=self.names(game, chosen)))

    def _settle_tie(self, game: AnyGame, tied: list[int]) -> Verdict:
        rule = "nobody" if game.options.tie == "runoff" else game.options.tie
        drawn = game.random("tie").choice(sorted(tied))
        chosen = {"nobody": [], "random": [drawn], "all": sorted(tied), "first": tied[:1]}[rule]
        why = say(
            f"verdict.tie.{rule}", tied=self.names(game, tied), chosen=self.names(game, chosen)
        )
        return Verdict([target for target in chosen if target != NOBODY], why, tied)

    def eliminate(self, game: AnyGame) -> list[Seat]:
        """Assumes that the candidates are the seats."""
        verdict = self.verdict(game)
        game.announce(verdict.why)
        seats = [game.seats[target] for target in verdict.eliminated]
        for seat in seats:
            game.kill(seat, "vote")
        return seats

    def close(self, game: AnyGame) -> bool:
        ballot = game.state.ballot
        if not ballot.hold:
            ballot.time_left = 0.0 if ballot.hammered is None else timer.time_left(game)
        if ballot.unshown and not ballot.hold and rulings.hold_for_guesses(game, self):
            return False
        ballot.hold = ""
        super().close(game)
        if game.options.tie == "runoff" and not ballot.runoff and (tied := self.verdict(game).tied):
            for vote in list(ballot.votes):
                self.set_vote(game, game.seats[vote.voter], None)
            game.state.ballot = Ballot(runoff=list(tied))
            game.state.phase = Phase(game.phase.kind, game.phase.number, "run-off")
            timer.restart(game, game.options.runoff)
            game.announce(
                say("verdict.runoff", tied=self.names(game, tied), deadline=game.deadline)
            )
            return False
        return True

    # Showing

    def count(self, game: AnyGame) -> Doc:
        votes, voters = game.state.ballot.votes, self.voters(game)
        voted = {vote.voter for vote in votes}
        # Voters and candidates may be different lists, so the layout is given names.
        weights = {seat.name: self.shown_weight(game, seat.id) for seat in game.seats}
        targets = {target: self.name(game, target) for target in {vote.target for vote in votes}}
        named = [
            Vote(game.seats[v.voter].name, targets[v.target], v.number, v.url, v.guess)
            for v in votes
        ]
        idle = [seat.name for seat in voters if seat.id not in voted]
        return [*count_lines(named, str, weights.__getitem__, idle), self.threshold(game)]

    def opening(self, game: AnyGame) -> Doc:
        return [say("vote.how", threshold=self.threshold(game))]

    def threshold(self, game: AnyGame) -> Inline:
        voters = len(self.voters(game))
        key = "count.majority" if self.shows_majority(game) else "count.plurality"
        return say(key, voters=voters, needed=tally.majority_of(voters))

    def commands_in_a_hold(self, game: AnyGame) -> Iterable[Command]:
        return [rulings.objection(self)] if game.state.ballot.hold else []

    def host_commands(self, game: AnyGame) -> Iterable[Command]:
        return rulings.host_commands(game, self)

    def bot_moves(self, game: AnyGame, rng: Random, style: BotStyle) -> Iterator[Move]:
        living = [entry.key for entry in self.candidates(game) if entry.living]
        pool, voters = game.state.ballot.runoff or living, self.voters(game)
        if style == "silent" or not pool:
            return
        targets = (
            [NOBODY]
            if style == "abstaining"
            else rng.sample(pool, min(len(pool), 1 + (style == "tying")))
        )
        texts = [f"/vote {self.name(game, target)}" for target in targets]
        for index, seat in enumerate(rng.sample(voters, len(voters) - len(voters) % len(texts))):
            yield Move(seat, Where.THREAD, texts[index % len(texts)])

    def bot_moves_sparing(
        self, spared: Iterable[Seat], game: AnyGame, rng: Random, style: BotStyle
    ) -> Iterator[Move]:
        """Drawn again if the lot falls on a seat that cannot be voted for."""
        barred = {f"/vote {seat.name}" for seat in spared}
        while True:
            moves = list(Wagons.bot_moves(self, game, rng, style))
            if barred.isdisjoint(move.text for move in moves):
                return iter(moves)


def _note_unclear(
    game: AnyGame, seat: Seat, typed: str, candidates: Iterable[int], post: Citation | None
) -> None:
    ballot = game.state.ballot
    if post and seat.shown_alive:
        others = (each for each in ballot.unclear if each.voter != seat.id)
        ballot.unclear = [*others, Unclear(seat.id, typed, list(candidates), post.number, post.url)]
