"""The night: the choices that players make, and the order in which abilities act."""

from collections.abc import Iterator

from forumhost.engine import Command, Seat
from forumhost.variants.new_world_chaos.character import Act, Step, acts_of
from forumhost.variants.new_world_chaos.state import Chaos, ChaosCall, say


def wakes(act: Act) -> bool:
    return act.character.first_night or act.game.phase.number > 1


def choices(game: Chaos, seat: Seat) -> Iterator[tuple[Act, Command]]:
    acts = [act for act in acts_of(game, seat, twice=True) if act.character.verb and wakes(act)]
    for act in acts:
        if params := act.character.choice(act):
            aliases = ["choose"] * (len(acts) == 1)
            text = say(f"help.{act.character.verb}")
            yield (
                act,
                Command(act.command_name, text, _order, params, is_order=True, aliases=aliases),
            )


def _order(call: ChaosCall, *values: Seat | str) -> None:
    call.order(
        [v for v in values if isinstance(v, Seat)], [v for v in values if isinstance(v, str)]
    )


def _in_order(game: Chaos, twice: bool) -> Iterator[Act]:
    """Each step's actors are found as it begins, so a character gained tonight waits its turn."""
    for step in Step:
        acts = [act for seat in game.seats for act in acts_of(game, seat, twice)]
        for act in acts:
            if act.character.step is step and wakes(act) and act.is_in_effect:
                yield act


def fall(game: Chaos) -> None:
    for act in _in_order(game, twice=False):
        act.character.at_nightfall(act)


def resolve(game: Chaos) -> None:
    for act in _in_order(game, twice=True):
        act.character.at_night(act)
    fallen = [seat for seat in game.shown_living if not seat.alive]
    for seat in fallen:
        game.show_death(seat, "night")
    if not fallen:
        game.announce(say("death.none"))
