"""Who sits where: substitutes, hydras, nicknames and renamed accounts."""

from collections.abc import Iterator
from contextlib import suppress

from forumhost.engine import crowd
from forumhost.engine.asides import without_courtesy
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import After, Maybe, Member, Player, Refusal, Words
from forumhost.engine.state import Activity, Seat
from forumhost.engine.words import say
from forumhost.posts import User
from forumhost.text import Doc, Inline, listed


def host_commands(game: AnyGame) -> Iterator[Command]:
    anyone = Player([seat for seat in game.seats if seat.users])
    named = [anyone, Maybe(Words(label="with MEMBER"))]
    yield Command("replace", say("help.replace"), _replace, named, Where.ANYWHERE)
    head = After("with", Member())
    yield Command("hydra", say("help.hydra"), _add_head, [anyone, head], Where.ANYWHERE)
    yield Command(
        "nickname",
        say("help.nickname"),
        _nickname,
        [anyone, Words(40, "NICKNAME")],
        Where.ANYWHERE,
        aliases=["alias", "nick"],
    )


def _replace(call: AnyCall, seat: Seat, rest: str | None) -> Doc:
    game, old = call.game, seat.name
    if rest and without_courtesy(rest):
        newcomer = After("with", Member()).read(game, call.said, rest).value
    else:
        newcomer = _next_backup(game, seat)
    replace(game, seat, newcomer)
    return [say("replace.done", old=old, new=newcomer.name)]


def _next_backup(game: AnyGame, seat: Seat) -> User:
    for user in game.state.crowd.backups:
        with suppress(Refusal):
            crowd.check_unspoiled(game, user, seat)
            return user
    raise Refusal(say("replace.no_backup"))


def seek_substitute(game: AnyGame, seat: Seat, why: Inline) -> None:
    """Takes the next backup where the game allows that, and otherwise asks the hosts."""
    if (game.options.auto_replace and seat.shown_alive) or not game.state.hosts:
        with suppress(Refusal):
            old, newcomer = seat.name, _next_backup(game, seat)
            replace(game, seat, newcomer)
            game.tell_hosts(why, say("replace.done", old=old, new=newcomer.name))
            return
    backups = listed((user.name for user in game.state.crowd.backups), say("nobody"))
    how = say("replace.how", player=seat.name, backups=backups)
    game.mention_to_hosts(why, how, slot=f"substitute {seat.id}")


def replace(game: AnyGame, seat: Seat, newcomer: User) -> None:
    _check_newcomer(game, seat, newcomer)
    old = seat.name
    game.announce(say("replace.done", old=old, new=newcomer.name))
    game.write_to(seat.users, say("replace.goodbye"))
    if old not in (user.name for user in seat.users):
        seat.nicknames.append(old)
    _hand_on_place(game, seat.users[0], newcomer)
    seat.former = [*seat.users, *seat.former]
    seat.name, seat.users, seat.confirmed = newcomer.name, [], False
    seat.activity = Activity(heard=game.state.talk_clock, excused=True)
    game.state.counts.revision += 1
    _welcome(game, seat, newcomer, say("replace.welcome", old=old))


def _hand_on_place(game: AnyGame, leaver: User, heir: User) -> None:
    wishes = game.state.crowd.wishes
    if leaver.id in wishes:
        wishes[heir.id] = wishes.pop(leaver.id)


def drop_head(game: AnyGame, seat: Seat, leaver: User) -> None:
    """The seat's other heads play on."""
    game.announce(say("replace.left", old=leaver.name, player=seat.name))
    game.write_to([leaver], say("replace.unseated"))
    seat.users = [user for user in seat.users if user.id != leaver.id]
    seat.former = [leaver, *seat.former]
    _hand_on_place(game, leaver, seat.users[0])
    if seat.name == leaver.name:
        seat.name = seat.users[0].name
        game.state.counts.revision += 1


def _add_head(call: AnyCall, seat: Seat, newcomer: User) -> None:
    _check_newcomer(call.game, seat, newcomer)
    news = say("replace.joined", player=seat.name, new=newcomer.name)
    call.game.announce(news)
    _welcome(call.game, seat, newcomer, news)


def _check_newcomer(game: AnyGame, seat: Seat, newcomer: User) -> None:
    if reason := game.variant.refuse_replacement(game, seat):
        raise Refusal(reason)
    crowd.check_unspoiled(game, newcomer, seat)


def _welcome(game: AnyGame, seat: Seat, newcomer: User, greeting: Inline) -> None:
    """All that the seat knows, in one PM. Its chats follow from its users."""
    crowd.strike_off(game, newcomer)
    seat.users.append(newcomer)
    seat.former = [user for user in seat.former if user.id != newcomer.id]
    card = game.variant.role_card(game, seat) if game.is_dealt else ()
    orders = (say("order.standing", order=order.text) for order in game.orders_of(seat))
    history = [say("role.history"), *seat.history] if seat.history else []
    confirm = [say("role.confirm")] if card else []
    game.write_to(seat.users, greeting, *card, *history, *orders, *confirm)


def _nickname(call: AnyCall, seat: Seat, nickname: str) -> None:
    nickname = nickname.removeprefix("as ").removeprefix("= ")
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
