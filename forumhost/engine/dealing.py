"""The deal, by chance or as the host has fixed it."""

from forumhost.engine import proof
from forumhost.engine.game import AnyGame
from forumhost.errors import UserError, unknown


def deal(game: AnyGame) -> None:
    """Raises UserError, with nothing changed, if this table cannot be dealt."""
    fixed = game.options.cast
    game.variant.validate(game.options, None if fixed else len(game.seats))
    seats = {name.casefold(): seat for seat in game.seats for name in seat.names}
    for name in fixed:
        if name.casefold() not in seats:
            raise unknown("player in the cast", name, (seat.name for seat in game.seats))
    saved, players = game.save(), [seat.names for seat in game.seats]
    try:
        if fixed:
            roles = {
                seats[name.casefold()]: " ".join(role.lower().split())
                for name, role in fixed.items()
            }
            game.variant.cast(game, roles)
        else:
            game.variant.deal(game)
    except UserError:
        game.restore(saved)
        raise
    if game.save() != saved:  # a host who hands out the roles has had nothing dealt
        proof.seal(game, players)
