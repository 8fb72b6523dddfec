"""Random legal moves, and changes that a player must not be able to notice."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import Move, Seat, Where
from forumhost.variants.mafia import orders, teams
from forumhost.variants.mafia.abilities import KINDS
from forumhost.variants.mafia.definitions import Passive, Side
from forumhost.variants.mafia.state import MafiaGame, Sheet, sheet

CHANCE_OF_A_DAY_KILL = 0.3
CHANCE_OF_A_SECOND_OPINION = 0.2

# Play shows these to the table, as it is meant to.
_NOTICEABLE = {
    *(Passive.DOUBLE_VOTER, Passive.VOTELESS, Passive.LOVED, Passive.HATED),
    *(Passive.INNOCENT_CHILD, Passive.VENGEFUL),
}


def moves(game: MafiaGame, seat: Seat, rng: Random) -> Iterator[Move]:
    own = sheet(game, seat)
    if not seat.alive or game.phase.stage == orders.TWILIGHT:
        if seat.id in game.data.avengers:
            yield from filter(None, (c.sample(seat, rng) for c in orders.commands(game, seat)))
        return
    if own.side is Side.MAFIA and game.phase.kind == "night":
        yield from _team_kill(game, seat, rng)
    for held in orders.timely(game, seat):
        holds_fire = game.phase.kind == "day" and rng.random() > CHANCE_OF_A_DAY_KILL
        if holds_fire or orders.why_not_now(game, held):
            continue
        if (targets := orders.draw_targets(game, seat, held, rng)) is not None:
            yield Move(seat, Where.PM, " ".join([f"/{held.command}", *(t.name for t in targets)]))


def _team_kill(game: MafiaGame, seat: Seat, rng: Random) -> Iterator[Move]:
    """As at a real table, one order for it is usually left to stand."""
    is_settled = bool(game.state.orders and teams.shared_kill(game, seat.team).plan())
    wants_a_say = not is_settled or rng.random() < CHANCE_OF_A_SECOND_OPINION
    if wants_a_say and (kill := orders.team_kill(game, seat)):
        yield from filter(None, [kill.sample(seat, rng)])


def exchange_roles(game: MafiaGame, seat: Seat, rng: Random) -> bool:
    """Between two living players of whom the seat knows nothing."""
    if game.phase.kind == "day" and any(_shoots_by_day(sheet(game, s)) for s in game.living):
        return False  # the victim's role would be shown
    known = teams.known_allies(game, seat)
    for tie in (Passive.LOVER, Passive.MASON, Passive.NEIGHBOUR):
        known += teams.partners(game, seat, tie)
    strangers = [
        other
        for other in game.living
        if other not in known and not any(map(sheet(game, other).has, _NOTICEABLE))
    ]
    rng.shuffle(strangers)
    for one in strangers[:1]:
        for other in strangers:
            if (other.team, other.role) != (one.team, one.role):
                _exchange(game, one, other)
                return True
    return False


def _shoots_by_day(own: Sheet) -> bool:
    return any(KINDS[held.feature.use].by_day for held in own.abilities)


def _exchange(game: MafiaGame, one: Seat, other: Seat) -> None:
    sheets, state = game.data.sheets, game.state
    one.role, other.role = other.role, one.role
    one.team, other.team = other.team, one.team
    sheets[one.id], sheets[other.id] = sheets[other.id], sheets[one.id]
    state.orders = [order for order in state.orders if order.seat not in (one.id, other.id)]
    teams.open_chats(game)
