"""Random legal moves and twin states, for simulations and tests."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import Game, Move, Seat, Where
from forumhost.variants.mastermind import (
    casting,
    deaths,
    events,
    intrigue,
    leadership,
    player_powers,
)
from forumhost.variants.mastermind.plots import PLOTS
from forumhost.variants.mastermind.roles import Extra, Role, Team
from forumhost.variants.mastermind.state import (
    SETUP,
    MindGame,
    has,
    holders,
    living,
    living_cult,
    mastermind,
    others,
    roles_are_laid,
    sheet,
)

# How often a bot sends each command that no phase waits for.
_WHIMS = {
    "investigate": 0.9,
    "immunise": 0.4,
    "bless": 0.4,
    "consecrate": 0.2,
    "shoot": 0.6,
    "send": 0.2,
    "stats": 0.02,
}

# Leaders from the start, since bots seldom elect one player often enough.
_LEADING = (
    "seer; harlot; shaman; guardian angel; detective; doctor, cultist; prophet; priest, gunner;"
    "hunter; crazed shaman; vengeful ghost; wolf shaman; alpha wolf; sorcerer, cultist;"
    "fallen angel"
).split(";")
LEADERS = {
    "cast": {f"P{n}": f"{role}, 8 leadership" for n, role in enumerate(_LEADING, 2)}
    | {"P1": "mastermind"}
}


def moves(game: MindGame, seat: Seat, rng: Random) -> Iterator[Move]:
    if seat is mastermind(game) and seat.alive:
        plans = _plot(game, rng) if game.phase == SETUP else _intrigue(game, rng)
        yield from (Move(seat, Where.PM, text) for text in plans)
    commands = list(game.variant.commands(game, seat))
    powers = [c for c in commands if c.is_order and c.name in player_powers.POWERS]
    usable = [c for c in powers if not player_powers.is_spent(game, player_powers.POWERS[c.name])]
    chosen = rng.sample(usable, min(len(usable), 1))
    chances = _WHIMS | dict.fromkeys(leadership.ready(game, seat), 0.5)
    for command in commands:
        if command not in powers and rng.random() < chances.get(
            command.name, 0.8 * command.is_order
        ):
            chosen.append(command)
    yield from filter(None, (command.sample(seat, rng) for command in chosen))


def _plot(game: MindGame, rng: Random) -> Iterator[str]:
    """All her moves are listed before any is played, so she tries them on a copy."""
    trial = Game(game.variant, game.state)
    trial.restore(game.save())
    if not roles_are_laid(game):
        plot = rng.choice(
            casting.playable(game, game.options.fixed_scheme, game.options.fixed_spins)
        )
        yield from [f"/scheme {plot.scheme}"] * (not game.options.scheme)
        yield from [f"/spins {', '.join(plot.spins)}"] * (not game.options.spins)
        casting.lay(trial, plot)
    if holders(trial, Extra.LOVER) and len(able := casting.may_love(trial)) > 1:
        yield "/lovers " + ", ".join(seat.name for seat in rng.sample(able, 2))
    if cult := casting.draw_cult(trial, rng):
        casting.set_cult(trial, cult)
        yield "/cult " + ", ".join(seat.name for seat in cult)
    yield from _intrigue(trial, rng)


def _intrigue(game: MindGame, rng: Random) -> Iterator[str]:
    """She frightens the next event's target, so that events do happen."""
    if game.phase.kind not in ("setup", "day") or not living_cult(game):
        return
    hand = [p for p in intrigue.POWERS.values() for _ in range(intrigue.uses_left(game, p))]
    rng.shuffle(hand)
    taken = [game.seats[play.target] for play in game.data.plays]
    omen = events.omen_of(game, game.phase.number + rng.randint(1, 2))
    if omen and game.seats[omen.target].alive and not taken:
        hand.remove(intrigue.POWERS["scare"])
        taken.append(game.seats[omen.target])
        yield f"/scare {taken[0].name}"
    for power in hand[: intrigue.POWERS_A_DAY - len(taken)]:
        if free := [seat for seat in intrigue.targets(game, power) if seat not in taken]:
            taken.append(rng.choice(free))
            yield f"/{power.name} {taken[-1].name}"


def change_secrets(game: MindGame, seat: Seat, rng: Random) -> bool:
    """Two strangers swap all but their marks, and outside the cult the whole plot changes."""
    if _may_find_out(game, seat):
        return False
    in_cult = has(game, seat, Extra.CULTIST)
    strangers = [
        other
        for other in others(game, seat)
        if not (seat.team == other.team == Team.WOLVES)
        and not (in_cult and has(game, other, Extra.CULTIST))
        and other not in deaths.partners(game, seat)
    ]
    if len(strangers) < 2:
        return False
    one, other = rng.sample(strangers, 2)
    one.role, one.team, other.role, other.team = other.role, other.team, one.role, one.team
    mine, theirs = sheet(game, one), sheet(game, other)
    mine.extras, theirs.extras = theirs.extras, mine.extras
    mine.kit, theirs.kit = theirs.kit, mine.kit
    for omen in game.data.omens:
        omen.target = omen.target if omen.target == seat.id else rng.choice(strangers).id
    if not in_cult:
        game.data.plot = rng.choice(PLOTS)
    return True


def _may_find_out(game: MindGame, seat: Seat) -> bool:
    """Whether the rules let the seat see, or ask about, other players' secrets just now."""
    if seat is mastermind(game) or deaths.is_haunting(game, seat):
        return True
    is_detective = seat.role == Role.DETECTIVE and seat in living(game)
    return game.phase.kind == "day" and (is_detective or bool(leadership.ready(game, seat)))
