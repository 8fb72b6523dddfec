"""Keeps one conversation for each private channel, and checks who can read it before each use."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from forumhost.daemon import outbox
from forumhost.daemon.budget import (
    CONVERSATIONS,
    CONVERSATIONS_KEPT_FOR_SEATS,
    CONVERSATIONS_KEPT_FROM_ONLOOKERS,
)
from forumhost.daemon.hosted import Site
from forumhost.daemon.words import say
from forumhost.engine import addressing
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.forum import Doubt, Refused, Unavailable
from forumhost.store.rows import DROPPED, ConversationRow, Letter
from forumhost.text import Block, Phrase

MOST_FRESH_STARTS = 3


def usable(site: Site, letter: Letter, message: Message) -> ConversationRow | None:
    """The channel's conversation, if just the message's readers can read it."""
    row = site.store.conversation_for(site.name, letter.game, letter.channel)
    if not row:
        return None
    wanted = {user.id for user in message.readers}
    invited = set(msgspec.json.decode(row.readers, type=list[int]))
    who = message.title or ", ".join(user.name for user in message.readers)
    try:
        actual = site.forum.readers(row.place)
    except Refused as refusal:  # it may have been made public
        _leave(site, row, say("conversation.gone", who=who, reason=str(refusal)))
        return None
    if actual - invited - wanted:
        _leave(site, row, say("conversation.stranger", who=who))
        return None
    try:
        if actual != wanted:
            site.forum.set_readers(row.place, message.readers)
    except Refused as refusal:
        _leave(site, row, say("conversation.gone", who=who, reason=str(refusal)))
        return None
    except Doubt as doubt:
        raise Unavailable(str(doubt)) from None  # the next try looks again
    if invited != wanted:
        site.store.update(row, readers=msgspec.json.encode(sorted(wanted)))
    return row


def _leave(site: Site, row: ConversationRow, why: Block) -> None:
    """Its readers are told too, or they would go on sending their secrets there."""
    hosted = site.games.get(row.game)
    # It goes last, so it must not bring back a reader whom a later letter leaves out.
    last = outbox.message_of(site.store.unsent_in(site.name, row.game, row.channel)[-1])
    warning = [why, say("conversation.reply_here")]
    with site.store.transaction():
        site.store.update(row, current=0)
        notice = replace(last, kind=Kind.RECEIPT, body=warning, speakers=(), slot="left")
        outbox.add(site, row.game, notice)
        if hosted and row.channel != outbox.channel_to(hosted.hosts):
            outbox.tell_hosts(site, hosted, why)


def go_on_from_full(site: Site, place: str) -> None:
    """Nobody can write there any more, and it takes a letter to open the next conversation."""
    row = site.store.conversation_at(site.name, place)
    hosted = site.games.get(row.game) if row and row.current else None
    if not (row and hosted and (game := hosted.game)):
        return
    body = [say("conversation.full")]
    if chat := game.chat(outbox.chat_of(row.channel)):
        notice = addressing.to_chat(game, chat, Kind.NEWS, body)
    else:
        groups = [hosted.hosts, *(seat.users for seat in game.seats)]
        readers = next((group for group in groups if outbox.channel_to(group) == row.channel), [])
        notice = Message(Audience.USERS, Kind.NEWS, body, list(readers))
    with site.store.transaction():
        site.store.update(row, current=0)
        if notice.readers:
            outbox.add(site, row.game, notice)


def must_wait(site: Site, letters: Sequence[Letter], message: Message) -> bool:
    """Answers may not use up the new conversations that seats need.

    Onlookers wait, and so does a player who has spoilt one conversation after another.
    """
    hosted, head = site.games.get(letters[0].game), letters[0]
    if any(letter.kind not in (Kind.RECEIPT, Kind.RELAY) for letter in letters):
        return False
    is_welcome = not hosted or hosted.involves(message.readers[0])
    if is_welcome and site.store.conversations_had(head.game, head.channel) < MOST_FRESH_STARTS:
        return False
    return site.budget.left(CONVERSATIONS) <= CONVERSATIONS_KEPT_FROM_ONLOOKERS


def opened(site: Site, letter: Letter, message: Message, place: str) -> None:
    site.budget.spend(CONVERSATIONS)
    readers = msgspec.json.encode(sorted(user.id for user in message.readers))
    site.store.insert(
        ConversationRow(
            forum=site.name, place=place, game=letter.game, channel=letter.channel, readers=readers
        )
    )


def _invites_a_reply(block: Block) -> bool:
    return isinstance(block, Phrase) and block.key in (
        "chat.always",
        "chat.night",
        "conversation.full",
    )


def can_open_for_chat(site: Site, message: Message) -> bool:
    has_room = len(message.readers) <= site.forum.limits.max_recipients
    return has_room and site.budget.left(CONVERSATIONS) > CONVERSATIONS_KEPT_FOR_SEATS


def relay_instead(site: Site, letters: Sequence[Letter], messages: Sequence[Message]) -> bool:
    """Sends a chat that cannot have a conversation through its members' own. False for no chat."""
    hosted = site.games.get(letters[0].game)
    if not (messages[0].chat and site.forum.limits.has_conversations and hosted and hosted.game):
        return False
    groups = [hosted.hosts, *(seat.users for seat in hosted.game.seats)]
    with site.store.transaction():
        for letter, message in zip(letters, messages, strict=True):
            site.store.update(letter, state=DROPPED)
            how = say("conversation.relayed", chat=message.title, id=message.chat)
            body = [how if _invites_a_reply(block) else block for block in message.body]
            ids = {user.id for user in message.readers} - set(message.speakers)
            grouped = {user.id for group in groups for user in group}
            others = [[user] for user in message.readers if user.id not in grouped]
            for group in (*groups, *others):
                if group and all(user.id in ids for user in group):
                    # Such a forum's inboxes do not fill, so talk need not wait for a digest.
                    kind = Kind.RECEIPT if message.kind is Kind.RELAY else message.kind
                    copy = Message(Audience.USERS, kind, body, list(group))
                    outbox.add(site, letter.game, copy, label=letter.slot)
    return True
