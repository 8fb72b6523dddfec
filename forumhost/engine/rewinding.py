"""Going back: to the start of a phase, or to before the deal. People and the clock go forward."""

import hashlib
from collections.abc import Iterator
from typing import Any

from forumhost.engine import crowd, phases, summaries, tasks, timer
from forumhost.engine.commands import AnyCall, Command
from forumhost.engine.events import Past
from forumhost.engine.game import AnyGame, decoder
from forumhost.engine.messages import Audience, Kind
from forumhost.engine.params import Choice, Maybe, Recall, Refusal, Text
from forumhost.engine.state import Seat, State, Timer
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.text import Doc, Heading, Inline, Items, listed

AnyState = State[Any, Any]

_KEPT = ("title", "options", "hosts", "crowd", "locked", "time", "talk_clock", "last_post")
_KEPT_BY_A_SEAT = ("name", "users", "former", "nicknames", "activity")


def host_commands(game: AnyGame) -> Iterator[Command]:
    begun = game.state.phases_begun
    if not any(phase.startswith("day") for phase in begun):
        yield Command("redeal", say("help.redeal"), _redeal, aliases=["re-deal"])
    if begun:
        params = [Choice(list(dict.fromkeys(begun)), "PHASE"), Maybe(Text(200, "confirm"))]
        yield Command("rollback", say("help.rollback"), _roll_back, params, aliases=["rewind"])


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
    except UserError as error:
        game.state = now
        raise Refusal(f"{error}.") from None
    game.announce(say("rewind.redealt"))
    for seat in game.seats:
        game.tell(seat, say("rewind.old_role_void"))


def _roll_back(call: AnyCall, phase: str, word: str | None) -> Doc | None:
    game = call.game
    if phase not in call.said.pasts:
        raise Recall(phase)
    past = call.said.pasts[phase]
    then = decoder(game.variant).decode(past.state)
    if game.state.rollback_offered != phase or not (word or "").lower().startswith("confirm"):
        game.state.rollback_offered = phase
        secrets = Items(list(_secrets_since(game, then, past)) or [say("rewind.no_secrets")])
        return [say("rewind.secrets", phase=phase), secrets, say("rewind.confirm", phase=phase)]
    now = game.state
    for user in (user for seat in now.seats[len(then.seats) :] for user in seat.users):
        crowd.spoil(game, user)
    _go_back_to(game, then, now.seats)
    for seat, present in zip(then.seats, now.seats, strict=False):
        seat.history = [*present.history, say("rewind.notice", phase=phase)]
        seat.confirmed, seat.activity.posts_today = present.confirmed, 0
    for chat in then.chats:
        chat.readers = next((each.readers for each in now.chats if each.id == chat.id), [])
    game.record(say("rewind.notice", phase=phase))
    tasks.reconsider(game)
    timer.restart(game, game.variant.length(game))
    game.mail.new_phase = True
    game.announce(say("rewind.notice", phase=phase), say("rewind.again"), Heading(then.phase.title))
    game.announce(*summaries.phase_start(game, is_new=True))
    return None


def _secrets_since(game: AnyGame, then: AnyState, past: Past) -> Iterator[Inline]:
    for seat, earlier in zip(game.seats, then.seats, strict=False):
        if earlier.shown_alive and not seat.shown_alive:
            yield say("rewind.sent", to=say("rewind.thread"), text=seat.epitaph)
    for message in past.messages:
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
