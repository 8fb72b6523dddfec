"""The commands of hosts and co-hosts. Replies to them are always private."""

import re
from collections.abc import Callable, Iterator, Sequence

from forumhost.engine import (
    crowd,
    mending,
    phases,
    player_commands,
    prods,
    rewinding,
    schedule,
    seating,
    signups,
    summaries,
    tasks,
    timer,
)
from forumhost.engine.asides import without_courtesy
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame
from forumhost.engine.params import (
    Length,
    Member,
    Param,
    Player,
    Read,
    Refusal,
    Several,
    Text,
    Words,
)
from forumhost.engine.state import Outcome, Seat, Status
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.text import Doc


def _command(name: str, run: Callable[..., Doc | None], *params: Param) -> Command:
    return Command(name, say(f"help.{name.split()[-1]}"), run, params, Where.ANYWHERE)


def available(game: AnyGame) -> Iterator[Command]:
    state = game.state
    if state.status is Status.WAITING:
        yield _command("start", _start)
        yield Command("call off", say("help.call_off"), _call_off, where=Where.ANYWHERE)
    if state.confirming and state.status is Status.RUNNING:
        yield Command(
            "start", say("help.begin"), lambda _: phases.stop_confirming(game), (), Where.ANYWHERE
        )
    if state.status in (Status.RUNNING, Status.PAUSED):
        yield from game.variant.host_commands(game)
        yield from _clock_commands(game)
        yield _command("modkill", _modkill, Player(game.living, exact=True))
        yield _command("revive", _revive, Player([s for s in game.seats if not s.shown_alive]))
        yield _command("winners", _finish, Several(Player(game.seats), 1, len(game.seats)))
        yield _command("declare draw", _finish)
        paused_in_a_hold = state.status is Status.PAUSED and state.ballot.hold
        rule = game.variant.voting(game)
        if rule and not paused_in_a_hold and (state.status is Status.RUNNING or not state.closed):
            yield from rule.host_commands(game)
        if tasks.open_decisions(game):
            yield from tasks.decide_commands()
        yield _command("prod", lambda _, seat: prods.prod(game, seat), Player(game.shown_living))
        yield from mending.host_commands(game)
        yield from rewinding.host_commands(game)
    if state.status is not Status.OVER:
        yield from seating.host_commands(game)
        yield from crowd.host_commands()
        yield _command("remove", _remove, Member())
    yield _command("say", lambda call, text: game.announce(text), Text(label="MESSAGE"))
    yield _command("tell", _tell, Player(game.seats), Text())
    yield _command("status", lambda call: summaries.for_hosts(game))
    yield player_commands.count_command()
    yield _command("help", lambda call: player_commands.help_for(available(game)))


def _clock_commands(game: AnyGame) -> Iterator[Command]:
    state = game.state
    if state.status is Status.PAUSED or (not state.closed and state.timer.opened is None):
        yield _command("resume", _resume)
    if state.status is Status.RUNNING:
        yield _command("pause", _pause)
    if timer.is_open(game) or (state.confirming and state.timer.opened is not None):
        yield _command("extend", _extend, Length())
        yield _command("deadline", _set_deadline, Words(100, "WHEN"))
    if timer.is_open(game):
        yield Command(
            "end",
            say("help.end"),
            lambda *_: game.end_phase(),
            [_ThisPhase()],
            Where.ANYWHERE,
            aliases=["next", "next day", "next night", "endphase"],
        )


class _ThisPhase(Param):
    """A hammer may have come just before "/end the day", which must not then end the night."""

    @property
    def usage(self) -> str:
        return ""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        named = re.match(r"(?:the |this )?(day|night|game)\b ?(\d{1,3}\b)?", text.lower())
        phase = game.phase
        if named and (named[1], int(named[2] or phase.number)) != (phase.kind, phase.number):
            raise Refusal(say("host.other_phase", phase=phase.title))
        return Read(None, "", "")


def _start(call: AnyCall) -> None:
    try:
        phases.start(call.game)
    except UserError as error:
        raise Refusal(f"{error}.") from None
    phases.settle(call.game)  # before any other command in the same message


def _call_off(call: AnyCall) -> None:
    state, why = call.game.state, say("end.called_off")
    state.status, state.outcome = Status.OVER, Outcome([], [], why)
    call.game.announce(why)


def _remove(call: AnyCall, user: User) -> None:
    game, seat = call.game, call.game.seat_of(user)
    if seat and len(seat.users) > 1:
        seating.drop_head(game, seat, user)
    elif seat and signups.are_open(game):
        signups.unseat(game, seat)
    elif not crowd.strike_off(game, user):
        raise Refusal(say("crowd.cannot_remove", name=user.name))


def _pause(call: AnyCall) -> None:
    call.game.state.status = Status.PAUSED
    timer.stop(call.game)
    call.game.announce(say("host.paused"))


def _resume(call: AnyCall) -> None:
    game = call.game
    if game.state.status is Status.RUNNING:
        # The announcement could not be proved, and the host vouches for it.
        timer.start(game, game.state.time)
        return
    game.state.status = Status.RUNNING
    tasks.wait_afresh(game)
    game.announce(say("host.resumed", phase=game.phase.title))
    if game.state.confirming or not game.state.closed:
        timer.restart(game, game.state.timer.length)
        game.announce(say("phase.deadline", deadline=game.deadline))


def _extend(call: AnyCall, seconds: float) -> None:
    deadline = call.game.state.timer.deadline
    if deadline is None:
        raise Refusal(say("host.no_deadline"))
    _move_deadline(call.game, deadline + seconds)


def _set_deadline(call: AnyCall, when: str) -> None:
    now, zone = call.game.state.time, call.game.options.timezone
    when = without_courtesy(when).removeprefix("in ").removeprefix("at ")
    try:
        schedule.check(when)
    except ValueError as error:
        raise Refusal(str(error)) from None
    if local := schedule.local_time(when):
        _move_deadline(
            call.game,
            schedule.next_at(local.clock, now + (local.days - 1) * schedule.DAY + 1, zone),
        )
    else:
        _move_deadline(call.game, schedule.deadline(when, now, zone))


def _move_deadline(game: AnyGame, deadline: float) -> None:
    timer.set_deadline(game, deadline)
    game.announce(say("host.new_deadline", phase=game.phase.title, deadline=game.deadline))


def _modkill(call: AnyCall, seat: Seat) -> None:
    call.game.drop_orders(seat)
    call.game.record(say("death.modkill", player=seat.name))
    call.game.kill(seat, "modkill")
    tasks.reconsider(call.game)


def _revive(call: AnyCall, seat: Seat) -> None:
    call.game.tell_hosts(*crowd.heard_the_dead(call.game, [seat]))
    call.game.revive(seat)
    call.game.tell(seat, say("death.welcome_back"))
    tasks.reconsider(call.game)


def _finish(call: AnyCall, seats: Sequence[Seat] = ()) -> None:
    teams = sorted({seat.team or "players" for seat in seats})
    phases.finish(call.game, Outcome(teams, [seat.id for seat in seats], say("end.by_host")))


def _tell(call: AnyCall, seat: Seat, text: str) -> None:
    call.game.tell(seat, say("host.told", text=text))
