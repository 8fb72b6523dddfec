"""Taking and giving up seats before the deal."""

from collections.abc import Iterator

from msgspec.structs import replace

from forumhost.engine import crowd, phases
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Maybe, Refusal, Text
from forumhost.engine.state import Seat, Status
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.text import Doc


def are_open(game: AnyGame) -> bool:
    return game.state.status is Status.WAITING and bool(game.options.signups)


def commands(game: AnyGame) -> Iterator[Command]:
    if are_open(game):
        in_a_circle = game.options.voting == "nominations"
        wish = [Maybe(Text(label="SEAT"))] if in_a_circle else []
        yield Command(
            "in", say("help.in_circle" if wish else "help.in"), _join, wish, Where.ANYWHERE
        )


def _join(call: AnyCall, wish: str | None = None) -> Doc:
    game, user = call.game, call.said.author
    words = [word.strip("#.,!") for word in (wish or "").lower().split()[:4]]
    place = next((int(word) for word in words if word.isdecimal() and len(word) < 4), 0)
    if call.sender and not words:
        raise Refusal(say("signup.seated"))
    if not call.sender:
        crowd.check_unspoiled(game, user)
    if not call.sender and len(game.seats) >= game.options.signups:
        crowd.add_backup(game, user)
        game.state.crowd.turned_away.append(user.id)
        return [say("signup.full")]
    taken = [wished for other, wished in game.state.crowd.wishes.items() if other != user.id]
    if place > game.options.signups or (place and place in taken):
        free = (n for n in range(1, game.options.signups + 1) if n not in taken)
        raise Refusal(say("signup.place_taken", free=", ".join(map(str, free))))
    return _seat(game, user, place, travels=any(word.startswith("travel") for word in words))


def _seat(game: AnyGame, user: User, place: int = 0, travels: bool = False) -> Doc:
    crowd.strike_off(game, user)
    seat = game.seat_of(user)
    is_new, seat = not seat, seat or game.add_seat(user.name, [user])
    game.state.crowd.wishes[user.id] = place
    _set_traveller(game, seat, travels)
    arrange(game)
    if is_new and len(game.seats) == game.options.signups and not game.options.autostart:
        game.mention_to_hosts(say("signup.ready", game=game.state.title), slot="full")
    return [say("start.greeting", game=game.state.title)]


def unseat(game: AnyGame, seat: Seat) -> None:
    game.seats.remove(seat)
    _set_traveller(game, seat, False)
    people = game.state.crowd
    for user in seat.users:
        people.wishes.pop(user.id, None)
    arrange(game)
    waiting = [user for user in people.backups if user.id in people.turned_away]
    if waiting and len(game.seats) < game.options.signups:
        game.write_to(waiting[:1], *_seat(game, waiting[0]))


def _set_traveller(game: AnyGame, seat: Seat, travels: bool) -> None:
    others = [name for name in game.options.travellers if name not in seat.names]
    game.state.options = replace(game.options, travellers=(*others, *[seat.name] * travels))


def arrange(game: AnyGame) -> None:
    """Puts the seats in the order of their places."""
    seats = [seat for _, seat in sorted(crowd.places(game).items())]
    for index, seat in enumerate(seats):
        seat.id = index
    game.state.seats = seats


def start_if_full(game: AnyGame) -> None:
    if not (are_open(game) and game.options.autostart) or len(game.seats) < game.options.signups:
        return
    try:
        phases.start(game)
    except UserError as error:
        game.state.options = replace(game.options, autostart=False)
        game.tell_hosts(say("signup.cannot_deal", reason=str(error)))
