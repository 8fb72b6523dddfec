"""The ways in which a role changes in mid-game."""

from forumhost.engine import Seat
from forumhost.variants.mastermind.plots import Scheme
from forumhost.variants.mastermind.roles import KILLERS, TEAM_OF, Extra, Role, Team
from forumhost.variants.mastermind.state import (
    Kit,
    MindGame,
    everyone,
    has,
    living,
    others,
    pack,
    sheet,
)
from forumhost.variants.mastermind.words import say

WOLF_CHAT = "wolves"
NIGHT_OF_REMEMBERING = 3


def give_role(game: MindGame, seat: Seat, role: str, kit: Kit | None = None) -> None:
    seat.role, seat.team = str(role), str(TEAM_OF[role])
    sheet(game, seat).kit = kit or Kit()


def become(game: MindGame, seat: Seat, role: str, why: str, kit: Kit | None = None) -> None:
    give_role(game, seat, role, kit)
    game.record(say("journal.became", player=seat.name, role=role))
    game.tell(seat, say(f"became.{why}"), *game.variant.role_card(game, seat))
    gather_wolves(game)


def gather_wolves(game: MindGame) -> None:
    wolves = [seat for seat in everyone(game) if seat.team == Team.WOLVES]
    game.open_chat(WOLF_CHAT, "The wolves", wolves)


def can_turn(game: MindGame, seat: Seat) -> bool:
    return seat.role not in KILLERS and not has(game, seat, Extra.IMMUNE)


def turn(game: MindGame, seat: Seat) -> None:
    falls = seat.role == Role.ANGEL
    become(game, seat, Role.FALLEN_ANGEL if falls else Role.WOLF, "turned")
    if falls and game.data.plot.scheme == Scheme.DUEL:
        game.data.triumph = "fallen"


def exchange(game: MindGame, one: Seat, other: Seat) -> None:
    held = [(seat.role, sheet(game, seat).kit) for seat in (other, one)]
    # Both change before either is told, so that neither card shows a pack that never was.
    for seat, (role, kit) in zip((one, other), held, strict=True):
        give_role(game, seat, role, kit)
    for seat, (role, kit) in zip((one, other), held, strict=True):
        kit.model = None if kit.model == seat.id else kit.model
        become(game, seat, role, "exchanged", kit)


def remember(game: MindGame) -> None:
    for seat in living(game) if game.phase.number >= NIGHT_OF_REMEMBERING else ():
        if seat.role == Role.AMNESIAC:
            become(game, seat, Role.PROPHET, "remembered")


def succeed(game: MindGame, dead: Seat) -> None:
    """Its clones take its role. The clone of a clone takes over its model too."""
    for seat in living(game):
        if seat.role == Role.CLONE and sheet(game, seat).kit.model == dead.id:
            model = sheet(game, dead).kit.model
            is_open = any(other.id == model for other in others(game, seat))
            become(game, seat, dead.role, "cloned", Kit(model=model if is_open else None))


def promote_traitors(game: MindGame) -> None:
    if not any(seat.role in KILLERS for seat in pack(game)):
        for seat in pack(game):
            if seat.role == Role.TRAITOR:
                become(game, seat, Role.WOLF, "promoted")
