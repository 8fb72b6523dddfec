"""Bots that try every command now and then."""

from collections.abc import Iterable, Iterator
from random import Random

from forumhost.engine import Command, Move, Player, Seat, Where
from forumhost.engine.square.state import NOMINATIONS
from forumhost.variants.new_world_chaos import night
from forumhost.variants.new_world_chaos.character import title
from forumhost.variants.new_world_chaos.state import Chaos

# How often a bot sends each day command that it has. The Bomb is rare, since it ends the game.
_HABITS = {
    "claim": 0.1,
    "deal": 0.1,
    "decline": 0.2,
    "visit": 0.9,
    "expose": 0.9,
    "veto": 0.7,
    "recruit": 0.7,
    "agree": 0.7,
    "ratify": 0.95,
    "decree": 0.3,
    "leave game": 0.03,
    "bomb": 0.01,
}
_MAD_ABOUT = ("activist", "populist", "sleeper")


def moves(game: Chaos, seat: Seat, commands: Iterable[Command], rng: Random) -> Iterator[Move]:
    if game.phase.kind == "day":
        yield from _by_day(game, seat, commands, rng)
        return
    optional = [c.name for act, c in night.choices(game, seat) if act.character.is_optional]
    orders = [c for c in commands if c.is_order and (c.name not in optional or rng.random() < 0.4)]
    yield from filter(None, (command.sample(seat, rng) for command in orders))


def _by_day(game: Chaos, seat: Seat, commands: Iterable[Command], rng: Random) -> Iterator[Move]:
    today = game.data.today
    if any(seat.id in keys.holders and seat.id not in keys.turned for keys in today.bombs):
        yield Move(seat, Where.THREAD, rng.choice(("/turn", "/turn", "/hold")))
    # Abilities are used in the second stage, once there have been whispers.
    if game.phase.stage != NOMINATIONS:
        return
    for command in commands:
        if rng.random() < _HABITS.get(command.name, 0) and (
            move := _sample(game, seat, command, rng)
        ):
            yield move
            if command.name == "leave game":
                return


def _sample(game: Chaos, seat: Seat, command: Command, rng: Random) -> Move | None:
    """None where the bot can tell that the command would be refused."""
    move = command.sample(seat, rng)
    match command.name, command.params:
        case "claim", _:
            return Move(seat, Where.THREAD, f"/claim {title(rng.choice(_MAD_ABOUT))}")
        case "deal", [Player(among=parties), *_]:
            pair = ", ".join(each.name for each in rng.sample(parties, min(2, len(parties))))
            return Move(seat, Where.PM, f"/deal {pair} Vote alike.") if len(parties) > 1 else None
        case "visit", _ if not game.state.square.today.whispered_with(seat.id):
            return None
        case "bomb", _ if game.data.today.bombs or game.phase.number < game.options.bomb_from_day:
            return None
    return move
