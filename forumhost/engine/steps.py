"""The engine's way in: make or load a game, and apply one input to it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from forumhost import plugins
from forumhost.engine import (
    addressing,
    crowd,
    hearing,
    phases,
    post_limits,
    prods,
    signups,
    summaries,
    tasks,
    timer,
    voting,
)
from forumhost.engine.events import CaughtUp, Delivered, Event, Opened, Said, Undeliverable
from forumhost.engine.game import AnyGame, Game, decoder
from forumhost.engine.messages import Audience, Kind, Message, Output
from forumhost.engine.options import Options
from forumhost.engine.state import FORMAT_VERSION, Seat, State, Status
from forumhost.engine.variant import Variant
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.text import Quote


def new_game(
    variant: Variant[Any, Any],
    options: Options,
    *,
    title: str,
    seed: str,
    hosts: Sequence[User],
    seats: Sequence[Seat],
) -> AnyGame:
    """`seed` is 64 hex digits. The first input must be `Opened`."""
    state = State(
        variant=variant.name,
        rules_version=variant.rules_version,
        title=title,
        seed=seed,
        options=options,
        data=variant.data(),
        hosts=list(hosts),
        seats=list(seats),
    )
    return Game(variant, state)


class _Label(msgspec.Struct):
    version: int
    variant: str = ""


def load_game(saved: bytes) -> AnyGame:
    label = msgspec.json.decode(saved, type=_Label)
    if label.version != FORMAT_VERSION:
        raise UserError(f"its format, {label.version}, needs another release of forumhost")
    variant = plugins.variant(label.variant)
    return Game(variant, decoder(variant).decode(saved))


def apply(game: AnyGame, event: Event) -> Output:
    """What falls due up to the input's time happens first, so a vote at the deadline is late."""
    output = Output()
    while (due := next_due(game)) is not None and due <= event.time:
        _advance(game, due)
        _wake(game)
        _finish_step(game, output)
    _advance(game, event.time)
    match event:
        case Said() if event.time < game.state.time or event.too_large:
            hearing.set_aside(game, event)
        case Said():
            signups.seat_the_turned_away(game)  # the hosts may have added seats
            hearing.hear(game, event)
        case Opened():
            _open(game, event)
        case CaughtUp():
            game.state.catching_up = False
            timer.start(game, event.time)
            game.state.ballot.unshown.clear()
            game.tell_hosts(say("host.adopted"), *summaries.state_of_play(game))
            game.state.counts.idle = game.state.counts.revision
        case Delivered():
            _note_delivery(game, event)
        case Undeliverable():
            _note_failure(game, event)
    _finish_step(game, output)
    return output


def _advance(game: AnyGame, time: float) -> None:
    prods.pass_time(game, time)
    game.state.time = max(game.state.time, time)


def next_due(game: AnyGame) -> float | None:
    """When the game next needs a `Tick`, if nothing is said before."""
    if game.state.status is not Status.RUNNING or game.state.catching_up:
        return None
    state = game.state
    moments = [state.timer.deadline, *state.timer.reminders[:1], *prods.moments(game)]
    if state.tasks:
        moments += tasks.moments(game)
    if state.counts.due is not None and timer.is_open(game):
        moments.append(state.counts.due)
    return min([moment for moment in moments if moment is not None], default=None)


def _wake(game: AnyGame) -> None:
    clock = game.state.timer
    tasks.handle_overdue(game)
    if clock.deadline is not None and clock.deadline <= game.state.time:
        phases.reach_deadline(game)
        return
    prods.handle_overdue(game)
    if clock.reminders and clock.reminders[0] <= game.state.time:
        del clock.reminders[0]
        _remind(game)


def _remind(game: AnyGame) -> None:
    """Only the thread is reminded: a PM to those who have not acted would show who can."""
    notice = say("phase.reminder", phase=game.phase.title, deadline=game.deadline)
    post_limits.remind(game)
    if game.state.confirming:
        notice = say("status.unconfirmed", players=summaries.names(summaries.unconfirmed(game)))
    if rule := game.variant.voting(game):
        voting.post_count(game, rule, notice)
    else:
        game.mail.direct.append(Message(Audience.THREAD, Kind.COUNT, [notice], slot="count"))


def _finish_step(game: AnyGame, output: Output) -> None:
    if game.state.tasks:  # a death that a command left to a task changes the vote
        phases.settle(game)
    state = game.state
    is_open = timer.is_open(game)
    rule = game.variant.voting(game) if is_open and not state.catching_up else None
    if rule and state.counts.revision != state.counts.idle:
        rule.review(game)
    if (
        is_open
        and game.variant.ends_when_all_have_acted(game)
        and not game.variant.yet_to_act(game)
    ):
        game.end_phase()
    if rule and not game.ending:
        voting.post_count_if_owed(game, rule)
    else:
        state.counts.due = None
    signups.start_if_full(game)
    phases.settle(game)
    crowd.update_dead_chat(game)
    addressing.flush(game, output)


def _open(game: AnyGame, event: Opened) -> None:
    if event.adopt:
        game.state.catching_up = True
        phases.start(game, event.adopt)
        phases.settle(game)
        timer.start(game, event.time)
    elif game.options.autostart and not game.options.signups:
        phases.start(game)
    else:
        for seat in game.seats if game.variant.writes_to_every_seat(game) else ():
            greeting = [say("start.greeting", game=game.state.title)]
            game.mail.direct.append(
                Message(Audience.USERS, Kind.GREETING, greeting, list(seat.users))
            )
        key = "signup.open" if game.options.signups else "host.ready"
        game.tell_hosts(say(key, game=game.state.title))


def _note_delivery(game: AnyGame, event: Delivered) -> None:
    state = game.state
    if (
        event.kind is Kind.ANNOUNCEMENT
        and event.ref == state.timer.serial
        and state.timer.opened is None
    ):
        timer.start(game, event.time)
    elif event.kind is Kind.COUNT and not state.ballot.hold:
        state.ballot.unshown = {
            voter: at for voter, at in state.ballot.unshown.items() if at > event.ref
        }
    elif event.kind is Kind.QUESTION:
        tasks.start_waiting(game, event.ref)


def _note_failure(game: AnyGame, event: Undeliverable) -> None:
    if event.kind is Kind.QUESTION:
        tasks.start_waiting(game, event.ref)
    elif event.to:
        game.tell_hosts(
            say("host.undeliverable", to=event.to, reason=event.reason), Quote(event.text)
        )
    if event.kind is Kind.ANNOUNCEMENT and event.ref == game.state.timer.serial:
        game.tell_hosts(say("host.clock_waits"))
