"""The powers that three players, drawn at dusk, may use each night."""

from collections.abc import Iterator
from functools import partial

from forumhost.engine import Command, Player, Refusal, Seat
from forumhost.text import Inline, Items
from forumhost.variants.mastermind.marks import Power
from forumhost.variants.mastermind.roles import Extra
from forumhost.variants.mastermind.state import (
    Mark,
    MindCall,
    MindGame,
    Today,
    has,
    living,
    markable,
    sheet,
)
from forumhost.variants.mastermind.words import say

PLAYERS_A_NIGHT = 3
SLOT = "player power"

DISCREDIT = Power("discredit", Mark.LEADERSHIP, -1)
DENY_BRIBE = Power("deny bribe", Mark.BRIBE)
POWERS = {
    power.name: power
    for power in (
        Power("scare", Mark.FEAR, +1),
        Power("calm", Mark.FEAR, -1, a_game=3),
        Power("elect", Mark.LEADERSHIP, +1),
        Power("elect2", Mark.LEADERSHIP, +2, a_game=3),
        DISCREDIT,
        Power("deny fear", Mark.FEAR, a_game=3),
        DENY_BRIBE,
    )
}


def draw(game: MindGame) -> None:
    pool = [seat for seat in living(game) if Today.EXCUSED not in sheet(game, seat).today]
    drawn = game.random("player powers").sample(pool, min(PLAYERS_A_NIGHT, len(pool)))
    game.data.empowered = sorted(seat.id for seat in drawn)
    for seat in drawn:
        menu = [say("menu.entry", usage=c.usage, help=c.help) for c in commands(game, seat)]
        game.tell(seat, say("told.empowered"), Items(menu))


def commands(game: MindGame, seat: Seat) -> Iterator[Command]:
    for power in POWERS.values() if seat.alive and seat.id in game.data.empowered else ():
        if power is not DISCREDIT or has(game, seat, Extra.CULTIST):
            run, target = partial(_order, power), Player(markable(game))
            yield Command(power.name, _help(game, power), run, [target], is_order=True)


def _help(game: MindGame, power: Power) -> Inline:
    if not power.a_game:
        return power.help
    left = power.a_game - game.data.player_uses.count(power.name)
    return say("menu.capped", help=power.help, left=left)


def is_spent(game: MindGame, power: Power) -> bool:
    return game.data.player_uses.count(power.name) == power.a_game


def _order(power: Power, call: MindCall, target: Seat) -> None:
    if is_spent(call.game, power):
        raise Refusal(say("refused.spent"))
    call.order([target], slot=SLOT, final=True)


def collect(game: MindGame) -> list[tuple[Power, Seat]]:
    """At dawn, those that go ahead. Whoever is drawn first wins a clash."""
    orders = [order for order in game.state.orders if order.slot == SLOT]
    game.random("clashes").shuffle(orders)
    denials_cancel = sum(order.ability == DENY_BRIBE.name for order in orders) > 1
    plays: list[tuple[Power, Seat]] = []
    for order in orders:
        power, target = POWERS[order.ability], game.seats[order.targets[0]]
        if power is DENY_BRIBE and denials_cancel:
            fate = "cancelled"
        elif any(target is taken for _, taken in plays):
            fate = "outdrawn"
        elif is_spent(game, power):
            fate = "capped"
        else:
            fate = "used"
            plays.append((power, target))
            game.data.player_uses.append(power.name)
        actor, result = game.seats[order.seat], say(f"fate.{fate}")
        game.tell(actor, say("told.power", order=order.text, fate=result))
        game.record(say("journal.player_power", actor=actor.name, order=order.text, fate=result))
    game.data.empowered = []
    return plays
