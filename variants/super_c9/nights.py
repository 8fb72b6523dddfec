"""A night after Night 0: orders become actions, which take effect down the priority tree."""

from collections.abc import Iterator
from functools import partial

from forumhost.engine import Seat
from forumhost.engine.night import Action, Night, Shield, resolve_in_order
from forumhost.variants.super_c9 import inventions, pack, powers, reserves, seances
from forumhost.variants.super_c9.powers import Priority
from forumhost.variants.super_c9.roles import ROLES, Extra, Quirk
from forumhost.variants.super_c9.state import C9Game, Power, has, sheet, traits
from forumhost.variants.super_c9.words import say


def resolve(game: C9Game) -> None:
    actions = list(pack.set_out(game))
    actions += [action for seat in game.living for action in _own_actions(game, seat)]
    reserves.shed_shapes(game)
    night = Night(game, _with_vigilantes_shuffled(game, actions), partial(traits, game))
    banes = {
        seat: Shield(kills=count, why=say("journal.omnibane", player=seat.name))
        for seat in game.living
        if (count := sheet(game, seat).extras.count(Extra.OMNIBANE))
    }
    for seat, bane in banes.items():
        night.shield(seat, bane)
    resolve_in_order(night, list(Priority))
    night.dawn()
    for seat, bane in banes.items():
        _wear_out(game, seat, bane)
    seances.keep_interrupted(night)
    inventions.announce_gifts(night)
    # In seat order, as the order of the kills would tell a backup who had made them.
    reserves.call_up_backups(game, [seat for seat in game.seats if seat in night.deaths])


def _own_actions(game: C9Game, seat: Seat) -> Iterator[Action]:
    for order in game.orders_of(seat):
        held = (
            power
            for power in sheet(game, seat).powers
            if not power.is_spent
            and (powers.command_name(power), powers.slot(power)) == (order.ability, order.slot)
        )
        if power := next(held, None):
            kind, target = powers.KINDS[power.name], game.seats[order.targets[0]]
            # If a host has since removed or revived the target, the use is not lost.
            if target.alive == kind.abilities[0].visits:
                _spend(game, seat, power)
            for ability in kind.abilities:
                yield Action(seat, ability, [target], order.words, kind.traits)


def _spend(game: C9Game, seat: Seat, power: Power) -> None:
    """A one-shot backup has one use in all, however many abilities it took."""
    is_pooled = has(seat, Quirk.BACKUP) and ROLES[seat.role].shots and not power.is_gift
    for each in sheet(game, seat).powers:
        each.used += each is power or bool(is_pooled and not each.is_gift)


def _with_vigilantes_shuffled(game: C9Game, actions: list[Action]) -> list[Action]:
    shots = [action for action in actions if action.ability.step == Priority.HUMANS_KILL]
    game.random("vigilantes").shuffle(shots)
    return [action for action in actions if action not in shots] + shots


def _wear_out(game: C9Game, seat: Seat, bane: Shield) -> None:
    extras = sheet(game, seat).extras
    for _ in range(bane.stopped):
        extras.remove(Extra.OMNIBANE)
    if bane.stopped and seat.alive:
        game.tell(seat, say("told.omnibane", left=extras.count(Extra.OMNIBANE)))
