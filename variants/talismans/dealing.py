"""Sides and first talismans. A seat's role is what it began with; what it holds may change."""

import re

from forumhost.engine import Seat
from forumhost.errors import UserError, unknown
from forumhost.variants.talismans.state import GONE, HIDDEN, MAFIA, TOWN, Talisman, Zodiac

TOWN_SEATS, MAFIA_SEATS = 9, 3


def deal(game: Zodiac) -> None:
    rng = game.random("deal")
    seats = rng.sample(game.seats, len(game.seats))
    for seat in seats[:MAFIA_SEATS]:
        give(game, seat, MAFIA, [])
    for seat, talisman in zip(
        seats[MAFIA_SEATS:], rng.sample(list(Talisman), TOWN_SEATS), strict=True
    ):
        give(game, seat, TOWN, [talisman])


def arm_the_mafia(game: Zodiac) -> None:
    """The option `mafia_talisman`."""
    mafia, hidden = [seat for seat in game.seats if seat.team == MAFIA], game.data.at(HIDDEN)
    if game.options.mafia_talisman and mafia and hidden:
        rng = game.random("mafia talisman")
        seat = rng.choice(mafia)
        give(game, seat, MAFIA, [*game.data.at(seat.id), rng.choice(hidden)])


def read_role(role: str) -> tuple[str, list[Talisman]]:
    """As in "town dog, pig" or "mafia"."""
    team, *words = re.split(r"[\s,]+", role.strip(" ,"))
    if team not in (TOWN, MAFIA):
        raise UserError(f"'{role}' must start with town or mafia, as in 'town dog, pig'")
    named = [word for word in words if word not in ("and", "none")]
    for word in named:
        if word not in list(Talisman):
            raise unknown("talisman", word, Talisman)
    return team, [talisman for talisman in Talisman if talisman in named]


def check_cast(roles: dict[Seat, str]) -> None:
    holders: dict[Talisman, Seat] = {}
    for seat, role in roles.items():
        for talisman in read_role(role)[1]:
            if (first := holders.setdefault(talisman, seat)) is not seat:
                raise UserError(
                    f"cast: {first.name} and {seat.name} cannot both hold the {talisman}"
                )


def give(game: Zodiac, seat: Seat, team: str, talismans: list[Talisman]) -> None:
    """They come from wherever they are, and any others that the seat had leave the game."""
    game.data.move(game.data.at(seat.id), GONE)
    game.data.move(talismans, seat.id if seat.alive else GONE)
    seat.team, seat.role = team, ", ".join(talismans) or team
