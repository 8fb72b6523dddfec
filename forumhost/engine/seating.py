"""Who sits where: substitutes, nicknames and renamed accounts."""

from collections.abc import Iterator

from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import After, Member, Player, Refusal, Text
from forumhost.engine.state import Seat, Status
from forumhost.engine.words import say
from forumhost.posts import User


def host_commands(game: AnyGame) -> Iterator[Command]:
    anyone = Player(game.seats)
    yield Command(
        "replace", say("help.replace"), _replace, [anyone, After("with", Member())], Where.ANYWHERE
    )
    yield Command(
        "nickname",
        say("help.nickname"),
        _nickname,
        [anyone, Text(40, "NICKNAME")],
        Where.ANYWHERE,
        aliases=["alias", "nick"],
    )


def _replace(call: AnyCall, seat: Seat, newcomer: User) -> None:
    game = call.game
    if reason := game.variant.refuse_replacement(game, seat):
        raise Refusal(reason)
    others = (
        user for other in game.seats for user in (*other.users, *other.former * (other is not seat))
    )
    if game.is_host(newcomer) or any(user.id == newcomer.id for user in others):
        raise Refusal(say("replace.knows_too_much", name=newcomer.name))
    game.announce(say("replace.done", old=seat.name, new=newcomer.name))
    game.write_to(seat.users, say("replace.goodbye"))
    if seat.name not in (user.name for user in seat.users):
        seat.nicknames.append(seat.name)
    seat.former = [user for user in (*seat.users, *seat.former) if user.id != newcomer.id]
    seat.name, seat.users, seat.confirmed = newcomer.name, [newcomer], False
    game.state.counts.revision += 1
    card = game.variant.role_card(game, seat) if game.state.status is not Status.WAITING else ()
    orders = (say("order.standing", order=order.text) for order in game.orders_of(seat))
    history = [say("role.history"), *seat.history] if seat.history else []
    game.write_to(
        seat.users, say("replace.welcome", old=seat.former[0].name), *card, *history, *orders
    )


def _nickname(call: AnyCall, seat: Seat, nickname: str) -> None:
    nickname = nickname.partition("\n")[0].removeprefix("as ").removeprefix("= ")
    for other in call.game.seats:
        if nickname.casefold() in (name.casefold() for name in other.names):
            raise Refusal(say("nickname.taken", nickname=nickname, player=other.name))
    seat.nicknames.append(nickname)


def follow_rename(seat: Seat, user: User) -> None:
    """The account is the same, so its old name lives on as a nickname."""
    for index, known in enumerate(seat.users):
        if known.id == user.id and known.name != user.name:
            seat.users[index] = user
            seat.nicknames.append(known.name)
            if seat.name == known.name:
                seat.name = user.name
