"""Turns what a step has said into addressed messages, in the order in which they should go."""

from collections.abc import Iterable, Iterator

from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Audience, Kind, Mail, Message, Output
from forumhost.engine.state import Chat, Status
from forumhost.engine.words import say
from forumhost.posts import User
from forumhost.text import Doc, Link, listed


def flush(game: AnyGame, output: Output) -> None:
    chats = list(_chat_messages(game))
    mail, state = game.mail, game.state
    game.mail = Mail()
    output.votes += mail.votes
    if not state.catching_up:
        _address(game, mail, chats, output)
    if mail.new_phase:
        output.phase_starts.append((str(state.phase), game.save()))


def _address(game: AnyGame, mail: Mail, chats: list[Message], output: Output) -> None:
    state = game.state
    private = list(_private_messages(game, mail)) if mail.private or mail.deals_roles else []
    public = list(_public_messages(game, mail))
    output.messages += mail.direct
    output.messages += private + public if mail.private_first else public + private
    output.messages += chats  # last, or the wait for the post would show how many there are
    if mail.hosts and state.hosts:
        kind = Kind.QUESTION if mail.asks_hosts else Kind.NEWS
        output.messages.append(
            Message(Audience.HOSTS, kind, mail.hosts, list(state.hosts), ref=state.decisions_asked)
        )


def _public_messages(game: AnyGame, mail: Mail) -> Iterator[Message]:
    state = game.state
    was_locked, state.locked = state.locked, _should_lock(game)
    if state.locked and not was_locked:
        yield Message(Audience.THREAD, Kind.LOCK)
    if mail.starts_timer:
        yield Message(Audience.THREAD, Kind.ANNOUNCEMENT, mail.public, ref=state.timer.serial)
    elif mail.public:
        yield Message(Audience.THREAD, Kind.NEWS, mail.public)
    if was_locked and not state.locked:
        yield Message(Audience.THREAD, Kind.UNLOCK)


def _should_lock(game: AnyGame) -> bool:
    if game.state.status in (Status.WAITING, Status.OVER) or not game.variant.may_lock(game):
        return False
    return not game.variant.thread_is_open(game)


def _private_messages(game: AnyGame, mail: Mail) -> Iterator[Message]:
    kind = Kind.ROLE if mail.deals_roles else Kind.NEWS
    for seat in game.seats:
        if body := mail.private.get(seat.id, []):
            seat.history += body
        if mail.deals_roles and (card := game.variant.role_card(game, seat)):
            body = [*card, *body, say("role.confirm")]
        if seat.users and body:
            yield Message(Audience.USERS, kind, body, list(seat.users))


def _chat_messages(game: AnyGame) -> Iterator[Message]:
    for chat in game.state.chats:
        body = game.mail.chats.get(chat.id, [])
        readers = [user.id for user in game.readers(chat)]
        if not body and readers == chat.readers:
            continue
        members = game.members(chat)
        link = game.options.chat_links.get(chat.id)
        if readers != chat.readers and game.state.status is not Status.OVER:
            joined, chat.readers = set(readers) - set(chat.readers), readers
            how = say("chat.link", link=Link(link, link)) if link else say(f"chat.{chat.hours}")
            present = listed(
                [*(seat.name for seat in members), *(user.name for user in chat.guests)],
                say("nobody"),
            )
            # Sent even if someone has only left, since sending is what shuts them out.
            notice = say("chat.members", chat=chat.title, players=present)
            body = [notice, how, *body] if joined else [notice, *body]
        if link:
            for seat in members if body else ():
                game.tell(seat, *body)
            for guest in chat.guests if body else ():
                game.write_to([guest], *body)
        elif body and (readers or chat.for_the_dead):
            yield to_chat(game, chat, Kind.NEWS, body)


def to_chat(
    game: AnyGame, chat: Chat, kind: Kind, body: Doc, speaker: Iterable[User] = ()
) -> Message:
    """`speaker` is left out where the message has to be sent to each reader apart."""
    readers = [*game.readers(chat), *game.state.hosts]
    return Message(
        Audience.CHAT, kind, body, readers, chat.id, chat.title, speakers=[u.id for u in speaker]
    )
