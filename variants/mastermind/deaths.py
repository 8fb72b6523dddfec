"""Deaths, and the further deaths and changes that each sets off."""

from collections.abc import Iterator, Mapping

from forumhost.engine import Seat
from forumhost.engine.night import Death
from forumhost.variants.mastermind import changes
from forumhost.variants.mastermind.roles import KILLERS, Extra, Role, Team, Totem
from forumhost.variants.mastermind.state import (
    FIRST_NIGHT,
    MindGame,
    has,
    holders,
    living,
    neighbours,
    sheet,
    under,
)
from forumhost.variants.mastermind.words import say

GRIEF = "grief"  # the one consequence that no ward stops
OWN_CAUSES = (GRIEF, "potion", "assassin", "totem", "shot")
_MAY_COME_TO_REVIVE = {Role.PRIEST, Role.PROPHET, Role.AMNESIAC, Role.CRAZED_SHAMAN}


def is_sheltered(game: MindGame, seat: Seat) -> bool:
    """Neither the Chosen One nor their lover can die before day 1."""
    return game.phase == FIRST_NIGHT and any(
        has(game, each, Extra.CHOSEN) for each in (seat, *partners(game, seat))
    )


def partners(game: MindGame, seat: Seat) -> list[Seat]:
    lovers = holders(game, Extra.LOVER)
    return [other for other in lovers if other is not seat] if seat in lovers else []


def slay(game: MindGame, fallen: Mapping[Seat, Death]) -> None:
    """Deaths that come at one moment, and that nothing can stop."""
    for seat in sorted(fallen, key=lambda seat: seat.id):
        game.kill(seat, fallen[seat].cause)
    hand_on(game, follow(game, fallen))


def withstands(game: MindGame, seat: Seat) -> bool:
    """Whether protection stops a kill made outside the night's actions. That uses it up."""
    own = sheet(game, seat)
    if not is_sheltered(game, seat):
        if not own.wards:
            return False
        own.wards -= 1
    game.record(say("journal.withstood", player=seat.name))
    return True


def follow(game: MindGame, fallen: Mapping[Seat, Death]) -> list[Seat]:
    """Carry out the deaths that these, just shown, set off. Returns all the dead."""
    chain = sorted(fallen.items(), key=lambda each: each[0].id)
    for seat, death in chain:  # which grows
        _haunt(game, seat, death)
        for victim, cause in list(_taken_along(game, seat, death)):
            if victim.alive and (cause == GRIEF or not withstands(game, victim)):
                game.record(say(f"death.{cause}", player=victim.name))
                game.kill(victim, cause)
                chain.append((victim, Death(None if cause == GRIEF else seat, cause)))
    return [seat for seat, _ in chain]


def _taken_along(game: MindGame, seat: Seat, death: Death) -> Iterator[tuple[Seat, str]]:
    for lover in partners(game, seat):
        yield lover, GRIEF
    if (quarry := sheet(game, seat).quarry) is not None:
        yield game.seats[quarry], "assassin"
    if seat.role == Role.SCIENTIST:
        for neighbour in dict.fromkeys(neighbours(game, seat)):
            yield neighbour, "potion"
    spite = Totem.DESPERATION if death.cause == "vote" else Totem.RETRIBUTION
    if death.killer and under(game, seat, spite):
        if is_haunting(game, death.killer) and death.cause == "night":
            sheet(game, death.killer).banished = True
            game.announce(say("death.banished", player=death.killer.name))
        yield death.killer, "totem"


def _haunt(game: MindGame, seat: Seat, death: Death) -> None:
    if seat.role == Role.GHOST:
        by_wolves = death.cause != "vote" and death.killer and death.killer.team == Team.WOLVES
        own = sheet(game, seat)
        own.haunts, own.banished = Team.WOLVES if by_wolves else Team.VILLAGE, False
        game.tell(seat, say(f"haunts.{own.haunts}"))


def is_haunting(game: MindGame, seat: Seat) -> bool:
    own = sheet(game, seat)
    return not seat.alive and own.haunts is not None and not own.banished


def is_final(game: MindGame, seat: Seat) -> bool:
    """Whether the seat is dead for good: no ghost, and with nobody left who might revive it."""
    may_return = any(other.role in _MAY_COME_TO_REVIVE for other in living(game))
    return game.data.under_way and not (seat.alive or is_haunting(game, seat) or may_return)


def hand_on(game: MindGame, dead: list[Seat]) -> None:
    for seat in dead:
        changes.succeed(game, seat)
    changes.promote_traitors(game)


def note(game: MindGame, seat: Seat) -> None:
    """What every death counts toward, a modkill included."""
    game.data.quiet = -1  # the day or night that it falls in is not quiet
    game.data.ghost_died |= seat.role == Role.GHOST
    if seat.role in KILLERS:
        game.data.bite_nights.append(game.phase.number + 1)
