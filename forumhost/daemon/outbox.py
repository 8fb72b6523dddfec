"""Puts messages into the outbox, in pieces that the forum will take."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from forumhost.daemon.hosted import Hosted, Site
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.markup import plain
from forumhost.posts import User
from forumhost.store.rows import DROPPED, WAITING, Letter
from forumhost.text import Block, Doc, Items, Quote, Spoiler, Table

T = TypeVar("T")

THREAD = "thread"
ROOM_FOR_DEADLINES = 500  # characters, as they are filled in only on sending
RECEIPTS_SPARED = 9
WEIGHTY = (Kind.ANNOUNCEMENT, Kind.ROLE, Kind.NEWS)  # nothing that follows makes up for these
_DECODER = msgspec.json.Decoder(Message)


def channel_of(message: Message) -> str:
    if message.audience is Audience.THREAD:
        return THREAD
    if message.audience is Audience.CHAT:
        return f"chat {message.chat}"
    return channel_to(message.readers)


def channel_to(users: Sequence[User]) -> str:
    return "users " + " ".join(str(user_id) for user_id in sorted(user.id for user in users))


def chat_of(channel: str) -> str:
    return channel.removeprefix("chat ") if channel.startswith("chat ") else ""


def message_of(letter: Letter) -> Message:
    return _DECODER.decode(letter.message)


def tell_hosts(site: Site, hosted: Hosted, *body: Block) -> None:
    if hosts := hosted.hosts:
        add(site, hosted.name, Message(Audience.HOSTS, Kind.NEWS, body, hosts))


def add(site: Site, game: str, message: Message, label: str = "") -> list[Letter]:
    """`label` is stored in place of a slot, to find the letters by. It replaces nothing."""
    if message.kind is Kind.GREETING and not site.forum.limits.has_conversations:
        return []
    if message.kind is Kind.ANNOUNCEMENT:
        site.store.drop_waiting(site.name, game, THREAD, "count")
    letters = []
    for addressed in _by_recipients(site, message):
        channel = channel_of(addressed)
        if message.slot:
            _supersede(site, game, channel, addressed)
        if message.kind in WEIGHTY:  # if it is held up too, the hosts must hear of that now
            site.store.retry_now(site.name, game, channel)
        for part in _by_length(site, addressed):
            letter = Letter(
                forum=site.name,
                game=game,
                channel=channel,
                kind=part.kind,
                slot=part.slot or label,
                message=msgspec.json.encode(part),
            )
            site.store.insert(letter)
            letters.append(letter)
    return letters


def _supersede(site: Site, game: str, channel: str, message: Message) -> None:
    """A few unlike receipts are spared, as one of them may be the only word of a refusal."""
    if message.kind is not Kind.RECEIPT:
        site.store.drop_waiting(site.name, game, channel, message.slot)
        return
    content, waiting = msgspec.json.encode(message), site.store.unsent_in(site.name, game, channel)
    older = [each for each in waiting if each.slot == message.slot and each.state == WAITING]
    for age, letter in enumerate(reversed(older)):
        if age >= RECEIPTS_SPARED or letter.message == content:
            site.store.update(letter, state=DROPPED)


def _by_recipients(site: Site, message: Message) -> Iterator[Message]:
    most = site.forum.limits.max_recipients
    if len(message.readers) <= most or (message.chat and site.forum.limits.has_conversations):
        yield message
        return
    for start in range(0, len(message.readers), most):
        yield replace(message, readers=message.readers[start : start + most])


def fits(site: Site, text: str) -> bool:
    return len(text) + ROOM_FOR_DEADLINES <= site.forum.limits.max_characters


def _by_length(site: Site, message: Message) -> list[Message]:
    """Only the last part starts a timer, so that the whole is on the forum by then."""
    *first, last = _pieces(site, message.body)
    kind = Kind.NEWS if message.kind in (Kind.ANNOUNCEMENT, Kind.QUESTION) else message.kind
    return [
        *(replace(message, kind=kind, body=body) for body in first),
        replace(message, body=last),
    ]


def _pieces(site: Site, body: Doc) -> list[Doc]:
    if fits(site, site.forum.markup.render(body)):
        return [body]
    halves = _halves(body) if len(body) > 1 else [[half] for half in _halve(body[0])]
    return [piece for half in halves for piece in _pieces(site, half)]


def _halve(block: Block) -> list[Block]:
    match block:
        case Table(header, rows) if len(rows) > 1:
            return [Table(header, half) for half in _halves(rows)]
        case Items(items) if len(items) > 1:
            return [Items(half) for half in _halves(items)]
        case Spoiler(title, body):
            parts = _halves(body) if len(body) > 1 else [[half] for half in _halve(body[0])]
            return [Spoiler(title, part) for part in parts]
        case Quote(text):
            return [Quote("".join(half)) for half in _halves(text)]
        case _:
            return ["".join(half) for half in _halves(plain(block))]


def _halves(whole: Sequence[T]) -> list[Sequence[T]]:
    middle = len(whole) // 2
    return [whole[:middle], whole[middle:]]
