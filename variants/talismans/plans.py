"""Who can order what, and what stands ordered for the coming night."""

from collections import Counter
from collections.abc import Iterator

from forumhost.engine import Order, Seat
from forumhost.variants.talismans.powers import POWERS, Power, Source
from forumhost.variants.talismans.state import (
    LO_PEI,
    MAFIA,
    MOOSE,
    Act,
    Talisman,
    Zodiac,
    body,
    condition,
    is_projection,
    mafia_at_large,
    npcs_of,
)

NPC_SOURCES = {LO_PEI: Source.LO_PEI, MOOSE: Source.MOOSE}


def has_power(game: Zodiac, actor: Seat, power: Power) -> bool:
    source = power.source
    if source is Source.PROJECTION:
        return is_projection(game, actor) or game.data.holds(actor, Talisman.SHEEP)
    if not actor.shown_alive:
        return False
    if isinstance(source, Talisman):
        return game.data.holds(actor, source)
    return actor.team == MAFIA if source is Source.MAFIA else NPC_SOURCES.get(actor.id) is source


def powers_of(game: Zodiac, seat: Seat) -> Iterator[tuple[Seat, Power]]:
    """What the seat can order, each with who would carry it out."""
    for actor in (seat, *npcs_of(game, seat)):
        yield from ((actor, power) for power in POWERS.values() if has_power(game, actor, power))


def can_act(game: Zodiac, act: Act) -> bool:
    """An order lapses if its actor has since died, lost the talisman or been made to rest."""
    actor, power = body(game, act.actor), POWERS[act.power]
    return has_power(game, actor, power) and not must_rest(game, actor)


def must_rest(game: Zodiac, actor: Seat) -> bool:
    """It is the body that rests."""
    return condition(game, actor).resting and actor.shown_alive


def act_of(order: Order) -> Act:
    """An order's first target is whoever carries it out."""
    actor, *aimed = order.targets
    return Act(order.ability, actor, aimed[0] if aimed else None, tuple(order.words))


def night_orders(game: Zodiac) -> list[Order]:
    return [order for order in game.state.orders if order.ability in POWERS]


def is_the_mafias(power: str) -> bool:
    return POWERS[power].source is Source.MAFIA


def mafia_plans(game: Zodiac) -> list[Order]:
    """In each slot, the choice that most of them sent. A tie goes to the first in seat order."""
    members = {seat.id for seat in mafia_at_large(game)}
    slots: dict[str, list[Order]] = {}
    for order in night_orders(game):
        if is_the_mafias(order.ability) and {order.seat, order.targets[0]} <= members:
            slots.setdefault(order.slot, []).append(order)
    return [_most_backed(slots[slot]) for slot in sorted(slots)]


def _most_backed(orders: list[Order]) -> Order:
    """Among those who agree, one who names another executor is heeded first."""
    choices = [(order.ability, *order.targets[1:], *order.words) for order in orders]
    [(chosen, _)] = Counter(choices).most_common(1)
    backers = [order for order, choice in zip(orders, choices, strict=True) if choice == chosen]
    return min(backers, key=lambda order: order.targets[0] == order.seat)


def tonight(game: Zodiac) -> list[Act]:
    """The orders given tonight that stand."""
    own = [order for order in night_orders(game) if not is_the_mafias(order.ability)]
    return [act_of(order) for order in (*own, *mafia_plans(game))]
