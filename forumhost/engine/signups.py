"""Taking and giving up seats before the deal."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from forumhost.engine import crowd, phases
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Maybe, Refusal, Words
from forumhost.engine.state import Seat, Status
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.text import Doc

# "/in, though 3 days of travelling lie ahead" asks for nothing.
_PLACE = re.compile(
    r"(?:\b(?:seat|place|number) #?|#|^(?=\d+(?:\W*$| ?,| as\b| please)))(\d{1,3})\b"
)
_KIND = re.compile(r"(?:^|\bas (?:an? )?|\d\W+)(travell?er|resident)\b")


def are_open(game: AnyGame) -> bool:
    return game.state.status is Status.WAITING and bool(game.options.signups)


def commands(game: AnyGame) -> Iterator[Command]:
    if are_open(game):
        in_a_circle = game.options.voting == "nominations"
        wish = [Maybe(Words(10_000, "SEAT"))] if in_a_circle else []
        yield Command(
            "in", say("help.in_circle" if wish else "help.in"), _join, wish, Where.ANYWHERE
        )


def _join(call: AnyCall, wish: str | None = None) -> Doc:
    game, user = call.game, call.said.author
    asked, kind = (pattern.search((wish or "").lower()) for pattern in (_PLACE, _KIND))
    people = game.state.crowd
    place = int(asked[1]) if asked else people.wishes.get(user.id, 0)
    if call.sender and not (asked or kind):
        raise Refusal(say("signup.seated"))
    if not call.sender:
        crowd.check_unspoiled(game, user)
    if not call.sender and len(game.seats) >= game.options.signups:
        if user.id in people.turned_away or all(user.id != other.id for other in people.backups):
            crowd.add_backup(game, user)
        people.turned_away.append(user.id)
        return [say("signup.full")]
    taken = [wished for other, wished in people.wishes.items() if other != user.id]
    if place > game.options.signups or (place and place in taken):
        free = (n for n in range(1, game.options.signups + 1) if n not in taken)
        raise Refusal(say("signup.place_taken", free=", ".join(map(str, free))))
    travels = kind[1] != "resident" if kind else user.name in game.options.travellers
    return _seat(game, user, place, travels)


def _seat(game: AnyGame, user: User, place: int = 0, travels: bool = False) -> Doc:
    crowd.strike_off(game, user)
    for other in game.seats:  # their name may still stand for a seat that they were replaced in
        other.former = [former for former in other.former if former.id != user.id]
    seat = game.seat_of(user)
    is_new, seat = not seat, seat or game.add_seat(user.name, [user])
    game.state.crowd.wishes[user.id] = place
    _set_traveller(game, seat, travels)
    arrange(game)
    if is_new and len(game.seats) == game.options.signups and not game.options.autostart:
        game.mention_to_hosts(say("signup.ready", game=game.state.title), slot="full")
    granted = [say("signup.place", place=place)] * bool(place) + [say("signup.travels")] * travels
    return [say("start.greeting", game=game.state.title), *granted]


def unseat(game: AnyGame, seat: Seat) -> None:
    game.seats.remove(seat)
    _set_traveller(game, seat, False)
    for user in seat.users:
        game.state.crowd.wishes.pop(user.id, None)
    arrange(game)
    seat_the_turned_away(game)


def seat_the_turned_away(game: AnyGame) -> None:
    people = game.state.crowd
    for user_id in list(people.turned_away):
        user = next((backup for backup in people.backups if backup.id == user_id), None)
        if user and are_open(game) and len(game.seats) < game.options.signups:
            game.write_to([user], *_seat(game, user))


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
