"""Who has won. The mastermind is asked first."""

from forumhost.engine import Outcome, Seat
from forumhost.text import Inline, Join
from forumhost.variants.mastermind import marks
from forumhost.variants.mastermind.plots import Scheme
from forumhost.variants.mastermind.roles import KILLERS, Extra, Role, Team
from forumhost.variants.mastermind.state import (
    Mark,
    MindGame,
    everyone,
    has,
    holders,
    living,
    mastermind,
    pack,
    sheet,
)
from forumhost.variants.mastermind.words import say

BRIBES_TO_CORRUPT = 4
FEW_SURVIVORS = 2
QUIET_TO_DRAW = 6  # three days and three nights


def outcome(game: MindGame) -> Outcome | None:
    if how := triumph(game):
        return _cabal_wins(game, how)
    if not living(game):
        return _conclude(game, None, say("won.nobody"))
    if not any(seat.role in KILLERS for seat in living(game)):
        return _conclude(game, Team.VILLAGE, say("won.village"))
    if 2 * len(pack(game)) >= len(living(game)):
        return _conclude(game, Team.WOLVES, say("won.wolves"))
    if game.data.quiet >= QUIET_TO_DRAW:
        return _conclude(game, None, say("won.quiet"))
    return None


def triumph(game: MindGame) -> str:
    """The condition by which she wins at once, if she has met one."""
    if game.data.triumph:
        return game.data.triumph
    match game.data.plot.scheme:
        case Scheme.CHOSEN_ONE if any(not seat.alive for seat in holders(game, Extra.CHOSEN)):
            return "chosen"
        case Scheme.DUEL:
            angels = (seat for seat in living(game) if seat.role == Role.ANGEL)
            bribed = [s for s in angels if marks.count(game, s, Mark.BRIBE) >= BRIBES_TO_CORRUPT]
            return "bribed" * (len(bribed) >= 2)
    return ""


def count_quiet(game: MindGame) -> None:
    """As a night ends, or a day with its event."""
    data, phase = game.data, game.phase
    data.quiet += 1
    last_day = phase.number - (phase.kind == "night")
    counts = data.plot.scheme == Scheme.STALEMATE and last_day >= game.options.stalemate_from_day
    if counts and data.quiet:
        data.triumph = "stalemate"


def _conclude(game: MindGame, team: Team | None, why: Inline) -> Outcome:
    """The game is ending in this team's favour, or in a draw, unless someone steals it."""
    if how := _last_laugh(game):
        return _cabal_wins(game, how)
    if monsters := [seat.id for seat in living(game) if seat.role == Role.MONSTER]:
        return Outcome([Team.NEUTRAL], monsters, say("won.monster"))
    if not team:
        return Outcome([], [], why)
    winners = [seat for seat in everyone(game) if _wins_with(game, seat, team)]
    neutrals = [Team.NEUTRAL] * any(seat.team == Team.NEUTRAL for seat in winners)
    return Outcome([team, *neutrals], [seat.id for seat in winners], why)


def _last_laugh(game: MindGame) -> str:
    roles = [seat.role for seat in living(game)]
    match game.data.plot.scheme:
        case Scheme.TURMOIL if len(roles) <= FEW_SURVIVORS:
            return "turmoil"
        case Scheme.DUEL if Role.MONSTER in roles:
            return "monster"
        case Scheme.PRECIPICE if not game.data.ghost_died:
            return "ghosts"
        case Scheme.PRECIPICE if Role.PRIEST in roles:
            return "priest"
    return ""


def _wins_with(game: MindGame, seat: Seat, team: Team) -> bool:
    if has(game, seat, Extra.CULTIST):
        return False
    if not seat.alive and (foes := sheet(game, seat).haunts):
        return foes != team
    return seat.alive if seat.team == Team.NEUTRAL else seat.team == team


def _cabal_wins(game: MindGame, how: str) -> Outcome:
    cabal = sorted(seat.id for seat in (mastermind(game), *holders(game, Extra.CULTIST)))
    why = [say(f"triumph.{how}"), say("won.mastermind", scheme=game.data.plot.scheme)]
    return Outcome([Team.MASTERMIND], cabal, Join(why, " "))
