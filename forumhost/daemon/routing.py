"""Decides which game a PM belongs to. It never guesses."""

import re
from collections.abc import Iterable

import msgspec

from forumhost.daemon import inputs, outbox
from forumhost.daemon.hosted import Hosted, Site
from forumhost.daemon.words import say
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.posts import PrivateMessage
from forumhost.store.rows import ConversationRow, Source
from forumhost.text import Block, Code, listed


def route(site: Site, pm: PrivateMessage) -> bool:
    """Whether the PM was surely meant for a game. Any other must stay in the inbox."""
    body = inputs.body_of(pm.html)
    lines = body.lines if body else ()
    conversation = (
        site.store.conversation_at(site.name, pm.conversation) if pm.conversation else None
    )
    theirs = {h.name.casefold(): h for h in site.games.values() if h.involves(pm.author)}
    typed = next((found[1] for line in lines if (found := inputs.GAME_LINE.fullmatch(line))), "")
    if typed:
        hosted = next(
            (h for h in site.games.values() if h.name.casefold() == typed.casefold()), None
        )
    elif named := (conversation and conversation.game) or _game_in_subject(site, pm.subject):
        hosted = site.games.get(named) or _set_aside(site, named)
        if not hosted:
            is_talk = conversation and outbox.chat_of(conversation.channel)
            if theirs and not is_talk:  # it may be an order for their new game
                _ask_which(site, pm, theirs.values(), say("pm.game_over", game=named))
            return True
    else:
        hosted = next(iter(theirs.values())) if len(theirs) == 1 else None
    if hosted:
        _deliver(site, hosted, pm, conversation)
        return bool(typed or named or any(line.startswith("/") for line in lines))
    if any(pm.time >= each.row.created for each in theirs.values()):
        _ask_which(site, pm, theirs.values(), say("pm.which_game"))
    return False


def _set_aside(site: Site, name: str) -> Hosted | None:
    """An unfinished game that was taken out of the config still has its PMs kept."""
    row = site.store.game(name)
    return Hosted(row) if row and not row.retired and row.forum == site.name else None


def _ask_which(site: Site, pm: PrivateMessage, games: Iterable[Hosted], why: Block) -> None:
    choices = listed(Code(f"/game {each.name}") for each in games)
    reply(site, pm, why, say("pm.name_the_game", choices=choices), slot="which game")


def _game_in_subject(site: Site, subject: str) -> str:
    return next(
        (name for name in re.findall(r"\[([\w-]+)\]", subject) if site.store.game(name)), ""
    )


def _deliver(
    site: Site, hosted: Hosted, pm: PrivateMessage, conversation: ConversationRow | None
) -> None:
    if pm.time < hosted.row.created:
        return
    written = inputs.Written(pm.author, pm.html)
    if conversation and conversation.game == hosted.name:
        written.chat, written.heard = (
            outbox.chat_of(conversation.channel),
            bool(conversation.current),
        )
    elif not pm.conversation:
        written.subject = pm.subject
    inputs.add(site.store, hosted.name, written, pm.time, Source.PM, pm.id)


def reply(site: Site, pm: PrivateMessage, *body: Block, slot: str = "") -> None:
    """Answer a PM that belongs to no game, in its own conversation, which costs no new one."""
    message = Message(Audience.USERS, Kind.RECEIPT, body, [pm.author], slot=slot)
    if pm.conversation and not site.store.conversation_at(site.name, pm.conversation):
        readers = msgspec.json.encode([pm.author.id])
        channel = outbox.channel_of(message)
        site.store.insert(
            ConversationRow(
                forum=site.name, place=pm.conversation, game="", channel=channel, readers=readers
            )
        )
    outbox.add(site, "", message)
