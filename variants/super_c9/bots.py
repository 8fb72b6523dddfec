"""Random legal moves, twin states and fixed deals, for simulations and tests."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import Move, Seat, Where
from forumhost.variants.super_c9 import casting, orders, reserves
from forumhost.variants.super_c9.roles import ROLES, TOWN, Quirk
from forumhost.variants.super_c9.state import C9Game, contenders

# How often a bot sends each command that no phase waits for.
_WHIMS = {"answer": 0.7, "brutal": 0.5, "petition": 0.1, "reveal": 0.2, "seal": 0.3}

# Between them, these hold the roles and extras that the tables seldom give.
RARE_CASTS = [
    "impartial; medium, royal seal; morph, royal seal; universal backup; inventor; mage; wizard;"
    "bodyguard; tracker; seer; brutal wolf, royal seal; wolf lancer; wolf seer; saint;"
    "serial killer, juggernaut, omnibane",
    "elemental, totem; one-shot backup; medium; mason a; mason a; mason b; mason b; watcher;"
    "vigilante; kamikaze; guardian; roleblocker; alpha wolf, d0 mark; wolf roleblocker, totem;"
    "serial killer, strong will, investigation immunity",
]


def moves(game: C9Game, seat: Seat, rng: Random) -> Iterator[Move]:
    commands = list(orders.commands(game, seat))
    for command in rng.sample(commands, len(commands)):
        if command.name == "morph":
            yield from _morph(game, seat, rng) if command.is_order else ()
        elif command.name == "publish":
            yield from _publish(game, seat, rng)
        elif rng.random() < (0.8 if command.is_order else _WHIMS.get(command.name, 0)):
            yield from filter(None, [command.sample(seat, rng)])


def _morph(game: C9Game, seat: Seat, rng: Random) -> Iterator[Move]:
    dead = rng.choice(reserves.shapes(game, seat))
    yield Move(seat, Where.PM, f"/morph {dead.name}")
    if gained := reserves.copy_of(game, dead):
        command = orders.power_command(game, seat, rng.choice(gained))
        yield from filter(None, [command.sample(seat, rng)])


def _publish(game: C9Game, seat: Seat, rng: Random) -> Iterator[Move]:
    """Only those of earlier phases, whose numbers no reordering of this phase's PMs can change."""
    for number, petition in enumerate(game.data.petitions, 1):
        if petition.status == "held" and petition.phase != str(game.phase) and rng.random() < 0.3:
            yield Move(seat, Where.PM, f"/publish {number}")


def change_strangers(game: C9Game, seat: Seat, rng: Random) -> bool:
    """Two players whom the seat knows nothing of swap roles, and one in the town gets a new one."""
    known = casting.circle(game, seat)
    strangers = [other for other in contenders(game) if other not in known]
    if len(strangers) < 2:
        return False
    one, other = rng.sample(strangers, 2)
    sheets = game.data.sheets
    one.role, one.team, other.role, other.team = other.role, other.team, one.role, one.team
    sheets[one.id], sheets[other.id] = sheets[other.id], sheets[one.id]
    if town := [stranger for stranger in strangers if stranger.team == TOWN]:
        roles = [n for n, r in ROLES.items() if r.team == TOWN and Quirk.MASON not in r.traits]
        casting.give(game, rng.choice(town), casting.read(rng.choice(roles)))
    game.data.letters = game.data.letters[::-1]
    casting.open_chats(game)
    return True
