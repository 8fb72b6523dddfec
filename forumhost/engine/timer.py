"""The phase's timer, which waits for its announcement before it runs."""

from forumhost.engine import schedule
from forumhost.engine.game import AnyGame
from forumhost.engine.state import Status, Timer
from forumhost.engine.words import say


def reset(game: AnyGame, length: str = "") -> None:
    """Its new serial keeps an earlier announcement from starting it."""
    game.state.timer = Timer(game.state.timer.serial + 1, length)


def restart(game: AnyGame, length: str) -> None:
    """Whatever this step announces will start it."""
    reset(game, length)
    game.mail.starts_timer = True


def carry_on(game: AnyGame, seconds_left: float | None) -> None:
    """Announce that the phase goes on, with the time that it had left."""
    restart(game, "" if seconds_left is None else _as_length(seconds_left))
    game.announce(say("phase.deadline", deadline=game.deadline))


def stop(game: AnyGame) -> None:
    """Keeps the time left as the timer's length."""
    left = time_left(game)
    reset(game, game.state.timer.length if left is None else _as_length(left))


def _as_length(seconds: float) -> str:
    return f"{max(round(seconds), 1)}s"


def time_left(game: AnyGame) -> float | None:
    deadline = game.state.timer.deadline
    return None if deadline is None else deadline - game.state.time


def deadline_if_opened(game: AnyGame, at: float) -> float | None:
    options, length = game.options, game.state.timer.length
    before = options.day if game.phase.kind == "night" else options.night
    return schedule.deadline(length, at, options.timezone, before) if length else None


def start(game: AnyGame, at: float) -> None:
    game.state.timer.opened = at
    set_deadline(game, deadline_if_opened(game, at))


def set_deadline(game: AnyGame, deadline: float | None) -> None:
    timer = game.state.timer
    timer.deadline, timer.reminders = deadline, []
    if deadline is not None:
        moments = (deadline - schedule.seconds(before) for before in game.options.reminders)
        timer.reminders = sorted(moment for moment in moments if moment > game.state.time)


def in_play(game: AnyGame) -> bool:
    """Whether orders are taken."""
    state = game.state
    return state.status is Status.RUNNING and not state.closed and not state.ballot.hold


def is_open(game: AnyGame) -> bool:
    """Whether the thread has been told of the phase too, so that posts count."""
    return in_play(game) and game.state.timer.opened is not None
