"""Random legal moves, and the changes of secrets that a player must not notice."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import Move, Seat, Where
from forumhost.variants.talismans import day, limits, orders, plans
from forumhost.variants.talismans.powers import Aim, Power, Source
from forumhost.variants.talismans.state import (
    HIDDEN,
    MAFIA,
    TOWN,
    Act,
    Talisman,
    Zodiac,
    bodies,
    condition,
    mafia_at_large,
)

# A blind shot nearly always kills its executor, so frequent shots would end games early.
CHANCE_OF_A_SHOT = 0.1
CHANCE_OF_AN_ORDER = 0.8
CHANCE_OF_REFUSING = 0.15
CHANCE_OF_A_CORPSE = 0.1


def moves(game: Zodiac, seat: Seat, rng: Random) -> Iterator[Move]:
    if game.phase.kind == "night":
        yield from (Move(seat, Where.PM, orders.typed(game, a)) for a in _acts(game, seat, rng))
        return
    for command in day.commands(game, seat):
        chance = CHANCE_OF_AN_ORDER if command.is_order else CHANCE_OF_REFUSING
        if rng.random() < chance and (move := command.sample(seat, rng)):
            yield move


def _acts(game: Zodiac, seat: Seat, rng: Random) -> Iterator[Act]:
    slots: dict[str, list[tuple[Seat, Power]]] = {}
    for actor, power in plans.powers_of(game, seat):
        slots.setdefault(power.slot, []).append((actor, power))
    sent = [plans.act_of(order) for order in plans.night_orders(game)]
    for choices in slots.values():
        actor, power = rng.choice(choices)
        if rng.random() < (CHANCE_OF_A_SHOT if power.extra else CHANCE_OF_AN_ORDER):
            act = _invent(game, actor, power, rng)
            if act and not limits.objection(game, act, sent):
                sent.append(act)
                yield act


def _invent(game: Zodiac, actor: Seat, power: Power, rng: Random) -> Act | None:
    pool = [seat for seat in bodies(game) if seat is not actor]
    if power.source is Source.MAFIA:
        actor = rng.choice(mafia_at_large(game))
        pool = [seat for seat in pool if seat.team != MAFIA]
    living = [seat for seat in pool if seat.shown_alive]
    target = rng.choice(living if living and rng.random() > CHANCE_OF_A_CORPSE else pool).id
    match power.aim:
        case Aim.NOTHING:
            return Act(power.name, actor.id)
        case Aim.ANOTHER_OR_NOBODY:
            return Act(power.name, actor.id, rng.choice([None, target]))
        case Aim.MESSAGE:
            return Act(power.name, actor.id, target, ("Watch the quiet ones.",))
        case Aim.GUESS:
            return Act(
                power.name, actor.id, target, (*rng.sample(list(Talisman), rng.randint(0, 1)),)
            )
        case Aim.HIDDEN_TALISMAN:
            hidden = game.data.at(HIDDEN)
            return Act(power.name, actor.id, None, (rng.choice(hidden),)) if hidden else None
        case _:
            return Act(power.name, actor.id, target)


def twins(game: Zodiac, seat: Seat, rng: Random) -> bool:
    """The mafia know each other and what is hidden; a townsperson knows neither."""
    data, knows_mafia = game.data, seat.team == MAFIA
    strangers = [
        other
        for other in game.shown_living
        if other is not seat and not (knows_mafia and other.team == MAFIA)
    ]
    places = [other.id for other in strangers] + [HIDDEN] * (not knows_mafia)
    for talisman, place in data.places.items():
        if place in places:
            data.places[talisman] = rng.choice(places)
    teams = [other.team for other in strangers]
    for other, team in zip(strangers, rng.sample(teams, len(teams)), strict=True):
        other.team = team
        condition(game, other).marked ^= True
    for other in game.seats:
        if other is not seat and other.team == TOWN and other.fate.startswith("night"):
            data.town.living += not other.alive
            other.alive = condition(game, other).astral = True
    return bool(strangers)
