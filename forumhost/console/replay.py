"""Brings a phase's snapshot forward by the votes and the news that the thread saw.

No input is run again, so a later change to the rules cannot change a past count.
"""

from forumhost import tally
from forumhost.console import counts
from forumhost.console.counts import Count, Voter, Wagon
from forumhost.engine import NOBODY, AnyGame, Nominations, Seat, Wagons
from forumhost.engine.square import hands
from forumhost.engine.square.words import say
from forumhost.markup import plain
from forumhost.store.rows import VoteRow
from forumhost.text import Block, Doc, Heading, Phrase


class Replay:
    """Follows who is playing. Under a voting rule that is unknown here, it gives no count."""

    def __init__(self, game: AnyGame, later: AnyGame) -> None:
        """`later` is the game once the phase is over, or as it now is."""
        self.game, self.later = game, later
        self._is_closed = False
        self._seats = {name: seat.id for seat in later.seats for name in seat.names}
        self._seats |= {seat.name: seat.id for seat in game.seats}

    def take_vote(self, vote: VoteRow) -> None:
        pass

    def totals(self) -> dict[str, int]:
        """By the names that the targets have at the last, so that a wagon keeps its line."""
        return {}

    def count(self) -> Count | None:
        return None

    def take_news(self, news: Doc) -> None:
        for block in news:
            phrase = block.text if isinstance(block, Heading) else block
            key = phrase.key if isinstance(phrase, Phrase) else ""
            if key in ("count.final", "verdict.runoff", "hold.lifted"):
                self._is_closed = key == "count.final"
            elif not self._is_closed:
                self._follow(block)

    def _follow(self, block: Block) -> None:
        seats = self.game.seats
        for newcomer in self.later.seats[len(seats) :][:1]:
            if newcomer.name in plain(block):
                self.game.add_seat(newcomer.name, newcomer.users)
        for seat, later in zip(seats, self.later.seats, strict=False):
            if later.epitaph and block == later.epitaph:
                seat.alive = seat.shown_alive = False
                seat.epitaph = later.epitaph
        match block.blanks.get("death", block) if isinstance(block, Phrase) else None:
            case Phrase("death.modkill" | "death.undone" as key, _, {"player": str(name)}):
                for seat in self._named(name):
                    seat.alive = seat.shown_alive = key == "death.undone"
            case Phrase("replace.done", _, {"new": str(name)}):
                for seat in self._named(name):
                    seat.name = name

    def _named(self, name: str) -> list[Seat]:
        """Empty for someone who had no seat yet."""
        place = self._seats.get(name, len(self.game.seats))
        return self.game.seats[place : place + 1]


class _OfWagons(Replay):
    def __init__(self, game: AnyGame, later: AnyGame, rule: Wagons) -> None:
        super().__init__(game, later)
        self.rule = rule
        entries = (*rule.candidates(later), *rule.candidates(game))
        self._targets = {name: entry.key for entry in entries for name in entry.names}
        self._targets |= {rule.name(game, key): key for key in (NOBODY, *self._targets.values())}
        self._labels = {key: rule.name(later, key) for key in self._targets.values()}
        self._weights = [rule.shown_weight(game, seat.id) for seat in game.seats]

    def take_vote(self, vote: VoteRow) -> None:
        votes, target = self.game.state.ballot.votes, self._targets.get(vote.target or "")
        for seat in self._named(vote.voter):
            seat.name = vote.voter
            if target is None:
                tally.withdraw(votes, seat.id)
            else:
                tally.cast(votes, tally.Vote(seat.id, target, vote.number, vote.url))

    def totals(self) -> dict[str, int]:
        totals = tally.totals(self.game.state.ballot.votes, self._weights.__getitem__)
        return {self._labels[target]: total for target, total in totals.items()}

    def count(self) -> Count:
        return counts.of_wagons(self.game, self.rule)


class _OfNominations(Replay):
    """A wagon is the hands raised against one player, locked or not."""

    def __init__(self, game: AnyGame, later: AnyGame, rule: Nominations) -> None:
        super().__init__(game, later)
        self.rule = rule
        self._raised: dict[str, dict[str, Voter]] = {}
        self._yes = plain(hands.describe(hands.YES))

    def take_vote(self, vote: VoteRow) -> None:
        accused, _, stance = (vote.target or "").rpartition(": ")
        raised = self._raised.setdefault(self._last_name(accused), {})
        raised.pop(self._last_name(vote.voter), None)
        if stance == self._yes:
            raised[self._last_name(vote.voter)] = Voter(vote.voter, vote.url)

    def _last_name(self, name: str) -> str:
        return next((s.name for s in self.later.seats if s.id == self._seats.get(name)), name)

    def totals(self) -> dict[str, int]:
        return {accused: len(on) for accused, on in self._raised.items()}

    def count(self) -> Count:
        wagons = [Wagon(name, len(on), [*on.values()]) for name, on in self._raised.items()]
        living = len(self.game.shown_living)
        needed = self.rule.needed(self.game, living)
        threshold = say("table.needed", living=living, needed=needed)
        return Count(sorted(wagons, key=lambda wagon: -wagon.total), (), needed, [threshold])


def replay_of(game: AnyGame, later: AnyGame) -> Replay:
    match game.variant.voting(game):
        case Wagons() as rule:
            return _OfWagons(game, later, rule)
        case Nominations() as rule:
            return _OfNominations(game, later, rule)
        case _:
            return Replay(game, later)
