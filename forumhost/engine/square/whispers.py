"""Whispers, which are asked for in public, and short notes between neighbours, which are not."""

import re
from collections.abc import Iterator, Sequence

from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Maybe, Player, Refusal, Text
from forumhost.engine.player_commands import relay
from forumhost.engine.square import circle
from forumhost.engine.square.words import say
from forumhost.engine.state import Chat, Seat
from forumhost.markup import plain
from forumhost.text import Doc, Inline, Quote, listed

_PREFIX = "whisper-"
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_CHARACTERS_A_WORD = 20  # so that words run together do not get round the limit


def commands(game: AnyGame, seat: Seat) -> Iterator[Command]:
    if game.options.whispers:
        other = Player([s for s in circle.seated(game) if s is not seat], say("whisper.who"))
        yield Command(
            "whisper",
            say("help.whisper"),
            _whisper,
            [other, Maybe(Text())],
            Where.ANYWHERE,
            phrases=["whisper", "I whisper", "I whisper to", "I whisper with"],
        )
        yield Command(
            "accept",
            say("help.accept"),
            _accept,
            [Maybe(other)],
            Where.THREAD,
            phrases=["I accept"],
        )
    if most := game.options.neighbour_words:
        neighbour = Player(circle.neighbours(game, seat), say("neighbour.who"))
        yield Command(
            "neighbour",
            say("help.neighbour", most=most),
            _pass_note,
            [neighbour, Text(most * _CHARACTERS_A_WORD)],
            aliases=["neighbor"],
        )


def _pair(one: Seat, other: Seat) -> tuple[int, int]:
    return min(one.id, other.id), max(one.id, other.id)


def _chat_id(one: Seat, other: Seat) -> str:
    """The same each time, so that the pair's conversation is reused."""
    return _PREFIX + "-".join(str(seat + 1) for seat in _pair(one, other))


def _open_chats(game: AnyGame) -> list[Chat]:
    return [c for c in game.state.chats if c.id.startswith(_PREFIX) and c.hours != "never"]


def _whisper(call: AnyCall, other: Seat, text: str | None) -> Doc:
    game, requests = call.game, call.game.state.square.today.requests
    if not call.said.post:
        chat = game.chat(_chat_id(call.seat, other))
        if not chat or chat.hours == "never":
            raise Refusal(say("whisper.not_open", player=other.name))
        if not text:
            raise Refusal(say("whisper.empty"))
        relay(game, chat, call.said.author, text)
    elif (other.id, call.seat.id) in requests:
        _accept(call, other)
    elif (call.seat.id, other.id) not in requests:
        requests.append((call.seat.id, other.id))
    return []


def _accept(call: AnyCall, asker: Seat | None) -> None:
    game, seat, today = call.game, call.seat, call.game.state.square.today
    askers = [s for s in circle.seated(game) if (s.id, seat.id) in today.requests]
    if asker is None and len(askers) == 1:
        asker = askers[0]
    if asker is None or asker not in askers:
        waiting = listed((each.name for each in askers), say("none"))
        raise Refusal(say("whisper.not_asked", waiting=waiting))
    today.requests.remove((asker.id, seat.id))
    if _pair(seat, asker) not in today.whispers:
        today.whispers.append(_pair(seat, asker))
    chat_id, pair = _chat_id(seat, asker), _named(game, _pair(seat, asker))
    title = plain(say("whisper.title", pair=pair))
    game.open_chat(chat_id, title, [seat, asker], "always", for_the_dead=True)
    game.tell_chat(chat_id, say("whisper.open", pair=pair, phase=str(game.phase)))


def end(game: AnyGame, speaker: Seat | None = None) -> None:
    """The whispers of one who has spoken in public, or at dusk everyone's."""
    for chat in _open_chats(game):
        if speaker is None or speaker.id in chat.members:
            chat.hours = "never"
            # It names the pair, since a relayed whisper shares its conversation with others.
            pair = _named(game, chat.members)
            spoke = speaker and say("whisper.spoke", player=speaker.name, pair=pair)
            game.tell_chat(chat.id, spoke or say("whisper.dusk", pair=pair))


def _named(game: AnyGame, pair: Sequence[int]) -> Inline:
    return say("whisper.pair", one=game.seats[pair[0]].name, other=game.seats[pair[1]].name)


def record(game: AnyGame) -> Inline:
    """Empty if nobody has whispered today."""
    pairs = listed(_named(game, pair) for pair in game.state.square.today.whispers)
    return pairs and say("whisper.record", pairs=pairs)


def _pass_note(call: AnyCall, neighbour: Seat, text: str) -> Doc:
    game, notes = call.game, call.game.state.square.today.notes
    route = call.seat.id, neighbour.id
    left = game.options.neighbour_words - sum(note[2] for note in notes if note[:2] == route)
    words = max(len(_WORD.findall(text)), -(-len(text) // _CHARACTERS_A_WORD))
    if words > left:
        raise Refusal(say("neighbour.too_long", words=words, left=left, player=neighbour.name))
    notes.append((*route, words))
    game.tell(neighbour, say("neighbour.from", player=call.seat.name), Quote(text))
    game.record(say("neighbour.record", sender=call.seat.name, player=neighbour.name, text=text))
    return [say("neighbour.sent", player=neighbour.name, left=left - words)]
