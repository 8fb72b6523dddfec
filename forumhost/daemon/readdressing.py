"""Changes who a waiting letter goes to, when that is no longer who it was written for."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from forumhost.daemon import outbox
from forumhost.daemon.hosted import Hosted, Site
from forumhost.daemon.words import say
from forumhost.engine import AnyGame, addressing, summaries
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.posts import User
from forumhost.store.rows import DROPPED, WAITING, Letter
from forumhost.text import listed


def cut_off(site: Site, hosted: Hosted, leavers: set[int]) -> None:
    """Nothing more goes to whoever has left the game, nor the dead's talk to the revived."""
    game = hosted.game
    assert game
    for letter, message in _waiting(site, hosted):
        readers = [user for user in message.readers if user.id not in leavers]
        if (chat := game.chat(message.chat)) and chat.for_the_dead:
            readers = [user for user in readers if game.is_in(chat, user) or game.is_host(user)]
        if len(readers) == len(message.readers):
            continue
        if message.kind is Kind.ROLE and not readers:  # the game still waits for that seat
            readers = _heirs(game, message.readers[0])
        if readers:
            message = replace(message, readers=readers)
            content, channel = msgspec.json.encode(message), outbox.channel_of(message)
            site.store.update(letter, message=content, channel=channel, not_before=0, note="")
        else:
            site.store.update(letter, state=DROPPED)


def _heirs(game: AnyGame, leaver: User) -> list[User]:
    seats = (seat for seat in game.seats if any(user.id == leaver.id for user in seat.former))
    return [user for seat in seats for user in seat.users]


def hand_over(site: Site, hosted: Hosted, former: Sequence[User]) -> None:
    """To the game's present hosts: the mail that waits, the state of play and the chats."""
    game, hosts = hosted.game, hosted.hosts
    assert game
    mail = {}  # a letter to many hosts is stored once for each group of them
    for letter, message in _waiting(site, hosted) if hosts else ():
        if message.audience is Audience.HOSTS:
            site.store.update(letter, state=DROPPED)
            copy = replace(message, readers=hosts)
            mail[msgspec.json.encode(copy)] = copy, letter.slot
    for message, label in mail.values():
        outbox.add(site, hosted.name, message, label)
    cut_off(site, hosted, {user.id for user in former} - hosted.people)
    notice = say("hosts.changed", hosts=listed((host.name for host in hosts), say("hosts.none")))
    outbox.tell_hosts(site, hosted, notice, *summaries.for_hosts(game))
    for chat in game.state.chats:
        # Sending is what changes a conversation's readers.
        message = addressing.to_chat(game, chat, Kind.NEWS, [notice])
        if message.readers and site.store.conversation_for(
            site.name, hosted.name, outbox.channel_of(message)
        ):
            outbox.add(site, hosted.name, message)


def _waiting(site: Site, hosted: Hosted) -> Iterator[tuple[Letter, Message]]:
    for letter in site.store.unsent_of(site.name, hosted.name):
        if letter.state == WAITING:
            yield letter, outbox.message_of(letter)


def one_by_one(site: Site, letters: Sequence[Letter], messages: Sequence[Message]) -> None:
    """A forum refuses a whole PM if one of its readers takes none."""
    with site.store.transaction():
        for letter, message in zip(letters, messages, strict=True):
            site.store.update(letter, state=DROPPED)
            for reader in message.readers:
                outbox.add(site, letter.game, replace(message, readers=[reader]), letter.slot)
