"""The day's vote, with what roles do to it. Only silence is public."""

from forumhost import tally
from forumhost.engine import NOBODY, Seat, Wagons
from forumhost.variants.mafia.definitions import Passive
from forumhost.variants.mafia.state import MafiaGame


def own_votes(game: MafiaGame, voter: int) -> int:
    """Less any that were stolen."""
    own = game.data.sheets[voter]
    dealt = 1 + own.has(Passive.DOUBLE_VOTER) - own.has(Passive.VOTELESS)
    return max(0, dealt - sum(theft.victim == voter for theft in game.data.thefts))


class HiddenWagons(Wagons):
    def voters(self, game: MafiaGame) -> list[Seat]:
        living, silenced = game.shown_living, game.data.silenced
        return [seat for seat in living if seat.id not in silenced] if silenced else living

    def name(self, game: MafiaGame, target: int) -> str:
        """The candidates are the seats, so there is no need to list them all."""
        return super().name(game, target) if target == NOBODY else game.seats[target].name

    def weight(self, game: MafiaGame, voter: int) -> int:
        data = game.data
        if not (data.thefts or data.sheets[voter].passives):
            return 1
        return own_votes(game, voter) + sum(theft.thief == voter for theft in data.thefts)

    def needed(self, game: MafiaGame, target: int) -> int:
        if game.options.voting != "majority" and not self.ends_on_majority(game):
            # Only the most votes count today, so two wagons must not both pass for a majority.
            return tally.majority_of(sum(self.weight(game, seat.id) for seat in self.voters(game)))
        needed = super().needed(game, target)
        if target == NOBODY or not (own := game.data.sheets[target]).passives:
            return needed
        return max(1, needed + own.has(Passive.LOVED) - own.has(Passive.HATED))


WAGONS = HiddenWagons()
