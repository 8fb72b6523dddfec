"""The day: this script's nominations, what players may do, and the execution."""

from collections.abc import Iterator

from forumhost.engine import AnyGame, Command, Nominations, Seat
from forumhost.variants.new_world_chaos import bomb, changes, madness
from forumhost.variants.new_world_chaos.character import Kind, abilities, acts_of, all_acts, kind_of
from forumhost.variants.new_world_chaos.characters import talkers, travellers
from forumhost.variants.new_world_chaos.registration import exposed
from forumhost.variants.new_world_chaos.state import Chaos, say


class Square(Nominations):
    def travellers(self, game: AnyGame) -> list[Seat]:
        return [seat for seat in game.seats if kind_of(seat) is Kind.TRAVELLER]

    def counted_living(self, game: AnyGame) -> int:
        return len(exposed(game, game.living))

    def hears_every_vote(self, game: AnyGame, traveller: Seat) -> bool:
        return traveller.role == travellers.President.name

    def exile(self, game: AnyGame, traveller: Seat, supporters: list[int]) -> bool:
        is_vetoed = travellers.is_vetoed(game, traveller, supporters)
        return not is_vetoed and super().exile(game, traveller, supporters)


SQUARE = Square()


def commands(game: Chaos, seat: Seat) -> Iterator[Command]:
    yield from travellers.guest_commands(game, seat)
    for act in acts_of(game, seat):
        yield from act.character.day_commands(act)
    if game.options.storyteller != "auto" or talkers.Diplomat.name in abilities(game, seat):
        yield from talkers.deal_commands(game, seat)
    yield madness.claim_command()
    yield from bomb.commands(game, seat)


def end(game: Chaos) -> None:
    """There is one execution a day, and one for madness takes the place of the town's."""
    # Deals come first, since breaking one may stop another ability at this very dusk.
    acts = sorted(all_acts(game), key=lambda act: act.character.kind is not Kind.TOWNSFOLK)
    condemned = [seat for act in acts if (seat := act.character.at_dusk(act))]
    if condemned:
        game.announce(say("death.instead", player=condemned[0].name))
        _execute(game, condemned[0], None)
    else:
        verdict = SQUARE.verdict(game)
        game.announce(verdict.why)
        for accused in verdict.eliminated:
            nomination = game.state.square.today.nomination_of(accused)
            _execute(game, game.seats[accused], nomination.accuser if nomination else None)
    game.data.encore, game.data.statements = None, []


def _execute(game: Chaos, seat: Seat, accuser: int | None) -> None:
    for act in all_acts(game):
        act.character.on_execution(act, seat, accuser)
    game.record(say("death.vote", player=seat.name))
    if seat.alive:
        game.kill(seat, "vote")
        changes.call_the_angel(game, seat, accuser)
