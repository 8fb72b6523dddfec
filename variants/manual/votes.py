"""The voting rules, with hidden weights, and with exiles left to the host."""

from forumhost.engine import AnyGame, Nominations, Seat, Wagons
from forumhost.variants.manual.setup import ManualGame
from forumhost.variants.manual.words import say


class Weighted:
    def weight(self, game: AnyGame, voter: int) -> int:
        weights: dict[str, int] = game.options.weights
        return next((weights[name] for name in game.seats[voter].names if name in weights), 1)


class WeightedWagons(Weighted, Wagons):
    pass


class HostedNominations(Weighted, Nominations):
    def exile(self, game: AnyGame, traveller: Seat, supporters: list[int]) -> bool:
        if not game.options.leaves_deaths_to_host:
            return super().exile(game, traveller, supporters)
        game.announce(say("exile_passed", player=traveller.name))
        game.tell_hosts(say("exile_yours", player=traveller.name))
        return True


WAGONS = WeightedWagons()
NOMINATIONS = HostedNominations()


def voting_rule(game: ManualGame) -> Wagons | Nominations:
    return NOMINATIONS if game.options.voting == "nominations" else WAGONS
