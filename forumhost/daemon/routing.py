"""Decides which game a PM belongs to. It never guesses."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from forumhost.daemon import inputs, outbox
from forumhost.daemon.hosted import Hosted, Site
from forumhost.daemon.words import say
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.posts import PrivateMessage
from forumhost.store.rows import ConversationRow, Source
from forumhost.text import Block, Code, listed


def route(site: Site, pm: PrivateMessage, lines: Sequence[str]) -> bool:
    """Whether the PM was surely meant for a game. Any other must stay in the inbox."""
    has_command = any(line.startswith("/") for line in lines)
    conversation, named = _conversation_of(site, pm), game_named(site, pm)
    games = site.games | site.set_aside
    theirs = [hosted for hosted in games.values() if hosted.involves(pm.author)]
    typed = {found[1].casefold() for line in lines if (found := inputs.GAME_LINE.fullmatch(line))}
    if typed:
        fitting = [hosted for name, hosted in games.items() if typed == {name.casefold()}]
    elif not named:
        fitting = theirs
    elif named in games and (has_command or not theirs or games[named].involves(pm.author)):
        fitting = [games[named]]
    else:
        is_talk = conversation and outbox.chat_of(conversation.channel) and not has_command
        if theirs and not is_talk:  # it may be an order for another game of theirs
            why = "pm.not_your_game" if named in games else "pm.game_over"
            _ask_which(site, pm, theirs, say(why, game=named))
        return True
    if len(fitting) == 1:
        _deliver(site, fitting[0], pm, conversation)
        return bool(named) or has_command
    if any(pm.time >= hosted.row.created for hosted in theirs):
        _ask_which(site, pm, theirs, say("pm.two_games" if len(typed) > 1 else "pm.which_game"))
    return False


def _ask_which(site: Site, pm: PrivateMessage, games: Iterable[Hosted], why: Block) -> None:
    choices = listed(Code(f"/game {each.name}") for each in games)
    reply(site, pm, why, say("pm.name_the_game", choices=choices), slot="which game")


def game_named(site: Site, pm: PrivateMessage) -> str:
    """By the conversation that the PM is in, or else by its subject."""
    if (conversation := _conversation_of(site, pm)) and conversation.game:
        return conversation.game
    return next(filter(site.store.game, re.findall(r"\[([\w-]+)\]", pm.subject)), "")


def _conversation_of(site: Site, pm: PrivateMessage) -> ConversationRow | None:
    return site.store.conversation_at(site.name, pm.conversation) if pm.conversation else None


def _deliver(
    site: Site, hosted: Hosted, pm: PrivateMessage, conversation: ConversationRow | None
) -> None:
    if pm.time < hosted.row.created:
        return
    written = inputs.Written(pm.author, pm.html)
    if conversation and conversation.game == hosted.name:
        written.chat = outbox.chat_of(conversation.channel)
        written.heard = bool(written.chat and conversation.current)
    elif not pm.conversation:
        written.subject = pm.subject
    inputs.add(site.store, hosted.name, written, pm.time, Source.PM, pm.id)


def reply(site: Site, pm: PrivateMessage, *body: Block, slot: str = "") -> None:
    """Answer a PM that belongs to no game, in its own conversation, which costs no new one."""
    message = Message(Audience.USERS, Kind.RECEIPT, body, [pm.author], slot=slot)
    if pm.conversation and not _conversation_of(site, pm):
        readers = msgspec.json.encode([pm.author.id])
        channel = outbox.channel_of(message)
        site.store.insert(
            ConversationRow(
                forum=site.name, place=pm.conversation, game="", channel=channel, readers=readers
            )
        )
    outbox.add(site, "", message)
