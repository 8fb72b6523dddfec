"""Backups and spectators, and the chat that spectators share with the dead."""

from collections.abc import Iterable
from itertools import count

from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Member, Refusal
from forumhost.engine.state import Seat, Status
from forumhost.engine.words import say
from forumhost.markup import plain
from forumhost.posts import GUEST, User
from forumhost.text import Doc, listed

DEAD_CHAT = "dead"
LONGEST_LIST = 50


def places(game: AnyGame) -> dict[int, Seat]:
    """Counted from 1. Those who asked for a place have it, and the rest fill the gaps in order."""
    wishes = game.state.crowd.wishes
    asked = {wishes.get(seat.users[0].id, 0): seat for seat in game.seats}
    asked.pop(0, None)
    free = (place for place in count(1) if place not in asked)
    return asked | {next(free): seat for seat in game.seats if seat not in asked.values()}


def check_unspoiled(game: AnyGame, user: User, seat: Seat | None = None) -> None:
    """Whoever has left a seat knows only what that seat knows, and so may come back to it."""
    dealt = game.state.status is not Status.WAITING
    left = (
        former for other in game.seats if dealt and other is not seat for former in other.former
    )
    crowd = game.state.crowd
    barred = (GUEST, *crowd.spoiled, *(crowd.unseated if seat else ()))
    knows = user.id in (*barred, *(former.id for former in left))
    if knows or game.is_host(user) or game.seat_of(user):
        raise Refusal(say("replace.knows_too_much", name=user.name))


def strike_off(game: AnyGame, user: User) -> bool:
    """Whether they were a backup or a spectator."""
    crowd = game.state.crowd
    before = len(crowd.backups) + len(crowd.spectators)
    for people in (crowd.backups, crowd.spectators):
        people[:] = [other for other in people if other.id != user.id]
    crowd.turned_away = [other for other in crowd.turned_away if other != user.id]
    return len(crowd.backups) + len(crowd.spectators) < before


def add_backup(game: AnyGame, user: User) -> None:
    check_unspoiled(game, user)
    _enlist(game, user, game.state.crowd.backups)


def _enlist(game: AnyGame, user: User, present: list[User]) -> None:
    if any(other.id == user.id for other in present):
        raise Refusal(say("crowd.listed"))
    if len(present) >= LONGEST_LIST:
        raise Refusal(say("crowd.full"))
    strike_off(game, user)
    present.append(user)


def spoil(game: AnyGame, user: User) -> None:
    crowd = game.state.crowd
    crowd.backups = [other for other in crowd.backups if other.id != user.id]
    if user.id not in crowd.spoiled:
        crowd.spoiled.append(user.id)


def heard_the_dead(game: AnyGame, seats: Iterable[Seat]) -> Doc:
    """A warning for a host who is bringing these seats back."""
    chat = game.chat(DEAD_CHAT)
    heard = listed(seat.name for seat in seats if chat and seat.id in chat.members)
    return [say("crowd.heard", players=heard)] if heard else []


def update_dead_chat(game: AnyGame) -> None:
    if not game.options.dead_chat or not game.state.phases_begun:
        return
    dead = [seat for seat in game.seats if seat.users and game.variant.is_finished(game, seat)]
    spectators = game.state.crowd.spectators
    if dead or spectators or game.chat(DEAD_CHAT):
        game.open_chat(DEAD_CHAT, plain(say("crowd.chat")), dead, "always", for_the_dead=True)
    if chat := game.chat(DEAD_CHAT):
        chat.guests = list(spectators)
        for user in spectators:
            spoil(game, user)


# Commands


def _phrases(*nouns: str) -> list[str]:
    return [*nouns, *(f"in {link}{noun}" for noun in nouns for link in ("", "as ", "as a ", "to "))]


def commands() -> list[Command]:
    """For those with no seat."""
    backup, spectate = _phrases("backup", "sub", "replacement"), _phrases("spectate", "spectator")
    return [
        Command("backup", say("help.backup"), _back_up, (), Where.ANYWHERE, aliases=backup),
        Command("spectate", say("help.spectate"), _spectate, (), Where.ANYWHERE, aliases=spectate),
    ]


def _back_up(call: AnyCall) -> Doc:
    add_backup(call.game, call.said.author)
    return [say("crowd.backup", game=call.game.state.title)]


def _spectate(call: AnyCall) -> Doc:
    game, user = call.game, call.said.author
    if game.options.dead_chat and game.state.status is not Status.WAITING:
        # It may be a player's second account, and no host has seen it on the list.
        if not game.state.hosts:
            raise Refusal(say("crowd.too_late"))
        game.mention_to_hosts(say("crowd.asks", name=user.name), slot=f"spectator {user.id}")
        return [say("crowd.asked")]
    _enlist(game, user, game.state.crowd.spectators)
    return [say("crowd.spectator", game=game.state.title)]


def host_commands() -> list[Command]:
    return [
        Command("admit", say("help.admit"), _admit, [Member()], Where.ANYWHERE),
        Command("spoiled", say("help.spoiled"), _mark_spoiled, [Member()], Where.ANYWHERE),
    ]


def _admit(call: AnyCall, user: User) -> None:
    if call.game.seat_of(user) or call.game.is_host(user):
        raise Refusal(say("crowd.has_part", name=user.name))
    _enlist(call.game, user, call.game.state.crowd.spectators)


def _mark_spoiled(call: AnyCall, user: User) -> None:
    if call.game.seat_of(user):
        raise Refusal(say("crowd.has_part", name=user.name))
    spoil(call.game, user)
