"""The day's vote, which is on characters rather than players."""

from collections.abc import Sequence

from forumhost.engine import NOBODY, AnyGame, Entry, Seat, Verdict, Wagons
from forumhost.tally import Vote
from forumhost.text import Doc, Inline
from forumhost.variants.council import deaths
from forumhost.variants.council.roles import ROLES
from forumhost.variants.council.roles.base import Attack
from forumhost.variants.council.roles.killers import Wolf
from forumhost.variants.council.state import Character, CouncilGame
from forumhost.variants.council.words import say


class Gallows(Wagons):
    def candidates(self, game: CouncilGame) -> tuple[Entry[int], ...]:
        characters = enumerate(game.data.characters)
        return tuple(Entry(key, (each.name,), each.alive) for key, each in characters)

    def refuse(self, game: AnyGame, seat: Seat, target: int) -> Inline | None:
        return say("vote.someone") if target == NOBODY else None

    def remove(self, game: AnyGame, seat: Seat) -> None:
        """Votes for a character stand, even one who shares the player's name."""
        self.set_vote(game, seat, None)
        game.state.counts.revision += 1

    def opening(self, game: AnyGame) -> Doc:
        if len(self.voters(game)) == 1 and self.ends_on_majority(game):
            return [say("vote.alone")]
        return [say("vote.together", threshold=self.threshold(game))]

    def verdict(self, game: AnyGame, votes: Sequence[Vote[int]] | None = None) -> Verdict:
        """The council's own choice. The mob's rests on a secret, so it is left to `eliminate`."""
        verdict = super().verdict(game, votes)
        if verdict.eliminated:
            return verdict
        if verdict.tied:
            why = say("vote.tied", names=self.names(game, verdict.tied))
            return Verdict([], why, verdict.tied)
        return Verdict([], say("vote.undecided"))

    def eliminate(self, game: CouncilGame) -> list[Seat]:
        verdict = self.verdict(game)
        game.announce(verdict.why)
        game.record(verdict.why)
        if verdict.eliminated:
            _hang(game, game.data.characters[verdict.eliminated[0]])
        elif others := [each for each in game.data.living if each.role != Wolf.name]:
            game.announce(say("vote.mob"))
            _hang(game, game.random("mob").choice(others))
        return []


def _hang(game: CouncilGame, condemned: Character) -> None:
    hanging = Attack(condemned, condemned, "gallows")
    deaths.bury(game, deaths.reckon(game.data, [hanging], is_safe=lambda _: False))
    if ROLES[condemned.role].ruinous_to_hang:
        game.data.defeat = say("end.fool", name=condemned.name)


GALLOWS = Gallows()
