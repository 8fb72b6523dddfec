"""Going back: to the start of a phase, or to before the deal. People and the clock go forward."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from forumhost.engine import addressing, crowd, phases, proof, summaries, tasks, timer
from forumhost.engine.commands import AnyCall, Command
from forumhost.engine.events import Past
from forumhost.engine.game import AnyGame, decoder
from forumhost.engine.messages import Audience, Kind
from forumhost.engine.params import Choice, Maybe, Recall, Refusal, Words
from forumhost.engine.state import Chat, Seat, State, Status, Timer
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.text import Block, Doc, Heading, Inline, Items, Phrase, listed

AnyState = State[Any, Any]

_KEPT = (
    *("title", "options", "hosts", "crowd", "locked"),
    *("time", "talk_clock", "last_post", "last_url"),
)
_KEPT_BY_A_SEAT = ("name", "users", "former", "nicknames", "activity")


def host_commands(game: AnyGame) -> Iterator[Command]:
    begun = game.state.phases_begun
    is_early = game.phase.number <= 1  # an adopted game may open in a later night
    if is_early and not any(phase.startswith("day") for phase in begun):
        yield Command("redeal", say("help.redeal"), _redeal, aliases=["re-deal"])
    if begun:
        params = [Choice(list(dict.fromkeys(begun)), "PHASE"), Maybe(Words(2000, "confirm"))]
        aliases = ["rollback to", "roll back", "roll back to", "rewind", "rewind to"]
        yield Command("rollback", say("help.rollback"), _roll_back, params, aliases=aliases)


def _redeal(call: AnyCall) -> None:
    game, now = call.game, call.game.state
    players = [seat for seat in now.seats if seat.users]
    blank: AnyState = State(
        variant=now.variant,
        rules_version=game.variant.rules_version,
        title=now.title,
        seed=hashlib.sha256(f"redeal {now.seed}".encode()).hexdigest(),
        options=now.options,
        data=game.variant.data(),
        hosts=now.hosts,
        seats=[Seat(index, seat.name, seat.users) for index, seat in enumerate(players)],
    )
    _go_back_to(game, blank, players)
    try:
        phases.start(game)
        if _dealt(blank) == _dealt(now) and (now.options.cast or not now.proof):
            raise UserError(plain(say("rewind.same_deal")))
    except UserError as error:
        game.state = now
        raise Refusal(f"{error}.") from None
    game.announce(say("rewind.redealt"))
    for seat in game.seats:
        game.tell(seat, say("rewind.old_role_void"))
    _close_chats(game, now.chats)
    phases.settle(game)  # before any other command in the same message


def _dealt(state: AnyState) -> object:
    return state.proof and msgspec.json.decode(state.proof, type=proof.Record).dealt


def _close_chats(game: AnyGame, chats: Iterable[Chat]) -> None:
    """A message to the hosts alone is what shuts the members out."""
    for chat in chats:
        if chat.hours != "never" and chat.id not in game.options.chat_links:
            empty = Chat(chat.id, chat.title, [])
            notice = say("rewind.chat_closed", chat=chat.title)
            game.mail.direct.append(addressing.to_chat(game, empty, Kind.NEWS, [notice]))


def _roll_back(call: AnyCall, phase: str, word: str | None) -> Doc | None:
    game = call.game
    if phase not in call.said.pasts:
        raise Recall(phase)
    past = call.said.pasts[phase]
    then = decoder(game.variant).decode(past.state)
    if game.state.rollback_offered != phase or not (word or "").lower().startswith("confirm"):
        game.state.rollback_offered = phase
        return [
            say("rewind.secrets", phase=phase),
            Items(list(_secrets_since(game, past)) or [say("rewind.no_secrets")]),
            *crowd.heard_the_dead(game, (seat for seat in then.seats if seat.shown_alive)),
            say("rewind.confirm", phase=phase),
        ]
    _play_again(game, then)
    return None


def _play_again(game: AnyGame, then: AnyState) -> None:
    now, notice = game.state, say("rewind.notice", phase=str(then.phase))
    cards = [game.variant.role_card(game, seat) for seat in now.seats]
    for seat in now.seats[len(then.seats) :]:
        now.crowd.unseated += [user.id for user in (*seat.users, *seat.former)]
        game.write_to(seat.users, notice, say("replace.unseated"))
    _go_back_to(game, then, now.seats)
    then.status = now.status
    for seat, present, had in zip(then.seats, now.seats, cards, strict=False):
        seat.history, seat.confirmed = present.history, present.confirmed
        seat.activity.posts_today = 0
        if game.variant.writes_to_every_seat(game) and not game.variant.is_finished(game, seat):
            # An order must be sent again, and nobody reads a locked thread.
            game.tell(seat, notice, say("rewind.again"))
        if (card := game.variant.role_card(game, seat)) != had:
            game.tell(seat, say("rewind.card"), *card)
    for chat in then.chats:
        chat.readers = next((each.readers for each in now.chats if each.id == chat.id), [])
    _close_chats(game, (chat for chat in now.chats if not game.chat(chat.id)))
    then.journal += [e for e in now.journal[len(then.journal) :] if _key(e[1]) == notice.key]
    game.record(notice)
    tasks.reconsider(game)
    game.mail.new_phase = True
    game.announce(notice, say("rewind.again"))
    if then.status is Status.PAUSED:
        then.timer.length = game.variant.length(game)
        game.announce(*game.variant.roll_call(game), say("host.paused"))
    else:
        timer.restart(game, game.variant.length(game))
        game.announce(Heading(then.phase.title), *summaries.phase_start(game, is_new=True))


def _key(block: Block) -> str:
    return block.key if isinstance(block, Phrase) else ""


def _secrets_since(game: AnyGame, past: Past) -> Iterator[Inline]:
    epitaphs = [seat.epitaph for seat in game.seats if seat.epitaph]
    for message in past.messages:
        for block in message.body if message.audience is Audience.THREAD else ():
            is_flip = block in epitaphs or _key(block).startswith("death.")
            if is_flip and message.kind is not Kind.STATUS:
                yield say("rewind.sent", to=say("rewind.thread"), text=plain(block))
        players = [user.name for user in message.readers if not game.is_host(user)]
        if players and message.audience is not Audience.HOSTS and message.kind is not Kind.RELAY:
            text = " ".join(plain(*message.body).split())
            yield say("rewind.sent", to=listed(players), text=text)


def _go_back_to(game: AnyGame, then: AnyState, people: list[Seat]) -> None:
    now = game.state
    for name in _KEPT:
        setattr(then, name, getattr(now, name))
    for seat, present in zip(then.seats, people, strict=False):
        for name in _KEPT_BY_A_SEAT:
            setattr(seat, name, getattr(present, name))
    # These must go on rising, since messages that cite them may still be on their way.
    then.timer = Timer(now.timer.serial + 1)
    then.decisions_asked = now.decisions_asked
    then.counts.revision = then.counts.idle = now.counts.revision + 1
    then.catching_up = False
    game.state, game.ending = then, False
